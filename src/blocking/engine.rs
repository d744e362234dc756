//! The GPU universe as an [`Engine`]. Each call returns when the GPU has finished it.

use super::{Wait, wait_idle};
use crate::gpu::Gpu;
use crate::life::{Block, Census, Edit, Engine, Progress, Rect, Result, Setup};
use crate::sim::Universe;

pub fn new_universe(gpu: &Gpu, setup: Setup, generation: u64) -> Result<Universe> {
    pollster::block_on(Universe::new(gpu, setup, generation))
}

/// A new universe with the cells and ages of `old`, centred. Those that do not fit are cropped.
pub fn resized(old: &Universe, setup: Setup, progress: Progress<'_>) -> Result<Universe> {
    let mut new = new_universe(old.gpu(), setup, old.generation())?;
    let (dx, dy) = setup.size.centre(old.setup().size);
    let kept = old.setup().size.kept_in(setup.size);
    for strip in kept.strips() {
        progress(f64::from(strip.y - kept.y) / f64::from(kept.height))?;
        new.add_strip_of(
            old,
            strip,
            ((i64::from(strip.x) + dx) as u32, (i64::from(strip.y) + dy) as u32),
        );
        wait_idle(old.gpu())?;
    }
    Ok(new)
}

impl Engine for Universe {
    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn generation(&self) -> u64 {
        self.generation()
    }

    fn pass_depth(&self, generations: u64) -> u64 {
        self.pass_depth(generations)
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        self.step(generations);
        wait_idle(self.gpu())
    }

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        // Waiting after each strip keeps a huge pattern from piling up in staging memory.
        if let Edit::Paste { pattern, at } = edit {
            return pattern.blocks(*at).try_for_each(|block| self.add(&block));
        }
        self.edit(edit);
        wait_idle(self.gpu())
    }

    fn add(&mut self, block: &Block) -> Result<()> {
        self.add_block(block);
        wait_idle(self.gpu())
    }

    fn read(&self, rect: Rect, with_ages: bool) -> Result<Block> {
        self.request_block(rect, with_ages).wait()
    }

    fn census(&self) -> Result<Census> {
        self.request_census(self.setup().size.rect(), true).wait()
    }

    fn row_populations(&self, rect: Rect) -> Result<Vec<u32>> {
        self.request_row_populations(rect).wait()
    }
}
