//! The bar that scrubs through the run.

use egui::Ui;

use super::touch::slider_ui;
use super::widgets::{buttons_ui, grouped};
use crate::app::{Action, App, SessionCommand};

pub fn timeline_ui(ui: &mut Ui, app: &App) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        buttons_ui(ui, app, &[Action::Reset, Action::StepBack]);
        if !app.session.timeline().has_history() {
            ui.weak(
                "This universe is too large for the history budget: see Long runs in the panel.",
            );
            return;
        }
        let (timeline, mut generation) =
            (app.session.timeline().range(), app.session.timeline().generation());
        ui.weak(grouped(*timeline.start()));
        ui.spacing_mut().slider_width = (ui.available_width() - 140.0).max(40.0);
        let (first, last) = timeline.clone().into_inner();
        let slider = ui.add_enabled_ui(first < last, |ui| {
            slider_ui(ui, &mut generation, first..=last.max(first + 1), |slider| {
                slider.smart_aim(false).show_value(false).text("Timeline")
            })
        });
        if slider
            .inner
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
