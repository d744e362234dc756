//! Finds somewhere worth zooming in on: first the most crowded block, and then the busiest spot in it.

use glam::DVec2;

use super::search::Found;
use crate::life::{Patch, Rect, Result};
use crate::render::{TileGrid, TilePainter};
use crate::sim::Universe;

/// The side of the square that is searched cell by cell.
const PATCH: i64 = 384;
/// About the side of a close-up.
const SPOT: u32 = 24;

/// Both searches favour the middle of `within`, if it is given.
pub fn for_crowd(
    universe: &Universe,
    within: Option<Rect>,
) -> impl Future<Output = Result<Found>> + use<> {
    let size = universe.setup().size;
    let side = (size.width.max(size.height) / 512).max(SPOT * 2);
    let counts = TilePainter::new(universe.gpu()).request_counts(universe, side);
    async move {
        let across = TileGrid::whole(size, side).count.width;
        let blocks = (0..).zip(counts?.await?).map(|(index, count): (u32, u32)| {
            let block = Rect::new(index % across * side, index / across * side, side, side);
            (block.middle().floor(), f64::from(count))
        });
        let Some(middle) = best(blocks, within) else {
            return Ok(Found::Place(within.unwrap_or(size.rect()).middle()));
        };
        let corner = |offset: i64| (middle.x as i64 + offset, middle.y as i64 + offset);
        Ok(Found::Crowd { cells: size.clip(corner(-PATCH / 2), corner(PATCH / 2)), within })
    }
}

pub fn for_spot(
    universe: &Universe,
    cells: Rect,
    within: Option<Rect>,
) -> impl Future<Output = Result<Found>> + use<> {
    let patch = universe.request_patch(cells, true);
    async move { Ok(Found::Place(busiest_spot(&patch.await?, within))) }
}

fn busiest_spot(cells: &Patch, within: Option<Rect>) -> DVec2 {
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
fn best(places: impl Iterator<Item = (DVec2, f64)>, within: Option<Rect>) -> Option<DVec2> {
    let penalty = |place: DVec2, within: Rect| {
        let reach = f64::from(within.width.min(within.height).max(SPOT)) / 3.0;
        (place.distance(within.middle()) / reach).powi(4)
    };
    let weighted = places.filter(|&(_, score)| score > 0.0).map(|(place, score)| {
        (place, score / (1.0 + within.map_or(0.0, |within| penalty(place, within))))
    });
    weighted.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}
