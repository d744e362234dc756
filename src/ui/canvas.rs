//! The universe on screen, with everything that is drawn over it.

use std::cell::LazyCell;

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use super::census::paint_visited;
use super::climate::ClimateOverlay;
use super::fonts::SystemFonts;
use super::minimap::Minimap;
use super::offscreen::Offscreen;
use super::overlay::{Annotations, Lens, Screen, annotate, paint_mark, plate};
use super::pointer::{Pointer, is_idle};
use super::speaker::caption_of;
use super::theme::TEXT;
use super::tools::{ToolsView, paint_readout};
use super::widgets::grouped;
use super::{caption, spotlight};
use crate::app::session::editor::Tool;
use crate::app::{App, SessionCommand};
use crate::formats::image::Image;
use crate::gpu::{Gpu, Readback};
use crate::life::{Result, Size, Zone};
use crate::render::{Frame, Picture};
use crate::view::{Camera, Range, View, Viewport};

/// The first picture does not wait for the kernels that blend. The frame before it is never seen.
const EXACT_FRAMES: u64 = 2;

/// The canvas, and what it keeps from one frame to the next.
pub struct CanvasView {
    pub rect: Rect,
    pixels_per_point: f32,
    picture: Picture,
    /// The serial number of the universe that the picture last showed.
    pictured: Option<u64>,
    minimap: Minimap,
    lens: Lens,
    pointer: Pointer,
    /// Made for the first capture, since its pipeline would keep the first picture back.
    pub offscreen: LazyCell<Offscreen, Box<dyn FnOnce() -> Offscreen>>,
    tools: ToolsView,
    climate: ClimateOverlay,
}

fn annotations(app: &App) -> Annotations {
    let session = &app.session;
    let edited = session
        .selected_step()
        .filter(|_| session.documents.with_the_tour().id() == session.document().id());
    let marks = session.stop().map(|stop| &stop.marks).or(edited.map(|(_, step)| &step.marks));
    Annotations {
        marks: marks.cloned().unwrap_or_default(),
        answers: app.session.stop().is_none_or(|stop| stop.shows_answers()),
        is_staged: app.shown.stage,
        conceals: app.session.conceals() || (app.shown.is_embedded && app.session.player.is_none()),
        lens: app.session.shows_lens(),
    }
}

