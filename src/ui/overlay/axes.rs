//! The axes of the gradient climate, which say what chances each place has.

use egui::{Align2, Painter, Stroke, pos2, vec2};
use glam::DVec2;

use super::{Screen, plate};
use crate::life::climate::{GRADIENT_BIRTH_DEPTH, Ground, STEPS_A_DECADE};
use crate::sim::Universe;
use crate::ui::theme::TEXT;
use crate::ui::widgets::odds;

/// Lists each power of ten on an axis that falls from `chance` by `deepest` steps, with how far along it lies.
fn ticks(chance: f64, deepest: u8) -> impl Iterator<Item = (f64, String)> {
    let decades = (f64::from(deepest) + 1.0) / f64::from(STEPS_A_DECADE);
    let place =
        move |power: i32| ((chance.log10() + f64::from(power)) / decades, odds(10f64.powi(-power)));
    (0..16).map(place).filter(|(along, _)| (0.0..1.0).contains(along))
}

/// Death runs along the bottom of whatever is in view, and birth up its right side, clear of the legend.
pub fn paint(painter: &Painter, screen: Screen, universe: &Universe, size: f32) {
    if universe.climate_map().is_none_or(|map| map.climate.ground != Ground::Gradient) {
        return;
    }
    let setup = universe.setup();
    let point = |x: f64, y: f64| screen.point_from_cell(DVec2::new(x, y) * setup.size.sides());
    let frame = egui::Rect::from_min_max(point(0.0, 0.0), point(1.0, 1.0)).intersect(screen.rect);
    if frame.size().min_elem() < 12.0 * size {
        return;
    }
    let line = Stroke::new(size * 0.12, TEXT);
    let label = |at, anchor, text: &str| plate(painter, at, anchor, text, size, f32::INFINITY);
    let inner = frame.shrink2(vec2(3.5, 4.0) * size);
    for (along, text) in ticks(setup.chances.death, u8::MAX) {
        let x = point(1.0 - along, 1.0).x;
        if inner.x_range().contains(x) {
            painter.vline(x, frame.bottom() - 0.6 * size..=frame.bottom(), line);
            label(pos2(x, frame.bottom() - 0.6 * size), Align2::CENTER_BOTTOM, &text);
        }
    }
    for (along, text) in ticks(setup.chances.birth, GRADIENT_BIRTH_DEPTH) {
        let y = point(1.0, along).y;
        if inner.y_range().contains(y) {
            painter.hline(frame.right() - 0.6 * size..=frame.right(), y, line);
            label(pos2(frame.right() - 0.6 * size, y), Align2::RIGHT_CENTER, &text);
        }
    }
    label(frame.center_bottom() - vec2(0.0, 2.6 * size), Align2::CENTER_BOTTOM, "Old-age death →");
    label(frame.right_top() + vec2(-0.6, 1.2) * size, Align2::RIGHT_TOP, "Spontaneous birth ↑");
}
