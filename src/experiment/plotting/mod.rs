//! Makes the figure of a sweep. The settings that vary decide what kind of figure it is.

mod curves;
mod factor;
mod heat;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use strum::{Display, VariantArray};

use self::factor::Factor;
use super::axis::{Axis, tick_text};
use super::figure::{COLOURS, Figure};
use super::measure::Measure;
use super::member::{Outcome, Parameter};
use super::setting::{Setting, describe};
use crate::life::Size;

const SLIDE: Size = Size::new(1920, 1080);
/// A second setting with more numbers than this makes a map, unless curves are asked for.
const MOST_CURVES: usize = 5;
/// Further settings get a plot for each of their values, as long as that makes no more than this many.
const MOST_PLOTS: usize = 9;
/// Blocks have room for their values while there are no more than this many across the figure, and up.
const MOST_LABELLED: usize = 18;

/// How two varying settings are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum PlotKind {
    Curves,
    Map,
}

/// What is asked of a figure's design.
#[derive(Clone, Copy)]
pub enum Request {
    /// The settings that vary decide the rest, and also the kind if none is given.
    Kind(Option<PlotKind>),
    /// The map has these settings across and up, and no others.
    MapOver([Setting; 2]),
}

/// The values that were measured at each pair of levels of the first two factors.
type Samples = BTreeMap<[usize; 2], Vec<f64>>;

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The part that each varying setting has in a figure.
struct Design {
    kind: PlotKind,
    across: Factor,
    /// This has a curve for each level, or goes up a map.
    second: Option<Factor>,
    /// These have a plot for each combination of levels.
    facets: Vec<Factor>,
    /// There is no room to tell the levels of these apart.
    pooled: Vec<Factor>,
}

impl Design {
    fn of(outcomes: &[Outcome], request: Request) -> Self {
        let asked = match request {
            Request::Kind(asked) => asked,
            Request::MapOver(settings) => {
                let [across, up] = settings.map(|setting| Factor::of(setting, outcomes));
                return Self {
                    kind: PlotKind::Map,
                    across,
                    second: Some(up),
                    facets: Vec::new(),
                    pooled: Vec::new(),
                };
            }
        };
        let factors = Setting::all().map(|setting| Factor::of(setting, outcomes));
        let mut varying = Vec::from_iter(factors.filter(|factor| factor.levels.len() > 1));
        varying.sort_by_key(|factor| (!factor.is_numeric(), Reverse(factor.levels.len())));
        let is_too_long = |factor: &Factor| {
            factor.levels.len() > if factor.is_numeric() { MOST_CURVES } else { COLOURS.len() }
        };
        let kind = match varying.get(1) {
            Some(second) => {
                asked.unwrap_or(if is_too_long(second) { PlotKind::Map } else { PlotKind::Curves })
            }
            None => PlotKind::Curves,
        };
        if kind == PlotKind::Map {
            // Death always goes across and birth up, as in the window.
            varying[..2]
                .sort_by_key(|factor| Setting::all().position(|setting| setting == factor.setting));
        }
        let mut varying = varying.into_iter();
        let across = varying
            .next()
            .unwrap_or_else(|| Factor::of(Setting::Number(Parameter::Death), outcomes));
        let second = varying.next();
        let mut plots = 1;
        let (facets, pooled) = varying.partition(|factor| {
            let has_room = plots * factor.levels.len() <= MOST_PLOTS;
            plots *= if has_room { factor.levels.len() } else { 1 };
            has_room
        });
        Self { kind, across, second, facets, pooled }
    }

    /// Gives each plot's title and samples.
    fn sort(&self, outcomes: &[Outcome], measure: Measure) -> Vec<(String, Samples)> {
        let mut plots: BTreeMap<Vec<Option<usize>>, (String, Samples)> = BTreeMap::new();
        for outcome @ Outcome { member, .. } in outcomes {
            let second = self.second.as_ref().map_or(Some(0), |factor| factor.level_of(member));
            let Some(place) = self.across.level_of(member).zip(second) else { continue };
            let facet = self.facets.iter().map(|factor| factor.level_of(member)).collect();
            let title = || {
                Vec::from_iter(
                    self.facets.iter().filter_map(|factor| factor.setting.describe(member)),
                )
                .join(", ")
            };
            let (_, samples) = plots.entry(facet).or_insert_with(|| (title(), Samples::new()));
            samples.entry(place.into()).or_default().extend(measure.of(outcome));
        }
        plots.into_values().collect()
    }

