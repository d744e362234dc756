//! Members that run together. Each starts as a copy of a universe that is made in the ordinary way.

use super::member::{Member, Outcome, USUAL_COLLAPSE_DENSITY};
use crate::formats::plan::Plan;
use crate::gpu::Gpu;
use crate::life::moments::{Headcount, Moments};
use crate::life::{Result, Setup, Totals, Work};
use crate::sim::{Ensemble, Skipping, Universe};

/// Makes groups of members that all start from one plan.
pub struct GroupFactory {
    /// A member that stays below this density has collapsed.
    pub collapse_density: f64,
    plan: Plan,
    /// This holds what is there before the plan's edits: a snapshot's cells, or nothing.
    base: Universe,
    scratch: Universe,
}

async fn empty_universe(gpu: &Gpu, plan: &Plan) -> Result<Universe> {
    let mut universe = Universe::new(gpu, plan.setup, plan.generation).await?;
    universe.set_skipping(Skipping::Never);
    Ok(universe)
}

impl GroupFactory {
    pub async fn new(gpu: &Gpu, mut plan: Plan, work: &Work) -> Result<Self> {
        let mut base = empty_universe(gpu, &plan).await?;
        let scratch = empty_universe(gpu, &plan).await?;
        plan.read_snapshot(&mut base, work).await?;
        Ok(Self { collapse_density: USUAL_COLLAPSE_DENSITY, plan, base, scratch })
    }

    /// There must be at least one member, and no more than [`Ensemble::capacity`].
    pub async fn make(&mut self, members: &[Member], work: &Work) -> Result<Group> {
        let setups: Vec<_> = members.iter().map(|member| member.setup).collect();
        let mut ensemble = Ensemble::new(self.base.gpu(), &setups, self.plan.generation).await?;
        let start_of =
            |index: usize| (members[index].setup.seed, members[index].percent.map(f64::to_bits));
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_by_key(|&index| start_of(index));

        let mut counts = Vec::new();
        for alike in order.chunk_by(|&a, &b| start_of(a) == start_of(b)) {
            work.report(0, 1)?;
            let first = members[alike[0]];
            let scratch = &mut self.scratch;
            // The base takes the climate too, so that copying it does not have the map made again.
            self.base.set_laws(Setup { seed: first.setup.seed, ..self.plan.setup })?;
            self.base.set_climate(&self.plan.climate)?;
            scratch.copy_from(&self.base)?;
            let mut plan = self.plan.reseeded(first.setup.seed, first.density())?;

            plan.populate(scratch, &Work::default()).await?;
            alike.iter().for_each(|&index| ensemble.set_member(index, scratch));
            let ages = first.setup.ages.then(|| scratch.request_ages());
            counts.push((alike, scratch.request_totals(first.setup.size.rect(), false), ages));
        }
        let mut starts = vec![Headcount::default(); members.len()];
        for (alike, totals, ages) in counts {
            let total_age = if let Some(ages) = ages { ages.await?.total } else { 0 };
            let Totals { population, dying, .. } = totals.await?;
            let start = Headcount { population, has_dying_cells: dying > 0, total_age };
            alike.iter().for_each(|&index| starts[index] = start);
        }
        let outcome = |(&member, start)| {
            Outcome::starting(member, ensemble.generation(), start, self.collapse_density)
        };
        Ok(Group { outcomes: members.iter().zip(starts).map(outcome).collect(), ensemble })
    }
}

/// Members that step together, with what has come of each so far.
pub struct Group {
    pub ensemble: Ensemble,
    /// These go as far as the headcounts have been taken in.
    pub outcomes: Vec<Outcome>,
}

impl Group {
    /// Takes in the next generation's headcounts. It leaves the means to the caller.
    pub fn observe(&mut self, headcounts: &[Headcount]) {
        for (outcome, headcount) in self.outcomes.iter_mut().zip(headcounts) {
            outcome.observe(outcome.generation + 1, *headcount);
        }
    }

    /// The means are over the generations after the first `settle`, if there are any.
    pub async fn run(&mut self, generations: u64, settle: u64, work: &Work) -> Result<()> {
        let mut done = 0;
        while done < generations {
            work.report(done, generations)?;
            if done == settle {
                self.outcomes.iter_mut().for_each(|outcome| outcome.means = Moments::default());
            }
            let counts_in_means = done >= settle;
            let end = if counts_in_means { generations } else { settle };
            let stepped = self.ensemble.advance(end - done, counts_in_means).await?;
            for headcounts in stepped.chunks(self.outcomes.len()) {
                self.observe(headcounts);
                if counts_in_means {
                    for (outcome, &headcount) in self.outcomes.iter_mut().zip(headcounts) {
                        outcome.means = outcome.means + headcount.into();
                    }
                }
                done += 1;
            }
        }
        Ok(())
    }
}

/// Gives the generations to leave out so that the means are over the last quarter.
pub fn usual_settle(generations: u64) -> u64 {
    generations - generations.div_ceil(4)
}
