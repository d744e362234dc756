//! A fast wrong answer is worth nothing, so each kernel is first compared with the CPU reference.

use super::timing::soup_of;
use crate::gpu::Gpu;
use crate::life::{Chances, Edit, Engine, Grid, Rect, Result, Setup, Size, Work, refuse};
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
            refuse!(
                Gpu,
                "{} with driver {} {} does not give the CPU reference's cells, so its speed is not measured. \
                 Please report this: {setup:?}, skipping {skipping:?}",
                gpu.info.name,
                gpu.info.driver,
                gpu.info.driver_info
            );
        }
    }
    Ok(())
}
