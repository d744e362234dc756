//! Sizes submissions by measured time, so that none freezes the window or trips a watchdog.

use crate::life::Setup;

/// The slowest adapter's cost a second: the first guess.
const CAUTIOUS_RATE: f64 = 4e8;
/// The most that a short measurement may raise the estimate, since those are noisy.
const MAX_GROWTH: f64 = 3.0;
/// A longer one may raise it in proportion.
const SHORT_SECONDS: f64 = 0.005;
/// A sliver would be all overhead, and would drag the estimate down further.
const LEAST_COST: f64 = 4e6;
const WORKLOADS: usize = 16;

/// Kinds of stepping whose speeds differ up to twentyfold, and so are measured apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Workload(usize);

impl Workload {
    pub fn of(setup: &Setup, is_listed: bool, is_counted: bool) -> Self {
        let model = match setup.chances {
            chances if chances.is_classic() => usize::from(setup.ages),
            chances if chances.death <= 1.0 / 16.0 && chances.birth <= 1e-3 => 2,
            _ => 3,
        };
        Self(4 * model + 2 * usize::from(is_counted) + usize::from(is_listed))
    }
}

/// What one pass is expected to take.
#[derive(Clone, Copy, Debug)]
pub struct PassCost {
    pub workload: Workload,
    cost: f64,
    /// The pass may well take far less.
    pub is_pessimistic: bool,
}

impl PassCost {
    pub fn new(workload: Workload, cells: u64, depth: u32) -> Self {
        /// Loading and storing a cell costs about as much as this many generations of it.
        const TRAFFIC: u32 = 3;
        Self { workload, cost: cells as f64 * f64::from(depth + TRAFFIC), is_pessimistic: false }
    }
}

/// The sum of the costs of the passes in some stepping.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepCost {
    costs: [f64; WORKLOADS],
    is_pessimistic: bool,
    pub passes: f64,
}

impl StepCost {
    pub fn add(&mut self, pass_cost: PassCost, passes: f64) {
        self.costs[pass_cost.workload.0] += pass_cost.cost * passes;
        self.is_pessimistic |= pass_cost.is_pessimistic;
        self.passes += passes;
    }
}

impl std::ops::Add for StepCost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            costs: std::array::from_fn(|index| self.costs[index] + other.costs[index]),
            is_pessimistic: self.is_pessimistic || other.is_pessimistic,
            passes: self.passes + other.passes,
        }
    }
}

/// Estimates the seconds that stepping takes, from the times that have been measured.
#[derive(Clone, Copy, Debug)]
pub struct Pacer {
    cost_per_second: [f64; WORKLOADS],
}

impl Default for Pacer {
    fn default() -> Self {
        Self { cost_per_second: [CAUTIOUS_RATE; WORKLOADS] }
    }
}

impl Pacer {
    pub fn seconds_a_pass(&self, pass_cost: PassCost) -> f64 {
        pass_cost.cost / self.cost_per_second[pass_cost.workload.0]
    }

    /// How many passes fit in `seconds`. It may be less than one.
    pub fn passes(&self, pass_cost: PassCost, seconds: f64) -> f64 {
        (seconds / self.seconds_a_pass(pass_cost)).max(LEAST_COST / pass_cost.cost)
    }

    fn seconds_by_workload(&self, cost: &StepCost) -> impl Iterator<Item = f64> {
        cost.costs.into_iter().zip(self.cost_per_second).map(|(cost, rate)| cost / rate)
    }

    pub fn seconds(&self, cost: &StepCost) -> f64 {
        self.seconds_by_workload(cost).sum()
    }

    /// The one that takes most of the cost's time.
    pub fn main_workload(&self, cost: &StepCost) -> Workload {
        let longest = self.seconds_by_workload(cost).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        Workload(longest.map_or(0, |(index, _)| index))
    }

    /// `cost` took `seconds`.
    pub fn record(&mut self, cost: &StepCost, seconds: f64) {
        let most =
            if cost.is_pessimistic { 1.0 } else { MAX_GROWTH * (seconds / SHORT_SECONDS).max(1.0) };
        let factor = (self.seconds(cost) / seconds.max(1e-6)).clamp(1e-6, most);
        // Halfway on a logarithmic scale, so that one stall does not undo what is known.
        self.scale(self.main_workload(cost), factor.sqrt());
    }

    pub fn scale(&mut self, workload: Workload, factor: f64) {
        self.cost_per_second[workload.0] *= factor;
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
