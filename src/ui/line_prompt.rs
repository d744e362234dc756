//! The dialog that asks for one line of text.

use egui::{Id, Key, TextEdit};

use super::widgets::floating_width;
use crate::app::modal::Line;
use crate::app::{App, Command, Modal};

#[derive(Default)]
pub struct LinePrompt {
    text: String,
    has_taken_focus: bool,
}

impl LinePrompt {
    pub fn ui(&mut self, ctx: &egui::Context, app: &App) {
        let (title, label, hint, verb) = match app.modal {
            Modal::Line(Line::Position) => ("Go to a cell", "Position", "x, y", "Go there"),
            Modal::Line(Line::Caption) => {
                ("Add this view as a step", "Caption", "what the hall should read", "Add step")
            }
            Modal::Line(Line::ClimateWords) => (
                "Grow words in living cells",
                "Words",
                "a name, a word or a short line",
                "Grow them",
            ),
            Modal::Line(Line::AudienceWord) => {
                ("Give me a word", "Word", "a name, or any word", "Grow it")
            }
            Modal::Line(Line::Stamp) => ("Words as cells", "Words", "a title", "Pick them up"),
            _ => return *self = Self::default(),
        };
        let modal = egui::Modal::new(Id::unique("line")).show(ctx, |ui| {
            ui.set_width(floating_width(ctx, 420.0));
            ui.heading(title);
            let field = ui.horizontal(|ui| {
                let label = ui.label(label);
                ui.add(
                    TextEdit::singleline(&mut self.text)
                        .hint_text(hint)
                        .desired_width(f32::INFINITY),
                )
                .labelled_by(label.id)
            });
            // A modal is first laid out unseen, and focus given then would not last.
            if !ui.is_sizing_pass() && !std::mem::replace(&mut self.has_taken_focus, true) {
                field.inner.request_focus();
            }
            let is_entered =
                field.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            ui.horizontal(|ui| {
                if ui.button(verb).on_hover_text("Go ahead.").clicked() || is_entered {
                    app.send(Command::Reply(Some(self.text.clone())));
                }
                if ui.button("Cancel").on_hover_text("Close this without doing anything.").clicked()
                {
                    ui.close();
                }
            });
        });
        // A clicker has no Escape.
        let is_clicked_away = |key: Key| {
            matches!(app.modal, Modal::Line(Line::AudienceWord))
                && ctx.input(|input| input.key_pressed(key))
        };
        if modal.should_close() || is_clicked_away(Key::PageDown) || is_clicked_away(Key::PageUp) {
            app.send(Command::Reply(None));
        }
    }
}
