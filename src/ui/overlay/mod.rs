//! What is drawn over the universe, in the window and in films alike.

pub mod axes;
mod edges;
mod legend;
mod lens;
pub mod lens_key;
mod screen;

use egui::{Align2, FontId, Painter, Pos2, Rect, pos2, vec2};

pub use self::lens::Lens;
pub use self::screen::Screen;
use super::theme::{SCRIM, TEXT};
use super::widgets::grouped;
use crate::render::Frame;
use crate::sim::Universe;

#[derive(Default)]
pub struct Annotations {
    pub caption: String,
    /// A smaller line under the caption.
    pub explanation: String,
    /// Text large enough for the back of a hall, and the generation.
    pub is_staged: bool,
    /// Only the caption is shown.
    pub conceals: bool,
    pub lens: bool,
    /// The lens shows each cell's fate.
    pub answers: bool,
}

impl Annotations {
    pub fn wants_lens(&self, frame: &Frame) -> bool {
        self.lens && !self.conceals && frame.tiles.scheme.block == 1 && frame.pose.is_none()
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
    frame: &Frame,
    lens: &Lens,
    annotations: &Annotations,
) {
    let rect = screen.rect;
    // By the whole window, so that text keeps its size when a chart takes part of it.
    let window = painter.ctx().content_rect();
    let size =
        if annotations.is_staged { (window.size().min_elem() / 34.0).max(11.0) } else { 12.5 };
    if !annotations.conceals {
        let (setup, mut room) = (universe.setup(), rect.shrink(size * 0.6));
        let fates = lens.paint(painter, screen, frame.tiles.style.grid, annotations.answers);
        if frame.pose.is_none() {
            edges::paint(painter, screen, setup, size);
            axes::paint(painter, screen, universe, size);
        }
        if annotations.is_staged {
            let generation = format!("Generation {}", grouped(universe.generation()));
            room.max.x = plate(
                painter,
                room.right_top(),
                Align2::RIGHT_TOP,
                &generation,
                size * 1.15,
                f32::INFINITY,
            )
            .left();
        }
        match fates {
            Some(fates) => lens_key::paint(painter, room, size, &setup.rule, &fates),
            None => legend::paint(painter, room.left_top(), size, frame.tiles, setup),
        }
    }
    paint_caption(painter, rect, &annotations.caption, &annotations.explanation);
}

/// Along the bottom of `rect`, with the explanation in a smaller line under the caption.
pub fn paint_caption(painter: &Painter, rect: Rect, caption: &str, explanation: &str) {
    let size = (painter.ctx().content_rect().height() / 19.0)
        .min((rect.width() / 36.0).max(18.0))
        .max(12.0);
    let mut bottom = rect.bottom() - size * 0.35;
    for (text, size) in [(explanation, size * 0.68), (caption, size)] {
        if !text.is_empty() {
            let at = pos2(rect.center().x, bottom);
            bottom = plate(painter, at, Align2::CENTER_BOTTOM, text, size, rect.width() * 0.92)
                .top()
                - 2.0;
        }
    }
}
