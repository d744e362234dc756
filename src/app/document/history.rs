//! The log and the checkpoints behind a timeline, kept within a memory budget.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::life::{Chances, Climate, Edit, Setup};
use crate::sim::{Checkpoint, Universe};
use crate::task::{Executor, Task};

/// Tiny universes would otherwise fill the budget with thousands of textures.
const MAX_CHECKPOINTS: usize = 48;

/// Anything but stepping that happens to a universe.
#[derive(Clone)]
pub enum Change {
    Laws(Setup),
    /// A tour has moved the sliders, which leaves the user's own chances as they were.
    TourLaws(Setup),
    /// A tour has changed the climate, which is no edit of the user's.
    TourClimate(Climate),
    /// These edits are made, cancelled and undone as one.
    Edits(Vec<Edit>),
    /// Starts a new run from generation 0, with edits that replace every cell.
    Restart(Vec<Edit>),
    /// A tour starts a new run from an exact generation of the scene. That is no edit either.
    Cue(Box<Checkpoint>),
}

impl Change {
    fn bytes(&self) -> u64 {
        match self {
            Self::Laws(_) | Self::TourLaws(_) | Self::TourClimate(_) => size_of::<Event>() as u64,
            Self::Cue(checkpoint) => checkpoint.bytes,
            Self::Edits(edits) | Self::Restart(edits) => edits.iter().map(Edit::bytes).sum(),
        }
    }
}

/// A point in history. Unlike the generation, `time` runs on through a restart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// Generations stepped.
    pub time: u64,
    /// Events applied.
    pub events: usize,
}

/// What the events up to some moment have come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// These are the serial numbers of the latest edit and of the latest restart.
    pub edit: u64,
    pub run: u64,
    /// The latest event of any kind was at this time.
    pub time: u64,
    /// The user last set these chances, whatever a tour has done since.
    pub own_chances: Chances,
    /// From this generation on, the run is not what its start gives under its first laws.
    pub departure: Option<u64>,
}

/// Serial numbers rise and are never reused, so they put the changes to any document in order.
pub fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// One entry of the log.
pub struct Event {
    pub time: u64,
    pub serial: u64,
    pub change: Change,
    after: Summary,
}

/// A checkpoint with its place in history.
struct Kept {
    moment: Moment,
    checkpoint: Checkpoint,
    /// This holds the driver's answer until that has come.
    granted: Option<Task<bool>>,
}

/// Everything that it takes to reach any moment again.
pub struct History {
    executor: Executor,
    pub budget: u64,
    /// The furthest time that has been reached.
    pub end_time: u64,
    /// What was held when the driver last refused more.
    ceiling: u64,
    /// These are in ascending order, and history starts at the first.
    checkpoints: Vec<Kept>,
    events: VecDeque<Event>,
    /// How many events have been dropped from the front, and where they left things.
    forgotten: usize,
    before_events: Summary,
    event_bytes: u64,
    undo_marks: Vec<Moment>,
}

