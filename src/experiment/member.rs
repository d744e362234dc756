//! One universe of an experiment, the settings that can be varied, and what comes of it.

use std::io::Write;

use crate::formats::plan::Plan;
use crate::life::moments::{Headcount, Moments};
use crate::life::{Chances, Result, Setup};
use crate::options::UniverseOptions;
use crate::options::notation::{CHANCE, spell_percent};

/// A run that stays below this density has collapsed. Ash has about 0.03, and a thin living population
/// over 0.01. Sparks that come to nothing have the density of the chance of birth.
pub const USUAL_COLLAPSE_DENSITY: f64 = 0.005;

/// A setting that an experiment can vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Death,
    Birth,
    Onset,
    Full,
    /// Of the starting soup, in percent.
    Density,
}

impl Parameter {
    /// In the order of the table's columns.
    pub const ALL: [Self; 5] = [Self::Death, Self::Birth, Self::Onset, Self::Full, Self::Density];

    pub fn label(self) -> &'static str {
        match self {
            Self::Death => "Old-age death",
            Self::Birth => "Spontaneous birth",
            Self::Onset => "Onset age",
            Self::Full => "Full age",
            Self::Density => "Starting density",
        }
    }

    /// Chances are spread out by ratios, and the rest by differences.
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Death | Self::Birth)
    }

    /// Part of the way between two values.
    pub fn between(self, [from, to]: [f64; 2], part: f64) -> f64 {
        if self.is_chance() { from * (to / from).powf(part) } else { from + (to - from) * part }
    }

    /// To `figures` significant figures, or to a whole age.
    pub fn rounded(self, value: f64, figures: usize) -> f64 {
        match self {
            Self::Onset | Self::Full => value.round(),
            _ => format!("{value:.*e}", figures - 1).parse().unwrap_or(value),
        }
    }

    /// Writes a value so that its option reads it back exactly.
    pub fn spell(self, value: f64) -> String {
        match self {
            Self::Density => spell_percent(value),
            Self::Death | Self::Birth => (CHANCE.spell)(value),
            Self::Onset | Self::Full => value.to_string(),
        }
    }

    /// Writes a value for people to read.
    pub fn show(self, value: f64) -> String {
        let text = self.spell(self.rounded(value, 3));
        if self == Self::Density && !text.ends_with('%') { text + "%" } else { text }
    }
}

/// One universe of an experiment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub setup: Setup,
    /// `None` if it does not start from a soup.
    pub percent: Option<f64>,
}

impl Member {
    pub fn get(&self, parameter: Parameter) -> Option<f64> {
        let Chances { death, onset, full, birth } = self.setup.chances;
        match parameter {
            Parameter::Death => Some(death),
            Parameter::Birth => Some(birth),
            Parameter::Onset => Some(onset.into()),
            Parameter::Full => Some(full.into()),
            Parameter::Density => self.percent,
        }
    }

    /// The member may then have an onset that is not below its full age.
    pub fn with(mut self, parameter: Parameter, value: f64) -> Self {
        let chances = &mut self.setup.chances;
        match parameter {
            Parameter::Death => chances.death = value,
            Parameter::Birth => chances.birth = value,
            Parameter::Onset => chances.onset = value as u16,
            Parameter::Full => chances.full = value as u16,
            Parameter::Density => self.percent = Some(value),
        }
        self
    }

    /// As [`Self::with`], but each age pushes the other ahead of it, as the sliders do.
    pub fn slid_to(self, parameter: Parameter, value: f64) -> Self {
        let mut member = self.with(parameter, value);
        let Chances { onset, full, .. } = &mut member.setup.chances;
        match parameter {
            Parameter::Full => *onset = (*onset).min(*full - 1),
            _ => *full = (*full).max(*onset + 1),
        }
        member
    }

    pub fn density(&self) -> Option<f64> {
        self.percent.map(|percent| percent / 100.0)
    }

    /// Gives the options of a member that starts from a plain soup.
    pub fn options(&self) -> UniverseOptions {
        let density = Some(self.density().unwrap_or(0.0));
        UniverseOptions { density, ..UniverseOptions::capture(&self.setup) }
    }

    pub fn plan(&self) -> Result<Plan> {
        Plan::from_nothing(&self.options())
    }
}

/// What has come of a member so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub member: Member,
    pub generation: u64,
    pub population: u64,
    /// Over the generations that count.
    pub means: Moments,
    /// As for `senesce run`, nothing is extinct while there is spontaneous birth.
    pub extinct_at: Option<u64>,
    /// From this generation on, the density has always been below `collapse_density`.
    pub collapsed_at: Option<u64>,
    pub collapse_density: f64,
}

impl Outcome {
    /// The columns are a public contract.
    pub const CSV_HEADING: &str = "death,birth,onset,full,start_density,seed,generation,population,mean_density,sd_density,mean_age,extinct_at,rule,collapsed_at\n";

    /// The means are those of the start, until the caller takes others.
    pub(super) fn starting(
        member: Member,
        generation: u64,
        start: Headcount,
        collapse_density: f64,
    ) -> Self {
        let means = start.into();
        let mut outcome = Self {
            member,
            generation,
            population: 0,
            means,
            extinct_at: None,
            collapsed_at: None,
            collapse_density,
        };
        outcome.observe(generation, start);
        outcome
    }

    pub(super) fn observe(&mut self, generation: u64, headcount: Headcount) {
        self.generation = generation;
        self.population = headcount.population;
        let is_empty = headcount.population == 0 && !headcount.has_dying_cells;
        if is_empty && self.member.setup.chances.birth == 0.0 {
            self.extinct_at.get_or_insert(generation);
        }
        let density = headcount.population as f64 / self.member.setup.size.cells() as f64;
        let is_below = density < self.collapse_density;
        self.collapsed_at = is_below.then(|| self.collapsed_at.unwrap_or(generation));
    }

    pub fn mean_density(&self) -> f64 {
        self.means.mean_population() / self.member.setup.size.cells() as f64
    }

    pub fn csv_row(&self) -> String {
        let Self { member, generation, population, means, extinct_at, collapsed_at, .. } = self;
        let when = |generation: &Option<u64>| {
            generation.map(|generation| generation.to_string()).unwrap_or_default()
        };
        let spell = |parameter: Parameter| {
            member.get(parameter).map(|value| parameter.spell(value)).unwrap_or_default()
        };
        // A suffix has a comma, and no rule has a quotation mark.
        format!(
            "{},{},{generation},{population},{},{},{},{},\"{}\",{}\n",
            Parameter::ALL.map(spell).join(","),
            member.setup.seed,
            self.mean_density(),
            means.population_deviation() / member.setup.size.cells() as f64,
            means.mean_age().map(|age| age.to_string()).unwrap_or_default(),
            when(extinct_at),
            member.setup.rule_with_suffix(),
            when(collapsed_at),
        )
    }

    pub fn write_csv(outcomes: &[Self], out: &mut dyn Write) -> Result<()> {
        let rows: String = outcomes.iter().map(Self::csv_row).collect();
        Ok(write!(out, "{}{rows}", Self::CSV_HEADING)?)
    }
}
