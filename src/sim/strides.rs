//! How much stepping to submit next, so that it takes about the time allowed.

use super::activity::Coverage;
use super::pacing::{Pacer, PassCost, StepCost, Workload};
use super::passes::Pass;
use super::{Allowance, Universe};
use crate::life::Recording;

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
    /// Whole passes, each of `depth` generations.
    Passes { count: u64, depth: u64 },
    /// This many more rows of one pass.
    Rows(u32),
}

impl Universe {
    pub(super) fn pass_cost(&self, pass: Pass, coverage: Coverage) -> PassCost {
        let workload = Workload::of(&self.setup, coverage == Coverage::Listed, pass.is_counted);
        if coverage != Coverage::Listed {
            return PassCost::new(workload, self.setup.size.cells(), pass.depth);
        }
        let forecast = self.forecast(pass);
        let mut pass_cost =
            PassCost::new(workload, forecast.cells + LEAST_LISTED_CELLS, pass.depth);
        pass_cost.is_pessimistic = forecast.is_pessimistic;
        pass_cost
    }

    fn seconds_for(&self, pacer: &Pacer, pass: Pass) -> f64 {
        pacer.seconds_a_pass(self.pass_cost(pass, self.coverage_for(pass)))
    }

    /// Flat out, as things stand.
    pub fn generations_per_second(&self, pacer: &Pacer) -> f64 {
        let pass = self.pass_for(u64::MAX);
        f64::from(pass.depth) / self.seconds_for(pacer, pass)
    }

    /// What has been stepped since the cost was last taken.
    pub fn cost(&self) -> &StepCost {
        &self.cost
    }

    pub fn take_cost(&mut self) -> StepCost {
        std::mem::take(&mut self.cost)
    }

    /// Ages and counts both need a deep pass in one piece.
    fn is_divisible(&self, pass: Pass, recording: Option<Recording>) -> bool {
        pass.depth == 1 || (!self.setup.ages && recording.is_none())
    }

    /// Gives the deepest pass that either can be divided, or is short enough not to need it.
    fn bearable_pass(
        &self,
        pacer: &Pacer,
        allowance: Allowance,
        generations: u64,
        recording: Option<Recording>,
    ) -> Pass {
        let mut pass = self.usual_pass(generations, recording);
        while !self.is_divisible(pass, recording)
            && self.seconds_for(pacer, pass) > allowance.longest_pass_seconds
        {
            pass = self.usual_pass((pass.depth / 2).into(), recording);
        }
        pass
    }

    /// The next part of up to `generations`, in passes of one depth. `None` once the cost has used
    /// up the allowance, which an empty cost never has.
    pub fn next_stride(
        &self,
        pacer: &Pacer,
        allowance: Allowance,
        generations: u64,
        recording: Option<Recording>,
    ) -> Option<Stride> {
        self.request_report();
        // A pass that is under way counts nothing, so only one of a single generation may stand in.
        let partial = self.partial_pass(if recording.is_some() { 1 } else { generations });
        let seconds = allowance.seconds - pacer.seconds(&self.cost);
        let (pass, coverage) = match partial {
            Some(partial) => (partial.pass, partial.coverage),
            None => {
                let pass = self.bearable_pass(pacer, allowance, generations, recording);
                (pass, self.coverage_for(pass))
            }
        };
        let depth = u64::from(pass.depth);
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
        if partial.is_some() || (passes < 1.0 && self.is_divisible(pass, recording)) {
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
        Some(Stride::Passes { count: passes.min(generations / depth), depth })
    }
}
