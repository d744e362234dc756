//! What a user can say about a file whose form does not say it.

use arrayvec::ArrayString;
use strum::{Display, VariantArray};

use super::notation::{Notation, whole};
use super::options;
use crate::life::error;

/// A way to read a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    /// Rows of cells. The first line is one of them if it can be.
    Rows,
    /// Rows under a line that gives their size.
    SizedRows,
    /// Rows with a space after each cell, though dead cells are blank too.
    SpacedRows,
    /// The rows above the first empty line.
    FirstBoard,
    /// Equal rows of 0s and 1s, and nothing else.
    Digits,
    /// Positions of live cells. The first line is one of them if it can be.
    Positions,
    /// Positions under a line that gives a size.
    SizedPositions,
    Json,
    Rle,
    /// Life 1.05 or 1.06.
    Life,
    Mcell,
    Macrocell,
    Apgcode,
}

impl Format {
    pub fn is_rows(self) -> bool {
        use Format::*;
        matches!(self, Rows | SizedRows | SpacedRows | FirstBoard | Digits)
    }

    pub fn is_positions(self) -> bool {
        matches!(self, Self::Positions | Self::SizedPositions)
    }

    pub fn is_sized(self) -> bool {
        matches!(self, Self::SizedRows | Self::SizedPositions)
    }
}

/// Which number of a position comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Order {
    Xy,
    Yx,
}

impl Order {
    pub fn reversed(self) -> Self {
        if self == Self::Xy { Self::Yx } else { Self::Xy }
    }

    pub fn names(self) -> &'static str {
        match self {
            Self::Xy => "x and y",
            Self::Yx => "row and column",
        }
    }

    /// Puts the number that counts across first. It also undoes itself.
    pub fn across_first<T>(self, [first, second]: [T; 2]) -> [T; 2] {
        match self {
            Self::Xy => [first, second],
            Self::Yx => [second, first],
        }
    }
}

/// The symbols of live cells, as the user typed them.
pub type Symbols = ArrayString<64>;

const SYMBOLS: Notation<Symbols> = Notation::displayed("SYMBOLS", |text| {
    (Symbols::from(text).ok().filter(|symbols| !symbols.trim().is_empty()))
        .ok_or_else(|| error!(Invalid, "expected a few symbols, such as X or 1,2"))
});

pub const MOST_CELL_PIXELS: u32 = 4096;
const CELL_PIXELS: Notation<u32> =
    Notation::displayed("N", |text| whole(text, 1..=MOST_CELL_PIXELS));
const LINES: Notation<u32> = Notation::displayed("N", |text| whole(text, 0..=u32::MAX));

options! {
    /// How to read a file.
    #[derive(Copy)]
    pub struct FileOptions {
        /// rows, sized-rows, spaced-rows, first-board, digits, positions, sized-positions, json, rle, life, mcell, macrocell or apgcode
        format: Format = "format" in Notation::<Format>::choice(),
        /// The symbols or numbers of live cells, such as '#' or 1,2; in a picture, dark or light
        live: Symbols = "live" in SYMBOLS,
        /// xy if a position gives its column first, or yx if its row
        order: Order = "order" in Notation::<Order>::choice(),
        /// Leave out this many lines at the top
        skip_lines: u32 = "skip-lines" in LINES,
        /// A cell is this many pixels wide in the picture
        cell_pixels: u32 = "cell-pixels" in CELL_PIXELS,
    }
}
