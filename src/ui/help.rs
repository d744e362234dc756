//! The sheet of keys and gestures.

use egui::{RichText, Ui};
use strum::VariantArray;

use super::menus::actions_in;
use super::shortcuts::key_texts;
use super::theme::ACCENT;
use crate::app::actions::Menu;
use crate::app::{Action, App};

const COLUMNS: [&[Menu]; 4] = [
    &[Menu::File, Menu::Run, Menu::Find],
    &[Menu::Edit, Menu::Climate],
    &[Menu::View],
    &[Menu::Present, Menu::Help],
];
/// A narrower window gets one column.
const COLUMNS_WIDTH: f32 = 1100.0;

const POINTER_HELP: [(&str, &str); 5] = [
    ("Wheel or pinch", "Zoom"),
    ("Right or middle drag", "Pan"),
    ("Two fingers", "Pan"),
    ("Click or tap", "Toggle a cell, or zoom in"),
    ("Drop a file", "Open it"),
];

pub fn help_ui(ctx: &egui::Context, app: &App) {
    let (mut is_open, room) = (app.shown.help, ctx.content_rect().size());
    let columns: &[&[Menu]] = if room.x < COLUMNS_WIDTH { &[Menu::VARIANTS] } else { &COLUMNS };
    let window = egui::Window::new("Keys").open(&mut is_open).collapsible(false).resizable(false);
    window.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).show(ctx, |ui| {
        let height = room.y - 100.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                ui.horizontal_top(|ui| columns.iter().for_each(|menus| column_ui(ui, app, menus)));
            },
        );
    });
    if is_open != app.shown.help {
        app.send(Action::Help);
    }
}

fn column_ui(ui: &mut Ui, app: &App, menus: &[Menu]) {
    egui::Grid::new(format!("{menus:?}")).spacing([12.0, 3.0]).show(ui, |ui| {
        for &menu in menus {
            heading_ui(ui, &menu.to_string());
            for action in actions_in(menu, app) {
                let key = key_texts(ui.ctx(), action, app.abilities()).join(" or ");
                if !key.is_empty() {
                    row_ui(ui, &key, action.entry().label, action.entry().tooltip);
                }
            }
        }
        if menus.ends_with(&[Menu::Help]) {
            heading_ui(ui, "Pointer");
            POINTER_HELP
                .into_iter()
                .for_each(|(gesture, effect)| row_ui(ui, gesture, effect, effect));
        }
    });
    ui.add_space(20.0);
}

fn heading_ui(ui: &mut Ui, heading: &str) {
    ui.label(RichText::new(heading).size(15.0).strong());
    ui.end_row();
}

fn row_ui(ui: &mut Ui, key: &str, label: &str, tooltip: &str) {
    ui.colored_label(ACCENT, key);
    ui.label(label).on_hover_text(tooltip);
    ui.end_row();
}
