//! Opens the link's universe on the page's canvas.

use wasm_bindgen::prelude::*;

use super::browser::Browser;
use super::shell::{PREFERENCES_KEY, Shell};
use super::{mailbox, page};
use crate::app::link::Link;
use crate::app::preferences::Preferences;
use crate::app::source::Opened;
use crate::app::{App, Start, opener};
use crate::gpu::{Gpu, GpuOptions, adapters};
use crate::life::{ErrorKind, Result, Work, error};
use crate::ui::Window;

/// A quarter of what a desktop gives it, since a browser ends a tab that grows large.
const HISTORY_MEBIBYTES: u64 = 256;

/// Shows any failure itself. `address` is the page's without its query.
#[wasm_bindgen]
pub async fn launch(
    canvas: web_sys::HtmlCanvasElement,
    address: String,
    query: String,
    memory_mebibytes: u32,
) {
    std::panic::set_hook(Box::new(|panic| page::show_failure(&panic.to_string())));
    match open(canvas, address, &query, u64::from(memory_mebibytes) << 20).await {
        Ok(()) => {}
        Err(why) if why.kind() == ErrorKind::Gpu => page::show_failure(&why.to_string()),
        Err(why) => page::show_bad_link(&why.to_string()),
    }
}

async fn open(
    canvas: web_sys::HtmlCanvasElement,
    address: String,
    query: &str,
    memory_bytes: u64,
) -> Result<()> {
    let link = Link::parse(query)?;
    let (source, start) = (link.source()?, link.start);
    if start.is_embedded {
        page::show_embedded();
    }
    let (gpu, setup) = open_gpu(memory_bytes).await?;
    let opened = opener::first_universe(&gpu, source, &Work::default())
        .await
        .map_err(|why| link.explain(why))?;
    let browser = Browser::new(address, start.offers_recovery()).await;
    let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
    options.wgpu_options.wgpu_setup = setup.into();
    let create: eframe::AppCreator<'static> =
        Box::new(move |context| Ok(Box::new(shell(context, opened, browser, start)?)));
    let started = eframe::WebRunner::new().start(canvas, options, create).await;
    started.map_err(|thrown| page::refusal(thrown).with_kind(ErrorKind::Gpu))
}

async fn open_gpu(memory_bytes: u64) -> Result<(Gpu, egui_wgpu::WgpuSetupExisting)> {
    let instance = adapters::instance();
    let wanted = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..Default::default()
    };
    let adapter = instance
        .request_adapter(&wanted)
        .await
        .map_err(|why| error!(Gpu, "the browser offers no GPU: {why}"))?;
    let options = GpuOptions {
        memory_bytes: Some(memory_bytes),
        on_failure: Some(|why| page::show_failure(&why.to_string())),
        ..GpuOptions::default()
    };
    let gpu = Gpu::on(&adapter, options).await?;
    let (device, queue) = (gpu.device.clone(), gpu.queue.clone());
    Ok((gpu, egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue }))
}

fn shell(
    context: &eframe::CreationContext<'_>,
    opened: Opened,
    browser: Browser,
    start: Start,
) -> Result<Shell> {
    let state = context
        .wgpu_render_state
        .as_ref()
        .ok_or_else(|| error!(Gpu, "the page has no renderer"))?;
    // An embedded picture looks the same to every reader.
    let storage = context.storage.filter(|_| !start.is_embedded);
    let mut preferences: Preferences =
        storage.and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY)).unwrap_or_default();
    preferences.history_mebibytes.get_or_insert(HISTORY_MEBIBYTES);
    let mut app = App::new(opened, preferences, Box::new(browser))?;
    app.begin(start);
    mailbox::wake_with(&context.egui_ctx);
    Ok(Shell::new(Window::new(&context.egui_ctx, state.target_format, app, || None)))
}
