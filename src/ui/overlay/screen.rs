//! Where a viewport lies among egui's points.

use egui::{Painter, Pos2, Rect, vec2};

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

    pub fn point_from_cell(&self, cell: [f64; 2]) -> Pos2 {
        let [x, y] = self.viewport.pixel_from_cell(cell);
        self.rect.min + vec2(x as f32, y as f32) / self.pixels_per_point
    }

    pub fn pixel_from_point(&self, point: Pos2) -> [f64; 2] {
        let pixel = (point - self.rect.min) * self.pixels_per_point;
        [pixel.x.into(), pixel.y.into()]
    }

    pub fn cell_from_point(&self, point: Pos2) -> (i64, i64) {
        let [x, y] = self.viewport.cell_from_pixel(self.pixel_from_point(point));
        (x.floor() as i64, y.floor() as i64)
    }

    pub fn points_from_cells(&self, cells: life::Rect) -> Rect {
        let corner = |x: u32, y: u32| self.point_from_cell([x.into(), y.into()]);
        Rect::from_min_max(corner(cells.x, cells.y), corner(cells.right(), cells.bottom()))
    }

    pub fn points_per_cell(&self) -> f32 {
        self.viewport.camera.pixels_per_cell as f32 / self.pixels_per_point
    }
}
