//! A universe with its past. Every change is logged, and any moment is reached by restoring a
//! checkpoint and replaying the log, which is exact because chance follows the seed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::charts::Charts;
use super::history::{Change, History, Moment};
use crate::app::task::{Progress, Task};
use crate::life::engine::LAST_GENERATION;
use crate::life::{Result, Work};
use crate::sim::Universe;
use crate::sim::pacing::Bill;

/// Undoing replays the log since the last checkpoint, so that is kept short.
const MAX_EVENTS_TO_REPLAY: usize = 64;

/// The serial numbers of two edits: the latest so far, and the last that running on would replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edits {
    pub present: u64,
    pub last: u64,
}

pub struct Timeline {
    universe: Universe,
    history: History,
    /// Each run's, by its serial number, so that undoing a restart brings the earlier ones back.
    charts: BTreeMap<u64, Charts>,
    now: Moment,
    /// Where a replay that is under way will end.
    target: Option<Moment>,
    /// An edit that is too large for one frame. `now` already counts it.
    editing: Option<Task<()>>,
    /// The moments that undoing left, the latest first to be redone.
    redo: Vec<Moment>,
    first_serial: u64,
    changes: u64,
    jumps: u64,
    /// The next change is the first of a step for undo.
    starts_undo_step: bool,
}

