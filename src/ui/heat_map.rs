//! Draws the axes, the values and the legend of the live map.

use std::f32::consts::FRAC_PI_2;

use egui::epaint::TextShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, pos2, vec2};

use glam::DVec2;

use super::theme::{PANEL, TEXT, rgb};
use crate::experiment::axis::Axis;
use crate::experiment::magnifier::Magnifier;
use crate::experiment::map::HeatMap;
use crate::experiment::measure::Measure;
use crate::view::Palette;

const FAINT: Color32 = Color32::from_gray(165);
/// A member that has no value.
const NO_VALUE: Color32 = Color32::from_rgb(52, 55, 68);
const LEGEND_STEPS: u32 = 64;

/// Where the members lie.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub area: Rect,
    /// That of the text.
    size: f32,
    /// Members across and up.
    counts: Vec2,
    pub magnifier: Magnifier,
}

impl Sheet {
    /// Within `room`, with margins for the titles, the axes and the legend.
    pub fn new(room: Rect, map: &HeatMap, size: f32) -> Self {
        let counts = Vec2::from(map.axes.each_ref().map(|(_, values)| values.len() as f32));
        let right = if map.measure == Measure::Living { 1.0 } else { 6.5 };
        let (least, most) = (room.min + vec2(6.2, 4.2) * size, room.max - vec2(right, 3.8) * size);
        let extent = (most - least).max(counts);
        let shape = counts * (extent / counts).min_elem();
        let area = Rect::from_center_size(least + extent / 2.0, shape);
        Self { area, size, counts, magnifier: map.magnifier }
    }

    /// `position` counts members from the bottom left.
    pub fn point_at(self, position: [f64; 2]) -> Pos2 {
        let part = self.magnifier.part_at(position.into());
        self.area.lerp_inside(vec2(part.x as f32, 1.0 - part.y as f32))
    }

    pub fn position_at(self, point: Pos2) -> [f64; 2] {
        let part = (point - self.area.min) / self.area.size();
        self.magnifier.position_at(DVec2::new(part.x.into(), (1.0 - part.y).into())).into()
    }

    pub fn index_at(self, point: Pos2) -> Option<usize> {
        let [x, y] = self.position_at(point).map(|position| position as usize);
        self.area.shrink(0.5).contains(point).then(|| y * self.counts.x as usize + x)
    }

    pub fn rect_of(self, index: usize) -> Rect {
        let [x, y] = [index % self.counts.x as usize, index / self.counts.x as usize]
            .map(|place| place as f64);
        Rect::from_two_pos(self.point_at([x, y]), self.point_at([x + 1.0, y + 1.0]))
    }

    /// Gives a painter that leaves out the members that the magnifier has pushed off the sheet.
    pub fn clip(self, painter: &Painter) -> Painter {
        painter.with_clip_rect(self.area)
    }

    /// Lists the columns or the rows that show, each with the middle of its part that does.
    fn shown_along(self, axis: usize) -> impl Iterator<Item = (usize, Pos2)> {
        let [first, end] = [DVec2::ZERO, DVec2::ONE].map(|part| self.magnifier.position_at(part));
        (first[axis] as usize..self.counts[axis] as usize).filter_map(move |index| {
            let from = first[axis].max(index as f64);
            let to = end[axis].min(index as f64 + 1.0);
            let mut middle = first;
            middle[axis] = (from + to) / 2.0;
            // A sliver has no room for a label.
            let has_room = to - from > self.magnifier.span()[axis].min(1.0) / 4.0;
            has_room.then(|| (index, self.point_at(middle.into())))
        })
    }

    fn text(
        self,
        painter: &Painter,
        at: Pos2,
        anchor: Align2,
        text: impl ToString,
        scale: f32,
        colour: Color32,
    ) {
        painter.text(at, anchor, text, FontId::proportional((self.size * scale).round()), colour);
    }

    /// Everything but the cells of a living map, which must already lie beneath.
    pub fn paint(self, painter: &Painter, map: &HeatMap, palette: Palette) {
        if map.measure != Measure::Living {
            let scale = Axis::from_zero("", map.values.iter().flatten().flatten().copied());
            self.paint_values(&self.clip(painter), map, palette, scale.ends[1]);
            self.paint_legend(painter, map.measure, palette, &scale);
        }
        self.paint_axes(painter, map);
        let title = if map.measure == Measure::Living {
            "Every setting at once"
        } else {
            map.measure.label()
        };
        let (top, width) = (self.area.center_top(), painter.clip_rect().width() - self.size);
        self.text(
            painter,
            top - vec2(0.0, 2.1 * self.size),
            Align2::CENTER_BOTTOM,
            title,
            1.45,
            TEXT,
        );
        let mut subtitle = egui::text::LayoutJob::simple_singleline(
            map.subtitle.clone(),
            FontId::proportional((self.size * 0.85).round()),
            FAINT,
        );
        subtitle.wrap = egui::text::TextWrapping::truncate_at_width(width);
        let subtitle = painter.layout_job(subtitle);
        let left =
            (top.x - subtitle.size().x / 2.0).min(painter.clip_rect().right() - subtitle.size().x);
        painter.galley(pos2(left, top.y - 1.75 * self.size), subtitle, FAINT);
    }

