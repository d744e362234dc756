//! A measure over two settings, as coloured blocks.

use super::factor::Factor;
use super::{Samples, mean};
use crate::experiment::axis::Axis;
use crate::experiment::figure::{Colour, Plot, Series, Shape};
use crate::experiment::measure::Measure;

/// The members here have no value, as when none died out.
const NO_VALUE: Colour = [215, 215, 215];
const BAR_STEPS: u32 = 64;

fn colour_at(share: f64) -> Colour {
    colorous::VIRIDIS.eval_continuous(share).into_array()
}

/// Gives the factor's axis, and the edges of its blocks, which lie halfway between its levels.
fn axis_with_edges(factor: &Factor) -> (Axis, Vec<f64>) {
    let mut axis = factor.axis();
    let middles = Vec::from_iter(factor.values().into_iter().map(|value| axis.position(value)));
    let inner = Vec::from_iter(middles.windows(2).map(|pair| pair[0].midpoint(pair[1])));
    if let Some((first, last)) = inner.first().zip(inner.last()) {
        axis.ends = [2.0 * middles[0] - first, 2.0 * middles[middles.len() - 1] - last];
    }
    let edges = [&axis.ends[..1], &inner, &axis.ends[1..]].concat();
    (axis, edges)
}

/// `scale` is the axis of the colour bar. With `has_labels`, each block also has its value in figures.
pub fn plot(
    title: String,
    factors: [&Factor; 2],
    samples: &Samples,
    measure: Measure,
    scale: &Axis,
    has_labels: bool,
) -> Plot {
    let [(x, across), (y, up)] = factors.map(axis_with_edges);
    let mut series = Vec::new();
    for (&[column, row], values) in samples {
        let value = mean(values);
        let share = value.map(|value| value / scale.ends[1]);
        let corners = [[across[column], up[row]], [across[column + 1], up[row + 1]]];
        series.push(Series::unnamed(share.map_or(NO_VALUE, colour_at), Shape::Block(corners)));
        if has_labels {
            let ink = if share.is_some_and(|share| share < 0.6) { [255; 3] } else { [0; 3] };
            let middle = [0, 1].map(|axis| corners[0][axis].midpoint(corners[1][axis]));
            series.push(Series::unnamed(ink, Shape::Label(middle, measure.show(value))));
        }
    }
    Plot { title, x, y, series }
}

pub fn colour_bar(scale: Axis) -> Plot {
    let block = |step: u32| {
        let [from, to] = [step, step + 1].map(|step| f64::from(step) / f64::from(BAR_STEPS));
        let corners = [[-0.5, from * scale.ends[1]], [0.5, to * scale.ends[1]]];
        Series::unnamed(colour_at(from.midpoint(to)), Shape::Block(corners))
    };
    let series = (0..BAR_STEPS).map(block).collect();
    Plot { title: String::new(), x: Axis::named("", [String::new()]), y: scale, series }
}
