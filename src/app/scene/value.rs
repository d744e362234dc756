//! Scene values that check themselves as they are read, so that a mistake points at its own line.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::presets;
use crate::app::experiment::heat::Measure;
use crate::life::chances::parse_chance;
use crate::life::soup::parse_density;
use crate::life::suffix::RuleAndBounds;
use crate::life::{Result, Size, Topology, error};
use crate::view::look::{MAX_AFTERGLOW, MAX_BLOCK};
use crate::view::{BlockSize, Zoom};

/// A value that is spelled as on the command line, with or without quotes.
macro_rules! spelled {
    ($name:ident($inner:ty), $parse:expr, $spell:expr) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name(pub $inner);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(
                deserializer: D,
            ) -> std::result::Result<Self, D::Error> {
                let text = match toml::Value::deserialize(deserializer)? {
                    toml::Value::String(text) => text,
                    other => other.to_string(),
                };
                let parse: fn(&str) -> Result<$inner> = $parse;
                parse(&text).map(Self).map_err(D::Error::custom)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(
                &self,
                serializer: S,
            ) -> std::result::Result<S::Ok, S::Error> {
                let spell: fn($inner) -> toml::Value = $spell;
                spell(self.0).serialize(serializer)
            }
        }
    };
}

fn number_in(text: &str, low: f64, high: f64, what: &str) -> Result<f64> {
    let number = text.parse().ok().filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| error!(Invalid, "expected {what}, not {text:?}"))
}

pub fn parse_speed(text: &str) -> Result<f64> {
    if text == "max" {
        return Ok(f64::INFINITY);
    }
    number_in(text, 0.0, 1e6, "generations a second from 0 to 1000000, or \"max\"")
}

pub fn parse_afterglow(text: &str) -> Result<u32> {
    let generations = text.parse().ok().filter(|&generations| generations <= MAX_AFTERGLOW);
    generations.ok_or_else(|| {
        error!(Invalid, "expected generations from 0 to {MAX_AFTERGLOW}, not {text:?}")
    })
}

fn parse_map(text: &str) -> Result<Measure> {
    let found =
        Measure::ALL.into_iter().find(|measure| measure.name() == text.replace("true", "living"));
    found.ok_or_else(|| {
        error!(
            Invalid,
            "expected one of {}, not {text:?}",
            Measure::ALL.map(Measure::name).join(", ")
        )
    })
}

pub fn parse_zoom(text: &str) -> Result<Zoom> {
    Ok(match text {
        "fit" => Zoom::Fit,
        "fill" => Zoom::Fill,
        "blocks" => Zoom::Blocks,
        "pixel" => Zoom::Pixel,
        "close" => Zoom::Close,
        _ => Zoom::Rows(number_in(
            text,
            0.1,
            1e8,
            "fit, fill, blocks, pixel, close or a number of rows",
        )?),
    })
}

fn spell_zoom(zoom: Zoom) -> toml::Value {
    match zoom {
        Zoom::Rows(rows) => rows.into(),
        named => format!("{named:?}").to_lowercase().into(),
    }
}

pub fn parse_block(text: &str) -> Result<BlockSize> {
    Ok(match text {
        "auto" => BlockSize::Auto,
        "large" => BlockSize::Large,
        _ => BlockSize::Cells(number_in(
            text,
            1.0,
            MAX_BLOCK.into(),
            "auto, large or a number of cells",
        )? as u32),
    })
}

fn spell_block(block: BlockSize) -> toml::Value {
    match block {
        BlockSize::Cells(cells) => cells.into(),
        named => format!("{named:?}").to_lowercase().into(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Centre {
    Middle,
    /// Wherever most is going on, near where the camera already is.
    Lively,
    Oldest,
    /// A small spaceship near where the camera already is, which it then follows.
    Glider,
    At([f64; 2]),
}

pub fn parse_centre(text: &str) -> Result<Centre> {
    let coordinate =
        |text: &str| number_in(text.trim(), -1e9, 1e9, "middle, lively, oldest, glider or [x, y]");
    let (x, y) =
        text.trim_matches(['[', ']', '(', ')']).trim().split_once([',', ' ']).unwrap_or((text, ""));
    Ok(match text {
        "middle" => Centre::Middle,
        "lively" => Centre::Lively,
        "oldest" => Centre::Oldest,
        "glider" => Centre::Glider,
        _ => Centre::At([coordinate(x)?, coordinate(y)?]),
    })
}

fn spell_centre(centre: Centre) -> toml::Value {
    match centre {
        Centre::At(position) => position.to_vec().into(),
        named => format!("{named:?}").to_lowercase().into(),
    }
}

spelled!(SizeValue(Size), str::parse, |size| format!("{}x{}", size.width, size.height).into());
spelled!(TopologyValue(Topology), str::parse, |topology| topology.name().into());
spelled!(RuleValue(RuleAndBounds), str::parse, |rule| rule.to_string().into());
spelled!(DensityValue(f64), parse_density, |density| format!(
    "{}%",
    (density * 1e12).round() / 1e10
)
.into());
spelled!(ChanceValue(f64), parse_chance, toml::Value::Float);
spelled!(SpeedValue(f64), parse_speed, |speed| if speed.is_finite() {
    speed.into()
} else {
    "max".into()
});
spelled!(
    Seconds(f64),
    |text| number_in(text, 0.0, 3600.0, "seconds from 0 to 3600"),
    toml::Value::Float
);
spelled!(MapValue(Measure), parse_map, |measure| measure.name().into());
spelled!(AfterglowValue(u32), parse_afterglow, u32::into);
spelled!(PresetKey(&'static str), presets::key_like, |key| key.into());
spelled!(ZoomValue(Zoom), parse_zoom, spell_zoom);
spelled!(BlockValue(BlockSize), parse_block, spell_block);
spelled!(CentreValue(Centre), parse_centre, spell_centre);
// TOML's integers stop at 2⁶³, so a larger seed is quoted.
spelled!(
    SeedValue(u64),
    |text| text
        .parse()
        .map_err(|_| error!(Invalid, "expected a whole number from 0 up, not {text:?}")),
    |seed| i64::try_from(seed).map_or_else(|_| seed.to_string().into(), toml::Value::Integer)
);
