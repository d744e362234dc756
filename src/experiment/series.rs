//! The values that a sweep gives one setting: `0,0.01,0.1`, `1e-5..1e-2:8`, or both kinds in one list.

use super::member::Parameter;
use crate::life::chances::parse_chance;
use crate::life::soup::{parse_density, percent_of};
use crate::life::{Result, refuse};
use crate::options::universe::{FULL, ONSET};

/// Even the smallest would take minutes, and a mistyped range can ask for billions.
pub const MAX_MEMBERS: u64 = 1_000_000;
/// The values inside a range are rounded to this many figures, so that they are easy to pass on.
const FIGURES: usize = 6;

/// The values of one setting. There is at least one, and none is there twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Series(pub Vec<f64>);

fn parse_value(parameter: Parameter, text: &str) -> Result<f64> {
    match parameter {
        Parameter::Death | Parameter::Birth => parse_chance(text),
        Parameter::Onset => (ONSET.parse)(text).map(f64::from),
        Parameter::Full => (FULL.parse)(text).map(f64::from),
        Parameter::Density => parse_density(text).map(percent_of),
    }
}

fn parse_item(parameter: Parameter, text: &str) -> Result<Vec<f64>> {
    let Some((from, rest)) = text.split_once("..") else {
        return Ok(vec![parse_value(parameter, text)?]);
    };
    let count =
        rest.split_once(':').and_then(|(to, count)| Some((to, count.trim().parse::<u64>().ok()?)));
    let Some((to, count @ 2..=MAX_MEMBERS)) = count else {
        refuse!(
            Invalid,
            "a range ends with its number of values, from 2 to {MAX_MEMBERS}, as in 1e-5..1e-2:8, and {text:?} does not"
        );
    };
    let ends = [parse_value(parameter, from)?, parse_value(parameter, to)?];
    if parameter.is_chance() && ends.contains(&0.0) {
        refuse!(
            Invalid,
            "chances go in logarithmic steps, which never reach 0: list it by itself, as in 0,1e-5..1e-2:8"
        );
    }
    let inner = (1..count - 1).map(|step| {
        parameter.rounded(parameter.between(ends, step as f64 / (count - 1) as f64), FIGURES)
    });
    Ok([ends[0]].into_iter().chain(inner).chain([ends[1]]).collect())
}

impl Series {
    pub fn parse(parameter: Parameter, text: &str) -> Result<Self> {
        let mut values = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for item in text.split(',') {
            values.extend(
                parse_item(parameter, item)?
                    .into_iter()
                    .filter(|value| seen.insert(value.to_bits())),
            );
            if values.len() as u64 > MAX_MEMBERS {
                refuse!(Invalid, "a list can have at most {MAX_MEMBERS} values");
            }
        }
        Ok(Self(values))
    }
}
