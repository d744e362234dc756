//! Where a viewport lies among egui's points.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use glam::DVec2;

use crate::life;
use crate::render::{Drawing, Frame};
use crate::view::Viewport;

#[derive(Clone, Copy)]
pub struct Screen {
    pub rect: Rect,
    pub viewport: Viewport,
    pub pixels_per_point: f32,
}

/// Lets egui call our own draw in its pass.
struct PaintCallback(Drawing);

impl egui_wgpu::CallbackTrait for PaintCallback {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        self.0.draw(pass);
    }
}

impl Screen {
    pub fn offscreen(viewport: Viewport, pixels_per_point: f32) -> Self {
        let pixels = vec2(viewport.canvas.width as f32, viewport.canvas.height as f32);
        Self {
            rect: Rect::from_min_size(Pos2::ZERO, pixels / pixels_per_point),
            viewport,
            pixels_per_point,
        }
    }

    pub fn draw(&self, painter: &Painter, frame: &Frame) -> life::Result<()> {
        let callback = PaintCallback(frame.drawing(self.viewport)?);
        painter.add(egui_wgpu::Callback::new_paint_callback(self.rect, callback));
        Ok(())
    }

    pub fn point_from_cell(&self, cell: DVec2) -> Pos2 {
        let DVec2 { x, y } = self.viewport.pixel_from_cell(cell);
        self.rect.min + vec2(x as f32, y as f32) / self.pixels_per_point
    }

    pub fn pixel_from_point(&self, point: Pos2) -> DVec2 {
        let pixel = (point - self.rect.min) * self.pixels_per_point;
        DVec2::new(pixel.x.into(), pixel.y.into())
    }

    pub fn cell_from_point(&self, point: Pos2) -> (i64, i64) {
        self.viewport.lattice.cell_at(self.viewport.cell_from_pixel(self.pixel_from_point(point)))
    }

    /// Clockwise from the top left.
    pub fn corners_of(&self, cells: life::Rect) -> [Pos2; 4] {
        let life::Rect { x, y, .. } = cells;
        let (right, bottom) = (cells.right(), cells.bottom());
        [[x, y], [right, y], [right, bottom], [x, bottom]]
            .map(|corner| self.point_from_cell(corner.map(f64::from).into()))
    }

    /// As [`Self::corners_of`], but cut off just out of sight, since far points lose their precision.
    pub fn near_corners_of(&self, cells: life::Rect) -> [Pos2; 4] {
        let margin = 2.0 + 16.0 / f64::from(self.points_per_cell());
        let [min, max] = self.viewport.corners();
        let near =
            |cell: u32, axis: usize| f64::from(cell).clamp(min[axis] - margin, max[axis] + margin);
        let [left, right] = [cells.x, cells.right()].map(|x| near(x, 0));
        let [top, bottom] = [cells.y, cells.bottom()].map(|y| near(y, 1));
        [[left, top], [right, top], [right, bottom], [left, bottom]]
            .map(|cell| self.point_from_cell(cell.into()))
    }

    pub fn outline(&self, cells: life::Rect, fill: Color32, stroke: Stroke) -> Shape {
        Shape::convex_polygon(self.near_corners_of(cells).into(), fill, stroke)
    }

    pub fn points_per_cell(&self) -> f32 {
        self.viewport.camera.pixels_per_cell as f32 / self.pixels_per_point
    }
}
