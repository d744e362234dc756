//! Controls and wording that several parts of the window share.

use egui::{Button, Color32, ColorImage, Ui};

use super::shortcuts::key_texts;
use crate::app::{Action, App, Command};
use crate::life::Pattern;
use crate::life::chances::parse_chance;

/// Sends `action` when `button` is clicked.
pub fn action_ui(ui: &mut Ui, app: &App, action: Action, button: Button<'_>) {
    let entry = action.entry();
    let tooltip = match key_texts(ui.ctx(), action, app.abilities()).first() {
        None => entry.tooltip.to_owned(),
        Some(key) => format!("{}  ({key})", entry.tooltip),
    };
    let button = if (entry.is_on)(app) { button.selected(true) } else { button };
    if ui
        .add_enabled(app.can(action), button)
        .on_hover_text(&tooltip)
        .on_disabled_hover_text(tooltip)
        .clicked()
    {
        app.send(action);
    }
}

/// Lets `controls` change a copy of `value`, and sends the command for it if they do.
pub fn editing<T: Copy + PartialEq, C: Into<Command>>(
    app: &App,
    value: T,
    command: fn(T) -> C,
    controls: impl FnOnce(&mut T),
) {
    let mut edited = value;
    controls(&mut edited);
    if edited != value {
        app.send(command(edited));
    }
}

pub fn buttons_ui(ui: &mut Ui, app: &App, actions: &[Action]) {
    for &action in actions {
        action_ui(
            ui,
            app,
            action,
            Button::new(action.entry().label).wrap_mode(egui::TextWrapMode::Extend),
        );
    }
}

/// Whether the window has a phone's width, which leaves no room beside the universe.
pub fn is_narrow(ctx: &egui::Context) -> bool {
    ctx.content_rect().width() < 600.0
}

/// `wanted`, or as much of it as leaves a floating frame inside the window.
pub fn floating_width(ctx: &egui::Context, wanted: f32) -> f32 {
    wanted.min(ctx.content_rect().width() - 40.0)
}

/// Makes a window for a list. It opens at the top right of `canvas`, since the legend is at the top left.
pub fn beside_the_legend(
    ctx: &egui::Context,
    title: &str,
    canvas: egui::Rect,
) -> egui::Window<'static> {
    let corner = canvas.right_top() + egui::vec2(-10.0, if is_narrow(ctx) { 70.0 } else { 10.0 });
    let size = [floating_width(ctx, 330.0), (canvas.height() - 120.0).clamp(160.0, 480.0)];
    egui::Window::new(title.to_owned())
        .collapsible(false)
        .pivot(egui::Align2::RIGHT_TOP)
        .default_pos(corner)
        .default_size(size)
}

/// 1234567 as "1,234,567".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Gives a chance in words, such as "1 in 12,500".
pub fn odds(chance: f64) -> String {
    match chance {
        0.0 => "never".into(),
        1.0 => "always".into(),
        0.1.. => format!("{}%", (chance * 1000.0).round() / 10.0),
        _ => format!(
            "1 in {}",
            grouped(format!("{:.2e}", 1.0 / chance).parse::<f64>().unwrap_or(1.0).round() as u64)
        ),
    }
}

/// Reads what [`odds`] writes, and any other way to write a chance.
pub fn parse_odds(text: &str) -> Option<f64> {
    match (text.trim(), text.trim().strip_prefix("1 in ")) {
        ("never", _) => Some(0.0),
        ("always", _) => Some(1.0),
        (_, Some(count)) => {
            count.replace(',', "").parse().ok().filter(|&count: &f64| count >= 1.0).map(f64::recip)
        }
        (chance, None) => parse_chance(chance).ok(),
    }
}

/// A white-on-clear picture of a pattern, shrunk if need be to at most `side` pixels.
pub fn silhouette(ctx: &egui::Context, pattern: &Pattern, side: u32) -> egui::TextureHandle {
    let size = pattern.size();
    let shrink = size.width.max(size.height).div_ceil(side).max(1);
    let sides = [size.width, size.height].map(|cells| cells.div_ceil(shrink).max(1) as usize);
    let mut image = ColorImage::filled(sides, Color32::TRANSPARENT);
    for ((x, y), state) in pattern.cells_and_states() {
        let pixel = &mut image[((x / shrink) as usize, (y / shrink) as usize)];
        *pixel = Color32::from_white_alpha(pixel.a().max(if state == 1 { 255 } else { 80 }));
    }
    ctx.load_texture("pattern", image, egui::TextureOptions::NEAREST)
}
