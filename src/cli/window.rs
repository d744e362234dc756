//! `senesce` with no command.

use super::args::WindowArguments;
use super::device::explain_panics;
use super::terminal::shown_work;
use crate::formats::ReadOptions;
use crate::gpu::Gpu;
use crate::gpu::wait::block_on;
use crate::life::Result;
use crate::native::DiskFile;
use crate::native::launch::{check_display, launch};
use crate::options::{FileOptions, UniverseOptions};
use crate::scene::link::Link;
use crate::scene::opener;

/// `text` is a whole address, or only its query.
fn open_link(text: &str) -> Result<()> {
    let link = Link::parse(text.split_once('?').map_or(text, |(_, query)| query))?;
    let source = link.recipe.source()?;
    check_display()?;
    let open = |gpu: &Gpu| {
        explain_panics(gpu);
        block_on(opener::first_universe(gpu, source, &shown_work("loaded")))
            .map_err(|why| link.recipe.explain(why))
    };
    launch(None, open, link.launch, link.view, link.twins.clone(), None)
}

pub fn open(arguments: &WindowArguments) -> Result<()> {
    if let Some(link) = &arguments.link {
        return open_link(link);
    }
    let universe = &arguments.universe;
    let options = universe.options.0.clone();
    let is_bare = universe.file.is_none()
        && universe.preset.is_none()
        && options == UniverseOptions::default();
    let work = shown_work("loaded");
    // A talk must not start with a dialog, and someone who has said how to read the file needs none.
    let is_previewed = universe.path().is_some()
        && universe.reading.0 == FileOptions::default()
        && !arguments.launch.0.presents();
    let reading = ReadOptions {
        universe: options.clone(),
        is_previewed,
        needs_edges: arguments.view.0.surface == Some(true),
        work: work.clone(),
        ..ReadOptions::default()
    };
    let source = (!is_bare).then(|| universe.read(&reading)).transpose()?;
    let mut twins = arguments.twins.0.clone();
    twins.read_climate_file(|path| DiskFile::at(path).read_ground())?;
    source.iter().try_for_each(|source| twins.setup_beside(&source.plan.setup).map(drop))?;
    let interpreted =
        source.as_ref().filter(|source| is_previewed && source.plan.interpretation.is_some());
    let preview = interpreted.and_then(|source| Some((source.file.clone()?, options)));
    check_display()?;
    let open = move |gpu: &Gpu| {
        explain_panics(gpu);
        block_on(opener::first_universe(gpu, source, &work))
    };
    launch(universe.adapter.as_deref(), open, arguments.launch.0, arguments.view.0, twins, preview)
}
