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
const SCALES: [u32; 10] = [512, 384, 256, 192, 128, 96, 64, 48, 32, 24];
const SMALLEST_SCALE: u32 = 16;

/// The rate is measured at this scale, or at the largest below it that fits.
const MEASURED_SCALE: u32 = 96;
/// A measurement takes at least this long, and long enough to drown the wait for its result.
const LEAST_SECONDS: f64 = 0.02;
const LEAST_LATENCIES: f64 = 3.0;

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
        // It would get no more, and measuring would keep its first picture back for seconds.
        None if gpu.is_software() => at_scale(SMALLEST_SCALE)?.open(gpu, work).await,
        None => at_scale(fluid_scale(gpu).await?)?.open(gpu, work).await,
    }
}

/// Gives the largest scale that fits in memory, among those whose cells are `allowed`.
fn largest_scale(gpu: &Gpu, allowed: impl Fn(u32, u64) -> bool) -> Result<u32> {
    let limits = Limits::of(&gpu.device.limits());
    // Two thirds of the memory are left for history.
    let fits = |layout: Layout| layout.fits(limits, gpu.free_memory(3 * layout.bytes()) / 3);
    for scale in SCALES {
        let setup = at_scale(scale)?.plan.setup;
        if allowed(scale, setup.size.cells()) && Layout::new(&setup, limits).is_ok_and(fits) {
            return Ok(scale);
        }
    }
    Ok(SMALLEST_SCALE)
}

async fn fluid_scale(gpu: &Gpu) -> Result<u32> {
    let measured = largest_scale(gpu, |scale, _| scale <= MEASURED_SCALE)?;
    let rate = updates_per_second(gpu, measured).await.unwrap_or(0.0);
    largest_scale(gpu, |_, cells| rate / cells as f64 >= WANTED_GENERATIONS_PER_SECOND)
}

/// Measures the soup's first generations, which are its slowest.
async fn updates_per_second(gpu: &Gpu, scale: u32) -> Result<f64> {
    let work = Work::default();
    let mut universe = at_scale(scale)?.open(gpu, &work).await?.universe;
    let mut generations = 4;
    // These compile the kernels, and show the pacer how much a submission can take.
    universe.advance(2 * generations, &work).await?;
    let latency = gpu.latency().await?;
    loop {
        let started = Instant::now();
        universe.advance(generations, &work).await?;
        let seconds = started.elapsed().as_secs_f64();
        if seconds >= LEAST_SECONDS.max(LEAST_LATENCIES * latency) {
            return Ok((universe.setup().size.cells() * generations) as f64 / (seconds - latency));
        }
        generations *= 4;
    }
}
