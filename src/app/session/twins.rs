//! Commands that split the universe into twins, choose between them, and keep one.

use super::opening::Then;
use super::{Session, SessionCommand};
use crate::app::document::Change;
use crate::app::messages::{Question, sequel};
use crate::life::{Result, Twin};
use crate::options::TwinOptions;
use crate::scene::twins;

impl Session {
    pub fn has_twins(&self) -> bool {
        self.timeline().has_twins()
    }

    pub fn shows_difference(&self) -> bool {
        self.watching.difference && self.has_twins()
    }

    /// Makes twin B, in place of any that there is. If that fails, the universe stays as it is.
    pub(super) fn split(&mut self, options: TwinOptions, is_undoable: bool, then: impl Then) {
        self.documents.make_room(self.universe().layout().bytes());
        let a = self.timeline().universes().a.reader();
        self.start_job("Making a twin", self.services.new_work(), async move |work| {
            let b = twins::make(&a, &options, &work).await?;
            Ok(sequel(move |session: &mut Self| {
                session.drop_twin_b()?;
                if is_undoable {
                    session.timeline_mut().begin_undo_step();
                }
                session.documents.forget_undone();
                session.watching.difference = options.shows_difference();
                session.timeline_mut().split(b, options);
                session.forget_what_was_read();
                then(session)
            }))
        });
    }

    fn split_by_hand(&mut self, options: TwinOptions) {
        let remark = match options.shows_difference() {
            true => {
                "Nothing differs yet. Move a slider, or zoom in and click a cell, to change twin B."
            }
            false => "The sliders and the tools now change twin B. Click a twin to choose it.",
        };
        self.split(options, true, move |session| {
            session.tell(remark);
            Ok(())
        });
    }

    /// Splits the universe, or else keeps the twin that has been chosen.
    pub(in crate::app) fn toggle_twins(&mut self) {
        match self.has_twins() {
            true => self.send_first(SessionCommand::KeepTwin(self.timeline().chosen())),
            false => self.split_by_hand(TwinOptions::alike()),
        }
    }

    pub(in crate::app) fn toggle_difference(&mut self) {
        match self.has_twins() {
            true => self.watching.difference ^= true,
            false => self.send(SessionCommand::ShowFirstDifference),
        }
    }

    pub(super) fn show_first_difference(&mut self) {
        match self.has_twins() {
            true => self.watching.difference = true,
            false => {
                self.split_by_hand(TwinOptions { difference: Some(true), ..TwinOptions::alike() })
            }
        }
    }

    pub(in crate::app) fn choose_twin(&mut self, twin: Twin) {
        if self.has_twins() && twin != self.timeline().chosen() {
            self.timeline_mut().choose(twin);
            self.forget_what_was_read();
        }
    }

    /// These hold cells of the twin that was chosen before.
    fn forget_what_was_read(&mut self) {
        self.census = None;
        self.editor.afloat = None;
        self.editor.stroke = None;
    }

    pub(in crate::app) fn keep_twin(&mut self, twin: Twin) -> Result<()> {
        if !self.has_twins() {
            return Ok(());
        }
        self.choose_twin(twin);
        self.change_undoably(Change::Keep)?;
        if self.timeline().has_history() {
            self.tell(format!("Twin {twin} goes on alone. Undo brings {} back.", twin.other()));
        }
        Ok(())
    }

    /// Does something that drops twin B, and asks first if that has unsaved edits.
    pub(super) fn without_twin_b(&mut self, then: impl Then) -> Result<()> {
        if !self.document().has_unsaved_twin() {
            return then(self);
        }
        self.ask(
            Question::new("This step drops twin B, whose edits have not been saved.")
                .choice("Discard them", then),
        );
        Ok(())
    }

    /// This is for a tour, and is no step for Undo.
    pub(super) fn drop_twin_b(&mut self) -> Result<()> {
        self.choose_twin(Twin::A);
        if self.has_twins() { self.change(Change::Keep) } else { Ok(()) }
    }

    /// Goes back to where twins parted, and from there to the start of the run.
    pub(in crate::app) fn rewind(&mut self) -> Result<()> {
        let timeline = self.timeline();
        let first = *timeline.range().start();
        let split = timeline
            .split_generation()
            .filter(|&split| (first..timeline.generation()).contains(&split));
        self.go_to_generation(split.unwrap_or(first))
    }

    pub(super) fn compare_twins(&mut self, seconds: f64) -> Result<()> {
        let is_running = self.playback.is_moving() || self.timeline().replay_left().is_some();
        let (executor, document) = (&self.services.executor, self.documents.open_mut());
        let compared = document.comparison.update(
            executor,
            &mut document.timeline,
            self.watching.difference,
            seconds,
            is_running,
        );
        compared.inspect_err(|_| self.watching.difference = false)
    }

    /// Gives the options that bring these twins back, as nearly as options can, and whether that is exactly.
    pub(super) fn capture_twins(&self) -> (TwinOptions, bool) {
        let Some(parting) = self.timeline().parting() else {
            return (TwinOptions::default(), true);
        };
        (self.with_difference(parting.options), parting.is_exact)
    }

    /// Gives the options for twins that part at once, with the laws that these have now.
    pub(super) fn capture_twin_laws(&self) -> TwinOptions {
        self.with_difference(twins::laws_of(self.timeline().universes()))
    }

    pub(super) fn with_difference(&self, options: TwinOptions) -> TwinOptions {
        TwinOptions { difference: self.shows_difference().then_some(true), ..options }
    }
}
