//! One frame of the window: move the session on, lay out the parts, and do what it asks.

use std::path::Path;

use anyhow::Result;
use egui::{Panel, Ui, ViewportCommand};
use web_time::Instant;

use super::canvas::{CanvasView, shot_of};
use super::library::LibraryWindow;
use super::panel::{self, SidePanel, sliders};
use super::path_prompt::PathPrompt;
use super::projector::Projector;
use super::recorder::Recorder;
use super::{charts, dialogs, menus, shortcuts, theme, timeline};
use crate::app::session::Request;
use crate::app::{Action, Command, PathPurpose, Session};
use crate::formats::atomic_file;
use crate::formats::image::write_png;

/// After a longer pause than this, time simply resumes.
const LONGEST_FRAME_SECONDS: f64 = 2.0;

pub struct Window {
    pub session: Session,
    canvas: CanvasView,
    panel: SidePanel,
    library: LibraryWindow,
    prompt: Option<PathPrompt>,
    recorder: Option<Recorder>,
    last_tick: Instant,
    /// Time that has passed but has not been drawn yet.
    undrawn_seconds: f64,
    /// Unknown at first: the last run may have ended on the stage, and its window is restored.
    is_fullscreen: Option<bool>,
    title: String,
    may_close: bool,
}

impl Window {
    pub fn new(ctx: &egui::Context, format: wgpu::TextureFormat, session: Session) -> Self {
        theme::apply(ctx);
        Self {
            canvas: CanvasView::new(session.world.universe().gpu(), format),
            session,
            panel: SidePanel::default(),
            library: LibraryWindow::default(),
            prompt: None,
            recorder: None,
            last_tick: Instant::now(),
            undrawn_seconds: 0.0,
            is_fullscreen: None,
            title: String::new(),
            may_close: false,
        }
    }