impl History {
    pub fn new(executor: &Executor, own_chances: Chances, departure: Option<u64>) -> Self {
        let first = next_serial();
        Self {
            executor: executor.clone(),
            budget: 0,
            end_time: 0,
            ceiling: u64::MAX,
            checkpoints: Vec::new(),
            events: VecDeque::new(),
            forgotten: 0,
            before_events: Summary { edit: first, run: first, time: 0, own_chances, departure },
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

    /// Gives what thinning could free, since every checkpoint but the first only saves time.
    pub fn spare_bytes(&self) -> u64 {
        self.checkpoints.iter().skip(1).map(|kept| kept.checkpoint.bytes).sum()
    }

    pub fn event(&self, index: usize) -> Option<&Event> {
        self.events.get(index.checked_sub(self.forgotten)?)
    }

    /// Sums up this many events.
    pub fn summary_after(&self, events: usize) -> Summary {
        events
            .checked_sub(1)
            .and_then(|last| self.event(last))
            .map_or(self.before_events, |event| event.after)
    }

    pub fn last_summary(&self) -> Summary {
        self.summary_after(self.forgotten + self.events.len())
    }

    /// The change is made at `generation`.
    pub fn log(&mut self, time: u64, generation: u64, change: Change, own_chances: Chances) {
        let serial = next_serial();
        let mut after = Summary { time, own_chances, ..self.last_summary() };
        if matches!(change, Change::Edits(_) | Change::Restart(_)) {
            after.edit = serial;
        }
        match change {
            Change::Restart(_) | Change::Cue(_) => (after.run, after.departure) = (serial, None),
            Change::Edits(_) | Change::Laws(_) if generation == 0 => {}
            _ => after.departure = after.departure.or(Some(generation)),
        }
        self.event_bytes += change.bytes();
        self.events.push_back(Event { time, serial, change, after });
    }

    pub fn mark_undo(&mut self, moment: Moment) {
        self.undo_marks.push(moment);
    }

    /// Gives the moment just after the last event.
    pub fn end(&self) -> Moment {
        Moment { time: self.last_summary().time, events: self.forgotten + self.events.len() }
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
        Moment {
            time,
            events: self.forgotten + self.events.partition_point(|event| event.time <= time),
        }
    }

    /// The moment just before the last restart up to `moment`, if the log still has it.
    fn last_restart(&self, moment: Moment) -> Option<Moment> {
        let run = self.summary_after(moment.events).run;
        let index = self.events.partition_point(|event| event.after.run < run);
        (run != self.before_events.run)
            .then(|| Moment { time: self.events[index].time, events: self.forgotten + index })
    }

    /// The earliest time that can be reached in the run that `moment` belongs to.
    pub fn run_start(&self, moment: Moment) -> Option<u64> {
        let restart = self.last_restart(moment).map_or(0, |restart| restart.time);
        Some(restart.max(self.start()?.time).min(moment.time))
    }

    pub fn generation_at(&self, moment: Moment) -> Option<u64> {
        let (kept_at, checkpoint) = self.last_checkpoint(moment)?;
        Some(match self.last_restart(moment) {
            Some(restart) if restart.events >= kept_at.events => {
                let first = match self.event(restart.events).map(|event| &event.change) {
                    Some(Change::Cue(checkpoint)) => checkpoint.generation,
                    _ => 0,
                };
                first + (moment.time - restart.time)
            }
            _ => checkpoint.generation + (moment.time - kept_at.time),
        })
    }

    pub fn discard_after(&mut self, moment: Moment) {
        for event in self.events.drain(moment.events - self.forgotten..) {
            self.event_bytes -= event.change.bytes();
        }
        self.checkpoints.retain(|kept| kept.moment <= moment);
        self.undo_marks.retain(|mark| mark.events < moment.events);
        self.end_time = moment.time;
    }

    /// Keeps a checkpoint of `now`, if thinning the others makes room for it.
    pub fn keep(&mut self, universe: &Universe, now: Moment) {
        let needed = universe.layout().checkpoint_bytes();
        let most = self.budget.min(self.ceiling);
        // A universe that has outgrown the budget keeps the checkpoints that it has.
        while self.bytes() - self.spare_bytes() + needed <= most {
            let has_room =
                self.bytes() + needed <= most && self.checkpoints.len() < MAX_CHECKPOINTS;
            if has_room && let Some((checkpoint, granted)) = universe.checkpoint() {
                let index = self.checkpoints.partition_point(|kept| kept.moment < now);
                self.checkpoints.insert(
                    index,
                    Kept { moment: now, checkpoint, granted: Some(self.executor.spawn(granted)) },
                );
                return self.confirm_checkpoints(now);
            }
            if !self.thin(now) {
                return;
            }
        }
    }

    /// Takes in a checkpoint that was made elsewhere, of a moment beyond the end.
    pub fn leap_to(&mut self, moment: Moment, checkpoint: Checkpoint) {
        self.checkpoints.push(Kept { moment, checkpoint, granted: None });
        self.end_time = moment.time;
    }

    /// Drops the checkpoints that the driver turns out to have refused.
    pub fn confirm_checkpoints(&mut self, now: Moment) {
        for index in (0..self.checkpoints.len()).rev() {
            if Task::take_from(&mut self.checkpoints[index].granted) != Some(false) {
                continue;
            }
            if index == 0 {
                self.forget_oldest(now);
            } else {
                self.checkpoints.remove(index);
            }
            self.ceiling = self.bytes();
        }
    }

    pub fn is_confirmed(&self) -> bool {
        self.checkpoints.iter().all(|kept| kept.granted.is_none())
    }

    pub fn trim(&mut self, now: Moment) {
        while self.bytes() > self.budget && !self.checkpoints.is_empty() {
            if !self.thin(now) {
                self.forget_oldest(now);
            }
        }
        if self.checkpoints.is_empty() {
            self.forget_events_before(now);
        }
    }

    /// Drops the checkpoint that is least missed: gaps may grow with their distance from `now`.
    pub fn thin(&mut self, now: Moment) -> bool {
        let time = |index: usize| {
            self.checkpoints.get(index).map_or(self.end_time, |kept| kept.moment.time)
        };
        let missed = |index: usize| {
            (time(index + 1) - time(index - 1)) as f64 / (time(index).abs_diff(now.time) + 1) as f64
        };
        let least_missed =
            (1..self.checkpoints.len()).min_by(|&a, &b| missed(a).total_cmp(&missed(b)));
        least_missed.map(|index| self.checkpoints.remove(index)).is_some()
    }

    fn forget_oldest(&mut self, now: Moment) {
        self.checkpoints.remove(0);
        // A future that the present no longer leads to is of no use.
        if self.start().is_none_or(|start| start > now) {
            self.discard_after(now);
        }
        self.forget_events_before(self.start().unwrap_or(now));
    }

    fn forget_events_before(&mut self, moment: Moment) {
        self.before_events = self.summary_after(moment.events);
        for event in self.events.drain(..moment.events - self.forgotten) {
            self.event_bytes -= event.change.bytes();
        }
        self.forgotten = moment.events;
        self.undo_marks.retain(|&mark| mark >= moment);
    }
}
