//! What the window says of the tour that is playing: its caption, its position, and the speaker's notes.

use egui::{Align2, Area, Frame, Id, Rect, RichText, vec2};

use super::caption::Caption;
use super::theme::{ACCENT, SCRIM, TEXT};
use crate::app::App;

/// Gives the caption of the step or, on the stage, the scene's name.
pub fn caption_of(app: &App) -> Option<Caption> {
    let scene = app.session.document().scene();
    let Some(player) = &app.session.player else {
        let name = Caption {
            text: scene.name.clone(),
            explanation: scene.about.clone(),
            ..Caption::default()
        };
        return Some(name).filter(|name| app.session.is_on_stage && !name.text.is_empty());
    };
    let ending = if player.is_at_the_end() { ", the end" } else { "" };
    let position = format!("{} / {}{ending}", player.index() + 1, player.tour().stops.len());
    Some(Caption { text: player.caption().into(), position, ..Caption::default() })
}

pub fn notes_ui(ctx: &egui::Context, app: &App, canvas: Rect) {
    if !app.shown.notes {
        return;
    }
    let area = Area::new(Id::unique("notes")).pivot(Align2::LEFT_BOTTOM).interactable(false);
    area.fixed_pos(canvas.left_bottom() + vec2(10.0, -10.0)).show(ctx, |ui| {
        ui.set_width((canvas.width() - 44.0).min(420.0));
        Frame::NONE.fill(SCRIM).corner_radius(6.0).inner_margin(12.0).show(ui, |ui| {
            let Some(player) = &app.session.player else {
                return drop(ui.label("PageDown starts the tour, and its clock."));
            };
            let seconds = player.elapsed_seconds as u64;
            ui.label(
                RichText::new(format!("{}:{:02}", seconds / 60, seconds % 60))
                    .size(24.0)
                    .color(ACCENT),
            );
            if !player.stop().notes.is_empty() {
                ui.label(RichText::new(&player.stop().notes).size(16.0).color(TEXT));
            }
            if let Some(next) = player.tour().stops.get(player.index() + 1) {
                ui.weak(format!("Next: {}", next.caption));
            }
            ctx.request_repaint_after_secs(0.5);
        });
    });
}
