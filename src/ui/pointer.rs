//! Turns the pointer's movements over the canvas into commands.

use egui::{CursorIcon, Event, PointerButton, Response, Ui};

use super::overlay::Screen;
use crate::app::editor::{Cell, Tool, selection_between};
use crate::app::{App, Command};

/// How much one point of scrolling zooms.
const ZOOM_PER_POINT: f64 = 0.006;

/// On the stage the pointer hides when it has been still for this long.
const HIDE_POINTER_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Default)]
enum Gesture {
    #[default]
    None,
    Stroke(Cell),
    Selection(Cell),
}

#[derive(Default)]
pub struct Pointer {
    gesture: Gesture,
}

impl Pointer {
    pub fn handle(&mut self, ui: &Ui, response: &Response, screen: Screen, app: &App) {
        let tool = if app.editor.ghost.is_some() { Tool::Move } else { app.editor.tool };
        if let Some(point) = response.hover_pos() {
            let factor = ui.input(|input| {
                f64::from(input.zoom_delta())
                    * (f64::from(input.smooth_scroll_delta().y) * ZOOM_PER_POINT).exp()
            });
            if factor != 1.0 {
                app.send(Command::ZoomAbout { pixel: screen.pixel_from_point(point), factor });
            }
            let is_idle = app.shown.stage
                && ui.input(|input| input.pointer.time_since_last_movement())
                    > HIDE_POINTER_SECONDS;
            ui.ctx().set_cursor_icon(match tool {
                _ if is_idle => CursorIcon::None,
                Tool::Move if response.dragged() => CursorIcon::Grabbing,
                Tool::Move => CursorIcon::Default,
                Tool::Draw | Tool::Select => CursorIcon::Crosshair,
            });
        }
        if response.dragged()
            && (tool == Tool::Move || !response.dragged_by(PointerButton::Primary))
        {
            let pixels = response.drag_delta() * screen.pixels_per_point;
            app.send(Command::Drag { pixels: [pixels.x.into(), pixels.y.into()] });
        }
        if let Some(point) =
            response.interact_pointer_pos().filter(|_| response.clicked() && tool == Tool::Move)
        {
            let cell = screen.cell_from_point(point);
            app.send(if app.editor.ghost.is_some() {
                Command::Place(cell)
            } else {
                Command::Toggle(cell)
            });
        }
        // Every event is followed, not only the frame's last position, so that fast curves stay curves.
        let is_ours = response.is_pointer_button_down_on()
            || response.clicked()
            || response.drag_stopped()
            || response.hovered();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if is_ours && screen.rect.contains(pos) => {
                    self.press(tool, screen.cell_from_point(pos), modifiers.shift, app);
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                    if let Gesture::Stroke(_) = std::mem::take(&mut self.gesture) {
                        app.send(Command::EndStroke);
                    }
                }
                Event::PointerMoved(point) => self.move_to(screen.cell_from_point(point), app),
                _ => {}
            }
        }
    }

    fn press(&mut self, tool: Tool, cell: Cell, erase: bool, app: &App) {
        self.gesture = match tool {
            Tool::Draw => {
                app.send(Command::BeginStroke { cell, erase });
                Gesture::Stroke(cell)
            }
            Tool::Select => {
                app.send(Command::Select(None));
                Gesture::Selection(cell)
            }
            Tool::Move => Gesture::None,
        };
    }

    fn move_to(&mut self, cell: Cell, app: &App) {
        match self.gesture {
            // A question has taken the pointer; what it does next is no part of the stroke.
            Gesture::Stroke(last) if last != cell && app.question.is_none() => {
                self.gesture = Gesture::Stroke(cell);
                app.send(Command::ContinueStroke(cell));
            }
            Gesture::Selection(anchor) => {
                app.send(Command::Select(selection_between(app.setup().size, anchor, cell)));
            }
            _ => {}
        }
    }
}
