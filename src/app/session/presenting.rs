//! Tours, the stage and the rule lens.

use anyhow::Result;

use super::Session;
use crate::app::Command;
use crate::app::scene::presets;
use crate::app::tour::{Cue, Tour};
use crate::view::Zoom;
use crate::view::look::LENS_PIXELS;

impl Session {
    fn cue(&self) -> Cue {
        Cue { speed: self.runner.speed, chances: self.world.setup().chances }
    }

    /// Moves the camera, and with it whatever a tour is easing.
    pub(super) fn direct(&mut self, seconds: f64) -> Result<()> {
        if let Some(mut cue) = self.director.advance(seconds, self.world.universe(), self.cue())? {
            self.runner.speed = cue.speed;
            if !self.world.setup().ages {
                cue.chances.death = 0.0;
            }
            if cue.chances != self.world.setup().chances {
                self.run(Command::SetChances(cue.chances));
            }
        }
        Ok(())
    }

    pub fn shows_lens(&self) -> bool {
        self.shown.lens != self.director.stop().is_some_and(|stop| stop.lens)
            && !self.director.conceals()
    }

    pub(super) fn toggle_lens(&mut self) {
        self.shown.lens ^= true;
        if self.shows_lens() && self.director.viewport().camera.pixels_per_cell < LENS_PIXELS {
            self.director.show(Zoom::Close);
        }
    }

    fn start_tour(&mut self, tour: Tour, plays_itself: bool) -> Result<()> {
        self.shown.lens = false;
        (self.shown.library, self.shown.help, self.editor.selection) = (false, false, None);
        let paused_by_design = self
            .identity()
            .scene
            .as_ref()
            .is_some_and(|scene| scene.paused && !scene.tour.is_empty());
        self.runner.is_running |= !paused_by_design;
        Ok(self.director.start_tour(tour, plays_itself, self.world.universe(), self.cue())?)
    }

    pub(super) fn start_reveal(&mut self) -> Result<()> {
        self.start_tour(Tour::reveal(), false)
    }

    pub(super) fn move_along_tour(&mut self, steps: isize) -> Result<()> {
        let cue = self.cue();
        let Some(touring) = &mut self.director.touring else {
            return if steps > 0 {
                self.start_tour(Tour::of(self.identity().scene.as_ref()), false)
            } else {
                Ok(())
            };
        };
        touring.plays_itself = false;
        if let Some(index) = touring.index.checked_add_signed(steps) {
            self.shown.lens = false;
            self.director.go_to_stop(index, self.world.universe(), cue)?;
        }
        Ok(())
    }

    pub(super) fn play_tour(&mut self) -> Result<()> {
        match &mut self.director.touring {
            Some(touring)
                if touring.plays_itself || touring.index + 1 < touring.tour.stops.len() =>
            {
                touring.plays_itself ^= true
            }
            _ => self.start_tour(Tour::of(self.identity().scene.as_ref()), true)?,
        }
        Ok(())
    }

    pub(super) fn open_next_scene(&mut self) {
        let name = self.identity().scene.as_ref().map(|scene| scene.name.as_str());
        let presets = presets::all();
        let next = presets
            .iter()
            .position(|preset| Some(preset.scene.name.as_str()) == name)
            .map_or(0, |index| index + 1);
        self.start_opening_scene(presets[next % presets.len()].scene.clone());
    }

    /// Backs out of one thing, the smallest first.
    pub(super) fn escape(&mut self) {
        let shown = &mut self.shown;
        let closed_something = self.editor.ghost.take().is_some()
            || std::mem::take(&mut shown.help)
            || std::mem::take(&mut shown.library)
            || self.runner.errand.take().is_some()
            || self.editor.selection.take().is_some();
        if !closed_something {
            (shown.stage, shown.stage_sliders, shown.lens, self.notice) =
                (false, false, false, None);
            self.director.end_tour();
        }
    }
}
