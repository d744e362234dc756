//! The live charts.

use egui::{Align2, Button, Color32, FontId, RichText, Ui, pos2};
use egui_plot::{
    AxisHints, Bar, BarChart, GridInput, GridMark, HPlacement, Line, LineStyle, Plot, PlotPoint,
    PlotUi, Text, VLine,
};

use super::theme::{SCRIM, TEXT, enlargement, is_roomy, rgb, twin_colour};
use super::widgets::{action_ui, buttons_ui};
use crate::app::document::charts::Charts;
use crate::app::document::figure::{CAUSES, marked_ages};
use crate::app::{Action, App};
use crate::experiment::axis::{multiples, round_step, tick_text};
use crate::life::{PerTwin, Setup, Twin};
use crate::scene::step::Chart;
use crate::sim::AGE_BINS;
use crate::view::palette::FATE_COLOURS;
use crate::view::{Palette, Range};

pub fn height(ctx: &egui::Context) -> f32 {
    if is_roomy(ctx) { 240f32.min(ctx.content_rect().height() * 0.45) } else { 200.0 }
}
/// From this many times the usual size of text on, a chart is for looking at and not for working with.
const ENLARGED: f32 = 1.2;
/// All that the charts are drawn from.
#[derive(Clone, Copy)]
pub struct Charted<'a> {
    pub charts: PerTwin<&'a Charts>,
    /// These are of the run before.
    pub earlier: Option<&'a Charts>,
    pub generation: u64,
    pub setups: PerTwin<Setup>,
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
            earlier: timeline.earlier_charts().filter(|_| !timeline.has_twins()),
            generation: timeline.generation(),
            setups: timeline.universes().map(|_, universe| *universe.setup()),
            palette: app.session.view().style.palette,
            ages,
            is_staged: app.session.is_on_stage,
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
    let step_size = round_step(((high - low) / 5.0).max(1.0));
    multiples([low, high], step_size).map(|value| GridMark { value, step_size }).collect()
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

/// Draws a line across the plot at `x`. Its label goes on the side that has more room, `row` lines from the top.
fn marker_ui(plot: &mut PlotUi<'_>, x: f64, label: Option<&str>, row: usize, colour: Color32) {
    plot.vline(VLine::new("", x).color(Color32::GRAY).style(LineStyle::dashed_dense()));
    let Some(label) = label else { return };
    let bounds = plot.plot_bounds();
    let anchor = if x < bounds.center().x { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
    // A label is kept below the data's top, or it would widen the bounds that it is placed by.
    let at = PlotPoint::new(x, bounds.max()[1] * (0.92 - 0.13 * (row % 4) as f64));
    plot.text(
        Text::new("", at, RichText::new(format!(" {label} ")).background_color(SCRIM))
            .anchor(anchor)
            .color(colour),
    );
}

/// Marks the changes of sliders, and the present when it lies in the past.
fn marks_ui(plot: &mut PlotUi<'_>, charted: Charted<'_>, has_labels: bool) {
    let Charted { charts, generation, .. } = charted;
    let marks =
        charts.iter().flat_map(|(twin, own)| own.marks.iter().map(move |mark| (twin, mark)));
    // Twin B has the marks from before the split too.
    let marks = marks.filter(|(twin, mark)| *twin == Twin::A || !charts.a.marks.contains(mark));
    for (row, (twin, mark)) in marks.enumerate() {
        let colour = if charts.are_twins() { twin_colour(twin) } else { TEXT };
        marker_ui(plot, mark.generation as f64, has_labels.then_some(&mark.label), row, colour);
    }
    if charts.a.samples.last().is_some_and(|last| last.generation > generation) {
        plot.vline(VLine::new("", generation as f64).color(Color32::WHITE));
    }
}

/// With less room than this, the charts take turns.
const LEAST_WIDTH: f32 = 720.0;

/// `ages` is the range over which the canvas last spread their colours.
pub fn charts_ui(ui: &mut Ui, app: &App, ages: Option<Range>) {
    let charted = Charted::of(app, ages);
    let tabs = [
        (Chart::Population, "Population"),
        (Chart::Difference, "Difference"),
        (Chart::Causes, "Causes"),
        (Chart::Ages, "Ages"),
    ];
    let tabs = Vec::from_iter(
        tabs.into_iter()
            .filter(|&(chart, _)| chart != Chart::Difference || charted.charts.are_twins()),
    );
    ui.add_space(4.0);
    if ui.available_width() >= LEAST_WIDTH {
        return ui.columns(tabs.len(), |columns| {
            for (ui, &(chart, _)) in columns.iter_mut().zip(&tabs) {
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
        tabs.into_iter()
            .for_each(|(chart, name)| drop(ui.selectable_value(&mut shown, chart, name)));
        action_ui(ui, app, Action::Charts, Button::new("Close"));
    });
    ui.data_mut(|data| data.insert_temp(id, shown));
    plot_ui(ui, shown, charted);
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
            Chart::Difference => "Cells that differ",
            Chart::Ages if charted.charts.a.ages.is_estimate => "Ages, sampled",
            Chart::Ages => "Ages",
        });
        beside_the_title(ui);
    });
    plot_ui(ui, chart, charted);
}

