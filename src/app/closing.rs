//! The way out: by Quit, which asks about unsaved work, or by force, which keeps it for recovery.

use super::App;
use super::messages::Question;
use super::session::recovery::Urgency;

/// How far the window has got with closing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closing {
    No,
    /// The user is being asked about each unsaved document, and has given up those with these ids.
    Asking {
        given_up: Vec<u64>,
    },
    /// Nothing is left to ask, and the last files are being written or removed.
    Tidying,
    Done,
}

impl App {
    pub(super) fn quit(&mut self) {
        if self.closing == Closing::No {
            self.closing = Closing::Asking { given_up: Vec::new() };
            self.abandon_what_can_wait();
        }
    }

    /// Closes when there is nobody to ask: on a signal, a logout or a lost device.
    pub fn shut_down(&mut self) {
        if matches!(self.closing, Closing::No | Closing::Asking { .. }) {
            self.abandon_what_can_wait();
            self.tidy_up(Urgency::Now);
        }
    }

    fn abandon_what_can_wait(&mut self) {
        self.dismiss_modal();
        self.offers.clear();
        self.session.abandon_what_can_wait();
    }

    fn tidy_up(&mut self, urgency: Urgency) {
        self.closing = Closing::Tidying;
        self.session.recovery.urgency = urgency;
    }

    pub(super) fn stay_open(&mut self) {
        if matches!(self.closing, Closing::Asking { .. }) {
            self.closing = Closing::No;
        }
    }

    pub fn may_close(&self) -> bool {
        self.closing == Closing::Done
    }

    pub(super) fn advance_closing(&mut self) {
        if self.services.platform.is_interrupted() {
            self.shut_down();
        }
        match self.closing.clone() {
            Closing::Asking { given_up } if !self.modal.is_dialog() && !self.is_busy() => {
                self.ask_about_unsaved(given_up);
            }
            Closing::Tidying => {
                self.session.playback.stop();
                self.stop_recording();
                self.dismiss_modal();
                let is_tidy = !self.is_busy() && !self.session.is_writing();
                if is_tidy || (self.gpu().check().is_err() && !self.exports.is_writing()) {
                    self.closing = Closing::Done;
                }
            }
            _ => {}
        }
    }

    fn ask_about_unsaved(&mut self, mut given_up: Vec<u64>) {
        let mut unsaved = self.session.documents.unsaved();
        let next = unsaved.find(|(_, document)| !given_up.contains(&document.id()));
        drop(unsaved);
        let Some((place, document)) = next else { return self.tidy_up(Urgency::Unwanted) };
        given_up.push(document.id());
        let question =
            Question::new(format!("The edits to {} have not been saved.", document.title()))
                .choice("Save them", |app: &mut App| app.session.save_everything())
                .choice("Discard them", |app| {
                    app.closing = Closing::Asking { given_up };
                    Ok(())
                });
        self.session.bring_forward(place);
        self.show_map(None);
        self.ask(question);
    }
}
