//! Where a viewport lies among egui's points.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use glam::DVec2;

use crate::life::{self, Cell, Zone};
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

    pub fn cell_from_point(&self, point: Pos2) -> Cell {
        self.viewport.lattice.cell_at(self.viewport.cell_from_pixel(self.pixel_from_point(point)))
    }

    /// Clockwise from the top left.
    pub fn corners_of(&self, cells: Zone) -> [Pos2; 4] {
        self.points_round(cells.corners())
    }

    fn points_round(&self, [min, max]: [DVec2; 2]) -> [Pos2; 4] {
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
            .map(|cell| self.point_from_cell(cell))
    }

    /// As [`Self::corners_of`], but cut off just out of sight, since far points lose their precision.
    pub fn near_corners_of(&self, cells: Zone) -> [Pos2; 4] {
        let margin = 2.0 + 16.0 / f64::from(self.points_per_cell());
        let [min, max] = self.viewport.corners();
        self.points_round(cells.corners().map(|corner| corner.clamp(min - margin, max + margin)))
    }

    pub fn outline(&self, cells: Zone, fill: Color32, stroke: Stroke) -> Shape {
        Shape::convex_polygon(self.near_corners_of(cells).into(), fill, stroke)
    }

    pub fn points_per_cell(&self) -> f32 {
        self.viewport.camera.pixels_per_cell as f32 / self.pixels_per_point
    }
}