fn plot_ui(ui: &mut Ui, chart: Chart, charted: Charted<'_>) {
    match chart {
        Chart::Population => population_ui(ui, charted),
        Chart::Causes => causes_ui(ui, charted),
        Chart::Difference => difference_ui(ui, charted),
        Chart::Ages => ages_ui(ui, charted),
    }
}

fn population_ui(ui: &mut Ui, charted: Charted<'_>) {
    let (scale, setup) = (enlargement(ui), charted.setups.a);
    let population = AxisHints::new_y().formatter(|mark, _| short(mark.value));
    // Both axes would have the same marks, so this one only leaves room for round densities.
    let density = AxisHints::new_y().placement(HPlacement::Right).formatter(|_, _| String::new());
    let axes = std::iter::once(population)
        .chain(setup.is_bounded().then_some(density))
        .map(|axis| axis.min_thickness(36.0 * scale).label_spacing(10.0 * scale..=14.0 * scale));
    let shown = plot("population", scale).custom_y_axes(axes.collect()).show(ui, |plot| {
        let populations = |charts: &Charts| charts.series(|tally| tally.population() as f64);
        if let Some(earlier) = charted.earlier {
            plot.line(
                Line::new("the run before", populations(earlier))
                    .color(Color32::from_gray(120))
                    .width(scale),
            );
        }
        // The twins' past is the same, and shows in the colour of A.
        for twin in Twin::BOTH.into_iter().rev().skip(usize::from(!charted.charts.are_twins())) {
            let line = Line::new("live cells", populations(charted.charts.get(twin)));
            plot.line(line.color(twin_colour(twin)).width(1.5 * scale * scale));
        }
        marks_ui(plot, charted, !charted.is_staged);
    });
    if setup.is_bounded() && !charted.charts.a.samples.is_empty() {
        let (transform, cells_a_percent) = (shown.transform, setup.size.cells() as f64 / 100.0);
        let top = transform.bounds().max()[1] / cells_a_percent;
        for percent in multiples([0.0, top], round_step(top / 5.0)) {
            let at = pos2(
                transform.frame().right() + 4.0 * scale,
                transform.position_from_point_y(percent * cells_a_percent),
            );
            let (text, font) = (tick_text(percent) + "%", FontId::proportional(12.5 * scale));
            ui.painter().text(at, Align2::LEFT_CENTER, text, font, ui.visuals().text_color());
        }
    }
}

