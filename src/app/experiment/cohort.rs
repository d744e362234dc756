//! Members that run together. Each starts as a copy of an ordinary universe, made in the ordinary way.

use web_time::Instant;

use super::member::{Member, Outcome};
use crate::formats::plan::Plan;
use crate::gpu::Gpu;
use crate::life::moments::{Headcount, Moments};
use crate::life::{Census, Result, Work};
use crate::sim::{Ensemble, Skipping, Universe};

/// Makes the members' first generations.
pub struct Nursery {
    plan: Plan,
    /// What is there before the plan's edits: a snapshot's cells, or nothing.
    base: Universe,
    scratch: Universe,
}

impl Nursery {
    pub async fn new(gpu: &Gpu, mut plan: Plan, work: &Work) -> Result<Self> {
        let empty = async || {
            let mut universe = Universe::new(gpu, plan.setup, plan.generation).await?;
            universe.set_skipping(Skipping::Never);
            Ok::<_, crate::life::Error>(universe)
        };
        let (mut base, scratch) = (empty().await?, empty().await?);
        plan.read_snapshot(&mut base, work).await?;
        Ok(Self { plan, base, scratch })
    }

    /// There is at least one member, and no more than [`Ensemble::capacity`].
    pub async fn raise(&mut self, members: &[Member], work: &Work) -> Result<Cohort> {
        let setups: Vec<_> = members.iter().map(|member| member.setup).collect();
        let mut ensemble = Ensemble::new(self.base.gpu(), &setups, self.plan.generation).await?;
        let start_of =
            |index: usize| (members[index].setup.seed, members[index].percent.map(f64::to_bits));
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_by_key(|&index| start_of(index));

        let mut counts = Vec::new();
        for alike in order.chunk_by(|&a, &b| start_of(a) == start_of(b)) {
            work.report(0, 1)?;
            let (first, scratch) = (members[alike[0]], &mut self.scratch);
            scratch.copy_from(&self.base)?;
            self.plan
                .reseeded(first.setup.seed, first.density())?
                .populate(scratch, &Work::default())
                .await?;
            alike.iter().for_each(|&index| ensemble.set_member(index, scratch));
            let total_age = first.setup.ages.then(|| scratch.request_total_age());
            counts.push((alike, scratch.request_census(first.setup.size.rect(), false), total_age));
        }
        let mut starts = vec![Headcount::default(); members.len()];
        for (alike, census, total_age) in counts {
            let total_age = if let Some(total_age) = total_age { total_age.await? } else { 0 };
            let Census { population, dying, .. } = census.await?;
            let start = Headcount { population, has_dying_cells: dying > 0, total_age };
            alike.iter().for_each(|&index| starts[index] = start);
        }
        Ok(Cohort::new(ensemble, members, &starts))
    }
}

pub struct Cohort {
    pub ensemble: Ensemble,
    /// As far as the headcounts have been taken in. Until then, their means are those of the start.
    pub outcomes: Vec<Outcome>,
}

impl Outcome {
    fn observe(
        &mut self,
        generation: u64,
        Headcount { population, has_dying_cells, .. }: Headcount,
    ) {
        (self.generation, self.population) = (generation, population);
        if population == 0 && !has_dying_cells && self.member.setup.chances.birth == 0.0 {
            self.extinct_at.get_or_insert(generation);
        }
    }
}

impl Cohort {
    fn new(ensemble: Ensemble, members: &[Member], starts: &[Headcount]) -> Self {
        let outcome = |(&member, &start): (&Member, &Headcount)| {
            let mut outcome = Outcome {
                member,
                generation: 0,
                population: 0,
                means: start.into(),
                extinct_at: None,
            };
            outcome.observe(ensemble.generation(), start);
            outcome
        };
        Self { outcomes: members.iter().zip(starts).map(outcome).collect(), ensemble }
    }

    /// Takes in the next generation's headcounts. It leaves the means to the caller.
    pub fn observe(&mut self, headcounts: &[Headcount]) {
        for (outcome, headcount) in self.outcomes.iter_mut().zip(headcounts) {
            outcome.observe(outcome.generation + 1, *headcount);
        }
    }

    /// The means are over the generations after the first `settle`, if there are any.
    pub async fn run(&mut self, generations: u64, settle: u64, work: &Work) -> Result<()> {
        let (mut done, mut stride) = (0, 1);
        while done < generations {
            work.report(done, generations)?;
            if done == settle {
                self.outcomes.iter_mut().for_each(|outcome| outcome.means = Moments::default());
            }
            let (counts, started) = (done >= settle, Instant::now());
            let taken =
                (if counts { generations } else { settle } - done).min(stride.into()) as u32;
            for headcounts in self.ensemble.step(taken, counts).await?.chunks(self.outcomes.len()) {
                self.observe(headcounts);
                for (outcome, &headcount) in
                    self.outcomes.iter_mut().zip(headcounts).filter(|_| counts)
                {
                    outcome.means = outcome.means + headcount.into();
                }
            }
            (done, stride) = (
                done + u64::from(taken),
                self.ensemble.next_stride(taken, started.elapsed().as_secs_f64()),
            );
        }
        Ok(())
    }
}

/// The means are then over the last quarter.
pub fn usual_settle(generations: u64) -> u64 {
    generations - generations.div_ceil(4)
}
