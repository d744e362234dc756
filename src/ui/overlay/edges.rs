//! Arrows on the edges. Two edges with the same arrows are joined, head to head.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use glam::DVec2;

use super::Screen;
use crate::life::{Axis, Setup, Topology};
use crate::ui::theme::{SCRIM, rgb};
use crate::view::palette::edge_colours;

pub fn paint(painter: &Painter, screen: Screen, setup: &Setup, size: f32) {
    let corners = screen.near_corners_of(setup.space());
    let [top_left, top_right, bottom_right, bottom_left] = corners;
    // Edges that only trace the canvas's own would be clutter.
    let inner = Rect::from_x_y_ranges(top_left.x..=bottom_right.x, top_left.y..=bottom_right.y);
    if inner.expand(2.0).contains_rect(screen.rect)
        || screen.rect.shrink(2.0).intersect(Rect::from_points(&corners)).is_negative()
    {
        return;
    }
    let colours = edge_colours(setup.topology).map(rgb);
    if setup.topology.of_the_arena() == Topology::Plane {
        painter.add(Shape::closed_line(corners.into(), Stroke::new(2.0, colours[0])));
        return;
    }
    let (width, height) = (f64::from(setup.size.width), f64::from(setup.size.height));
    let (shift_x, shift_y) = match setup.topology {
        Topology::Torus { shift_x, shift_y } => (f64::from(shift_x), f64::from(shift_y)),
        _ => (0.0, 0.0),
    };
    let DVec2 { x: aside, y: lower } = screen.viewport.lattice.place_of(DVec2::Y);
    let (right, down) = (vec2(1.0, 0.0), vec2(aside as f32, lower as f32));
    let twisted = |axis: Axis| match setup.topology {
        Topology::Klein { mirrored, .. } if mirrored == axis => -1.0,
        Topology::CrossSurface => -1.0,
        _ => 1.0,
    };
    // Each arrow sits where its partner's cell comes out, which shows an offset.
    let edges = [
        ([top_left, top_right], [(width / 2.0 + shift_x).rem_euclid(width), 0.0], right),
        ([bottom_left, bottom_right], [width / 2.0, height], right * twisted(Axis::X)),
        ([top_left, bottom_left], [0.0, (height / 2.0 + shift_y).rem_euclid(height)], down),
        ([top_right, bottom_right], [width, height / 2.0], down * twisted(Axis::Y)),
    ];
    let is_open = glam::BVec2::from(setup.topology.open_axes());
    let are_joined = [is_open.y, is_open.y, is_open.x, is_open.x].map(|is_open| !is_open);
    let joined = edges.into_iter().zip(colours).zip(are_joined).filter(|&(_, is_joined)| is_joined);
    for (((ends, cell, direction), colour), _) in joined {
        // Along a tube, the arrows keep up with the camera.
        let cell = DVec2::select(is_open, screen.viewport.camera.centre, cell.into());
        painter.line_segment(ends, Stroke::new(1.0, colour.gamma_multiply(0.7)));
        let (at, reach) = (screen.point_from_cell(cell), direction * size * 0.7);
        // One pair of edges has a single head, and the other two.
        let heads = if colour == colours[0] { vec![at] } else { vec![at - reach, at + reach] };
        // A dark ground keeps them from vanishing in a dense soup.
        let ground = Rect::from_points(&heads).expand(size * 1.05);
        painter.rect_filled(ground, size, SCRIM);
        heads.into_iter().for_each(|at| arrowhead(painter, at, reach * 0.85, colour));
    }
}

fn arrowhead(painter: &Painter, at: Pos2, reach: Vec2, colour: Color32) {
    let across = reach.rot90() * 0.85;
    let corners = vec![at + reach * 1.1, at - reach * 0.8 - across, at - reach * 0.8 + across];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}
