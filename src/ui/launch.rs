//! Opens the native window on a device that already exists.

use anyhow::{Context, Result, anyhow, bail};

use super::window::Window;
use crate::app::Session;
use crate::app::session::Opened;
use crate::gpu::Gpu;

/// Fails at once where there is plainly no display, before any time is spent on a universe.
pub fn check_display() -> Result<()> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")
    {
        bail!(
            "there is no display to open a window on: `senesce run` and `senesce render` need none"
        );
    }
    Ok(())
}

pub fn existing_device(gpu: &Gpu) -> egui_wgpu::WgpuSetup {
    egui_wgpu::WgpuSetup::Existing(egui_wgpu::WgpuSetupExisting {
        instance: gpu.instance.clone(),
        adapter: gpu.adapter.clone(),
        device: gpu.device.clone(),
        queue: gpu.queue.clone(),
    })
}

/// `prepare` runs on the new session before its first frame.
pub fn launch(opened: Opened, prepare: impl FnOnce(&mut Session)) -> Result<()> {
    let gpu = opened.universe.gpu().clone();
    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id("senesce")
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([640.0, 400.0]),
        dithering: false,
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup = existing_device(&gpu);
    let create = |context: &eframe::CreationContext<'_>| -> Result<Window> {
        let preferences =
            context.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let mut session = Session::new(opened, preferences.unwrap_or_default())?;
        prepare(&mut session);
        let format =
            context.wgpu_render_state.as_ref().context("the window has no renderer")?.target_format;
        Ok(Window::new(&context.egui_ctx, format, session))
    };
    let ran =
        eframe::run_native("Senesce", options, Box::new(|context| Ok(Box::new(create(context)?))));
    gpu.check()?;
    ran.map_err(|why| anyhow!("cannot open a window on this display: {why}"))
}
