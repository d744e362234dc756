//! A measure against one setting: each seed is a dot, their mean is a line, and their spread is a band.

use super::factor::Factor;
use super::{Samples, mean};
use crate::experiment::axis::Axis;
use crate::experiment::figure::{COLOURS, Plot, Series, Shape};
use crate::experiment::measure::Measure;

/// More dots than this in one curve would only hide each other.
const MOST_DOTS: usize = 4000;
/// Where the setting is not a number, the curves of one level share this much of the room between levels.
const GROUP_WIDTH: f64 = 0.6;
/// A level that no line reaches gets a bar, which is this share of the axis wide.
const LONE_WIDTH: f64 = 0.03;

/// Gives Wilson's 95% interval for a share of `count` trials, in percent.
fn wilson_interval(percent: f64, count: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (share, count) = (percent / 100.0, count as f64);
    let middle = share + Z * Z / (2.0 * count);
    let reach = Z * (share * (1.0 - share) / count + (Z / (2.0 * count)).powi(2)).sqrt();
    [middle - reach, middle + reach].map(|end| 100.0 * end / (1.0 + Z * Z / count))
}

/// What the seeds of one level have come to.
struct Level {
    x: f64,
    mean: f64,
    spread: [f64; 2],
    dots: Vec<f64>,
}

impl Level {
    fn of(x: f64, values: &[f64], measure: Measure) -> Option<Self> {
        let mean = mean(values)?;
        // A seed either survives or does not, so only the share has a place on the axis.
        if measure == Measure::Survival {
            return Some(Self {
                x,
                mean,
                spread: wilson_interval(mean, values.len()),
                dots: vec![mean],
            });
        }
        let spread = [f64::min, f64::max].map(|pick| values.iter().copied().fold(mean, pick));
        Some(Self { x, mean, spread, dots: values.to_vec() })
    }
}

/// Gives the band and the line through levels that follow on from each other.
fn shapes_through(levels: &[Level], lone_width: f64) -> [Shape; 2] {
    let places = match levels {
        [only] => vec![(only.x - lone_width / 2.0, only), (only.x + lone_width / 2.0, only)],
        _ => levels.iter().map(|level| (level.x, level)).collect(),
    };
    [
        Shape::Band(
            places.iter().map(|&(x, level)| [x, level.spread[0], level.spread[1]]).collect(),
        ),
        Shape::Line(places.iter().map(|&(x, level)| [x, level.mean]).collect()),
    ]
}

/// `samples` has the values of each curve at each level of `across`.
pub fn plot(
    title: String,
    across: &Factor,
    names: &[String],
    samples: &Samples,
    measure: Measure,
    y: Axis,
) -> Plot {
    let (x, values) = (across.axis(), across.values());
    let slot = GROUP_WIDTH / names.len() as f64;
    let lone_width =
        if across.is_numeric() { (x.ends[1] - x.ends[0]) * LONE_WIDTH } else { slot * 0.8 };
    let curve = |(index, name): (usize, &String)| {
        let shift =
            if across.is_numeric() { 0.0 } else { (index as f64 + 0.5) * slot - GROUP_WIDTH / 2.0 };
        let mut stretches: Vec<Vec<Level>> = vec![Vec::new()];
        for (place, &value) in values.iter().enumerate() {
            let found = samples.get(&[place, index]);
            let level =
                found.and_then(|found| Level::of(x.position(value) + shift, found, measure));
            let ends_stretch = level.is_none() || !across.is_numeric() || x.breaks_after(value);
            stretches
                .last_mut()
                .into_iter()
                .zip(level)
                .for_each(|(stretch, level)| stretch.push(level));
            stretches.extend(ends_stretch.then(Vec::new));
        }
        stretches.retain(|stretch| !stretch.is_empty());
        let dots_a_level = MOST_DOTS / values.len();
        let dots = stretches
            .iter()
            .flatten()
            .flat_map(|level| level.dots.iter().take(dots_a_level).map(|&dot| [level.x, dot]));
        let lines = stretches.iter().flat_map(|stretch| shapes_through(stretch, lone_width));
        Series {
            name: name.clone(),
            colour: COLOURS[index % COLOURS.len()],
            shapes: lines.chain([Shape::Dots(dots.collect())]).collect(),
        }
    };
    let series = names.iter().enumerate().map(curve).collect();
    Plot { title, x: x.with_margins(), y: y.with_margins(), series }
}
