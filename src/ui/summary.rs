//! The window in a few words, for a screen reader that cannot see into a canvas.

use super::widgets::grouped;
use crate::app::App;

/// Gives `None` while a stopped universe is being counted. A moving one has no figures, since a
/// reader would speak every change.
pub fn status(app: &App) -> Option<String> {
    let session = &app.session;
    if app.map().is_some() {
        return Some("The map of outcomes".into());
    } else if let Some(progress) = session.playback.progress(0) {
        return Some(progress.label);
    } else if session.playback.is_running {
        return Some("Running".into());
    } else if session.is_busy() || session.is_counting() {
        return None;
    }
    let generation = grouped(session.universe().generation());
    let population = session.document().counts.population?;
    let cells = if population == 1 { "cell" } else { "cells" };
    Some(format!("Generation {generation}, {} live {cells}", grouped(population)))
}

/// Gives the question, notice or caption that is showing.
pub fn message(app: &App) -> &str {
    let question = app.modal.question().map(|question| question.text.as_str());
    let notice = app.notice.as_ref().map(|notice| notice.text.as_str());
    question.or(notice).or(app.session.caption()).unwrap_or("")
}
