//! What is drawn over the universe, in the window and in films alike.

pub mod axes;
mod edges;
mod legend;
mod lens;
pub mod lens_key;
mod screen;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

pub use self::lens::Lens;
pub use self::screen::Screen;
use super::theme::{SCRIM, TEXT};
use super::widgets::grouped;
use crate::render::Frame;
use crate::scene::step::Mark;
use crate::sim::Universe;

/// No palette has this colour.
const MARK: Color32 = Color32::from_rgb(110, 255, 190);

#[derive(Clone, Default)]
pub struct Annotations {
    pub has_legend: bool,
    pub has_generation: bool,
    /// The live cells are those in which twins differ.
    pub is_difference: bool,
    pub marks: Vec<Mark>,
    /// Text is large enough for the back of a hall.
    pub is_staged: bool,
    /// Only the marks are shown.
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
        if annotations.has_generation {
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
            _ if !annotations.has_legend => {}
            Some(fates) => {
                lens_key::paint(painter, room, size, &setup.rule, &fates, annotations.answers)
            }
            None => legend::paint(
                painter,
                room.left_top(),
                size,
                frame.tiles,
                setup,
                annotations.is_difference,
            ),
        }
    }
    for mark in annotations.marks.iter().filter(|_| frame.pose.is_none()) {
        paint_mark(painter, screen, mark, size * 1.15);
    }
}

/// The label goes above the ring, or below it where there is no room.
pub fn paint_mark(painter: &Painter, screen: Screen, mark: &Mark, size: f32) {
    let centre = screen.point_from_cell(mark.at);
    let radius = mark.radius as f32 * screen.points_per_cell();
    if !screen.rect.expand(radius).contains(centre) {
        return;
    }
    if radius > 0.0 {
        painter.circle_stroke(centre, radius, Stroke::new(size * 0.3, Color32::BLACK));
        painter.circle_stroke(centre, radius, Stroke::new(size * 0.15, MARK));
    }
    let gap = vec2(0.0, radius + size * 0.3);
    let (at, anchor) = match radius {
        0.0 => (centre, Align2::CENTER_CENTER),
        _ if centre.y - radius - 4.5 * size > screen.rect.top() => {
            (centre - gap, Align2::CENTER_BOTTOM)
        }
        _ => (centre + gap, Align2::CENTER_TOP),
    };
    if !mark.label.is_empty() {
        plate(painter, at, anchor, &mark.label, size, screen.rect.width() / 2.0);
    }
}
