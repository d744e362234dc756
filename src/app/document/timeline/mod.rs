//! A universe with its past. Every change is logged, and any moment is reached by restoring a
//! checkpoint and replaying the log, which is exact because chance follows the seed.
//!
//! Twins share one log and one clock. Whatever is about the scene or its start is about twin A.

mod applying;
mod travelling;
mod twins;

use std::collections::BTreeMap;

use self::applying::Editing;
use super::change::{Change, Moment, RunKey, Strand, Summary};
use super::charts::Charts;
use super::growth::Growth;
use super::history::History;
use super::run::Run;
use crate::life::engine::LAST_GENERATION;
use crate::life::{Chances, Climate, Engine, PerTwin, Result, Twin};
use crate::options::{Options, UniverseOptions};
use crate::scene::start::Start;
use crate::sim::Universe;
use crate::sim::pacing::StepCost;
use crate::task::{Executor, Progress};

/// Undoing replays the log since the last checkpoint, so that is kept short.
const MAX_EVENTS_TO_REPLAY: usize = 64;

/// A shorter replay shows no progress bar, which would flicker while the timeline is dragged.
const UNNOTICED_REPLAY_SECONDS: f64 = 0.6;

/// The serial numbers of two edits: the latest so far, and the last that running on would replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edits {
    pub present: u64,
    pub last: u64,
}

/// A universe that can be edited, stepped, rewound and undone.
pub struct Timeline {
    executor: Executor,
    universes: PerTwin<Universe>,
    /// The user works on this twin, whenever there are two.
    chosen: Twin,
    history: History,
    /// Earlier runs are kept, so that undoing a restart brings one back.
    runs: BTreeMap<RunKey, Run>,
    now: Moment,
    /// A replay that is under way will end here.
    target: Option<Moment>,
    /// It began at this time, so many seconds ago.
    replay_began: (u64, f64),
    /// This makes an edit, or restores a checkpoint that needs another arena. `now` already counts it.
    editing: Option<Editing>,
    growths: [Growth; 2],
    /// The moments that undoing left, the latest first to be redone.
    redo: Vec<Moment>,
    first_serial: u64,
    changes: u64,
    jumps: u64,
    /// The next change is the first of a step for undo.
    starts_undo_step: bool,
    /// A tour has put the first of these in place of the second, which is the user's own.
    displaced_climate: Option<(Climate, Climate)>,
}

impl Timeline {
    /// The timeline has no history until it is given a budget.
    pub fn new(
        executor: &Executor,
        universes: PerTwin<Universe>,
        start: Option<Start>,
        own_chances: Chances,
    ) -> Self {
        let chances =
            universes.map(
                |twin, universe| {
                    if twin == Twin::A { own_chances } else { universe.setup().chances }
                },
            );
        let first = Summary::first(chances, universes.generation());
        let (first_serial, run) = (first.serial, Run::new(start));
        Self {
            executor: executor.clone(),
            universes,
            chosen: Twin::A,
            history: History::new(executor, first),
            runs: first
                .strands
                .iter()
                .map(|(twin, strand)| (strand.run, run.for_twin(twin == Twin::B)))
                .collect(),
            now: Moment::default(),
            target: None,
            replay_began: (0, 0.0),
            editing: None,
            growths: Default::default(),
            redo: Vec::new(),
            first_serial,
            changes: 0,
            jumps: 0,
            starts_undo_step: false,
            displaced_climate: None,
        }
    }

    /// Gives the universe that the user works on.
    pub fn universe(&self) -> &Universe {
        self.universes.get(self.chosen)
    }

    pub fn universes(&self) -> &PerTwin<Universe> {
        &self.universes
    }

    /// Gives the present, or the moment that is being replayed to.
    fn destination(&self) -> Moment {
        self.target.unwrap_or(self.now)
    }

    fn summary(&self) -> Summary {
        self.history.summary_after(self.destination().events)
    }

    fn strand(&self, twin: Twin) -> Strand {
        *self.summary().strands.get(twin)
    }

    fn run(&self, twin: Twin) -> &Run {
        &self.runs[&self.strand(twin).run]
    }

    fn run_mut(&mut self, twin: Twin) -> &mut Run {
        self.runs.entry(self.strand(twin).run).or_default()
    }

    pub fn charts(&self) -> PerTwin<&Charts> {
        self.universes.map(|twin, _| &self.run(twin).charts)
    }

