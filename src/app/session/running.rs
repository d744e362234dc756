//! Commands that move through time, and the sliders.

use super::playback::Demands;
use super::{Session, SessionCommand};
use crate::app::document::counts::Counts;
use crate::app::document::{Change, Document, Documents, Retraced};
use crate::life::engine::LAST_GENERATION;
use crate::life::{Chances, Result, Setup};

/// Slider changes that come closer together than this are one drag.
const DRAG_SECONDS: f64 = 0.7;

impl Session {
    pub(in crate::app) fn go_or_stop(&mut self) {
        if self.playback.is_moving() {
            self.playback.stop();
        } else {
            self.playback.is_running = true;
        }
    }

    pub(in crate::app) fn step(&mut self, generations: u64) {
        self.playback.step(self.timeline().generation(), generations);
    }

    pub(in crate::app) fn take_large_step(&mut self) {
        let generations = self.services.preferences.borrow().large_step;
        self.step(generations);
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
        travel: fn(&mut Documents) -> Result<Retraced>,
    ) -> Result<()> {
        self.playback.stop();
        self.editor.let_go();
        self.remember_viewpoint();
        match travel(&mut self.documents)? {
            Retraced::Cells => {}
            Retraced::Document => self.recall_viewpoint(),
            Retraced::Tour => {
                self.end_tour();
                if self.tour_editor.is_some() {
                    return Ok(());
                }
                // Nothing else on screen shows what has changed.

                let steps = self.own_steps().len();
                self.tell(format!(
                    "The tour has {steps} step{} now.",
                    if steps == 1 { "" } else { "s" }
                ));
            }
        }
        Ok(())
    }

    pub(in crate::app) fn set_speed(&mut self, speed: f64) {
        self.playback.choose_speed(Some(speed));
        self.player.iter_mut().for_each(|player| player.release_speed());
    }

    /// Moves the sliders as the user does, which takes them out of a tour's hands.
    pub(super) fn slide_chances(&mut self, chances: Chances) -> Result<()> {
        self.player.iter_mut().for_each(|player| player.release_chances());
        if chances.birth > 0.0 && !self.setup().is_bounded() {
            self.offer_edges("Spontaneous birth", move |session| {
                // The slider may have moved on since it first asked.
                if session.chances().birth == 0.0 {
                    session.send(SessionCommand::SetChances(chances));
                }
            });
            return Ok(());
        }
        self.set_chances(chances, Change::Laws)
    }

    pub(super) fn set_chances(
        &mut self,
        chances: Chances,
        change: fn(Setup) -> Change,
    ) -> Result<()> {
        let twin = self.timeline().twin_changed_by(&change(self.setup()));
        let before = *self.timeline().universes().get(twin).setup();
        let after = before.with_chances(chances);
        if after == before {
            return Ok(());
        }
        self.change(change(after))?;
        let continues = std::mem::take(&mut self.playback.seconds_since_slider) < DRAG_SECONDS;
        let generation = self.timeline().generation();
        self.timeline_mut().charts_mut(twin).mark(
            generation,
            before.chances,
            after.chances,
            continues,
        );
        Ok(())
    }

    /// Counts and steps the universe for one frame.
    pub(super) fn play(&mut self, seconds: f64, is_shown: bool) -> Result<()> {
        if self.has_job() {
            return Ok(());
        }
        if self.player.is_none() {
            self.playback.keep_pace(self.points_per_cell());
        }
        let watching = self.watched();
        let is_moving = self.playback.is_running || self.playback.goal.is_some();
        let Document { timeline, counts, .. } = self.documents.open_mut();
        for counts in counts.iter_mut().take(timeline.universes().values().count()) {
            counts.update(
                timeline,
                watching,
                seconds,
                is_moving && !self.is_asking,
                self.services.platform.worker(),
            )?;
        }
        // The panel can be seen behind a question, so it gets its counts. All else waits for the answer.
        if self.is_asking {
            return Ok(());
        }
        let ending = counts.iter_mut().filter_map(Counts::take_new_ending).min();
        if let Some(generation) = ending.filter(|_| watching.ending) {
            self.playback.stop();
            self.send(SessionCommand::GoToGeneration(generation));
        }
        let demands = Demands { watching, calm: self.view().style.calm, is_shown };
        self.playback
            .advance(self.documents.open_mut(), seconds, demands)
            .inspect_err(|_| self.playback.stop())
    }
}
