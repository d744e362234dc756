//! One axis of the map. Positions along it count members: the first lies from 0 to 1.

use super::member::Parameter;

/// The values that one setting takes along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub parameter: Parameter,
    pub count: usize,
    /// A chance of 0 has no place on a logarithmic scale, so it gets a member to itself, before the rest.
    has_zero: bool,
    ends: [f64; 2],
}

impl Scale {
    /// Across the line between boiling and dying out, for Conway's rule.
    pub fn usual(parameter: Parameter, count: usize) -> Self {
        let half_decades_up_to = |top: f64| [top / 10f64.powf((count - 2) as f64 / 2.0), top];
        let steps = (count - 1) as f64;
        let ends = match parameter {
            Parameter::Death => half_decades_up_to(1.0),
            Parameter::Birth => half_decades_up_to(10f64.powf(-2.5)),
            Parameter::Onset => [0.0, 25.0 * steps],
            Parameter::Full => [100.0, 100.0 + 100.0 * steps],
            Parameter::Density => [5.0, 5.0 + 10.0 * steps],
        };
        Self { parameter, count, has_zero: parameter.is_chance(), ends }
    }

    /// The positions of the two ends.
    fn span(self) -> [f64; 2] {
        [0.5 + f64::from(self.has_zero), self.count as f64 - 0.5]
    }

    fn value_at(self, position: f64) -> f64 {
        let [first, last] = self.span();
        self.parameter.between(self.ends, (position - first) / (last - first))
    }

    pub fn values(self) -> Vec<f64> {
        // As few figures as keep neighbours apart.
        let gap = 1.0 - self.value_at(self.span()[1] - 1.0) / self.ends[1];
        let figures = (2.2 - gap.log10()).clamp(2.0, 12.0) as usize;
        let value = |index: usize| match index {
            0 if self.has_zero => 0.0,
            _ => self.parameter.rounded(self.value_at(index as f64 + 0.5), figures),
        };
        (0..self.count).map(value).collect()
    }

    /// `None` if it lies off the map.
    pub fn position_of(self, value: f64) -> Option<f64> {
        let ([first, last], [low, high]) = (self.span(), self.ends);
        let part = if self.parameter.is_chance() {
            (value / low).log(high / low)
        } else {
            (value - low) / (high - low)
        };
        let position = first + part * (last - first);
        let position = if self.has_zero {
            position.max(if value == 0.0 { 0.5 } else { 1.0 })
        } else {
            position
        };
        (0.0..=self.count as f64).contains(&position).then_some(position)
    }

    /// The part between two positions, but never less than half a member's width.
    pub fn zoomed(self, [one, other]: [f64; 2]) -> Self {
        let last = self.span()[1];
        let from = one.min(other).clamp(0.5, last - 0.5);
        let ends =
            [from, one.max(other).clamp(from + 0.5, last)].map(|position| self.value_at(position));
        Self { has_zero: self.has_zero && from < 1.0, ends, ..self }
    }
}
