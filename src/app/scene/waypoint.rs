//! One step of a tour, as a scene file has it.

use serde::{Deserialize, Serialize};

use super::is_false;
use super::value::{
    AfterglowValue, BlockValue, CentreValue, ChanceValue, MapValue, PresetKey, Seconds, SpeedValue,
    ZoomValue,
};
use crate::life::Chances;
use crate::view::ViewMode;

/// A slider that a step can show at stage size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dial {
    Death,
    Birth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Chart {
    Population,
    Causes,
    Ages,
}

/// What it leaves out of the view and the sliders stays as the step before had it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    #[serde(default)]
    pub caption: String,
    pub scene: Option<PresetKey>,
    pub zoom: Option<ZoomValue>,
    pub centre: Option<CentreValue>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub fit: bool,
    pub surface: Option<bool>,
    pub view: Option<ViewMode>,
    pub block: Option<BlockValue>,
    pub smooth: Option<bool>,
    pub afterglow: Option<AfterglowValue>,
    pub speed: Option<SpeedValue>,
    pub death: Option<ChanceValue>,
    pub onset: Option<u16>,
    pub full: Option<u16>,
    pub birth: Option<ChanceValue>,
    pub glide: Option<Seconds>,
    pub hold: Option<Seconds>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub pause: bool,
    /// Generations to take before pausing.
    pub advance: Option<u16>,
    pub slider: Option<Dial>,
    pub chart: Option<Chart>,
    pub map: Option<MapValue>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub lens: bool,
    /// Whether the lens shows each cell's fate, or only its count.
    pub answers: Option<bool>,
    /// Hide everything that would explain the picture.
    #[serde(default, skip_serializing_if = "is_false")]
    pub conceal: bool,
}

impl Waypoint {
    pub fn chances_after(&self, before: Chances) -> Chances {
        Chances {
            death: self.death.map_or(before.death, |death| death.0),
            onset: self.onset.unwrap_or(before.onset),
            full: self.full.unwrap_or(before.full),
            birth: self.birth.map_or(before.birth, |birth| birth.0),
        }
    }
}
