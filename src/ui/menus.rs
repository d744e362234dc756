//! The menu bar and the help sheet, both made from the table of actions.

use egui::{Button, RichText, Ui};

use super::shortcuts::key_texts;
use super::theme::ACCENT;
use super::widgets::action_ui;
use crate::app::actions::Menu;
use crate::app::{Action, App, Command, Purpose};

const POINTER_HELP: [(&str, &str); 4] = [
    ("Wheel or pinch", "Zoom"),
    ("Right or middle drag", "Pan"),
    ("Click", "Toggle a cell"),
    ("Drop a file", "Open it"),
];

fn actions_in(menu: Menu) -> impl Iterator<Item = Action> {
    Action::ALL.iter().copied().filter(move |action| action.entry().menu == menu)
}

pub fn menu_bar_ui(ui: &mut Ui, app: &App) {
    egui::MenuBar::new().ui(ui, |ui| {
        for menu in Menu::ALL {
            ui.menu_button(format!("{menu:?}"), |ui| {
                for action in actions_in(menu) {
                    let button = Button::new(action.entry().label).shortcut_text(
                        key_texts(ui.ctx(), action).into_iter().next().unwrap_or_default(),
                    );
                    action_ui(ui, app, action, button);
                }
                if menu == Menu::File && !app.preferences.recent_files.is_empty() {
                    ui.menu_button("Recent files", |ui| recent_files_ui(ui, app));
                }
            });
        }
        ui.weak("F1 lists every key");
    });
}

pub fn recent_files_ui(ui: &mut Ui, app: &App) {
    for path in &app.preferences.recent_files {
        let file = app.platform.file_named(path);
        if ui.button(file.name()).on_hover_text(path).clicked() {
            app.send(Command::ClosePrompt);
            app.send(Command::UseFile(Purpose::Load, file));
        }
    }
}

pub fn help_ui(ctx: &egui::Context, app: &App) {
    let mut is_open = app.shown.help;
    let window = egui::Window::new("Keys").open(&mut is_open).collapsible(false).resizable(false);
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
    if is_open != app.shown.help {
        app.send(Action::Help);
    }
}

fn menu_help_ui(ui: &mut Ui, menu: Menu) {
    heading_ui(ui, &format!("{menu:?}"));
    for action in actions_in(menu) {
        let key = key_texts(ui.ctx(), action).join(" or ");
        if !key.is_empty() {
            row_ui(ui, &key, action.entry().label, action.entry().tooltip);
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
