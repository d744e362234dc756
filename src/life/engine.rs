//! The interface that the CPU reference and the GPU share, so that runs and files are written once.

use super::{Block, Census, Edit, Rect, Result, Setup};

/// Told the fraction done of something long. It returns an error to cancel.
pub type Progress<'a> = &'a dyn Fn(f64) -> Result<()>;

/// A [`Progress`] that nobody watches.
pub fn unwatched(_fraction: f64) -> Result<()> {
    Ok(())
}

pub trait Engine {
    fn setup(&self) -> &Setup;

    fn generation(&self) -> u64;

    /// How many of `generations` it is most efficient to advance by at once.
    fn pass_depth(&self, _generations: u64) -> u64 {
        1
    }

    fn advance(&mut self, generations: u64) -> Result<()>;

    fn apply(&mut self, edit: &Edit) -> Result<()>;

    /// Adds the live cells of `block`. Cells that are already alive keep their age.
    fn add(&mut self, block: &Block) -> Result<()>;

    /// Ages are included only if they are both asked for and kept.
    fn read(&self, rect: Rect, with_ages: bool) -> Result<Block>;

    fn census(&self) -> Result<Census>;

    /// The live cells in each row of `rect`.
    fn row_populations(&self, rect: Rect) -> Result<Vec<u32>>;
}

/// Reads `rect` a strip at a time, so that no second copy of a universe is ever held.
pub fn for_each_strip(
    engine: &dyn Engine,
    rect: Rect,
    with_ages: bool,
    progress: Progress<'_>,
    mut visit: impl FnMut(&Block) -> Result<()>,
) -> Result<()> {
    for strip in rect.strips() {
        progress(f64::from(strip.y - rect.y) / f64::from(rect.height))?;
        visit(&engine.read(strip, with_ages)?)?;
    }
    Ok(())
}

/// The smallest rectangle round the live cells of `rect`.
pub fn live_bounds(
    engine: &dyn Engine,
    rect: Rect,
    progress: Progress<'_>,
) -> Result<Option<Rect>> {
    let mut bounds = None;
    for_each_strip(engine, rect, false, progress, |block| {
        bounds = bounds.into_iter().chain(block.live_bounds()).reduce(Rect::union);
        Ok(())
    })?;
    Ok(bounds)
}