    fn title(&self, measure: Measure) -> String {
        let name = |factor: &Factor| factor.setting.label().to_lowercase();
        let second = match (&self.second, self.kind) {
            (None, _) => String::new(),
            (Some(second), PlotKind::Curves) => format!(", by {}", name(second)),
            (Some(second), PlotKind::Map) => format!(" and {}", name(second)),
        };
        format!("{} against {}{second}", measure.label(), name(&self.across))
    }

    /// `start` describes what the members have in common besides their settings.
    fn notes(&self, outcomes: &[Outcome], measure: Measure, start: &[String]) -> Vec<String> {
        let first = &outcomes[0];
        let is_fixed = |setting: Setting| {
            let value = setting.spell(&first.member);
            outcomes.iter().all(|outcome| setting.spell(&outcome.member) == value)
        };
        let mut notes = describe(&first.member, is_fixed);
        notes.extend_from_slice(start);
        let seeds = outcomes.iter().map(|outcome| outcome.member.setup.seed);
        let [least, most] =
            [u64::min, u64::max].map(|pick| seeds.clone().fold(first.member.setup.seed, pick));
        notes.push(if least == most {
            format!("seed {least}")
        } else {
            format!("seeds {least} to {most}")
        });
        notes.extend(
            self.pooled
                .iter()
                .map(|factor| format!("pooled over {}", factor.setting.label().to_lowercase())),
        );
        let end = first.generation;
        let collapse = format!(
            "a run has collapsed if it stays below {}% alive",
            tick_text(100.0 * first.collapse_density)
        );
        notes.push(match measure {
            Measure::Living | Measure::Density | Measure::Age => {
                format!(
                    "means over generations {} to {end}",
                    (end + 1).saturating_sub(first.means.generations())
                )
            }
            Measure::Survival => format!("{collapse} to generation {end}"),
            Measure::Collapse => {
                format!("{collapse} to generation {end}, and only those runs count")
            }
            Measure::Extinction => format!("only runs that died out by generation {end} count"),
        });
        let has_spread = least < most || !self.pooled.is_empty();
        let key = match (self.kind, measure) {
            (PlotKind::Map, _) => "each block is the mean of its runs",
            (PlotKind::Curves, Measure::Survival) => "the band is a 95% confidence interval",
            (PlotKind::Curves, _) => {
                "dots are runs, the line is their mean and the band is their range"
            }
        };
        notes.extend(has_spread.then(|| key.into()));
        notes
    }
}

/// There must be at least one outcome. `start` describes what the members have in common besides their settings.
pub fn figure_of(
    outcomes: &[Outcome],
    measure: Measure,
    request: Request,
    start: &[String],
) -> Figure {
    let measure = if measure == Measure::Living { Measure::Density } else { measure };
    let design = Design::of(outcomes, request);
    let sorted = design.sort(outcomes, measure);
    let columns = if sorted.len() == 4 { 2 } else { sorted.len().min(3) };
    let places = sorted.iter().flat_map(|(_, samples)| samples.values());
    let label = format!("{} ({})", measure.label(), measure.unit());
    let scale = match design.kind {
        _ if measure == Measure::Survival => Axis::from_zero(label, [100.0]),
        PlotKind::Curves => Axis::from_zero(label, places.flatten().copied()),
        PlotKind::Map => Axis::from_zero(label, places.filter_map(|values| mean(values))),
    };
    let plot = |(title, samples): (String, Samples)| match (&design.second, design.kind) {
        (Some(second), PlotKind::Map) => {
            let has_labels =
                design.across.levels.len().max(second.levels.len()) * columns <= MOST_LABELLED;
            heat::plot(title, [&design.across, second], &samples, measure, &scale, has_labels)
        }
        (second, _) => {
            let names = second.as_ref().map_or(vec![String::new()], |second| {
                second.levels.iter().filter_map(|member| second.setting.describe(member)).collect()
            });
            curves::plot(title, &design.across, &names, &samples, measure, scale.clone())
        }
    };
    Figure {
        size: SLIDE,
        title: design.title(measure),
        notes: design.notes(outcomes, measure, start),
        plots: sorted.into_iter().map(plot).collect(),
        columns,
        colour_bar: (design.kind == PlotKind::Map).then(|| heat::colour_bar(scale)),
    }
}
