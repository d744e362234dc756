//! Carries out what the tour player asks for.

use super::{Event, Session, SessionCommand};
use crate::app::document::Change;
use crate::life::{Climate, Engine, Result};
use crate::options::TwinOptions;
use crate::scene::place::Place;
use crate::scene::player::{Controls, TourPlayer};
use crate::scene::tour::{Stop, Tour};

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
            chances: self.timeline().universes().a.setup().chances,
        }
    }

    /// Starts `tour` at the stop with this index.
    pub(in crate::app) fn start_tour(
        &mut self,
        tour: Tour,
        index: usize,
        plays_itself: bool,
    ) -> Result<()> {
        self.end_tour();
        self.editor.selection = None;
        self.editor.held = None;
        self.events.push(Event::TourStarted);
        self.tour_home = self.document().id();
        self.go_to_stop(TourPlayer::new(tour, plays_itself, &self.viewer), index)
    }

    /// Starts the tour that is being edited, or else the open document's.
    fn start_own_tour(&mut self, index: usize, plays_itself: bool) -> Result<()> {
        self.return_to_edited_tour();
        let tour = Tour::of(self.document().scene());
        let index = index.min(tour.stops.len() - 1);
        self.start_tour(tour, index, plays_itself)
    }

    pub fn end_tour(&mut self) {
        self.player = None;
        self.rehearsals = Default::default();
        self.viewer.leave_tour();
    }

    /// Makes any cut that the stop needs, and then goes on to it.
    fn go_to_stop(&mut self, player: TourPlayer, index: usize) -> Result<()> {
        let scene = match (player.cut_before(index), self.documents.place_of(self.tour_home)) {
            (None, _) => return self.go_to_stops_generation(player, index),
            (Some(Place::Home), Some(place)) => {
                self.bring_forward(place);
                return self.go_to_stops_generation(player, index);
            }
            (Some(place), _) => place.scene().unwrap_or(&player.tour().home).clone(),
        };
        // If the scene cannot be opened, the tour must not try again in every frame.
        self.player.iter_mut().for_each(|player| player.plays_itself = false);
        self.open_scene(scene, move |session| {
            if player.tour().stops[index].place == Place::Home {
                session.tour_home = session.document().id();
            }
            session.go_to_stops_generation(player, index)
        });
        Ok(())
    }

    fn go_to_stops_generation(&mut self, player: TourPlayer, index: usize) -> Result<()> {
        let stop = &player.tour().stops[index];
        let Some(generation) = stop.first_generation() else {
            return self.enter_stop(player, index);
        };
        self.player.iter_mut().for_each(|player| player.plays_itself = false);
        // A universe that has only just been opened at that generation needs nothing more.
        let is_fresh = stop.place != Place::Home && !self.timeline().has_own_changes();
        if is_fresh && self.timeline().generation() == generation {
            return self.enter_stop(player, index);
        }
        self.reach_generation(stop.place.clone(), generation, move |session| {
            session.send_first(SessionCommand::EnterStop(Box::new(player), index));
            Ok(())
        })
    }

    pub(super) fn enter_stop(&mut self, mut player: TourPlayer, index: usize) -> Result<()> {
        // Whatever an earlier stop has set off is over.
        self.launch = None;
        let wanted = player.tour().stops[index].first_generation();
        // The user has cancelled the replay that led there.
        if wanted.is_some_and(|generation| generation != self.timeline().generation()) {
            return Ok(());
        }
        let mut controls = self.controls();
        let universe = &self.documents.open().timeline.universes().a;
        let continues_twins = self.has_twins()
            && self
                .stop()
                .is_some_and(|before| player.tour().stops[index].continues_twins_of(before));
        let generations = player.enter(index, &mut self.viewer, universe, &mut controls);
        self.events.push(Event::StopEntered { map: player.stop().staging.map });
        let stop = player.stop().clone();
        if stop.staging.ask == Some(true) && !player.plays_itself && self.tour_editor.is_none() {
            self.events.push(Event::WordWanted);
        }
        let next = player.tour().stops.get(index + 1).cloned();
        self.player = Some(player);
        self.tour_editor.iter_mut().for_each(|editor| editor.selected = Some(index));
        if let Some(climate) = stop.climate.clone() {
            self.show_tours_climate(climate)?;
        }
        if !self.document().has_unsaved_future() {
            self.set_chances(controls.chances, Change::TourLaws)?;
        }
        if let Some((next, generation)) =
            next.and_then(|next| Some((next.place.clone(), next.first_generation()?)))
            && !(next == stop.place && generation == self.timeline().generation())
        {
            self.rehearse(&next, generation);
        }
        self.is_lens_flipped = false;
        if !controls.is_running {
            self.playback.stop();
        }
        let generation = stop
            .staging
            .generation
            .unwrap_or(self.timeline().generation())
            .saturating_add_signed(generations);
        if let Some(twins) = stop.twins {
            self.watching.difference = twins.shows_difference();
            if !continues_twins && (twins.are_asked_for() || self.timeline().ends_in_twins()) {
                self.playback.stop();
                self.send_first(SessionCommand::StageTwins {
                    twins: Box::new(twins),
                    generation,
                    runs: controls.is_running,
                });
                return Ok(());
            }
        }
        if generations < 0 {
            self.go_to_generation(generation)?;
        } else if generations > 0 {
            self.step(generations.unsigned_abs());
        }
        self.playback.is_running = controls.is_running;
        Ok(())
    }

    /// Twins that lie further on in history would appear by themselves, so the future goes too.
    pub(super) fn stage_twins(
        &mut self,
        twins: TwinOptions,
        generation: u64,
        runs: bool,
    ) -> Result<()> {
        self.without_twin_b(move |session| {
            session.timeline_mut().branch();
            session.drop_twin_b()?;
            session.set_off(twins, generation, runs);
            session.continue_launch()
        })
    }

    pub(super) fn show_tours_climate(&mut self, climate: Climate) -> Result<()> {
        if climate == self.timeline().universes().a.climate() {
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
        self.rehearsals.poll();
        let mut controls = self.controls();
        let Some(player) = self.player.as_mut().filter(|_| is_free) else { return Ok(()) };
        let next = player.advance(seconds, &self.viewer, &mut controls);
        let next = next.map(|index| (player.clone(), index));
        self.playback.speed = controls.speed;
        if controls.chances != self.controls().chances && self.document().has_unsaved_future() {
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
        let Some(player) = &mut self.player else { return self.start_own_tour(0, false) };
        player.plays_itself = false;
        match player.index().checked_add_signed(steps) {
            Some(index) if index < player.tour().stops.len() => self.go_to_step(index),
            _ => Ok(()),
        }
    }

    /// An index beyond the end stands for the last step.
    pub(in crate::app) fn go_to_step(&mut self, index: usize) -> Result<()> {
        let Some(player) = &mut self.player else { return self.start_own_tour(index, false) };
        player.plays_itself = false;
        let (player, last) = (player.clone(), player.tour().stops.len() - 1);
        self.go_to_stop(player, index.min(last))
    }

    pub(in crate::app) fn play_tour(&mut self) -> Result<()> {
        match &mut self.player {
            Some(player) if player.plays_itself || !player.is_at_the_end() => {
                player.plays_itself ^= true;
                Ok(())
            }
            _ => self.start_own_tour(0, true),
        }
    }
}
