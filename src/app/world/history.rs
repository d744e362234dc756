//! The log and the checkpoints behind a world, kept within a memory budget.

use std::collections::VecDeque;

use super::Change;
use crate::sim::{Checkpoint, Universe};

/// Tiny universes would otherwise fill the budget with thousands of textures.
const MAX_CHECKPOINTS: usize = 48;

/// A point in history. Unlike the generation, `time` runs on through Clear and Load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// Generations stepped.
    pub time: u64,
    /// Events applied.
    pub events: usize,
}

pub enum Event {
    Change(Change),
    /// Another universe took over. It cannot be replayed, so an essential checkpoint follows it.
    Replaced,
}

impl Event {
    fn bytes(&self) -> u64 {
        match self {
            Self::Change(Change::Edit(edit)) => edit.bytes(),
            _ => size_of::<Event>() as u64,
        }
    }

    fn starts_a_run(&self) -> bool {
        matches!(self, Self::Replaced | Self::Change(Change::Restart))
    }
}

struct Kept {
    moment: Moment,
    checkpoint: Checkpoint,
    /// No earlier checkpoint leads to it.
    essential: bool,
}

pub struct History {
    pub budget: u64,
    /// The furthest time that has been reached.
    pub end_time: u64,
    /// Ascending. The first is where history starts.
    checkpoints: Vec<Kept>,
    events: VecDeque<(u64, Event)>,
    /// How many events have been dropped from the front.
    forgotten: usize,
    event_bytes: u64,
    undo_marks: Vec<Moment>,
}

impl History {
    pub fn new(budget: u64) -> Self {
        Self {
            budget,
            end_time: 0,
            checkpoints: Vec::new(),
            events: VecDeque::new(),
            forgotten: 0,
            event_bytes: 0,
            undo_marks: Vec::new(),
        }
    }

    pub fn start(&self) -> Option<Moment> {
        self.checkpoints.first().map(|kept| kept.moment)
    }

    pub fn bytes(&self) -> u64 {
        self.event_bytes + self.checkpoints.iter().map(|kept| kept.checkpoint.bytes).sum::<u64>()
    }

    pub fn event(&self, index: usize) -> Option<&(u64, Event)> {
        self.events.get(index.checked_sub(self.forgotten)?)
    }

    pub fn log(&mut self, time: u64, event: Event) {
        self.event_bytes += event.bytes();
        self.events.push_back((time, event));
    }

    pub fn reach(&mut self, time: u64) {
        self.end_time = self.end_time.max(time);
    }

    pub fn mark_undo(&mut self, moment: Moment) {
        self.undo_marks.push(moment);
    }

    pub fn undo_mark_before(&self, moment: Moment) -> Option<Moment> {
        let start = self.start()?;
        self.undo_marks
            .iter()
            .copied()
            .rfind(|mark| mark.events < moment.events)
            .filter(|&mark| mark >= start)
    }

    pub fn last_checkpoint(&self, up_to: Moment) -> Option<(Moment, &Checkpoint)> {
        self.checkpoints
            .iter()
            .rfind(|kept| kept.moment <= up_to)
            .map(|kept| (kept.moment, &kept.checkpoint))
    }

    /// The moment at `time` that includes every event made then.
    pub fn moment_at(&self, time: u64) -> Moment {
        Moment { time, events: self.forgotten + self.events.partition_point(|&(at, _)| at <= time) }
    }

    /// The index and time of the last Clear or Load up to `moment`.
    fn last_run_start(&self, moment: Moment) -> Option<(usize, u64)> {
        let earlier = self.events.iter().take(moment.events.saturating_sub(self.forgotten));
        earlier
            .enumerate()
            .rfind(|(_, (_, event))| event.starts_a_run())
            .map(|(index, &(time, _))| (self.forgotten + index, time))
    }

    /// The earliest time that can be reached in the run that `moment` belongs to.
    pub fn run_start(&self, moment: Moment) -> Option<u64> {
        Some(
            self.last_run_start(moment)
                .map_or(0, |(_, time)| time)
                .max(self.start()?.time)
                .min(moment.time),
        )
    }

    pub fn generation_at(&self, moment: Moment) -> Option<u64> {
        let (kept_at, checkpoint) = self.last_checkpoint(moment)?;
        Some(match self.last_run_start(moment) {
            Some((index, time)) if index >= kept_at.events => moment.time - time,
            _ => checkpoint.generation + moment.time - kept_at.time,
        })
    }

    pub fn discard_after(&mut self, moment: Moment) {
        for (_, event) in self.events.drain(moment.events - self.forgotten..) {
            self.event_bytes -= event.bytes();
        }
        self.checkpoints.retain(|kept| kept.moment <= moment);
        self.undo_marks.retain(|mark| mark.events < moment.events);
        self.end_time = moment.time;
    }

    /// Keeps a checkpoint of `now` if there is room. Only an essential one may shorten history.
    pub fn keep(&mut self, universe: &Universe, now: Moment, essential: bool) {
        let essential = essential || self.checkpoints.is_empty();
        let bytes = universe.layout().checkpoint_bytes();
        while self.bytes() + bytes > self.budget || self.checkpoints.len() >= MAX_CHECKPOINTS {
            if !(self.thin(now) || (essential && self.forget_oldest(now))) {
                return;
            }
        }
        match pollster::block_on(universe.checkpoint()) {
            Some(checkpoint) => {
                let index = self.checkpoints.partition_point(|kept| kept.moment < now);
                self.checkpoints.insert(index, Kept { moment: now, checkpoint, essential });
            }
            // The GPU is fuller than the budget allowed for, so the budget gives way.
            None => {
                self.budget = self.bytes();
                if essential {
                    self.keep(universe, now, true);
                }
            }
        }
    }

    pub fn trim(&mut self, now: Moment) {
        while self.bytes() > self.budget && (self.thin(now) || self.forget_oldest(now)) {}
        if self.checkpoints.is_empty() {
            self.forget_events_before(now);
        }
    }

    /// Drops the checkpoint that is least missed: gaps may grow with their distance from `now`.
    fn thin(&mut self, now: Moment) -> bool {
        let time = |index: usize| {
            self.checkpoints.get(index).map_or(self.end_time, |kept| kept.moment.time)
        };
        let missed = |index: &usize| {
            (time(index + 1) - time(index - 1)) as f64
                / (time(*index).abs_diff(now.time) + 1) as f64
        };
        let spare = (1..self.checkpoints.len()).filter(|&index| !self.checkpoints[index].essential);
        spare
            .min_by(|a, b| missed(a).total_cmp(&missed(b)))
            .map(|index| self.checkpoints.remove(index))
            .is_some()
    }

    fn forget_oldest(&mut self, now: Moment) -> bool {
        if self.checkpoints.is_empty() {
            return false;
        }
        self.checkpoints.remove(0);
        // A future that the present no longer leads to is of no use.
        if self.start().is_none_or(|start| start > now) {
            self.discard_after(now);
        }
        self.forget_events_before(self.start().unwrap_or(now));
        true
    }

    fn forget_events_before(&mut self, moment: Moment) {
        for (_, event) in self.events.drain(..moment.events - self.forgotten) {
            self.event_bytes -= event.bytes();
        }
        self.forgotten = moment.events;
        self.undo_marks.retain(|&mark| mark >= moment);
    }
}