    fn paint_values(self, painter: &Painter, map: &HeatMap, palette: Palette, highest: f64) {
        let scale = (self.rect_of(0).size() / vec2(3.6, 1.3)).min_elem().min(self.size) / self.size;
        let mut mesh = egui::Mesh::default();
        let colour_of = |value: Option<f64>| {
            value.map_or(NO_VALUE, |value| rgb(palette.colour(false, value / highest)))
        };
        let members = || {
            map.values
                .iter()
                .enumerate()
                .filter_map(|(index, value)| Some((self.rect_of(index), (*value)?)))
        };
        for (rect, value) in members() {
            mesh.add_colored_rect(rect, colour_of(value));
        }
        painter.add(mesh);
        for (rect, value) in members().filter(|_| scale >= 0.6) {
            let ink =
                if colour_of(value).intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
            self.text(
                painter,
                rect.center(),
                Align2::CENTER_CENTER,
                map.measure.show(value),
                scale,
                ink,
            );
        }
    }

    fn paint_legend(self, painter: &Painter, measure: Measure, palette: Palette, scale: &Axis) {
        let bar = Rect::from_min_size(
            self.area.right_top() + vec2(self.size, 0.0),
            vec2(self.size, self.area.height()),
        );
        let (mut mesh, at) =
            (egui::Mesh::default(), |across: f32, up: f32| bar.lerp_inside(vec2(across, 1.0 - up)));
        for step in 0..LEGEND_STEPS {
            let [from, to] = [step, step + 1].map(|step| step as f32 / LEGEND_STEPS as f32);
            mesh.add_colored_rect(
                Rect::from_two_pos(at(0.0, from), at(1.0, to)),
                rgb(palette.colour(false, f64::from(from + to) / 2.0)),
            );
        }
        painter.add(mesh);
        let sign = if measure.unit().starts_with('%') { "%" } else { "" };
        for (value, text) in &scale.ticks {
            let beside = at(1.4, (value / scale.ends[1]) as f32);
            self.text(painter, beside, Align2::LEFT_CENTER, format!("{text}{sign}"), 0.9, TEXT);
        }
    }

    fn paint_axes(self, painter: &Painter, map: &HeatMap) {
        let (Self { area, size, .. }, [(across, xs), (up, ys)]) = (self, &map.axes);
        let pitch = self.rect_of(0).size();
        let gutter = match map.measure {
            // Empty members are as dark as the panel.
            Measure::Living => Stroke::new((size / 5.0).round(), NO_VALUE),
            _ => Stroke::new((size / 6.0).round(), PANEL),
        };
        if pitch.min_elem() > size {
            let painter = self.clip(painter);
            (1..xs.len()).for_each(|x| {
                _ = painter.vline(self.point_at([x as f64, 0.0]).x, area.y_range(), gutter)
            });
            (1..ys.len()).for_each(|y| {
                _ = painter.hline(area.x_range(), self.point_at([0.0, y as f64]).y, gutter)
            });
        }
        // As many labels as have room.
        for (x, middle) in self.shown_along(0).step_by((3.4 * size / pitch.x).ceil() as usize) {
            let at = middle + vec2(0.0, 0.35 * size);
            self.text(painter, at, Align2::CENTER_TOP, across.show(xs[x]), 0.9, TEXT);
        }
        for (y, middle) in self.shown_along(1).step_by((1.3 * size / pitch.y).ceil() as usize) {
            let at = middle - vec2(0.4 * size, 0.0);
            self.text(painter, at, Align2::RIGHT_CENTER, up.show(ys[y]), 0.9, TEXT);
        }
        self.text(
            painter,
            area.center_bottom() + vec2(0.0, 1.8 * size),
            Align2::CENTER_TOP,
            across.label(),
            1.1,
            TEXT,
        );
        let name = painter.layout_no_wrap(
            up.label().into(),
            FontId::proportional((size * 1.1).round()),
            TEXT,
        );
        let corner = area.left_center() + vec2(-5.7 * size, name.size().x / 2.0);
        painter.add(TextShape::new(corner, name, TEXT).with_angle(-FRAC_PI_2));
    }
}
