//! Questions, notices and progress.

use egui::{Align2, Id, Modal, ProgressBar, Rect, RichText, Ui};

use super::theme::{ERROR, TEXT};
use crate::app::{Command, Session};

/// Errors stay until they are dismissed.
const NOTICE_SECONDS: f64 = 6.0;

pub fn question_ui(ctx: &egui::Context, session: &mut Session) {
    let Some(question) = &session.question else { return };
    let modal = Modal::new(Id::unique("question")).show(ctx, |ui| {
        ui.set_max_width(380.0);
        ui.label(RichText::new(&question.text).size(15.0).color(TEXT));
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let agrees = ui.button(question.agree_label).on_hover_text("Go ahead.").clicked();
            let cancels = ui.button("Cancel").on_hover_text("Leave everything as it is.").clicked();
            (agrees || cancels).then_some(agrees)
        });
        buttons.inner
    });
    if let Some(agrees) = modal.inner.or(modal.should_close().then_some(false)) {
        session.answer(agrees);
    }
}

/// Shown over the top of the canvas.
pub fn banners_ui(ctx: &egui::Context, session: &mut Session, canvas: Rect, is_recording: bool) {
    session.notice.take_if(|notice| !notice.is_error && notice.age_seconds > NOTICE_SECONDS);
    let progress = session.progress();
    let shows_recording = is_recording && !session.shown.stage;
    if session.notice.is_none() && progress.is_none() && !shows_recording {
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
            if let Some((label, fraction)) = progress {
                ui.horizontal(|ui| {
                    ui.add(ProgressBar::new(fraction as f32).desired_width(340.0).text(label));
                    if ui.button("Cancel").on_hover_text("Stop here.").clicked() {
                        session.run(Command::Cancel);
                    }
                });
            }
            notice_ui(ui, session);
        });
    });
}

fn notice_ui(ui: &mut Ui, session: &mut Session) {
    let Some(notice) = &session.notice else { return };
    ui.colored_label(if notice.is_error { ERROR } else { TEXT }, &notice.text);
    if !notice.is_error {
        ui.ctx().request_repaint_after_secs(1.0);
    } else if ui.button("Dismiss").on_hover_text("Hide this message.").clicked() {
        session.notice = None;
    }
}
