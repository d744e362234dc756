//! Strides that keep twins at one generation, however much their stepping differs in cost and in depth.

use super::pacing::{Pacer, StepCost};
use super::{Allowance, Stride, Universe};
use crate::life::{PerTwin, Recording};

impl Stride {
    /// This is `None` for a part of a pass.
    fn generations(self) -> Option<u64> {
        match self {
            Self::Passes { count, depth } => Some(count * depth),
            Self::Rows(_) => None,
        }
    }
}

impl PerTwin<Universe> {
    pub fn generation(&self) -> u64 {
        self.a.generation
    }

    pub fn bytes(&self) -> u64 {
        self.values().map(|universe| universe.layout().bytes()).sum()
    }

    pub fn checkpoint_bytes(&self) -> u64 {
        self.values().map(|universe| universe.layout().checkpoint_bytes()).sum()
    }

    pub fn take_cost(&mut self) -> StepCost {
        self.values_mut().map(Universe::take_cost).fold(StepCost::default(), |sum, cost| sum + cost)
    }

    /// As [`Universe::next_stride`], for each twin. It also gives the generations that the strides are cut from.
    /// A pass in parts may end a little sooner for one twin, and the caller must then finish the other's.
    pub fn next_strides(
        &self,
        pacer: &Pacer,
        allowance: Allowance,
        mut generations: u64,
        recordings: PerTwin<Option<Recording>>,
    ) -> Option<(PerTwin<Stride>, u64)> {
        let allowance = allowance.shared_by(self.values().count());
        loop {
            let stride_of = |twin, universe: &Universe| {
                universe.next_stride(pacer, allowance, generations, *recordings.get(twin)).ok_or(())
            };
            let strides = self.try_map(stride_of).ok()?;
            let Some(both) = strides.both() else { return Some((strides, generations)) };
            match both.map(|stride| stride.generations()) {
                [Some(a), Some(b)] if a == b => return Some((strides, generations)),
                [Some(a), Some(b)] => generations = a.min(b),
                _ => {
                    let is_counted = recordings.values().any(Option::is_some);
                    return Some(
                        self.parts_of_a_pass(strides, if is_counted { 1 } else { generations }),
                    );
                }
            }
        }
    }

    /// One twin has no time for a whole pass, so both take the same share of one that they both can.
    fn parts_of_a_pass(
        &self,
        strides: PerTwin<Stride>,
        generations: u64,
    ) -> (PerTwin<Stride>, u64) {
        let depths = self.values().map(|universe| universe.divisible_pass_for(generations).depth);
        let share_of = |(twin, universe): (_, &Universe)| match strides.get(twin) {
            Stride::Rows(rows) => f64::from(*rows) / f64::from(universe.setup.size.height),
            Stride::Passes { .. } => 1.0,
        };
        let share = self.iter().map(share_of).fold(1.0, f64::min);
        let rows = self.map(|_, universe| {
            Stride::Rows((share * f64::from(universe.setup.size.height)).ceil() as u32)
        });
        (rows, depths.min().unwrap_or(1).into())
    }
}
