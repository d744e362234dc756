//! The way along a tour and off the stage, for those who have no keys or do not know them.

use egui::{Align2, Area, Button, Id, Rect, vec2};

use super::pointer::is_idle;
use super::theme::is_roomy;
use super::widgets::action_ui;
use crate::app::{Action, App};

pub fn stage_buttons_ui(ctx: &egui::Context, app: &App, canvas: Rect) {
    let has_use = (app.session.player.is_some() || app.session.is_on_stage)
        && !app.shown.is_embedded
        && (app.session.is_on_stage || app.session.tour_editor.is_none());
    let is_touched = is_roomy(ctx) || ctx.input(|input| input.has_touch_screen());
    // A finger cannot move to call them back, so for touch they stay.
    if !has_use || (!is_touched && is_idle(ctx)) {
        return;
    }
    // Clear of the generation above, and of the caption below.
    let corner = canvas.right_top() + vec2(-10.0, (canvas.height() / 11.0).max(44.0));
    Area::new(Id::unique("stage buttons")).pivot(Align2::RIGHT_TOP).fixed_pos(corner).show(
        ctx,
        |ui| {
            ui.horizontal(|ui| {
                for (action, label) in [
                    (Action::PreviousStep, "Previous"),
                    (Action::NextStep, "Next"),
                    (Action::Notes, "Notes"),
                    (Action::Escape, "Leave"),
                ] {
                    action_ui(ui, app, action, Button::new(label).min_size(vec2(0.0, 30.0)));
                }
            });
        },
    );
}
