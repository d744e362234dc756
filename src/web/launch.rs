//! Opens the link's universe on the page's canvas.

use wasm_bindgen::prelude::*;

use super::browser::Browser;
use super::shell::{PREFERENCES_KEY, Shell};
use super::{mailbox, page};
use crate::app::App;
use crate::app::preferences::Preferences;
use crate::app::session::Prepared;
use crate::app::session::recovery::Urgency;
use crate::gpu::{Gpu, GpuOptions, adapters};
use crate::life::{ErrorKind, Result, Work, error};
use crate::scene::link::Link;
use crate::scene::opener;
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
    let source = link.recipe.source()?;
    if link.launch.is_embedded() {
        page::show_embedded();
    }
    let (gpu, setup) = open_gpu(memory_bytes).await?;
    let opened = opener::first_universe(&gpu, source, &Work::default())
        .await
        .map_err(|why| link.recipe.explain(why))?;
    let first = Prepared::new(opened, &Work::default()).await?;
    let browser = Browser::new(address, link.launch.offers_recovery()).await;
    let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
    options.wgpu_options.wgpu_setup = setup.into();
    let create: eframe::AppCreator<'static> =
        Box::new(move |context| Ok(Box::new(shell(context, first, browser, &link)?)));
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
        on_readback: Some(page::note_readback),
        ..GpuOptions::default()
    };
    let gpu = Gpu::on(&adapter, options).await?;
    watch_device(&gpu);
    let (device, queue) = (gpu.device.clone(), gpu.queue.clone());
    Ok((gpu, egui_wgpu::WgpuSetupExisting { instance, adapter, device, queue }))
}

/// wgpu listens for errors through `onuncapturederror`, which Safari 26 lacks.
fn watch_device(gpu: &Gpu) {
    let failing = gpu.clone();
    let on_error = Closure::<dyn Fn(String)>::new(move |message: String| {
        let cause = failing.fail(error!(Gpu, "the GPU reported an error: {message}"));
        page::show_failure(&cause.to_string());
    });
    if let Some(device) = gpu.device.as_webgpu() {
        page::watch_device(device, &on_error.into_js_value());
    }
}

fn stored_preferences(storage: &dyn eframe::Storage) -> Option<Preferences> {
    let preferences: Preferences = eframe::get_value(storage, PREFERENCES_KEY)?;
    Some(preferences.migrated(eframe::get_value(storage, PREFERENCES_KEY)?))
}

fn shell(
    context: &eframe::CreationContext<'_>,
    first: Prepared,
    browser: Browser,
    link: &Link,
) -> Result<Shell> {
    let state = context
        .wgpu_render_state
        .as_ref()
        .ok_or_else(|| error!(Gpu, "the page has no renderer"))?;
    // An embedded picture looks the same to every reader.
    let storage = context.storage.filter(|_| !link.launch.is_embedded());
    let mut preferences = storage.and_then(stored_preferences).unwrap_or_default();
    preferences.history_mebibytes.get_or_insert(HISTORY_MEBIBYTES);
    mailbox::wake_with(&context.egui_ctx);
    let mut app = App::new(first, preferences, Box::new(browser));
    // Where the page can be left with no question, the recovery snapshot must not lag.
    if !page::can_ask_before_leaving() {
        app.session.recovery.urgency = Urgency::Now;
    }
    app.shown.is_touched = page::has_coarse_pointer();
    app.launch(link.launch, link.view, link.twins.clone());
    Ok(Shell::new(Window::new(&context.egui_ctx, state.target_format, app, || None)))
}
