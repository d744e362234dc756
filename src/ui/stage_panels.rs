//! Sliders and charts at a size for the back of a hall. They lie beside the universe, never over it.

use egui::{Frame, Panel, Ui};

use super::charts::{chart_ui, charts_ui};
use super::panel::sliders::{aging_ui, chance_ui, chances_ui, speed_ui};
use super::theme::{PANEL, enlarge, enlargement};
use super::widgets::is_narrow;
use crate::app::App;
use crate::scene::step::StepSlider;
use crate::view::Range;

fn text_size(ui: &Ui, lines: f32) -> f32 {
    let window = ui.ctx().content_rect();
    (window.height().min(window.width() * 0.6) / lines).max(13.0)
}

fn frame(size: f32) -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(size * 0.7)
}

fn bottom_panel(
    ui: &mut Ui,
    id: &'static str,
    size: f32,
    lines: f32,
    contents: impl FnOnce(&mut Ui),
) {
    Panel::bottom(id).resizable(false).frame(frame(size)).exact_size(size * lines).show(ui, |ui| {
        enlarge(ui, size);
        contents(ui);
    });
}

fn step_slider_ui(ui: &mut Ui, app: &App, slider: StepSlider) {
    enlarge(ui, 13.0 * enlargement(ui) * 1.3);
    chance_ui(ui, app, slider);
}

/// The slider and the chart that a tour's step asks for.
pub fn step_panel_ui(ui: &mut Ui, app: &App, ages: Option<Range>) {
    let size = text_size(ui, 34.0);
    match app.session.stop().map_or((None, None), |stop| (stop.staging.slider, stop.staging.chart))
    {
        (None, None) => {}
        (Some(slider), None) => {
            bottom_panel(ui, "step", size, 6.0, |ui| step_slider_ui(ui, app, slider))
        }
        (None, Some(chart)) => {
            bottom_panel(ui, "step", size, 10.0, |ui| chart_ui(ui, app, chart, ages))
        }
        (Some(slider), Some(chart)) => bottom_panel(ui, "step", size, 10.0, |ui| {
            ui.columns_const(|[left, right]| {
                left.add_space(size * 1.8);
                step_slider_ui(left, app, slider);
                chart_ui(right, app, chart, ages);
            });
        }),
    }
}

pub fn stage_charts_ui(ui: &mut Ui, app: &App, ages: Option<Range>) {
    bottom_panel(ui, "stage charts", text_size(ui, 40.0), 13.0, |ui| charts_ui(ui, app, ages));
}

pub fn stage_sliders_ui(ui: &mut Ui, app: &App) {
    let size = text_size(ui, 42.0);
    let sliders_ui = |ui: &mut Ui| {
        enlarge(ui, size);
        egui::ScrollArea::vertical().show(ui, |ui| {
            chances_ui(ui, app);
            aging_ui(ui, app);
            speed_ui(ui, app);
        });
    };
    if is_narrow(ui.ctx()) {
        bottom_panel(ui, "stage sliders", size, 17.0, sliders_ui);
    } else {
        Panel::right("stage sliders")
            .resizable(false)
            .frame(frame(size))
            .exact_size(size * 24.5)
            .show(ui, sliders_ui);
    }
}
