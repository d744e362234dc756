//! The way out: by Quit, which asks about unsaved edits, or by force, which keeps them for recovery.

use crate::app::App;
use crate::app::command::Kind;
use crate::app::messages::Question;
use crate::app::recovery::Urgency;
use crate::life::Result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Closing {
    No,
    /// Going through the unsaved documents. The user has given up those with these ids.
    Asking(Vec<u64>),
    /// Nothing is left to ask, and the last files are being written or removed.
    Tidying {
        keeps_edits: bool,
    },
    Done,
}

impl App {
    pub(in crate::app) fn quit(&mut self) {
        if self.closing == Closing::No {
            self.closing = Closing::Asking(Vec::new());
            self.abandon_what_can_wait();
        }
    }

    /// For when there is nobody to ask: a signal, a logout or a lost device.
    pub fn shut_down(&mut self) {
        if matches!(self.closing, Closing::No | Closing::Asking(_)) {
            self.closing = Closing::Tidying { keeps_edits: true };
            self.abandon_what_can_wait();
        }
    }

    fn abandon_what_can_wait(&mut self) {
        if self.question.take().is_some() {
            self.waiting.clear();
        }
        (self.prompt, self.request, self.playback.goal) = (None, None, None);
        self.shown.is_blank = false;
        self.waiting.retain(|command| command.kind() != Kind::Queued);
        // A save may be waiting behind it, and must see its result.
        self.turn.take_if(|turn| !turn.must_finish && self.waiting.is_empty());
    }

    pub(super) fn stay_open(&mut self) {
        if matches!(self.closing, Closing::Asking(_)) {
            self.closing = Closing::No;
        }
    }

    pub fn may_close(&self) -> bool {
        self.closing == Closing::Done
    }

    pub(in crate::app) fn poll_closing(&mut self) -> Result<()> {
        if self.platform.is_interrupted() {
            self.shut_down();
        }
        match self.closing.clone() {
            Closing::Asking(given_up)
                if self.question.is_none() && self.prompt.is_none() && !self.is_busy() =>
            {
                self.ask_about_unsaved(given_up);
            }
            Closing::Tidying { keeps_edits } => {
                self.playback.stop();
                self.stop_recording();
                if self.question.take().is_some() {
                    self.waiting.clear();
                }
                let is_tidy =
                    !self.is_busy() && self.recovery.is_settled(&self.documents, keeps_edits);
                if is_tidy || (self.gpu().check().is_err() && self.side_tasks.is_empty()) {
                    self.closing = Closing::Done;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn ask_about_unsaved(&mut self, mut given_up: Vec<u64>) {
        let next =
            self.documents.unsaved().find(|(_, document)| !given_up.contains(&document.id()));
        let Some((index, document)) = next else {
            self.closing = Closing::Tidying { keeps_edits: false };
            return;
        };
        let (id, is_open) = (document.id(), std::ptr::eq(document, self.document()));
        if !is_open {
            self.bring_forward(index);
        }
        given_up.push(id);
        let question =
            Question::new(format!("The edits to {} have not been saved.", self.document().title()))
                .choice("Save them", |app| {
                    app.save();
                    Ok(())
                })
                .choice("Discard them", |app| {
                    app.closing = Closing::Asking(given_up);
                    Ok(())
                });
        self.question = Some(question);
    }

    pub(in crate::app) fn poll_recovery(&mut self, seconds: f64) -> Result<()> {
        let urgency = match self.closing {
            Closing::No | Closing::Asking(_) => Urgency::Relaxed,
            Closing::Tidying { keeps_edits: true } => Urgency::Now,
            Closing::Tidying { keeps_edits: false } => Urgency::Unwanted,
            Closing::Done => return Ok(()),
        };
        let camera = self.viewer.viewport().camera;
        if let Some(remark) =
            self.recovery.poll(&self.documents, camera, urgency, self.platform.as_ref(), seconds)
        {
            self.tell(remark);
        }
        Ok(())
    }
}
