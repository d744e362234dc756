//! Lays a figure out on a light ground, and draws it with plotters.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::painter::LINE_HEIGHT;
use crate::experiment::axis::Axis;
use crate::experiment::figure::{Colour, Figure, Plot, Series, Shape};
use crate::life::{Result, error};

const INK: Colour = [20, 20, 20];
const FAINT_INK: Colour = [70, 70, 70];
const GRID: RGBColor = RGBColor(228, 228, 228);
/// These sizes are in pixels.
const MARGIN: i32 = 36;
const TITLE_SIZE: i32 = 44;
const NOTE_SIZE: i32 = 24;
const COLOUR_BAR_WIDTH: i32 = 210;
/// Whoever opens an SVG chooses its font, so room is left for characters of this share of its size.
const CHARACTER_WIDTH: f64 = 0.54;

type Area<Backend> = DrawingArea<Backend, Shift>;
type Drawn<Backend, T = ()> =
    std::result::Result<T, DrawingAreaErrorKind<<Backend as DrawingBackend>::ErrorType>>;
type Plane<'a, Backend> = DrawingArea<Backend, Cartesian2d<&'a Axis, &'a Axis>>;

impl Ranged for &Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, position: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (position - self.ends[0]) / (self.ends[1] - self.ends[0]);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let positions = self.ticks.iter().map(|&(position, _)| position);
        match hint.max_num_points() {
            0 => Vec::new(),
            most => positions.step_by(self.ticks.len().div_ceil(most).max(1)).collect(),
        }
    }

    fn range(&self) -> Range<f64> {
        self.ends[0]..self.ends[1]
    }
}

impl ValueFormatter<f64> for &Axis {
    fn format_ext(&self, position: &f64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.0 == *position);
        tick.map(|(_, text)| text.clone()).unwrap_or_default()
    }
}

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

fn lettering(size: i32, ink: Colour) -> TextStyle<'static> {
    ("sans-serif", f64::from(size) * LINE_HEIGHT).into_font().color(&rgb(ink))
}

fn width_of(text: &str, size: i32) -> i32 {
    (text.chars().count() as f64 * f64::from(size) * CHARACTER_WIDTH) as i32
}

fn widest_tick(axis: &Axis, size: i32) -> i32 {
    axis.ticks.iter().map(|(_, text)| width_of(text, size)).max().unwrap_or(0)
}

/// Writes `text` from the top left of `area`, and gives what is left below it.
fn write_line<Backend: DrawingBackend>(
    area: Area<Backend>,
    text: &str,
    size: i32,
    ink: Colour,
) -> Drawn<Backend, Area<Backend>> {
    // A name may hold control characters, which XML forbids.
    area.draw_text(&text.replace(char::is_control, " "), &lettering(size, ink), (0, 0))?;
    Ok(area.split_vertically(size * 3 / 2).1)
}

fn wrapped(phrases: &[String], width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for phrase in phrases {
        match lines.last_mut() {
            Some(line) if width_of(line, NOTE_SIZE) + width_of(phrase, NOTE_SIZE) < width => {
                *line = format!("{line}; {phrase}");
            }
            _ => lines.push(phrase.clone()),
        }
    }
    lines
}

/// Lists the named series above the plot, where they cover nothing. Gives what is left below.
fn draw_legend<Backend: DrawingBackend>(
    area: Area<Backend>,
    plot: &Plot,
    size: i32,
    indent: i32,
) -> Drawn<Backend, Area<Backend>> {
    let (mut x, mut y, mut height) = (indent, 0, 0);
    for Series { name, colour, .. } in plot.series.iter().filter(|series| !series.name.is_empty()) {
        let width = width_of(name, size) + 3 * size;
        if x > indent && x + width - size > area.dim_in_pixel().0 as i32 {
            (x, y) = (indent, height);
        }
        let swatch = [(x, y + size * 2 / 5), (x + size * 3 / 2, y + size * 3 / 5)];
        area.draw(&Rectangle::new(swatch, rgb(*colour).filled()))?;
        let style = lettering(size, INK).pos(Pos::new(HPos::Left, VPos::Center));
        area.draw_text(name, &style, (x + size * 9 / 5, y + size / 2))?;
        x += width;
        height = y + size * 3 / 2;
    }
    Ok(area.split_vertically(height).1)
}

