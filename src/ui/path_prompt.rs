//! Asks for a path. It can always be typed, because many systems have no file dialog.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Id, Modal, TextEdit, Ui};

use super::menus::recent_files_ui;
use super::theme::{ACCENT, ERROR};
use crate::app::{Command, PathPurpose, Session};
use crate::formats::OutputFormat;

pub struct PathPrompt {
    purpose: PathPurpose,
    text: String,
    is_new: bool,
    /// The system's dialog runs on its own thread, so that the window keeps drawing.
    browsing: Option<Receiver<Option<PathBuf>>>,
}

/// The title, and the extensions that may be written, the default first.
fn describe(purpose: PathPurpose) -> (&'static str, Vec<&'static str>) {
    match purpose {
        PathPurpose::Load => ("Load a pattern, a snapshot or a scene", Vec::new()),
        PathPurpose::Save => {
            ("Save the universe", OutputFormat::ALL.map(OutputFormat::extension).into())
        }
        PathPurpose::Scene => ("Save a scene", vec![".toml"]),
        PathPurpose::Picture => ("Save a picture", vec![".png"]),
        PathPurpose::Film => ("Record a film", vec![".gif", ".mp4", ".webm"]),
        PathPurpose::Charts => ("Export the charts", vec![".csv"]),
    }
}

impl PathPrompt {
    pub fn new(purpose: PathPurpose, session: &Session) -> Self {
        let text = describe(purpose).1.first().map_or(String::new(), |extension| {
            let path = session.identity().path.as_deref().unwrap_or(Path::new("universe"));
            path.with_extension(&extension[1..]).to_string_lossy().into_owned()
        });
        Self { purpose, text, is_new: true, browsing: None }
    }

    /// The typed text without its extension, and that extension if it is one of ours.
    fn split(&self) -> (&str, Option<&'static str>) {
        // File managers copy paths with quotes round them.
        let text = self.text.trim().trim_matches('"');
        let extension = describe(self.purpose)
            .1
            .into_iter()
            .find(|extension| text.to_ascii_lowercase().ends_with(extension));
        (&text[..text.len() - extension.map_or(0, str::len)], extension)
    }

    fn path(&self) -> PathBuf {
        let mut text = self.text.trim().trim_matches('"').to_owned();
        if Path::new(&text).extension().is_none() {
            text += describe(self.purpose).1.first().unwrap_or(&"");
        }
        let in_home =
            text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| text.into())
    }

    /// Says whether the prompt is still open.
    pub fn ui(&mut self, ctx: &egui::Context, session: &mut Session) -> bool {
        if let Some(answer) = self.browsing.as_ref().and_then(|browsing| browsing.try_recv().ok()) {
            self.browsing = None;
            if let Some(path) = answer {
                if self.purpose == PathPurpose::Load {
                    session.run(Command::UsePath(self.purpose, path));
                    return false;
                }
                // Back to the prompt, which says what the chosen format leaves out.
                self.text = path.to_string_lossy().into_owned();
            }
        }
        let modal = Modal::new(Id::unique("path")).show(ctx, |ui| self.contents_ui(ui, session));
        modal.inner && !modal.should_close()
    }

    fn contents_ui(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let (title, extensions) = describe(self.purpose);
        ui.set_width(480.0);
        ui.heading(title);
        let mut is_confirmed = ui.horizontal(|ui| self.field_ui(ui)).inner;
        if extensions.len() > 1 {
            ui.horizontal(|ui| {
                for extension in &extensions {
                    let (stem, chosen) = self.split();
                    if ui
                        .selectable_label(chosen == Some(extension), *extension)
                        .on_hover_text("Use this format.")
                        .clicked()
                    {
                        self.text = format!("{stem}{extension}");
                    }
                }
            });
        }
        let (path, is_writing) = (self.path(), self.purpose != PathPurpose::Load);
        let is_unknown = is_writing
            && !extensions
                .iter()
                .any(|known| path.to_string_lossy().to_ascii_lowercase().ends_with(known));
        let replaces = is_writing && path.exists();
        if is_unknown {
            ui.colored_label(ERROR, format!("End the name with {}.", extensions.join(", ")));
        } else if self.purpose == PathPurpose::Save {
            match OutputFormat::of(&path).ok().and_then(OutputFormat::losses) {
                Some(losses) => ui.colored_label(ACCENT, losses),
                None => ui.label("A snapshot holds everything, ages included."),
            };
        }
        if replaces {
            ui.colored_label(ACCENT, "A file of this name exists, and will be replaced.");
        }
        if !is_writing && !session.preferences.recent_files.is_empty() {
            ui.label("Recent files");
            if ui.horizontal_wrapped(|ui| recent_files_ui(ui, session)).inner {
                return false;
            }
        }
        ui.add_space(6.0);
        let is_valid = !is_unknown && !self.split().0.is_empty();
        let verb = if replaces {
            "Replace"
        } else if is_writing {
            "Write"
        } else {
            "Open"
        };
        let buttons = ui.horizontal(|ui| {
            is_confirmed |= ui
                .add_enabled(is_valid, Button::new(verb))
                .on_hover_text(path.to_string_lossy())
                .clicked();
            ui.button("Cancel").on_hover_text("Close this without doing anything.").clicked()
        });
        if is_confirmed && is_valid {
            session.run(Command::UsePath(self.purpose, path));
            return false;
        }
        !buttons.inner
    }

    /// Says whether Enter was pressed.
    fn field_ui(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("Path");
        let mut field = TextEdit::singleline(&mut self.text).desired_width(350.0).show(ui);
        let response = egui::Response::clone(&field.response)
            .labelled_by(label.id)
            .on_hover_text("Type or paste a path.");
        // A modal is first laid out unseen, and focus given then would not last.
        if self.is_new && !ui.is_sizing_pass() {
            self.is_new = false;
            response.request_focus();
            field.state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(self.text.chars().count()),
            )));
            field.state.store(ui.ctx(), response.id);
        }
        let browse = ui.add_enabled(self.browsing.is_none(), Button::new("Browse"));
        if browse.on_hover_text("Use the system's file dialog, if it has one.").clicked() {
            self.browse(ui.ctx().clone());
        }
        response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
    }

    fn browse(&mut self, ctx: egui::Context) {
        let (sender, receiver) = channel();
        let (purpose, suggestion) = (self.purpose, self.path());
        self.browsing = Some(receiver);
        std::thread::spawn(move || {
            let dialog = rfd::FileDialog::new().set_title(describe(purpose).0);
            let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
            let path = if purpose == PathPurpose::Load {
                dialog.pick_file()
            } else {
                dialog.set_file_name(name).save_file()
            };
            // The prompt may have been closed meanwhile, and then nobody needs the answer.
            let _ = sender.send(path);
            ctx.request_repaint();
        });
    }
}
