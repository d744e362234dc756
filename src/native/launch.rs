//! Opens the window, on the fastest adapter that can draw on it.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::{Desktop, Shell, Threads, signals, system_fonts};
use crate::app::App;
use crate::app::platform::Platform;
use crate::app::preferences::Preferences;
use crate::app::session::Prepared;
use crate::formats::FileHandle;
use crate::gpu::wait::block_on;
use crate::gpu::{Gpu, GpuOptions, adapters, kernels};
use crate::life::{Error, Result, Work, error, refuse};
use crate::options::{LaunchOptions, TwinOptions, UniverseOptions, ViewOptions};
use crate::scene::source::Opened;
use crate::ui::Window;

const APP_ID: &str = "senesce";

/// A step that is still compiling or tidying gets this long, since exiting under it can crash.
const GRACE: Duration = Duration::from_secs(10);

/// Fails at once where there is plainly no display, before any time is spent on a universe.
pub fn check_display() -> Result<()> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")
    {
        refuse!(
            Unsupported,
            "there is no display to open a window on: `senesce run` and `senesce render` need none"
        );
    }
    Ok(())
}

/// `open` makes the universe before the window shows. `preview` is its file, if that had to be interpreted.
pub fn launch(
    adapter: Option<&str>,
    open: impl FnOnce(&Gpu) -> Result<Opened>,
    options: LaunchOptions,
    view: ViewOptions,
    twins: TwinOptions,
    preview: Option<(FileHandle, UniverseOptions)>,
) -> Result<()> {
    let threads = Threads::default();
    let gpu_options = GpuOptions { worker: threads.worker(), ..GpuOptions::from_environment()? };
    // eframe turns our errors into text, so the first is also kept here.
    let failure = Arc::new(OnceLock::new());
    let mut device_failure = None;
    let create = |context: &eframe::CreationContext<'_>| -> Result<Shell> {
        let state = context
            .wgpu_render_state
            .as_ref()
            .ok_or_else(|| error!(Gpu, "the window has no renderer"))?;
        let gpu = Gpu::new(&state.adapter, state.device.clone(), state.queue.clone(), gpu_options);
        device_failure = Some(gpu.failure_watch());
        gpu.compile_ahead(kernels::for_the_first_picture().into());
        // eframe would show the window only after a first frame, which costs such an adapter a tenth of a second.
        context
            .winit_window()
            .filter(|_| gpu.is_software())
            .inspect(|window| window.set_visible(true));
        let first = block_on(Prepared::new(open(&gpu)?, &Work::default()))?;
        let recovery_folder = eframe::storage_dir(APP_ID).map(|folder| folder.join("recovery"));
        let platform = Desktop {
            context: context.egui_ctx.clone(),
            worker: threads.worker(),
            recovery_folder,
        };
        signals::catch(platform.frame_requester())?;
        let preferences = context.storage.and_then(stored_preferences);
        let mut app = App::new(first, preferences.unwrap_or_default(), Box::new(platform));
        app.launch(options, view, twins);
        if let Some((file, options)) = preview {
            app.preview_launch(file, options);
        }
        Ok(Shell(Window::new(&context.egui_ctx, state.target_format, app, system_fonts)))
    };
    let ran = eframe::run_native(
        "Senesce",
        native_options(adapter, failure.clone()),
        Box::new(|context| {
            Ok(Box::new(create(context).inspect_err(|why| drop(failure.set(why.clone())))?))
        }),
    );
    let closed = Instant::now();
    while !threads.is_idle() && closed.elapsed() < GRACE {
        std::thread::sleep(Duration::from_millis(10));
    }
    match failure.get().or(device_failure.as_deref().and_then(OnceLock::get)) {
        Some(why) => Err(why.clone()),
        None => {
            ran.map_err(|why| error!(Unsupported, "cannot open a window on this display: {why}"))
        }
    }
}

pub fn stored_preferences(storage: &dyn eframe::Storage) -> Option<Preferences> {
    let preferences: Preferences = eframe::get_value(storage, eframe::APP_KEY)?;
    Some(preferences.migrated(eframe::get_value(storage, eframe::APP_KEY)?))
}

fn native_options(wanted: Option<&str>, failure: Arc<OnceLock<Error>>) -> eframe::NativeOptions {
    let wanted = wanted.map(String::from);
    let choose = move |all: &[wgpu::Adapter],
                       surface: Option<&wgpu::Surface<'_>>|
          -> Result<wgpu::Adapter> {
        let mut usable = adapters::usable(all.to_vec())?;
        let can_present = |index: usize| {
            surface.is_none_or(|surface| usable[index].is_surface_supported(surface))
        };
        let index = adapters::choose(&adapters::names(&usable), wanted.as_deref(), can_present)?;
        Ok(usable.swap_remove(index))
    };
    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id(APP_ID)
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([640.0, 400.0]),
        dithering: false,
        // The default menu's Cmd+Q would end the program without asking about unsaved edits.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup =
        egui_wgpu::WgpuSetup::CreateNew(egui_wgpu::WgpuSetupCreateNew {
            instance_descriptor: adapters::instance_descriptor(),
            device_descriptor: Arc::new(adapters::device_descriptor),
            native_adapter_selector: Some(Arc::new(move |all, surface| {
                choose(all, surface).map_err(|why| failure.get_or_init(|| why).to_string())
            })),
            ..egui_wgpu::WgpuSetupCreateNew::without_display_handle()
        });
    options
}
