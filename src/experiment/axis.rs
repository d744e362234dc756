//! An axis of a figure: where each value lies along it, and its round ticks.

/// An axis leaves this share of its length free beyond its values.
const MARGIN: f64 = 0.04;
const WANTED_TICKS: f64 = 8.0;

/// How values become positions.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Spacing {
    Linear,
    /// A position is a logarithm. Zero has none, and is put at this position, before all the rest.
    Logarithmic {
        zero: f64,
    },
}

/// An axis with its label and its ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub label: String,
    /// These are the positions of its two ends.
    pub ends: [f64; 2],
    /// Each has its position and its text.
    pub ticks: Vec<(f64, String)>,
    spacing: Spacing,
}

/// Gives the least of 1, 2 or 5 times a power of ten that is no less than `rough`.
pub fn round_step(rough: f64) -> f64 {
    let decade = 10f64.powf(rough.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * decade);
    steps.into_iter().find(|&step| step >= rough).unwrap_or(10.0 * decade)
}

/// Lists the multiples of `step` from `low` to `high`.
pub fn multiples([low, high]: [f64; 2], step: f64) -> impl Iterator<Item = f64> {
    // An end that is itself a multiple must not be lost to rounding.
    let slack = 1e-9;
    let counts = (low / step - slack).ceil() as i64..=(high / step + slack).floor() as i64;
    counts.map(move |count| count as f64 * step)
}

/// Writes a round number without the digits that arithmetic has left on it.
pub fn tick_text(value: f64) -> String {
    let value: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    if value == 0.0 || (1e-3..1e7).contains(&value) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// Gives the smallest gap between ascending positions, as a share of their whole span.
fn evenness(positions: &[f64]) -> f64 {
    let smallest = positions.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
    smallest / (positions[positions.len() - 1] - positions[0])
}

impl Axis {
    pub fn linear(label: impl Into<String>, [low, high]: [f64; 2]) -> Self {
        let high = if high > low { high } else { low + low.max(1.0) };
        let step = round_step((high - low) / WANTED_TICKS);
        let ticks = multiples([low, high], step).map(|value| (value, tick_text(value))).collect();
        Self { label: label.into(), ends: [low, high], ticks, spacing: Spacing::Linear }
    }

    /// Makes an axis from 0 to the first round number that is no less than any of `values`.
    pub fn from_zero(label: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let highest = values.into_iter().fold(0.0, f64::max);
        let highest = if highest > 0.0 { highest } else { 1.0 };
        let step = round_step(highest / WANTED_TICKS);
        Self::linear(label, [0.0, (highest / step).ceil() * step])
    }

    /// Both ends must be above 0. With `has_zero`, 0 gets a place of its own before them.
    pub fn logarithmic(label: impl Into<String>, ends: [f64; 2], has_zero: bool) -> Self {
        let [low, high] = ends.map(f64::log10);
        let high = if high > low { high } else { low + 1.0 };
        let digits: &[f64] = if high - low >= 2.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let decades =
            (low.floor() as i32..=high.ceil() as i32).step_by(1 + (high - low) as usize / 12);
        let round =
            decades.flat_map(|decade| digits.iter().map(move |digit| digit * 10f64.powi(decade)));
        let slack = (high - low) * MARGIN / 2.0;
        let inside = round.filter(|value| (low - slack..=high + slack).contains(&value.log10()));
        let zero = low - (high - low) / 6.0;
        let ticks = has_zero.then(|| (zero, "0".into())).into_iter();
        Self {
            label: label.into(),
            ends: [if has_zero { zero } else { low }, high],
            ticks: ticks.chain(inside.map(|value| (value.log10(), tick_text(value)))).collect(),
            spacing: Spacing::Logarithmic { zero },
        }
    }

    /// Makes whichever axis spreads the ascending `values` more evenly. There must be at least one.
    pub fn suiting(label: &str, values: &[f64]) -> Self {
        if let &[only] = values {
            return Self {
                ends: [only - 0.5, only + 0.5],
                ticks: vec![(only, tick_text(only))],
                ..Self::linear(label, [0.0, 1.0])
            };
        }
        let (low, high) = (values[0], values[values.len() - 1]);
        let positive = &values[usize::from(low == 0.0)..];
        let logarithms = Vec::from_iter(positive.iter().map(|value| value.log10()));
        let spans_decades = positive[0] * 8.0 <= high;
        let mut axis = match spans_decades && evenness(&logarithms) >= evenness(values) {
            true => Self::logarithmic(label, [positive[0], high], low == 0.0),
            false => Self::linear(label, [low, high]),
        };
        // A few values that are round themselves make the best ticks.
        let positions = Vec::from_iter(values.iter().map(|&value| axis.position(value)));
        let is_round = |value: &f64| format!("{value:.1e}").parse() == Ok(*value);
        if values.iter().all(is_round) && evenness(&positions) >= 1.0 / (WANTED_TICKS + 2.0) {
            axis.ticks =
                positions.into_iter().zip(values.iter().map(|&value| tick_text(value))).collect();
        }
        axis
    }

    /// Makes an axis whose values are the indices of `names`.
    pub fn named(label: &str, names: impl IntoIterator<Item = String>) -> Self {
        let ticks = Vec::from_iter((0..).map(f64::from).zip(names));
        let ends = [-0.5, ticks.len() as f64 - 0.5];
        Self { label: label.into(), ends, ticks, spacing: Spacing::Linear }
    }

    /// Gives the axis room beyond both ends, so that a dot there is not cut in half.
    pub fn with_margins(self) -> Self {
        let [low, high] = self.ends;
        let margin = (high - low) * MARGIN;
        Self { ends: [low - margin, high + margin], ..self }
    }

    pub fn position(&self, value: f64) -> f64 {
        match self.spacing {
            Spacing::Linear => value,
            Spacing::Logarithmic { zero } if value == 0.0 => zero,
            Spacing::Logarithmic { .. } => value.log10(),
        }
    }

    /// Says whether the axis has a break after `value`, which no line may cross.
    pub fn breaks_after(&self, value: f64) -> bool {
        value == 0.0 && self.spacing != Spacing::Linear
    }
}
