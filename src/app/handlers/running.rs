//! Commands that move through time, and the sliders.

use crate::app::App;
use crate::app::document::{Change, Documents};
use crate::life::engine::LAST_GENERATION;
use crate::life::{Chances, Result};

/// Slider changes that come closer together than this are one drag.
const DRAG_SECONDS: f64 = 0.7;

impl App {
    pub(in crate::app) fn go_or_stop(&mut self) {
        let is_on_its_way = self.playback.goal.is_some() && !self.playback.is_taking_one_step();
        if let Some(map) = self.map.as_mut().filter(|_| !is_on_its_way) {
            map.is_paused ^= true;
        } else if self.playback.is_running || is_on_its_way {
            self.playback.stop();
        } else {
            self.playback.is_running = true;
        }
    }

    pub(in crate::app) fn step(&mut self, generations: u64) {
        self.playback.step(self.timeline().generation(), generations);
    }

    pub(in crate::app) fn go_to_generation(&mut self, generation: u64) -> Result<()> {
        self.playback.stop();
        let (first, last) = self.timeline().range().into_inner();
        if generation < first {
            self.tell(format!("History reaches back only to generation {first}."));
        }
        self.timeline_mut().seek_generation(generation)?;
        self.playback.goal = (generation > last).then_some(last..generation.min(LAST_GENERATION));
        Ok(())
    }

    /// Undoes or redoes.
    pub(in crate::app) fn retrace(
        &mut self,
        travel: fn(&mut Documents) -> Result<bool>,
    ) -> Result<()> {
        self.playback.stop();
        (self.editor.selection, self.editor.stroke) = (None, None);
        self.remember_view();
        if travel(&mut self.documents)? {
            self.recall_view();
        }
        Ok(())
    }

    pub(in crate::app) fn set_speed(&mut self, speed: f64) {
        self.playback.speed = speed;
        self.viewer.touring.iter_mut().for_each(|touring| touring.eases_speed = false);
    }

    /// As the user does, which takes the sliders out of a tour's hands.
    pub(super) fn slide_chances(&mut self, chances: Chances) -> Result<()> {
        self.viewer.touring.iter_mut().for_each(|touring| touring.eases_chances = false);
        self.set_chances(chances)
    }

    pub(super) fn set_chances(&mut self, chances: Chances) -> Result<()> {
        let (before, after) = (self.setup(), self.setup().with_chances(chances));
        if after != before {
            self.change(Change::Laws(after))?;
            let continues = std::mem::take(&mut self.since_slider_seconds) < DRAG_SECONDS;
            let generation = self.timeline().generation();
            self.timeline_mut().charts_mut().mark(
                generation,
                before.chances,
                after.chances,
                continues,
            );
        }
        Ok(())
    }
}
