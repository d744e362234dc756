//! Turns the movements of a pointer, or of fingers, over the canvas into commands.

use egui::{CursorIcon, Event, Modifiers, PointerButton, Pos2, Response, Ui, Vec2};

use glam::DVec2;

use super::overlay::Screen;
use crate::app::session::Rework;
use crate::app::session::editor::{Tool, VISIBLE_CELL_PIXELS};
use crate::app::session::tour_editing::TourEdit;
use crate::app::{App, SessionCommand};
use crate::life::{Cell, Zone};
use crate::scene::step::Mark;

/// How much one point of scrolling zooms.
const ZOOM_PER_POINT: f64 = 0.006;
/// On the stage the pointer hides when it has been still for this long.
const HIDE_POINTER_SECONDS: f32 = 2.0;
/// A finger that has moved this far is drawing or selecting, and not the first of a pinch.
const TOUCH_SLOP_POINTS: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// One finger is down here, and a second may yet follow.
    Touch(Pos2),
    Stroke(Cell),
    Selection(Cell),
    /// A ring is being drawn round the first cell, through the second.
    Ring(Cell, Cell),
    /// The selection was taken hold of at this cell, and has been dragged this far.
    Dragging {
        from: Cell,
        shift: Cell,
    },
    /// Lasts until every finger has lifted, so that the last one neither draws nor taps.
    Pinch,
}

#[derive(Default)]
pub struct Pointer {
    /// The last press has already had its effect.
    pub ignores_click: bool,
    gesture: Gesture,
}

/// Whether the pointer has been still for a while. If not, a frame is asked for when it will have been.
pub fn is_idle(ctx: &egui::Context) -> bool {
    let seconds_left =
        HIDE_POINTER_SECONDS - ctx.input(|input| input.pointer.time_since_last_movement());
    if seconds_left > 0.0 {
        ctx.request_repaint_after_secs(seconds_left);
    }
    seconds_left <= 0.0
}

/// A click toggles a cell only where the user could see it change.
fn shows_single_cells(app: &App) -> bool {
    let view = app.session.view();
    let pixels_per_cell = view.viewport.camera.pixels_per_cell;
    pixels_per_cell >= VISIBLE_CELL_PIXELS
        || (pixels_per_cell >= 1.0 && view.main_scheme().block == 1)
}

fn zoom_about(point: Pos2, factor: f64, screen: Screen, app: &App) {
    if factor != 1.0 {
        app.send(SessionCommand::ZoomAbout { pixel: screen.pixel_from_point(point), factor });
    }
}

fn drag(points: Vec2, screen: Screen, app: &App) {
    let pixels = points * screen.pixels_per_point;
    app.send(SessionCommand::Drag { pixels: DVec2::new(pixels.x.into(), pixels.y.into()) });
}

fn is_on_the_selection(cell: Cell, app: &App) -> bool {
    app.session.editor.selection.is_some_and(|selection| selection.has(cell))
}

/// Gives how far the wheel, or a pinch, has zoomed in this frame.
pub fn wheel_zoom(ui: &Ui) -> f64 {
    ui.input(|input| {
        f64::from(input.zoom_delta())
            * (f64::from(input.smooth_scroll_delta().y) * ZOOM_PER_POINT).exp()
    })
}

fn hover(ui: &Ui, response: &Response, screen: Screen, tool: Tool, app: &App) {
    let Some(point) = response.hover_pos() else { return };
    zoom_about(point, wheel_zoom(ui), screen, app);
    ui.ctx().set_cursor_icon(match tool {
        _ if app.session.is_on_stage && is_idle(ui.ctx()) => CursorIcon::None,
        Tool::Move if response.dragged() => CursorIcon::Grabbing,
        Tool::Move => CursorIcon::Default,
        Tool::Select if is_on_the_selection(screen.cell_from_point(point), app) => CursorIcon::Move,
        Tool::Draw | Tool::Select | Tool::Mark | Tool::Fertile | Tool::Barren => {
            CursorIcon::Crosshair
        }
    });
}

impl Pointer {
    /// Gives the mark that is being drawn.
    pub fn mark(&self) -> Option<Mark> {
        let Gesture::Ring(centre, rim) = self.gesture else { return None };
        let [at, rim] = [centre, rim].map(|cell| Zone::of_cell(cell).middle());
        Some(Mark { at, radius: at.distance(rim).round(), label: String::new() })
    }

