//! A link is a universe: its query takes the command line's options, by the same names.
//! It may come from a stranger, so whatever it asks of the CPU is bounded.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::presets;
use super::source::Source;
use crate::formats::plan::Plan;
use crate::formats::{Passage, ReadOptions, rle};
use crate::life::errors::quoted;
use crate::life::{Climate, Context, Error, Result, Setup, refuse};
use crate::options::{LaunchOptions, Options, TwinOptions, UniverseOptions, ViewOptions};

/// Servers refuse a request whose first line is much longer than 8000 bytes.
pub const MAX_QUERY_BYTES: usize = 7000;
/// This leaves room for a MAP rule with its states and its suffix.
const MAX_OPTION_BYTES: usize = 140;
const MAX_RLE_BYTES: usize = 1 << 20;
const MAX_RLE_CELLS: u64 = 1 << 22;
const MAX_RANDOM_CELLS: u64 = 100_000;

/// Chat programs take a closing `!` for punctuation and a `*` for emphasis, so those are escaped too.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b',').remove(b'/').remove(b':').remove(b'$');

/// Says how to make a universe with no file: from a preset, from RLE or from options alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    pub preset: Option<&'static str>,
    pub rle: Option<String>,
    pub options: UniverseOptions,
}

/// What a link's query says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub recipe: Recipe,
    pub launch: LaunchOptions,
    pub view: ViewOptions,
    pub twins: TwinOptions,
}

fn in_option(name: &str) -> String {
    format!("the link's option {}", quoted(name))
}

/// Names `suspect` as the option at fault, unless the error knows better.
fn blame(why: Error, suspect: &str) -> Error {
    let option = in_option(why.settings().first().unwrap_or(&suspect));
    why.within(option)
}

impl Recipe {
    /// Gives `None` for a recipe that names no universe, and so stands for the opening scene.
    pub fn source(&self) -> Result<Option<Source>> {
        let options = &self.options;
        let source = match (self.preset, &self.rle) {
            (Some(key), _) => Source::from_scene(presets::by_key(key).clone(), options)
                .map_err(|why| blame(why, "preset")),
            (None, Some(rle)) => self.source_of_rle(rle).map_err(|why| blame(why, "rle")),
            (None, None) if *options == UniverseOptions::default() => return Ok(None),
            (None, None) => Source::from_options(options).map_err(|why| blame(why, "size")),
        };
        source.map(Some)
    }

    fn source_of_rle(&self, text: &str) -> Result<Source> {
        let reading = ReadOptions {
            universe: self.options.clone(),
            most_live_cells: Some(MAX_RLE_CELLS),
            ..ReadOptions::default()
        };
        let plan = Plan::from_pattern(rle::read(Passage::whole(text), &reading)?, &self.options)?;
        let mut recipe = self.clone();
        recipe.options.seed = Some(plan.setup.seed);
        Ok(Source { recipe: Some(recipe), ..plan.into() })
    }

    /// Gives the shortest recipe that makes these cells under `setup` and `climate`, if any recipe does.
    pub fn under(mut self, setup: &Setup, climate: &Climate) -> Option<Self> {
        let is_faithful = |recipe: &Self| {
            recipe.source().ok().flatten().is_some_and(|Source { plan, .. }| {
                plan.setup.in_arena_of(setup) == *setup && plan.climate == *climate
            })
        };
        let laws = UniverseOptions::capture(setup).or(UniverseOptions::of_climate(climate.clone()));

        let options = self.options.under(setup).with_climate(Climate::default());
        self.options = laws.clone().or(options);
        if !is_faithful(&self) {
            return None;
        }
        for (name, text) in laws.spelled() {
            let mut law = UniverseOptions::default();
            law.set(name, &text).ok()?;
            let shorter = Self { options: self.options.clone().except(law), ..self.clone() };
            if is_faithful(&shorter) {
                self = shorter;
            }
        }
        Some(self)
    }

