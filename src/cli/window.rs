//! `senesce` with no command.

use super::args::WindowArguments;
use super::device::explain_panics;
use super::terminal::shown_work;
use crate::gpu::Gpu;
use crate::gpu::wait::block_on;
use crate::life::Result;
use crate::native::launch::{check_display, launch};
use crate::options::UniverseOptions;
use crate::scene::opener;

pub fn open(arguments: &WindowArguments) -> Result<()> {
    let universe = &arguments.universe;
    let options = universe.options.0;
    let is_bare = universe.file.is_none()
        && universe.preset.is_none()
        && options == UniverseOptions::default();
    let work = shown_work("loaded");
    let source = (!is_bare).then(|| universe.source(&options, &work)).transpose()?;
    check_display()?;
    let open = move |gpu: &Gpu| {
        explain_panics(gpu);
        block_on(opener::first_universe(gpu, source, &work))
    };
    launch(universe.adapter.as_deref(), open, arguments.launch.0, arguments.view.0)
}