    fn take_input(&mut self, ctx: &egui::Context) {
        if self.prompt.is_none() && self.session.question.is_none() {
            shortcuts::take_commands(ctx).into_iter().for_each(|command| self.session.run(command));
        }
        if let Some(path) =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.session.run(Command::UsePath(PathPurpose::Load, path));
        }
    }

    fn layout_ui(&mut self, ui: &mut Ui, seconds: f64) {
        let session = &mut self.session;
        if !session.shown.stage && !session.director.conceals() {
            Panel::top("menus").show(ui, |ui| menus::menu_bar_ui(ui, session));
            Panel::right("side")
                .resizable(false)
                .exact_size(panel::WIDTH)
                .show(ui, |ui| self.panel.ui(ui, session));
            Panel::bottom("timeline")
                .resizable(false)
                .show(ui, |ui| timeline::timeline_ui(ui, session));
        }
        if session.monitor.charts_are_open && !session.director.conceals() {
            Panel::bottom("charts")
                .resizable(false)
                .exact_size(charts::HEIGHT)
                .show(ui, |ui| charts::charts_ui(ui, session));
        }
        let central = egui::CentralPanel::default().frame(egui::Frame::NONE);
        let drawn = central.show(ui, |ui| self.canvas.ui(ui, session, seconds)).inner;
        session.report(drawn.map_err(Into::into));

        let ctx = ui.ctx();
        if session.shown.stage_sliders && session.shown.stage {
            stage_sliders_ui(ctx, session, self.canvas.rect);
        }
        self.library.ui(ctx, session);
        menus::help_ui(ctx, &mut session.shown.help);
        dialogs::banners_ui(ctx, session, self.canvas.rect, self.recorder.is_some());
        dialogs::question_ui(ctx, session);
        self.prompt.take_if(|prompt| !prompt.ui(ctx, session));
    }

    fn serve_requests(&mut self, ctx: &egui::Context) {
        for request in std::mem::take(&mut self.session.requests) {
            let served = self.serve(ctx, request);
            self.session.report(served);
            ctx.request_repaint();
        }
    }

    fn serve(&mut self, ctx: &egui::Context, request: Request) -> Result<()> {
        match request {
            Request::AskPath(purpose) => {
                self.prompt = Some(PathPrompt::new(purpose, &self.session))
            }
            Request::SetClipboard(text) => ctx.copy_text(text),
            Request::ReadClipboard => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Request::SavePicture(path) => self.save_picture(&path)?,
            Request::StartRecording(path) => {
                self.recorder = Some(Recorder::start(path, shot_of(&self.session))?)
            }
            Request::ToggleRecording if self.recorder.is_some() => self.stop_recording()?,
            Request::ToggleRecording => {
                self.prompt = Some(PathPrompt::new(PathPurpose::Film, &self.session))
            }
            Request::NewPicture => self.canvas.reset_ranges(),
            Request::Close => {
                self.stop_recording()?;
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    fn save_picture(&mut self, path: &Path) -> Result<()> {
        let shot = shot_of(&self.session);
        let image = Projector::new(shot.universe.gpu()).shoot(shot, 0.0)?;
        atomic_file::write(path, |out| write_png(out, image.size, [Ok(image)]))?;
        self.session.tell(format!("Saved {}.", path.display()));
        Ok(())
    }

    fn record(&mut self, seconds: f64) -> Result<()> {
        match self
            .recorder
            .as_mut()
            .map(|recorder| recorder.record(shot_of(&self.session), seconds))
        {
            None | Some(Ok(true)) => Ok(()),
            Some(ended) => self.stop_recording().and(ended.map(drop)),
        }
    }

    fn stop_recording(&mut self) -> Result<()> {
        if let Some(recorder) = self.recorder.take() {
            self.session.tell(format!("Saved {}.", recorder.finish()?.display()));
        }
        Ok(())
    }

    fn update_viewport(&mut self, ctx: &egui::Context) {
        let stage = self.session.shown.stage;
        if self.is_fullscreen.replace(stage) != Some(stage) {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(stage));
        }
        let title = format!("{} - Senesce", self.session.identity().title());
        if title != self.title {
            self.title.clone_from(&title);
            ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn schedule_frame(&self, ctx: &egui::Context) {
        if let Some(seconds) =
            if self.recorder.is_some() { Some(0.0) } else { self.session.next_frame() }
        {
            ctx.request_repaint_after_secs(seconds as f32);
        }
    }
}

fn stage_sliders_ui(ctx: &egui::Context, session: &mut Session, canvas: egui::Rect) {
    let area = egui::Area::new(egui::Id::unique("stage sliders")).pivot(egui::Align2::RIGHT_CENTER);
    area.fixed_pos(canvas.right_center() - egui::vec2(20.0, 0.0)).show(ctx, |ui| {
        let size = (canvas.height() / 42.0).max(14.0);
        let style = ui.style_mut();
        style.text_styles.values_mut().for_each(|font| font.size = size);
        style.spacing.slider_width = size * 9.0;
        style.spacing.interact_size = egui::vec2(4.2, 1.5) * size;
        egui::Frame::popup(ui.style()).inner_margin(size * 0.7).show(ui, |ui| {
            sliders::speed_ui(ui, session);
            sliders::chances_ui(ui, session);
        });
    });
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        // With the device gone, nothing can be drawn; the launcher reports why.
        if self.session.world.universe().gpu().check().is_err() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
            return;
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.session.run(Action::Quit);
        }
        // Asking the display is a round trip, and only a moving window needs the answer again.
        if ctx.cumulative_frame_nr().is_multiple_of(256) {
            let monitor = frame
                .winit_window()
                .and_then(|window| winit::window::Window::current_monitor(window));
            if let Some(millihertz) = monitor
                .and_then(|monitor| monitor.refresh_rate_millihertz())
                .filter(|&rate| rate >= 24_000)
            {
                self.session.runner.frame_seconds = 1000.0 / f64::from(millihertz);
            }
        }
        let seconds = std::mem::replace(&mut self.last_tick, Instant::now())
            .elapsed()
            .as_secs_f64()
            .min(LONGEST_FRAME_SECONDS);
        self.undrawn_seconds += seconds;
        self.session.tick(seconds);
        self.serve_requests(ctx);
        self.schedule_frame(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        if self.session.world.universe().gpu().check().is_err() {
            ui.ctx().request_repaint();
            return;
        }
        let ctx = &ui.ctx().clone();
        let seconds = std::mem::take(&mut self.undrawn_seconds);
        self.take_input(ctx);
        self.layout_ui(ui, seconds);
        self.serve_requests(ctx);
        let recorded = self.record(seconds);
        self.session.report(recorded);
        self.update_viewport(ctx);
        self.schedule_frame(ctx);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.session.current_preferences());
    }

    /// A panel that reopens as it was left would not be calm.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
