//! Changes to cells, as data, so that both engines apply them and history can replay them.

use std::ops::Range;
use std::sync::Arc;

use super::{Pattern, Rect, Soup};

/// A convex set of cells inside the universe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Area {
    Rect(Rect),
    /// One half-open range of x for each row from `top` down.
    Spans {
        top: u32,
        spans: Vec<[u32; 2]>,
    },
}

impl Area {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Spans { top, spans } => {
                let left = spans.iter().map(|span| span[0]).min().unwrap_or(0);
                let right = spans.iter().map(|span| span[1]).max().unwrap_or(0);
                Rect::new(left, *top, right - left, spans.len() as u32)
            }
        }
    }

    /// The cells of row `y`, which must lie within the bounds.
    pub fn span(&self, y: u32) -> Range<u32> {
        match self {
            Self::Rect(rect) => rect.x..rect.right(),
            Self::Spans { top, spans } => {
                let [left, right] = spans[(y - top) as usize];
                left..right
            }
        }
    }
}

/// What happens to the cells that a soup chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// They come alive; those already alive keep their age.
    Add,
    Erase,
    /// They start at age 1, and the rest of the area dies.
    Replace,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Paint {
        area: Area,
        soup: Soup,
        ink: Ink,
    },
    /// Adds a pattern, which must lie inside, with its top left at `at`.
    Paste {
        pattern: Arc<Pattern>,
        at: (u32, u32),
    },
}

impl Edit {
    pub fn clear(rect: Rect) -> Edit {
        Edit::Paint { area: Area::Rect(rect), soup: Soup::SOLID, ink: Ink::Erase }
    }

    pub fn fill(rect: Rect, soup: Soup) -> Edit {
        Edit::Paint { area: Area::Rect(rect), soup, ink: Ink::Replace }
    }

    /// Says whether every cell that was alive before it is alive after it.
    pub fn only_adds(&self) -> bool {
        matches!(self, Self::Paste { .. } | Self::Paint { ink: Ink::Add, .. })
    }

    /// The memory that keeping this edit costs.
    pub fn bytes(&self) -> u64 {
        let held = match self {
            Self::Paint { area: Area::Spans { spans, .. }, .. } => size_of_val(spans.as_slice()),
            Self::Paint { .. } => 0,
            Self::Paste { pattern, .. } => pattern.bytes(),
        };
        (size_of::<Edit>() + held) as u64
    }
}
