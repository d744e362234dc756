//! Sizes submissions by measured time, so that none freezes the window or trips a watchdog.

use crate::life::{Setup, Size};

/// The slowest adapter's cell updates a second: the first guess.
const CAUTIOUS_RATE: f64 = 1e8;

/// The most that one measurement may raise the estimate, since short ones are noisy.
const MAX_GROWTH: f64 = 3.0;

/// Bounds the CPU time spent recording passes, which is what limits a small universe.
const MAX_PASSES: f64 = 256.0;

const LEAST_UPDATES: f64 = 1e6;

/// Kinds of stepping whose speeds differ up to twentyfold, and so are measured apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    Classic,
    Aging,
    RareChance,
    CommonChance,
}

impl Workload {
    pub fn of(setup: &Setup) -> Self {
        match setup.chances {
            chances if chances.is_classic() && !setup.ages => Self::Classic,
            chances if chances.is_classic() => Self::Aging,
            chances if chances.death <= 1.0 / 16.0 && chances.birth <= 1e-3 => Self::RareChance,
            _ => Self::CommonChance,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    updates_per_second: [f64; 4],
}

impl Default for Pacer {
    fn default() -> Self {
        Self { updates_per_second: [CAUTIOUS_RATE; 4] }
    }
}

impl Pacer {
    /// How many passes of `depth` generations fit in `seconds`. It may be less than one.
    pub fn passes(self, workload: Workload, seconds: f64, size: Size, depth: u64) -> f64 {
        // A sliver would be all overhead, and would drag the estimate down further.
        let updates = (self.updates_per_second[workload as usize] * seconds).max(LEAST_UPDATES);
        (updates / (size.cells() * depth) as f64).min(MAX_PASSES)
    }

    pub fn record(&mut self, workload: Workload, updates: f64, seconds: f64) {
        let rate = &mut self.updates_per_second[workload as usize];
        let measured = (updates / seconds.max(1e-6)).min(*rate * MAX_GROWTH);
        // Halfway on a logarithmic scale, so that one stall does not undo what is known.
        *rate = (*rate * measured.max(1.0)).sqrt();
    }

    pub fn scale(&mut self, workload: Workload, factor: f64) {
        self.updates_per_second[workload as usize] *= factor;
    }

    pub fn generations_per_second(self, workload: Workload, size: Size) -> f64 {
        self.updates_per_second[workload as usize] / size.cells() as f64
    }
}

/// Steers a [`Pacer`] where the GPU has no clock, by how often a full submission can be made.
/// That does not depend on how late results come back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cadence {
    submissions: u32,
    seconds: f64,
    has_found_the_limit: bool,
    /// The seconds between submissions that are known to go on something else, such as drawing.
    overhead: f64,
    /// While it is too slow: the seconds between submissions at first, and the factor cut since.
    slowdown: Option<(f64, f64)>,
}

impl Cadence {
    /// Counts a full submission that came `seconds` after the last, when `wanted` was the aim.
    /// Now and then returns a factor for the pacer's estimate.
    pub fn observe(&mut self, seconds: f64, wanted: f64) -> Option<f64> {
        (self.submissions, self.seconds) = (self.submissions + 1, self.seconds + seconds);
        if self.submissions < 3 || self.seconds < 0.25 {
            return None;
        }
        let interval =
            std::mem::take(&mut self.seconds) / f64::from(std::mem::take(&mut self.submissions));
        self.overhead = self.overhead.min(interval);
        let target = wanted.max(self.overhead * 1.5);
        if interval <= target * 1.1 {
            self.slowdown = None;
            return Some(if self.has_found_the_limit { 1.02 } else { 2.0 });
        }
        let (first_interval, cut) = self.slowdown.unwrap_or((interval, 1.0));
        // If a quarter of the work is no quicker, the work is not what takes the time.
        if cut <= 0.25 && interval > first_interval * 0.9 {
            *self = Self { overhead: interval, ..Self::default() };
            return None;
        }
        let factor = (target / interval).max(0.25);
        (self.has_found_the_limit, self.slowdown) = (true, Some((first_interval, cut * factor)));
        Some(factor)
    }
}
