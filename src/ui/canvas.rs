//! The universe on screen, with everything that is drawn over it.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, Painter, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, pos2, vec2,
};

use super::minimap::Minimap;
use super::overlay::{Annotations, Lens, Screen, annotate, plate};
use super::pointer::Pointer;
use super::projector::Shot;
use super::theme::{ACCENT, TEXT};
use super::widgets::{grouped, silhouette};
use crate::app::Session;
use crate::app::editor::{Tool, ghost_corner};
use crate::app::monitor::Probe;
use crate::gpu::Gpu;
use crate::life::{self, Pattern, Size};
use crate::render::{Canvas, CanvasPaint, Scenery, TileGrid};

const SELECTION: Color32 = Color32::from_rgb(86, 180, 233);

/// Lets egui call our own draw in its pass.
pub struct PaintCallback(pub CanvasPaint);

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

pub struct CanvasView {
    pub rect: Rect,
    scenery: Scenery,
    canvas: Canvas,
    minimap: Minimap,
    lens: Lens,
    pointer: Pointer,
    ghost: Option<(Arc<Pattern>, TextureHandle)>,
}

/// The view as the session has it now.
pub fn shot_of(session: &Session) -> Shot<'_> {
    let (director, universe) = (&session.director, session.world.universe());
    let scene_name = session
        .identity()
        .scene
        .as_ref()
        .filter(|_| session.shown.stage)
        .map_or("", |scene| &scene.name);
    Shot {
        universe,
        viewport: director.viewport(),
        scheme: director.scheme(universe.setup().ages),
        look: director.look,
        annotations: Some(Annotations {
            caption: director.caption().unwrap_or(scene_name),
            is_staged: session.shown.stage,
            conceals: director.conceals(),
            lens: session.shows_lens(),
        }),
    }
}

impl CanvasView {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            rect: Rect::NOTHING,
            scenery: Scenery::new(gpu),
            canvas: Canvas::new(gpu, format),
            minimap: Minimap::new(gpu, format),
            lens: Lens::default(),
            pointer: Pointer::default(),
            ghost: None,
        }
    }

    pub fn reset_ranges(&mut self) {
        self.scenery.reset_ranges();
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, seconds: f64) -> life::Result<()> {
        let pixels_per_point = ui.pixels_per_point();
        self.rect = ui.available_rect_before_wrap().round_to_pixels(pixels_per_point);
        let response = ui.allocate_rect(self.rect, Sense::click_and_drag() - Sense::FOCUSABLE);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The universe"));
        let pixels = (self.rect.size() * pixels_per_point).round().max(vec2(1.0, 1.0));
        session.director.set_canvas(Size::new(pixels.x as u32, pixels.y as u32));
        let mut screen =
            Screen { rect: self.rect, viewport: session.director.viewport(), pixels_per_point };
        self.pointer.handle(ui, &response, screen, session);
        screen.viewport = session.director.viewport();

        let painter = ui.painter_at(self.rect);
        let Shot { universe, viewport, scheme, look, annotations } = shot_of(session);
        if self.scenery.update(
            universe,
            TileGrid::seen_by(viewport, scheme.block),
            scheme,
            look,
            seconds,
        )? {
            ui.ctx().request_repaint();
        }
        if let Some(job) = self.scenery.painted() {
            let paint =
                self.canvas.prepare(self.scenery.colours(), job, viewport, universe.setup().size);
            painter.add(egui_wgpu::Callback::new_paint_callback(self.rect, PaintCallback(paint)));
            annotate(
                &painter,
                screen,
                universe,
                job,
                &mut self.lens,
                annotations.unwrap_or_default(),
            )?;
        }
        let hovered = response.hover_pos().map(|point| screen.cell_from_point(point));
        self.paint_tools(&painter, screen, session, hovered);

        let is_plain = session.shown.stage || session.director.touring.is_some();
        let size = session.world.setup().size;
        let block = i64::from(scheme.block);
        let probed = hovered.filter(|&(x, y)| !is_plain && size.contains(x, y)).map(|(x, y)| {
            let (x, y) = (x / block * block, y / block * block);
            size.clip((x, y), (x + block, y + block))
        });
        session.monitor.hover(session.world.universe(), probed)?;
        if !is_plain {
            paint_scale_bar(&painter, screen);
            paint_probe(&painter, screen, session);
            self.minimap.ui(ui, screen, session, seconds)?;
        }
        Ok(())
    }

    fn paint_tools(
        &mut self,
        painter: &Painter,
        screen: Screen,
        session: &Session,
        hovered: Option<(i64, i64)>,
    ) {
        let editor = &session.editor;
        if let Some(selection) = editor.selection {
            let rect = screen.points_from_cells(selection).intersect(screen.rect.expand(4.0));
            painter.rect(
                rect,
                0.0,
                SELECTION.gamma_multiply(0.15),
                Stroke::new(1.5, SELECTION),
                StrokeKind::Outside,
            );
        }
        self.ghost.take_if(|(held, _)| {
            !editor.ghost.as_ref().is_some_and(|ghost| Arc::ptr_eq(ghost, held))
        });
        if let Some(ghost) = &editor.ghost {
            let hint = "Click to place.  > rotates, X and Y flip, Escape drops.";
            plate(
                painter,
                screen.rect.center_bottom() - vec2(0.0, 46.0),
                Align2::CENTER_BOTTOM,
                hint,
                14.0,
                f32::INFINITY,
            );
            let (_, texture) = self
                .ghost
                .get_or_insert_with(|| (ghost.clone(), silhouette(painter.ctx(), ghost, 1024)));
            let cell = hovered.unwrap_or_else(|| screen.cell_from_point(screen.rect.center()));
            let (x, y) = ghost_corner(session.world.setup().size, ghost.size(), cell);
            let rect = screen.points_from_cells(life::Rect::new(
                x,
                y,
                ghost.size().width,
                ghost.size().height,
            ));
            painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE.gamma_multiply(0.75),
            );
            painter.rect_stroke(
                rect.expand(2.0),
                0.0,
                Stroke::new(1.0, ACCENT),
                StrokeKind::Outside,
            );
        } else if let Some((x, y)) = hovered.filter(|_| editor.tool == Tool::Draw) {
            let centre = screen.point_from_cell([x as f64 + 0.5, y as f64 + 0.5]);
            painter.circle_stroke(
                centre,
                screen.points_per_cell() * editor.brush_diameter as f32 / 2.0,
                Stroke::new(1.0, TEXT),
            );
        }
    }
}

