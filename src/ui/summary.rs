//! The window in a few words, for a screen reader that cannot see into a canvas.

use super::widgets::grouped;
use crate::app::App;

/// `None` while a stopped universe is being counted. A moving one has no figures, since a reader
/// would speak every change.
pub fn status(app: &App) -> Option<String> {
    let (document, playback) = (app.document(), &app.playback);
    if app.map.is_some() {
        return Some("The map of outcomes".into());
    } else if let Some(progress) = playback.progress(0) {
        return Some(progress.label);
    } else if playback.is_running {
        return Some("Running".into());
    } else if app.is_busy() || document.counts.is_waiting(document.universe(), app.watched()) {
        return None;
    }
    let (generation, population) = (document.universe().generation(), document.counts.population?);
    let cells = if population == 1 { "cell" } else { "cells" };
    Some(format!("Generation {}, {} live {cells}", grouped(generation), grouped(population)))
}

/// The question, notice or caption that is showing.
pub fn message(app: &App) -> &str {
    let question = app.question.as_ref().map(|question| question.text.as_str());
    let notice = app.notice.as_ref().map(|notice| notice.text.as_str());
    question.or(notice).or(app.viewer.caption()).unwrap_or("")
}
