//! How much stepping to submit next, so that it takes about the time allowed.

use super::activity::Coverage;
use super::pacing::{Pacer, PassCost, StepCost, Workload};
use super::passes::Pass;
use super::{Allowance, Universe};

/// Bounds the CPU time spent recording passes, which is what limits a small universe.
const MAX_PASSES: f64 = 256.0;
/// An empty list still takes its dispatches.
const LEAST_LISTED_CELLS: u64 = 1 << 16;
/// A list can grow at the speed of light, and its length is known only between submissions.
/// So one takes no more generations than have passed since the last edit, within these bounds.
const LISTED_GENERATIONS: [u64; 2] = [16, 1024];

/// One piece of stepping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// For [`Universe::step`].
    Generations(u64),
    /// For [`Universe::step_rows`].
    Rows(u32),
}

impl Universe {
    pub(super) fn pass_cost(&self, pass: Pass, coverage: Coverage) -> PassCost {
        let workload = Workload::of(&self.setup, coverage == Coverage::Listed);
        if coverage != Coverage::Listed {
            return PassCost::new(workload, self.setup.size.cells(), pass.depth());
        }
        let forecast = self.forecast(pass);
        let mut pass_cost =
            PassCost::new(workload, forecast.cells + LEAST_LISTED_CELLS, pass.depth());
        pass_cost.is_pessimistic = forecast.is_pessimistic;
        pass_cost
    }

    fn seconds_for(&self, pacer: &Pacer, pass: Pass) -> f64 {
        pacer.seconds_a_pass(self.pass_cost(pass, self.coverage_for(pass)))
    }

    /// Flat out, as things stand.
    pub fn generations_per_second(&self, pacer: &Pacer) -> f64 {
        let pass = self.pass_for(u64::MAX);
        f64::from(pass.depth()) / self.seconds_for(pacer, pass)
    }

    /// What has been stepped since the cost was last taken.
    pub fn cost(&self) -> &StepCost {
        &self.cost
    }

    pub fn take_cost(&mut self) -> StepCost {
        std::mem::take(&mut self.cost)
    }

    /// The next part of up to `generations`, in passes of one depth. `None` once the cost has used
    /// up the allowance, which an empty cost never has.
    pub fn next_stride(
        &self,
        pacer: &Pacer,
        allowance: Allowance,
        generations: u64,
        deepest: u64,
    ) -> Option<Stride> {
        self.request_report();
        let partial = self.partial_pass(generations.min(deepest));
        let seconds = allowance.seconds - pacer.seconds(&self.cost);
        let is_bearable = |pass: &Pass| {
            !self.setup.ages || self.seconds_for(pacer, *pass) <= allowance.longest_pass_seconds
        };
        let (pass, coverage) =
            partial.map(|partial| (partial.pass, partial.coverage)).unwrap_or_else(|| {
                let pass = self
                    .passes_for(generations.min(deepest))
                    .into_iter()
                    .rfind(is_bearable)
                    .unwrap_or(Pass::One);
                (pass, self.coverage_for(pass))
            });
        let depth = u64::from(pass.depth());
        let most_passes = match coverage {
            Coverage::Listed => {
                let [least, most] = LISTED_GENERATIONS;
                ((self.forecast(pass).generations_undisturbed.clamp(least, most) / depth) as f64)
                    .min(MAX_PASSES)
            }
            _ => MAX_PASSES,
        };
        let passes_left = most_passes - self.cost.passes;
        if seconds <= 0.0 || passes_left < 0.5 {
            return None;
        }
        let passes = pacer.passes(self.pass_cost(pass, coverage), seconds);
        if partial.is_some() || (passes < 1.0 && self.divisible_pass_for(depth) == pass) {
            return Some(Stride::Rows((passes * f64::from(self.setup.size.height)).ceil() as u32));
        } else if passes < 1.0 && self.cost.passes > 0.0 {
            return None;
        }
        // What follows a survey may cost far less, and so is costed by itself.
        let passes = if coverage == Coverage::Surveyed {
            1
        } else {
            (passes.min(passes_left) as u64).max(1)
        };
        Some(Stride::Generations(passes.min(generations / depth) * depth))
    }
}
