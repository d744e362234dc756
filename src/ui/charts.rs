//! The live charts.

use egui::{Button, Color32, RichText, Ui};
use egui_plot::{
    AxisHints, Bar, BarChart, GridInput, GridMark, HPlacement, Line, LineStyle, Plot, PlotPoint,
    PlotUi, Text, VLine,
};

use super::theme::{ACCENT, PANEL, TEXT, enlarge, enlargement, is_roomy, rgb};
use super::widgets::{action_ui, buttons_ui};
use crate::app::document::charts::Charts;
use crate::app::{Action, App};
use crate::experiment::member::Parameter;
use crate::life::{Setup, Tally};
use crate::scene::step::Chart;
use crate::sim::AGE_BINS;
use crate::view::palette::FATE_COLOURS;
use crate::view::{Palette, Range};

pub fn height(ctx: &egui::Context) -> f32 {
    if is_roomy(ctx) { 240f32.min(ctx.content_rect().height() * 0.45) } else { 200.0 }
}
/// From this many times the usual size of text on, a chart is for looking at and not for working with.
const ENLARGED: f32 = 1.2;
const CAUSES: [&str; 4] = ["born", "spontaneous", "died", "old age"];

/// All that the charts are drawn from.
#[derive(Clone, Copy)]
pub struct Charted<'a> {
    pub charts: &'a Charts,
    /// These are of the run before.
    pub earlier: Option<&'a Charts>,
    pub generation: u64,
    pub setup: Setup,
    pub palette: Palette,
    /// The canvas last spread the colours of ages over this range.
    pub ages: Option<Range>,
    /// On the stage there is room for the marks of sliders, but not for their labels.
    pub is_staged: bool,
}

impl<'a> Charted<'a> {
    pub fn of(app: &'a App, ages: Option<Range>) -> Self {
        let timeline = app.session.timeline();
        Self {
            charts: timeline.charts(),
            earlier: timeline.earlier_charts(),
            generation: timeline.generation(),
            setup: app.session.setup(),
            palette: app.session.view().style.palette,
            ages,
            is_staged: app.shown.stage,
        }
    }
}

fn short(number: f64) -> String {
    let (scale, unit) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(scale, _)| number >= scale)
        .unwrap_or((1.0, ""));
    format!("{}{unit}", (number / scale * 100.0).round() / 100.0)
}

/// Three or four marks at whole, round values: the default ones are too sparse for a small chart.
fn round_marks(input: GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let rough = ((high - low) / 5.0).max(1.0);
    let decade = 10f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * decade);
    let step_size = steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * decade);
    let multiples = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    multiples.map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
}

/// Axes that leave room for text of `scale` times the usual size.
fn plot(name: &str, scale: f32) -> Plot<'static> {
    Plot::new(name)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .grid_color(Color32::from_gray(64))
        .grid_spacing(8.0..=30.0)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(30.0 * scale..=40.0 * scale)])
        .x_axis_formatter(|mark, _| short(mark.value))
        .include_y(0.0)
        .y_axis_min_width(34.0 * scale)
}

fn series(charts: &Charts, value: impl Fn(Tally) -> f64) -> Vec<[f64; 2]> {
    charts.samples.iter().map(|sample| [sample.generation as f64, value(sample.tally)]).collect()
}

/// Slider changes, and the present when it lies in the past.
fn marks_ui(plot: &mut PlotUi<'_>, charts: &Charts, generation: u64, label_top: Option<f64>) {
    for (index, mark) in charts.marks.iter().enumerate() {
        let x = mark.generation as f64;
        plot.vline(VLine::new("", x).color(Color32::GRAY).style(LineStyle::dashed_dense()));
        if let Some(top) = label_top {
            let at = PlotPoint::new(x, top * (1.0 - 0.14 * (index % 4) as f64));
            plot.text(
                Text::new("", at, format!("{} ", mark.label))
                    .anchor(egui::Align2::RIGHT_TOP)
                    .color(TEXT),
            );
        }
    }
    if charts.samples.last().is_some_and(|last| last.generation > generation) {
        plot.vline(VLine::new("", generation as f64).color(Color32::WHITE));
    }
}