impl CanvasView {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, system_fonts: fn() -> SystemFonts) -> Self {
        let theirs = gpu.clone();
        Self {
            rect: Rect::NOTHING,
            pixels_per_point: 1.0,
            picture: Picture::new(gpu, format),
            pictured: None,
            minimap: Minimap::new(gpu, format),
            lens: Lens::default(),
            pointer: Pointer::default(),
            offscreen: LazyCell::new(Box::new(move || {
                Offscreen::new(&theirs, format, system_fonts())
            })),
            tools: ToolsView::default(),
            climate: ClimateOverlay::default(),
        }
    }

    /// The range over which the colours of ages were last spread.
    pub fn age_range(&self) -> Option<Range> {
        self.picture.age_range()
    }

    fn screen(&self, app: &App) -> Screen {
        Screen {
            rect: self.rect,
            viewport: app.session.viewer.viewport(),
            pixels_per_point: self.pixels_per_point,
        }
    }

    /// Takes the rest of `ui` for the canvas.
    pub fn take_room(&mut self, ui: &Ui, app: &App) {
        self.pixels_per_point = ui.pixels_per_point();
        self.rect = ui.available_rect_before_wrap().round_to_pixels(self.pixels_per_point);
        let pixels = (self.rect.size() * self.pixels_per_point).round().max(vec2(1.0, 1.0));
        let pixels = Size::new(pixels.x as u32, pixels.y as u32);
        app.send(SessionCommand::SetCanvas {
            pixels,
            pixels_per_point: self.pixels_per_point.into(),
        });
    }

    /// Sends what the pointer does on the canvas.
    pub fn take_input(&mut self, ui: &mut Ui, app: &App) -> Response {
        let response = ui.allocate_rect(self.rect, Sense::click_and_drag() - Sense::FOCUSABLE);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The universe"));
        self.pointer.handle(ui, &response, self.screen(app), app);
        response
    }

    pub fn paint(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        app: &App,
        seconds: f64,
    ) -> Result<Frame> {
        let serial = app.session.timeline().serial();
        if self.pictured.replace(serial) != Some(serial) {
            self.picture.start_afresh();
            self.minimap.start_afresh();
            self.lens = Lens::default();
        }
        let universe = app.session.universe();
        let screen = self.screen(app);
        let annotations = annotations(app);
        let view = app.session.view();
        let style = if ui.ctx().cumulative_frame_nr() < EXACT_FRAMES {
            view.style.exact()
        } else {
            view.style
        };
        let frame = self.picture.frame(universe, View { style, ..view }, seconds)?;
        self.lens.update(
            &app.services.executor,
            universe,
            screen,
            annotations.wants_lens(&frame),
        )?;
        if frame.is_settling || style != view.style {
            ui.ctx().request_repaint();
        }
        let painter = ui.painter_at(self.rect);
        screen.draw(&painter, &frame)?;
        let is_flat = frame.pose.is_none();
        if is_flat {
            self.climate.paint(&painter, screen, app);
        }
        annotate(&painter, screen, universe, &frame, &self.lens, &annotations);
        let hovered =
            response.hover_pos().filter(|_| is_flat).map(|point| screen.cell_from_point(point));
        if is_flat {
            self.tools.paint(&painter, screen, app, hovered);
            paint_visited(&painter, screen, app);
            if let Some(mark) = self.pointer.mark() {
                paint_mark(&painter, screen, &mark, 14.0);
            }
        }

        let is_pointer_moving =
            app.shown.stage && app.session.editor.tool == Tool::Move && !is_idle(ui.ctx());
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let strength = ui.ctx().animate_bool_with_time(
            response.id,
            is_pointer_moving && pointer.is_some(),
            0.25,
        );
        if let Some(pointer) = pointer.filter(|_| strength > 0.0) {
            spotlight::paint(&painter, pointer, strength);
        }
        let is_plain = app.shown.stage
            || app.shown.is_embedded
            || (app.session.player.is_some() && app.session.tour_editor.is_none())
            || !is_flat;
        let cell = hovered.filter(|&cell| universe.setup().space().has(cell));
        let side = frame.tiles.scheme.block;
        let block = cell.filter(|_| !is_plain).map(|(x, y)| {
            let corner = (x - x.rem_euclid(side.into()), y - y.rem_euclid(side.into()));
            Zone::at(corner, Size::new(side, side))
        });
        let is_pointing = !(app.shown.is_embedded || app.shown.stage && is_idle(ui.ctx()));
        app.send(SessionCommand::Point { cell: cell.filter(|_| is_pointing), block });
        if !is_plain {
            paint_name(&painter, response, app);
            paint_scale_bar(&painter, screen);
            paint_readout(&painter, screen, app);
            self.minimap.ui(ui, screen, app, seconds)?;
        }
        Ok(frame)
    }

    /// The frame that has just been painted, without the tools, scaled to cover `size` pixels.
    pub fn capture(&mut self, app: &App, frame: &Frame, size: Size) -> Result<Readback<Image>> {
        let Viewport { camera, canvas, lattice } = app.session.viewer.viewport();
        let scale = (f64::from(size.width) / f64::from(canvas.width))
            .max(f64::from(size.height) / f64::from(canvas.height));
        let camera = Camera { pixels_per_cell: camera.pixels_per_cell * scale, ..camera };
        let screen = Screen::offscreen(
            Viewport { camera, canvas: size, lattice },
            self.pixels_per_point * scale as f32,
        );
        self.offscreen.capture(frame, screen, |painter| {
            annotate(painter, screen, app.session.universe(), frame, &self.lens, &annotations(app));
            caption_of(app)
                .iter()
                .for_each(|caption| caption::paint_over(painter, screen.rect, caption));
        })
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

/// Of the object that the pointer is over, unless it is busy with a tool.
fn paint_name(painter: &Painter, response: &Response, app: &App) {
    let is_free = app.session.editor.tool == Tool::Move
        && app.session.editor.held.is_none()
        && !response.dragged();
    if let Some((description, point)) =
        app.session.inspector.description().zip(response.hover_pos()).filter(|_| is_free)
    {
        // On the side that has more room.
        let (anchor, side) = if point.x < response.rect.center().x {
            (Align2::LEFT_TOP, 1.0)
        } else {
            (Align2::RIGHT_TOP, -1.0)
        };
        plate(
            painter,
            point + vec2(side * 14.0, 22.0),
            anchor,
            description,
            14.0,
            response.rect.width() / 2.0 - 30.0,
        );
    }
}
