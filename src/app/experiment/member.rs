//! One universe of an experiment, the settings that can be varied, and what comes of it.

use std::io::Write;

use crate::life::moments::Moments;
use crate::life::{Chances, Result, Setup};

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

    /// So that its option reads back exactly this value.
    pub fn spell(self, value: f64) -> String {
        match self {
            // A bare 0.5 could be a half, or half a per cent.
            Self::Density if value > 0.0 && value < 1.0 => format!("{value}%"),
            _ if value > 0.0 && value < 1e-3 => format!("{value:e}"),
            _ => value.to_string(),
        }
    }

    /// For people.
    pub fn show(self, value: f64) -> String {
        let text = self.spell(self.rounded(value, 3));
        if self == Self::Density && !text.ends_with('%') { text + "%" } else { text }
    }
}

/// The percentage that was given for a density.
pub fn percent_of(density: f64) -> f64 {
    let short = (density * 1e14).round() / 1e12;
    if short / 100.0 == density { short } else { density * 100.0 }
}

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

    /// It may then have an onset that is not below its full age.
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

    pub fn density(&self) -> Option<f64> {
        self.percent.map(|percent| percent / 100.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub member: Member,
    pub generation: u64,
    pub population: u64,
    /// Over the generations that count.
    pub means: Moments,
    /// As for `senesce run`, nothing is extinct while there is spontaneous birth.
    pub extinct_at: Option<u64>,
}

impl Outcome {
    /// The columns are a public contract.
    pub const CSV_HEADING: &str = "death,birth,onset,full,start_density,seed,generation,population,mean_density,sd_density,mean_age,extinct_at\n";

    pub fn mean_density(&self) -> f64 {
        self.means.mean_population() / self.member.setup.size.cells() as f64
    }

    pub fn csv_row(&self) -> String {
        let Self { member, generation, population, means, extinct_at } = self;
        let spell = |parameter: Parameter| {
            member.get(parameter).map(|value| parameter.spell(value)).unwrap_or_default()
        };
        format!(
            "{},{},{generation},{population},{},{},{},{}\n",
            Parameter::ALL.map(spell).join(","),
            member.setup.seed,
            self.mean_density(),
            means.population_deviation() / member.setup.size.cells() as f64,
            means.mean_age().map(|age| age.to_string()).unwrap_or_default(),
            extinct_at.map(|generation| generation.to_string()).unwrap_or_default(),
        )
    }

    pub fn write_csv(outcomes: &[Self], out: &mut dyn Write) -> Result<()> {
        let rows: String = outcomes.iter().map(Self::csv_row).collect();
        Ok(write!(out, "{}{rows}", Self::CSV_HEADING)?)
    }
}
