//! Controls and wording that several parts of the window share.

use egui::{Button, Color32, ColorImage, Ui};

use super::shortcuts::key_text;
use crate::app::editor::Tool;
use crate::app::{Action, Session};
use crate::life::Pattern;

pub fn tooltip(ui: &Ui, action: Action) -> String {
    match key_text(ui.ctx(), action) {
        key if key.is_empty() => action.tooltip().to_owned(),
        key => format!("{}  ({key})", action.tooltip()),
    }
}

/// Whether an action that switches something is switched on.
pub fn is_on(session: &Session, action: Action) -> bool {
    match action {
        Action::Draw => session.editor.tool == Tool::Draw,
        Action::Select => session.editor.tool == Tool::Select,
        Action::Move => session.editor.tool == Tool::Move,
        Action::Library => session.shown.library,
        Action::Lens => session.shows_lens(),
        Action::Calm => session.director.look.calm,
        Action::Charts => session.monitor.charts_are_open,
        Action::PlayTour => {
            session.director.touring.as_ref().is_some_and(|touring| touring.plays_itself)
        }
        _ => false,
    }
}

/// Runs `action` when `button` is clicked, and says whether it was.
pub fn action_ui(ui: &mut Ui, session: &mut Session, action: Action, button: Button<'_>) -> bool {
    let tooltip = tooltip(ui, action);
    let button = if is_on(session, action) { button.selected(true) } else { button };
    let clicked = ui
        .add_enabled(session.can(action), button)
        .on_hover_text(&tooltip)
        .on_disabled_hover_text(tooltip)
        .clicked();
    if clicked {
        session.run(action);
    }
    clicked
}

pub fn buttons_ui(ui: &mut Ui, session: &mut Session, actions: &[Action]) {
    for &action in actions {
        action_ui(
            ui,
            session,
            action,
            Button::new(action.label()).wrap_mode(egui::TextWrapMode::Extend),
        );
    }
}

/// 1234567 as "1,234,567".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A white-on-clear picture of a pattern, shrunk if need be to at most `side` pixels.
pub fn silhouette(ctx: &egui::Context, pattern: &Pattern, side: u32) -> egui::TextureHandle {
    let size = pattern.size();
    let shrink = size.width.max(size.height).div_ceil(side).max(1);
    let sides = [size.width, size.height].map(|cells| cells.div_ceil(shrink).max(1) as usize);
    let mut image = ColorImage::filled(sides, Color32::TRANSPARENT);
    for (x, y) in pattern.cells() {
        image[((x / shrink) as usize, (y / shrink) as usize)] = Color32::WHITE;
    }
    ctx.load_texture("pattern", image, egui::TextureOptions::NEAREST)
}
