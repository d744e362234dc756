//! The menu bar, which is made from the table of actions.

use egui::{Button, Ui};
use strum::VariantArray;

use super::shortcuts::key_texts;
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

pub fn menu_bar_ui(ui: &mut Ui, app: &App) {
    egui::MenuBar::new().ui(ui, |ui| {
        for &menu in Menu::VARIANTS {
            ui.menu_button(menu.to_string(), |ui| {
                let height = ui.ctx().content_rect().height() - 60.0;
                egui::ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| menu_ui(ui, app, menu));
            });
        }
        if !is_narrow(ui.ctx()) {
            ui.weak("F1 lists every key");
        }
    });
}

fn menu_ui(ui: &mut Ui, app: &App, menu: Menu) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for action in actions_in(menu, app) {
        let key = key_texts(ui.ctx(), action, app.abilities()).into_iter().next();
        action_ui(
            ui,
            app,
            action,
            Button::new(action.entry().label).shortcut_text(key.unwrap_or_default()),
        );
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
