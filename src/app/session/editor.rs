//! The state of the editing tools.

use std::sync::Arc;

use crate::life::random::Key;
use crate::life::{Ink, Pattern, Rect, Size};

/// Below this zoom the user cannot see which cell the pointer is on.
pub const VISIBLE_CELL_PIXELS: f64 = 2.0;

pub type Cell = (i64, i64);

/// What a drag on the canvas does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
    Move,
}

/// A stroke keeps one key, so that going over a sprayed spot again adds nothing.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub last: Cell,
    pub ink: Ink,
    pub key: Key,
}

/// What the Draw tool paints with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    pub diameter: u32,
    /// The share of cells that a brush wider than one cell brings to life.
    pub spray_percent: f64,
}

/// The tool in hand, and what it is working on.
pub struct Editor {
    pub tool: Tool,
    pub brush: Brush,
    pub selection: Option<Rect>,
    /// This pattern follows the pointer until it is placed.
    pub held: Option<Arc<Pattern>>,
    pub stroke: Option<Stroke>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            brush: Brush { diameter: 1, spray_percent: 35.0 },
            selection: None,
            held: None,
            stroke: None,
        }
    }
}

impl Editor {
    /// Drops whatever refers to places in a universe that has changed under it.
    pub fn let_go(&mut self) {
        self.selection = None;
        self.stroke = None;
    }
}

/// Gives the top left of a pattern that is centred on `cell`, moved as needed to keep it inside.
pub fn held_corner(universe: Size, pattern: Size, cell: Cell) -> (u32, u32) {
    let start = |centre: i64, side: u32, room: u32| {
        (centre - i64::from(side / 2)).clamp(0, room.saturating_sub(side).into()) as u32
    };
    (start(cell.0, pattern.width, universe.width), start(cell.1, pattern.height, universe.height))
}

/// Gives the cells from one corner to the other, both included.
pub fn selection_between(universe: Size, a: Cell, b: Cell) -> Option<Rect> {
    Some(universe.clip((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0) + 1, a.1.max(b.1) + 1)))
        .filter(|rect| !rect.is_empty())
}
