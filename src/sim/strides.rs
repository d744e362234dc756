//! How much stepping to submit next, so that it takes about the time allowed.

use super::Universe;
use super::activity::Coverage;
use super::pacing::{Bill, Pacer, Quote, Workload};
use super::passes::Pass;

/// Bounds the CPU time spent recording passes, which is what limits a small universe.
const MAX_PASSES: f64 = 256.0;
/// An empty list still takes its dispatches.
const LEAST_LISTED_CELLS: u64 = 1 << 16;
/// A list can grow at the speed of light, and its length is known only between submissions.
/// So one takes no more generations than have passed since the last edit, within these bounds.
const LISTED_GENERATIONS: [u64; 2] = [16, 1024];

#[derive(Clone, Copy)]
pub struct Allowance {
    pub seconds: f64,
    /// How long a pass that cannot be divided may take. Beyond it, shallower passes do the work.
    pub longest_pass_seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// For [`Universe::step`].
    Generations(u64),
    /// For [`Universe::step_rows`].
    Rows(u32),
}

impl Universe {
    pub(super) fn quote(&self, pass: Pass, coverage: Coverage) -> Quote {
        let workload = Workload::of(&self.setup, coverage == Coverage::Listed);
        if coverage != Coverage::Listed {
            return Quote::new(workload, self.setup.size.cells(), pass.depth());
        }
        let forecast = self.forecast(pass);
        let mut quote = Quote::new(workload, forecast.cells + LEAST_LISTED_CELLS, pass.depth());
        quote.is_pessimistic = forecast.is_pessimistic;
        quote
    }

    fn seconds_for(&self, pacer: &Pacer, pass: Pass) -> f64 {
        pacer.seconds_a_pass(self.quote(pass, self.coverage_for(pass)))
    }

    /// Flat out, as things stand.
    pub fn generations_per_second(&self, pacer: &Pacer) -> f64 {
        let pass = self.pass_for(u64::MAX);
        f64::from(pass.depth()) / self.seconds_for(pacer, pass)
    }

    /// What has been stepped since the bill was last taken.
    pub fn bill(&self) -> &Bill {
        &self.bill
    }

    pub fn take_bill(&mut self) -> Bill {
        std::mem::take(&mut self.bill)
    }

    /// The next part of up to `generations`, in passes of one depth. `None` once the bill has used
    /// up the allowance, which an empty bill never has.
    pub fn next_stride(
        &self,
        pacer: &Pacer,
        allowance: Allowance,
        generations: u64,
        deepest: u64,
    ) -> Option<Stride> {
        self.request_report();
        let partial = self.partial_pass(generations.min(deepest));
        let seconds = allowance.seconds - pacer.seconds(&self.bill);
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
        let passes_left = most_passes - self.bill.passes;
        if seconds <= 0.0 || passes_left < 0.5 {
            return None;
        }
        let passes = pacer.passes(self.quote(pass, coverage), seconds);
        if partial.is_some() || (passes < 1.0 && self.divisible_pass_for(depth) == pass) {
            return Some(Stride::Rows((passes * f64::from(self.setup.size.height)).ceil() as u32));
        } else if passes < 1.0 && self.bill.passes > 0.0 {
            return None;
        }
        // What follows a survey may cost far less, and so gets a quote of its own.
        let passes = if coverage == Coverage::Surveyed {
            1
        } else {
            (passes.min(passes_left) as u64).max(1)
        };
        Some(Stride::Generations(passes.min(generations / depth) * depth))
    }
}
