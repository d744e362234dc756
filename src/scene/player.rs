//! Plays a tour, for the window and for a film alike.
//!
//! The player moves the camera and says what the controls should be. Its owner steps the universe,
//! and puts another universe in place when a stop plays elsewhere, or at an exact generation.

use super::place::Place;
use super::tour::{Stop, Tour};
use crate::life::Chances;
use crate::options::{Options, ViewOptions};
use crate::sim::Universe;
use crate::viewer::{Viewer, ease};

/// What a tour moves besides the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    pub is_running: bool,
    pub speed: f64,
    pub chances: Chances,
}

/// The move to the present stop.
#[derive(Clone, Debug)]
struct Arrival {
    from: Controls,
    is_cut: bool,
    elapsed_seconds: f64,
    is_complete: bool,
    /// A slider that the user takes hold of is theirs until the next stop.
    eases_speed: bool,
    eases_chances: bool,
}

/// A position along a tour.
#[derive(Clone, Debug)]
pub struct TourPlayer {
    pub plays_itself: bool,
    /// This is the speaker's clock.
    pub elapsed_seconds: f64,
    tour: Tour,
    index: usize,
    /// The universe that the tour started on had these colours, and so do presets that name none.
    colours: ViewOptions,
    /// This is `None` until the first stop has been entered.
    arrival: Option<Arrival>,
}

impl TourPlayer {
    /// `viewer` shows the universe that the tour starts on.
    pub fn new(tour: Tour, plays_itself: bool, viewer: &Viewer) -> Self {
        Self {
            plays_itself,
            elapsed_seconds: 0.0,
            tour,
            index: 0,
            colours: viewer.picture.colours(),
            arrival: None,
        }
    }

    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn stop(&self) -> &Stop {
        &self.tour.stops[self.index]
    }

    pub fn is_at_the_end(&self) -> bool {
        self.index + 1 == self.tour.stops.len()
    }

    /// Carries on in an edited tour, whose stop at `index` plays where the player is.
    pub fn continue_in(&mut self, tour: Tour, index: usize) {
        (self.tour, self.index) = (tour, index);
        self.plays_itself = false;
        self.release_speed();
        self.release_chances();
    }

    pub fn is_moving(&self) -> bool {
        self.plays_itself || self.arrival.as_ref().is_some_and(|arrival| !arrival.is_complete)
    }

    /// Says whether the picture must still keep its secret. It does until the camera has arrived.
    pub fn conceals(&self) -> bool {
        let is_on_its_way = |arrival: &Arrival| !arrival.is_complete && !arrival.is_cut;
        let before = &self.tour.stops[self.index.saturating_sub(1)];
        self.stop().conceals() || (before.conceals() && self.arrival.iter().any(is_on_its_way))
    }

    /// A caption that gives a secret away waits until the camera has arrived.
    pub fn caption(&self) -> &str {
        if self.conceals() && !self.stop().conceals() { "" } else { &self.stop().caption }
    }

    pub fn release_speed(&mut self) {
        self.arrival.iter_mut().for_each(|arrival| arrival.eases_speed = false);
    }

    pub fn release_chances(&mut self) {
        self.arrival.iter_mut().for_each(|arrival| arrival.eases_chances = false);
    }

    /// Gives the place of the stop at `index`, if that is not where the player is.
    pub fn cut_before(&self, index: usize) -> Option<Place> {
        let here = if self.arrival.is_some() { &self.stop().place } else { &Place::Home };
        Some(&self.tour.stops[index].place).filter(|&there| there != here).cloned()
    }

    /// Sets off for the stop at `index`, once the universe is the right one, at the right generation.
    /// Returns the generations that the owner must step, or rewind if they are negative.
    pub fn enter(
        &mut self,
        index: usize,
        viewer: &mut Viewer,
        universe: &Universe,
        controls: &mut Controls,
    ) -> i64 {
        let changes_universe = self.cut_before(index).is_some();
        let is_cut = changes_universe || self.arrival.is_none();
        let is_forwards = is_cut || index + 1 != self.index;
        let is_new = is_cut || index != self.index;
        let pause_before = self.stop().pause().filter(|_| !is_cut);
        self.index = index;
        let stop = &self.tour.stops[index];
        if changes_universe {
            viewer.picture = viewer.picture.or(self.colours);
            controls.is_running = false;
        }
        if is_cut {
            viewer.cut_to_step(stop.view, universe);
            controls.is_running |=
                stop.place.scene().unwrap_or(&self.tour.home).view.paused != Some(true);
        } else {
            viewer.glide_to_step(stop.view, stop.glide_seconds(), universe);
        }
        let resumes = pause_before.is_some() || stop.view.paused == Some(false);
        controls.is_running = stop.pause().is_none() && (controls.is_running || resumes);
        // Easing takes real time, so from an exact generation it would not give one history.
        // Twins take their laws from each other as they part.
        if stop.staging.generation.is_some() || stop.asked_twins().is_some() {
            controls.chances = stop.chances.unwrap_or(controls.chances);
        }
        self.arrival = Some(Arrival {
            from: *controls,
            is_cut,
            elapsed_seconds: 0.0,
            is_complete: false,
            eases_speed: true,
            eases_chances: true,
        });
        // Going back takes back the generations of the last step, so its question is open again.
        match is_forwards || stop.staging.generation.is_some() {
            true if !is_new && stop.staging.generation.is_none() => 0,
            true => stop.pause().unwrap_or(0).into(),
            false => -i64::from(pause_before.unwrap_or(0)),
        }
    }

    /// Moves on by `seconds`, and eases the sliders among `controls` towards the stop's.
    /// Returns the next stop, if a tour that plays by itself is ready for it.
    pub fn advance(
        &mut self,
        seconds: f64,
        viewer: &Viewer,
        controls: &mut Controls,
    ) -> Option<usize> {
        self.elapsed_seconds += seconds;
        let arrival = self.arrival.as_mut().filter(|_| !viewer.is_searching())?;
        let stop = &self.tour.stops[self.index];
        arrival.elapsed_seconds += seconds;
        if !arrival.is_complete {
            let glide_seconds = if arrival.is_cut { 0.0 } else { stop.glide_seconds() };
            let part = ease(arrival.elapsed_seconds, glide_seconds);
            if arrival.eases_speed {
                controls.speed = speed_between(arrival.from.speed, stop.speed(), part);
            }
            if let Some(chances) = stop.chances.filter(|_| arrival.eases_chances) {
                controls.chances = chances_between(arrival.from.chances, chances, part);
            }
            arrival.is_complete = part >= 1.0;
        }
        if !self.plays_itself || arrival.elapsed_seconds < stop.seconds() {
            return None;
        }
        self.plays_itself = self.index + 1 < self.tour.stops.len();
        self.plays_itself.then_some(self.index + 1)
    }
}

fn between(from: f64, to: f64, part: f64) -> f64 {
    if part >= 1.0 { to } else { from + (to - from) * part }
}

/// Speed is felt as a ratio. A standstill and flat out need finite stand-ins for that.
fn speed_between(from: f64, to: f64, part: f64) -> f64 {
    let felt = |speed: f64| speed.clamp(0.25, 2000.0).ln();
    if part >= 1.0 { to } else { between(felt(from), felt(to), part).exp() }
}

fn chances_between(from: Chances, to: Chances, part: f64) -> Chances {
    let age = |from: u16, to: u16| between(from.into(), to.into(), part).round() as u16;
    let onset = age(from.onset, to.onset);
    Chances {
        death: between(from.death, to.death, part),
        onset,
        full: age(from.full, to.full).max(onset + 1),
        birth: between(from.birth, to.birth, part),
    }
}
