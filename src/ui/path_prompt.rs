//! The dialog that asks for a path.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Modal, TextEdit, Ui};

use super::menus::recent_files_ui;
use super::theme::{ACCENT, ERROR};
use super::widgets::floating_width;
use crate::app::prompt::Prompt;
use crate::app::{App, Command, Purpose};
use crate::formats::OutputFormat;

#[derive(Default)]
pub struct PathPrompt {
    has_taken_focus: bool,
    /// The text as the field last left it.
    typed: String,
}

impl PathPrompt {
    pub fn ui(&mut self, ctx: &egui::Context, app: &App) {
        let Some(prompt) = app.modal.prompt() else {
            self.has_taken_focus = false;
            return;
        };
        let modal = Modal::new(Id::unique("path")).show(ctx, |ui| {
            ui.set_width(floating_width(ctx, 480.0));
            ui.heading(prompt.purpose.title());
            if prompt.purpose.reads() && !app.abilities().has_paths {
                ui.label("Choose a file in the browser's dialog, or drop one on the page.");
                return cancel_ui(ui);
            }
            ui.horizontal(|ui| self.field_ui(ui, app, prompt));
            names_ui(ui, app, prompt);
            formats_ui(ui, app, prompt);
            remarks_ui(ui, app, prompt);
            if prompt.purpose == Purpose::Load && !app.preferences().recent_files.is_empty() {
                ui.label("Recent files");
                ui.horizontal_wrapped(|ui| recent_files_ui(ui, app));
            }
            ui.add_space(6.0);
            ui.horizontal(|ui| verbs_ui(ui, app, prompt));
        });
        if modal.should_close() {
            app.send(Command::ClosePrompt);
        }
    }

    fn field_ui(&mut self, ui: &mut Ui, app: &App, prompt: &Prompt) {
        let has_paths = app.abilities().has_paths;
        let (label, mut text) =
            (ui.label(if has_paths { "Path" } else { "Name" }), prompt.text.clone());
        let width = ui.available_width() - if has_paths { 90.0 } else { 10.0 };
        if has_paths
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Tab))
        {
            app.send(Command::CompletePath);
        }
        let mut field =
            TextEdit::singleline(&mut text).desired_width(width).lock_focus(has_paths).show(ui);
        let response = egui::Response::clone(&field.response).labelled_by(label.id).on_hover_text(
            if has_paths {
                "Type or paste a path. Tab completes it."
            } else {
                "The name of the download."
            },
        );
        // A modal is first laid out unseen, and focus given then would not last.
        let is_completed = std::mem::replace(&mut self.typed, text.clone()) != prompt.text;
        if (is_completed || !self.has_taken_focus) && !ui.is_sizing_pass() {
            let end = CCursor::new(text.chars().count());
            let start = if std::mem::replace(&mut self.has_taken_focus, true) {
                end
            } else {
                CCursor::new(0)
            };
            response.request_focus();
            field.state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
            field.state.store(ui.ctx(), response.id);
        }
        if text != prompt.text {
            app.send(Command::TypePath(text));
        }
        if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            app.send(Command::ConfirmPath);
        }
        if !has_paths {
            return;
        }
        let browse = ui.add_enabled(!prompt.is_browsing(), Button::new("Browse"));
        if browse.on_hover_text("Use the system's file dialog, if it has one.").clicked() {
            app.send(Command::Browse);
        }
    }
}

/// The files and folders that go on from what has been typed.
fn names_ui(ui: &mut Ui, app: &App, prompt: &Prompt) {
    const HEIGHT: f32 = 150.0;
    if !app.abilities().has_paths {
        return;
    }
    let (names, row_height): (Vec<&str>, f32) =
        (prompt.folder.matches().collect(), ui.spacing().interact_size.y);
    // It keeps its height, so that the buttons below do not move as the list narrows.
    let list = egui::ScrollArea::vertical()
        .auto_shrink(false)
        .max_height(HEIGHT)
        .min_scrolled_height(HEIGHT);
    egui::Frame::canvas(ui.style()).inner_margin(4.0).show(ui, |ui| {
        (ui.spacing_mut().button_padding.y, ui.spacing_mut().item_spacing.y) = (0.0, 1.0);
        list.show_rows(ui, row_height, names.len(), |ui, rows| {
            for &name in &names[rows] {
                let choice = ui
                    .add(Button::selectable(false, name).truncate())
                    .on_hover_text("Put this in the path.");
                if choice.clicked() {
                    app.send(Command::TypePath(prompt.folder.path_to(name)));
                }
            }
        });
    });
}

fn formats_ui(ui: &mut Ui, app: &App, prompt: &Prompt) {
    if prompt.extensions.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for &extension in &prompt.extensions {
                let choice = ui.selectable_label(prompt.extension() == Some(extension), extension);
                if choice.on_hover_text("Use this format.").clicked() {
                    app.send(Command::TypePath(format!("{}{extension}", prompt.stem())));
                }
            }
        });
    }
}

fn remarks_ui(ui: &mut Ui, app: &App, prompt: &Prompt) {
    if prompt.dialog_gave_nothing {
        ui.colored_label(
            ACCENT,
            "No file was chosen. If no dialog opened, this system has none: type the path.",
        );
    }
    if !prompt.purpose.reads() && prompt.extension().is_none() {
        ui.colored_label(ERROR, format!("End the name with {}.", prompt.extensions.join(", ")));
    } else if prompt.purpose == Purpose::Save {
        let format = OutputFormat::of(&prompt.file.name()).ok();
        match format.and_then(|format| {
            format.losses(&app.session.setup(), app.session.universe().climate_map().is_some())
        }) {
            Some(losses) => ui.colored_label(ACCENT, losses),
            None if format == Some(OutputFormat::Snapshot) => {
                ui.label("A snapshot holds everything, ages and the tour included.")
            }
            None => ui.label("This format holds the cells."),
        };
    }
    for name in &prompt.replaced {
        ui.colored_label(ACCENT, format!("{name} exists, and will be replaced."));
    }
}

fn verbs_ui(ui: &mut Ui, app: &App, prompt: &Prompt) {
    let verb = match prompt.purpose {
        Purpose::Load | Purpose::Climate | Purpose::Stamp => "Open",
        _ if !app.abilities().has_paths && prompt.purpose == Purpose::Film => "Record",
        _ if !app.abilities().has_paths => "Download",
        _ if prompt.replaced.is_empty() => "Save",
        _ => "Replace",
    };
    if ui
        .add_enabled(prompt.is_valid(), Button::new(verb))
        .on_hover_text(prompt.file.location())
        .clicked()
    {
        app.send(Command::ConfirmPath);
    }
    cancel_ui(ui);
}

fn cancel_ui(ui: &mut Ui) {
    if ui.button("Cancel").on_hover_text("Close this without doing anything.").clicked() {
        ui.close();
    }
}