/// With less room than this, the charts take turns.
const LEAST_WIDTH: f32 = 720.0;

/// `ages` is the range over which the canvas last spread their colours.
pub fn charts_ui(ui: &mut Ui, app: &App, ages: Option<Range>) {
    const TABS: [(Chart, &str); 3] =
        [(Chart::Population, "Population"), (Chart::Causes, "Causes"), (Chart::Ages, "Ages")];
    let charted = Charted::of(app, ages);
    ui.add_space(4.0);
    if ui.available_width() >= LEAST_WIDTH {
        return ui.columns_const(|columns: &mut [Ui; 3]| {
            for (ui, (chart, _)) in columns.iter_mut().zip(TABS) {
                chart_ui(ui, chart, charted, |ui| {
                    if chart == Chart::Ages && enlargement(ui) < ENLARGED {
                        export_buttons_ui(ui, app);
                    }
                });
            }
        });
    }
    let id = egui::Id::unique("chart in front");
    let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(Chart::Population);
    ui.horizontal(|ui| {
        TABS.into_iter()
            .for_each(|(chart, name)| drop(ui.selectable_value(&mut shown, chart, name)));
        action_ui(ui, app, Action::Charts, Button::new("Close"));
    });
    ui.data_mut(|data| data.insert_temp(id, shown));
    plot_ui(ui, shown, charted);
}

/// Fills a picture.
pub fn picture_ui(ui: &mut Ui, app: &App, ages: Option<Range>) {
    egui::CentralPanel::default().frame(egui::Frame::NONE.fill(PANEL).inner_margin(24.0)).show(
        ui,
        |ui| {
            enlarge(ui, 22.0);
            charts_ui(ui, app, ages);
        },
    );
}

fn export_buttons_ui(ui: &mut Ui, app: &App) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.spacing_mut().button_padding.y = 0.0;
        action_ui(ui, app, Action::SaveCharts, Button::new("Picture"));
        buttons_ui(ui, app, &[Action::ExportCharts]);
    });
}

pub fn chart_ui(
    ui: &mut Ui,
    chart: Chart,
    charted: Charted<'_>,
    beside_the_title: impl FnOnce(&mut Ui),
) {
    ui.horizontal(|ui| {
        ui.strong(match chart {
            Chart::Population => "Population and density",
            Chart::Causes => "Births and deaths a generation",
            Chart::Ages if charted.charts.ages.is_estimate => "Ages, sampled",
            Chart::Ages => "Ages",
        });
        beside_the_title(ui);
    });
    plot_ui(ui, chart, charted);
}

fn plot_ui(ui: &mut Ui, chart: Chart, charted: Charted<'_>) {
    match chart {
        Chart::Population => population_ui(ui, charted),
        Chart::Causes => causes_ui(ui, charted.charts, charted.generation),
        Chart::Ages => ages_ui(ui, charted),
    }
}

fn population_ui(ui: &mut Ui, charted: Charted<'_>) {
    let (scale, cells) = (enlargement(ui), charted.setup.size.cells() as f64);
    let population = AxisHints::new_y().formatter(|mark, _| short(mark.value));
    let density = AxisHints::new_y().placement(HPlacement::Right).formatter(move |mark, _| {
        Parameter::Density.show(Parameter::Density.rounded(mark.value / cells * 100.0, 2))
    });
    let axes = std::iter::once(population)
        .chain(charted.setup.is_bounded().then_some(density))
        .map(|axis| axis.min_thickness(36.0 * scale).label_spacing(10.0 * scale..=14.0 * scale));
    plot("population", scale).custom_y_axes(axes.collect()).show(ui, |plot| {
        let populations = |charts: &Charts| series(charts, |tally| tally.population() as f64);
        if let Some(earlier) = charted.earlier {
            plot.line(
                Line::new("the run before", populations(earlier))
                    .color(Color32::from_gray(120))
                    .width(scale),
            );
        }
        let points = populations(charted.charts);
        let top = points.iter().map(|point| point[1]).fold(1.0, f64::max);
        plot.line(Line::new("live cells", points).color(ACCENT).width(1.5 * scale * scale));
        marks_ui(
            plot,
            charted.charts,
            charted.generation,
            Some(top).filter(|_| !charted.is_staged),
        );
    });
}

