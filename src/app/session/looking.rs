//! Commands that change what the picture shows.

use super::Session;
use crate::life::Result;
use crate::options::{Options, ViewOptions};
use crate::view::look::LENS_POINTS;
use crate::view::{View, ViewMode, Zoom};

impl Session {
    pub fn view(&self) -> View {
        self.viewer.view(&self.setup(), self.services.preferences.borrow().taste())
    }

    /// Gives every option that it takes to show what is on screen, at this pace.
    pub(super) fn capture_view(&self) -> ViewOptions {
        let pace = ViewOptions {
            paused: Some(!self.playback.is_running),
            speed: self.playback.chosen_speed,
            ..ViewOptions::default()
        };
        let preferences = self.services.preferences.borrow();
        pace.or(self.viewer.capture()).or(preferences.taste()).or(ViewOptions::usual())
    }

    pub fn points_per_cell(&self) -> f64 {
        self.viewer.viewport().camera.pixels_per_cell / self.inspector.pixels_per_point
    }

    /// Only what the user changes here becomes a preference. What a scene or a link asks for never does.
    pub(super) fn change_picture(&mut self, changes: ViewOptions) {
        self.viewer.choose(changes);
        let chosen = &mut self.services.preferences.borrow_mut().view;
        *chosen = changes.taste().or(*chosen);
    }

    pub(in crate::app) fn toggle_exact(&mut self) {
        let usual = ViewOptions::usual();
        let (smooth, afterglow) = match self.view().style.is_blended() {
            true => (Some(false), Some(0)),
            false => (usual.smooth, usual.afterglow),
        };
        self.change_picture(ViewOptions { smooth, afterglow, ..ViewOptions::default() });
    }

    pub(in crate::app) fn toggle_calm(&mut self) {
        let calm = Some(!self.view().style.calm);
        self.change_picture(ViewOptions { calm, ..ViewOptions::default() });
    }

    pub(in crate::app) fn toggle_activity(&mut self) {
        let is_on = self.viewer.look().mode == ViewMode::Activity;
        let mode = Some(if is_on { ViewMode::Auto } else { ViewMode::Activity });
        self.change_picture(ViewOptions { mode, ..ViewOptions::default() });
    }

    pub fn shows_lens(&self) -> bool {
        self.is_lens_flipped != self.stop().is_some_and(|stop| stop.shows_lens())
            && !self.conceals()
    }

    pub(in crate::app) fn toggle_lens(&mut self) {
        self.is_lens_flipped ^= true;
        self.viewer.fold.is_wanted &= !self.shows_lens();
        if self.shows_lens() && self.points_per_cell() < LENS_POINTS {
            self.viewer.show(Zoom::Close);
        }
    }

    /// Leaves the tour, the surface and the lens, and lets go of whatever the camera follows.
    pub(in crate::app) fn return_to_plain_view(&mut self) {
        self.is_lens_flipped = false;
        self.viewer.fold.is_wanted = false;
        self.viewer.stop_pursuing();
        self.end_tour();
    }

    pub(super) fn move_camera(&mut self, seconds: f64) -> Result<()> {
        if self.playback.is_running {
            self.viewer.fold.sway(seconds);
        }
        if let Some(remark) = self.viewer.advance(seconds, self.documents.open().universe())? {
            self.tell(remark);
        }
        Ok(())
    }
}
