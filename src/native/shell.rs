//! The window as eframe drives it on a desktop.

use std::time::{Duration, Instant};

use super::DiskFile;
use crate::app::{Command, Purpose};
use crate::ui::Window;

/// How long the last saves may take once the system has closed the window.
const LAST_WORDS: Duration = Duration::from_secs(60);

pub struct Shell(pub Window);

impl Shell {
    fn follow_the_display(&mut self, frame: &eframe::Frame) {
        let monitor =
            frame.winit_window().and_then(|window| winit::window::Window::current_monitor(window));
        if let Some(millihertz) = monitor
            .and_then(|monitor| monitor.refresh_rate_millihertz())
            .filter(|&rate| rate >= 24_000)
        {
            self.0.app.session.playback.frame_seconds = 1000.0 / f64::from(millihertz);
        }
    }
}

impl eframe::App for Shell {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.0.input.admit(&mut input.events);
    }

    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        // With the device gone, nothing can be drawn; the launcher reports why.
        if self.0.app.gpu().check().is_err() {
            return ctx.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        // Asking the display is a round trip, and only a moving window needs the answer again.
        if ctx.cumulative_frame_nr().is_multiple_of(256) {
            self.follow_the_display(frame);
        }
        self.0.tick(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.0.app.gpu().check().is_err() {
            return ui.ctx().request_repaint();
        }
        if let Some(file) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| DiskFile::at(file.path())))
        {
            self.0.app.send(Command::UseFile(Purpose::Load, file));
        }
        self.0.ui(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &*self.0.app.preferences());
    }

    /// A logout, or a lost device, closes the window without a Quit.
    fn on_exit(&mut self) {
        let app = &mut self.0.app;
        let started = Instant::now();
        let pause = Duration::from_millis(2);
        app.shut_down();
        while !app.may_close() && started.elapsed() < LAST_WORDS {
            app.tick(pause.as_secs_f64());
            std::thread::sleep(pause);
        }
    }

    /// A panel that reopens as it was left would not be calm.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