/// `rank` counts the shapes before this one in its series, so that the texts of markers keep apart.
fn draw_shape<Backend: DrawingBackend>(
    plane: &Plane<'_, Backend>,
    shape: &Shape,
    colour: Colour,
    size: i32,
    rank: usize,
) -> Drawn<Backend> {
    let ink = rgb(colour);
    match shape {
        Shape::Line(points) => {
            let points = Vec::from_iter(points.iter().map(|&[x, y]| (x, y)));
            plane.draw(&PathElement::new(points, ink.stroke_width(size as u32 / 8)))
        }
        Shape::Dots(points) => points.iter().try_for_each(|&[x, y]| {
            plane.draw(&Circle::new((x, y), size / 4, ink.mix(0.6).filled()))
        }),
        Shape::Band(parts) => {
            let lower = parts.iter().map(|&[x, low, _]| (x, low));
            let upper = parts.iter().rev().map(|&[x, _, high]| (x, high));
            plane.draw(&Polygon::new(Vec::from_iter(lower.chain(upper)), ink.mix(0.17)))
        }
        Shape::Block(corners) => {
            plane.draw(&Rectangle::new(corners.map(|[x, y]| (x, y)), ink.filled()))
        }
        &Shape::Label([x, y], ref text) => {
            let style = lettering(size * 5 / 6, colour).pos(Pos::new(HPos::Center, VPos::Center));
            plane.draw(&Text::new(text.as_str(), (x, y), style))
        }
        &Shape::Marker(x, ref text) => {
            let (across, up) = (plane.get_x_range(), plane.get_y_range());
            plane.draw(&PathElement::new(vec![(x, up.start), (x, up.end)], ink.stroke_width(2)))?;
            let side = if x < across.start.midpoint(across.end) { HPos::Left } else { HPos::Right };
            let y = up.end - (up.end - up.start) * 0.07 * (rank % 4) as f64;
            let style = lettering(size * 5 / 6, colour).pos(Pos::new(side, VPos::Top));
            plane.draw(&Text::new(format!("\u{a0}{text}\u{a0}"), (x, y), style))
        }
    }
}

fn draw_plot<Backend: DrawingBackend>(
    mut area: Area<Backend>,
    plot: &Plot,
    size: i32,
) -> Drawn<Backend> {
    let left = widest_tick(&plot.y, size) + size * 5 / 2;
    if !plot.title.is_empty() {
        write_line(area.margin(0, 0, left, 0), &plot.title, size * 9 / 8, INK)?;
        area = area.split_vertically(size * 7 / 4).1;
    }
    let area = draw_legend(area, plot, size, left)?;
    let mut chart = ChartBuilder::on(&area)
        .margin_top(size / 2)
        .margin_right(size * 3 / 2)
        .x_label_area_size(size * 3)
        .y_label_area_size(left)
        .build_cartesian_2d(&plot.x, &plot.y)?;
    let (width, height) = chart.plotting_area().dim_in_pixel();
    chart
        .configure_mesh()
        .x_labels((width as i32 / (widest_tick(&plot.x, size) + size)).max(2) as usize)
        .y_labels((height as i32 / (size * 4 / 3)).max(2) as usize)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(rgb(FAINT_INK))
        .label_style(lettering(size, INK))
        .x_desc(&plot.x.label)
        .y_desc(&plot.y.label)
        .draw()?;
    for Series { colour, shapes, .. } in &plot.series {
        for (rank, shape) in shapes.iter().enumerate() {
            draw_shape(chart.plotting_area(), shape, *colour, size, rank)?;
        }
    }
    Ok(())
}

fn draw_figure<Backend: DrawingBackend>(page: Area<Backend>, figure: &Figure) -> Drawn<Backend> {
    page.fill(&WHITE)?;
    let mut area = write_line(
        page.margin(MARGIN, MARGIN / 2, MARGIN, MARGIN / 2),
        &figure.title,
        TITLE_SIZE,
        INK,
    )?;
    for line in wrapped(&figure.notes, area.dim_in_pixel().0 as i32) {
        area = write_line(area, &line, NOTE_SIZE, FAINT_INK)?;
    }
    let rows = figure.plots.len().div_ceil(figure.columns);
    let size = match (rows, figure.columns) {
        (1, 1) => 28,
        (1, _) | (2, 2) => 22,
        _ => 17,
    };
    if let Some(bar) = &figure.colour_bar {
        let (plots, beside) =
            area.split_horizontally(area.dim_in_pixel().0 as i32 - COLOUR_BAR_WIDTH);
        draw_plot(beside.margin(MARGIN / 2, 0, 0, 0), bar, size)?;
        area = plots;
    }
    for (cell, plot) in area.split_evenly((rows, figure.columns)).into_iter().zip(&figure.plots) {
        draw_plot(cell.margin(MARGIN / 2, 0, 0, 0), plot, size)?;
    }
    page.present()
}

pub fn draw(backend: impl DrawingBackend, figure: &Figure) -> Result<()> {
    draw_figure(backend.into_drawing_area(), figure)
        .map_err(|why| error!(Invalid, "cannot draw the figure: {why}"))
}
