//! The bar that scrubs through the run.

use egui::{Slider, Ui};

use super::widgets::{buttons_ui, grouped};
use crate::app::{Action, App, SessionCommand};

pub fn timeline_ui(ui: &mut Ui, app: &App) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        buttons_ui(ui, app, &[Action::Reset, Action::StepBack]);
        if !app.session.timeline().has_history() {
            ui.weak("This universe is too large for the history budget: see Time in the panel.");
            return;
        }
        let (timeline, mut generation) =
            (app.session.timeline().range(), app.session.timeline().generation());
        ui.weak(grouped(*timeline.start()));
        ui.spacing_mut().slider_width = (ui.available_width() - 140.0).max(40.0);
        let (first, last) = timeline.clone().into_inner();
        let slider = Slider::new(&mut generation, first..=last.max(first + 1))
            .smart_aim(false)
            .show_value(false)
            .text("Timeline");
        if ui
            .add_enabled(first < last, slider)
            .on_hover_text(
                "Drag to any generation of this run. Editing the past discards the future.",
            )
            .changed()
        {
            app.send(SessionCommand::GoToGeneration(generation));
        }
        if app.session.timeline().replay_left().is_some() {
            ui.weak("replaying");
        } else {
            ui.weak(format!("to {}", grouped(*timeline.end())));
        }
    });
}
