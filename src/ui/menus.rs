//! The menu bar, which is made from the table of actions.

use egui::{Align, Button, Label, Layout, RichText, Ui};
use strum::VariantArray;

use super::shortcuts::key_texts;
use super::theme::ACCENT;
use super::widgets::{action_ui, is_narrow};
use crate::app::actions::Menu;
use crate::app::{Action, App, Command, Purpose};

pub fn actions_in(menu: Menu, app: &App) -> impl Iterator<Item = Action> {
    let belongs = move |action: &Action| {
        let entry = action.entry();
        entry.menu == menu && (entry.is_offered)(app.abilities())
    };
    Action::ALL.iter().copied().filter(belongs)
}

/// A narrow window has one button for all the menus.
pub fn menu_bar_ui(ui: &mut Ui, app: &App) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.label(RichText::new("Senesce").size(15.0).color(ACCENT));
        let is_narrow = is_narrow(ui.ctx());
        if !is_narrow {
            menus_ui(ui, app);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_narrow {
                ui.menu_button("  Menu  ", |ui| menus_ui(ui, app));
            }
            ui.add(Label::new("The Game of Life, with old age").truncate());
        });
    });
}

fn menus_ui(ui: &mut Ui, app: &App) {
    for &menu in Menu::VARIANTS {
        ui.menu_button(menu.to_string(), |ui| {
            let height = ui.ctx().content_rect().height() - 70.0;
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| menu_ui(ui, app, menu));
        });
    }
}

fn menu_ui(ui: &mut Ui, app: &App, menu: Menu) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for action in actions_in(menu, app) {
        let entry = action.entry();
        if entry.starts_group {
            ui.separator();
        }
        let key = key_texts(ui.ctx(), action, app.abilities()).into_iter().next();
        action_ui(ui, app, action, Button::new(entry.label).shortcut_text(key.unwrap_or_default()));
        if !entry.note.is_empty() {
            ui.add_space(-4.0);
            ui.label(RichText::new(format!(" {}", entry.note)).size(11.0).weak());
        }
    }
    if menu == Menu::File && !app.preferences().recent_files.is_empty() {
        ui.menu_button("Recent files", |ui| recent_files_ui(ui, app));
    }
}

pub fn recent_files_ui(ui: &mut Ui, app: &App) {
    for path in &app.preferences().recent_files {
        let file = app.services.platform.file_named(path);
        if ui.button(file.name()).on_hover_text(path).clicked() {
            app.send(Command::UseFile(Purpose::Load, file));
        }
    }
}