/// The label of a mark on a logarithmic axis.
fn power_of_ten(exponent: f64) -> String {
    if exponent.fract() == 0.0 && exponent >= 0.0 {
        short(10f64.powf(exponent))
    } else {
        String::new()
    }
}

/// On a logarithmic scale, because chance is thousands of times rarer than the rule.
fn causes_ui(ui: &mut Ui, charts: &Charts, generation: u64) {
    let scale = enlargement(ui);
    // Above the curves, any of which a legend among them could cover.
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        for (name, colour) in CAUSES.into_iter().zip(FATE_COLOURS) {
            let text = RichText::new(format!("— {name}")).size(12.0 * scale).color(rgb(colour));
            ui.add(egui::Label::new(text).extend());
        }
    });
    plot("causes", scale).show_y(false).y_axis_formatter(|mark, _| power_of_ten(mark.value)).show(
        ui,
        |plot| {
            for (index, (name, colour)) in CAUSES.into_iter().zip(FATE_COLOURS).enumerate() {
                let count = |tally: Tally| {
                    [
                        tally.born_by_rule,
                        tally.born_spontaneously,
                        tally.died_by_rule,
                        tally.died_of_age,
                    ][index]
                };
                let points = series(charts, |tally| (count(tally) as f64).max(0.5).log10());
                // Births and deaths by rule nearly coincide, so births are a wide, faint band for deaths to run in.
                let (width, strength) = if index == 0 { (5.0, 0.55) } else { (1.3, 1.0) };
                plot.line(
                    Line::new(name, points)
                        .color(rgb(colour).gamma_multiply(strength))
                        .width(width * scale),
                );
            }
            marks_ui(plot, charts, generation, None);
        },
    );
}

fn ages_ui(ui: &mut Ui, Charted { charts, setup, palette, ages: range, .. }: Charted<'_>) {
    if !setup.ages {
        ui.weak("This universe keeps no ages.");
        return;
    }
    let bins = &charts.ages.bins;
    let oldest = bins.iter().rposition(|&cells| cells > 0).unwrap_or(0);
    let range = range
        .unwrap_or(Range { high: (oldest + 1).max(5) as f32 / AGE_BINS as f32, ..Range::FULL });
    let bars = bins.iter().enumerate().map(|(bin, &cells)| {
        let middle = (((3 << bin) - 1) as f32 / 2.0).log2() / AGE_BINS as f32;
        let colour = rgb(palette.colour(true, range.position_of(middle).into()));
        // The tail, which is what death changes, would not show on a linear scale.
        let height = if cells == 0 { 0.0 } else { (cells as f64).log10().max(0.08) };
        Bar::new(bin as f64 + 0.5, height).width(0.9).fill(colour).name(format!(
            "{cells} cells of ages {} to {}",
            1 << bin,
            (2 << bin) - 1
        ))
    });
    plot("ages", enlargement(ui))
        .x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [3.0, 6.0, 12.0]))
        // The last mark has no room for a label.
        .x_axis_formatter(|mark, _| {
            if mark.value < AGE_BINS as f64 { mark.value.exp2().to_string() } else { String::new() }
        })
        .y_axis_formatter(|mark, _| power_of_ten(mark.value))
        .show_y(false)
        .show(ui, |plot| {
            plot.bar_chart(
                BarChart::new("", bars.collect())
                    .element_formatter(Box::new(|bar, _| bar.name.clone())),
            )
        });
}
