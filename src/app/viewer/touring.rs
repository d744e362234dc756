//! The position along a tour.

use super::tour::{Sliders, Stop, Tour};
use super::{Aim, Viewer, ease};
use crate::life::Result;
use crate::sim::Universe;
use crate::view::{BlockSize, Look, Style};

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
    was_cut_to: bool,
    sliders_before: Sliders,
    look_before: Look,
}

impl Touring {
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
                || (!touring.has_arrived
                    && !touring.was_cut_to
                    && stops[touring.index.saturating_sub(1)].conceal)
        })
    }

    /// The caption that gives a secret away waits until the camera has arrived.
    pub fn caption(&self) -> Option<&str> {
        let stop = self.stop()?;
        Some(if self.conceals() && !stop.conceal { "" } else { &stop.caption })
    }

    /// Starts with a cut to the stop, so that nothing is given away on the way there.
    pub fn start_tour(
        &mut self,
        tour: Tour,
        index: usize,
        plays_itself: bool,
        universe: &Universe,
        sliders: Sliders,
    ) -> Result<()> {
        self.end_tour();
        self.touring = Some(Touring {
            tour,
            index,
            plays_itself,
            eases_speed: true,
            eases_chances: true,
            elapsed: 0.0,
            has_arrived: false,
            was_cut_to: true,
            sliders_before: sliders,
            look_before: self.look,
        });
        self.leave_for_stop(universe)?;
        self.glide_to(self.aim, 0.0);
        self.camera = self.target();
        if !self.fold.is_wanted {
            self.fold.finish();
        }
        Ok(())
    }

    pub fn end_tour(&mut self) {
        if let Some(touring) = self.touring.take() {
            self.look = touring.look_before;
        }
    }

    /// Glides to a stop that plays on this universe. `sliders` are as they stand now.
    pub fn go_to_stop(
        &mut self,
        index: usize,
        universe: &Universe,
        sliders: Sliders,
    ) -> Result<()> {
        self.touring = self.touring.take().map(|touring| Touring {
            index,
            eases_speed: true,
            eases_chances: true,
            elapsed: 0.0,
            has_arrived: false,
            was_cut_to: false,
            sliders_before: sliders,
            ..touring
        });
        self.leave_for_stop(universe)
    }

    fn leave_for_stop(&mut self, universe: &Universe) -> Result<()> {
        let Some(stop) = self.stop().cloned() else { return Ok(()) };
        let block = self.view(universe.setup(), Style::default()).scheme.block;
        let centre = self.find(stop.centre, Some(self.visible()), universe)?;
        let is_by_zoom = [self.look, stop.look].iter().all(|look| look.block == BlockSize::Auto);
        (self.look, self.fold.is_wanted) = (stop.look, stop.surface);
        let is_seamless = stop.look.block == BlockSize::Auto
            && self.block_at(self.camera, universe.setup()) == block;
        self.glide_to(Aim::Staged(stop.zoom, centre), stop.glide_seconds);
        if let Some(glide) = self.glide.as_mut().filter(|_| !is_by_zoom && !is_seamless) {
            glide.from_block = Some(block);
        }
        if stop.fit {
            self.keep_fitting(universe);
        }
        Ok(())
    }

    /// The stop that a tour which plays by itself is ready to move on to.
    pub fn due_stop(&mut self) -> Option<usize> {
        let touring = self.touring.as_mut().filter(|touring| touring.plays_itself)?;
        let (stop, next) = (&touring.tour.stops[touring.index], touring.index + 1);
        if touring.elapsed < stop.glide_seconds + stop.hold_seconds {
            return None;
        }
        touring.plays_itself = next < touring.tour.stops.len();
        touring.plays_itself.then_some(next)
    }

    /// Moves a tour on by `seconds`, and returns `sliders` as it now wants them.
    pub fn advance_tour(
        &mut self,
        seconds: f64,
        universe: &Universe,
        mut sliders: Sliders,
    ) -> Sliders {
        let Some(touring) = self.touring.as_mut().filter(|_| self.search.is_none()) else {
            return sliders;
        };
        touring.elapsed += seconds;
        let stop = &touring.tour.stops[touring.index];
        let part = if touring.was_cut_to { 1.0 } else { ease(touring.elapsed, stop.glide_seconds) };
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
        sliders
    }
}
