//! Sizes and rectangles, in cells.

use std::fmt;
use std::str::FromStr;

use glam::DVec2;

use super::{Error, Result, refuse};

/// The longest side of a universe or a pattern. One row must fit a 16,384-texel texture.
pub const MAX_SIDE: u32 = 2_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// A size that a universe may have.
    pub fn checked(width: u128, height: u128) -> Result<Self> {
        if width == 0 || height == 0 {
            refuse!(Invalid, "a universe needs at least 1 × 1 cells, not {width} × {height}");
        }
        if width.max(height) > MAX_SIDE.into() {
            refuse!(
                TooLarge,
                "{width} × {height} cells is too large: a side can be at most {MAX_SIDE} cells"
            );
        }
        Ok(Self::new(width as u32, height as u32))
    }

    pub fn cells(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    pub fn sides(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }

    pub fn rect(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub fn contains(self, x: i64, y: i64) -> bool {
        (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y)
    }

    /// Where the top left of `inner` goes when it is centred the way Golly centres.
    pub fn centre(self, inner: Size) -> (i64, i64) {
        let offset = |outer: u32, inner: u32| i64::from(outer / 2) - i64::from(inner / 2);
        (offset(self.width, inner.width), offset(self.height, inner.height))
    }

    /// The part of the half-open box from `min` to `max` that lies inside.
    pub fn clip(self, min: (i64, i64), max: (i64, i64)) -> Rect {
        let span = |low: i64, high: i64, side: u32| {
            let low = low.clamp(0, side.into());
            (low as u32, (high.clamp(low, side.into()) - low) as u32)
        };
        let (x, width) = span(min.0, max.0, self.width);
        let (y, height) = span(min.1, max.1, self.height);
        Rect::new(x, y, width, height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::checked(width, height),
            _ => refuse!(Invalid, "{text:?} is not a size: write 640x480, or 512 for a square"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Rect {
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> u32 {
        self.x + self.width
    }

    pub fn bottom(self) -> u32 {
        self.y + self.height
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn middle(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into()) + self.size().sides() / 2.0
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        Rect::new(x, y, right - x, self.bottom().max(other.bottom()) - y)
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = (u32, u32)> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }

    /// How many rows of this width to handle at once, so that memory stays flat.
    pub fn strip_height(self) -> u32 {
        const STRIP_CELLS: u32 = 1 << 23;
        (STRIP_CELLS / self.width.next_multiple_of(32).max(1)).max(1)
    }

    /// The rectangle cut into runs of whole rows, top first.
    pub fn strips(self) -> impl Iterator<Item = Rect> {
        self.cut_every(self.strip_height())
    }

    /// The rectangle cut into runs of at most `rows` rows, top first.
    pub fn cut_every(self, rows: u32) -> impl Iterator<Item = Rect> {
        let bottom = if self.is_empty() { self.y } else { self.bottom() };
        (self.y..bottom)
            .step_by(rows as usize)
            .map(move |y| Rect::new(self.x, y, self.width, rows.min(bottom - y)))
    }
}

pub fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
