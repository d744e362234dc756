//! The map of outcomes, which takes the canvas's place while it is open.

use egui::emath::GuiRounding;
use egui::{
    Button, Color32, ComboBox, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2,
    vec2,
};

use glam::DVec2;
use strum::VariantArray;

use super::heat_map::Sheet;
use super::overlay::Screen;
use super::pointer::{is_idle, wheel_zoom};
use super::theme::{ACCENT, PANEL, TEXT};
use super::widgets::{buttons_ui, grouped};
use crate::app::{Action, App, Command, SessionCommand};
use crate::experiment::map::{MapCommand, OutcomeMap, SHAPE};
use crate::experiment::measure::Measure;
use crate::experiment::member::{Member, Outcome, Parameter};
use crate::gpu::Gpu;
use crate::life::moments::Moments;
use crate::life::{Lattice, Result, Size};
use crate::render::{Frame, Picture};
use crate::sim::Universe;
use crate::view::look::BLOCK_PIXELS;
use crate::view::{Camera, Palette, Style, View, ViewMode, Viewport};

/// Enough to tell a boiling member from one with a few sparks, at the map's speed.
const AFTERGLOW: u32 = 40;
/// A click waits this long to see whether it is half of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.35;
const MARKER: Color32 = Color32::from_rgb(86, 200, 255);

pub struct MapView {
    picture: Picture,
    /// The living members, as they were last painted.
    frame: Option<Frame>,
    /// A member that has been clicked, and when.
    clicked: Option<(Outcome, f64)>,
    drag_start: Option<Pos2>,
}

pub fn toolbar_ui(ui: &mut Ui, app: &App, map: &OutcomeMap) {
    ui.add_space(3.0);
    ui.horizontal_wrapped(|ui| {
        for &measure in Measure::VARIANTS {
            let tooltip = match measure {
                Measure::Living => "Show each member's cells.",
                Measure::Density | Measure::Age => {
                    "Colour each member by its mean over the last quarter."
                }
                Measure::Survival | Measure::Collapse => {
                    "A member has collapsed while it stays below 0.5% alive."
                }
                Measure::Extinction => "Nothing is extinct while there is spontaneous birth.",
            };
            if ui
                .selectable_label(map.measure == measure, measure.label())
                .on_hover_text(tooltip)
                .clicked()
            {
                app.send(Command::Map(MapCommand::Show(measure)));
            }
        }
        ui.separator();
        for (axis, name) in ["Across", "Up"].into_iter().enumerate() {
            let chosen = map.scales[axis].parameter;
            let choice =
                ComboBox::from_id_salt(name).selected_text(chosen.label()).show_ui(ui, |ui| {
                    for parameter in Parameter::ALL {
                        if ui.selectable_label(parameter == chosen, parameter.label()).clicked() {
                            app.send(Command::Map(MapCommand::SetAxis(axis, parameter)));
                        }
                    }
                });
            choice
                .response
                .on_hover_text("The setting that varies along this axis.")
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, name));
        }
        let zoom_out = ui.add_enabled(map.is_zoomed(), Button::new("Zoom out"));
        if zoom_out
            .on_hover_text("Show the whole map, with the usual ranges.")
            .on_disabled_hover_text(
                "Drag a rectangle to narrow the ranges, or scroll to see cells.",
            )
            .clicked()
        {
            app.send(Command::Map(MapCommand::ZoomOut));
        }
        buttons_ui(ui, app, &[Action::ExportMap]);
        if ui.button("Close").on_hover_text("Go back to the universe.").clicked() {
            app.send(Action::Map);
        }
    });
    ui.add_space(1.0);
}

/// How the map is shown.
#[derive(Clone, Copy)]
pub struct MapLook {
    pub palette: Palette,
    /// A ring marks where the sliders are.
    pub sliders: Member,
    pub is_staged: bool,
}

impl MapLook {
    pub fn of(app: &App) -> Self {
        Self {
            palette: app.session.view().style.palette,
            sliders: app.session.as_member(),
            is_staged: app.session.is_on_stage,
        }
    }

    fn sheet_in(self, room: Rect, map: &OutcomeMap) -> Sheet {
        let size = (room.size().min_elem() / if self.is_staged { 36.0 } else { 46.0 }).max(10.0);
        Sheet::new(room, &map.heat_map(), size)
    }

    /// Gives the members' cells and the view of them, if the map shows those.
    fn mosaic_in(
        self,
        room: Rect,
        map: &OutcomeMap,
        pixels_per_point: f32,
    ) -> Option<(&Universe, View)> {
        let mosaic = &map.running().filter(|_| map.measure == Measure::Living)?.mosaic;
        let viewport =
            screen_of(self.sheet_in(room, map), mosaic.setup().size, pixels_per_point).viewport;
        let shows_cells = viewport.cells_in(BLOCK_PIXELS) == 1;
        // Blocks that divide a member's side never mix two members.
        let block = if shows_cells { 1 } else { viewport.cells_in(2.0).max(2).next_power_of_two() };
        let scheme = ViewMode::Auto.scheme(block, false);
        let style = Style {
            palette: self.palette,
            afterglow: if shows_cells { 0 } else { AFTERGLOW },
            copies: false,
            ..Style::default()
        };
        Some((mosaic, View::flat(viewport, scheme, style)))
    }
}

