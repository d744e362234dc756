//! The first screen's title, and the line that invites the next thing.

use egui::{Align2, Area, Button, Frame, Id, Rect, RichText, vec2};

use super::theme::{ACCENT, SCRIM, TEXT, is_roomy};
use super::widgets::grouped;
use crate::app::hints::Hint;
use crate::app::{Action, App};

/// Gives the hint's words, and what a click on them does.
fn invitation(hint: Hint, is_touched: bool, app: &App) -> (&'static str, &'static [Action]) {
    match hint {
        Hint::ZoomIn if is_touched => {
            ("Pinch, or tap here, to zoom in on the cells", &[Action::Liveliest])
        }
        Hint::ZoomIn => ("Scroll, or click here, to zoom in on the cells", &[Action::Liveliest]),
        Hint::Paint if app.session.editor.tool.paints_climate() => {
            ("Now drag across the dark sea", &[])
        }
        Hint::Paint => ("Next, paint land of your own", &[Action::Whole, Action::PaintFertile]),
        Hint::Slide => ("Move the Spontaneous birth slider, and the coasts move", &[Action::Move]),
        Hint::SeeTheTalk => ("How does it work? See the five-minute talk", &[Action::NextStep]),
    }
}

/// Returns the hint if it has been clicked.
pub fn hint_ui(ctx: &egui::Context, app: &App, canvas: Rect) -> Option<Hint> {
    let hint = app.hint()?;
    let (text, actions) = invitation(hint, is_roomy(ctx), app);
    let area = Area::new(Id::unique(("hint", text)))
        .pivot(Align2::CENTER_BOTTOM)
        .default_width(canvas.width());
    let is_clicked = area.fixed_pos(canvas.center_bottom() - vec2(0.0, 48.0)).show(ctx, |ui| {
        ui.set_max_width((canvas.width() - 24.0).min(440.0));
        let plate = Frame::NONE.fill(SCRIM).corner_radius(6.0).inner_margin(vec2(12.0, 6.0));
        plate.show(ui, |ui| {
            ui.vertical_centered(|ui| {
                if hint == Hint::ZoomIn {
                    let cells = grouped(app.session.setup().size.cells());
                    ui.label(RichText::new("Senesce").size(22.0).color(TEXT));
                    ui.label(format!("Conway's Game of Life, in {cells} cells that grow old"));
                }
                ui.add(Button::new(RichText::new(text).size(15.0).color(ACCENT)).frame(false))
                    .clicked()
            })
        })
    });
    let is_clicked = is_clicked.inner.inner.inner;
    actions.iter().filter(|_| is_clicked).for_each(|&action| app.send(action));
    is_clicked.then_some(hint)
}
