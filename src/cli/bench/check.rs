//! A fast wrong answer is worth nothing, so each kernel is first compared with the CPU reference.

use super::timing::soup_of;
use crate::experiment::group::GroupFactory;
use crate::experiment::member::{Member, Outcome};
use crate::gpu::Gpu;
use crate::life::moments::Headcount;
use crate::life::{Chances, Edit, Engine, Error, Grid, Rect, Result, Setup, Size, Work, error};
use crate::sim::{Skipping, Universe};

/// Large enough for the deepest pass, and with a width that ends inside a texel.
const SIZE: Size = Size::new(379, 379);
/// In a corner, so that it crosses the joins and leaves some sectors asleep.
const SOUP: Rect = Rect::new(0, 0, 150, 100);
/// A pass of every depth, and a second deep one to step the first one's list.
const GENERATIONS: u64 = 16 + 16 + 4 + 1;

/// The small universe that needs the same kernels as `setup`.
pub fn miniature(setup: Setup) -> Setup {
    // Cells have to grow old within the check.
    Setup { size: SIZE, chances: Chances { onset: 2, full: 6, ..setup.chances }, ..setup }
}

async fn run(engine: &mut impl Engine) -> Result<()> {
    let work = Work::default();
    engine.apply(&Edit::fill(SOUP, soup_of(engine.setup())), &work).await?;
    engine.advance(GENERATIONS, &work).await
}

pub async fn check(gpu: &Gpu, setup: Setup) -> Result<()> {
    let mut grid = Grid::with_setup(setup, 0)?;
    run(&mut grid).await?;
    let expected = (grid.read(SIZE.rect(), true).await?, grid.population());
    for skipping in [Skipping::Never, Skipping::Always] {
        let mut universe = Universe::new(gpu, setup, 0).await?;
        universe.set_skipping(skipping);
        run(&mut universe).await?;
        if (universe.read(SIZE.rect(), true).await?, universe.census().await?.population)
            != expected
        {
            return Err(mismatch(gpu, format_args!("{setup:?}, skipping {skipping:?}")));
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
    group.run(GENERATIONS, GENERATIONS - 1, &work).await?;
    for Outcome { member, means, .. } in group.outcomes {
        let mut grid = Grid::with_setup(member.setup, 0)?;
        member.plan()?.populate(&mut grid, &work).await?;
        grid.advance(GENERATIONS, &work).await?;
        let total_age = grid.total_age().await?;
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
