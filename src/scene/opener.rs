//! The scene that a bare start opens, at the largest size that the adapter runs fluidly.

use web_time::Instant;

use super::presets;
use super::source::{Opened, Source};
use crate::gpu::Gpu;
use crate::life::{Engine, Result, Size, Work};
use crate::options::UniverseOptions;
use crate::sim::layout::{Layout, Limits};

/// Sixty generations a second in half of the GPU's time leaves the rest for the picture.
const WANTED_GENERATIONS_PER_SECOND: f64 = 120.0;

/// Each is 128 times as many cells across and 72 times as many down: the shape of a screen.
const SCALES: [u32; 11] = [512, 384, 256, 192, 128, 96, 64, 48, 32, 24, 16];

fn at_scale(scale: u32) -> Result<Source> {
    let size = Some(Size::new(128 * scale, 72 * scale));
    Source::from_scene(
        presets::opener().clone(),
        &UniverseOptions { size, ..UniverseOptions::default() },
    )
}

/// What a window starts with: `source`, or else the opening scene.
pub async fn first_universe(gpu: &Gpu, source: Option<Source>, work: &Work) -> Result<Opened> {
    match source {
        Some(source) => source.open(gpu, work).await,
        None => sized_for(gpu).await?.open(gpu, work).await,
    }
}

async fn sized_for(gpu: &Gpu) -> Result<Source> {
    let smallest = SCALES[SCALES.len() - 1];
    // It would get no more, and measuring would keep its first picture back for seconds.
    if gpu.is_software() {
        return at_scale(smallest);
    }
    let rate = updates_per_second(gpu, 96).await.unwrap_or(0.0);
    let limits = Limits::of(&gpu.device.limits());
    for scale in SCALES {
        let source = at_scale(scale)?;
        let setup = source.plan.setup;
        // Two thirds of the memory are left for history.
        let fits = Layout::new(&setup, limits)
            .is_ok_and(|layout| layout.fits(limits, gpu.memory.free() / 3));
        if fits && rate / setup.size.cells() as f64 >= WANTED_GENERATIONS_PER_SECOND {
            return Ok(source);
        }
    }
    at_scale(smallest)
}

/// Measured in the soup's first generations, which are its slowest.
async fn updates_per_second(gpu: &Gpu, scale: u32) -> Result<f64> {
    const GENERATIONS: u64 = 12;
    let work = Work::default();
    let mut universe = at_scale(scale)?.open(gpu, &work).await?.universe;
    universe.advance(GENERATIONS, &work).await?;
    let started = Instant::now();
    universe.advance(GENERATIONS, &work).await?;
    Ok((universe.setup().size.cells() * GENERATIONS) as f64 / started.elapsed().as_secs_f64())
}
