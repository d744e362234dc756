//! How each kind of value is written as text. It is the same wherever an option is given.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::DVec2;
use strum::VariantArray;

use crate::life::chances::parse_chance;
use crate::life::errors::quoted;
use crate::life::soup::{parse_density, percent_of};
use crate::life::suffix::RuleAndBounds;
use crate::life::zone::FARTHEST;
use crate::life::{Result, Size, Topology, error, refuse};
use crate::view::look::MAX_BLOCK;
use crate::view::{BlockSize, Centre, Zoom};

/// A way to read and write a value. Whatever `spell` writes, `parse` reads back exactly.
pub struct Notation<T> {
    pub placeholder: &'static str,
    pub parse: fn(&str) -> Result<T>,
    pub spell: fn(T) -> String,
}

impl<T: Display> Notation<T> {
    /// Makes the notation of a value that is written as it displays.
    pub const fn displayed(placeholder: &'static str, parse: fn(&str) -> Result<T>) -> Self {
        Self { placeholder, parse, spell: |value| value.to_string() }
    }
}

impl<T: VariantArray + Display + Copy> Notation<T> {
    /// Makes the notation of an enum whose variants are chosen by name.
    pub const fn choice() -> Self {
        Self::displayed("NAME", |text| one_of(text, T::VARIANTS))
    }
}

pub fn one_of<T: Display + Copy>(text: &str, choices: &[T]) -> Result<T> {
    choices.iter().copied().find(|choice| choice.to_string() == text).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(T::to_string).collect();
        error!(Invalid, "expected one of {}, not {}", names.join(", "), quoted(text))
    })
}

pub fn whole<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T> {
    let expected = format!("a whole number from {} to {}", range.start(), range.end());
    number(text, range, &expected)
}

/// `expected` tells the user what would have been right.
pub fn number<T: FromStr + PartialOrd>(
    text: &str,
    range: RangeInclusive<T>,
    expected: &str,
) -> Result<T> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| error!(Invalid, "expected {expected}, not {}", quoted(text)))
}

fn parse_flag(text: &str) -> Result<bool> {
    match text {
        "" | "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => refuse!(Invalid, "expected true or false, not {}", quoted(text)),
    }
}

pub const FLAG: Notation<bool> = Notation::displayed("BOOL", parse_flag);

/// This is for an option such as `no-ages`, whose name says the opposite of its field.
pub const NEGATED_FLAG: Notation<bool> = Notation {
    parse: |text| parse_flag(text).map(|flag| !flag),
    spell: |value| (!value).to_string(),
    ..FLAG
};

pub const COUNT: Notation<u64> = Notation::displayed("N", |text| whole(text, 0..=u64::MAX));

pub const SIZE: Notation<Size> = Notation {
    placeholder: "WxH",
    parse: str::parse,
    spell: |size| format!("{}x{}", size.width, size.height),
};

pub const RULE: Notation<RuleAndBounds> = Notation::displayed("RULE", str::parse);

pub const TOPOLOGY: Notation<Topology> =
    Notation { placeholder: "NAME", parse: str::parse, spell: |topology| topology.name().into() };

pub const SHIFT: Notation<(i64, i64)> = Notation {
    placeholder: "X,Y",
    parse: |text| {
        let (x, y) = text.split_once(',').unwrap_or((text, ""));
        x.trim().parse().ok().zip(y.trim().parse().ok()).ok_or_else(|| {
            error!(Invalid, "expected two whole numbers, such as 3,0, not {}", quoted(text))
        })
    },
    spell: |(x, y)| format!("{x},{y}"),
};

pub const CHANCE: Notation<f64> = Notation {
    placeholder: "CHANCE",
    parse: parse_chance,
    spell: |chance| match chance > 0.0 && chance < 1e-3 {
        true => format!("{chance:e}"),
        false => chance.to_string(),
    },
};

/// A bare 0.5 could be a half, or half a per cent, so a number below 1 gets its sign.
pub fn spell_percent(percent: f64) -> String {
    if percent > 0.0 && percent < 1.0 { format!("{percent}%") } else { percent.to_string() }
}

pub const DENSITY: Notation<f64> = Notation {
    placeholder: "PERCENT",
    parse: parse_density,
    spell: |density| spell_percent(percent_of(density)),
};

pub const SPEED: Notation<f64> = Notation {
    placeholder: "N",
    parse: |text| match text {
        "max" => Ok(f64::INFINITY),
        _ => number(text, 0.0..=1e6, "generations a second from 0 to 1000000, or \"max\""),
    },
    spell: |speed| if speed.is_finite() { speed.to_string() } else { "max".into() },
};

pub const ZOOM: Notation<Zoom> = Notation {
    placeholder: "ZOOM",
    parse: |text| {
        let expected = "fit, fill, blocks, pixel, close or a number of rows";
        text.parse().or_else(|_| number(text, 0.1..=1e8, expected).map(Zoom::Rows))
    },
    spell: |zoom| match zoom {
        Zoom::Rows(rows) => rows.to_string(),
        named => named.to_string(),
    },
};

pub const BLOCK: Notation<BlockSize> = Notation {
    placeholder: "B",
    parse: |text| {
        let expected = format!("auto, large or a number of cells from 1 to {MAX_BLOCK}");
        let cells = || number(text, 1.0..=f64::from(MAX_BLOCK), &expected);
        text.parse().or_else(|_| cells().map(|cells| BlockSize::Cells(cells as u32)))
    },
    spell: |block| match block {
        BlockSize::Cells(cells) => cells.to_string(),
        named => named.to_string(),
    },
};

fn parse_position(text: &str) -> Result<DVec2> {
    let coordinate = |text| {
        number(text, -FARTHEST as f64..=FARTHEST as f64, "middle, lively, oldest, glider or x,y")
    };
    let pair = text.trim_matches(['[', ']', '(', ')']).trim();
    let (x, y) = pair.split_once([',', ' ']).unwrap_or((text, ""));
    Ok(DVec2::new(coordinate(x)?, coordinate(y)?))
}

pub const CENTRE: Notation<Centre> = Notation {
    placeholder: "X,Y",
    parse: |text| text.parse().or_else(|_| parse_position(text).map(Centre::At)),
    spell: |centre| match centre {
        Centre::At(position) => format!("{},{}", position.x, position.y),
        named => named.to_string(),
    },
};
