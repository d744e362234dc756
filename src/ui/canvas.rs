//! The universe on screen, with everything that is drawn over it.

use std::cell::LazyCell;

use egui::emath::GuiRounding;
use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use super::census::paint_visited;
use super::climate::ClimateOverlay;
use super::fonts::SystemFonts;
use super::minimap::Minimap;
use super::offscreen::Offscreen;
use super::overlay::{Annotations, Lens, Screen, paint_mark, plate};
use super::panes::{Panes, Subject, pixels_of};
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
use crate::life::{PerTwin, Result, Size, Twin, Zone};
use crate::render::{Frame, Picture};
use crate::view::{Camera, Range, View, Viewport};

/// The first picture does not wait for the kernels that blend. The frame before it is never seen.
const EXACT_FRAMES: u64 = 2;

/// The canvas, and what it keeps from one frame to the next.
pub struct CanvasView {
    /// This is the room of all the panes.
    pub rect: Rect,
    pixels_per_point: f32,
    picture: Picture,
    /// The picture last showed the timeline with this serial number, with or without twins, and with or without their difference.
    pictured: Option<(u64, bool, bool)>,
    /// The pointer is over this pane, or was when it was pressed.
    pointed: Twin,
    minimap: Minimap,
    lenses: [Lens; 2],
    pointer: Pointer,
    /// Made for the first capture, since its pipeline would keep the first picture back.
    pub offscreen: LazyCell<Offscreen, Box<dyn FnOnce() -> Offscreen>>,
    tools: ToolsView,
    climates: [ClimateOverlay; 2],
}

fn annotations(app: &App) -> PerTwin<Annotations> {
    let session = &app.session;
    let edited = session
        .selected_step()
        .filter(|_| session.documents.with_the_tour().id() == session.document().id());
    let marks = session.stop().map(|stop| &stop.marks).or(edited.map(|(_, step)| &step.marks));
    Subject::of(app).annotate(Annotations {
        marks: marks.cloned().unwrap_or_default(),
        answers: app.session.stop().is_none_or(|stop| stop.shows_answers()),
        is_staged: app.session.is_on_stage,
        conceals: app.session.conceals() || (app.shown.is_embedded && app.session.player.is_none()),
        lens: app.session.shows_lens(),
        ..Annotations::default()
    })
}

