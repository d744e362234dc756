//! On the stage the pointer dims everything but what it points at.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Stroke, Vec2};

use super::theme::ACCENT;

/// The light's radius is this share of the picture's shorter side.
const RADIUS_SHARE: f32 = 0.13;
const SHADE: Color32 = Color32::from_black_alpha(150);
const SPOKES: u32 = 64;

/// `strength` runs from 0 to 1.
pub fn paint(painter: &Painter, centre: Pos2, strength: f32) {
    let size = painter.clip_rect().size();
    let (radius, shade) = (size.min_elem() * RADIUS_SHARE, SHADE.gamma_multiply(strength));
    let rings =
        [(radius, Color32::TRANSPARENT), (radius * 1.12, shade), (size.length() * 1.1, shade)];
    let mut mesh = Mesh::default();
    for spoke in 0..=SPOKES {
        let direction = Vec2::angled(spoke as f32 / SPOKES as f32 * TAU);
        rings
            .into_iter()
            .for_each(|(radius, colour)| mesh.colored_vertex(centre + direction * radius, colour));
    }
    for inner in (0..SPOKES).flat_map(|spoke| [3 * spoke, 3 * spoke + 1]) {
        mesh.add_triangle(inner, inner + 1, inner + 3);
        mesh.add_triangle(inner + 1, inner + 4, inner + 3);
    }
    painter.add(mesh);
    // Dimming shows nothing where the universe is empty.
    painter.circle_stroke(centre, radius, Stroke::new(2.0, ACCENT.gamma_multiply(0.6 * strength)));
}
