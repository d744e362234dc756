//! The patterns that a scene places in its universe.

use std::sync::Arc;

use super::library;
use crate::formats::{self, ReadOptions};
use crate::life::errors::quoted;
use crate::life::{Context, Edit, Lattice, Pattern, Result, Setup, Turning, error, refuse};

/// A scene's patterns may have this many cells between them, which is a solid 16,384 × 16,384.
/// A few bytes of text can stand for billions of cells, so the size of the file is no limit.
const MAX_CELLS: u64 = 1 << 28;
/// Turning a pattern lists its cells one by one, so each turn of a cell counts as this many.
const CELLS_A_TURN: u64 = 16;

/// One `[[pattern]]` of a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlacedPattern {
    /// This names a pattern of the library.
    pub name: Option<String>,
    pub rle: Option<Arc<str>>,
    /// The pattern's top left goes here. Without it the pattern is centred.
    pub at: Option<(i64, i64)>,
    /// These are clockwise quarter turns, or sixths under a hexagonal rule.
    pub turns: Option<u8>,
}

/// Turns one scene's patterns into edits, and holds them all to one limit.
pub(super) struct Placer {
    setup: Setup,
    cells_left: u64,
}

impl Placer {
    pub fn new(setup: Setup) -> Self {
        Self { setup, cells_left: MAX_CELLS }
    }

    pub fn paste(&mut self, placed: &PlacedPattern) -> Result<Edit> {
        let mut pattern = read(placed)?;
        let lattice = self.setup.rule.lattice();
        let turns = placed.turns.unwrap_or(0) % if lattice == Lattice::Hexagonal { 6 } else { 4 };
        let cells = pattern.occupied().max(pattern.bytes() as u64);
        let Some(left) = self.cells_left.checked_sub(cells * (1 + CELLS_A_TURN * u64::from(turns)))
        else {
            refuse!(TooLarge, "a scene's patterns may have at most {MAX_CELLS} cells between them");
        };
        self.cells_left = left;
        for _ in 0..turns {
            pattern = pattern.turned(Turning::Clockwise, lattice)?;
        }
        let size = self.setup.size;
        let needed = pattern.size();
        let (x, y) = placed.at.unwrap_or(size.centre(needed));
        if !size.contains(x, y)
            || x + i64::from(needed.width) > size.width.into()
            || y + i64::from(needed.height) > size.height.into()
        {
            refuse!(Invalid, "a pattern of {needed} cells at [{x}, {y}] does not fit in {size}");
        }
        Ok(Edit::Paste { pattern: Arc::new(pattern), at: (x as u32, y as u32) })
    }
}

fn read(placed: &PlacedPattern) -> Result<Pattern> {
    match (&placed.name, &placed.rle) {
        (Some(name), None) => library::find(name)
            .ok_or_else(|| error!(Invalid, "the library has no pattern named {}", quoted(name)))?
            .pattern(),
        (None, Some(rle)) => {
            let options = ReadOptions { most_live_cells: Some(MAX_CELLS), ..Default::default() };
            Ok(formats::parse(rle, &options).context("in its rle")?.pattern)
        }
        _ => refuse!(Invalid, "a pattern takes either a name or an rle"),
    }
}
