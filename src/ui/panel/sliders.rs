//! The sliders for speed, old age and spontaneous birth, which the stage also uses.

use egui::{
    Align, Align2, FontId, Layout, RichText, Sense, Shape, SliderClamping, Stroke, Ui, pos2, vec2,
};

use crate::app::{App, SessionCommand};
use crate::life::{Chances, MAX_AGE};
use crate::scene::step::StepSlider;
use crate::ui::theme::{ACCENT, TEXT, enlargement};
use crate::ui::touch::{number_ui, slider_ui};
use crate::ui::widgets::{editing, odds, parse_odds};

const FASTEST_PACED: f64 = 1000.0;

/// Where the sliders of chance leave 0.
const LEAST_DEATH: f64 = 1e-6;
const LEAST_BIRTH: f64 = 1e-10;

pub fn speed_ui(ui: &mut Ui, app: &App) {
    let playback = &app.session.playback;
    let mut paced = playback.speed.min(FASTEST_PACED);
    let slider = slider_ui(ui, &mut paced, 1.0..=FASTEST_PACED, |slider| {
        slider.logarithmic(true).clamping(SliderClamping::Edits).max_decimals(0).text("Speed")
    });
    if slider.on_hover_text("Generations a second.").changed() {
        app.send(SessionCommand::SetSpeed(paced));
    }
    ui.horizontal(|ui| {
        for (mut is_on, label, tooltip, command) in [
            (
                playback.chosen_speed.is_none(),
                "Follow the zoom",
                "Run quickly from afar, and slowly close up.",
                SessionCommand::LetSpeedFollowZoom,
            ),
            (
                playback.speed.is_infinite(),
                "Flat out",
                "Run as fast as the adapter can.",
                SessionCommand::SetSpeed(f64::INFINITY),
            ),
        ] {
            if ui.checkbox(&mut is_on, label).on_hover_text(tooltip).changed() {
                app.send(match is_on {
                    true => command,
                    false if playback.speed.is_finite() => SessionCommand::SetSpeed(paced),
                    false => SessionCommand::LetSpeedFollowZoom,
                });
            }
        }
    });
}

/// One slider across the whole of `ui`, under its name and its odds.
pub fn chance_ui(ui: &mut Ui, chances: &mut Chances, slider: StepSlider, has_ages: bool) {
    let (chance, smallest, name, tooltip) = match slider {
        StepSlider::Death => (
            &mut chances.death,
            LEAST_DEATH,
            "Old-age death",
            "The chance, each generation, that a fully aged cell dies.",
        ),
        StepSlider::Birth => (
            &mut chances.birth,
            LEAST_BIRTH,
            "Spontaneous birth",
            "The chance, each generation, that an empty cell comes alive by itself.",
        ),
    };
    ui.add_enabled_ui(slider == StepSlider::Birth || has_ages, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let label = ui.horizontal(|ui| {
            let label = ui.label(RichText::new(name).size(14.0 * enlargement(ui)).color(TEXT));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                // On the way to typing 1e-4, a chance of 1 would wipe out the universe.
                number_ui(ui, chance, |number| {
                    number
                        .speed(0.0)
                        .update_while_editing(false)
                        .custom_formatter(|chance, _| odds(chance))
                        .custom_parser(parse_odds)
                })
                .labelled_by(label.id)
                .on_hover_text("Click to type a chance, such as 1 in 500, 2% or 1e-4.");
            });
            label
        });
        ui.spacing_mut().slider_width = ui.available_width();
        slider_ui(ui, chance, 0.0..=1.0, |slider| {
            slider
                .logarithmic(true)
                .smallest_positive(smallest)
                .clamping(SliderClamping::Edits)
                .show_value(false)
        })
        .labelled_by(label.inner.id)
        .on_hover_text(tooltip)
        .on_disabled_hover_text("This universe keeps no ages.");
    });
}

pub fn chances_ui(ui: &mut Ui, app: &App) {
    editing(app, app.session.chances(), SessionCommand::SetChances, |chances| {
        for slider in [StepSlider::Death, StepSlider::Birth] {
            chance_ui(ui, chances, slider, app.session.setup().ages);
        }
    });
}

/// The ages at which death sets in, and reaches its full chance.
pub fn aging_ui(ui: &mut Ui, app: &App) {
    let mut chances = app.session.chances();
    ui.add_enabled_ui(app.session.setup().ages, |ui| {
        let (mut onset, mut full) = (chances.onset, chances.full);
        for (age, range, label, tooltip) in [
            (&mut onset, 0..=MAX_AGE - 1, "Onset age", "Up to this age, no cell dies of old age."),
            (
                &mut full,
                1..=MAX_AGE,
                "Full age",
                "From this age, the chance of death stops rising.",
            ),
        ] {
            slider_ui(ui, age, range, |slider| {
                slider.logarithmic(true).update_while_editing(false).text(label)
            })
            .on_hover_text(tooltip);
        }
        // Each pushes the other ahead of it.
        (chances.onset, chances.full) = if onset == chances.onset {
            (onset.min(full - 1), full)
        } else {
            (onset, full.max(onset + 1))
        };
        curve_ui(ui, chances);
    });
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
        format!("chance of death: at most {}", odds(chances.death))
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
