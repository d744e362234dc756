//! The position along a tour.

use super::tour::{Sliders, Stop, Tour};
use super::{Aim, Viewer, ease};
use crate::life::Result;
use crate::sim::Universe;
use crate::view::Look;

pub struct Touring {
    pub tour: Tour,
    pub index: usize,
    pub plays_itself: bool,
    /// A slider that the user takes hold of is theirs until the next stop.
    pub eases_speed: bool,
    pub eases_chances: bool,
    /// Seconds since the move to this stop began.
    elapsed: f64,
    has_arrived: bool,
    sliders_before: Sliders,
    look_before: Look,
}

impl Touring {
    fn leaving_for(
        index: usize,
        tour: Tour,
        plays_itself: bool,
        sliders_before: Sliders,
        look_before: Look,
    ) -> Self {
        Self {
            tour,
            index,
            plays_itself,
            eases_speed: true,
            eases_chances: true,
            elapsed: 0.0,
            has_arrived: false,
            sliders_before,
            look_before,
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.plays_itself || !self.has_arrived
    }
}

impl Viewer {
    pub fn stop(&self) -> Option<&Stop> {
        self.touring.as_ref().map(|touring| &touring.tour.stops[touring.index])
    }

    /// Whether the picture must still keep its secret. It does until the camera has arrived.
    pub fn conceals(&self) -> bool {
        self.touring.as_ref().is_some_and(|touring| {
            let stops = &touring.tour.stops;
            stops[touring.index].conceal
                || (!touring.has_arrived && stops[touring.index.saturating_sub(1)].conceal)
        })
    }

    /// The caption that gives a secret away waits until the camera has arrived.
    pub fn caption(&self) -> Option<&str> {
        let stop = self.stop()?;
        Some(if self.conceals() && !stop.conceal { "" } else { &stop.caption })
    }

    /// Starts with a cut to the first stop, so that nothing is given away on the way there.
    pub fn start_tour(
        &mut self,
        tour: Tour,
        plays_itself: bool,
        universe: &Universe,
        sliders: Sliders,
    ) -> Result<()> {
        self.end_tour();
        self.touring = Some(Touring::leaving_for(0, tour, plays_itself, sliders, self.look));
        self.go_to_stop(0, universe, sliders)?;
        (self.glide, self.camera) = (None, self.target());
        Ok(())
    }

    pub fn end_tour(&mut self) {
        if let Some(touring) = self.touring.take() {
            self.look = touring.look_before;
        }
    }

    /// Does nothing beyond the last stop. `sliders` are as they stand now.
    pub fn go_to_stop(
        &mut self,
        index: usize,
        universe: &Universe,
        sliders: Sliders,
    ) -> Result<()> {
        let Some(stop) =
            self.touring.as_ref().and_then(|touring| touring.tour.stops.get(index)).cloned()
        else {
            return Ok(());
        };
        let from_block = self.scheme(true).block;
        let centre = self.find(stop.centre, universe)?;
        self.look = Look { mode: stop.view, block: stop.block };
        self.glide_to(Aim::Staged(stop.zoom, centre), stop.glide_seconds, from_block);
        self.touring =
            self.touring.take().map(|Touring { tour, plays_itself, look_before, .. }| {
                Touring::leaving_for(index, tour, plays_itself, sliders, look_before)
            });
        Ok(())
    }

    /// Moves a tour on by `seconds`, and returns `sliders` as it now wants them.
    pub fn advance_tour(
        &mut self,
        seconds: f64,
        universe: &Universe,
        mut sliders: Sliders,
    ) -> Result<Sliders> {
        let Some(touring) = self.touring.as_mut().filter(|_| self.search.is_none()) else {
            return Ok(sliders);
        };
        touring.elapsed += seconds;
        let stop = &touring.tour.stops[touring.index];
        let was_cut_to = touring.index == 0 && self.glide.is_none();
        let part = if was_cut_to { 1.0 } else { ease(touring.elapsed, stop.glide_seconds) };
        if !touring.has_arrived {
            let eased = touring.sliders_before.toward(stop, part);
            if touring.eases_speed {
                sliders.speed = eased.speed;
            }
            if touring.eases_chances && stop.chances.is_some() {
                sliders.chances = universe.setup().with_chances(eased.chances).chances;
            }
        }
        touring.has_arrived |= part >= 1.0;
        if touring.plays_itself && touring.elapsed >= stop.glide_seconds + stop.hold_seconds {
            let next = touring.index + 1;
            touring.plays_itself = next < touring.tour.stops.len();
            self.go_to_stop(next, universe, sliders)?;
        }
        Ok(sliders)
    }
}