    /// Names the option behind a failure to make the universe on the GPU.
    pub fn explain(&self, why: Error) -> Error {
        let suspects = [
            ("size", self.options.size.is_some()),
            ("rule", self.options.size().is_some()),
            ("rle", self.rle.is_some()),
            ("preset", self.preset.is_some()),
        ];
        match suspects.into_iter().find(|&(_, is_given)| is_given) {
            Some((name, _)) => blame(why, name),
            None => why,
        }
    }
}

/// Social sites and newsletters add these to any link that passes through them.
fn is_tracking(name: &str) -> bool {
    name.starts_with("utm_") || name.ends_with("clid") || ["ref", "si", "igshid"].contains(&name)
}

/// Forms write a space as `+`, but somebody who types `T80+3,60` or `1e+3` means a plus.
fn with_signs_escaped(query: &str) -> String {
    let is_sign = |at: usize| {
        query[..at].ends_with(|before: char| before.is_ascii_digit() || "*e".contains(before))
            && query[at + 1..].starts_with(|after: char| after.is_ascii_digit())
    };
    let escaped = |(at, symbol): (usize, char)| match symbol {
        '+' if is_sign(at) => "%2B",
        _ => &query[at..at + symbol.len_utf8()],
    };
    query.char_indices().map(escaped).collect()
}

impl Link {
    pub fn parse(query: &str) -> Result<Self> {
        let query = with_signs_escaped(query.trim_start_matches('?'));
        let mut link = Self::default();
        let mut seen = Vec::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if is_tracking(&name) {
                continue;
            }
            if seen.contains(&name) {
                refuse!(Usage, "{} is given twice", in_option(&name));
            }
            link.set(&name, value.trim()).context(in_option(&name))?;
            seen.push(name);
        }
        let Recipe { preset, rle, options } = &link.recipe;
        let has_soup = options.density.is_some() || options.landscape == Some(true);
        if rle.is_some() && (preset.is_some() || has_soup) {
            let rle = in_option("rle");
            refuse!(Usage, "{rle} cannot go with \"preset\", \"density\" or \"landscape\"");
        }
        if options.cells > Some(MAX_RANDOM_CELLS) {
            refuse!(TooLarge, "{}: it can be at most {MAX_RANDOM_CELLS}", in_option("cells"));
        }
        Ok(link)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let most_bytes = match name {
            "rle" => MAX_RLE_BYTES,
            _ if name.contains("climate") || name == "twin-flip" => MAX_QUERY_BYTES,
            _ => MAX_OPTION_BYTES,
        };
        if value.len() > most_bytes {
            refuse!(TooLarge, "it has more than {most_bytes} characters");
        }
        match name {
            "preset" => self.recipe.preset = Some(presets::find(value)?.key),
            "rle" => self.recipe.rle = Some(value.into()),
            "file" => {
                refuse!(Usage, "a link cannot fetch a file: put the pattern itself in \"rle\"")
            }
            "twin-snapshot" => refuse!(Usage, "a link cannot hold a snapshot"),
            "adapter" => refuse!(Usage, "the browser chooses the GPU"),
            _ => {
                let is_known = self.recipe.options.set(name, value)?
                    || self.launch.set(name, value)?
                    || self.view.set(name, value)?
                    || self.twins.set(name, value)?;
                if !is_known {
                    refuse!(Usage, "there is no such option");
                }
            }
        }
        Ok(())
    }

    /// Gives the text that goes after the `?`.
    pub fn query(&self) -> String {
        let Recipe { preset, rle, options } = &self.recipe;
        let preset = Vec::from_iter(preset.map(|key| ("preset", key.to_owned())));
        let rle = Vec::from_iter(rle.clone().map(|rle| ("rle", rle)));
        let all = [
            preset,
            options.spelled(),
            self.launch.spelled(),
            self.view.spelled(),
            self.twins.spelled(),
            rle,
        ];
        let written = |(name, value): (&str, String)| match value.as_str() {
            "true" if !name.ends_with("climate-text") => name.to_owned(),
            _ => format!("{name}={}", utf8_percent_encode(&value, ESCAPED)),
        };
        all.concat().into_iter().map(written).collect::<Vec<_>>().join("&")
    }
}
