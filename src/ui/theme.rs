//! The window's colours and spacing.

use egui::Color32;

use crate::life::Twin;

pub const ACCENT: Color32 = Color32::from_rgb(250, 170, 60);
pub const PANEL: Color32 = Color32::from_rgb(22, 23, 29);
pub const TEXT: Color32 = Color32::from_rgb(228, 229, 235);
pub const ERROR: Color32 = Color32::from_rgb(255, 130, 115);
/// Behind text that lies over the universe.
pub const SCRIM: Color32 = Color32::from_black_alpha(232);

pub fn twin_colour(twin: Twin) -> Color32 {
    match twin {
        Twin::A => ACCENT,
        Twin::B => Color32::from_rgb(100, 190, 255),
    }
}

pub fn rgb([r, g, b]: [u8; 3]) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// No control on a touch screen is lower than this.
pub const FINGER_POINTS: f32 = 44.0;

/// A finger needs taller controls than a pointer does.
pub fn set_roomy(ctx: &egui::Context, wants_room: bool) {
    if is_roomy(ctx) != wants_room {
        ctx.global_style_mut(|style| {
            style.spacing.interact_size.y = if wants_room { FINGER_POINTS } else { 18.0 };
            style.spacing.button_padding.x = if wants_room { 10.0 } else { 7.0 };
        });
    }
}

pub fn is_roomy(ctx: &egui::Context) -> bool {
    ctx.global_style().spacing.interact_size.y == FINGER_POINTS
}

/// Scales the text and the controls of `ui` to suit text of `size` points.
pub fn enlarge(ui: &mut egui::Ui, size: f32) {
    let least_height = if is_roomy(ui.ctx()) { FINGER_POINTS } else { 0.0 };
    let style = ui.style_mut();
    style.text_styles.values_mut().for_each(|font| font.size = size);
    style.spacing.item_spacing = egui::vec2(0.5, 0.4) * size;
    style.spacing.interact_size = egui::vec2(4.2 * size, least_height.max(1.5 * size));
    (style.spacing.slider_width, style.spacing.slider_rail_height) = (9.0 * size, 0.55 * size);
    (style.spacing.icon_width, style.spacing.icon_width_inner) = (size, 0.6 * size);
    style.visuals.widgets.noninteractive.fg_stroke.color = TEXT;
}

/// The size of the text in `ui`, as a multiple of the usual.
pub fn enlargement(ui: &egui::Ui) -> f32 {
    egui::TextStyle::Body.resolve(ui.style()).size / 13.0
}

pub fn apply(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.spacing.button_padding = egui::vec2(7.0, 3.0);
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.slider_width = 120.0;
        style.spacing.interact_size.x = 54.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        visuals.selection.bg_fill = Color32::from_rgb(140, 78, 18);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(185, 187, 196);
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(47, 49, 60);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(55, 57, 70);
    });
}
