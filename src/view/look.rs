//! The viewer's choices about the picture, and what they come to at a given zoom.

use strum::{Display, EnumString, VariantArray};

use super::{Palette, Pose, Viewport, Zoom};
use crate::life::Setup;

/// The least side of an automatic block. At one pixel a block, Life looks like static.
pub const BLOCK_PIXELS: f64 = 3.0;
/// The rule lens needs cells this wide for its digits. A point is two pixels on a dense display.
pub const LENS_POINTS: f64 = 13.0;
/// Keeps a block's count, and its sum of ages, within 32 bits.
pub const MAX_BLOCK: u32 = 16_384;
/// Beyond this, a generation's share of the glow is lost in an `f32`.
pub const MAX_AFTERGLOW: u32 = 100_000;
/// Long enough to even out a cloud, and short enough to show a slider's effect within seconds.
pub const USUAL_AFTERGLOW: u32 = 100;
/// The activity view has trails even without an afterglow.
const ACTIVITY_AFTERGLOW: u32 = 40;
/// How many large blocks span the height of the canvas.
const LARGE_BLOCK_ROWS: f64 = 40.0;
/// A chosen size of block gives way to the zoom when fewer than this would span the canvas.
const FEWEST_BLOCK_ROWS: f64 = 16.0;
/// Fewer cells than this to a side say too little about density.
const LEAST_DENSITY_BLOCK: u32 = 5;
/// Ages have wholly taken over from density once a cell is this wide.
const AGE_PIXELS: f64 = 2.8;

/// The user's choice of what the colours show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ViewMode {
    #[default]
    Auto,
    Age,
    Density,
    Activity,
}

impl ViewMode {
    pub fn scheme(self, block: u32, has_ages: bool) -> Scheme {
        let quantity = match self {
            Self::Activity => Quantity::Activity,
            Self::Auto | Self::Age if block == 1 => Quantity::Age,
            Self::Age if has_ages => Quantity::Age,
            Self::Auto | Self::Age | Self::Density => Quantity::Density,
        };
        Scheme { block, quantity }
    }
}

/// The side of the square of cells that shares one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum BlockSize {
    #[default]
    Auto,
    Large,
    #[strum(disabled)]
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
    /// Blend each block with those round it.
    pub smooth: bool,
    /// The generations in which what was shown fades to 1/e; 0 for at once.
    pub afterglow: u32,
}

impl Default for Style {
    /// Exact blocks.
    fn default() -> Self {
        Self {
            palette: Palette::default(),
            stretch: true,
            calm: false,
            copies: true,
            grid: true,
            smooth: false,
            afterglow: 0,
        }
    }
}

impl Style {
    pub fn is_blended(self) -> bool {
        self.smooth || self.afterglow > 0
    }

    pub fn exact(self) -> Self {
        Self { smooth: false, afterglow: 0, ..self }
    }

    /// As it applies to one scheme.
    pub fn for_scheme(self, Scheme { block, quantity }: Scheme) -> Self {
        let is_activity = quantity == Quantity::Activity;
        Self {
            // Single cells are there to be told apart, unless it is their density that is wanted.
            smooth: self.smooth && (block > 1 || quantity == Quantity::Density),
            afterglow: if is_activity && self.afterglow == 0 {
                ACTIVITY_AFTERGLOW
            } else {
                self.afterglow
            },
            calm: self.calm && !is_activity,
            ..self
        }
    }
}

/// The numbers are those of `shaders/shared/tiles.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Density = 0,
    Age = 1,
    /// The share of cells that are alive, and that the rule will have left dead in two generations.
    Activity = 2,
}

/// What each colour in a picture stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub block: u32,
    pub quantity: Quantity,
}

impl Scheme {
    pub fn is_by_age(self) -> bool {
        self.quantity == Quantity::Age
    }
}

/// Ages that are fading in over a picture of density.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    pub scheme: Scheme,
    pub opacity: f32,
}

/// Everything that decides a picture besides the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub viewport: Viewport,
    pub scheme: Scheme,
    pub style: Style,
    pub passage: Option<Passage>,
    /// `None` while the universe lies flat.
    pub surface: Option<Pose>,
}

impl View {
    pub fn flat(viewport: Viewport, scheme: Scheme, style: Style) -> Self {
        Self { viewport, scheme, style, passage: None, surface: None }
    }

    /// The scheme that shows most.
    pub fn main_scheme(&self) -> Scheme {
        self.passage
            .filter(|passage| passage.opacity >= 0.5)
            .map_or(self.scheme, |passage| passage.scheme)
    }
}

impl Viewport {
    /// How many cells it takes to span `pixels`.
    pub fn cells_in(self, pixels: f64) -> u32 {
        // The margin keeps a rounding error from adding a cell.
        ((pixels / self.camera.pixels_per_cell - 1e-6).ceil() as u32).clamp(1, MAX_BLOCK)
    }
}

impl Look {
    pub fn view(self, viewport: Viewport, setup: &Setup, style: Style) -> View {
        let plain = |block: u32| View::flat(viewport, self.mode.scheme(block, setup.ages), style);
        let coarse = viewport.cells_in(BLOCK_PIXELS);
        match (self.chosen_block(viewport), self.mode) {
            (Some(block), _) => plain(block),
            (None, ViewMode::Age) if viewport.cells_in(1.0) == 1 => plain(1),
            (None, ViewMode::Age | ViewMode::Activity) => plain(coarse),
            (None, ViewMode::Density) => plain(coarse.max(LEAST_DENSITY_BLOCK)),
            (None, ViewMode::Auto) => match age_opacity(viewport, setup) {
                1.0.. => plain(1),
                opacity => {
                    let scheme = ViewMode::Age.scheme(viewport.cells_in(1.0), setup.ages);
                    let passage = (opacity > 0.0 && scheme.is_by_age())
                        .then_some(Passage { scheme, opacity });
                    View { passage, ..plain(coarse.max(LEAST_DENSITY_BLOCK)) }
                }
            },
        }
    }

    /// `None` leaves it to the zoom.
    fn chosen_block(self, viewport: Viewport) -> Option<u32> {
        let height = f64::from(viewport.canvas.height);
        match self.block {
            BlockSize::Auto => None,
            BlockSize::Large => Some(viewport.cells_in(height / LARGE_BLOCK_ROWS)),
            BlockSize::Cells(cells) => Some(
                cells
                    .min(viewport.cells_in(height / FEWEST_BLOCK_ROWS))
                    .max(viewport.cells_in(1.0)),
            ),
        }
    }
}

/// The passage starts at blocks of 5 × 5, or later if that would catch a large universe while it fills the canvas.
fn age_opacity(viewport: Viewport, setup: &Setup) -> f32 {
    let scale = |zoom: Zoom| viewport.scale_for(zoom, setup.size);
    let filling = if setup.is_bounded() { scale(Zoom::Fill) } else { 0.0 };
    let start = filling.clamp(scale(Zoom::Blocks), 1.0);
    // The margin keeps a rounding error from adding a layer.
    ((viewport.camera.pixels_per_cell / start).log(AGE_PIXELS / start) * 1.02 - 0.01)
        .clamp(0.0, 1.0) as f32
}