    pub fn handle(&mut self, ui: &Ui, response: &Response, screen: Screen, app: &App) {
        if self.pinch(ui, response, screen, app) {
            return;
        }
        // No place on the screen is a cell of the surface, so there the pointer only turns and zooms.
        let is_flat = app.session.viewer.fold.pose().is_none();
        let only_points = app.session.is_on_stage && app.session.editor.tool == Tool::Select;
        let tool = if app.session.editor.held.is_some() || !is_flat || only_points {
            Tool::Move
        } else {
            app.session.editor.tool
        };
        hover(ui, response, screen, tool, app);
        if response.dragged()
            && (tool == Tool::Move || !response.dragged_by(PointerButton::Primary))
        {
            drag(response.drag_delta(), screen, app);
        }
        if let Some(point) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() && !self.ignores_click && tool == Tool::Move && is_flat)
        {
            let cell = screen.cell_from_point(point);
            if app.session.editor.held.is_some() {
                app.send(SessionCommand::Place(cell));
            } else if app.session.is_on_stage {
                // A click on the stage only points.
            } else if shows_single_cells(app) {
                app.send(SessionCommand::Toggle(cell));
            } else {
                app.send(SessionCommand::DiveAt(Zone::of_cell(cell).middle()));
            }
        }
        // Every event is followed, not only the frame's last position, so that fast curves stay curves.
        let is_ours = response.is_pointer_button_down_on()
            || response.clicked()
            || response.drag_stopped()
            || response.hovered();
        let (events, is_touched) = ui.input(|input| (input.events.clone(), input.any_touches()));
        for event in events {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if is_ours && screen.rect.contains(pos) => {
                    self.gesture = match is_touched {
                        true => Gesture::Touch(pos),
                        false => begin(tool, screen.cell_from_point(pos), modifiers, app),
                    };
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                    self.commit_touch(tool, screen, app);
                    self.end(app);
                }
                Event::PointerMoved(point) => {
                    if matches!(self.gesture, Gesture::Touch(first) if first.distance(point) > TOUCH_SLOP_POINTS)
                    {
                        self.commit_touch(tool, screen, app);
                    }
                    self.move_to(screen.cell_from_point(point), app);
                }
                _ => {}
            }
        }
    }

    /// Two fingers zoom and pan, whatever the tool. Says whether they have this frame to themselves.
    fn pinch(&mut self, ui: &Ui, response: &Response, screen: Screen, app: &App) -> bool {
        let was_pinching = self.gesture == Gesture::Pinch;
        if let Some(fingers) = ui.input(|input| input.multi_touch())
            && (was_pinching || response.is_pointer_button_down_on())
        {
            self.end(app);
            self.gesture = Gesture::Pinch;
            drag(fingers.translation_delta, screen, app);
            zoom_about(fingers.center_pos, fingers.zoom_delta.into(), screen, app);
            return true;
        }
        if was_pinching && !ui.input(|input| input.any_touches() || input.pointer.any_down()) {
            self.gesture = Gesture::None;
        }
        was_pinching
    }

    /// No second finger has come, so the first does what a pointer would have done.
    fn commit_touch(&mut self, tool: Tool, screen: Screen, app: &App) {
        if let Gesture::Touch(point) = self.gesture {
            self.gesture = begin(tool, screen.cell_from_point(point), Modifiers::NONE, app);
        }
    }

    fn end(&mut self, app: &App) {
        if let Some(mark) = self.mark() {
            let label = if mark.radius == 0.0 { "Label" } else { "" }.into();
            app.send(SessionCommand::EditTour(TourEdit::Mark(Mark { label, ..mark })));
        }
        match std::mem::take(&mut self.gesture) {
            Gesture::Stroke(_) => app.send(SessionCommand::EndStroke),
            Gesture::Dragging { shift, .. } => {
                app.send(SessionCommand::DragSelection(None));
                // A click lets go of the selection, as it does anywhere else.
                app.send(match shift {
                    (0, 0) => SessionCommand::Select(None),
                    _ => SessionCommand::Rework(Rework::Move(shift)),
                });
            }
            Gesture::None
            | Gesture::Touch(_)
            | Gesture::Selection(_)
            | Gesture::Ring(..)
            | Gesture::Pinch => {}
        }
    }

    fn move_to(&mut self, cell: Cell, app: &App) {
        match self.gesture {
            // A question has taken the pointer; what it does next is no part of the stroke.
            Gesture::Stroke(last) if last != cell && app.modal.question().is_none() => {
                self.gesture = Gesture::Stroke(cell);
                app.send(SessionCommand::ContinueStroke(cell));
            }
            Gesture::Ring(centre, _) => self.gesture = Gesture::Ring(centre, cell),
            Gesture::Selection(anchor) => {
                app.send(SessionCommand::Select(Zone::round([anchor, cell])))
            }
            Gesture::Dragging { from, .. } => {
                let shift = (cell.0 - from.0, cell.1 - from.1);
                self.gesture = Gesture::Dragging { from, shift };
                app.send(SessionCommand::DragSelection(Some(shift)));
            }
            _ => {}
        }
    }
}

fn begin(tool: Tool, cell: Cell, held: Modifiers, app: &App) -> Gesture {
    match tool {
        Tool::Draw | Tool::Fertile | Tool::Barren => {
            app.send(SessionCommand::BeginStroke { cell, erase: held.shift });
            Gesture::Stroke(cell)
        }
        Tool::Select if is_on_the_selection(cell, app) => {
            Gesture::Dragging { from: cell, shift: (0, 0) }
        }
        Tool::Select => {
            app.send(SessionCommand::Select(None));
            Gesture::Selection(cell)
        }
        Tool::Mark => Gesture::Ring(cell, cell),
        Tool::Move => Gesture::None,
    }
}