    pub fn charts_mut(&mut self, twin: Twin) -> &mut Charts {
        &mut self.run_mut(twin).charts
    }

    /// Finds the charts of the latest earlier run that has any, to compare this run with.
    pub fn earlier_charts(&self) -> Option<&Charts> {
        let earlier = self.runs.range(..self.strand(Twin::A).run);
        earlier.map(|(_, run)| &run.charts).rfind(|charts| !charts.samples.is_empty())
    }

    /// Gives the start of this run with the edits that were made at it, unless it was too large to keep.
    pub fn start(&self) -> Option<Start> {
        self.run(Twin::A).start_up_to(self.edits().last)
    }

    pub fn own_chances(&self) -> Chances {
        self.strand(Twin::A).own_chances
    }

    /// Gives the user's chances as they were when this run took its first step that history still has.
    pub fn first_chances(&self) -> Chances {
        let time = self.history.run_start(self.destination()).unwrap_or(self.now.time);
        self.history.summary_after(self.history.moment_at(time).events).strands.a.own_chances
    }

    pub fn own_climate(&self) -> Climate {
        let present = self.universes.a.climate();
        let displaced = self.displaced_climate.clone().filter(|(shown, _)| *shown == present);
        displaced.map_or(present, |(_, own)| own)
    }

    pub fn edits(&self) -> Edits {
        let present = self.summary().edit;
        Edits {
            present,
            last: if self.can_redo() { present } else { self.history.last_summary().edit },
        }
    }

    /// Tells this universe from every other.
    pub fn serial(&self) -> u64 {
        self.first_serial
    }

    pub fn has_edits(&self) -> bool {
        self.edits().last != self.first_serial
    }

    /// Says whether the present run has edits that its start does not hold.
    pub fn shows_later_edits(&self) -> bool {
        let summary = self.summary();
        summary.edit >= summary.restart && self.start().is_none_or(|start| start.has_later_edits)
    }

    /// Says whether anything but stepping has happened to it.
    pub fn has_own_changes(&self) -> bool {
        self.history.end().events > 0
    }

    /// Says whether twin A has only been stepped since it was made, under laws that were set before the first step.
    pub fn is_as_made(&self) -> bool {
        let strand = self.strand(Twin::A);
        strand.edit == self.first_serial && strand.changed_at == 0
    }

    /// Counts the generations that have been stepped since the universe was made.
    pub fn generations_run(&self) -> u64 {
        self.destination().time
    }

    /// This stays the same for as long as the universe is only stepped or rewound.
    pub fn lineage(&self) -> (u64, usize) {
        (self.changes, self.destination().events)
    }

    /// This rises whenever the present stops following on from what was last shown.
    pub fn jumps(&self) -> u64 {
        self.jumps
    }

    /// Counts the generations that a replay has left.
    pub fn replay_left(&self) -> Option<u64> {
        self.target.map(|target| target.time - self.now.time)
    }

    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    /// Says whether the cells are those of the present, with no edit or replay half done.
    pub fn is_steady(&self) -> bool {
        !self.is_editing() && self.target.is_none()
    }

    pub fn can_travel(&self) -> bool {
        !self.is_editing() && self.history.is_confirmed()
    }

