//! The figures that an engine writes down for each generation of a run, and which of them are wanted.

use super::{Tally, Totals};

/// The ages of all live cells, summed up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AgeSummary {
    pub total: u64,
    /// This is 0 if nothing is alive.
    pub oldest: u16,
}

/// What is known of one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub generation: u64,
    pub totals: Totals,
    /// This is of the step that led to the generation. It may be empty unless causes were asked for.
    pub tally: Tally,
    /// This is present at a mark, if ages were asked for.
    pub ages: Option<AgeSummary>,
}

/// Which records a run has to give. An engine may give more of them, if that costs it nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recording {
    /// The *marks* are the generations that lie a multiple of `every` after `origin`.
    pub origin: u64,
    pub every: u64,
    /// Each mark's record has the ages. The universe must keep them.
    pub with_ages: bool,
    /// The generations between the marks have records too, and all of them have tallies.
    pub with_causes: bool,
    /// The engine must end at the very generation at which it is told to stop.
    pub stops_exactly: bool,
}

impl Recording {
    /// Asks for the totals of every generation.
    pub const EACH: Self =
        Self { origin: 0, every: 1, with_ages: false, with_causes: false, stops_exactly: false };

    pub fn is_mark(self, generation: u64) -> bool {
        (generation - self.origin).is_multiple_of(self.every)
    }

    /// Counts the generations from `generation` to the next mark after it.
    pub fn until_mark(self, generation: u64) -> u64 {
        self.every - (generation - self.origin) % self.every
    }
}
