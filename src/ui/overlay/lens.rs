//! The rule lens: each cell's neighbour count, and who is about to be born or to die.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, pos2, vec2};

use super::Screen;
use crate::gpu::Readback;
use crate::life::{self, Fate, Outlook, Result};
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

    /// Without `answers` it shows only who is alive, and the counts. Returns the fates that it
    /// showed, or `None` if it has nothing yet.
    pub(super) fn paint(
        &self,
        painter: &Painter,
        screen: Screen,
        has_grid: bool,
        answers: bool,
    ) -> Option<Vec<Fate>> {
        let (((_, rect), outlooks), mut shown) = (self.known.as_ref()?, Vec::new());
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
                let fate = match outlook.fate {
                    fate if answers => fate,
                    Fate::Survives | Fate::DiesByRule | Fate::DiesOfAge => Fate::Survives,
                    Fate::StaysDead | Fate::BornByRule | Fate::BornSpontaneously => Fate::StaysDead,
                };
                paint_cell(painter, cell, fate, Some(outlook.neighbours));
                if !shown.contains(&fate) {
                    shown.push(fate);
                }
            }
        }
        Some(shown)
    }
}

/// Births are rings and deaths are struck through, so that colour is never the only sign.
fn paint_cell(painter: &Painter, cell: Rect, fate: Fate, neighbours: Option<u8>) {
    let side = cell.width();
    let mark = |index: usize| Stroke::new(side * 0.08, rgb(FATE_COLOURS[index]));
    let body = cell.shrink(side * 0.04);
    let ink = match fate {
        Fate::StaysDead => Color32::from_gray(140),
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

/// In a strip along the top of `room`. Chance has a place only while it is at work in `shown`.
pub(super) fn paint_key(
    painter: &Painter,
    room: Rect,
    size: f32,
    rule: life::Rule,
    shown: &[Fate],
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
    let entries = [
        (Fate::Survives, format!("Stays alive: {} neighbours", counts(rule.survival))),
        (Fate::DiesByRule, "Dies: any other number".into()),
        (Fate::BornByRule, format!("Is born: {} neighbours", counts(rule.birth))),
        (Fate::DiesOfAge, "Dies of old age".into()),
        (Fate::BornSpontaneously, "Springs from nothing".into()),
    ];
    let is_wanted = |fate: Fate| {
        !matches!(fate, Fate::DiesOfAge | Fate::BornSpontaneously) || shown.contains(&fate)
    };
    let mut corner = room.left_top();
    for (fate, text) in entries.into_iter().filter(|&(fate, _)| is_wanted(fate)) {
        let galley = painter.layout_no_wrap(text, FontId::proportional(size), TEXT);
        let extent = vec2(galley.size().x + 2.6 * size, 1.9 * size);
        if corner.x + extent.x > room.right() && corner.x > room.left() {
            corner = pos2(room.left(), corner.y + extent.y + 0.2 * size);
        }
        painter.rect_filled(Rect::from_min_size(corner, extent), size * 0.3, SCRIM);
        paint_cell(
            painter,
            Rect::from_min_size(corner + vec2(0.35, 0.35) * size, vec2(1.2, 1.2) * size),
            fate,
            None,
        );
        painter.galley(corner + vec2(2.0, 0.35) * size, galley, TEXT);
        corner.x += extent.x + 0.2 * size;
    }
}