impl Timeline {
    /// It has no history until it is given a budget.
    pub fn new(universe: Universe) -> Self {
        let history = History::new(universe.layout().checkpoint_bytes());
        let first_serial = history.last_serials().run;
        Self {
            universe,
            history,
            charts: BTreeMap::from([(first_serial, Charts::default())]),
            now: Moment::default(),
            target: None,
            editing: None,
            redo: Vec::new(),
            first_serial,
            changes: 0,
            jumps: 0,
            starts_undo_step: false,
        }
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The present, or the moment that is being replayed to.
    fn destination(&self) -> Moment {
        self.target.unwrap_or(self.now)
    }

    fn run(&self) -> u64 {
        self.history.serials_after(self.destination().events).run
    }

    pub fn charts(&self) -> &Charts {
        &self.charts[&self.run()]
    }

    /// Those of the latest run before this one that has any, to compare it with.
    pub fn earlier_charts(&self) -> Option<&Charts> {
        self.charts
            .range(..self.run())
            .map(|(_, charts)| charts)
            .rfind(|charts| !charts.samples.is_empty())
    }

    pub fn charts_mut(&mut self) -> &mut Charts {
        self.charts.entry(self.run()).or_default()
    }

    pub fn edits(&self) -> Edits {
        let present = self.history.serials_after(self.destination().events).edit;
        Edits {
            present,
            last: if self.can_redo() { present } else { self.history.last_serials().edit },
        }
    }

    /// Tells this universe from every other.
    pub fn serial(&self) -> u64 {
        self.first_serial
    }

    pub fn has_edits(&self) -> bool {
        self.edits().last != self.first_serial
    }

    /// Whether anything was changed after the first step.
    pub fn has_changed_on_the_way(&self) -> bool {
        self.history.serials_after(self.destination().events).time > 0
    }

    /// Those that have been stepped since the universe was made.
    pub fn generations_run(&self) -> u64 {
        self.destination().time
    }

    /// The same for as long as the universe is only stepped or rewound.
    pub fn lineage(&self) -> (u64, usize) {
        (self.changes, self.destination().events)
    }

    /// Rises whenever the present stops following on from what was last shown.
    pub fn jumps(&self) -> u64 {
        self.jumps
    }

    /// How many generations the replay under way has left.
    pub fn replay_left(&self) -> Option<u64> {
        self.target.map(|target| target.time - self.now.time)
    }

    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    /// Whether the cells are those of the present, with no edit or replay half done.
    pub fn is_steady(&self) -> bool {
        !self.is_editing() && self.target.is_none()
    }

    pub fn can_travel(&self) -> bool {
        !self.is_editing() && self.history.is_confirmed()
    }

    pub fn progress(&self) -> Option<Progress> {
        self.editing.as_ref()?.progress()
    }

    pub fn has_history(&self) -> bool {
        self.history.start().is_some()
    }

    pub fn history_bytes(&self) -> u64 {
        self.history.bytes()
    }

    pub fn spare_history_bytes(&self) -> u64 {
        self.history.spare_bytes()
    }

    pub fn least_history_bytes(&self) -> u64 {
        self.history.bytes() - self.history.spare_bytes()
    }

    /// Frees a checkpoint, if there is one that only saves time.
    pub fn thin(&mut self) -> bool {
        self.history.thin(self.now)
    }

    pub fn set_budget(&mut self, bytes: u64) {
        self.history.budget = bytes;
        self.history.trim(self.now);
        if !self.has_history() {
            self.branch();
            self.keep_checkpoint();
        }
    }

    fn keep_checkpoint(&mut self) {
        if !self.is_editing() {
            self.history.keep(&self.universe, self.now);
        }
    }

    /// Call once a frame: it moves a large edit on, and then whatever waited for it in a replay.
    pub fn poll(&mut self, seconds: f64) -> Result<()> {
        self.history.confirm_checkpoints(self.now);
        if !self.has_history() {
            self.branch();
        }
        if self.is_editing() {
            self.poll_edit(seconds)?;
            self.replay_due_events()?;
        }
        Ok(())
    }

    fn poll_edit(&mut self, seconds: f64) -> Result<()> {
        let outcome = self.editing.as_mut().and_then(|editing| editing.poll(seconds));
        self.editing.take_if(|_| outcome.is_some());
        self.universe.note_edit();
        outcome.unwrap_or(Ok(()))
    }

    fn apply(&mut self, change: Change) -> Result<()> {
        let edit = match change {
            Change::Laws(setup) => return self.universe.set_laws(setup),
            Change::Edit(edit) => edit,
            Change::Restart(edit) => {
                self.jumps += 1;
                self.universe.restart_count();
                edit
            }
        };
        let mut universe = self.universe.share();
        self.editing = Some(Task::new("Editing", Work::default(), async move |work| {
            universe.edit(&edit, &work).await
        }));
        self.poll_edit(0.0)
    }

    /// The future is discarded from here.
    fn branch(&mut self) {
        self.target = None;
        self.forget_after(self.now);
    }

    fn forget_after(&mut self, moment: Moment) {
        self.redo.clear();
        self.history.discard_after(moment);
        let (runs, generation) =
            (self.history.serials_after(0).run..=self.run(), self.generation());
        self.charts.retain(|run, _| runs.contains(run));
        self.charts_mut().forget_after(generation);
    }

    /// What was undone can no longer be redone.
    pub fn forget_undone(&mut self) {
        if self.can_redo() {
            self.forget_after(self.destination());
        }
    }

    /// Makes the changes that follow one step for undo.
    pub fn begin_undo_step(&mut self) {
        self.branch();
        let is_far = |last: Moment| {
            last.time < self.now.time || last.events + MAX_EVENTS_TO_REPLAY < self.now.events
        };
        if self.history.last_checkpoint(self.now).is_none_or(|(last, _)| is_far(last)) {
            self.keep_checkpoint();
        }
        self.starts_undo_step = true;
    }

    /// The timeline must be steady.
    pub fn change(&mut self, change: Change) -> Result<()> {
        self.branch();
        self.apply(change.clone())?;
        if std::mem::take(&mut self.starts_undo_step) {
            self.history.mark_undo(self.now);
        }
        self.history.log(self.now.time, change);
        self.now.events += 1;
        self.changes += 1;
        self.charts.entry(self.run()).or_default();
        self.history.trim(self.now);
        Ok(())
    }

    /// Call before stepping.
    pub fn catch_up(&mut self) -> Result<()> {
        // Running on from an undo must not bring back what was undone.
        if self.target.is_none() {
            self.forget_undone();
        }
        self.replay_due_events()
    }

    /// The most generations that may be stepped at once, before the log has something to say.
    pub fn room(&self) -> u64 {
        let next_event = self.history.event(self.now.events).map(|event| event.time);
        let stops = next_event.into_iter().chain(self.target.map(|target| target.time));
        let most = if self.is_editing() { 0 } else { LAST_GENERATION - self.universe.generation() };
        stops.map(|time| time - self.now.time).fold(most, u64::min)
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
        self.history.end_time = self.history.end_time.max(self.now.time);
        self.replay_due_events()?;
        if self
            .history
            .last_checkpoint(self.now)
            .is_none_or(|(last, _)| last.time + interval <= self.now.time)
        {
            self.keep_checkpoint();
        }
        Ok(result)
    }

    pub fn take_bill(&mut self) -> Bill {
        self.universe.take_bill()
    }

    fn replay_due_events(&mut self) -> Result<()> {
        // What follows the moment that Undo returned to has been taken back.
        let is_undone = self.target.is_none() && self.can_redo();
        while !is_undone
            && !self.is_editing()
            && self.target != Some(self.now)
            && let Some(event) =
                self.history.event(self.now.events).filter(|event| event.time == self.now.time)
        {
            self.apply(event.change.clone())?;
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
            self.universe.restore(checkpoint)?;
            (self.now, self.editing) = (moment, None);
        }
        self.jumps += 1;
        self.target = Some(target);
        self.replay_due_events()
    }

    /// Takes back an edit that is half made, or stays where a replay has got to.
    pub fn cancel(&mut self) -> Result<()> {
        if self.is_editing() && !self.has_history() {
            self.editing = None;
        } else if self.is_editing() && self.target.is_none() && self.history.is_confirmed() {
            self.undo()?;
        } else if !self.can_redo() && self.history.serials_after(self.now.events).run == self.run()
        {
            // Short of an undo's moment, the next step would discard more than was undone.
            self.target = None;
        }
        Ok(())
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
        self.redo.pop().map_or(Ok(()), |moment| self.seek(moment))
    }

    /// The generation that is shown, or being replayed to.
    pub fn generation(&self) -> u64 {
        self.history.generation_at(self.destination()).unwrap_or(self.universe.generation())
    }

    /// The generations that can be visited: back to the start of the run, if memory allows.
    pub fn range(&self) -> RangeInclusive<u64> {
        let (here, generation) = (self.destination(), self.generation());
        let first = self.history.run_start(here).unwrap_or(here.time);
        let last =
            if self.has_history() && !self.can_redo() { self.history.end_time } else { here.time };
        generation - (here.time - first)..=generation + (last - here.time)
    }

    /// Goes to the nearest generation in range, with every edit that was made at it.
    pub fn seek_generation(&mut self, generation: u64) -> Result<()> {
        let (first, last) = self.range().into_inner();
        let first_time = self.destination().time - (self.generation() - first);
        self.forget_undone();
        self.seek(self.history.moment_at(first_time + (generation.clamp(first, last) - first)))
    }
}
