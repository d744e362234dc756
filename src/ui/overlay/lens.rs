//! The rule lens: each cell's neighbour count, and who is about to be born or to die.

use std::f32::consts::TAU;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use glam::DVec2;

use super::Screen;
use crate::life::{Fate, Lattice, Outlook, Result, Zone};
use crate::sim::Universe;
use crate::task::{Executor, Latest};
use crate::ui::theme::rgb;
use crate::view::look::LENS_POINTS;
use crate::view::palette::{BACKGROUND, FATE_COLOURS};

/// Cells beyond the view that are read too, so that a pan finds them ready.
const MARGIN: i64 = 8;

/// As the canvas draws its lines between large cells.
const GRID_LINE: Color32 = Color32::from_rgb(32, 34, 45);

const FADING: Color32 = Color32::from_rgb(104, 72, 128);

/// Which revision of the universe, and which part of it.
type Subject = (u64, Zone);

/// Its facts arrive a frame or more after the cells that lie under it. So it covers those cells
/// and draws its own, which always agree with its numbers.
#[derive(Default)]
pub struct Lens {
    outlooks: Latest<Subject, Vec<Outlook>>,
    is_compiling: bool,
}

impl Lens {
    pub fn update(
        &mut self,
        executor: &Executor,
        universe: &Universe,
        screen: Screen,
        is_wanted: bool,
    ) -> Result<()> {
        if !is_wanted || f64::from(screen.points_per_cell()) < LENS_POINTS {
            *self = Self::default();
            return Ok(());
        }
        self.is_compiling = !universe.is_ready_to_foresee();
        if self.is_compiling {
            executor.ask_for_frame();
            return Ok(());
        }
        let rect = universe.setup().rect_of(screen.viewport.visible().widened(MARGIN));
        let subject = (universe.revision(), universe.setup().zone_of(rect));
        self.outlooks.update(executor, subject, || universe.request_outlooks(rect))
    }

    pub fn is_behind(&self) -> bool {
        self.is_compiling || self.outlooks.is_behind()
    }

    /// Without `answers` it shows only who is alive, and the counts. Returns the fates that it
    /// showed, or `None` if it has nothing yet.
    pub(super) fn paint(
        &self,
        painter: &Painter,
        screen: Screen,
        has_grid: bool,
        answers: bool,
    ) -> Option<Vec<Fate>> {
        let ((_, zone), outlooks) = self.outlooks.known()?;
        let mut shown = Vec::new();
        let (lattice, side) = (screen.viewport.lattice, screen.points_per_cell());
        painter.add(screen.outline(*zone, rgb(BACKGROUND), Stroke::NONE));
        let line = Stroke::new(1.0 / screen.pixels_per_point, GRID_LINE);
        if has_grid && lattice == Lattice::Square {
            let area = Rect::from_points(&screen.corners_of(*zone));
            let corner = |x: i64, y: i64| screen.point_from_cell(DVec2::new(x as f64, y as f64));
            (zone.left..zone.right)
                .for_each(|x| _ = painter.vline(corner(x, 0).x, area.y_range(), line));
            (zone.top..zone.bottom)
                .for_each(|y| _ = painter.hline(area.x_range(), corner(0, y).y, line));
        }
        for (position, outlook) in zone.positions().zip(outlooks) {
            let middle = screen.point_from_cell(Zone::of_cell(position).middle());
            let cell = Rect::from_center_size(middle, Vec2::splat(side));
            if cell.intersects(screen.rect) {
                if lattice == Lattice::Hexagonal {
                    // Filled, since a hexagon at an edge reaches beyond the ground.
                    let line = if has_grid { line } else { Stroke::NONE };
                    painter.add(Shape::convex_polygon(hexagon(cell), rgb(BACKGROUND), line));
                }
                let fate = match outlook.fate {
                    fate if answers => fate,
                    Fate::Fades => Fate::Fades,
                    Fate::Survives | Fate::DiesByRule | Fate::DiesOfAge => Fate::Survives,
                    Fate::StaysDead | Fate::BornByRule | Fate::BornSpontaneously => Fate::StaysDead,
                };
                paint_cell(painter, cell, lattice, fate, Some(outlook.neighbours));
                if !shown.contains(&fate) {
                    shown.push(fate);
                }
            }
        }
        Some(shown)
    }
}

/// The corners of the hexagon that is as wide as `cell`.
fn hexagon(cell: Rect) -> Vec<Pos2> {
    let radius = cell.width() / 3f32.sqrt();
    let corner =
        |sixths: u8| cell.center() + Vec2::angled((f32::from(sixths) + 0.5) * TAU / 6.0) * radius;
    (0..6).map(corner).collect()
}

/// Returns its corners.
fn paint_body(painter: &Painter, body: Rect, lattice: Lattice, fill: Color32) -> Vec<Pos2> {
    if lattice == Lattice::Hexagonal {
        painter.add(Shape::convex_polygon(hexagon(body), fill, Stroke::NONE));
        return hexagon(body);
    }
    painter.rect_filled(body, body.width() * 0.13, fill);
    vec![body.left_top(), body.right_top(), body.left_bottom(), body.right_bottom()]
}

/// Births are rings and deaths are struck through, so that colour is never the only sign.
pub(super) fn paint_cell(
    painter: &Painter,
    cell: Rect,
    lattice: Lattice,
    fate: Fate,
    neighbours: Option<u8>,
) {
    let side = cell.width();
    let mark = |index: usize| Stroke::new(side * 0.08, rgb(FATE_COLOURS[index]));
    let body = cell.shrink(side * 0.04);
    let ink = match fate {
        Fate::StaysDead => Color32::from_gray(140),
        // It has no count, since its neighbours make no difference to it.
        Fate::Fades => return drop(paint_body(painter, cell.shrink(side * 0.2), lattice, FADING)),
        Fate::BornByRule | Fate::BornSpontaneously => {
            let ring = mark(usize::from(fate == Fate::BornSpontaneously));
            painter.circle_stroke(cell.center(), side * 0.37, ring);
            ring.color
        }
        Fate::Survives | Fate::DiesByRule | Fate::DiesOfAge => {
            // Age gives way to fate here: two colour codes at once would be one too many.
            let fill = match fate {
                Fate::Survives => Color32::WHITE,
                Fate::DiesByRule => mark(2).color,
                _ => mark(3).color,
            };
            let corners = paint_body(painter, body, lattice, fill);
            if fate != Fate::Survives {
                let slash = Stroke::new(side * 0.07, rgb(BACKGROUND));
                for corner in corners {
                    painter.line_segment([corner, corner.lerp(body.center(), 0.34)], slash);
                }
            }
            Color32::BLACK
        }
    };
    if let Some(count) = neighbours.filter(|&count| count > 0 || fate != Fate::StaysDead) {
        // Whole sizes keep a zoom from filling the font atlas.
        painter.text(
            cell.center(),
            Align2::CENTER_CENTER,
            count,
            FontId::proportional((side * 0.56).round()),
            ink,
        );
    }
}
