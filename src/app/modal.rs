//! What stands between the user and the rest of the window. There is never more than one such thing.

use super::messages::Question;
use super::preview::Preview;
use super::prompt::Prompt;
use super::session::tour_editing::TourEdit;
use super::{App, Command, Purpose, SessionCommand};
use crate::life::lettering::Lettering;
use crate::life::stencil::Stencil;
use crate::life::{Climate, Result};

/// A line of text that the user is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Position,
    Caption,
    ClimateWords,
    /// A step of a tour asks for it.
    AudienceWord,
    Stamp,
}

/// Whatever is modal takes every key, so a key reaches only what the user can see.
#[derive(Default)]
pub enum Modal {
    #[default]
    None,
    /// The screen is black, so that the hall looks at the speaker. Any key brings the picture back.
    Blank,
    Question(Question<App>),
    Preview(Box<Preview>),
    Path(Box<Prompt>),
    Line(Line),
}

impl Modal {
    /// Says whether a dialog has the keyboard to itself.
    pub fn is_dialog(&self) -> bool {
        !matches!(self, Self::None | Self::Blank)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Blank)
    }

    pub fn question(&self) -> Option<&Question<App>> {
        if let Self::Question(question) = self { Some(question) } else { None }
    }

    pub fn preview(&self) -> Option<&Preview> {
        if let Self::Preview(preview) = self { Some(preview) } else { None }
    }

    /// Says whether the session has to stay as it is until the user has answered.
    pub fn is_asking(&self) -> bool {
        matches!(self, Self::Question(_) | Self::Preview(_))
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        if let Self::Path(prompt) = self { Some(prompt) } else { None }
    }
}

impl App {
    /// Puts `modal` in place, and returns the one that was there.
    pub(super) fn replace_modal(&mut self, modal: Modal) -> Modal {
        self.session.is_asking = modal.is_asking();
        std::mem::replace(&mut self.modal, modal)
    }

    pub(super) fn ask(&mut self, question: Question<App>) {
        self.replace_modal(Modal::Question(question));
    }

    /// Closes whatever is modal as if the user had declined it.
    pub(super) fn dismiss_modal(&mut self) {
        if self.replace_modal(Modal::None).is_asking() {
            self.session.drop_waiting_commands();
        }
    }

    pub(super) fn answer(&mut self, choice: Option<usize>) -> Result<()> {
        let Modal::Question(question) = &mut self.modal else { return Ok(()) };
        let Some(index) = choice.filter(|&index| index < question.choices.len()) else {
            self.dismiss_modal();
            self.stay_open();
            return Ok(());
        };
        let choice = question.choices.swap_remove(index);
        self.replace_modal(Modal::None);
        (choice.sequel)(self)
    }

    pub(super) fn reply(&mut self, text: Option<String>) -> Result<()> {
        let Modal::Line(line) = self.modal else { return Ok(()) };
        let map = self.map().map(|map| map.measure);
        // A mistake leaves the dialog open, with what was typed.
        let command = match (line, text) {
            (_, None) => None,
            (Line::AudienceWord, Some(word)) if word.trim().is_empty() => None,
            (Line::AudienceWord, Some(word)) => {
                Some(SessionCommand::GrowWord(Climate::text(&word)?))
            }
            (Line::Stamp, Some(words)) => {
                Some(SessionCommand::HoldStencil(Stencil::Words(Lettering::of(&words)?).into()))
            }
            (Line::Position, Some(text)) => Some(SessionCommand::GoToPosition(text)),
            (Line::Caption, Some(caption)) => {
                Some(SessionCommand::EditTour(TourEdit::Add { caption, map }))
            }
            (Line::ClimateWords, Some(words)) => {
                Some(SessionCommand::ChooseClimate(Climate::text(&words)?))
            }
        };
        self.dismiss_modal();
        command.into_iter().for_each(|command| self.session.send(command));
        Ok(())
    }

    pub(super) fn ask_for_line(&mut self, line: Line) {
        self.replace_modal(Modal::Line(line));
    }

    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        if !self.modal.is_asking() {
            let document = if purpose == Purpose::Scene {
                self.session.documents.with_the_tour()
            } else {
                self.session.document()
            };
            let own_file = document.identity().file.clone();
            let prompt = Prompt::new(purpose, own_file, self.services.clone());
            self.replace_modal(Modal::Path(Box::new(prompt)));
        }
    }

    pub(super) fn with_prompt(&mut self, change: impl FnOnce(&mut Prompt)) {
        if let Modal::Path(prompt) = &mut self.modal {
            change(prompt);
        }
    }

    pub(super) fn close_prompt(&mut self) {
        if self.modal.prompt().is_some() {
            self.dismiss_modal();
        }
    }

    pub(super) fn confirm_path(&mut self) {
        let Modal::Path(prompt) = &mut self.modal else { return };
        if !prompt.enter_typed_folder() && prompt.is_valid() {
            let command = Command::UseFile(prompt.purpose, prompt.file.clone());
            self.dismiss_modal();
            self.run(command);
        }
    }

    pub(super) fn advance_prompt(&mut self) {
        let Modal::Path(prompt) = &mut self.modal else { return };
        if prompt.take_answers() {
            self.confirm_path();
        } else if prompt.dialog_gave_nothing && !self.services.abilities.has_paths {
            // With no path to type, the system's dialog was all that there was to the prompt.
            self.dismiss_modal();
        }
    }
}
