//! Questions, notices and progress.

use egui::{Align2, Id, Modal, ProgressBar, Rect, RichText};

use super::theme::{ERROR, TEXT};
use super::widgets::floating_width;
use crate::app::{App, Command};

pub fn question_ui(ctx: &egui::Context, app: &App) {
    let Some(question) = app.modal.question() else { return };
    let modal = Modal::new(Id::unique("question")).show(ctx, |ui| {
        ui.set_max_width(floating_width(ctx, 380.0));
        ui.label(RichText::new(&question.text).size(15.0).color(TEXT));
        ui.add_space(8.0);
        ui.horizontal_wrapped(|ui| {
            for (index, choice) in question.choices.iter().enumerate() {
                if ui.button(choice.label).on_hover_text("Go ahead.").clicked() {
                    app.send(Command::Answer(Some(index)));
                }
            }
            if ui.button("Cancel").on_hover_text("Leave everything as it is.").clicked() {
                ui.close();
            }
        });
    });
    if modal.should_close() {
        app.send(Command::Answer(None));
    }
}

/// Shown over the top of the canvas.
pub fn banners_ui(ctx: &egui::Context, app: &App, canvas: Rect) {
    let progress = app.progress();
    let shows_recording = app.exports.is_recording() && !app.session.is_on_stage;
    if app.notice.is_none() && progress.is_none() && !shows_recording {
        return;
    }
    let area = egui::Area::new(Id::unique("banners"))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + [0.0, 10.0].into());
    area.show(ctx, |ui| {
        ui.set_max_width((canvas.width() - 60.0).clamp(100.0, 620.0));
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            if shows_recording {
                ui.colored_label(ERROR, "Recording. F9 stops.");
            }
            if let Some(progress) = progress {
                ui.horizontal(|ui| {
                    ui.add(
                        ProgressBar::new(progress.fraction as f32)
                            .desired_width((canvas.width() - 150.0).clamp(60.0, 340.0))
                            .text(progress.label),
                    );
                    if ui.button("Cancel").on_hover_text("Stop here.").clicked() {
                        app.send(Command::Cancel);
                    }
                });
            }
            if let Some(notice) = &app.notice {
                ui.colored_label(if notice.is_error { ERROR } else { TEXT }, &notice.text);
                if notice.is_error
                    && ui.button("Dismiss").on_hover_text("Hide this message.").clicked()
                {
                    app.send(Command::DismissNotice);
                }
            }
        });
    });
}
