//! What a history logs, and what its log comes to at each moment.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::life::{Chances, Climate, Edit, PerTwin, Setup, Twin};
use crate::options::TwinOptions;
use crate::sim::Checkpoint;

/// Anything but stepping that happens to a universe. Among twins it happens to one, unless it says otherwise.
#[derive(Clone)]
pub enum Change {
    Laws(Setup),
    /// A tour has moved the sliders, which leaves the user's own chances as they were.
    TourLaws(Setup),
    /// A tour has changed the climate, which is no edit of the user's.
    TourClimate(Climate),
    /// These edits are made, cancelled and undone as one.
    Edits(Vec<Edit>),
    /// This edit is known to flip one cell, so a link can say what it did.
    Flip(Edit),
    /// Starts a new run from generation 0, with edits that replace every cell. Twins both start again.
    Restart(Vec<Edit>),
    /// A tour starts a new run from an exact generation of the scene, with no twin. That is no edit either.
    Cue(Box<Checkpoint>),
    /// Makes twin B. That is no edit.
    Split(Box<TwinOptions>),
    /// Drops the other twin.
    Keep,
}

impl Change {
    pub fn edits(&self) -> &[Edit] {
        match self {
            Self::Edits(edits) | Self::Restart(edits) => edits,
            Self::Flip(edit) => std::slice::from_ref(edit),
            _ => &[],
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        match self {
            Self::Cue(checkpoint) => checkpoint.bytes,
            Self::Edits(_) | Self::Flip(_) | Self::Restart(_) => {
                self.edits().iter().map(Edit::bytes).sum()
            }
            _ => size_of::<Event>() as u64,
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

/// Serial numbers rise and are never reused, so they put the changes to any document in order.
pub fn next_serial() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// One entry of the log.
pub struct Event {
    pub time: u64,
    /// The universe had this generation just before it.
    pub generation: u64,
    pub serial: u64,
    pub twin: Twin,
    pub change: Change,
    pub(super) after: Summary,
}

/// A run is named by the serial number of the event that began it, and by the twin that it began for.
pub type RunKey = (u64, Twin);

/// What the events up to some moment have done to one universe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strand {
    pub run: RunKey,
    /// This is the serial number of the latest change to its cells.
    pub edit: u64,
    /// Its latest change of any kind was at this time.
    pub changed_at: u64,
    /// The user last set these chances, whatever a tour has done since.
    pub own_chances: Chances,
    /// From this generation on, the run is not what its start gives under its first laws.
    pub departure: Option<u64>,
}

/// What the events up to some moment have come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// These are the serial numbers of the latest event, edit, restart and split.
    pub serial: u64,
    pub edit: u64,
    pub restart: u64,
    pub split: u64,
    /// The latest event of any kind was at this time.
    pub time: u64,
    /// Any twins have been two since this generation of their run.
    pub split_generation: u64,
    pub strands: PerTwin<Strand>,
}

impl Summary {
    /// Sums up no events, for universes that have these chances and are at `generation`.
    pub fn first(chances: PerTwin<Chances>, generation: u64) -> Self {
        let serial = next_serial();
        let strands = chances.map(|twin, &own_chances| Strand {
            run: (serial, twin),
            edit: serial,
            changed_at: 0,
            own_chances,
            departure: (generation > 0 || twin == Twin::B).then_some(0),
        });
        Self {
            serial,
            edit: serial,
            restart: serial,
            split: serial,
            time: 0,
            split_generation: generation,
            strands,
        }
    }

    /// `own_chances` are those of the event's twin once it is over.
    pub(super) fn after(mut self, event: &Event, own_chances: Chances) -> Self {
        let &Event { time, generation, serial, twin, ref change, .. } = event;
        (self.serial, self.time) = (serial, time);
        let is_edit = !change.edits().is_empty();
        if is_edit {
            self.edit = serial;
        }
        let before = *self.strands.get(twin);
        let changed = Strand {
            edit: if is_edit { serial } else { before.edit },
            changed_at: time,
            own_chances,
            departure: before.departure.or(Some(generation)),
            ..before
        };
        match change {
            Change::Split(options) => {
                (self.split, self.split_generation) = (serial, generation);
                let edit = if options.changes_cells() { serial } else { before.edit };
                self.strands.b = Some(Strand { run: (serial, Twin::B), edit, ..changed });
            }
            Change::Keep => {
                self.strands.keep(twin);
                // Rewinding leads back to twin A, so none of this run can be vouched for.
                if twin == Twin::B {
                    self.strands.a.departure = Some(0);
                }
            }
            Change::Restart(_) | Change::Cue(_) => {
                (self.restart, self.split_generation) = (serial, 0);
                if !is_edit {
                    self.strands = PerTwin::single(changed);
                }
                self.strands = self.strands.map(|twin, &strand| Strand {
                    run: (serial, twin),
                    edit: changed.edit,
                    changed_at: time,
                    departure: None,
                    ..strand
                });
            }
            Change::Edits(_) | Change::Flip(_) | Change::Laws(_) if generation == 0 => {
                *self.strands.get_mut(twin) = Strand { departure: before.departure, ..changed };
            }
            _ => *self.strands.get_mut(twin) = changed,
        }
        self
    }
}
