//! Keeps track of a spaceship. Its place is worked out from its speed, so that the camera is never
//! behind it, and the cells are looked at only to see that it is still there.

use glam::DVec2;

use crate::life::Result;
use crate::life::objects::{OBJECT_REACH, Object, Surroundings};
use crate::life::topology::Motion;
use crate::sim::Universe;
use crate::task::{Executor, Latest};

const CHECK_SECONDS: f64 = 0.3;
/// Some cell of any spaceship lies this near its middle.
const SHIP_REACH: u32 = 6;
/// A leap through time that takes more crossings than this loses the spaceship.
const MOST_LEGS: f64 = 100_000.0;

/// A spaceship that the camera follows.
pub struct Chase {
    motion: Motion,
    generation: u64,
    /// The key is the universe's revision.
    is_still_there: Latest<u64, bool>,
}

impl Chase {
    /// `ship` is as it was at `generation`.
    pub fn new(ship: &Object, generation: u64) -> Self {
        Self::along(Motion { place: ship.middle(), velocity: ship.velocity() }, generation)
    }

    /// The spaceship had this `motion` at `generation`.
    pub fn along(motion: Motion, generation: u64) -> Self {
        Self { motion, generation, is_still_there: Latest::at_most_every(CHECK_SECONDS) }
    }

    pub fn is_looking(&self) -> bool {
        self.is_still_there.is_asking()
    }

    /// Gives the spaceship's present place, or `None` once it has gone.
    pub fn update(
        &mut self,
        executor: &Executor,
        universe: &Universe,
        seconds: f64,
    ) -> Result<Option<DVec2>> {
        let Some(place) = self.move_to_present(universe) else { return Ok(None) };
        self.is_still_there.pass(seconds);
        self.is_still_there.update(executor, universe.revision(), || {
            let around =
                Surroundings::read(universe, (place.x as i64, place.y as i64), OBJECT_REACH);
            async {
                let objects = around.await?.objects(SHIP_REACH).unwrap_or_default();
                Ok(objects.iter().any(Object::is_spaceship))
            }
        })?;
        Ok((self.is_still_there.answer() != Some(&false)).then_some(place))
    }

    fn move_to_present(&mut self, universe: &Universe) -> Option<DVec2> {
        let setup = universe.setup();
        let generations = (i128::from(universe.generation()) - i128::from(self.generation)) as f64;
        self.generation = universe.generation();
        if !setup.is_bounded() {
            // Only a tube is small enough to wrap the place round.
            let [top_left, bottom_right] = setup.space().corners();
            let place = self.motion.place + self.motion.velocity * generations;
            let is_outside = place.cmplt(top_left) | place.cmpge(bottom_right);
            self.motion.place = DVec2::select(is_outside, place.rem_euclid(bottom_right), place);
            return Some(self.motion.place);
        }
        // No leg may lead further than one universe away.
        let legs = (2.0 * generations.abs() / setup.size.sides().min_element()).floor() + 1.0;
        if legs > MOST_LEGS {
            return None;
        }
        for _ in 0..legs as u32 {
            let Motion { place, velocity } = self.motion;
            let place = place + velocity * generations / legs;
            self.motion = setup.topology.carry(setup.size, Motion { place, velocity })?;
        }
        Some(self.motion.place)
    }
}
