//! Reads a link. It comes from a stranger, so whatever it asks of the CPU is bounded.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Link, query};
use crate::app::scene::presets;
use crate::app::scene::value::{
    parse_afterglow, parse_block, parse_centre, parse_speed, parse_zoom,
};
use crate::app::source::{Recipe, Source};
use crate::formats::plan::Plan;
use crate::formats::{ReadOptions, rle};
use crate::life::chances::parse_chance;
use crate::life::engine::MAX_GENERATIONS;
use crate::life::soup::parse_density;
use crate::life::{Context, Error, MAX_AGE, Overrides, Result, error, refuse};
use crate::view::{Palette, ViewMode};

/// Room for a MAP rule with its states and its suffix.
const MAX_OPTION_BYTES: usize = 140;
const MAX_RLE_BYTES: usize = 1 << 20;
const MAX_RLE_CELLS: u64 = 1 << 22;
const MAX_RANDOM_CELLS: u64 = 100_000;

/// What social sites and newsletters add to any link that passes through them.
fn is_tracking(name: &str) -> bool {
    name.starts_with("utm_") || name.ends_with("clid") || ["ref", "si", "igshid"].contains(&name)
}

fn whole<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        error!(
            Invalid,
            "expected a whole number from {} to {}, not {text:?}",
            range.start(),
            range.end()
        )
    })
}

fn flag(text: &str) -> Result<bool> {
    match text {
        "" | "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => refuse!(Invalid, "it takes no value, or true or false, not {text:?}"),
    }
}

