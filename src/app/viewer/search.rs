//! Looks for something to point the camera at, while the universe runs on.

use super::chase::Chase;
use super::lively::LivelySearch;
use crate::app::platform::LocalFuture;
use crate::app::task::poll_once;
use crate::life::objects::{Cell, OBJECT_REACH, Surroundings};
use crate::life::{Rect, Result};
use crate::sim::Universe;

/// How far away a glider counts as nearby.
const GLIDER_REACH: u32 = 160;

pub enum Found {
    Place([f64; 2]),
    Ship(Chase),
    Pattern(Rect),
    /// With what to tell the user.
    Nothing(&'static str),
}

pub enum Search {
    Lively(LivelySearch),
    /// All that it needs has been asked for.
    Asked(LocalFuture<Result<Found>>),
}

impl Search {
    fn asked(answer: impl Future<Output = Result<Found>> + 'static) -> Self {
        Self::Asked(Box::pin(answer))
    }

    pub fn for_pattern(universe: &Universe) -> Self {
        let bounds = universe.request_bounds(universe.setup().size.rect());
        Self::asked(async {
            Ok(bounds.await?.map_or(Found::Nothing("Nothing is alive."), Found::Pattern))
        })
    }

    pub fn for_oldest(universe: &Universe) -> Self {
        let why_not = if universe.setup().ages {
            "Nothing is alive."
        } else {
            "This universe keeps no ages."
        };
        let (oldest, place) =
            (universe.request_oldest(), |((x, y), _)| Found::Place(Rect::new(x, y, 1, 1).middle()));
        Self::asked(async move { Ok(oldest.await?.map_or(Found::Nothing(why_not), place)) })
    }

    pub fn for_glider(universe: &Universe, near: Cell) -> Self {
        let (around, generation) = (
            Surroundings::read(universe, near, GLIDER_REACH + OBJECT_REACH),
            universe.generation(),
        );
        Self::asked(async move {
            let chase =
                around.await?.glider(GLIDER_REACH).map(|glider| Chase::new(&glider, generation));
            Ok(chase.map_or(Found::Nothing("There is no glider nearby."), Found::Ship))
        })
    }

    pub fn poll(&mut self, universe: &Universe) -> Result<Option<Found>> {
        match self {
            Self::Lively(search) => Ok(search.poll(universe)?.map(Found::Place)),
            Self::Asked(answer) => poll_once(answer.as_mut()).transpose(),
        }
    }
}
