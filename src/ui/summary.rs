//! The window in a few words, for a screen reader that cannot see into a canvas.

use super::widgets::grouped;
use crate::app::App;
use crate::app::preview::Preview;

/// Gives only figures that are true now. A moving universe has none, since a reader would speak
/// every change.
pub fn status(app: &App) -> String {
    let session = &app.session;
    if app.map().is_some() {
        return "The map of outcomes".into();
    } else if let Some(progress) = session.playback.progress(0) {
        return progress.label;
    } else if session.playback.is_running {
        return "Running".into();
    }
    let generation = grouped(session.timeline().generation());
    let is_counted = !session.is_busy() && !session.is_counting();
    match session.document().counts().population.filter(|_| is_counted) {
        Some(1) => format!("Generation {generation}, 1 live cell"),
        Some(population) => format!("Generation {generation}, {} live cells", grouped(population)),
        None => format!("Generation {generation}"),
    }
}

/// Gives the question, preview, notice or caption that is showing.
pub fn message(app: &App) -> &str {
    let question = app.modal.question().map(|question| question.text.as_str());
    let notice = app.notice.as_ref().map(|notice| notice.text.as_str());
    let found = app
        .modal
        .preview()
        .and_then(Preview::source)
        .and_then(|source| source.plan.notices.first());
    question.or(found.map(String::as_str)).or(notice).or(app.session.caption()).unwrap_or("")
}
