//! Arrows on the edges. Two edges with the same arrows are joined, head to head.

use egui::{Color32, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::Screen;
use crate::life::{Axis, Setup, Topology};

const FIRST_PAIR: Color32 = Color32::from_rgb(86, 180, 233);
const SECOND_PAIR: Color32 = Color32::from_rgb(0, 200, 146);
const WALL: Color32 = Color32::from_gray(130);

pub fn paint(painter: &Painter, screen: Screen, setup: &Setup, size: f32) {
    let frame = screen.points_from_cells(setup.size.rect());
    // Edges that only trace the canvas's own would be clutter.
    if frame.expand(2.0).contains_rect(screen.rect)
        || screen.rect.shrink(2.0).intersect(frame).is_negative()
    {
        return;
    }
    let frame_in_sight = frame.intersect(screen.rect.expand(10.0));
    if setup.topology == Topology::Plane {
        painter.rect_stroke(frame_in_sight, 0.0, Stroke::new(2.0, WALL), StrokeKind::Outside);
        return;
    }
    let (width, height) = (f64::from(setup.size.width), f64::from(setup.size.height));
    let (shift_x, shift_y) = match setup.topology {
        Topology::Torus { shift_x, shift_y } => (f64::from(shift_x), f64::from(shift_y)),
        _ => (0.0, 0.0),
    };
    let (right, down) = (vec2(1.0, 0.0), vec2(0.0, 1.0));
    let twisted = |axis: Axis| match setup.topology {
        Topology::Klein { mirrored, .. } if mirrored == axis => -1.0,
        Topology::CrossSurface => -1.0,
        _ => 1.0,
    };
    let is_sphere = setup.topology == Topology::Sphere;
    // Each arrow sits where its partner's cell comes out, which shows an offset.
    let edges = [
        (
            [frame_in_sight.left_top(), frame_in_sight.right_top()],
            [(width / 2.0 + shift_x).rem_euclid(width), 0.0],
            right,
            true,
        ),
        (
            [frame_in_sight.left_bottom(), frame_in_sight.right_bottom()],
            [width / 2.0, height],
            right * twisted(Axis::X),
            !is_sphere,
        ),
        (
            [frame_in_sight.left_top(), frame_in_sight.left_bottom()],
            [0.0, (height / 2.0 + shift_y).rem_euclid(height)],
            down,
            is_sphere,
        ),
        (
            [frame_in_sight.right_top(), frame_in_sight.right_bottom()],
            [width, height / 2.0],
            down * twisted(Axis::Y),
            false,
        ),
    ];
    for (ends, cell, direction, is_first_pair) in edges {
        let colour = if is_first_pair { FIRST_PAIR } else { SECOND_PAIR };
        painter.line_segment(ends, Stroke::new(1.0, colour.gamma_multiply(0.7)));
        let at = screen.point_from_cell(cell);
        arrowhead(painter, at, direction * size * 0.55, colour);
        if !is_first_pair {
            arrowhead(painter, at - direction * size, direction * size * 0.55, colour);
        }
    }
}

fn arrowhead(painter: &Painter, at: Pos2, reach: Vec2, colour: Color32) {
    let across = reach.rot90() * 0.8;
    painter.add(Shape::convex_polygon(
        vec![at + reach, at - reach - across, at - reach + across],
        colour,
        Stroke::NONE,
    ));
}
