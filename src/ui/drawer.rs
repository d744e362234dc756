//! On a phone's width, the panel folds away below the universe.

use egui::{Align, Button, Layout, Panel, Ui};

use super::panel::{SidePanel, go_ui};
use super::theme::TEXT;

use super::widgets::{buttons_ui, grouped};
use crate::app::{Action, App};

/// The share of the height that the open drawer takes. The rest shows what its sliders do.
const OPEN_SHARE: f32 = 0.42;

#[derive(Default)]
pub struct Drawer {
    pub is_open: bool,
}

impl Drawer {
    pub fn ui(&mut self, ui: &mut Ui, app: &App, panel: &mut SidePanel) {
        if self.is_open {
            let height = ui.ctx().content_rect().height() * OPEN_SHARE;
            Panel::bottom("drawer").resizable(false).exact_size(height).show(ui, |ui| {
                panel.ui(ui, app, true);
            });
        }
        Panel::bottom("drawer handle").resizable(false).show(ui, |ui| self.handle_ui(ui, app));
    }

    fn handle_ui(&mut self, ui: &mut Ui, app: &App) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            go_ui(ui, app);
            buttons_ui(ui, app, &[Action::Step]);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button = ui.add(Button::new("Controls").selected(self.is_open));
                self.is_open ^=
                    button.on_hover_text("Show or hide the sliders, tools and scenes.").clicked();
                let generation =
                    format!("Generation {}", grouped(app.session.universe().generation()));
                ui.add(egui::Label::new(egui::RichText::new(generation).color(TEXT)).truncate());
            });
        });
        ui.add_space(2.0);
    }
}
