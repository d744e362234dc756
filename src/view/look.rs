//! The viewer's choices about the picture, and what they come to at a given zoom.

use serde::{Deserialize, Serialize};

use super::{Palette, Viewport};

/// The least side of an automatic block. At one pixel a block, Life looks like static.
pub const BLOCK_PIXELS: f64 = 3.0;

/// The rule lens needs cells this wide for its digits. A point is two pixels on a dense display.
pub const LENS_POINTS: f64 = 13.0;

/// Keeps a block's count, and its sum of ages, within 32 bits.
pub const MAX_BLOCK: u32 = 16_384;

/// How many large blocks span the height of the canvas.
const LARGE_BLOCK_ROWS: f64 = 40.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ViewMode {
    #[default]
    Auto,
    Age,
    Density,
}

impl ViewMode {
    pub const ALL: [ViewMode; 3] = [Self::Auto, Self::Age, Self::Density];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Age => "age",
            Self::Density => "density",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockSize {
    #[default]
    Auto,
    Large,
    Cells(u32),
}

/// What the colours should stand for. Scenes and tours choose it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub mode: ViewMode,
    pub block: BlockSize,
}

/// How the picture is drawn, whatever it shows. It is a matter of taste, and is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub palette: Palette,
    /// Stretch the colours over the values present, not over all that are possible.
    pub stretch: bool,
    /// Blend each generation with the one before.
    pub calm: bool,
    /// Show the joined copies beyond the edges.
    pub copies: bool,
    pub grid: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { palette: Palette::default(), stretch: true, calm: false, copies: true, grid: true }
    }
}

/// What each colour in a picture stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub block: u32,
    pub by_age: bool,
}

/// Everything that decides a picture besides the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub viewport: Viewport,
    pub scheme: Scheme,
    pub style: Style,
}

impl Look {
    pub fn scheme(self, viewport: Viewport, has_ages: bool) -> Scheme {
        // The margin keeps a rounding error from adding a cell.
        let cells_in =
            |pixels: f64| (pixels / viewport.camera.pixels_per_cell - 1e-6).ceil() as u32;
        let block = match self.block {
            BlockSize::Cells(cells) => cells.max(cells_in(1.0)),
            BlockSize::Large => cells_in(f64::from(viewport.canvas.height) / LARGE_BLOCK_ROWS),
            BlockSize::Auto if self.mode == ViewMode::Density => cells_in(BLOCK_PIXELS).max(5),
            BlockSize::Auto if cells_in(1.0) <= 1 => 1,
            BlockSize::Auto => cells_in(BLOCK_PIXELS),
        };
        self.scheme_for_block(block.clamp(1, MAX_BLOCK), has_ages)
    }

    pub fn scheme_for_block(self, block: u32, has_ages: bool) -> Scheme {
        let by_age = match self.mode {
            ViewMode::Auto => block == 1,
            ViewMode::Age => block == 1 || has_ages,
            ViewMode::Density => false,
        };
        Scheme { block, by_age }
    }
}