fn difference_ui(ui: &mut Ui, charted: Charted<'_>) {
    let Some(charts) = charted.charts.b else {
        ui.weak("There are no twins to compare.");
        return;
    };
    let scale = enlargement(ui);
    plot("difference", scale).include_y(1.0).y_axis_formatter(|mark, _| short(mark.value)).show(
        ui,
        |plot| {
            plot.line(
                Line::new("cells that differ", charts.difference_series())
                    .color(TEXT)
                    .width(1.5 * scale * scale),
            );
        },
    );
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
fn causes_ui(ui: &mut Ui, charted: Charted<'_>) {
    let scale = enlargement(ui);
    // Above the curves, any of which a legend among them could cover.
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        for ((name, _), colour) in CAUSES.into_iter().zip(FATE_COLOURS) {
            let text = RichText::new(format!("— {name}")).size(12.0 * scale).color(rgb(colour));
            ui.add(egui::Label::new(text).extend());
        }
        if charted.charts.are_twins() {
            ui.add(egui::Label::new(RichText::new("B is dashed").size(12.0 * scale)).extend());
        }
    });
    plot("causes", scale).show_y(false).y_axis_formatter(|mark, _| power_of_ten(mark.value)).show(
        ui,
        |plot| {
            for (twin, charts) in charted.charts.iter() {
                for (index, ((name, count), colour)) in
                    CAUSES.into_iter().zip(FATE_COLOURS).enumerate()
                {
                    let points = charts.series(|tally| (count(tally) as f64).max(0.5).log10());
                    // Births and deaths by rule nearly coincide, so births are a wide, faint band for deaths to run in.
                    let (width, strength) =
                        if index == 0 && twin == Twin::A { (5.0, 0.55) } else { (1.3, 1.0) };
                    let style =
                        if twin == Twin::A { LineStyle::Solid } else { LineStyle::dashed_dense() };
                    plot.line(
                        Line::new(name, points)
                            .color(rgb(colour).gamma_multiply(strength))
                            .width(width * scale)
                            .style(style),
                    );
                }
            }
            marks_ui(plot, charted, false);
        },
    );
}

/// A position along it is the logarithm of an age, to base 2.
fn ages_ui(ui: &mut Ui, Charted { charts, setups, palette, ages: range, .. }: Charted<'_>) {
    if !setups.a.ages {
        ui.weak("This universe keeps no ages.");
        return;
    }
    let used = charts.values().map(|charts| charts.ages.used_bins()).fold(1, usize::max);
    let range =
        range.unwrap_or(Range { high: used.max(5) as f32 / AGE_BINS as f32, ..Range::FULL });
    let width = 0.9 / charts.values().count() as f64;
    let bar = |twin: Twin, bin: usize, cells: u64| {
        let middle = (((3 << bin) - 1) as f32 / 2.0).log2() / AGE_BINS as f32;
        let colour = if charts.are_twins() {
            twin_colour(twin)
        } else {
            rgb(palette.colour(true, range.position_of(middle).into()))
        };
        // The tail, which is what death changes, would not show on a linear scale.
        let height = if cells == 0 { 0.0 } else { (cells as f64).log10().max(0.08) };
        let x = bin as f64 + 0.05 + width * (twin as usize as f64 + 0.5);
        Bar::new(x, height).width(width).fill(colour).name(format!(
            "{cells} cells of ages {} to {}",
            1 << bin,
            (2 << bin) - 1
        ))
    };
    let bars = charts
        .iter()
        .flat_map(|(twin, charts)| (0..used).map(move |bin| bar(twin, bin, charts.ages.bins[bin])));
    let marks = setups.map(|_, setup| marked_ages(setup.chances));
    let decades = |_| {
        Vec::from_iter((0..5).map(|decade| GridMark {
            value: 10f64.log2() * f64::from(decade),
            step_size: 10f64.log2(),
        }))
    };
    plot("ages", enlargement(ui))
        .x_grid_spacer(decades)
        .x_axis_formatter(|mark, _| short(mark.value.exp2().round()))
        .y_axis_formatter(|mark, _| power_of_ten(mark.value))
        .show_y(false)
        .show(ui, |plot| {
            plot.bar_chart(
                BarChart::new("", bars.collect())
                    .element_formatter(Box::new(|bar, _| bar.name.clone())),
            );
            let all =
                marks.iter().flat_map(|(twin, marks)| marks.iter().map(move |mark| (twin, mark)));
            let distinct = all.filter(|(twin, mark)| *twin == Twin::A || !marks.a.contains(mark));
            for (row, (_, &(name, age))) in distinct.enumerate() {
                marker_ui(
                    plot,
                    f64::from(age.max(1)).log2(),
                    Some(&format!("{name} {age}")),
                    row,
                    Color32::WHITE,
                );
            }
        });
}
