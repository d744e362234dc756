//! The patterns that a scene places in its universe.

use std::sync::Arc;

use super::library;
use crate::formats::{self, ReadOptions};
use crate::life::errors::quoted;
use crate::life::{
    Cell, Context, Edit, Lattice, Pattern, Result, Setup, Turning, Zone, error, refuse,
};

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
    pub at: Option<Cell>,
    /// These are clockwise quarter turns, or sixths under a hexagonal rule.
    pub turns: Option<u8>,
}

impl PlacedPattern {
    /// Gives where it lies before it is turned, if it has a position.
    pub(super) fn zone(&self) -> Option<Zone> {
        Some(Zone::at(self.at?, read(self).ok()?.size()))
    }
}

/// Turns one scene's patterns into edits, and holds them all to one limit.
pub(super) struct Placer {
    setup: Setup,
    /// A pattern with no position is centred on this.
    ground: Zone,
    cells_left: u64,
}

impl Placer {
    pub fn new(setup: Setup, ground: Zone) -> Self {
        Self { setup, ground, cells_left: MAX_CELLS }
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
        let needed = pattern.size();
        let centred = Zone::of_cell(self.ground.size().centre(needed)).moved(self.ground.corner());
        let at = placed.at.unwrap_or(centred.corner());
        let space = self.setup.space();
        if !space.has(at) || !space.contains(Zone::at(at, needed)) {
            let ((x, y), universe) = (at, self.setup.extent_in_words());
            refuse!(
                Invalid,
                "a pattern of {needed} cells at [{x}, {y}] does not fit in {universe}"
            );
        }
        Ok(Edit::Paste { pattern: Arc::new(pattern), at })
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
