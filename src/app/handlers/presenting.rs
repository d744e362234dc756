//! Tours, the stage and the rule lens.

use crate::app::App;
use crate::app::command::Kind;
use crate::app::viewer::tour::{Sliders, Tour};
use crate::life::Result;
use crate::view::Zoom;
use crate::view::look::LENS_POINTS;

impl App {
    fn sliders(&self) -> Sliders {
        Sliders { speed: self.playback.speed, chances: self.setup().chances }
    }

    /// Moves the camera, and with it whatever a tour is easing.
    pub(in crate::app) fn move_viewer(&mut self, seconds: f64) -> Result<()> {
        self.viewer.advance(seconds, self.documents.open().universe())?;
        // A tour changes the document, so its clock waits until that is free.
        if !self.is_free_for(Kind::OnDocument) {
            return Ok(());
        }
        let sliders =
            self.viewer.advance_tour(seconds, self.documents.open().universe(), self.sliders())?;
        self.playback.speed = sliders.speed;
        self.set_chances(sliders.chances)
    }

    pub fn shows_lens(&self) -> bool {
        self.shown.lens != self.viewer.stop().is_some_and(|stop| stop.lens)
            && !self.viewer.conceals()
    }

    pub(in crate::app) fn toggle_lens(&mut self) {
        self.shown.lens ^= true;
        let points_per_cell = self.viewer.viewport().camera.pixels_per_cell / self.pixels_per_point;
        if self.shows_lens() && points_per_cell < LENS_POINTS {
            self.viewer.show(Zoom::Close);
        }
    }

    fn own_tour(&self) -> Tour {
        Tour::of(self.document().identity().scene.as_ref())
    }

    pub(in crate::app) fn start_tour(&mut self, tour: Tour, plays_itself: bool) -> Result<()> {
        (self.shown.lens, self.shown.library, self.shown.help) = (false, false, false);
        self.editor.selection = None;
        let is_paused_by_design = self
            .document()
            .identity()
            .scene
            .as_ref()
            .is_some_and(|scene| scene.paused && !scene.tour.is_empty());
        self.playback.is_running |= !is_paused_by_design;
        self.viewer.start_tour(tour, plays_itself, self.documents.open().universe(), self.sliders())
    }

    pub(in crate::app) fn move_along_tour(&mut self, steps: isize) -> Result<()> {
        let Some(touring) = &mut self.viewer.touring else {
            return self.start_tour(self.own_tour(), false);
        };
        touring.plays_itself = false;
        let Some(index) = touring.index.checked_add_signed(steps) else { return Ok(()) };
        self.shown.lens = false;
        self.viewer.go_to_stop(index, self.documents.open().universe(), self.sliders())
    }

    pub(in crate::app) fn play_tour(&mut self) -> Result<()> {
        match &mut self.viewer.touring {
            Some(touring)
                if touring.plays_itself || touring.index + 1 < touring.tour.stops.len() =>
            {
                touring.plays_itself ^= true;
                Ok(())
            }
            _ => self.start_tour(self.own_tour(), true),
        }
    }

    /// Backs out of one thing, the smallest first.
    pub(in crate::app) fn escape(&mut self) {
        let shown = &mut self.shown;
        let closed_something = self.editor.ghost.take().is_some()
            || std::mem::take(&mut shown.help)
            || std::mem::take(&mut shown.library)
            || self.playback.goal.take().is_some()
            || self.editor.selection.take().is_some();
        if !closed_something {
            (shown.stage, shown.stage_sliders, shown.lens, self.notice) =
                (false, false, false, None);
            self.viewer.end_tour();
        }
    }
}
