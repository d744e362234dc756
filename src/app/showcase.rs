//! The scene that a bare start opens, at the largest size that the adapter runs fluidly.

use std::time::Instant;

use anyhow::Result;

use super::options::Overrides;
use super::plan::Plan;
use super::scene::presets;
use crate::blocking::new_universe;
use crate::gpu::Gpu;
use crate::life::engine::unwatched;
use crate::life::{Engine, Setup, Size};

/// Sixty generations a second in half of the GPU's time leaves the rest for the picture.
const WANTED_GENERATIONS_PER_SECOND: f64 = 120.0;

/// Each is 128 times as many cells across and 72 times as many down: the shape of a screen.
const SCALES: [u32; 11] = [512, 384, 256, 192, 128, 96, 64, 48, 32, 24, 16];

fn plan_at(scale: u32) -> Result<Plan<'static>> {
    let size = Some(Size::new(128 * scale, 72 * scale));
    Plan::from_scene(presets::showcase().clone(), &Overrides { size, ..Overrides::default() })
}

pub fn plan_for(gpu: &Gpu) -> Result<Plan<'static>> {
    let smallest = SCALES[SCALES.len() - 1];
    let rate =
        updates_per_second(gpu, if gpu.is_software() { smallest } else { 96 }).unwrap_or(0.0);
    for scale in SCALES {
        let plan = plan_at(scale)?;
        // Three times the height stands for the universe together with some history.
        let with_history = Size::new(plan.setup.size.width, plan.setup.size.height * 3);
        if rate / plan.setup.size.cells() as f64 >= WANTED_GENERATIONS_PER_SECOND
            && new_universe(gpu, Setup { size: with_history, ..plan.setup }, 0).is_ok()
        {
            return Ok(plan);
        }
    }
    plan_at(smallest)
}

/// Measured in the soup's first generations, which are its slowest.
fn updates_per_second(gpu: &Gpu, scale: u32) -> Result<f64> {
    const GENERATIONS: u64 = 12;
    let plan = plan_at(scale)?;
    let mut universe = new_universe(gpu, plan.setup, 0)?;
    plan.populate(&mut universe, &unwatched)?;
    universe.advance(GENERATIONS)?;
    let started = Instant::now();
    universe.advance(GENERATIONS)?;
    Ok((universe.setup().size.cells() * GENERATIONS) as f64 / started.elapsed().as_secs_f64())
}
