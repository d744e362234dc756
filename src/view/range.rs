//! Stretching the colours over the values that are present.
//!
//! A value runs from 0 to 1: a block's live fraction, or log₂(age) / 15.

use super::{Quantity, Scheme};
use crate::life::Chances;

/// Counterpart of `BINS` in `shaders/shared/tiles.wgsl`.
pub const BINS: usize = 1024;

/// Lifts sparse blocks out of the dark when density is stretched.
const DENSITY_GAMMA: f32 = 0.8;

/// The age scale reaches at least 32, so that a young universe does not look ancient.
const LEAST_OLDEST: f32 = 5.0 / 15.0;

/// A scale of mean ages spans at least a factor of 4.
const LEAST_AGE_SPAN: f32 = 2.0 / 15.0;

/// What blending leaves, in its own block, of a cell that is by itself.
const LONE_CELL_SHARE: f32 = 0.125;
/// The activity scale reaches at least this, so that settled ash stays dark.
const LEAST_ACTIVITY: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f32,
    pub high: f32,
    pub gamma: f32,
    /// If this is above 0, it is the share of the range that reaches to [`ONSET_POSITION`].
    pub knee: f32,
}

/// Under old age, the onset always has the colour at this position. Counterpart of that in `shaders/shade.wgsl`.
pub const ONSET_POSITION: f32 = 2.0 / 3.0;

pub fn value_of_age(age: u16) -> f32 {
    f32::from(age.max(1)).log2() / 15.0
}

/// Maps 0 to 1 onto itself along two straight lines, which meet where `from` goes to `to`.
fn bent(part: f32, from: f32, to: f32) -> f32 {
    if part <= from { part / from * to } else { to + (part - from) / (1.0 - from) * (1.0 - to) }
}

impl Range {
    pub const FULL: Range = Range { low: 0.0, high: 1.0, gamma: 1.0, knee: 0.0 };

    /// Where cells die of old age, a cell's colour says how near it is to that, whatever else is in view.
    /// The scale then ends at the full age.
    pub fn of_old_age(scheme: Scheme, chances: Chances) -> Option<Self> {
        let high = value_of_age(chances.full.max(2));
        let knee = value_of_age(chances.onset) / high;
        (chances.death > 0.0 && scheme.is_by_age() && scheme.block == 1).then_some(Self {
            high,
            knee,
            ..Self::FULL
        })
    }

    /// The value that is shown at a position along the palette.
    pub fn value_at(self, position: f32) -> f32 {
        let position =
            if self.knee > 0.0 { bent(position, ONSET_POSITION, self.knee) } else { position };
        self.low + (self.high - self.low) * position.powf(1.0 / self.gamma)
    }

    pub fn position_of(self, value: f32) -> f32 {
        let part = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0).powf(self.gamma);
        if self.knee > 0.0 { bent(part, self.knee, ONSET_POSITION) } else { part }
    }
}

/// How many tiles have each value, binned by its square root.
#[derive(Clone, Debug)]
pub struct Survey {
    pub scheme: Scheme,
    /// Smoothing or an afterglow has spread the values out.
    pub is_blended: bool,
    pub bins: Vec<u32>,
}

impl Survey {
    /// A moving picture leaves out a few extreme tiles, which would make it flicker.
    pub fn steady_range(&self) -> Range {
        self.range(0.002)
    }

    /// The range that leaves out the fraction `outliers` of the tiles at each end.
    pub fn range(&self, outliers: f64) -> Range {
        let total: u64 = self.bins.iter().copied().map(u64::from).sum();
        let edge = |skip: u64| {
            let mut seen = 0;
            self.bins.iter().position(|&count| {
                seen += u64::from(count);
                seen > skip
            })
        };
        let skipped = (total as f64 * outliers) as u64;
        let value = |bin: usize| (bin as f32 / BINS as f32).powi(2);
        let low = value(edge(skipped).unwrap_or(0));
        let high = value(edge(total.saturating_sub(skipped + 1)).unwrap_or(0) + 1);
        if self.scheme.is_by_age() {
            let high = high.max(LEAST_OLDEST);
            // A newborn cell always has the first colour. Means crowd together, and need both ends.
            let low = if self.scheme.block == 1 { 0.0 } else { low.min(high - LEAST_AGE_SPAN) };
            return Range { low, high, ..Range::FULL };
        }
        // A sparse picture keeps room for one live cell a block, or its few cells would all vanish.
        let one_cell = 1.0 / (self.scheme.block as f32).powi(2);
        let high = high.max(match self.scheme {
            Scheme { block: 1, quantity: Quantity::Activity } => 1.0,
            Scheme { quantity: Quantity::Activity, .. } => one_cell.max(LEAST_ACTIVITY),
            _ if self.is_blended => one_cell * LONE_CELL_SHARE,
            _ => one_cell,
        });
        // A nearly uniform picture sits in the middle of the scale, not stretched into noise.
        let margin = ((low + high) * 0.06 - (high - low) / 2.0).max(0.0);
        Range { low: low - margin, high: (high + margin).min(1.0), gamma: DENSITY_GAMMA, knee: 0.0 }
    }
}

/// A range that follows its surveys gradually, so that a moving picture never flickers.
#[derive(Clone, Copy, Debug, Default)]
pub struct SteadyRange {
    current: Option<Range>,
    target: Option<Range>,
}

impl SteadyRange {
    /// Aims at the least range that takes in all of `wanted`, if there are any.
    pub fn aim(&mut self, wanted: impl IntoIterator<Item = Range>) {
        let union =
            |a: Range, b: Range| Range { low: a.low.min(b.low), high: a.high.max(b.high), ..a };
        self.target = wanted.into_iter().reduce(union).or(self.target);
        self.current = self.current.or(self.target);
    }

    /// Moves on by `seconds`, and says whether there is further to go.
    pub fn advance(&mut self, seconds: f64) -> bool {
        const TIME_CONSTANT: f64 = 0.4;
        let (Some(current), Some(target)) = (&mut self.current, self.target) else {
            return false;
        };
        let gap = (target.low - current.low).abs() + (target.high - current.high).abs();
        if gap < 0.01 * (target.high - target.low) {
            return false;
        }
        let part = 1.0 - (-seconds / TIME_CONSTANT).exp() as f32;
        current.low += (target.low - current.low) * part;
        current.high += (target.high - current.high) * part;
        true
    }

    /// `None` before the first survey.
    pub fn get(self) -> Option<Range> {
        self.current
    }
}
