//! Finds somewhere worth zooming in on: first the most crowded block, and then the busiest spot in it.

use glam::DVec2;

use super::search::Found;
use crate::life::{Patch, Rect, Result, Size, Zone};
use crate::render::{TileGrid, TilePainter};
use crate::sim::Universe;

/// The side of the square that is searched cell by cell.
const PATCH: i64 = 384;
/// About the side of a close-up.
const SPOT: u32 = 24;

/// Where a climate gives more births than this, the crowd is noise and shows little of the rule.
const NOISY_BIRTH: f64 = 5e-4;
const NOISE_WEIGHT: f64 = 0.001;

/// Both searches favour the middle of `within`, if it is given.
pub fn for_crowd(
    universe: &Universe,
    within: Option<Zone>,
) -> impl Future<Output = Result<Found>> + use<> {
    let arena = universe.setup().arena();
    let (climate, chances) = (universe.climate_map().cloned(), universe.setup().chances);
    let side = (arena.size().width.max(arena.size().height) / 512).max(SPOT * 2);
    let counts = TilePainter::new(universe.gpu()).request_counts(universe, side);
    async move {
        let grid = TileGrid::covering(arena, side);
        let tiles = Zone::at(grid.origin.into(), grid.count).positions();
        let blocks = tiles.zip(counts?.await?).map(|((x, y), count)| {
            let block = Zone::at((x * i64::from(side), y * i64::from(side)), Size::new(side, side));
            let birth = climate
                .as_ref()
                .map(|map| map.chances_at(chances, block.left as u32, block.top as u32).birth);
            let weight = if birth > Some(NOISY_BIRTH) { NOISE_WEIGHT } else { 1.0 };
            (block.middle().floor(), f64::from(count) * weight)
        });
        let Some(middle) = best(blocks, within) else {
            return Ok(Found::Place(within.unwrap_or(arena).middle()));
        };
        let cells = Zone::default().moved((middle.x as i64, middle.y as i64)).widened(PATCH / 2);
        Ok(Found::Crowd { cells, within })
    }
}

pub fn for_spot(
    universe: &Universe,
    cells: Zone,
    within: Option<Zone>,
) -> impl Future<Output = Result<Found>> + use<> {
    let setup = *universe.setup();
    let patch = universe.request_patch(setup.rect_of(cells), true);
    let within = within.map(|zone| zone.moved((-setup.origin.0, -setup.origin.1)));
    async move { Ok(Found::Place(setup.arena().corners()[0] + busiest_spot(&patch.await?, within))) }
}

/// Both `within` and the result count from the top left of the arena.
fn busiest_spot(cells: &Patch, within: Option<Zone>) -> DVec2 {
    let patch = cells.rect;
    // Newborns mark what is moving. Still lifes count a little, in case nothing is.
    let weight = |(x, y)| match cells.age(x, y) {
        0 => 0.0,
        1..=3 => 1.0,
        _ => 0.05,
    };
    let corners = patch.positions().filter(|(x, y)| x % (SPOT / 2) == 0 && y % (SPOT / 2) == 0);
    let spots = corners.map(|(x, y)| {
        let spot = Rect::new(x, y, SPOT.min(patch.right() - x), SPOT.min(patch.bottom() - y));
        let score: f64 = spot.positions().map(weight).sum();
        let weighted = |(x, y): (u32, u32)| weight((x, y)) * DVec2::new(x.into(), y.into());
        ((spot.positions().map(weighted).sum::<DVec2>() / score).round(), score)
    });
    best(spots, within).unwrap_or(patch.middle())
}

/// Distance lowers a score but never to nothing, so that far life beats near emptiness.
fn best(places: impl Iterator<Item = (DVec2, f64)>, within: Option<Zone>) -> Option<DVec2> {
    let penalty = |place: DVec2, within: Zone| {
        let reach = f64::from(within.size().width.min(within.size().height).max(SPOT)) / 3.0;
        (place.distance(within.middle()) / reach).powi(4)
    };
    let weighted = places.filter(|&(_, score)| score > 0.0).map(|(place, score)| {
        (place, score / (1.0 + within.map_or(0.0, |within| penalty(place, within))))
    });
    weighted.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}
