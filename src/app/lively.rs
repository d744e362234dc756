//! Finds somewhere worth zooming in on.

use crate::blocking::Wait;
use crate::life::{Engine, Rect, Result};
use crate::render::{TileGrid, TilePainter};
use crate::sim::Universe;

/// The side of the square that is searched cell by cell.
const PATCH: i64 = 384;
/// About the size of a close-up.
const SPOT: u32 = 24;

/// The middle of the busiest close-up in `within`, favouring places near its centre.
pub fn lively_spot(universe: &Universe, within: Rect) -> Result<[f64; 2]> {
    let size = universe.setup().size;
    let block = (size.width.max(size.height) / 512).max(SPOT * 2);
    let across = TileGrid::whole(size, block).count.width;
    let counts = TilePainter::new(universe.gpu()).request_counts(universe, block)?.wait()?;
    let blocks = (0..).zip(counts).map(|(index, count): (u32, u32)| {
        ([index % across * block + block / 2, index / across * block + block / 2], f64::from(count))
    });
    let Some([x, y]) = best(blocks, within) else {
        return Ok(within.middle());
    };

    let (x, y) = (i64::from(x), i64::from(y));
    let patch = size.clip((x - PATCH / 2, y - PATCH / 2), (x + PATCH / 2, y + PATCH / 2));
    let cells = universe.read(patch, true)?;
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
        let mean = |of: fn((u32, u32)) -> u32| {
            let moment: f64 = spot.positions().map(|cell| weight(cell) * f64::from(of(cell))).sum();
            (moment / score).round() as u32
        };
        ([mean(|cell| cell.0), mean(|cell| cell.1)], score)
    });
    Ok(best(spots, within).map_or([x as f64, y as f64], |spot| spot.map(f64::from)))
}

/// Distance lowers a score but never to nothing, so that far life beats near emptiness.
fn best(places: impl Iterator<Item = ([u32; 2], f64)>, within: Rect) -> Option<[u32; 2]> {
    let centre = within.middle();
    let reach = f64::from(within.width.min(within.height).max(SPOT)) / 3.0;
    let weighted = places.filter(|&(_, score)| score > 0.0).map(|([x, y], score)| {
        let distance = (f64::from(x) - centre[0]).hypot(f64::from(y) - centre[1]) / reach;
        ([x, y], score / (1.0 + distance.powi(4)))
    });
    weighted.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}
