//! Blocks of 3 × 3 cells, and sets of them.

use std::ops::{BitAnd, BitOr, Not};

/// Which of nine cells are alive, as the sum of their bits. This is Golly's numbering:
///
/// ```text
/// 256 128  64
///  32  16   8
///   4   2   1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub u16);

impl Block {
    pub const COUNT: u16 = 512;
    pub const CENTRE: Block = Block::only((0, 0));
    /// Each cell's offset from the centre, row by row.
    pub const OFFSETS: [(i64, i64); 9] =
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

    pub fn all() -> impl Iterator<Item = Block> {
        (0..Self::COUNT).map(Self)
    }

    /// `is_alive` is given each cell's offset.
    pub fn of(is_alive: impl Fn((i64, i64)) -> bool) -> Self {
        Self(Self::OFFSETS.iter().fold(0, |bits, &offset| bits << 1 | u16::from(is_alive(offset))))
    }

    /// With one live cell.
    pub const fn only((dx, dy): (i64, i64)) -> Self {
        Self(1 << (4 - 3 * dy - dx))
    }

    pub const fn has(self, offset: (i64, i64)) -> bool {
        self.0 & Self::only(offset).0 != 0
    }

    /// Whether its centre is.
    pub const fn is_alive(self) -> bool {
        self.has((0, 0))
    }

    pub fn turned(self) -> Self {
        Self::of(|(dx, dy)| self.has((dy, -dx)))
    }

    pub fn mirrored(self) -> Self {
        Self::of(|(dx, dy)| self.has((-dx, dy)))
    }
}

/// A set of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table([u64; 8]);

impl Table {
    pub const NONE: Table = Table([0; 8]);
    pub const ALL: Table = Table([u64::MAX; 8]);

    pub fn of(is_in: impl Fn(Block) -> bool) -> Self {
        Block::all().filter(|&block| is_in(block)).fold(Self::NONE, Self::with)
    }

    pub const fn with(mut self, Block(index): Block) -> Self {
        self.0[index as usize / 64] |= 1 << (index % 64);
        self
    }

    pub fn has(&self, Block(index): Block) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }
}

impl BitAnd for Table {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Table {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Table {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}
