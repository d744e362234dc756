//! The options that say how a universe is shown.

use super::notation::{BLOCK, CENTRE, FLAG, Notation, SPEED, ZOOM, one_of, whole};
use super::options;
use crate::view::look::{MAX_AFTERGLOW, USUAL_AFTERGLOW};
use crate::view::{BlockSize, Centre, Look, Palette, Style, ViewMode, Zoom};

const AFTERGLOW: Notation<u32> = Notation::displayed("N", |text| whole(text, 0..=MAX_AFTERGLOW));

const RANGE: Notation<bool> = Notation {
    placeholder: "NAME",
    parse: |text| one_of(text, &["auto", "full"]).map(|range| range == "auto"),
    spell: |stretches| if stretches { "auto" } else { "full" }.into(),
};

options! {
    /// The pace, the camera and the picture.
    #[derive(Copy)]
    pub struct ViewOptions {
        /// Start stopped
        paused: bool = "paused" in FLAG,
        /// fit, fill, blocks, pixel, close, or the number of rows in view
        zoom: Zoom = "zoom" in ZOOM,
        /// The position in the middle of the view, in cells
        centre: Centre = "centre" in CENTRE,
        /// Keep all that is alive in view
        fit: bool = "fit" in FLAG,
        /// Fold the universe into its shape in 3D
        surface: bool = "surface" in FLAG,
        /// Generations a second, or max [default: it follows the zoom]
        speed: f64 = "speed" in SPEED,
        /// What the colours show: age, density, activity, or auto for ages close up and density from afar
        mode: ViewMode = "view" in Notation::<ViewMode>::choice(),
        /// B × B cells to a block
        block: BlockSize = "block" in BLOCK,
        /// Blend each block with those round it
        smooth: bool = "smooth" in FLAG,
        /// Let the past show, fading to a third in this many generations
        afterglow: u32 = "afterglow" in AFTERGLOW,
        /// ember, viridis, cividis, turbo or grey
        palette: Palette = "palette" in Notation::<Palette>::choice(),
        /// auto stretches the colours over the values present, and full over all possible values
        stretch: bool = "range" in RANGE,
        /// Blend each generation with the one before
        calm: bool = "calm" in FLAG,
        /// Show what lies across each joined edge
        copies: bool = "copies" in FLAG,
        /// Draw lines between large cells
        grid: bool = "grid" in FLAG,
    }
}

impl ViewOptions {
    /// This is the speed of a tour that names none, in generations a second.
    pub const USUAL_SPEED: f64 = 60.0;

    /// Gives the lowest layer: what a window does when nothing else has been asked for.
    pub fn usual() -> Self {
        let style = Style { smooth: true, afterglow: USUAL_AFTERGLOW, ..Style::default() };
        Self {
            paused: Some(false),
            fit: Some(false),
            surface: Some(false),

            ..Self::capture(Look::default(), style)
        }
    }

    /// Gives the options that [`Self::apply`] turns into this look and this style.
    pub fn capture(Look { mode, block }: Look, style: Style) -> Self {
        let Style { palette, stretch, calm, copies, grid, smooth, afterglow } = style;
        Self {
            mode: Some(mode),
            block: Some(block),
            smooth: Some(smooth),
            afterglow: Some(afterglow),
            palette: Some(palette),
            stretch: Some(stretch),
            calm: Some(calm),
            copies: Some(copies),
            grid: Some(grid),
            ..Self::default()
        }
    }

    /// Gives the picture that these options ask for. What they leave out is exact blocks.
    pub fn apply(self) -> (Look, Style) {
        let look =
            Look { mode: self.mode.unwrap_or_default(), block: self.block.unwrap_or_default() };
        let exact = Style::default();
        let style = Style {
            smooth: self.smooth.unwrap_or(exact.smooth),
            afterglow: self.afterglow.unwrap_or(exact.afterglow),
            palette: self.palette.unwrap_or(exact.palette),
            stretch: self.stretch.unwrap_or(exact.stretch),
            calm: self.calm.unwrap_or(exact.calm),
            copies: self.copies.unwrap_or(exact.copies),
            grid: self.grid.unwrap_or(exact.grid),
        };
        (look, style)
    }

    /// Leaves out the pace and the camera.
    pub fn picture(self) -> Self {
        Self {
            paused: None,
            speed: None,
            zoom: None,
            centre: None,
            fit: None,
            surface: None,
            ..self
        }
    }

    /// Keeps the options that suit any universe, which are the ones that a window remembers.
    pub fn taste(self) -> Self {
        Self { mode: None, block: None, ..self.picture() }
    }

    /// Keeps the options of taste that a tour leaves alone unless one of its steps names them.
    pub fn colours(self) -> Self {
        Self { smooth: None, afterglow: None, ..self.taste() }
    }
}
