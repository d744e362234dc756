//! One step of a tour, as a scene file has it.

use glam::DVec2;
use strum::{Display, VariantArray};

use super::presets;
use crate::experiment::measure::Measure;
use crate::life::engine::MAX_GENERATIONS;
use crate::options::notation::{FLAG, Notation, number, one_of, whole};
use crate::options::{TwinOptions, UniverseOptions, ViewOptions, options};

/// A slider that a step can show at stage size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum StepSlider {
    Death,
    Birth,
}

/// One of the live charts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Chart {
    Population,
    Causes,
    Ages,
    /// The number of cells in which twins differ.
    Difference,
}

const PRESET: Notation<&str> = Notation::displayed("NAME", presets::key_like);
const GENERATIONS: Notation<u16> = Notation::displayed("N", |text| whole(text, 0..=u16::MAX));
const GENERATION: Notation<u64> = Notation::displayed("N", |text| whole(text, 0..=MAX_GENERATIONS));
const SECONDS: Notation<f64> =
    Notation::displayed("SECONDS", |text| number(text, 0.0..=3600.0, "seconds from 0 to 3600"));
const MAP: Notation<Measure> = Notation::displayed("NAME", |text| match text {
    "true" => Ok(Measure::Living),
    _ => one_of(text, Measure::VARIANTS),
});

options! {
    /// The options that only a step has. No step passes them on to the next.
    #[derive(Copy)]
    pub struct Staging {
        /// The key of a preset to cut to
        scene: &'static str = "scene" in PRESET,
        /// Show exactly the cells of this generation of the scene
        generation: u64 = "generation" in GENERATION,
        /// The seconds that the camera takes to get there
        glide: f64 = "glide" in SECONDS,
        /// The seconds that a tour which plays by itself then waits
        hold: f64 = "hold" in SECONDS,
        /// The generations to take before pausing
        advance: u16 = "advance" in GENERATIONS,
        /// A slider to show
        slider: StepSlider = "slider" in Notation::<StepSlider>::choice(),
        /// A chart to show
        chart: Chart = "chart" in Notation::<Chart>::choice(),
        /// Show the map of outcomes, coloured by this
        map: Measure = "map" in MAP,
        /// Show the rule lens
        lens: bool = "lens" in FLAG,
        /// Let the lens show each cell's fate, and not only its count
        answers: bool = "answers" in FLAG,
        /// Hide everything that would explain the picture
        conceal: bool = "conceal" in FLAG,
        /// Ask the audience for a word, and make that the climate
        ask: bool = "ask" in FLAG,
    }
}

/// A ring round some cells, a label beside them, or both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    /// This is a position in cells.
    pub at: DVec2,
    /// This is in cells, and 0 for no ring.
    pub radius: f64,
    pub label: String,
}

/// What a step leaves out of its view and its laws stays as the step before had it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub caption: String,
    /// These are for the speaker.
    pub notes: String,
    /// The step cuts to the scene's universe of this name. An empty name is the scene itself.
    pub universe: Option<String>,
    pub marks: Vec<Mark>,
    pub view: ViewOptions,
    /// A step may set only the chances and the climate among these options.
    pub laws: UniverseOptions,
    /// No step passes these on to the next.
    pub twins: TwinOptions,
    pub staging: Staging,
}

impl Step {
    /// Says whether it names a universe, and so starts from that one's own view and laws.
    pub fn cuts(&self) -> bool {
        self.universe.is_some() || self.staging.scene.is_some()
    }
}
