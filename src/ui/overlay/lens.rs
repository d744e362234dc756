//! The rule lens: each cell's neighbour count, and who is about to be born or to die.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

use super::Screen;
use crate::gpu::Readback;
use crate::life::{self, Chances, Fate, Outlook, Result};
use crate::sim::{Stepping, Universe};
use crate::ui::theme::{SCRIM, TEXT, rgb};
use crate::view::look::LENS_POINTS;
use crate::view::palette::{BACKGROUND, FATE_COLOURS};

/// Cells beyond the view that are read too, so that a pan finds them ready.
const MARGIN: i64 = 8;

/// As the canvas draws its lines between large cells.
const GRID_LINE: Color32 = Color32::from_rgb(32, 34, 45);

/// Which revision of the universe, and which part of it.
type Subject = (u64, life::Rect);

/// Its facts arrive a frame or more after the cells that lie under it. So it covers those cells
/// and draws its own, which always agree with its numbers.
#[derive(Default)]
pub struct Lens {
    wanted: Option<Subject>,
    asked: Option<(Subject, Readback<Vec<Outlook>>)>,
    known: Option<(Subject, Vec<Outlook>)>,
}

impl Lens {
    pub fn update(&mut self, universe: &Universe, screen: Screen, is_wanted: bool) -> Result<()> {
        if !is_wanted || f64::from(screen.points_per_cell()) < LENS_POINTS {
            *self = Self::default();
            return Ok(());
        }
        if let Some((subject, outlooks)) = &mut self.asked
            && let Some(outlooks) = outlooks.arrived()?
        {
            (self.known, self.asked) = (Some((*subject, outlooks)), None);
        }
        let [min, max] = screen.viewport.corners().map(|corner| corner.map(|cell| cell as i64));
        let rect = universe
            .setup()
            .size
            .clip((min[0] - MARGIN, min[1] - MARGIN), (max[0] + MARGIN, max[1] + MARGIN));
        let subject = *self.wanted.insert((universe.revision(), rect));
        if self.is_behind() && self.asked.is_none() && universe.is_ready_for(Stepping::Foreseen) {
            self.asked = Some((subject, universe.request_outlooks(rect)));
        }
        Ok(())
    }

    pub fn is_behind(&self) -> bool {
        self.wanted != self.known.as_ref().map(|&(subject, _)| subject)
    }

    /// Says whether there was anything to paint.
    pub(super) fn paint(&self, painter: &Painter, screen: Screen, has_grid: bool) -> bool {
        let Some(((_, rect), outlooks)) = &self.known else { return false };
        let area = screen.points_from_cells(*rect);
        painter.rect_filled(area, 0.0, rgb(BACKGROUND));
        if has_grid {
            let line = Stroke::new(1.0 / screen.pixels_per_point, GRID_LINE);
            let corner = |x: u32, y: u32| screen.point_from_cell([x.into(), y.into()]);
            (rect.x..rect.right())
                .for_each(|x| _ = painter.vline(corner(x, 0).x, area.y_range(), line));
            (rect.y..rect.bottom())
                .for_each(|y| _ = painter.hline(area.x_range(), corner(0, y).y, line));
        }
        for ((x, y), outlook) in rect.positions().zip(outlooks) {
            let cell = screen.points_from_cells(life::Rect::new(x, y, 1, 1));
            if cell.intersects(screen.rect) {
                paint_cell(painter, cell, outlook.fate, Some(outlook.neighbours));
            }
        }
        true
    }
}

/// Births are rings and deaths are struck through, so that colour is never the only sign.
fn paint_cell(painter: &Painter, cell: Rect, fate: Fate, neighbours: Option<u8>) {
    let side = cell.width();
    let mark = |index: usize| Stroke::new(side * 0.08, rgb(FATE_COLOURS[index]));
    let body = cell.shrink(side * 0.04);
    let ink = match fate {
        Fate::StaysDead => Color32::from_gray(105),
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
            painter.rect_filled(body, side * 0.12, fill);
            if fate != Fate::Survives {
                let slash = Stroke::new(side * 0.07, rgb(BACKGROUND));
                for corner in
                    [body.left_top(), body.right_top(), body.left_bottom(), body.right_bottom()]
                {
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

pub(super) fn paint_key(
    painter: &Painter,
    corner: Pos2,
    size: f32,
    rule: life::Rule,
    chances: Chances,
) {
    let counts = |mask: u16| {
        let counts: Vec<String> =
            (0..9).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect();
        match &counts[..] {
            [] => "no number of".to_owned(),
            [only] => only.clone(),
            [earlier @ .., last] => format!("{} or {last}", earlier.join(", ")),
        }
    };
    let why_dying = match rule.survival == life::Rule::CONWAY.survival {
        true => "Dies: fewer is lonely, more is crowded",
        false => "Dies: any other number",
    };
    let rows = [
        (Fate::Survives, format!("Stays alive: {} neighbours", counts(rule.survival)), true),
        (Fate::DiesByRule, why_dying.into(), true),
        (Fate::BornByRule, format!("Is born: {} neighbours", counts(rule.birth)), true),
        (Fate::DiesOfAge, "Dies of old age".into(), chances.death > 0.0),
        (Fate::BornSpontaneously, "Springs from nothing".into(), chances.birth > 0.0),
    ];
    let layout =
        |(fate, text, _)| (fate, painter.layout_no_wrap(text, FontId::proportional(size), TEXT));
    let rows: Vec<_> = rows.into_iter().filter(|row| row.2).map(layout).collect();
    let width = rows.iter().map(|(_, galley)| galley.size().x).fold(0.0, f32::max);
    painter.rect_filled(
        Rect::from_min_size(
            corner,
            vec2(width + 3.0 * size, (rows.len() as f32 * 1.5 + 0.7) * size),
        ),
        size * 0.3,
        SCRIM,
    );
    for (index, (fate, galley)) in rows.into_iter().enumerate() {
        let at = corner + vec2(0.6, 0.5 + 1.5 * index as f32) * size;
        paint_cell(painter, Rect::from_min_size(at, vec2(1.2, 1.2) * size), fate, None);
        painter.galley(at + vec2(1.7 * size, 0.0), galley, TEXT);
    }
}
