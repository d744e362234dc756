//! Scenes: a universe, a way of looking at it and a tour, as TOML. `docs/presenting.md` has the keys.

pub mod presets;
pub mod value;
mod waypoint;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::value::{
    AfterglowValue, BlockValue, Centre, CentreValue, ChanceValue, DensityValue, RuleValue,
    SeedValue, SizeValue, SpeedValue, TopologyValue, ZoomValue,
};
pub use self::waypoint::{Chart, Dial, Waypoint};
use super::library;
use crate::formats::{self, ReadOptions};
use crate::life::{
    Chances, Context, Edit, Error, Lattice, Overrides, Pattern, Result, Setup, Turning, error,
    refuse,
};
use crate::view::{BlockSize, Look, Palette, ViewMode};

pub fn is_scene_file(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".toml")
}

fn is_false(flag: &bool) -> bool {
    !flag
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub name: String,
    #[serde(default)]
    pub about: String,
    pub size: SizeValue,
    pub seed: Option<SeedValue>,
    pub rule: Option<RuleValue>,
    pub topology: Option<TopologyValue>,
    pub shift: Option<(i64, i64)>,
    pub ages: Option<bool>,
    pub density: Option<DensityValue>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub landscape: bool,
    pub death: Option<ChanceValue>,
    pub onset: Option<u16>,
    pub full: Option<u16>,
    pub birth: Option<ChanceValue>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub paused: bool,
    pub speed: Option<SpeedValue>,
    pub zoom: Option<ZoomValue>,
    pub centre: Option<CentreValue>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub fit: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub surface: bool,
    pub view: Option<ViewMode>,
    pub block: Option<BlockValue>,
    pub smooth: Option<bool>,
    pub afterglow: Option<AfterglowValue>,
    pub palette: Option<Palette>,
    #[serde(default, rename = "pattern", skip_serializing_if = "Vec::is_empty")]
    pub patterns: Vec<PlacedPattern>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tour: Vec<Waypoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedPattern {
    /// A pattern of the library.
    pub name: Option<String>,
    pub rle: Option<String>,
    /// Its top left; centred if left out.
    pub at: Option<(i64, i64)>,
    /// Clockwise quarter turns, or sixths under a hexagonal rule.
    pub turns: Option<u8>,
}

impl PlacedPattern {
    fn pattern(&self, lattice: Lattice) -> Result<Pattern> {
        let mut pattern = match (&self.name, &self.rle) {
            (Some(name), None) => library::find(name)
                .ok_or_else(|| error!(Invalid, "the library has no pattern named {name:?}"))?
                .pattern()?,
            (None, Some(rle)) => {
                formats::parse(rle, &ReadOptions::default()).context("in its rle")?.pattern
            }
            _ => refuse!(Invalid, "a pattern takes either a name or an rle"),
        };
        for _ in 0..self.turns.unwrap_or(0) % if lattice == Lattice::Hexagonal { 6 } else { 4 } {
            pattern = pattern.turned(Turning::Clockwise, lattice)?;
        }
        Ok(pattern)
    }

    fn paste(&self, setup: &Setup) -> Result<Edit> {
        let pattern = self.pattern(setup.rule.lattice())?;
        let (size, needed) = (setup.size, pattern.size());
        let (x, y) = self.at.unwrap_or(size.centre(needed));
        if !size.contains(x, y)
            || x + i64::from(needed.width) > size.width.into()
            || y + i64::from(needed.height) > size.height.into()
        {
            refuse!(Invalid, "a pattern of {needed} cells at [{x}, {y}] does not fit in {size}");
        }
        Ok(Edit::Paste { pattern: Arc::new(pattern), at: (x as u32, y as u32) })
    }
}

impl Scene {
    pub fn parse(text: &str) -> Result<Scene> {
        let scene: Scene = toml::from_str(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            mistake(text, at, error.message())
        })?;
        // What follows are mistakes between keys, which no single value could notice.
        let setup = scene.setup().map_err(|why| {
            let at = why.settings().iter().find_map(|key| span_of(text, key, None));
            mistake(text, at.unwrap_or(0), why)
        })?;
        let in_table = |key: &str, index: usize, why: Error| {
            mistake(text, span_of(text, key, Some(index)).unwrap_or(0), why)
        };
        for (index, pattern) in scene.patterns.iter().enumerate() {
            pattern.paste(&setup).map_err(|why| in_table("pattern", index, why))?;
        }
        let mut laws = setup;
        for (index, waypoint) in scene.tour.iter().enumerate() {
            if let Some(key) = waypoint.scene {
                laws = presets::setup_of(key.0)?;
            }
            laws.chances = waypoint.chances_after(laws.chances);
            laws.checked().map_err(|why| in_table("tour", index, why))?;
        }
        Ok(scene)
    }

    /// An empty scene with these laws.
    pub fn blank(name: &str, setup: &Setup) -> Result<Scene> {
        let mut scene = Self::parse("name = ''\nsize = 1")?;
        name.clone_into(&mut scene.name);
        scene.adopt(setup);
        Ok(scene)
    }

    pub fn setup(&self) -> Result<Setup> {
        let overrides = Overrides {
            size: Some(self.size.0),
            rule: self.rule.map(|rule| rule.0),
            topology: self.topology.map(|topology| topology.0),
            shift: self.shift,
            seed: self.seed.map(|seed| seed.0),
            death: self.death.map(|death| death.0),
            birth: self.birth.map(|birth| birth.0),
            onset: self.onset,
            full: self.full,
            no_ages: self.ages == Some(false),
            ..Overrides::default()
        };
        overrides.apply(Setup::classic(self.size.0))
    }

    pub fn look(&self) -> Look {
        Look {
            mode: self.view.unwrap_or_default(),
            block: self.block.map_or(BlockSize::Auto, |block| block.0),
            smooth: self.smooth,
            afterglow: self.afterglow.map(|afterglow| afterglow.0),
        }
    }

    /// Its text, which is known to open again.
    pub fn to_text(&self) -> Result<String> {
        let text = toml::to_string(self).map_err(|why| error!(Invalid, "{why}"))?;
        Self::parse(&text).map(|_| text)
    }

    pub fn pastes(&self) -> Result<Vec<Edit>> {
        let setup = self.setup()?;
        self.patterns.iter().map(|pattern| pattern.paste(&setup)).collect()
    }

    /// Takes on another size and other laws. Positions keep their distance from the middle.
    pub fn adopt(&mut self, setup: &Setup) {
        let (dx, dy) = setup.size.centre(self.size.0);
        for (x, y) in self.patterns.iter_mut().filter_map(|pattern| pattern.at.as_mut()) {
            (*x, *y) = (*x + dx, *y + dy);
        }
        let own_steps = self.tour.iter_mut().take_while(|waypoint| waypoint.scene.is_none());
        for centre in own_steps.map(|waypoint| &mut waypoint.centre).chain([&mut self.centre]) {
            if let Some(CentreValue(Centre::At([x, y]))) = centre {
                (*x, *y) = (*x + dx as f64, *y + dy as f64);
            }
        }
        let (rule, topology) = setup.plainest_spelling();
        (self.rule, self.topology) = (Some(RuleValue(rule)), topology.map(TopologyValue));
        self.shift = None;
        self.size = SizeValue(setup.size);
        self.seed = Some(SeedValue(setup.seed));
        self.ages = Some(setup.ages);
        self.death = Some(ChanceValue(setup.chances.death));
        self.birth = Some(ChanceValue(setup.chances.birth));
        (self.onset, self.full) = (Some(setup.chances.onset), Some(setup.chances.full));
        self.reconcile_tour(setup);
    }

    /// A tour that was written for other laws must still be possible under these.
    fn reconcile_tour(&mut self, setup: &Setup) {
        let mut chances = setup.chances;
        for waypoint in self.tour.iter_mut().take_while(|waypoint| waypoint.scene.is_none()) {
            waypoint.death.take_if(|_| !setup.ages);
            let Chances { onset, full, .. } = waypoint.chances_after(chances);
            match waypoint.full {
                _ if onset < full => {}
                Some(_) => waypoint.onset = Some(full - 1),
                None => waypoint.full = Some(onset + 1),
            }
            chances = waypoint.chances_after(chances);
        }
    }
}

/// Where a top-level key, or one table of an array, starts in the text.
fn span_of(text: &str, key: &str, index: Option<usize>) -> Option<usize> {
    let table = toml::de::DeTable::parse(text).ok()?;
    let value = table.get_ref().get(key)?;
    match index {
        Some(index) => Some(value.get_ref().as_array()?.get(index)?.span().start),
        None => Some(value.span().start),
    }
}

/// Names the line that holds byte `at`, and the key on it.
fn mistake(text: &str, at: usize, why: impl std::fmt::Display) -> Error {
    let number = text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(number).unwrap_or("");
    let key = line.split('=').next().unwrap_or("").trim();
    if key.is_empty() || key.starts_with('#') || why.to_string().starts_with("missing field") {
        return error!(Malformed, "line {}: {why}", number + 1);
    }
    error!(Malformed, "line {}, key {key:.40}: {why}", number + 1)
}
