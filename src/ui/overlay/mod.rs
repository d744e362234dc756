//! What is drawn over the universe, in the window and in films alike.

mod edges;
mod legend;
mod lens;

use egui::{Align2, FontId, Painter, Pos2, Rect, pos2, vec2};

pub use self::lens::Lens;
use super::theme::{SCRIM, TEXT};
use super::widgets::grouped;
use crate::life;
use crate::render::TileJob;
use crate::sim::Universe;
use crate::view::Viewport;

/// Converts between cells and egui's points.
#[derive(Clone, Copy)]
pub struct Screen {
    pub rect: Rect,
    pub viewport: Viewport,
    pub pixels_per_point: f32,
}

impl Screen {
    pub fn point_from_cell(&self, cell: [f64; 2]) -> Pos2 {
        let [x, y] = self.viewport.pixel_from_cell(cell);
        self.rect.min + vec2(x as f32, y as f32) / self.pixels_per_point
    }

    pub fn pixel_from_point(&self, point: Pos2) -> [f64; 2] {
        let pixel = (point - self.rect.min) * self.pixels_per_point;
        [pixel.x.into(), pixel.y.into()]
    }

    pub fn cell_from_point(&self, point: Pos2) -> (i64, i64) {
        let [x, y] = self.viewport.cell_from_pixel(self.pixel_from_point(point));
        (x.floor() as i64, y.floor() as i64)
    }

    pub fn points_from_cells(&self, cells: life::Rect) -> Rect {
        let corner = |x: u32, y: u32| self.point_from_cell([x.into(), y.into()]);
        Rect::from_min_max(corner(cells.x, cells.y), corner(cells.right(), cells.bottom()))
    }

    pub fn points_per_cell(&self) -> f32 {
        self.viewport.camera.pixels_per_cell as f32 / self.pixels_per_point
    }
}

#[derive(Clone, Copy, Default)]
pub struct Annotations<'a> {
    pub caption: &'a str,
    /// Text large enough for the back of a hall, and the generation.
    pub is_staged: bool,
    /// Only the caption is shown.
    pub conceals: bool,
    pub lens: bool,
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
    job: TileJob,
    lens: &mut Lens,
    annotations: Annotations<'_>,
) -> life::Result<()> {
    let rect = screen.rect;
    let size = if annotations.is_staged { (rect.height() / 34.0).max(11.0) } else { 12.5 };
    let inner = rect.shrink(size * 0.8);
    if !annotations.conceals {
        let has_lens =
            annotations.lens && job.scheme.block == 1 && lens.paint(painter, screen, universe)?;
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
            legend::paint(painter, inner.left_top(), size, job, universe.setup().ages);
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
        let size = (rect.height() / 19.0).min(rect.width() / 32.0).max(12.0);
        let at = pos2(rect.center().x, rect.bottom() - size * 0.9);
        plate(painter, at, Align2::CENTER_BOTTOM, annotations.caption, size, rect.width() * 0.86);
    }
    Ok(())
}
