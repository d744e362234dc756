//! Says what the colours mean.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, vec2};

use crate::life::{Chances, Setup};
use crate::render::Tiles;
use crate::ui::theme::{SCRIM, TEXT, rgb};
use crate::ui::widgets::grouped;
use crate::view::range::value_of_age;
use crate::view::{Quantity, Range};

const STEPS: u32 = 32;

/// With as many decimals as it takes to give `highest` two figures.
fn percent(fraction: f32, highest: f32) -> String {
    let decimals = (1.0 - (highest * 100.0).log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{:.decimals$}%", fraction.max(0.0) * 100.0)
}

/// Positions along the bar, with their labels.
fn ticks(tiles: Tiles) -> Vec<(f32, String)> {
    if tiles.scheme.quantity == Quantity::Activity {
        return vec![(0.0, "still".into()), (1.0, "changing".into())];
    }
    if !tiles.scheme.is_by_age() {
        return [0.0, 0.5, 1.0]
            .map(|position| (position, percent(tiles.range.value_at(position), tiles.range.high)))
            .into();
    }
    let age =
        |position: f32| grouped((tiles.range.value_at(position) * 15.0).exp2().round() as u64);
    if tiles.scheme.block > 1 {
        return [0.0, 0.5, 1.0].map(|position| (position, age(position))).into();
    }
    // Round ages, for as long as they leave room for the top one.
    let round = [1, 10, 100, 1000]
        .map(|age: u64| (tiles.range.position_of((age as f32).log2() / 15.0), grouped(age)));
    round.into_iter().filter(|&(position, _)| position < 0.7).chain([(1.0, age(1.0))]).collect()
}

pub fn paint(
    painter: &Painter,
    corner: Pos2,
    size: f32,
    tiles: Tiles,
    setup: &Setup,
    is_difference: bool,
) {
    let (block, has_ages) = (tiles.scheme.block, setup.ages);
    let title = match (tiles.scheme.quantity, block) {
        (Quantity::Age, _) if is_difference => "Cells that differ".into(),
        _ if is_difference => "Share of cells that differ".into(),
        (Quantity::Age, _) if !has_ages => "Live cells (no ages are kept)".into(),
        (Quantity::Age, 1) => "Age, in generations".into(),
        (Quantity::Age, _) => format!("Mean age in {block} × {block} blocks"),
        (Quantity::Density, _) if tiles.style.is_blended() => "Share of cells alive".into(),
        (Quantity::Density, _) => format!("Share alive in {block} × {block} blocks"),
        (Quantity::Activity, _) => "Activity".into(),
    };
    let has_scale = has_ages || !tiles.scheme.is_by_age();
    let plate = Rect::from_min_size(corner, vec2(15.5, if has_scale { 4.0 } else { 1.9 }) * size);
    painter.rect_filled(plate, size * 0.3, SCRIM);
    painter.text(
        corner + vec2(0.7, 0.35) * size,
        Align2::LEFT_TOP,
        title,
        FontId::proportional(size),
        TEXT,
    );
    if setup.rule.has_dying_states() && tiles.scheme.is_by_age() && block == 1 {
        paint_dying_key(
            painter,
            plate.left_bottom() + vec2(0.0, 0.2 * size),
            size,
            tiles,
            setup.rule.states,
        );
    }
    if !has_scale {
        return;
    }
    let bar = Rect::from_min_size(corner + vec2(0.7, 1.8) * size, vec2(14.1, 0.75) * size);
    let palette = tiles.style.palette;
    paint_bar(painter, bar, |position| {
        rgb(palette.colour(tiles.scheme.is_by_age(), position.into()))
    });
    if Range::of_old_age(tiles.scheme, setup.chances) == Some(tiles.range) {
        return paint_old_age_marks(painter, bar, size, tiles.range, setup.chances);
    }
    for (position, label) in ticks(tiles) {
        let galley = painter.layout_no_wrap(label, FontId::proportional(size * 0.9), TEXT);
        let x = (bar.left() + bar.width() * position - galley.size().x / 2.0)
            .min(bar.right() - galley.size().x)
            .max(bar.left());
        painter.galley([x, bar.bottom() + size * 0.15].into(), galley, TEXT);
    }
}

fn paint_old_age_marks(painter: &Painter, bar: Rect, size: f32, range: Range, chances: Chances) {
    let font = FontId::proportional(size * 0.9);
    let below = bar.bottom() + size * 0.15;
    let onset = range.position_of(value_of_age(chances.onset));
    if onset > 0.0 {
        painter.text([bar.left(), below].into(), Align2::LEFT_TOP, "1", font.clone(), TEXT);
    }
    for (position, name, age) in [(onset, "onset", chances.onset), (1.0, "full", chances.full)] {
        let x = bar.left() + bar.width() * position;
        painter.vline(x, bar.top()..=below + size, Stroke::new(size * 0.1, TEXT));
        let (anchor, gap) =
            if position > 0.0 { (Align2::RIGHT_TOP, -0.25) } else { (Align2::LEFT_TOP, 0.25) };
        let label = format!("{name} {}", grouped(age.into()));
        painter.text([x + gap * size, below].into(), anchor, label, font.clone(), TEXT);
    }
}

fn paint_dying_key(painter: &Painter, corner: Pos2, size: f32, tiles: Tiles, states: u16) {
    painter.rect_filled(Rect::from_min_size(corner, vec2(15.5, 1.9) * size), size * 0.3, SCRIM);
    let font = FontId::proportional(size);
    painter.text(corner + vec2(0.7, 0.35) * size, Align2::LEFT_TOP, "Dying", font, TEXT);
    let bar = Rect::from_min_size(corner + vec2(4.0, 0.6) * size, vec2(10.8, 0.75) * size);
    let dying_states = f32::from(states - 2);
    let glow =
        |position: f32| (dying_states - position * (dying_states - 1.0)) / (dying_states + 1.0);
    paint_bar(painter, bar, |position| {
        rgb(tiles.style.palette.dying_colour(glow(position).into()))
    });
}

fn paint_bar(painter: &Painter, bar: Rect, colour_at: impl Fn(f32) -> Color32) {
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let position = step as f32 / STEPS as f32;
        mesh.colored_vertex(bar.lerp_inside(vec2(position, 0.0)), colour_at(position));
        mesh.colored_vertex(bar.lerp_inside(vec2(position, 1.0)), colour_at(position));
        if step > 0 {
            mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
            mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
        }
    }
    painter.add(mesh);
}