fn screen_of(sheet: Sheet, mosaic: Size, pixels_per_point: f32) -> Screen {
    let rect = sheet.area.round_to_pixels(pixels_per_point);
    let pixels = (rect.size() * pixels_per_point).round().max(vec2(1.0, 1.0));
    let side = f64::from(mosaic.width) / SHAPE[0] as f64;
    let centre = sheet.magnifier.centre() * side;
    let camera = Camera {
        // Members count upwards, and rows downwards.
        centre: DVec2::new(centre.x, f64::from(mosaic.height) - centre.y),
        pixels_per_cell: f64::from(pixels.x) / (sheet.magnifier.span().x * side),
    };
    Screen {
        rect,
        viewport: Viewport {
            camera,
            canvas: Size::new(pixels.x as u32, pixels.y as u32),
            lattice: Lattice::Square,
        },
        pixels_per_point,
    }
}

impl MapView {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { picture: Picture::new(gpu, format), frame: None, clicked: None, drag_start: None }
    }

    /// Takes `room` for the map, and sends what the pointer does there.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        app: &App,
        map: &OutcomeMap,
        seconds: f64,
    ) -> Result<()> {
        let look = MapLook::of(app);
        let (sheet, painter) = (look.sheet_in(room, map), ui.painter_at(room));
        let mosaic = look.mosaic_in(room, map, ui.pixels_per_point());
        self.frame =
            mosaic.map(|(mosaic, view)| self.picture.frame(mosaic, view, seconds)).transpose()?;
        if self.frame.as_ref().is_some_and(|frame| frame.is_settling) {
            ui.ctx().request_repaint();
        }
        self.paint(&painter, look, map)?;

        let response = ui.allocate_rect(sheet.area, Sense::click_and_drag() - Sense::FOCUSABLE);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "The map"));
        self.click(ui, &response, sheet, app, map);
        magnify(ui, &response, sheet, app);
        if sheet.magnifier.is_in_use() || ui.input(|input| input.multi_touch().is_some()) {
            self.drag_start = None;
            pan(ui, &response, sheet, app);
        } else {
            self.drag(&painter, &response, sheet, app);
        }
        // A pointer that was left lying must cover neither a talk's slide nor a dialog.
        let is_left_lying = (app.session.is_on_stage && is_idle(ui.ctx()))
            || ui.memory(|memory| memory.top_modal_layer().is_some());
        let hovered = response
            .hover_pos()
            .and_then(|point| sheet.index_at(point))
            .filter(|_| !response.dragged() && !is_left_lying);
        if let Some((index, running)) = hovered.zip(map.running()) {
            sheet.clip(&painter).rect_stroke(
                sheet.rect_of(index),
                0.0,
                Stroke::new(1.5, TEXT),
                StrokeKind::Inside,
            );
            let tooltip = egui::Tooltip::always_open(
                ui.ctx().clone(),
                ui.layer_id(),
                response.id,
                egui::PopupAnchor::Pointer,
            );
            tooltip.gap(16.0).show(|ui| {
                member_ui(ui, &running.group.outcomes[index], &running.histories[index])
            });
        }
        Ok(())
    }

    /// Makes the members' picture for a film's frame, which [`Self::paint`] then shows in `room`.
    pub async fn expose(
        &mut self,
        room: Rect,
        look: MapLook,
        map: &OutcomeMap,
        seconds: f64,
    ) -> Result<()> {
        self.frame = match look.mosaic_in(room, map, 1.0) {
            Some((mosaic, view)) => Some(self.picture.surveyed_frame(mosaic, view, seconds).await?),
            None => None,
        };
        Ok(())
    }

    /// All that belongs in a picture of it, over the whole of `painter`.
    pub fn paint(&self, painter: &Painter, look: MapLook, map: &OutcomeMap) -> Result<()> {
        let (room, sheet) = (painter.clip_rect(), look.sheet_in(painter.clip_rect(), map));
        painter.rect_filled(room, 0.0, PANEL);
        if let Some((frame, running)) = self.frame.as_ref().zip(map.running()) {
            screen_of(sheet, running.mosaic.setup().size, painter.pixels_per_point())
                .draw(painter, frame)?;
        }
        sheet.paint(painter, &map.heat_map(), look.palette);

        let sliders = look.sliders;
        if let [Some(x), Some(y)] =
            map.scales.map(|scale| scale.position_of(sliders.get(scale.parameter)?))
        {
            // The ring keeps its size, so that it does not hide magnified cells.
            let radius = sheet.area.width() / SHAPE[0] as f32 * 0.36;
            let painter = sheet.clip(painter);
            painter.circle_stroke(
                sheet.point_at([x, y]),
                radius,
                Stroke::new(radius / 4.5, Color32::BLACK),
            );
            painter.circle_stroke(
                sheet.point_at([x, y]),
                radius + radius / 20.0,
                Stroke::new(radius / 9.0, MARKER),
            );
        }

        Ok(())
    }

    fn click(&mut self, ui: &Ui, response: &Response, sheet: Sheet, app: &App, map: &OutcomeMap) {
        let (now, pointed) = (
            ui.input(|input| input.time),
            response.interact_pointer_pos().and_then(|point| sheet.index_at(point)),
        );
        if let Some(&outcome) =
            pointed.and_then(|index| map.outcomes().get(index)).filter(|_| response.clicked())
        {
            let before = self.clicked.replace((outcome, now));
            // egui times a double click by its frames, and misses one when they are slow.
            if response.double_clicked()
                || before.is_some_and(|(first, _)| first.member == outcome.member)
            {
                self.clicked = None;
                app.send(SessionCommand::OpenMember(Box::new(outcome)));
            }
        }
        if let Some((outcome, _)) = self.clicked.take_if(|&mut (_, when)| {
            now - when > DOUBLE_CLICK_SECONDS && !ui.input(|input| input.pointer.any_down())
        }) {
            app.send(Command::ChooseMember(Box::new(outcome.member)));
        } else if self.clicked.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn drag(&mut self, painter: &Painter, response: &Response, sheet: Sheet, app: &App) {
        if response.drag_started() {
            self.drag_start = response.ctx.input(|input| input.pointer.press_origin());
        }
        let Some((start, end)) = self.drag_start.zip(response.interact_pointer_pos()) else {
            return self.drag_start = None;
        };
        let rect = Rect::from_two_pos(start, end).intersect(sheet.area);
        painter.rect(
            rect,
            0.0,
            MARKER.gamma_multiply(0.15),
            Stroke::new(1.5, MARKER),
            StrokeKind::Inside,
        );
        if response.drag_stopped() {
            self.drag_start = None;
            app.send(Command::Map(MapCommand::ZoomIn(
                [start, end].map(|point| sheet.position_at(point)),
            )));
        }
    }
}

