//! `senesce` with no command.

use anyhow::{Context, Result};

use super::args::WindowArguments;
use super::device::open_gpu;
use crate::app::options::Overrides;
use crate::app::session::Opened;
use crate::app::{Action, showcase};
use crate::ui::launch::{check_display, launch};

pub fn open(arguments: &WindowArguments) -> Result<()> {
    let universe = &arguments.universe;
    let is_bare = universe.file.is_none()
        && universe.preset.is_none()
        && universe.overrides() == Overrides::default();
    let plan = (!is_bare).then(|| universe.plan()).transpose()?;
    check_display()?;
    let gpu = open_gpu(universe.adapter.as_deref())?;
    let plan = plan.map_or_else(|| showcase::plan_for(&gpu), Ok)?;
    let is_scene = plan.origin.scene.is_some();
    let opened = Opened::from_plan(&gpu, plan, universe.path().map(Into::into))
        .with_context(|| universe.reading())?;
    launch(opened, |session| {
        // A scene says for itself whether it starts running.
        session.runner.is_running |= !is_scene;
        if arguments.present {
            session.run(Action::Stage);
            if is_scene {
                session.run(Action::NextStep);
            }
        }
        session.runner.is_running &= !arguments.paused;
    })
}
