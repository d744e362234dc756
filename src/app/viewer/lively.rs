//! Finds somewhere worth zooming in on.

use crate::gpu::Readback;
use crate::life::{Patch, Rect, Result, Size};
use crate::render::{TileGrid, TilePainter};
use crate::sim::Universe;

/// The side of the square that is searched cell by cell.
const PATCH: i64 = 384;
/// About the size of a close-up.
const SPOT: u32 = 24;

enum Stage {
    /// Looking for the most crowded block of the whole universe.
    Blocks(Readback<Vec<u32>>),
    /// Looking at the cells round it.
    Cells(Readback<Patch>),
}

/// A search for the middle of the busiest close-up, which favours the centre of `within`, if there is one.
/// It is handed the universe at each poll, so that the universe may run on meanwhile.
pub struct LivelySearch {
    within: Option<Rect>,
    stage: Stage,
}

fn block_side(size: Size) -> u32 {
    (size.width.max(size.height) / 512).max(SPOT * 2)
}

impl LivelySearch {
    pub fn start(universe: &Universe, within: Option<Rect>) -> Result<Self> {
        let counts = TilePainter::new(universe.gpu())
            .request_counts(universe, block_side(universe.setup().size))?;
        Ok(Self { within, stage: Stage::Blocks(counts) })
    }

    pub fn poll(&mut self, universe: &Universe) -> Result<Option<[f64; 2]>> {
        let size = universe.setup().size;
        let counts = match &mut self.stage {
            Stage::Cells(cells) => {
                return Ok(cells.arrived()?.map(|cells| busiest_spot(&cells, self.within)));
            }
            Stage::Blocks(counts) => counts.arrived()?,
        };
        let Some(counts) = counts else { return Ok(None) };
        let Some([x, y]) =
            fullest_block(size, counts, self.within).map(|middle| middle.map(i64::from))
        else {
            return Ok(Some(self.within.unwrap_or(size.rect()).middle()));
        };
        let around = size.clip((x - PATCH / 2, y - PATCH / 2), (x + PATCH / 2, y + PATCH / 2));
        self.stage = Stage::Cells(universe.request_patch(around, true));
        Ok(None)
    }
}

fn fullest_block(size: Size, counts: Vec<u32>, within: Option<Rect>) -> Option<[u32; 2]> {
    let block = block_side(size);
    let across = TileGrid::whole(size, block).count.width;
    let blocks = (0..).zip(counts).map(|(index, count): (u32, u32)| {
        ([index % across * block + block / 2, index / across * block + block / 2], f64::from(count))
    });
    best(blocks, within)
}

fn busiest_spot(cells: &Patch, within: Option<Rect>) -> [f64; 2] {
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
        let mean = |of: fn((u32, u32)) -> u32| {
            let moment: f64 = spot.positions().map(|cell| weight(cell) * f64::from(of(cell))).sum();
            (moment / score).round() as u32
        };
        ([mean(|cell| cell.0), mean(|cell| cell.1)], score)
    });
    best(spots, within).map_or(patch.middle(), |spot| spot.map(f64::from))
}

/// Distance lowers a score but never to nothing, so that far life beats near emptiness.
fn best(places: impl Iterator<Item = ([u32; 2], f64)>, within: Option<Rect>) -> Option<[u32; 2]> {
    let distance = |[x, y]: [u32; 2], within: Rect| {
        let (centre, reach) =
            (within.middle(), f64::from(within.width.min(within.height).max(SPOT)) / 3.0);
        (f64::from(x) - centre[0]).hypot(f64::from(y) - centre[1]) / reach
    };
    let weighted = places.filter(|&(_, score)| score > 0.0).map(|(place, score)| {
        (place, score / (1.0 + within.map_or(0.0, |within| distance(place, within).powi(4))))
    });
    weighted.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}
