//! `senesce sweep`.

mod members;
mod outputs;

use std::time::Instant;

use indicatif::ProgressBar;

use self::members::Family;
use super::args::SweepArguments;
use super::device::open_gpu;
use super::outputs::Failures;
use super::terminal::{notice, progress_bar, unless_interrupted};
use crate::experiment::group::{GroupFactory, usual_settle};
use crate::experiment::member::{Outcome, USUAL_COLLAPSE_DENSITY};
use crate::gpu::Gpu;
use crate::life::climate::Ground;
use crate::life::engine::generation_after;
use crate::life::{Context, Result, Work, refuse};
use crate::native::signals;
use crate::sim::Ensemble;

impl SweepArguments {
    fn settle(&self) -> u64 {
        self.settle.unwrap_or(usual_settle(self.generations))
    }
}

pub async fn sweep(mut arguments: SweepArguments) -> Result<()> {
    let (generations, settle) = (arguments.generations, arguments.settle());
    if settle >= generations.max(1) {
        refuse!(
            Usage,
            "--settle {settle} leaves none of the {generations} generations to take means over"
        );
    }
    outputs::check(&arguments)?;
    let families = members::families(&mut arguments)?;
    let start = outputs::describe_start(&arguments, &families[0].source);
    let first = &families[0].source.plan;
    let (seed, end) = (first.setup.seed, generation_after(first.generation, generations)?);
    let count: usize = families.iter().map(|family| family.members.len()).sum();

    let gpu = open_gpu(arguments.universe.adapter.as_deref()).await?;
    for family in &families {
        Ensemble::capacity(&gpu, &family.members[0].setup)?;
    }
    signals::catch(|| {})?;
    let started = Instant::now();
    let bar = progress_bar(Some(count as u64), "members");
    let (mut outcomes, mut failures) = (Vec::new(), Failures::default());
    for family in families {
        let mut finished = Vec::new();
        let ran = run(&gpu, family, &arguments, &bar, &mut finished).await;
        finished.sort_by_key(|&(place, _)| place);
        outcomes.extend(finished.into_iter().map(|(_, outcome)| outcome));
        if ran.is_err() || signals::is_interrupted() {
            failures.note(ran);
            break;
        }
    }
    drop(bar);

    // The rows that were finished are written, whatever stopped the rest.
    for path in &arguments.outputs {
        failures.note(outputs::write(path, &outcomes, &arguments, &start, &gpu).await);
    }
    notice(format_args!(
        "Ran {} of {count} members to generation {end}, from seed {seed}, in {:.1} s on {}.",
        outcomes.len(),
        started.elapsed().as_secs_f64(),
        gpu.info.name
    ));
    failures.into_result()
}

/// Adds each outcome with its member's place in the family.
async fn run(
    gpu: &Gpu,
    family: Family,
    arguments: &SweepArguments,
    bar: &ProgressBar,
    outcomes: &mut Vec<(usize, Outcome)>,
) -> Result<()> {
    let Family { source, members } = family;
    // Members that step together share a map, and each seed has continents of its own.
    let has_own_maps = source.plan.climate.ground == Ground::Continents;
    let stride = if has_own_maps { arguments.seeds as usize } else { 1 };
    let cannot_open = source.cannot_open();
    let mut factory =
        GroupFactory::new(gpu, source.plan, &Work::default()).await.context(cannot_open)?;
    factory.collapse_density = arguments.collapse_below.unwrap_or(USUAL_COLLAPSE_DENSITY);
    let capacity = Ensemble::capacity(gpu, &members[0].setup)?;
    for first in 0..stride {
        let alike = Vec::from_iter((first..members.len()).step_by(stride));
        for places in alike.chunks(alike.len().div_ceil(alike.len().div_ceil(capacity))) {
            let batch = Vec::from_iter(places.iter().map(|&place| members[place]));
            let finished = unless_interrupted(bar, batch.len() as u64, async |work| {
                let mut group = factory.make(&batch, work).await?;
                group
                    .run(arguments.generations, arguments.settle(), work)
                    .await
                    .map(|()| group.outcomes)
            });
            let Some(finished) = finished.await? else { return Ok(()) };
            outcomes.extend(places.iter().copied().zip(finished));
        }
    }
    Ok(())
}
