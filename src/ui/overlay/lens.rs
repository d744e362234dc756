//! The rule lens: each cell's neighbour count, and who is about to be born or to die.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};

use super::Screen;
use crate::blocking::Wait;
use crate::life::{self, Chances, Fate, Outlook};
use crate::sim::Universe;
use crate::ui::theme::{SCRIM, TEXT, rgb};
use crate::view::look::LENS_PIXELS;
use crate::view::palette::{BACKGROUND, FATE_COLOURS};

#[derive(Default)]
pub struct Lens {
    seen: Option<(u64, life::Rect)>,
    outlooks: Vec<Outlook>,
}

impl Lens {
    /// Says whether the cells were large enough to be marked.
    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        screen: Screen,
        universe: &Universe,
    ) -> life::Result<bool> {
        if screen.viewport.camera.pixels_per_cell < LENS_PIXELS {
            return Ok(false);
        }
        let visible = screen.viewport.visible(universe.setup().size);
        if self.seen != Some((universe.revision(), visible)) {
            // The one readback that a frame waits for: a late lens would contradict the cells under it.
            self.outlooks = universe.request_outlooks(visible).wait()?;
            self.seen = Some((universe.revision(), visible));
        }
        for ((x, y), &outlook) in visible.positions().zip(&self.outlooks) {
            paint_cell(
                painter,
                screen.points_from_cells(life::Rect::new(x, y, 1, 1)),
                outlook.fate,
                Some(outlook.neighbours),
            );
        }
        Ok(true)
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
            painter.rect_filled(cell, 0.0, rgb(BACKGROUND));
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
