//! A small picture of the whole universe, with the view marked on it.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::overlay::Screen;
use crate::app::{App, SessionCommand};
use crate::gpu::Gpu;
use crate::life::{Result, Size};
use crate::render::{Frame, Picture};
use crate::view::look::BLOCK_PIXELS;
use crate::view::{Camera, Style, View, ViewMode, Viewport};

const LONG_SIDE_POINTS: f32 = 150.0;

/// Counting the whole universe on every frame would slow a close-up of a huge one.
const REFRESH_SECONDS: f64 = 0.25;

pub struct Minimap {
    picture: Picture,
    since_refresh: f64,
    /// With the revision of the universe that it shows.
    frame: Option<(u64, Frame)>,
}

impl Minimap {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { picture: Picture::new(gpu, format), since_refresh: 0.0, frame: None }
    }

    pub fn start_afresh(&mut self) {
        self.picture.start_afresh();
        self.frame = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, main: Screen, app: &App, seconds: f64) -> Result<()> {
        let universe = app.session.universe();
        let size = universe.setup().size;
        let visible = universe.setup().rect_of(main.viewport.visible());
        if !universe.setup().is_bounded()
            || visible.size().cells() * 2 > size.cells()
            || main.rect.size().min_elem() < 2.0 * LONG_SIDE_POINTS
        {
            return Ok(());
        }
        let long_side = LONG_SIDE_POINTS.min(main.rect.width() / 4.0);
        let extent = Vec2::from(main.viewport.lattice.extent(size).as_vec2().to_array());
        let points_per_cell = long_side / extent.max_elem();
        let points = (extent * points_per_cell).max(vec2(4.0, 4.0));
        let rect = Align2::RIGHT_BOTTOM
            .anchor_size(main.rect.max - vec2(10.0, 10.0), points)
            .round_to_pixels(main.pixels_per_point);
        let pixels = (rect.size() * main.pixels_per_point).round();
        let camera = Camera {
            centre: size.rect().middle(),
            pixels_per_cell: f64::from(points_per_cell * main.pixels_per_point),
        };
        let screen = Screen {
            rect,
            viewport: Viewport {
                camera,
                canvas: Size::new(pixels.x as u32, pixels.y as u32),
                ..main.viewport
            },
            ..main
        };

        self.since_refresh += seconds;
        let (revision, frame) = match &mut self.frame {
            Some(recent) if self.since_refresh < REFRESH_SECONDS => recent,
            old => {
                let style = Style {
                    palette: app.session.view().style.palette,
                    copies: false,
                    grid: false,
                    ..Style::default()
                };
                let scheme =
                    ViewMode::Density.scheme(screen.viewport.cells_in(BLOCK_PIXELS), false);
                let view = View::flat(screen.viewport, scheme, style);
                let frame =
                    self.picture.frame(universe, view, std::mem::take(&mut self.since_refresh))?;
                old.insert((universe.revision(), frame))
            }
        };
        if frame.is_settling || *revision != universe.revision() {
            ui.ctx().request_repaint_after_secs(REFRESH_SECONDS as f32);
        }
        let painter = ui.painter_at(rect.expand(2.0));
        screen.draw(&painter, frame)?;
        painter.rect_stroke(rect, 0.0, Stroke::new(1.0, Color32::GRAY), StrokeKind::Outside);
        let [min, max] = main.viewport.corners().map(|corner| screen.point_from_cell(corner));
        let view = Rect::from_min_max(min, max).intersect(rect);
        painter.rect_stroke(
            Rect::from_center_size(view.center(), view.size().max(vec2(5.0, 5.0))),
            0.0,
            Stroke::new(1.5, Color32::WHITE),
            StrokeKind::Middle,
        );

        let response = ui
            .allocate_rect(rect, Sense::click_and_drag() - Sense::FOCUSABLE)
            .on_hover_text("The whole universe. Click or drag to move the view.");
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
        if let Some(point) = response.interact_pointer_pos() {
            let centre = screen.viewport.cell_from_pixel(screen.pixel_from_point(point));
            app.send(SessionCommand::LookAt(centre));
        }
        Ok(())
    }
}
