//! Sizes submissions by measured time, so that none freezes the window or trips a watchdog.

use crate::life::Size;

/// The slowest adapter's cell updates a second: the first guess.
const CAUTIOUS_RATE: f64 = 1e8;

/// The most that one measurement may raise the estimate, since short ones are noisy.
const MAX_GROWTH: f64 = 3.0;

/// Bounds the CPU time spent recording passes, which is what limits a small universe.
const MAX_PASSES: f64 = 256.0;

const LEAST_UPDATES: f64 = 1e6;

#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    updates_per_second: f64,
}

impl Default for Pacer {
    fn default() -> Self {
        Self { updates_per_second: CAUTIOUS_RATE }
    }
}

impl Pacer {
    /// How many passes of `depth` generations fit in `seconds`. It may be less than one.
    pub fn passes(self, seconds: f64, size: Size, depth: u64) -> f64 {
        // A sliver would be all overhead, and would drag the estimate down further.
        let updates = (self.updates_per_second * seconds).max(LEAST_UPDATES);
        (updates / (size.cells() * depth) as f64).min(MAX_PASSES)
    }

    pub fn record(&mut self, updates: f64, seconds: f64) {
        let measured = (updates / seconds.max(1e-6)).min(self.updates_per_second * MAX_GROWTH);
        // Halfway on a logarithmic scale, so that one stall does not undo what is known.
        self.updates_per_second = (self.updates_per_second * measured.max(1.0)).sqrt();
    }

    pub fn generations_per_second(self, size: Size) -> f64 {
        self.updates_per_second / size.cells() as f64
    }
}
