//! Goes to other moments of a timeline: rewinding, Undo, Redo and leaps.

use std::ops::RangeInclusive;

use super::{Edits, Timeline};
use crate::app::document::change::Moment;
use crate::life::{Result, Twin};
use crate::sim::Checkpoint;

impl Timeline {
    /// Restores what it can at once; stepping then does the rest.
    pub(super) fn seek(&mut self, target: Moment) -> Result<()> {
        let Some((moment, checkpoints)) = self.history.last_checkpoint(target) else {
            return Ok(());
        };
        if !(moment..=target).contains(&self.now) {
            self.restore(checkpoints.clone());
            self.now = moment;
        }
        self.jumps += 1;
        self.target = Some(target);
        self.replay_began = (self.now.time, 0.0);
        self.poll_edit(0.0)?;
        self.replay_due_events()
    }

    /// Takes back an edit that is half made, or stays where a replay has got to.
    /// Without history an edit cannot be taken back, so it is left to finish.
    pub fn cancel(&mut self) -> Result<()> {
        if self.is_editing() && self.target.is_none() {
            return if self.history.is_confirmed() { self.undo() } else { Ok(()) };
        }
        // Short of an undo's moment, the next step would discard more than was undone.
        let is_in_the_run =
            self.history.summary_after(self.now.events).restart == self.summary().restart;
        if !self.can_redo() && is_in_the_run {
            self.target = None;
        }
        Ok(())
    }

    /// Gives the serial number of the change that Undo would take back.
    pub fn next_undo(&self) -> Option<u64> {
        Some(self.history.event(self.last_undo_mark()?.events)?.serial)
    }

    /// An edit that has only been rewound past is still the first to be undone.
    fn last_undo_mark(&self) -> Option<Moment> {
        let from = if self.can_redo() { self.destination() } else { self.history.end() };
        self.history.undo_mark_before(from)
    }

    /// Goes forward to the last edit, if it has been rewound past.
    pub fn seek_last_edit(&mut self) -> Result<()> {
        let Edits { present, last } = self.edits();
        if present == last { Ok(()) } else { self.seek(self.history.end()) }
    }

    /// Gives the serial number of the change that Redo would make again.
    pub fn next_redo(&self) -> Option<u64> {
        let next = self.history.event(self.destination().events);
        self.can_redo().then(|| next.map_or(0, |event| event.serial))
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns to just before the last edit, however long ago that was.
    pub fn undo(&mut self) -> Result<()> {
        let from = self.destination();
        if let Some(mark) = self.last_undo_mark() {
            self.seek(mark)?;
            self.redo.push(from);
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.redo.pop().map_or(Ok(()), |moment| self.seek(moment))
    }

    /// Gives the generation that is shown, or being replayed to.
    pub fn generation(&self) -> u64 {
        self.history.generation_at(self.destination()).unwrap_or(self.universes.generation())
    }

    /// Gives the generations that can be visited: back to the start of the run, if memory allows.
    pub fn range(&self) -> RangeInclusive<u64> {
        let here = self.destination();
        let generation = self.generation();
        let first = self.history.run_start(here).unwrap_or(here.time);
        let last =
            if self.has_history() && !self.can_redo() { self.history.end_time } else { here.time };
        generation - (here.time - first)..=generation + (last - here.time)
    }

    /// Says whether this run has, at `generation`, what its start gives under its first laws.
    pub fn is_true_to_start(&self, generation: u64) -> bool {
        let summary = if self.can_redo() { self.summary() } else { self.history.last_summary() };
        let has_start = self.run(Twin::A).start_up_to(0).is_some_and(|start| start.generation == 0);
        let strand = summary.strands.a;
        has_start
            && strand.run == self.strand(Twin::A).run
            && strand.departure.is_none_or(|departure| departure > generation)
    }

    /// Goes on to a later generation of this very run, which has been worked out elsewhere.
    /// The run must be [true to its start](Self::is_true_to_start) there, have a history, and not [end in twins](Self::ends_in_twins).
    pub fn leap_to(&mut self, checkpoint: Checkpoint) -> Result<()> {
        self.forget_undone();
        let time = self.destination().time + (checkpoint.generation - self.generation());
        let moment = self.history.moment_at(time);
        if time > self.history.end_time {
            self.history.leap_to(moment, checkpoint);
        }
        self.seek(moment)
    }

    /// Goes to the nearest generation in range, with every edit that was made at it.
    pub fn seek_generation(&mut self, generation: u64) -> Result<()> {
        let (first, last) = self.range().into_inner();
        let first_time = self.destination().time - (self.generation() - first);
        self.forget_undone();
        self.seek(self.history.moment_at(first_time + (generation.clamp(first, last) - first)))
    }
}
