//! A universe with its past. Every change is logged, and any moment is reached by restoring a
//! checkpoint and replaying the log, which is exact because chance follows the seed.

mod history;

use std::ops::RangeInclusive;

pub use self::history::Moment;
use self::history::{Event, History};
use crate::life::{Edit, Engine, Result, Setup};
use crate::sim::Universe;

/// A change that is made to the universe as it stands.
#[derive(Clone, Debug)]
pub enum Change {
    Laws(Setup),
    Edit(Edit),
    /// Clears the cells and counts from generation 0 again.
    Restart,
}

/// Undoing replays the log since the last checkpoint, so that is kept short.
const MAX_EVENTS_TO_REPLAY: usize = 64;

pub struct World {
    universe: Universe,
    history: History,
    now: Moment,
    /// Where a replay that is under way will end.
    target: Option<Moment>,
    /// The moments that undoing left, the latest first to be redone.
    redo: Vec<Moment>,
    changes: u64,
    /// The next change is the first of a step for undo.
    starts_undo_step: bool,
}

impl World {
    pub fn new(universe: Universe, budget_bytes: u64) -> Self {
        let mut history = History::new(budget_bytes);
        history.keep(&universe, Moment::default(), true);
        Self {
            universe,
            history,
            now: Moment::default(),
            target: None,
            redo: Vec::new(),
            changes: 0,
            starts_undo_step: false,
        }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn setup(&self) -> Setup {
        *self.universe.setup()
    }

    /// The present, or the moment that is being replayed to.
    pub fn destination(&self) -> Moment {
        self.target.unwrap_or(self.now)
    }

    /// The same for as long as the universe is only stepped or rewound.
    pub fn lineage(&self) -> (u64, usize) {
        (self.changes, self.destination().events)
    }

    /// How many generations the replay under way has left.
    pub fn replay_left(&self) -> Option<u64> {
        self.target.map(|target| target.time - self.now.time)
    }

    pub fn has_history(&self) -> bool {
        self.history.start().is_some()
    }

    pub fn history_bytes(&self) -> u64 {
        self.history.bytes()
    }

    pub fn budget_bytes(&self) -> u64 {
        self.history.budget
    }

    pub fn set_budget(&mut self, bytes: u64) {
        self.history.budget = bytes;
        self.history.trim(self.now);
        if !self.has_history() {
            self.branch();
            self.history.keep(&self.universe, self.now, true);
        }
    }

    /// Whether replacing the universe by `new` could be undone.
    pub fn can_undo_replacement(&self, new: &Universe) -> bool {
        self.has_history()
            && self.universe.layout().checkpoint_bytes() + new.layout().checkpoint_bytes()
                <= self.history.budget
    }

    /// The future is discarded from here.
    fn branch(&mut self) {
        self.target = None;
        self.redo.clear();
        self.history.discard_after(self.now);
    }

    /// Makes the changes that follow one step for undo.
    pub fn begin_undo_step(&mut self) {
        self.branch();
        let is_far = |last: Moment| {
            last.time < self.now.time || last.events + MAX_EVENTS_TO_REPLAY < self.now.events
        };
        if self.history.last_checkpoint(self.now).is_none_or(|(last, _)| is_far(last)) {
            self.history.keep(&self.universe, self.now, false);
        }
        self.starts_undo_step = true;
    }

    pub fn change(&mut self, change: Change) -> Result<()> {
        apply(&mut self.universe, &change)?;
        self.log(Event::Change(change));
        Ok(())
    }

    pub fn replace(&mut self, universe: Universe) {
        self.begin_undo_step();
        self.log(Event::Replaced);
        self.universe = universe;
        self.history.keep(&self.universe, self.now, true);
    }

    fn log(&mut self, event: Event) {
        self.branch();
        if std::mem::take(&mut self.starts_undo_step) {
            self.history.mark_undo(self.now);
        }
        self.history.log(self.now.time, event);
        self.now.events += 1;
        self.changes += 1;
        self.history.trim(self.now);
    }

    /// Call before stepping. Afterwards there is room for at least one generation.
    pub fn catch_up(&mut self) -> Result<()> {
        // Running on from an undo must not bring back what was undone.
        if self.target.is_none() && !self.redo.is_empty() {
            self.branch();
        }
        self.replay_due_events()
    }

    /// The most generations that may be stepped at once, before the log has something to say.
    pub fn room(&self) -> u64 {
        let next_event = self.history.event(self.now.events).map(|&(time, _)| time);
        let limit = next_event.into_iter().chain(self.target.map(|target| target.time)).min();
        limit.map_or(u64::MAX, |time| time - self.now.time)
    }

    /// `step` may advance the universe by at most [`Self::room`] generations.
    /// A checkpoint is kept once `interval` generations have passed since the last.
    pub fn step_with<T>(
        &mut self,
        interval: u64,
        step: impl FnOnce(&mut Universe) -> T,
    ) -> Result<T> {
        let before = self.universe.generation();
        let result = step(&mut self.universe);
        self.now.time += self.universe.generation() - before;
        self.history.reach(self.now.time);
        self.replay_due_events()?;
        if self
            .history
            .last_checkpoint(self.now)
            .is_none_or(|(last, _)| last.time + interval <= self.now.time)
        {
            self.history.keep(&self.universe, self.now, false);
        }
        Ok(result)
    }

    fn replay_due_events(&mut self) -> Result<()> {
        while self.target != Some(self.now)
            && let Some((time, Event::Change(change))) = self.history.event(self.now.events)
            && *time == self.now.time
        {
            apply(&mut self.universe, change)?;
            self.now.events += 1;
        }
        self.target.take_if(|target| *target == self.now);
        Ok(())
    }

    /// Restores what it can at once; stepping then does the rest.
    fn seek(&mut self, target: Moment) -> Result<()> {
        let Some((moment, checkpoint)) = self.history.last_checkpoint(target) else {
            return Ok(());
        };
        if !(moment..=target).contains(&self.now) {
            pollster::block_on(self.universe.restore(checkpoint))?;
            self.now = moment;
        }
        self.target = Some(target);
        self.replay_due_events()
    }

    /// Stays where the replay has got to.
    pub fn cancel_replay(&mut self) {
        // Short of an undo's moment, the next step would discard more than was undone.
        if self.redo.is_empty() {
            self.target = None;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.undo_mark_before(self.destination()).is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns to just before the last edit, however long ago that was.
    pub fn undo(&mut self) -> Result<()> {
        let from = self.destination();
        if let Some(mark) = self.history.undo_mark_before(from) {
            self.seek(mark)?;
            self.redo.push(from);
        }
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        if let Some(&moment) = self.redo.last() {
            self.seek(moment)?;
            self.redo.pop();
        }
        Ok(())
    }

    /// The generation that is shown, or being replayed to.
    pub fn generation(&self) -> u64 {
        let destination = self.destination();
        self.history.generation_at(destination).unwrap_or(self.universe.generation())
    }

    /// The generations that can be visited: back to the last Clear or Load, if memory allows.
    pub fn timeline(&self) -> RangeInclusive<u64> {
        let (here, generation) = (self.destination(), self.generation());
        let first = self.history.run_start(here).unwrap_or(here.time);
        let last = if self.redo.is_empty() && self.has_history() {
            self.history.end_time
        } else {
            here.time
        };
        generation - (here.time - first)..=generation + (last - here.time)
    }

    /// Goes to the nearest generation of the timeline, with every edit that was made at it.
    pub fn seek_generation(&mut self, generation: u64) -> Result<()> {
        let (here, timeline) = (self.destination(), self.timeline());
        let time =
            here.time + generation.clamp(*timeline.start(), *timeline.end()) - self.generation();
        if !self.redo.is_empty() {
            self.redo.clear();
            self.history.discard_after(here);
        }
        self.seek(self.history.moment_at(time))
    }
}

fn apply(universe: &mut Universe, change: &Change) -> Result<()> {
    match change {
        Change::Laws(setup) => return universe.set_laws(*setup),
        Change::Edit(edit @ Edit::Paste { .. }) => return universe.apply(edit),
        Change::Edit(edit) => universe.edit(edit),
        Change::Restart => universe.restart(),
    }
    Ok(())
}
