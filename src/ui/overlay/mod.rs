//! What is drawn over the universe, in the window and in films alike.

mod edges;
mod legend;
mod lens;
mod screen;

use egui::{Align2, FontId, Painter, Pos2, Rect, pos2, vec2};

pub use self::lens::Lens;
pub use self::screen::Screen;
use super::theme::{SCRIM, TEXT};
use super::widgets::grouped;
use crate::render::Tiles;
use crate::sim::Universe;

pub struct Annotations {
    pub caption: String,
    /// Text large enough for the back of a hall, and the generation.
    pub is_staged: bool,
    /// Only the caption is shown.
    pub conceals: bool,
    pub lens: bool,
}

impl Annotations {
    pub fn wants_lens(&self, tiles: Tiles) -> bool {
        self.lens && !self.conceals && tiles.scheme.block == 1
    }
}

/// Text on a dark plate, which stays legible over anything.
pub fn plate(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    wrap_width: f32,
) -> Rect {
    let galley = painter.layout(text.to_owned(), FontId::proportional(size), TEXT, wrap_width);
    let padding = vec2(0.55, 0.25) * size;
    let plate = anchor.anchor_size(at, galley.size() + 2.0 * padding);
    painter.rect_filled(plate, size * 0.3, SCRIM);
    painter.galley(plate.min + padding, galley, TEXT);
    plate
}

pub fn annotate(
    painter: &Painter,
    screen: Screen,
    universe: &Universe,
    tiles: Tiles,
    lens: &Lens,
    annotations: &Annotations,
) {
    let rect = screen.rect;
    let size = if annotations.is_staged {
        (rect.height() / 34.0).min(rect.width() / 34.0).max(11.0)
    } else {
        12.5
    };
    let inner = rect.shrink(size * 0.8);
    if !annotations.conceals {
        let has_lens = lens.paint(painter, screen, tiles.style.grid);
        edges::paint(painter, screen, universe.setup(), size);
        if has_lens {
            lens::paint_key(
                painter,
                inner.left_top(),
                size,
                universe.setup().rule,
                universe.setup().chances,
            );
        } else {
            legend::paint(painter, inner.left_top(), size, tiles, universe.setup().ages);
        }
        if annotations.is_staged {
            let generation = format!("Generation {}", grouped(universe.generation()));
            plate(
                painter,
                inner.right_top(),
                Align2::RIGHT_TOP,
                &generation,
                size * 1.2,
                f32::INFINITY,
            );
        }
    }
    if !annotations.caption.is_empty() {
        let size = (rect.height() / 19.0).min((rect.width() / 32.0).max(18.0)).max(12.0);
        let at = pos2(rect.center().x, rect.bottom() - size * 0.9);
        plate(painter, at, Align2::CENTER_BOTTOM, &annotations.caption, size, rect.width() * 0.86);
    }
}
