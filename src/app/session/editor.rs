//! The state of the editing tools.

use std::sync::Arc;

use super::reworking::Afloat;
use crate::life::random::Key;
use crate::life::stencil::Stencil;
use crate::life::{Cell, Ink, Pattern, Zone};

/// Below this zoom the user cannot see which cell the pointer is on.
pub const VISIBLE_CELL_PIXELS: f64 = 2.0;

/// What a drag on the canvas does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Select,
    Move,
    /// These two paint the climate.
    Fertile,
    Barren,
    /// This adds a ring or a label to the tour's selected step.
    Mark,
}

impl Tool {
    pub fn paints_climate(self) -> bool {
        matches!(self, Self::Fertile | Self::Barren)
    }
}

/// A stroke keeps one key, so that going over a sprayed spot again adds nothing.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub last: Cell,
    pub ink: Ink,
    pub key: Key,
}

/// What the tools paint with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// This is the width of Draw, in cells. Without one, a line is as fine as can be seen at the zoom.
    pub diameter: Option<u32>,
    /// The climate's brush is this many points wide on screen, at any zoom.
    pub climate_points: f64,
    /// The share of cells that a brush wider than one cell brings to life.
    pub spray_percent: f64,
}

/// The tool in hand, and what it is working on.
pub struct Editor {
    pub tool: Tool,
    pub brush: Brush,
    pub selection: Option<Zone>,
    /// The selection is being dragged, and has come this far.
    pub dragged: Option<Cell>,
    pub(super) afloat: Option<Afloat>,
    /// This pattern follows the pointer until it is dropped, and each click places a copy.
    pub held: Option<Arc<Pattern>>,
    /// It was made from this stencil, at this height.
    pub stencil: Option<(Arc<Stencil>, u32)>,
    /// Its top left lies this far from the pointer. Without that it is centred there.
    pub(super) held_offset: Option<Cell>,
    pub stroke: Option<Stroke>,
    /// The climate lies over the picture.
    pub shows_climate: bool,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            brush: Brush { diameter: None, climate_points: 48.0, spray_percent: 35.0 },
            selection: None,
            dragged: None,
            afloat: None,
            held: None,
            stencil: None,
            held_offset: None,
            stroke: None,
            shows_climate: false,
        }
    }
}

impl Editor {
    /// Drops whatever refers to places in a universe that has changed under it.
    pub fn let_go(&mut self) {
        self.selection = None;
        self.afloat = None;
        self.stroke = None;
    }

    /// Gives the top left of the held pattern, counted from the pointer.
    pub(super) fn held_corner(&self) -> Cell {
        let size = self.held.as_ref().map(|held| held.size()).unwrap_or_default();
        self.held_offset.unwrap_or((-i64::from(size.width / 2), -i64::from(size.height / 2)))
    }

    /// Gives where the held pattern goes when the pointer is on `cell`. It is moved as needed to stay in `space`.
    pub fn held_zone(&self, cell: Cell, space: Zone) -> Option<Zone> {
        Some(Zone::at(cell, self.held.as_ref()?.size()).moved(self.held_corner()).kept_in(space))
    }
}
