//! One frame of the window: move the application on, lay out the parts, and pass on their commands.

use egui::{Panel, Ui, ViewportCommand};
use web_time::Instant;

use super::canvas::CanvasView;
use super::charts::Charted;
use super::drawer::Drawer;
use super::gallery::Gallery;
use super::input_queue::InputQueue;
use super::library::LibraryWindow;
use super::line_prompt::LinePrompt;
use super::map::{self, MapLook, MapView};
use super::panel::{self, SidePanel};
use super::path_prompt::PathPrompt;
use super::preview::PreviewDialog;
use super::tour_editor::TourStrip;
use super::widgets::editing;
use super::widgets::is_narrow;
use super::{
    about, caption, census, charts, dialogs, figure, film, fonts, help, hints, menus, shortcuts,
    speaker, stage_buttons, stage_panels, theme, timeline, touch,
};
use crate::app::hints::Hint;
use crate::app::{Action, App, Command, SessionCommand};
use crate::formats::file::write;
use crate::formats::image::Image;
use crate::gpu::{Readback, kernels};
use crate::life::{PerTwin, Result, Size};
use crate::render::Frame;

/// After a longer pause than this, time simply resumes.
const LONGEST_FRAME_SECONDS: f64 = 2.0;
/// In the first frames no time passes, and only the picture's own kernels are compiled. On a
/// software adapter the others would keep the first picture back for a second.
const TIMELESS_FRAMES: u64 = 4;

/// The application, with the state of each part of its window.
pub struct Window {
    pub app: App,
    pub input: InputQueue,
    canvas: CanvasView,
    map: MapView,
    panel: SidePanel,
    drawer: Drawer,
    library: LibraryWindow,
    gallery: Gallery,
    tour_strip: TourStrip,
    system_fonts: fn() -> fonts::SystemFonts,
    prompt: PathPrompt,
    line_prompt: LinePrompt,
    preview: PreviewDialog,
    /// This is the serial number of the last scene whose text was checked against the fonts.
    proofread: Option<u64>,
    last_tick: Instant,
    /// Time that has passed but has not been drawn yet.
    undrawn_seconds: f64,
    /// Unknown at first: the last run may have ended on the stage, and its window is restored.
    is_fullscreen: Option<bool>,
    title: String,
}

/// A click or a tap brings the picture back.
fn blank_ui(ui: &mut Ui, app: &App) {
    ui.painter().rect_filled(ui.ctx().content_rect(), 0.0, egui::Color32::BLACK);
    ui.ctx().set_cursor_icon(egui::CursorIcon::None);
    if ui.input(|input| input.pointer.any_click()) {
        app.send(Action::Blank);
    }
}

impl Window {
    /// `format` is that of the surface.
    pub fn new(
        ctx: &egui::Context,
        format: wgpu::TextureFormat,
        app: App,
        system_fonts: fn() -> fonts::SystemFonts,
    ) -> Self {
        fonts::install(ctx);
        theme::apply(ctx);
        Self {
            canvas: CanvasView::new(app.gpu(), format, system_fonts),
            map: MapView::new(app.gpu(), format),
            app,
            input: InputQueue::new(ctx),
            panel: SidePanel::default(),
            drawer: Drawer::default(),
            library: LibraryWindow::default(),
            gallery: Gallery::default(),
            tour_strip: TourStrip::default(),
            system_fonts,
            prompt: PathPrompt::default(),
            line_prompt: LinePrompt::default(),
            preview: PreviewDialog::default(),
            proofread: None,
            last_tick: Instant::now(),
            undrawn_seconds: 0.0,
            is_fullscreen: None,
            title: String::new(),
        }
    }

