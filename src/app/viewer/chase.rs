//! Keeps track of a spaceship. Its place is worked out from its speed, so that the camera is never
//! behind it, and the cells are looked at only to see that it is still there.

use crate::app::platform::LocalFuture;
use crate::app::task::poll_once;
use crate::life::Result;
use crate::life::objects::{OBJECT_REACH, Object, Surroundings};
use crate::life::topology::Motion;
use crate::sim::Universe;

const CHECK_SECONDS: f64 = 0.3;
/// Some cell of any spaceship lies this near its middle.
const SHIP_REACH: u32 = 6;
/// A leap through time that takes more crossings than this loses the spaceship.
const MOST_LEGS: f64 = 100_000.0;

pub struct Chase {
    motion: Motion,
    generation: u64,
    /// The revision of the universe that was last looked at, and the seconds since.
    checked: (u64, f64),
    is_still_there: Option<LocalFuture<Result<bool>>>,
}

impl Chase {
    /// `ship` is as it was at `generation`.
    pub fn new(ship: &Object, generation: u64) -> Self {
        let motion = Motion { place: ship.middle(), velocity: ship.velocity() };
        Self { motion, generation, checked: (0, 0.0), is_still_there: None }
    }

    pub fn is_looking(&self) -> bool {
        self.is_still_there.is_some()
    }

    /// Where the spaceship now is. `None` once it is no more.
    pub fn poll(&mut self, universe: &Universe, seconds: f64) -> Result<Option<[f64; 2]>> {
        let Some(place) = self.move_to_present(universe) else { return Ok(None) };
        self.checked.1 += seconds;
        if !self.is_looking()
            && self.checked.0 != universe.revision()
            && self.checked.1 >= CHECK_SECONDS
        {
            self.checked = (universe.revision(), 0.0);
            let around =
                Surroundings::read(universe, place.map(|part| part as i64).into(), OBJECT_REACH);
            self.is_still_there = Some(Box::pin(async {
                Ok(around
                    .await?
                    .objects(SHIP_REACH)
                    .unwrap_or_default()
                    .iter()
                    .any(Object::is_spaceship))
            }));
        }
        let answer = self
            .is_still_there
            .as_mut()
            .and_then(|answer| poll_once(answer.as_mut()))
            .transpose()?;
        self.is_still_there.take_if(|_| answer.is_some());
        Ok((answer != Some(false)).then_some(place))
    }

    fn move_to_present(&mut self, universe: &Universe) -> Option<[f64; 2]> {
        let (setup, since) =
            (universe.setup(), std::mem::replace(&mut self.generation, universe.generation()));
        let generations = (i128::from(self.generation) - i128::from(since)) as f64;
        // No leg may lead further than one universe away.
        let legs = (2.0 * generations.abs() / f64::from(setup.size.width.min(setup.size.height)))
            .floor()
            + 1.0;
        for _ in 0..(legs <= MOST_LEGS).then_some(legs as u32)? {
            let Motion { place, velocity } = self.motion;
            let place = [0, 1].map(|axis| place[axis] + velocity[axis] * generations / legs);
            self.motion = setup.topology.carry(setup.size, Motion { place, velocity })?;
        }
        Some(self.motion.place)
    }
}
