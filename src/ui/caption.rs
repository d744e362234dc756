//! The caption has a band to itself under the picture, so it never covers the subject.

use egui::{
    Align, Align2, Color32, FontId, Frame, Painter, Panel, Rect, Ui, Vec2, text::LayoutJob, vec2,
};

use super::theme::TEXT;

const BAND: Color32 = Color32::from_rgb(8, 8, 12);
const SMALLEST_TEXT: f32 = 9.0;

/// What the band says.
#[derive(Clone, Default)]
pub struct Caption {
    pub text: String,
    /// This is a smaller line under the text.
    pub explanation: String,
    /// This says how far along the tour it is.
    pub position: String,
}

/// It is the same for every caption, so the picture keeps its size from step to step.
/// A window that stands upright has room for more lines, and needs them.
pub fn band_height(window: Vec2) -> f32 {
    (window.y / if window.x < window.y { 8.0 } else { 10.0 }).round()
}

pub fn band_ui(ui: &mut Ui, caption: &Caption) {
    let height = band_height(ui.ctx().content_rect().size());
    let panel = Panel::bottom("caption")
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::NONE.fill(BAND));
    panel.exact_size(height).show(ui, |ui| paint(ui.painter(), ui.max_rect(), caption));
}

/// Covers the foot of a picture that has no band.
pub fn paint_over(painter: &Painter, picture: Rect, caption: &Caption) {
    let band = picture.with_min_y(picture.bottom() - band_height(picture.size()));
    painter.rect_filled(band, 0.0, BAND);
    paint(painter, band, caption);
}

/// The text is as large as fits.
fn paint(painter: &Painter, band: Rect, caption: &Caption) {
    let small = (band.height() * 0.26).min(band.width() / 30.0).max(11.0);
    let position = painter.text(
        band.right_bottom() - vec2(0.5, 0.3) * small,
        Align2::RIGHT_BOTTOM,
        &caption.position,
        FontId::proportional(small),
        Color32::GRAY,
    );
    let is_wide = band.width() > 8.0 * band.height();
    let room = match is_wide {
        true => band.shrink2(vec2(position.width() + small, 2.0)),
        false => band.with_max_y(position.top()).shrink(2.0),
    };
    let laid_out = |size: f32| {
        let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
        job.wrap.max_width = room.width();
        job.append(&caption.text, 0.0, egui::TextFormat::simple(FontId::proportional(size), TEXT));
        if !caption.explanation.is_empty() {
            let format =
                egui::TextFormat::simple(FontId::proportional((size * 0.68).round()), TEXT);
            job.append(&format!("\n{}", caption.explanation), 0.0, format);
        }
        painter.layout_job(job)
    };
    let largest = (band.height() * 0.53).min(band.width() / 16.0).round();
    let sizes = std::iter::successors(Some(largest), |size| {
        Some((size * 0.88).floor()).filter(|&size| size >= SMALLEST_TEXT)
    });
    let fitting = sizes.map(laid_out).find(|galley| galley.size().y <= room.height());
    let galley = fitting.unwrap_or_else(|| laid_out(SMALLEST_TEXT));
    painter.with_clip_rect(band).galley(
        room.center() - vec2(0.0, galley.size().y.min(room.height()) / 2.0),
        galley,
        TEXT,
    );
}
