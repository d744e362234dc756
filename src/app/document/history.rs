//! The log and the checkpoints behind a timeline, kept within a memory budget.

use std::collections::VecDeque;

use super::change::{Change, Event, Moment, Summary, next_serial};
use crate::life::{Chances, PerTwin, Twin};
use crate::sim::{Checkpoint, Universe};
use crate::task::{Executor, Task};

/// Tiny universes would otherwise fill the budget with thousands of textures.
const MAX_CHECKPOINTS: usize = 48;

/// A checkpoint of each twin, with its place in history.
struct Kept {
    moment: Moment,
    checkpoints: PerTwin<Checkpoint>,
    /// This holds the driver's answer until that has come.
    granted: Option<Task<bool>>,
}

impl Kept {
    fn bytes(&self) -> u64 {
        self.checkpoints.values().map(|checkpoint| checkpoint.bytes).sum()
    }
}

/// Gives `None` if the account of memory has no room for them all.
fn checkpoints_of(
    universes: &PerTwin<Universe>,
) -> Option<(PerTwin<Checkpoint>, impl Future<Output = bool> + use<>)> {
    let mut answers = Vec::new();
    let checkpoints = universes.try_map(|_, universe| {
        let (checkpoint, granted) = universe.checkpoint().ok_or(())?;
        answers.push(granted);
        Ok::<_, ()>(checkpoint)
    });
    let granted = async {
        let mut are_granted = true;
        for answer in answers {
            are_granted &= answer.await;
        }
        are_granted
    };
    Some((checkpoints.ok()?, granted))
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
    pub fn new(executor: &Executor, before_events: Summary) -> Self {
        Self {
            executor: executor.clone(),
            budget: 0,
            end_time: 0,
            ceiling: u64::MAX,
            checkpoints: Vec::new(),
            events: VecDeque::new(),
            forgotten: 0,
            before_events,
            event_bytes: 0,
            undo_marks: Vec::new(),
        }
    }

    pub fn start(&self) -> Option<Moment> {
        self.checkpoints.first().map(|kept| kept.moment)
    }

    pub fn bytes(&self) -> u64 {
        self.event_bytes + self.checkpoints.iter().map(Kept::bytes).sum::<u64>()
    }

    /// Gives what thinning could free, since every checkpoint but the first only saves time.
    pub fn spare_bytes(&self) -> u64 {
        self.checkpoints.iter().skip(1).map(Kept::bytes).sum()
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

    /// The change is made at `generation`, and leaves `twin` with `own_chances`.
    pub fn log(
        &mut self,
        [time, generation]: [u64; 2],
        twin: Twin,
        change: Change,
        own_chances: Chances,
    ) {
        self.event_bytes += change.bytes();
        let mut event = Event {
            time,
            generation,
            serial: next_serial(),
            twin,
            change,
            after: self.last_summary(),
        };
        event.after = event.after.after(&event, own_chances);
        self.events.push_back(event);
    }

    /// Lists the events that have been applied at `moment`, from the one with this serial number on.
    pub fn events_from(&self, serial: u64, moment: Moment) -> impl Iterator<Item = &Event> {
        let applied = self.events.iter().take(moment.events - self.forgotten);
        applied.skip_while(move |event| event.serial != serial)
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

    pub fn last_checkpoint(&self, up_to: Moment) -> Option<(Moment, &PerTwin<Checkpoint>)> {
        self.checkpoints
            .iter()
            .rfind(|kept| kept.moment <= up_to)
            .map(|kept| (kept.moment, &kept.checkpoints))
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
        let restart = self.summary_after(moment.events).restart;
        let index = self.events.partition_point(|event| event.after.restart < restart);
        (restart != self.before_events.restart)
            .then(|| Moment { time: self.events[index].time, events: self.forgotten + index })
    }

    /// The earliest time that can be reached in the run that `moment` belongs to.
    pub fn run_start(&self, moment: Moment) -> Option<u64> {
        let restart = self.last_restart(moment).map_or(0, |restart| restart.time);
        Some(restart.max(self.start()?.time).min(moment.time))
    }

    pub fn generation_at(&self, moment: Moment) -> Option<u64> {
        let (kept_at, checkpoints) = self.last_checkpoint(moment)?;
        Some(match self.last_restart(moment) {
            Some(restart) if restart.events >= kept_at.events => {
                let first = match self.event(restart.events).map(|event| &event.change) {
                    Some(Change::Cue(checkpoint)) => checkpoint.generation,
                    _ => 0,
                };
                first + (moment.time - restart.time)
            }
            _ => checkpoints.a.generation + (moment.time - kept_at.time),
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
    pub fn keep(&mut self, universes: &PerTwin<Universe>, now: Moment) {
        let needed = universes.checkpoint_bytes();
        let most = self.budget.min(self.ceiling);
        // A universe that has outgrown the budget keeps the checkpoints that it has.
        while self.bytes() - self.spare_bytes() + needed <= most {
            let has_room =
                self.bytes() + needed <= most && self.checkpoints.len() < MAX_CHECKPOINTS;
            if has_room && let Some((checkpoints, granted)) = checkpoints_of(universes) {
                let index = self.checkpoints.partition_point(|kept| kept.moment < now);
                self.checkpoints.insert(
                    index,
                    Kept { moment: now, checkpoints, granted: Some(self.executor.spawn(granted)) },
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
        self.checkpoints.push(Kept {
            moment,
            checkpoints: PerTwin::single(checkpoint),
            granted: None,
        });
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
