//! The charts of a run as a figure for a report. The live charts draw the same numbers.

use super::charts::Charts;
use crate::experiment::axis::Axis;
use crate::experiment::figure::{COLOURS, Colour, Figure, Plot, Point, Series, Shape};
use crate::experiment::member::Member;
use crate::experiment::setting::{Setting, describe};
use crate::life::{Chances, Engine, PerTwin, Size, Tally, Twin};
use crate::sim::Universe;

const PAGE: Size = Size::new(1920, 1080);
const MARK_INK: Colour = [90, 90, 90];
/// Each twin has the hue that it has in the window.
const TWIN_INKS: [Colour; 2] = [COLOURS[1], COLOURS[0]];

/// A cause has its name, and its count in a generation.
type Cause = (&'static str, fn(Tally) -> u64);

pub const CAUSES: [Cause; 4] = [
    ("born", |tally| tally.born_by_rule),
    ("spontaneous", |tally| tally.born_spontaneously),
    ("died", |tally| tally.died_by_rule),
    ("old age", |tally| tally.died_of_age),
];

/// Lists the ages that a chart of ages marks. They mean nothing without old age.
pub fn marked_ages(chances: Chances) -> Vec<(&'static str, u16)> {
    if chances.death > 0.0 {
        vec![("onset", chances.onset), ("full", chances.full)]
    } else {
        Vec::new()
    }
}

/// Describes each twin by the laws that it does not share. With `is_shared`, it lists the others.
pub fn describe_laws(universes: PerTwin<&Universe>, is_shared: bool) -> PerTwin<Vec<String>> {
    let members =
        universes.map(|_, universe| Member { setup: universe.setup().bounded(), percent: None });
    let extras = universes.map(|_, universe| {
        [format!("seed {}", universe.setup().seed), universe.climate().in_words()]
    });
    let are_shared = [
        universes.values().all(|universe| universe.setup().seed == universes.a.setup().seed),
        universes.values().all(|universe| universe.climate() == universes.a.climate()),
    ];
    let is_bounded = universes.a.setup().is_bounded();
    members.map(|twin, member| {
        let is_wanted = |setting: Setting| {
            let is_alike =
                members.values().all(|other| setting.spell(other) == setting.spell(member));
            is_alike == is_shared
                && (is_bounded || !matches!(setting, Setting::Size | Setting::Topology))
        };
        let mut phrases = describe(member, is_wanted);
        phrases.extend((is_shared && !is_bounded).then(|| universes.a.setup().extent_in_words()));
        let extras =
            extras.get(twin).iter().zip(are_shared).filter(|&(_, is_alike)| is_alike == is_shared);
        phrases.extend(extras.map(|(phrase, _)| phrase.clone()));
        phrases
    })
}

struct Charted<'a> {
    charts: PerTwin<&'a Charts>,
    universes: PerTwin<&'a Universe>,
    names: PerTwin<String>,
    time: Axis,
}

