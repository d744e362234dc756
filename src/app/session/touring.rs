//! Carries out what the tour player asks for, and adds steps to the document's tour.

use super::{Event, Session, SessionCommand};
use crate::app::document::Change;
use crate::experiment::heat::Measure;
use crate::life::{Climate, Context, Engine, Result, refuse};
use crate::options::{Options, UniverseOptions, ViewOptions};
use crate::scene::player::{Controls, Cut, TourPlayer};
use crate::scene::step::Staging;
use crate::scene::tour::{Stop, Tour};
use crate::scene::{MAX_STEPS, Step, check_caption};

impl Session {
    pub fn stop(&self) -> Option<&Stop> {
        self.player.as_ref().map(TourPlayer::stop)
    }

    pub fn caption(&self) -> Option<&str> {
        self.player.as_ref().map(TourPlayer::caption)
    }

    /// Says whether a tour is hiding everything that would explain the picture.
    pub fn conceals(&self) -> bool {
        self.player.as_ref().is_some_and(TourPlayer::conceals)
    }

    fn controls(&self) -> Controls {
        Controls {
            is_running: self.playback.is_running,
            speed: self.playback.speed,
            chances: self.setup().chances,
        }
    }

    pub(in crate::app) fn start_tour(&mut self, tour: Tour, plays_itself: bool) -> Result<()> {
        self.end_tour();
        self.editor.selection = None;
        self.events.push(Event::TourStarted);
        self.tour_home = self.document().id();
        self.go_to_stop(TourPlayer::new(tour, plays_itself, &self.viewer), 0)
    }

    pub fn end_tour(&mut self) {
        self.player = None;
        self.viewer.leave_tour();
    }

    /// Makes any cut that the stop needs, and then enters it.
    fn go_to_stop(&mut self, player: TourPlayer, index: usize) -> Result<()> {
        let scene = match (player.cut_before(index), self.documents.place_of(self.tour_home)) {
            (None, _) => return self.enter_stop(player, index),
            (Some(Cut::Home), Some(place)) => {
                self.bring_forward(place);
                return self.enter_stop(player, index);
            }
            (Some(Cut::Home), None) => *player.tour().home.clone(),
            (Some(Cut::Preset(scene)), _) => scene.clone(),
        };
        // If the scene cannot be opened, the tour must not try again in every frame.
        self.player.iter_mut().for_each(|player| player.plays_itself = false);
        self.open_scene(scene, move |session| {
            if player.tour().stops[index].preset.is_none() {
                session.tour_home = session.document().id();
            }
            session.enter_stop(player, index)
        });
        Ok(())
    }

    fn enter_stop(&mut self, mut player: TourPlayer, index: usize) -> Result<()> {
        let mut controls = self.controls();
        let universe = self.documents.open().universe();
        let generations = player.enter(index, &mut self.viewer, universe, &mut controls);
        self.events.push(Event::StopEntered { map: player.stop().staging.map });
        if let Some(climate) = player.stop().climate.clone() {
            self.show_tours_climate(climate)?;
        }
        self.player = Some(player);
        self.is_lens_flipped = false;
        if !controls.is_running {
            self.playback.stop();
        }
        if generations < 0 {
            self.go_to_generation(self.timeline().generation().saturating_add_signed(generations))?;
        } else if generations > 0 {
            self.step(generations.unsigned_abs());
        }
        self.playback.is_running = controls.is_running;
        Ok(())
    }

    fn show_tours_climate(&mut self, climate: Climate) -> Result<()> {
        if climate == self.universe().climate() {
            Ok(())
        } else if self.document().has_unsaved_future() {
            // The change would discard later edits, which is for the user to allow.
            self.send(SessionCommand::SetClimate(climate));
            Ok(())
        } else {
            self.change(Change::TourClimate(climate))
        }
    }

    pub(super) fn advance_tour(&mut self, seconds: f64) -> Result<()> {
        // A tour changes the document, so its clock waits until that is free.
        let is_free = self.is_free();
        let mut controls = self.controls();
        let Some(player) = self.player.as_mut().filter(|_| is_free) else { return Ok(()) };
        let next = player.advance(seconds, &self.viewer, &mut controls);
        let next = next.map(|index| (player.clone(), index));
        self.playback.speed = controls.speed;
        if controls.chances != self.setup().chances && self.document().has_unsaved_future() {
            // Moving the sliders would discard later edits, which is for the user to allow.
            let chances = self.stop().and_then(|stop| stop.chances).unwrap_or(controls.chances);
            self.player.iter_mut().for_each(TourPlayer::release_chances);
            self.send(SessionCommand::SetChances(chances));
            return Ok(());
        }
        self.set_chances(controls.chances, Change::TourLaws)?;
        next.map_or(Ok(()), |(player, index)| self.go_to_stop(player, index))
    }

    /// Starts the tour, or moves along it. It does nothing beyond either end.
    pub(in crate::app) fn move_along_tour(&mut self, steps: isize) -> Result<()> {
        let Some(player) = &mut self.player else {
            return self.start_tour(Tour::of(self.document().scene()), false);
        };
        player.plays_itself = false;
        let player = player.clone();
        match player.index().checked_add_signed(steps) {
            Some(index) if index < player.tour().stops.len() => self.go_to_stop(player, index),
            _ => Ok(()),
        }
    }

    pub(in crate::app) fn play_tour(&mut self) -> Result<()> {
        match &mut self.player {
            Some(player)
                if player.plays_itself || player.index() + 1 < player.tour().stops.len() =>
            {
                player.plays_itself ^= true;
                Ok(())
            }
            _ => self.start_tour(Tour::of(self.document().scene()), true),
        }
    }

    /// `map` is what the map shows, if it is open.
    pub(super) fn add_step(&mut self, caption: &str, map: Option<Measure>) -> Result<()> {
        let mut scene = self.document().scene().clone();
        if scene.tour.len() == MAX_STEPS {
            refuse!(TooLarge, "a tour may have at most {MAX_STEPS} steps");
        }
        let mut laws = UniverseOptions::of_chances(self.setup().chances);
        let climate = self.universe().climate();
        if !climate.is_even() || scene.tour.iter().any(|step| step.laws.varied_ground().is_some()) {
            laws = laws.or(UniverseOptions::of_climate(climate));
        }
        scene.add_step(Step {
            caption: check_caption(caption).context("the caption is too long")?,
            view: ViewOptions { speed: Some(self.playback.speed), ..self.capture_view() }
                .except(ViewOptions::usual().colours()),
            laws,
            staging: Staging { lens: self.shows_lens().then_some(true), map, ..Staging::default() },
        })?;
        let number = scene.own_steps();
        self.documents.forget_undone();
        self.documents.open_mut().revise_scene(scene);
        // A tour that is playing has no such step, so it ends and leaves the picture as it is.
        self.is_lens_flipped = self.shows_lens();
        self.viewer.picture = self.viewer.asked_picture();
        self.end_tour();
        self.tell(format!(
            "Added step {number}. PageDown starts the tour, and File > Save scene keeps it."
        ));
        Ok(())
    }
}