fn one_of<T: Copy, const N: usize>(
    text: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Result<T> {
    let found = all.into_iter().find(|&value| name(value) == text);
    found.ok_or_else(|| {
        error!(Invalid, "expected one of {}, not {text:?}", all.map(name).join(", "))
    })
}

fn shift(text: &str) -> Result<(i64, i64)> {
    let pair =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    pair.ok_or_else(|| error!(Invalid, "expected two whole numbers, such as 3,0, not {text:?}"))
}

fn in_option(name: &str) -> String {
    format!("the link's option \"{}\"", name.escape_debug().take(40).collect::<String>())
}

impl Link {
    pub fn parse(query: &str) -> Result<Self> {
        let (mut link, mut seen) = (Self::default(), Vec::new());
        for (name, value) in query::decode(query).filter(|(name, _)| !is_tracking(name)) {
            if seen.contains(&name) {
                refuse!(Usage, "{} is given twice", in_option(&name));
            }
            link.set(&name, value.trim()).context(in_option(&name))?;
            seen.push(name);
        }
        let has_soup = link.overrides.density.is_some() || link.overrides.landscape;
        if link.rle.is_some() && (link.preset.is_some() || has_soup) {
            refuse!(
                Usage,
                "{} cannot go with \"preset\", \"density\" or \"landscape\"",
                in_option("rle")
            );
        }
        Ok(link)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let Self { overrides, start, .. } = self;
        let (most_bytes, sight) =
            (if name == "rle" { MAX_RLE_BYTES } else { MAX_OPTION_BYTES }, &mut start.sight);
        if value.len() > most_bytes {
            refuse!(TooLarge, "it has more than {most_bytes} characters");
        }
        match name {
            "preset" => self.preset = Some(value.into()),
            "rle" => self.rle = Some(value.into()),
            "size" => overrides.size = Some(value.parse()?),
            "rule" => overrides.rule = Some(value.parse()?),
            "topology" => overrides.topology = Some(value.parse()?),
            "shift" => overrides.shift = Some(shift(value)?),
            "density" => overrides.density = Some(parse_density(value)?),
            "landscape" => overrides.landscape = flag(value)?,
            "cells" => overrides.cells = Some(whole(value, 0..=MAX_RANDOM_CELLS)?),
            "seed" => overrides.seed = Some(whole(value, 0..=u64::MAX)?),
            "death" => overrides.death = Some(parse_chance(value)?),
            "birth" => overrides.birth = Some(parse_chance(value)?),
            "onset" => overrides.onset = Some(whole(value, 0..=MAX_AGE - 1)?),
            "full" => overrides.full = Some(whole(value, 1..=MAX_AGE)?),
            "no-ages" => overrides.no_ages = flag(value)?,
            "generations" => start.generations = whole(value, 0..=MAX_GENERATIONS)?,
            "paused" => start.paused = flag(value)?,
            "present" => start.presents = flag(value)?,
            "tour" => start.plays_tour = flag(value)?,
            "reseed" => start.reseeds = flag(value)?,
            "embed" => start.is_embedded = flag(value)?,
            "zoom" => sight.zoom = Some(parse_zoom(value)?),
            "centre" => sight.centre = Some(parse_centre(value)?),
            "view" => sight.view = Some(one_of(value, ViewMode::ALL, ViewMode::name)?),
            "block" => sight.block = Some(parse_block(value)?),
            "palette" => sight.palette = Some(one_of(value, Palette::ALL, Palette::name)?),
            "range" => {
                sight.stretch = Some(one_of(value, ["auto", "full"], |name| name)? == "auto")
            }
            "calm" => sight.calm = Some(flag(value)?),
            "smooth" => sight.smooth = Some(flag(value)?),
            "afterglow" => sight.afterglow = Some(parse_afterglow(value)?),
            "fit" => sight.fits = flag(value)?,
            "surface" => sight.folds = flag(value)?,
            "speed" => sight.speed = Some(parse_speed(value)?),
            "file" => {
                refuse!(Usage, "a link cannot fetch a file: put the pattern itself in \"rle\"")
            }
            "adapter" => refuse!(Usage, "the browser chooses the GPU"),
            _ => refuse!(Usage, "there is no such option"),
        }
        Ok(())
    }

    /// `None` if the link names no universe, and so stands for the opening scene.
    pub fn source(&self) -> Result<Option<Source>> {
        let overrides = &self.overrides;
        let (plan, rle) = match (&self.preset, &self.rle) {
            (Some(name), _) => {
                let scene = presets::find(name).context(in_option("preset"))?.clone();
                return Source::from_scene(scene, overrides)
                    .map(Some)
                    .map_err(|why| blame(why, "preset"));
            }
            (None, Some(rle)) => {
                (plan_of_rle(rle, overrides).map_err(|why| blame(why, "rle"))?, Some(rle.clone()))
            }
            (None, None) if *overrides == Overrides::default() => return Ok(None),
            (None, None) => {
                (Plan::from_nothing(overrides).map_err(|why| blame(why, "size"))?, None)
            }
        };
        let recipe = Some(Recipe { rle, ..Recipe::new(overrides, plan.setup.seed) });
        Ok(Some(Source { recipe, ..plan.into() }))
    }

    /// Names the option behind a failure to make the universe on the GPU.
    pub fn explain(&self, why: Error) -> Error {
        let suspects = [
            ("size", self.overrides.size.is_some()),
            ("rule", self.overrides.size().is_some()),
            ("rle", self.rle.is_some()),
            ("preset", self.preset.is_some()),
        ];
        match suspects.into_iter().find(|&(_, is_given)| is_given) {
            Some((name, _)) => blame(why, name),
            None => why,
        }
    }
}

/// `suspect` is named unless the error knows better.
fn blame(why: Error, suspect: &str) -> Error {
    let option = in_option(why.settings().first().unwrap_or(&suspect));
    why.within(option)
}

fn plan_of_rle(text: &str, overrides: &Overrides) -> Result<Plan> {
    let options = ReadOptions {
        rule_is_replaced: overrides.rule.is_some(),
        most_live_cells: Some(MAX_RLE_CELLS),
        ..ReadOptions::default()
    };
    Plan::from_pattern(rle::read(text, &options)?, overrides)
}
