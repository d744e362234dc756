//! Golly's grid suffix, the `:T80,60` in `B3/S23:T80,60`.

use std::fmt;
use std::str::FromStr;

use super::errors::quoted;
use super::{Axis, Context, Error, Result, Rule, Size, Topology, refuse};

/// What a suffix says about the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bounds {
    #[default]
    Undeclared,
    /// A side of 0 has no end, so this is a tube or the unbounded plane.
    Infinite(Topology),
    Finite(Size, Topology),
}

impl Bounds {
    pub fn topology(self) -> Option<Topology> {
        match self {
            Self::Undeclared => None,
            Self::Infinite(topology) | Self::Finite(_, topology) => Some(topology),
        }
    }
}

/// A rule with its optional suffix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleAndBounds {
    pub rule: Rule,
    pub bounds: Bounds,
}

impl FromStr for RuleAndBounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        Ok(Self { rule: rule.parse()?, bounds: suffix.parse()? })
    }
}

impl fmt::Display for RuleAndBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds {
            Bounds::Finite(size, topology) => write!(f, "{}{}", self.rule, spell(size, topology)),
            Bounds::Infinite(topology) => {
                write!(f, "{}{}", self.rule, spell(Size::default(), topology))
            }
            Bounds::Undeclared => self.rule.fmt(f),
        }
    }
}

impl FromStr for Bounds {
    type Err = Error;

    fn from_str(suffix: &str) -> Result<Self> {
        let spelling: String = suffix.to_ascii_uppercase().split_whitespace().collect();
        parse(spelling.trim_end_matches(','))
            .context(format_args!("the grid suffix {} is not usable", quoted(suffix)))
    }
}

#[derive(Clone, Copy)]
struct Side {
    length: u128,
    twisted: bool,
    shift: i64,
}

fn parse_side(text: &str) -> Result<Side> {
    let (length, rest) = text.split_at(text.find(['*', '+', '-']).unwrap_or(text.len()));
    let shift = rest.strip_prefix('*').unwrap_or(rest);
    let length = if text.is_empty() { Ok(0) } else { length.parse() };
    let shift = match shift.chars().next() {
        None => Some(0),
        Some('+' | '-') => shift.parse().ok(),
        Some(_) => None,
    };
    match (length, shift) {
        (Ok(length), Some(shift)) => Ok(Side { length, twisted: rest.starts_with('*'), shift }),
        _ => refuse!(
            Invalid,
            "a side is a number, then an optional *, then an optional shift such as +3"
        ),
    }
}

fn parse(spelling: &str) -> Result<Bounds> {
    let mut letters = spelling.chars();
    let Some(letter) = letters.next() else {
        return Ok(Bounds::Undeclared);
    };
    let sides = letters.as_str();
    let (x, y) = match sides.split_once(',') {
        Some(_) if letter == 'S' => refuse!(Invalid, "a sphere takes one side, as in :S100"),
        Some((x, y)) => (parse_side(x)?, parse_side(y)?),
        None => {
            let x = parse_side(sides)?;
            (x, Side { twisted: false, shift: 0, ..x })
        }
    };
    let kind = match (letter, x.twisted, y.twisted) {
        ('K', true, true) => refuse!(Invalid, "only one side of a Klein bottle takes the *"),
        ('K', true, false) => Topology::Klein { mirrored: Axis::X, shifted: false },
        ('K', false, false) if y.shift != 0 => {
            refuse!(Invalid, "a Klein bottle's shift follows its *")
        }
        ('K', false, _) => Topology::KLEIN,
        ('T', false, false) => Topology::TORUS,
        ('P', false, false) => Topology::Plane,
        ('C', false, false) => Topology::CrossSurface,
        ('S', false, false) => Topology::Sphere,
        ('T' | 'P' | 'C' | 'S', ..) => refuse!(Invalid, "only a Klein bottle takes a *"),
        _ => refuse!(Invalid, "it must start with T, P, K, C or S"),
    };
    if x.length == 0 || y.length == 0 {
        if !matches!(letter, 'T' | 'P') || x.shift != 0 || y.shift != 0 {
            refuse!(Invalid, "only an unshifted torus or plane can have an infinite side");
        }
        let Some(length) = [x.length, y.length].into_iter().find(|&length| length > 0) else {
            return Ok(Bounds::Infinite(Topology::Unbounded));
        };
        return Ok(Bounds::Infinite(Topology::Tube {
            along: if x.length == 0 { Axis::X } else { Axis::Y },
            girth: Size::checked(length, 1)?.width,
            is_joined: letter == 'T',
        }));
    }
    let size = Size::checked(x.length, y.length)?;
    Ok(Bounds::Finite(size, kind.joined(size, (x.shift, y.shift))?))
}

/// The canonical suffix, colon included.
fn spell(size: Size, topology: Topology) -> String {
    let Size { width, height } = topology.fit(size);
    let signed = |shift: i32| if shift == 0 { String::new() } else { format!("{shift:+}") };
    let (x, y) = topology.shift();
    let (x, y) = (signed(x), signed(y));
    match topology {
        Topology::Plane | Topology::Tube { is_joined: false, .. } => format!(":P{width},{height}"),
        Topology::Torus { .. } | Topology::Tube { .. } | Topology::Unbounded => {
            format!(":T{width}{x},{height}{y}")
        }
        Topology::Klein { mirrored: Axis::X, .. } => format!(":K{width}*{x},{height}"),
        Topology::Klein { mirrored: Axis::Y, .. } => format!(":K{width},{height}*{y}"),
        Topology::CrossSurface => format!(":C{width},{height}"),
        Topology::Sphere => format!(":S{width}"),
    }
}
