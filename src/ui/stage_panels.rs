//! Sliders and charts at a size for the back of a hall. They lie beside the universe, never over it.

use egui::{Frame, Panel, Ui, Vec2};

use super::charts::{Charted, chart_ui, charts_ui};
use super::panel::sliders::{aging_ui, chance_ui, chances_ui, speed_ui};
use super::panel::twins_ui;
use super::theme::{PANEL, enlarge};
use super::widgets::is_narrow;
use crate::app::App;
use crate::life::Chances;
use crate::scene::step::{Staging, StepSlider};
use crate::view::Range;

fn text_size(window: Vec2, lines: f32) -> f32 {
    (window.y.min(window.x * 0.6) / lines).max(13.0)
}

fn frame(size: f32) -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(size * 0.7)
}

fn bottom_panel(
    ui: &mut Ui,
    id: &'static str,
    size: f32,
    height: f32,
    contents: impl FnOnce(&mut Ui),
) {
    Panel::bottom(id).resizable(false).frame(frame(size)).exact_size(height).show(ui, |ui| {
        enlarge(ui, size);
        contents(ui);
    });
}

const STEP_LINES: f32 = 34.0;

/// Gives the height that a step's slider and chart take, which is 0 if it has neither.
pub fn step_panel_height(window: Vec2, staging: Staging) -> f32 {
    let lines = match (staging.slider, staging.chart) {
        (_, Some(_)) => 10.0,
        (Some(_), None) => 6.0,
        (None, None) => 0.0,
    };
    (text_size(window, STEP_LINES) * lines).min(window.y * 0.4).round()
}

/// The slider and the chart that a tour's step asks for.
pub fn step_panel_ui(ui: &mut Ui, staging: Staging, chances: &mut Chances, charted: Charted<'_>) {
    let window = ui.ctx().content_rect().size();
    let (size, height) = (text_size(window, STEP_LINES), step_panel_height(window, staging));
    let mut slider_ui = |ui: &mut Ui, slider: StepSlider| {
        enlarge(ui, size * 1.3);
        chance_ui(ui, chances, slider, charted.setups.a.ages);
    };
    match (staging.slider, staging.chart) {
        (None, None) => {}
        (Some(slider), None) => bottom_panel(ui, "step", size, height, |ui| slider_ui(ui, slider)),
        (None, Some(chart)) => {
            bottom_panel(ui, "step", size, height, |ui| chart_ui(ui, chart, charted, |_| {}))
        }
        (Some(slider), Some(chart)) => bottom_panel(ui, "step", size, height, |ui| {
            ui.columns_const(|[left, right]| {
                left.add_space(size * 1.8);
                left.set_max_width(left.available_width() - size);
                slider_ui(left, slider);
                chart_ui(right, chart, charted, |_| {});
            });
        }),
    }
}

pub fn stage_charts_ui(ui: &mut Ui, app: &App, ages: Option<Range>) {
    let size = text_size(ui.ctx().content_rect().size(), 40.0);
    bottom_panel(ui, "stage charts", size, 13.0 * size, |ui| charts_ui(ui, app, ages));
}

pub fn stage_sliders_ui(ui: &mut Ui, app: &App) {
    let size = text_size(ui.ctx().content_rect().size(), 42.0);
    let sliders_ui = |ui: &mut Ui| {
        enlarge(ui, size);
        egui::ScrollArea::vertical().show(ui, |ui| {
            twins_ui(ui, app);
            chances_ui(ui, app);
            aging_ui(ui, app);
            speed_ui(ui, app);
        });
    };
    if is_narrow(ui.ctx()) {
        bottom_panel(ui, "stage sliders", size, 17.0 * size, sliders_ui);
    } else {
        Panel::right("stage sliders")
            .resizable(false)
            .frame(frame(size))
            .exact_size(size * 24.5)
            .show(ui, sliders_ui);
    }
}
