//! The window as eframe drives it in a page.

use egui::{Event, PointerButton};

use super::{mailbox, page};
use crate::ui::{Window, summary};

/// Other programs on the same host share the storage, and with it eframe's usual key.
pub const PREFERENCES_KEY: &str = "senesce";

pub struct Shell {
    window: Window,
    is_pressed: bool,
    /// The address is that of the document with this id.
    addressed: u64,
}

impl Shell {
    pub fn new(window: Window) -> Self {
        Self { addressed: window.app.session.document().id(), window, is_pressed: false }
    }

    /// eframe reports a finger both as a touch and as a pointer, and each further finger too.
    fn drop_repeated_presses(&mut self, events: &mut Vec<Event>) {
        events.retain(|event| match *event {
            Event::PointerButton { button: PointerButton::Primary, pressed, .. } => {
                std::mem::replace(&mut self.is_pressed, pressed) != pressed
            }
            Event::Touch { phase: egui::TouchPhase::Cancel, .. } | Event::PointerGone => {
                self.is_pressed = false;
                true
            }
            _ => true,
        });
    }

    fn tell_the_page(&mut self) {
        let app = &self.window.app;
        // A talk and a screen that reseeds keep the address that starts them.
        let keeps_address =
            app.session.player.is_some() || app.session.reseeds() || app.shown.is_embedded;
        let document = app.session.document().id();
        if !keeps_address && std::mem::replace(&mut self.addressed, document) != document {
            page::show_query(&app.session.query_of_opening());
        }
        page::show_words(
            &app.session.document().title(),
            &summary::status(app),
            summary::message(app),
        );
        let has_unsaved_edits =
            app.session.documents.unsaved().next().is_some() || app.exports.is_recording();
        page::show_state(app.is_running(), app.session.is_on_stage, has_unsaved_edits);
    }
}

impl eframe::App for Shell {
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.drop_repeated_presses(&mut input.events);
        self.window.input.admit(&mut input.events);
    }

    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if let Err(why) = self.window.app.gpu().check() {
            return page::show_failure(&why.to_string());
        }
        mailbox::collect().into_iter().for_each(|command| self.window.app.send(command));
        if ctx.input(|input| input.viewport().visible()) != Some(false) {
            self.window.tick(ctx);
        } else if self.window.app.rest() {
            ctx.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.window.app.gpu().check().is_ok() {
            self.window.ui(ui);
            self.tell_the_page();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        if !self.window.app.shown.is_embedded {
            eframe::set_value(storage, PREFERENCES_KEY, &*self.window.app.preferences());
        }
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
