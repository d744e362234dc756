//! The menu bar and the help sheet, both made from the table of actions.

use egui::{Button, RichText, Ui};

use super::shortcuts::key_text;
use super::theme::ACCENT;
use super::widgets::action_ui;
use crate::app::command::Menu;
use crate::app::{Action, Command, PathPurpose, Session};

const POINTER_HELP: [(&str, &str); 4] = [
    ("Wheel or pinch", "Zoom"),
    ("Right or middle drag", "Pan"),
    ("Click", "Toggle a cell"),
    ("Drop a file", "Open it"),
];

fn actions_in(menu: Menu) -> impl Iterator<Item = Action> {
    Action::ALL.iter().copied().filter(move |action| action.menu() == menu)
}

pub fn menu_bar_ui(ui: &mut Ui, session: &mut Session) {
    egui::MenuBar::new().ui(ui, |ui| {
        for menu in Menu::ALL {
            ui.menu_button(format!("{menu:?}"), |ui| {
                for action in actions_in(menu) {
                    let button =
                        Button::new(action.label()).shortcut_text(key_text(ui.ctx(), action));
                    action_ui(ui, session, action, button);
                }
                if menu == Menu::File && !session.preferences.recent_files.is_empty() {
                    ui.menu_button("Recent files", |ui| recent_files_ui(ui, session));
                }
            });
        }
        ui.weak("F1 lists every key");
    });
}

/// Says whether a file was chosen.
pub fn recent_files_ui(ui: &mut Ui, session: &mut Session) -> bool {
    let mut chosen = None;
    for path in &session.preferences.recent_files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
            chosen = Some(path.clone());
        }
    }
    chosen.map(|path| session.run(Command::UsePath(PathPurpose::Load, path))).is_some()
}

pub fn help_ui(ctx: &egui::Context, is_open: &mut bool) {
    let window = egui::Window::new("Keys").open(is_open).collapsible(false).resizable(false);
    window.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).show(ctx, |ui| {
        ui.horizontal_top(|ui| {
            for column in
                [&[Menu::File, Menu::Run][..], &[Menu::Edit], &[Menu::View], &[Menu::Present]]
            {
                egui::Grid::new(format!("{column:?}")).spacing([12.0, 3.0]).show(ui, |ui| {
                    column.iter().for_each(|&menu| menu_help_ui(ui, menu));
                    if column == [Menu::Present] {
                        heading_ui(ui, "Pointer");
                        POINTER_HELP
                            .into_iter()
                            .for_each(|(gesture, effect)| row_ui(ui, gesture, effect, effect));
                    }
                });
                ui.add_space(24.0);
            }
        });
    });
}

fn menu_help_ui(ui: &mut Ui, menu: Menu) {
    heading_ui(ui, &format!("{menu:?}"));
    for action in actions_in(menu) {
        let key = key_text(ui.ctx(), action);
        if !key.is_empty() {
            row_ui(ui, &key, action.label(), action.tooltip());
        }
    }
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
