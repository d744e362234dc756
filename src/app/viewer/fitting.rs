//! Keeps track of the box round a pattern as it grows or moves.

use crate::gpu::Readback;
use crate::life::{Rect, Result};
use crate::sim::Universe;

/// The box only grows, so that an oscillator does not pump the zoom, until it is this much too large.
const SLACK: f64 = 1.6;
/// A box smaller than this is shown at the same zoom, so it is not worth shrinking.
const SMALL_SIDE: u32 = 12;

#[derive(Default)]
pub struct Fitting {
    held: Option<Rect>,
    asked_revision: u64,
    bounds: Option<Readback<Option<Rect>>>,
}

impl Fitting {
    pub fn is_looking(&self) -> bool {
        self.bounds.is_some()
    }

    /// The box to show, once there has been any life.
    pub fn poll(&mut self, universe: &Universe) -> Result<Option<Rect>> {
        if let Some(bounds) = self.bounds.as_mut().map(Readback::arrived).transpose()?.flatten() {
            let side = |rect: Rect| f64::from(rect.width.max(rect.height).max(SMALL_SIDE));
            let grown = |now: Rect| {
                self.held.map(|held| held.union(now)).filter(|&all| side(all) < SLACK * side(now))
            };
            (self.held, self.bounds) =
                (bounds.map(|now| grown(now).unwrap_or(now)).or(self.held), None);
        }
        if !self.is_looking()
            && std::mem::replace(&mut self.asked_revision, universe.revision())
                != universe.revision()
        {
            self.bounds = Some(universe.request_bounds(universe.setup().size.rect()));
        }
        Ok(self.held)
    }
}
