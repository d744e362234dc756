//! The sliders for speed, old age and spontaneous birth, which the stage also uses.

use std::ops::RangeInclusive;

use egui::{Align2, FontId, RichText, Sense, Shape, Slider, Stroke, Ui, pos2, vec2};

use crate::app::document::charts::chance_text;
use crate::app::{App, SessionCommand};
use crate::life::chances::parse_chance;
use crate::life::{Chances, MAX_AGE};
use crate::options::ViewOptions;
use crate::scene::step::StepSlider;
use crate::ui::theme::{ACCENT, enlargement};
use crate::ui::widgets::grouped;

const FASTEST_PACED: f64 = 1000.0;
/// Where the sliders of chance leave 0.
const LEAST_DEATH: f64 = 1e-6;
const LEAST_BIRTH: f64 = 1e-10;

pub fn speed_ui(ui: &mut Ui, app: &App) {
    let speed = app.session.playback.speed;
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width *= 0.92;
        let mut paced = speed.min(FASTEST_PACED);
        let slider = Slider::new(&mut paced, 1.0..=FASTEST_PACED)
            .logarithmic(true)
            .clamping(egui::SliderClamping::Edits);
        if ui
            .add(slider.max_decimals(0).text("Speed"))
            .on_hover_text("Generations a second.")
            .changed()
        {
            app.send(SessionCommand::SetSpeed(paced));
        }
        let mut is_flat_out = speed.is_infinite();
        if ui
            .checkbox(&mut is_flat_out, "Flat out")
            .on_hover_text("Run as fast as the adapter can.")
            .changed()
        {
            app.send(SessionCommand::SetSpeed(if is_flat_out {
                f64::INFINITY
            } else {
                ViewOptions::USUAL_SPEED
            }));
        }
    });
}

fn chance_slider<'a>(chance: &'a mut f64, smallest: f64, label: &str) -> Slider<'a> {
    Slider::new(chance, 0.0..=1.0)
        .logarithmic(true)
        .smallest_positive(smallest)
        .clamping(egui::SliderClamping::Edits)
        .custom_formatter(|chance, _| chance_text(chance))
        .custom_parser(|text| parse_chance(text).ok())
        // On the way to typing 1e-4, a chance of 1 would wipe out the universe.
        .update_while_editing(false)
        .text(label)
}

fn age_slider<'a>(age: &'a mut u16, range: RangeInclusive<u16>, label: &str) -> Slider<'a> {
    Slider::new(age, range).logarithmic(true).update_while_editing(false).text(label)
}

pub fn chances_ui(ui: &mut Ui, app: &App) {
    let mut chances = app.session.chances();
    ui.add_enabled_ui(app.session.setup().ages, |ui| {
        ui.add(chance_slider(&mut chances.death, LEAST_DEATH, "Old-age death"))
            .on_hover_text("The chance, each generation, that a fully aged cell dies.")
            .on_disabled_hover_text("This universe keeps no ages.");
        let (mut onset, mut full) = (chances.onset, chances.full);
        ui.add(age_slider(&mut onset, 0..=MAX_AGE - 1, "Onset age"))
            .on_hover_text("Up to this age, no cell dies of old age.");
        ui.add(age_slider(&mut full, 1..=MAX_AGE, "Full age"))
            .on_hover_text("From this age, the chance of death stops rising.");
        // Each pushes the other ahead of it.
        (chances.onset, chances.full) = if onset == chances.onset {
            (onset.min(full - 1), full)
        } else {
            (onset, full.max(onset + 1))
        };
        curve_ui(ui, chances);
    });
    ui.add(chance_slider(&mut chances.birth, LEAST_BIRTH, "Spontaneous birth"))
        .on_hover_text("The chance, each generation, that an empty cell comes alive by itself.");
    if chances != app.session.chances() {
        app.send(SessionCommand::SetChances(chances));
    }
}

/// One slider across the whole of `ui`, under its name and its value.
pub fn step_slider_ui(ui: &mut Ui, app: &App, slider: StepSlider) {
    let (mut chances, size) = (app.session.chances(), 13.0 * enlargement(ui));
    let (chance, smallest, name) = match slider {
        StepSlider::Death => (&mut chances.death, LEAST_DEATH, "Old-age death"),
        StepSlider::Birth => (&mut chances.birth, LEAST_BIRTH, "Spontaneous birth"),
    };
    let odds = match *chance {
        0.0 => "never".into(),
        chance => format!(
            "1 in {}",
            grouped(format!("{:.1e}", 1.0 / chance).parse::<f64>().unwrap_or(1.0) as u64)
        ),
    };
    let label = ui.label(RichText::new(format!("{name}: {odds}")).size(size * 1.5));
    ui.spacing_mut().slider_width = ui.available_width() - size;
    ui.add(chance_slider(chance, smallest, "").show_value(false))
        .labelled_by(label.id)
        .on_hover_text("The chance in each generation.");
    if chances != app.session.chances() {
        app.send(SessionCommand::SetChances(chances));
    }
}

/// The chance of death against age.
fn curve_ui(ui: &mut Ui, chances: Chances) {
    let scale = enlargement(ui);
    let (frame, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 54.0 * scale), Sense::hover());
    response.on_hover_text("The chance of dying of old age, against age.");
    let (painter, ink) = (ui.painter(), ui.visuals().text_color());
    painter.rect_filled(frame, 3.0, ui.visuals().extreme_bg_color);
    let plot = egui::Rect::from_min_max(
        frame.min + vec2(8.0, 8.0) * scale,
        frame.max - vec2(8.0, 16.0) * scale,
    );
    let oldest = f64::from(chances.full) * 1.4;
    let point = |age: f64| {
        let height = if chances.death > 0.0 { chances.death_at(age) / chances.death } else { 0.0 };
        pos2(
            plot.left() + plot.width() * (age / oldest) as f32,
            plot.bottom() - plot.height() * height as f32,
        )
    };
    let [start, onset, full, end] =
        [0.0, chances.onset.into(), chances.full.into(), oldest].map(point);
    painter.add(Shape::convex_polygon(
        vec![onset, full, end, plot.right_bottom()],
        ACCENT.gamma_multiply(0.15),
        Stroke::NONE,
    ));
    painter.line(vec![start, onset, full, end], Stroke::new(2.0, ACCENT));
    let font = FontId::proportional(11.0 * scale);
    let headline = if chances.death > 0.0 {
        format!("up to {} a generation", chance_text(chances.death))
    } else {
        "no old age".into()
    };
    painter.text(frame.min + vec2(8.0, 4.0), Align2::LEFT_TOP, headline, font.clone(), ink);
    let below = plot.bottom() + 2.0;
    painter.text(
        pos2(onset.x.max(frame.left() + 44.0 * scale), below),
        Align2::RIGHT_TOP,
        format!("age {}", chances.onset),
        font.clone(),
        ink,
    );
    painter.text(pos2(full.x + 2.0, below), Align2::LEFT_TOP, chances.full, font, ink);
}
