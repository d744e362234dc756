//! `senesce` with no command.

use super::args::WindowArguments;
use super::device::explain_panics;
use super::terminal::shown_work;
use crate::app::start::Sight;
use crate::app::{Start, opener};
use crate::gpu::Gpu;
use crate::gpu::wait::block_on;
use crate::life::{Overrides, Result};
use crate::native::launch::{check_display, launch};

pub fn open(arguments: &WindowArguments) -> Result<()> {
    let universe = &arguments.universe;
    let is_bare = universe.file.is_none()
        && universe.preset.is_none()
        && universe.overrides() == Overrides::default();
    let work = shown_work("loaded");
    let source = (!is_bare).then(|| universe.source(&universe.overrides(), &work)).transpose()?;
    check_display()?;
    let was_stopped = source.as_ref().is_some_and(|source| source.plan.extras.paused);
    let &WindowArguments { paused, present, reseed, view, smooth, afterglow, fit, surface, .. } =
        arguments;
    let sight = Sight { view, smooth, afterglow, fits: fit, folds: surface, ..Sight::default() };
    let start = Start {
        paused: paused || was_stopped,
        presents: present,
        reseeds: reseed,
        sight,
        ..Start::default()
    };
    let open = move |gpu: &Gpu| {
        explain_panics(gpu);
        block_on(gpu.measure_memory());
        block_on(opener::first_universe(gpu, source, &work))
    };
    launch(universe.adapter.as_deref(), open, |app| app.begin(start))
}
