//! `senesce` with no command.

use super::args::WindowArguments;
use super::device::explain_panics;
use super::terminal::shown_work;
use crate::app::source::{Opened, Source};
use crate::app::{Start, showcase};
use crate::gpu::Gpu;
use crate::gpu::wait::block_on;
use crate::life::{Overrides, Result, Work};
use crate::native::launch::{check_display, launch};

pub fn open(arguments: &WindowArguments) -> Result<()> {
    let universe = &arguments.universe;
    let is_bare = universe.file.is_none()
        && universe.preset.is_none()
        && universe.overrides() == Overrides::default();
    let work = shown_work("loaded");
    let source = (!is_bare).then(|| universe.source(&work)).transpose()?;
    check_display()?;
    let was_stopped = source.as_ref().is_some_and(|source| source.plan.extras.paused);
    let start = Start {
        paused: arguments.paused || was_stopped,
        presents: arguments.present,
        ..Start::default()
    };
    launch(
        universe.adapter.as_deref(),
        |gpu| block_on(first_universe(gpu, source, work)),
        |app| app.begin(start),
    )
}

async fn first_universe(gpu: &Gpu, source: Option<Source>, work: Work) -> Result<Opened> {
    explain_panics(gpu);
    gpu.measure_memory().await;
    match source {
        Some(source) => source.open(gpu, &work).await,
        None => showcase::sized_for(gpu).await?.open(gpu, &work).await,
    }
}