    /// Runs in every frame, even one that is not drawn.
    pub fn tick(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.app.may_close() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.app.send(Action::Quit);
        }
        let seconds = std::mem::replace(&mut self.last_tick, Instant::now())
            .elapsed()
            .as_secs_f64()
            .min(LONGEST_FRAME_SECONDS);
        let seconds = if ctx.cumulative_frame_nr() < TIMELESS_FRAMES { 0.0 } else { seconds };
        if ctx.cumulative_frame_nr() == TIMELESS_FRAMES {
            self.app.gpu().compile_ahead(kernels::common().into());
        }
        self.undrawn_seconds += seconds;
        self.app.tick(seconds);
        if let Some((scene, file)) = self.app.exports.wanted_film.take() {
            let (gpu, fonts) = (self.app.gpu().clone(), (self.system_fonts)());
            self.app.export_drawing(file, async move |file, work| {
                film::film_tour(*scene, file, &gpu, fonts, work).await
            });
        }
        if let Some((figure, format, file)) = self.app.exports.wanted_figure.take() {
            let (gpu, fonts) = (self.app.gpu().clone(), (self.system_fonts)());
            self.app.export_drawing(file, async move |file, work| {
                let bytes = figure::bytes_of(&figure, format, &gpu, fonts, &work.worker).await?;
                write(file, &work, move |out| Ok(out.write_all(&bytes)?)).await
            });
        }
        if self.app.may_close() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        self.schedule_frame(ctx);
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        if !self.app.modal.is_dialog() {
            shortcuts::take_commands(ctx, &self.app)
                .into_iter()
                .for_each(|command| self.app.send(command));
        }
        self.app.obey();
        self.app.shown.is_touched |= touch::has_touched_controls(ctx, self.canvas.rect);
        theme::set_roomy(ctx, self.app.shown.is_touched || is_narrow(ctx));
        touch::follow_swipe(ctx);
        if self.app.modal.is_blank() {
            blank_ui(ui, &self.app);
        } else {
            self.panels_ui(ui);
            egui::CentralPanel::default()
                .frame(egui::Frame::NONE)
                .show(ui, |ui| self.canvas_ui(ui));
            self.overlays_ui(ctx);
        }
        self.proofread(ctx);
        self.app.obey();
        self.update_viewport(ctx);
        self.schedule_frame(ctx);
    }

    fn panels_ui(&mut self, ui: &mut Ui) {
        let app = &self.app;
        let is_editing_tour = app.session.tour_editor.is_some();
        if !app.session.is_on_stage
            && !app.shown.is_embedded
            && (is_editing_tour || !app.session.conceals())
        {
            Panel::top("menus").show(ui, |ui| menus::menu_bar_ui(ui, app));
            if is_narrow(ui.ctx()) {
                self.drawer.ui(ui, app, &mut self.panel);
            } else {
                Panel::right("side")
                    .resizable(false)
                    .exact_size(panel::WIDTH)
                    .show(ui, |ui| self.panel.ui(ui, app, false));
                if app.map().is_none() {
                    Panel::bottom("timeline")
                        .resizable(false)
                        .show(ui, |ui| timeline::timeline_ui(ui, app));
                }
            }
            if is_editing_tour {
                Panel::bottom("tour").resizable(false).show(ui, |ui| self.tour_strip.ui(ui, app));
            }
            if let Some(map) = app.map() {
                Panel::top("map").resizable(false).show(ui, |ui| map::toolbar_ui(ui, app, map));
            }
        }
        let ages = self.canvas.age_range();
        if app.session.is_on_stage && app.shown.stage_sliders {
            stage_panels::stage_sliders_ui(ui, app);
        }
        match app.session.watching.charts {
            _ if app.session.conceals() || app.map().is_some() => {}
            false => editing(app, app.session.chances(), SessionCommand::SetChances, |chances| {
                let staging = app.session.stop().map(|stop| stop.staging).unwrap_or_default();
                stage_panels::step_panel_ui(ui, staging, chances, Charted::of(app, ages));
            }),
            true if app.session.is_on_stage => stage_panels::stage_charts_ui(ui, app, ages),
            true => {
                let panel =
                    Panel::bottom("charts").resizable(false).exact_size(charts::height(ui.ctx()));
                panel.show(ui, |ui| charts::charts_ui(ui, app, ages));
            }
        }
        speaker::caption_of(app).iter().for_each(|caption| caption::band_ui(ui, caption));
    }

    /// A browser draws what the fonts lack by its own means.
    fn proofread(&mut self, ctx: &egui::Context) {
        let document = self.app.session.document();
        if self.proofread.replace(document.scene_serial()) != Some(document.scene_serial())
            && !self.app.gpu().is_in_browser()
            && let Some(complaint) = fonts::complaint_about(ctx, document.scene())
        {
            self.app.send(Command::Tell(complaint));
        }
    }

    fn canvas_ui(&mut self, ui: &mut Ui) {
        self.canvas.take_room(ui, &mut self.app);
        let seconds = std::mem::take(&mut self.undrawn_seconds);
        let frames = match self.app.map() {
            Some(map) => self.map.ui(ui, self.canvas.rect, &self.app, map, seconds).map(|()| None),
            None => {
                let response = self.canvas.take_input(ui, &mut self.app);
                self.canvas.paint(ui, &response, &self.app, seconds).map(Some)
            }
        };
        match (frames, self.app.wanted_picture()) {
            (frames, Some(size)) => {
                let picture = frames.and_then(|frames| self.capture(frames, size));
                self.app.accept_picture(picture);
            }
            (Err(error), None) => self.app.send(Command::ShowError(error)),
            (Ok(_), None) => {}
        }
    }

    /// Takes a picture of the map, or of the `frames` that have just been painted.
    fn capture(&mut self, frames: Option<PerTwin<Frame>>, size: Size) -> Result<Readback<Image>> {
        let app = &self.app;
        let mut painted = Ok(());
        let picture = match (frames, app.map()) {
            (Some(frames), _) => self.canvas.capture(app, &frames, size),
            (None, map) => self.canvas.offscreen.capture_ui(size, 1.0, |ui| {
                painted = map
                    .iter()
                    .try_for_each(|map| self.map.paint(ui.painter(), MapLook::of(app), map));
            }),
        };
        painted.and(picture)
    }

    fn overlays_ui(&mut self, ctx: &egui::Context) {
        let app = &self.app;
        self.gallery.ui(ctx, app);
        self.library.ui(ctx, app, self.canvas.rect);
        census::census_ui(ctx, app, self.canvas.rect);
        help::help_ui(ctx, app);
        about::about_ui(ctx, app);
        speaker::notes_ui(ctx, app, self.canvas.rect);
        // The open drawer leaves so little of the picture that a hint would cover it.
        if !(self.drawer.is_open && is_narrow(ctx)) {
            self.drawer.is_open = hints::hint_ui(ctx, app, self.canvas.rect) == Some(Hint::Slide);
        }
        stage_buttons::stage_buttons_ui(ctx, app, self.canvas.rect);
        dialogs::banners_ui(ctx, app, self.canvas.rect);
        dialogs::question_ui(ctx, app);
        self.prompt.ui(ctx, app);
        self.line_prompt.ui(ctx, app);
        self.preview.ui(ctx, app);
    }

    fn update_viewport(&mut self, ctx: &egui::Context) {
        let stage = self.app.session.is_on_stage;
        if self.is_fullscreen.replace(stage) != Some(stage) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(stage));
        }
        let title = format!("{} - Senesce", self.app.session.document().title());
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn schedule_frame(&self, ctx: &egui::Context) {
        if let Some(seconds) = if self.input.is_empty() { self.app.next_frame() } else { Some(0.0) }
        {
            ctx.request_repaint_after_secs(seconds as f32);
        }
    }
}