impl CanvasView {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, system_fonts: fn() -> SystemFonts) -> Self {
        let theirs = gpu.clone();
        Self {
            rect: Rect::NOTHING,
            pixels_per_point: 1.0,
            picture: Picture::new(gpu, format),
            pictured: None,
            pointed: Twin::A,
            minimap: Minimap::new(gpu, format),
            lenses: Default::default(),
            pointer: Pointer::default(),
            offscreen: LazyCell::new(Box::new(move || {
                Offscreen::new(&theirs, format, system_fonts())
            })),
            tools: ToolsView::default(),
            climates: Default::default(),
        }
    }

    /// The range over which the colours of ages were last spread.
    pub fn age_range(&self) -> Option<Range> {
        self.picture.age_range()
    }

    fn panes(&self, app: &App) -> Panes {
        Subject::of(app).lay_out(self.rect, self.pixels_per_point)
    }

    /// Takes the rest of `ui` for the canvas.
    pub fn take_room(&mut self, ui: &Ui, app: &mut App) {
        self.pixels_per_point = ui.pixels_per_point();
        self.rect = ui.available_rect_before_wrap().round_to_pixels(self.pixels_per_point);
        app.shown.room = Some(pixels_of(self.rect, self.pixels_per_point));
        self.send_size(app);
    }

    fn send_size(&self, app: &App) {
        app.send(SessionCommand::SetCanvas {
            pixels: self.panes(app).pixels(),
            pixels_per_point: self.pixels_per_point.into(),
        });
    }

    /// Sends what the pointer does on the canvas, and has it carried out.
    pub fn take_input(&mut self, ui: &mut Ui, app: &mut App) -> Response {
        let response = ui.allocate_rect(self.rect, Sense::click_and_drag() - Sense::FOCUSABLE);
        response
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The universe"));
        let (panes, chosen) = (self.panes(app), app.session.timeline().chosen());
        let (is_pressed, is_down) =
            ui.input(|input| (input.pointer.any_pressed(), input.pointer.any_down()));
        let point = response.interact_pointer_pos().or(response.hover_pos());
        if let Some(point) = point.filter(|_| is_pressed || !is_down) {
            self.pointed = panes.twin_at(point).unwrap_or(chosen);
        }
        let screen = panes.screen(self.pointed, app.session.viewer.viewport());
        if let Some(point) = point.filter(|_| is_pressed) {
            // A click that chooses a twin must not also flip one of its cells.
            self.pointer.ignores_click = !screen.rect.contains(point)
                || (self.pointed != chosen && app.session.editor.held.is_none());
            if self.pointed != chosen {
                app.send(SessionCommand::ChooseTwin(self.pointed));
            }
        }
        self.pointer.handle(ui, &response, screen, app);
        // The picture then shows this frame's drag or stroke, and does not trail behind it.
        app.obey();
        // A command may have split the universe, or kept one twin.
        self.send_size(app);
        app.obey();
        response
    }

    pub fn paint(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        app: &App,
        seconds: f64,
    ) -> Result<PerTwin<Frame>> {
        let (subject, panes, annotations) = (Subject::of(app), self.panes(app), annotations(app));
        let pictured = (
            app.session.timeline().serial(),
            subject.universes.are_twins(),
            subject.difference.is_some(),
        );
        if self.pictured.replace(pictured) != Some(pictured) {
            self.picture.start_afresh();
            self.minimap.start_afresh();
            self.lenses = Default::default();
        }
        let view = subject.adapt(app.session.view());
        let style = if ui.ctx().cumulative_frame_nr() < EXACT_FRAMES {
            view.style.exact()
        } else {
            view.style
        };
        let frames = self.picture.frames(subject.pictured(), View { style, ..view }, seconds)?;
        for (twin, universe) in subject.pictured().iter() {
            let wants_lens = annotations.get(twin).wants_lens(frames.get(twin));
            self.lenses[twin as usize].update(
                &app.services.executor,
                universe,
                panes.screen(twin, view.viewport),
                wants_lens,
            )?;
        }
        if frames.a.is_settling || style != view.style {
            ui.ctx().request_repaint();
        }

        let tint = |painter: &Painter, screen: Screen, twin: Twin| {
            let is_shown = app.session.editor.shows_climate && frames.a.pose.is_none();
            self.climates[twin as usize].paint(
                painter,
                screen,
                subject.pictured().get(twin),
                is_shown,
            );
        };
        subject.paint(
            &ui.painter_at(self.rect),
            &panes,
            view.viewport,
            &frames,
            (&self.lenses, &annotations),
            tint,
        )?;
        self.paint_tools(ui, response, app, &frames.a, seconds).map(|()| frames)
    }

    /// Draws what is there to work with, which no picture or film shows.
    fn paint_tools(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        app: &App,
        frame: &Frame,
        seconds: f64,
    ) -> Result<()> {
        let (panes, viewport, chosen) =
            (self.panes(app), app.session.viewer.viewport(), app.session.timeline().chosen());
        let [pointed, chosen] = [self.pointed, chosen].map(|twin| panes.screen(twin, viewport));
        let is_flat = frame.pose.is_none();
        let hovered = response.hover_pos().filter(|&point| is_flat && pointed.rect.contains(point));
        let hovered = hovered.map(|point| pointed.cell_from_point(point));
        if is_flat {
            // A pattern in hand follows the pointer onto either twin.
            let screen = if hovered.is_some() && app.session.editor.selection.is_none() {
                pointed
            } else {
                chosen
            };
            self.tools.paint(
                &ui.painter_at(screen.rect),
                screen,
                app,
                hovered.filter(|_| screen.rect == pointed.rect),
            );
            paint_visited(&ui.painter_at(chosen.rect), chosen, app);
            if let Some(mark) = self.pointer.mark() {
                paint_mark(&ui.painter_at(pointed.rect), pointed, &mark, 14.0);
            }
        }
        let is_pointer_moving =
            app.session.is_on_stage && app.session.editor.tool == Tool::Move && !is_idle(ui.ctx());
        let pointer = response.hover_pos().filter(|_| !response.dragged());
        let strength = ui.ctx().animate_bool_with_time(
            response.id,
            is_pointer_moving && pointer.is_some(),
            0.25,
        );
        if let Some(pointer) = pointer.filter(|_| strength > 0.0) {
            spotlight::paint(&ui.painter_at(self.rect), pointer, strength);
        }
        let is_plain = app.session.is_on_stage
            || app.shown.is_embedded
            || (app.session.player.is_some() && app.session.tour_editor.is_none())
            || !is_flat;
        let cell = hovered.filter(|&cell| app.session.setup().space().has(cell));
        let side = frame.tiles.scheme.block;
        let block = cell.filter(|_| !is_plain).map(|(x, y)| {
            let corner = (x - x.rem_euclid(side.into()), y - y.rem_euclid(side.into()));
            Zone::at(corner, Size::new(side, side))
        });
        let is_pointing = !(app.shown.is_embedded || app.session.is_on_stage && is_idle(ui.ctx()));
        app.send(SessionCommand::Point {
            twin: self.pointed,
            cell: cell.filter(|_| is_pointing),
            block,
        });
        if !is_plain {
            paint_name(&ui.painter_at(self.rect), response, app);
            paint_scale_bar(&ui.painter_at(self.rect), panes.screen(Twin::A, viewport));
            paint_readout(&ui.painter_at(pointed.rect), pointed, app);
            self.minimap.ui(ui, chosen, app, seconds)?;
        }
        Ok(())
    }

    /// Gives the frames that have just been painted, without the tools, scaled to cover `size` pixels.
    pub fn capture(
        &mut self,
        app: &App,
        frames: &PerTwin<Frame>,
        size: Size,
    ) -> Result<Readback<Image>> {
        let cover = |wanted: Size, had: Size| {
            (f64::from(wanted.width) / f64::from(had.width))
                .max(f64::from(wanted.height) / f64::from(had.height))
        };
        let pixels_per_point =
            self.pixels_per_point * cover(size, pixels_of(self.rect, self.pixels_per_point)) as f32;
        let room = Rect::from_min_size(
            Pos2::ZERO,
            vec2(size.width as f32, size.height as f32) / pixels_per_point,
        );
        let subject = Subject::of(app);
        let panes = subject.lay_out(room, pixels_per_point);
        let Viewport { camera, canvas, lattice } = app.session.viewer.viewport();
        let camera = Camera {
            pixels_per_cell: camera.pixels_per_cell * cover(panes.pixels(), canvas),
            ..camera
        };
        let viewport = Viewport { camera, canvas: panes.pixels(), lattice };
        let mut painted = Ok(());
        let image = self.offscreen.capture_ui(size, pixels_per_point, |ui| {
            let painter = ui.painter_at(room);
            painted = subject.paint(
                &painter,
                &panes,
                viewport,
                frames,
                (&self.lenses, &annotations(app)),
                |_, _, _| {},
            );
            caption_of(app).iter().for_each(|caption| caption::paint_over(&painter, room, caption));
        });
        painted.and(image)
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
