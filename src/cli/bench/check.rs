//! A fast wrong answer is worth nothing, so each kernel is first compared with the CPU reference.

use std::ops::ControlFlow;

use super::timing::soup_of;
use crate::experiment::group::GroupFactory;
use crate::experiment::member::{Member, Outcome};
use crate::gpu::Gpu;
use crate::life::moments::Headcount;
use crate::life::random::RUN;
use crate::life::{
    Chances, Climate, Edit, Engine, Error, Grid, Patch, Record, Recording, Rect, Result, Setup,
    Size, Topology, Work, error,
};
use crate::sim::{Skipping, Universe};

/// This is taller than any tile. A sphere has to be square.
const HEIGHT: u32 = 1100;
/// One width ends with a texel, and the other inside one.
const WIDTHS: [u32; 2] = [384, 379];
/// It lies in a corner, so that it crosses the joins and leaves some sectors asleep.
const SOUP_WIDTH: u32 = 150;
/// A deep pass, a second to step the first one's list, a shallow one and a single generation.
const RUNS: [u64; 2] = [16 + 16 + 5, 1];
const SWEPT_GENERATIONS: u64 = 37;

/// Gives a small universe with the laws of `setup`.
pub fn miniature(setup: Setup) -> Setup {
    let width = WIDTHS[usize::from(!setup.size.width.is_multiple_of(RUN))];
    let size = Size::new(width, if setup.topology == Topology::Sphere { width } else { HEIGHT });
    // Cells have to grow old within the check.
    Setup { size, chances: Chances { onset: 2, full: 6, ..setup.chances }, ..setup }
}

/// Gives the cells at the end, with the populations that `recording` has shown on the way.
async fn run(
    engine: &mut impl Engine,
    climate: &Climate,
    recording: Option<Recording>,
) -> Result<(Patch, Vec<u64>)> {
    let work = Work::default();
    let size = engine.setup().size;
    engine.apply(&Edit::Climate(climate.clone()), &work).await?;
    let soup = Rect::new(0, 0, SOUP_WIDTH, size.height);
    engine.apply(&Edit::fill(soup, soup_of(engine.setup())), &work).await?;
    let mut populations = Vec::new();
    for generations in RUNS {
        let note = |record: &Record| {
            populations.push(record.totals.population);
            ControlFlow::Continue(())
        };
        match recording {
            Some(recording) => {
                engine.advance_recording(generations, recording, &work, note).await?
            }
            None => engine.advance(generations, &work).await?,
        }
    }
    populations.push(engine.totals().await?.population);
    Ok((engine.read(size.rect(), true).await?, populations))
}

/// Checks, on a miniature, the very kernels that `timed` is stepped with.
pub async fn check(
    gpu: &Gpu,
    timed: Setup,
    climate: &Climate,
    recording: Option<Recording>,
) -> Result<()> {
    let setup = miniature(timed);
    let expected = run(&mut Grid::with_setup(setup, 0)?, climate, recording).await?;
    for skipping in [Skipping::Never, Skipping::Always] {
        let mut universe = Universe::new(gpu, setup, 0).await?;
        universe.tune_for(timed.size)?;
        universe.set_skipping(skipping);
        if run(&mut universe, climate, recording).await? != expected {
            return Err(mismatch(
                gpu,
                format_args!("{timed:?}, skipping {skipping:?}, {recording:?}"),
            ));
        }
    }
    Ok(())
}

/// Members that step together have a kernel of their own, of which a sweep sees the headcounts.
pub async fn check_sweep(gpu: &Gpu, setup: Setup) -> Result<()> {
    let members = [1, 2].map(|seed| Member { setup: Setup { seed, ..setup }, percent: Some(35.0) });
    let work = Work::default();
    let mut group =
        GroupFactory::new(gpu, members[0].plan()?, &work).await?.make(&members, &work).await?;
    group.run(SWEPT_GENERATIONS, SWEPT_GENERATIONS - 1, &work).await?;
    for Outcome { member, means, .. } in group.outcomes {
        let mut grid = Grid::with_setup(member.setup, 0)?;
        member.plan()?.populate(&mut grid, &work).await?;
        grid.advance(SWEPT_GENERATIONS, &work).await?;
        let total_age = grid.ages().await?.total;
        let headcount =
            Headcount { population: grid.population(), total_age, ..Headcount::default() };
        if means != headcount.into() {
            return Err(mismatch(gpu, format_args!("{:?}, in a sweep", member.setup)));
        }
    }
    Ok(())
}

fn mismatch(gpu: &Gpu, case: std::fmt::Arguments) -> Error {
    error!(
        Gpu,
        "{} with driver {} {} does not give the CPU reference's cells, so its speed is not measured. \
         Please report this: {case}",
        gpu.info.name,
        gpu.info.driver,
        gpu.info.driver_info
    )
}
