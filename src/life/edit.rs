//! Changes to cells and to the climate, as data, so that both engines apply them and history can replay them.

use std::ops::Range;
use std::sync::Arc;

use super::{Cell, Climate, Pattern, Soup, Zone};

/// A convex set of positions in the universe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Area {
    Zone(Zone),
    /// One half-open range of x for each row from `top` down.
    Spans {
        top: i64,
        spans: Vec<[i64; 2]>,
    },
}

impl Area {
    pub fn bounds(&self) -> Zone {
        match self {
            Self::Zone(zone) => *zone,
            &Self::Spans { top, ref spans } => Zone {
                left: spans.iter().map(|span| span[0]).min().unwrap_or(0),
                top,
                right: spans.iter().map(|span| span[1]).max().unwrap_or(0),
                bottom: top + spans.len() as i64,
            },
        }
    }

    /// The cells of row `y`, which must lie within the bounds.
    pub fn span(&self, y: i64) -> Range<i64> {
        match self {
            Self::Zone(zone) => zone.left..zone.right,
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
        at: Cell,
    },
    /// Takes the place of the climate, and changes no cell.
    Climate(Climate),
}

impl Edit {
    pub fn clear(zone: impl Into<Zone>) -> Edit {
        Edit::Paint { area: Area::Zone(zone.into()), soup: Soup::SOLID, ink: Ink::Erase }
    }

    pub fn fill(zone: impl Into<Zone>, soup: Soup) -> Edit {
        Edit::Paint { area: Area::Zone(zone.into()), soup, ink: Ink::Replace }
    }

    /// Gives the zone in which it may bring cells to life, and which the arena therefore has to hold.
    pub fn sown_zone(&self) -> Option<Zone> {
        let zone = match self {
            Self::Paint { ink: Ink::Erase, .. } | Self::Climate(_) => return None,
            Self::Paint { area, .. } => area.bounds(),
            Self::Paste { pattern, at } => Zone::at(*at, pattern.size()),
        };
        Some(zone).filter(|zone| !zone.is_empty())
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
            Self::Climate(climate) => climate.bytes() as usize,
        };
        (size_of::<Edit>() + held) as u64
    }
}
