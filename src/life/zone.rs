//! Positions and rectangles as users see them. On an unbounded plane they may be negative, and they
//! stay the same whichever part of the plane is held in memory.

use glam::DVec2;

use super::{Rect, Size};

/// The x and y of one cell.
pub type Cell = (i64, i64);

/// An unbounded axis ends this far from 0. A camera's `f64` can still tell pixels apart there.
pub const FARTHEST: i64 = 1 << 43;

/// A rectangle of positions, without its right and its bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zone {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

/// In a bounded universe a rectangle of the arena is also one of positions.
impl From<Rect> for Zone {
    fn from(rect: Rect) -> Self {
        Self::at((rect.x.into(), rect.y.into()), rect.size())
    }
}

impl From<Size> for Zone {
    fn from(size: Size) -> Self {
        Self::at((0, 0), size)
    }
}

impl Zone {
    pub fn at((left, top): Cell, size: Size) -> Self {
        Self {
            left,
            top,
            right: left + i64::from(size.width),
            bottom: top + i64::from(size.height),
        }
    }

    pub fn of_cell(cell: Cell) -> Self {
        Self::at(cell, Size::new(1, 1))
    }

    /// Makes the zone that has these half-open spans of x and of y.
    pub fn spanning([[left, right], [top, bottom]]: [[i64; 2]; 2]) -> Self {
        Self { left, top, right, bottom }
    }

    /// Gives the smallest zone round `cells`, if there are any.
    pub fn round(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::of_cell).reduce(Self::union)
    }

    pub fn spans(self) -> [[i64; 2]; 2] {
        [[self.left, self.right], [self.top, self.bottom]]
    }

    pub fn corner(self) -> Cell {
        (self.left, self.top)
    }

    /// A side that is too long to count is given as the longest that there can be.
    pub fn size(self) -> Size {
        let [width, height] =
            self.spans().map(|[low, high]| (high - low).clamp(0, u32::MAX.into()));
        Size::new(width as u32, height as u32)
    }

    /// Gives the top left and the bottom right.
    pub fn corners(self) -> [DVec2; 2] {
        [(self.left, self.top), (self.right, self.bottom)]
            .map(|(x, y)| DVec2::new(x as f64, y as f64))
    }

    pub fn middle(self) -> DVec2 {
        let [top_left, bottom_right] = self.corners();
        top_left.midpoint(bottom_right)
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn has(self, (x, y): Cell) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn contains(self, inner: Zone) -> bool {
        inner.is_empty() || self.clip(inner) == inner
    }

    /// Gives the part of `other` that lies inside, which may be empty.
    pub fn clip(self, other: Zone) -> Zone {
        let left = other.left.clamp(self.left, self.right);
        let top = other.top.clamp(self.top, self.bottom);
        let right = other.right.clamp(left, self.right);
        Self { left, top, right, bottom: other.bottom.clamp(top, self.bottom) }
    }

    pub fn union(self, other: Zone) -> Zone {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn moved(self, (dx, dy): Cell) -> Zone {
        Self::spanning([[self.left + dx, self.right + dx], [self.top + dy, self.bottom + dy]])
    }

    /// Adds `margin` cells on every side.
    pub fn widened(self, margin: i64) -> Zone {
        Self::spanning(self.spans().map(|[low, high]| [low - margin, high + margin]))
    }

    /// Moves it as little as it takes to lie in `room`, which must be large enough.
    pub fn kept_in(self, room: Zone) -> Zone {
        let dx = (room.left - self.left).max((room.right - self.right).min(0));
        let dy = (room.top - self.top).max((room.bottom - self.bottom).min(0));
        self.moved((dx, dy))
    }

    /// Gives every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}
