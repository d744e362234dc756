//! Looks for something to point the camera at, while the universe runs on.

use glam::DVec2;

use super::chase::Chase;
use crate::life::objects::{OBJECT_REACH, Surroundings};
use crate::life::{Result, Zone};
use crate::sim::Universe;

/// A glider within this many cells counts as nearby.
const GLIDER_REACH: u32 = 160;

/// What a search has come to.
pub enum Found {
    Place(DVec2),
    /// The liveliest place lies somewhere in `cells`, which have yet to be looked at.
    Crowd {
        cells: Zone,
        within: Option<Zone>,
    },
    Ship(Chase),
    Pattern(Zone),
    /// The text tells the user why there is nothing.
    Nothing(&'static str),
}

pub fn for_pattern(universe: &Universe) -> impl Future<Output = Result<Found>> + use<> {
    let bounds = universe.request_bounds(universe.setup().arena());
    async { Ok(bounds.await?.map_or(Found::Nothing("Nothing is alive."), Found::Pattern)) }
}

pub fn for_oldest(universe: &Universe) -> impl Future<Output = Result<Found>> + use<> {
    let why_not =
        if universe.setup().ages { "Nothing is alive." } else { "This universe keeps no ages." };
    let oldest = universe.request_oldest();
    async move {
        Ok(match oldest.await? {
            Some((cell, _)) => Found::Place(Zone::of_cell(cell).middle()),
            None => Found::Nothing(why_not),
        })
    }
}

pub fn for_glider(universe: &Universe, near: DVec2) -> impl Future<Output = Result<Found>> + use<> {
    let cell = (near.x as i64, near.y as i64);
    let around = Surroundings::read(universe, cell, GLIDER_REACH + OBJECT_REACH);
    let generation = universe.generation();
    async move {
        Ok(match around.await?.glider(GLIDER_REACH) {
            Some(glider) => Found::Ship(Chase::new(&glider, generation)),
            None => Found::Nothing("There is no glider nearby."),
        })
    }
}