/// The longest round number of cells that takes at most 120 points.
fn paint_scale_bar(painter: &Painter, screen: Screen) {
    let most = (120.0 / screen.points_per_cell()).max(1.0);
    let decade = 10f32.powf(most.log10().floor());
    let cells = [5.0, 2.0, 1.0]
        .map(|digit| digit * decade)
        .into_iter()
        .find(|&cells| cells <= most)
        .unwrap_or(decade);
    let label =
        format!("{} {}", grouped(cells as u64), if cells == 1.0 { "cell" } else { "cells" });
    let plate = plate(
        painter,
        screen.rect.left_bottom() + vec2(10.0, -18.0),
        Align2::LEFT_BOTTOM,
        &label,
        12.5,
        f32::INFINITY,
    );
    let bar = Rect::from_min_size(
        plate.left_bottom() + vec2(0.0, 3.0),
        vec2(cells * screen.points_per_cell(), 4.0),
    );
    painter.rect(bar, 0.0, TEXT, Stroke::new(1.0, Color32::BLACK), StrokeKind::Outside);
}

fn paint_probe(painter: &Painter, screen: Screen, session: &Session) {
    let text = match session.monitor.probe {
        None => return,
        Some(Probe::Cell { x, y, age: 0 }) => format!("({x}, {y})  dead"),
        Some(Probe::Cell { x, y, age }) if session.world.setup().ages => {
            format!("({x}, {y})  age {}", grouped(age.into()))
        }
        Some(Probe::Cell { x, y, .. }) => format!("({x}, {y})  alive"),
        Some(Probe::Block { rect, population }) => {
            format!(
                "({}, {})  {} of {} cells alive",
                rect.x,
                rect.y,
                grouped(population),
                rect.size()
            )
        }
    };
    plate(
        painter,
        screen.rect.center_bottom() - vec2(0.0, 10.0),
        Align2::CENTER_BOTTOM,
        &text,
        12.5,
        f32::INFINITY,
    );
}