    pub fn progress(&self) -> Option<Progress> {
        if let Some(editing) = &self.editing {
            return editing.job.progress();
        }
        let (first, seconds) = self.replay_began;
        let target = self.target.filter(|_| seconds > UNNOTICED_REPLAY_SECONDS)?;
        let fraction = (self.now.time - first) as f64 / (target.time - first).max(1) as f64;
        Some(Progress { label: format!("Going to generation {}", self.generation()), fraction })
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
            self.history.keep(&self.universes, self.now);
        }
    }

    /// Call once a frame: it moves a large edit on, and then whatever waited for it in a replay.
    pub fn poll(&mut self, seconds: f64) -> Result<()> {
        self.replay_began.1 += seconds;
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

    /// Discards the future.
    pub fn branch(&mut self) {
        self.target = None;
        self.forget_future();
    }

    fn forget_future(&mut self) {
        self.redo.clear();
        self.history.discard_after(self.destination());
        let Summary { edit, serial, strands, .. } = self.summary();
        let kept = self.history.summary_after(0).strands.a.run.0..=serial;
        self.runs.retain(|(began, _), _| kept.contains(began));
        let generation = self.generation();
        strands.twins().for_each(|twin| self.run_mut(twin).forget_after(edit, generation));
    }

    /// Makes it impossible to redo what was undone.
    pub fn forget_undone(&mut self) {
        if self.can_redo() {
            self.forget_future();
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
        let twin = self.twin_changed_by(&change);
        let (generation, own_chances) =
            (self.universes.generation(), self.own_chances_after(twin, &change));
        let start = matches!(change, Change::Cue(_)).then(|| self.start());
        if let Change::TourClimate(shown) = &change {
            self.displaced_climate = Some((shown.clone(), self.own_climate()));
        }
        self.apply(twin, change.clone())?;
        self.log(generation, twin, change.clone(), own_chances);
        let twins = match change {
            Change::Cue(_) => {
                *self.run_mut(Twin::A) = Run::new(start.flatten());
                Vec::new()
            }
            Change::Restart(_) => {
                for twin in self.universes.twins() {
                    *self.run_mut(twin) = Run::new(Some(Start::afresh(self.universes.get(twin))));
                }
                self.universes.twins().collect()
            }
            _ => vec![twin],
        };
        let (serial, generation) = (self.summary().edit, self.universes.generation());
        twins
            .into_iter()
            .for_each(|twin| self.run_mut(twin).note(serial, generation, change.edits()));
        self.poll_edit(0.0)?;
        self.history.trim(self.now);
        Ok(())
    }

    /// Counts a change that has been begun at `generation`.
    fn log(&mut self, generation: u64, twin: Twin, change: Change, own_chances: Chances) {
        if std::mem::take(&mut self.starts_undo_step) {
            self.history.mark_undo(self.now);
        }
        self.history.log([self.now.time, generation], twin, change, own_chances);
        self.now.events += 1;
        self.changes += 1;
    }

    /// Only the sliders that the user moves become their own.
    fn own_chances_after(&self, twin: Twin, change: &Change) -> Chances {
        let own = self.strand(twin).own_chances;
        let setup = match change {
            Change::Laws(setup) => setup,
            Change::Cue(checkpoint) => return checkpoint.setup.chances,
            _ => return own,
        };
        let before = UniverseOptions::of_chances(self.universes.get(twin).setup().chances);
        let moved = UniverseOptions::of_chances(setup.chances).differing_from(before);
        let own = moved.apply_to_chances(own);
        if own.onset < own.full { own } else { setup.chances }
    }

    /// Call before stepping.
    pub fn catch_up(&mut self) -> Result<()> {
        // Running on from an undo must not bring back what was undone.
        if self.target.is_none() {
            self.forget_undone();
        }
        self.replay_due_events()
    }

    /// Call in each frame that wants to step. An unbounded universe takes the memory that it needs
    /// from history, and this fails once there is no more.
    pub fn make_way(&mut self) -> Result<()> {
        if self.is_editing() {
            return Ok(());
        }
        let gpu = self.universes.a.gpu().clone();
        for (growth, universe) in self.growths.iter_mut().zip(self.universes.values_mut()) {
            let make_room =
                |bytes: u64| while gpu.free_memory(bytes) < bytes && self.history.thin(self.now) {};
            growth
                .advance(&self.executor, universe, make_room)
                .inspect_err(|_| self.target = None)?;
        }
        Ok(())
    }

    /// Gives the most generations that may be stepped before the next event is due, or life nears an edge.
    pub fn room(&self) -> u64 {
        let next_event = self.history.event(self.now.events).map(|event| event.time);
        let stops = next_event.into_iter().chain(self.target.map(|target| target.time));
        let most =
            if self.is_editing() { 0 } else { LAST_GENERATION - self.universes.generation() };
        let clearances = self.universes.values().map(Universe::clearance);
        stops.map(|time| time - self.now.time).chain(clearances).fold(most, u64::min)
    }

    /// `step` may advance the universes by at most [`Self::room`] generations, and must keep them level.
    /// A checkpoint is kept once `interval` generations have passed since the last.
    pub fn step_with<T>(
        &mut self,
        interval: u64,
        step: impl FnOnce(&mut PerTwin<Universe>) -> T,
    ) -> Result<T> {
        let before = self.universes.generation();
        let result = step(&mut self.universes);
        self.now.time += self.universes.generation() - before;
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

    pub fn take_cost(&mut self) -> StepCost {
        self.universes.take_cost()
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
            self.apply(event.twin, event.change.clone())?;
            self.now.events += 1;
            self.poll_edit(0.0)?;
        }
        if self.target == Some(self.now) && !self.is_editing() {
            self.target = None;
        }
        Ok(())
    }
}
