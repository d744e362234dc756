//! Life-like rules and their spellings.

use std::fmt;
use std::str::FromStr;

use super::{Error, Result, refuse};

/// Bit n of each mask stands for n live neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub birth: u16,
    pub survival: u16,
}

impl Rule {
    pub const CONWAY: Rule = Rule { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn lives(self, alive: bool, neighbours: u8) -> bool {
        let mask = if alive { self.survival } else { self.birth };
        mask >> neighbours & 1 == 1
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().trim_end_matches(',').trim_end();
        let spelling: String = name.to_ascii_lowercase().split_whitespace().collect();
        if matches!(spelling.as_str(), "life" | "lifehistory") {
            return Ok(Self::CONWAY);
        }
        let Some(rule) = parse_halves(&spelling) else {
            let name: String = name.chars().take(80).collect();
            refuse!(
                Unsupported,
                "the rule {name:?} is not supported: only Life-like rules such as B3/S23 are"
            );
        };
        if rule.lives(false, 0) {
            refuse!(
                Unsupported,
                "the rule {name:?} is not supported: B0 gives birth with no neighbours"
            );
        }
        Ok(rule)
    }
}

fn parse_halves(spelling: &str) -> Option<Rule> {
    let (first, second) = match spelling.split_once('/') {
        Some(halves) => halves,
        None if spelling.starts_with(['b', 's']) => {
            spelling.split_at(spelling[1..].find(['b', 's']).map_or(spelling.len(), |at| at + 1))
        }
        None => return None,
    };
    // With no letters at all, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Some(Rule { birth: parse_mask(birth, 'b')?, survival: parse_mask(survival, 's')? })
}

fn parse_mask(half: &str, letter: char) -> Option<u16> {
    let mut digits = half.strip_prefix(letter).unwrap_or(half).chars();
    digits.try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |mask: u16| -> String {
            (0..9u8).filter(|n| mask >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}