impl Charted<'_> {
    fn series_of(&self, twin: Twin, shapes: Vec<Shape>) -> Series {
        Series { name: self.names.get(twin).clone(), colour: TWIN_INKS[twin as usize], shapes }
    }

    fn population(&self) -> Plot {
        let setup = self.universes.a.setup();
        let value =
            |cells: u64| setup.density_of(cells).map_or(cells as f64, |density| 100.0 * density);
        let lines = self.charts.map(|_, charts| charts.series(|tally| value(tally.population())));
        let label = if setup.is_bounded() { "Density (% of cells alive)" } else { "Live cells" };
        // The labels of the marks go above the lines.
        let headroom =
            if self.charts.values().all(|charts| charts.marks.is_empty()) { 1.0 } else { 1.2 };
        let y = Axis::from_zero(label, lines.values().flatten().map(|point| point[1] * headroom));
        let series = lines.iter().map(|(twin, line)| {
            let marks = self
                .charts
                .get(twin)
                .marks
                .iter()
                .filter(|mark| twin == Twin::A || !self.charts.a.marks.contains(mark));
            let markers =
                marks.map(|mark| Shape::Marker(mark.generation as f64, mark.label.clone()));
            self.series_of(twin, [Shape::Line(line.clone())].into_iter().chain(markers).collect())
        });
        Plot { title: "Population".into(), x: self.time.clone(), y, series: series.collect() }
    }

    /// Its scale is logarithmic, because chance is thousands of times rarer than the rule.
    fn causes(&self, twin: Twin) -> Plot {
        let tallies =
            self.charts.values().flat_map(|charts| &charts.samples).map(|sample| sample.tally);
        let most =
            tallies.flat_map(|tally| CAUSES.map(|(_, count)| count(tally))).fold(10, u64::max);
        let y = Axis::logarithmic("Cells in a generation", [1.0, most as f64], true).with_margins();
        let series = CAUSES.into_iter().zip([COLOURS[2], COLOURS[5], COLOURS[6], COLOURS[3]]).map(
            |((name, count), colour)| {
                let line = self.charts.get(twin).series(|tally| y.position(count(tally) as f64));
                Series { name: name.into(), colour, shapes: vec![Shape::Line(line)] }
            },
        );
        let whose =
            if self.charts.are_twins() { format!(" in twin {twin}") } else { String::new() };
        Plot {
            title: format!("Births and deaths{whose}"),
            x: self.time.clone(),
            series: series.collect(),
            y,
        }
    }

    fn ages(&self) -> Plot {
        let marks = self.universes.map(|_, universe| marked_ages(universe.setup().chances));
        let bins = self.charts.values().map(|charts| charts.ages.used_bins()).fold(1, usize::max);
        let oldest = marks
            .values()
            .flatten()
            .map(|&(_, age)| f64::from(age) * 1.2)
            .fold((bins as f64).exp2(), f64::max);
        let x = Axis::logarithmic("Age (generations)", [1.0, oldest], false);
        let most = self.charts.values().flat_map(|charts| charts.ages.bins).fold(10, u64::max);
        let y = Axis::logarithmic("Cells, for each doubling of age", [1.0, most as f64], true)
            .with_margins();
        let width = 0.9 / self.charts.values().count() as f64;
        let series = self.charts.iter().map(|(twin, charts)| {
            let bar = |(bin, &cells): (usize, &u64)| {
                let edge = |part: f64| {
                    x.position((bin as f64 + 0.05 + (twin as usize as f64 + part) * width).exp2())
                };
                Shape::Block([[edge(0.0), y.position(0.0)], [edge(1.0), y.position(cells as f64)]])
            };
            self.series_of(twin, charts.ages.bins[..bins].iter().enumerate().map(bar).collect())
        });
        let mut ages = Vec::from_iter(marks.values().flatten().copied());
        ages.sort_unstable();
        ages.dedup();
        let marker = |(name, age): (&str, u16)| {
            Shape::Marker(x.position(age.max(1).into()), format!("{name} {age}"))
        };
        let markers = Series {
            name: String::new(),
            colour: MARK_INK,
            shapes: ages.into_iter().map(marker).collect(),
        };
        let title = format!("Ages at generation {}", self.universes.a.generation());
        Plot { title, series: series.chain([markers]).collect(), x, y }
    }

    fn difference(&self, charts: &Charts) -> Plot {
        let line: Vec<Point> = charts.difference_series();
        let y = Axis::from_zero("Cells", line.iter().map(|point| point[1])).with_margins();
        let series = vec![Series::unnamed(COLOURS[6], Shape::Line(line))];
        Plot { title: "Cells in which the twins differ".into(), x: self.time.clone(), y, series }
    }
}

pub fn figure_of(title: String, universes: &PerTwin<Universe>, charts: PerTwin<&Charts>) -> Figure {
    let universes = universes.map(|_, universe| universe);
    let samples =
        charts.values().flat_map(|charts| &charts.samples).map(|sample| sample.generation);
    let generations = samples.chain(
        charts.values().flat_map(|charts| &charts.differences).map(|difference| difference.0),
    );
    let ends =
        [u64::min, u64::max].map(|pick| generations.clone().reduce(pick).unwrap_or(0) as f64);
    let names = describe_laws(universes, false).map(|twin, laws| {
        match (universes.are_twins(), laws.is_empty()) {
            (false, _) => String::new(),
            (true, true) => format!("Twin {twin}"),
            (true, false) => format!("Twin {twin}: {}", laws.join(", ")),
        }
    });
    let charted =
        Charted { charts, universes, names, time: Axis::linear("Generation", ends).with_margins() };
    let mut plots = vec![charted.population()];
    plots.extend(charts.b.map(|charts| charted.difference(charts)));
    plots.extend(universes.a.setup().ages.then(|| charted.ages()));
    plots.extend(charts.twins().map(|twin| charted.causes(twin)));
    let columns = if plots.len() == 4 { 2 } else { plots.len().min(3) };
    let size = if plots.len() > 3 { PAGE } else { Size::new(PAGE.width, 720) };
    Figure {
        size,
        title,
        notes: describe_laws(universes, true).a,
        plots,
        columns,
        colour_bar: None,
    }
}
