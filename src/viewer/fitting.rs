//! Keeps track of the box round a pattern as it grows or moves.

use crate::life::{Result, Zone};
use crate::sim::Universe;
use crate::task::{Executor, Latest};

/// The box only grows, so that an oscillator does not pump the zoom, until it is this much too large.
const SLACK: f64 = 1.6;
/// A box smaller than this is shown at the same zoom, so it is not worth shrinking.
const SMALL_SIDE: u32 = 12;

/// The box that a camera which keeps fitting is showing.
#[derive(Default)]
pub struct Fitting {
    shown: Option<Zone>,
    /// The key is the universe's revision.
    bounds: Latest<u64, Option<Zone>>,
}

impl Fitting {
    pub fn is_looking(&self) -> bool {
        self.bounds.is_asking()
    }

    /// Gives the box to show, once there has been any life.
    pub fn update(&mut self, executor: &Executor, universe: &Universe) -> Result<Option<Zone>> {
        let whole = universe.setup().arena();
        self.bounds.update(executor, universe.revision(), || universe.request_bounds(whole))?;
        if let Some(&Some(present)) = self.bounds.answer() {
            let side =
                |zone: Zone| f64::from(zone.size().width.max(zone.size().height).max(SMALL_SIDE));
            let grown = self.shown.map_or(present, |shown| shown.union(present));
            self.shown = Some(if side(grown) < SLACK * side(present) { grown } else { present });
        }
        Ok(self.shown)
    }
}