fn magnify(ui: &Ui, response: &Response, sheet: Sheet, app: &App) {
    let (factor, fingers) = (wheel_zoom(ui), ui.input(|input| input.multi_touch()));
    if let Some(point) = response.hover_pos().filter(|_| factor != 1.0) {
        let anchor = sheet.position_at(fingers.map_or(point, |fingers| fingers.center_pos)).into();
        app.send(Command::Map(MapCommand::Magnify { factor, anchor }));
    }
}

fn pan(ui: &Ui, response: &Response, sheet: Sheet, app: &App) {
    let fingers = ui.input(|input| input.multi_touch());
    let points = fingers.map_or(response.drag_delta(), |fingers| fingers.translation_delta);
    if response.dragged() && points != Vec2::ZERO {
        let members = points / sheet.rect_of(0).size();
        app.send(Command::Map(MapCommand::Pan(DVec2::new((-members.x).into(), members.y.into()))));
    }
}

fn member_ui(ui: &mut Ui, outcome: &Outcome, history: &[Moments]) {
    egui::Grid::new("member").spacing([12.0, 1.0]).min_row_height(15.0).show(ui, |ui| {
        let settings = Parameter::ALL.map(|parameter| {
            (parameter.label(), parameter.show(outcome.member.get(parameter).unwrap_or(0.0)))
        });
        let measures = Measure::NUMBERS
            .iter()
            .map(|measure| (measure.label(), measure.show(measure.of(outcome))));
        for (name, value) in settings
            .into_iter()
            .chain([("Live cells", grouped(outcome.population))])
            .chain(measures)
        {
            ui.label(name);
            ui.colored_label(TEXT, value);
            ui.end_row();
        }
    });
    let (frame, _) = ui.allocate_exact_size(vec2(200.0, 56.0), Sense::hover());
    let populations = || history.iter().map(|span| span.mean_population() as f32);
    // The soup's first moments are many times higher than anything after them, and are cut off.
    let top = populations().skip(history.len() / 16).fold(1.0, f32::max);
    let point = |(index, population): (usize, f32)| {
        frame.shrink(3.0).lerp_inside(vec2(
            index as f32 / (history.len() as f32 - 1.0).max(1.0),
            1.0 - (population / top).min(1.0),
        ))
    };
    ui.painter().rect_filled(frame, 3.0, ui.visuals().extreme_bg_color);
    ui.painter().line(populations().enumerate().map(point).collect(), Stroke::new(1.5, ACCENT));
    ui.weak(format!("Population, to generation {}", grouped(outcome.generation)));
    ui.weak("A click moves the sliders here.\nA double click opens this universe.");
}
