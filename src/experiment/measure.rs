//! The numbers that a map or a figure can show of an outcome.

use strum::{Display, VariantArray};

use super::member::Outcome;

/// What is shown of each member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Measure {
    /// Its cells.
    #[default]
    Living,
    Density,
    Age,
    Survival,
    Collapse,
    Extinction,
}

impl Measure {
    pub const NUMBERS: &[Self] = Self::VARIANTS.split_at(1).1;

    pub fn label(self) -> &'static str {
        match self {
            Self::Living => "Living",
            Self::Density => "Mean density",
            Self::Age => "Mean age",
            Self::Survival => "Survival",
            Self::Collapse => "Time to collapse",
            Self::Extinction => "Time to extinction",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Living | Self::Density => "% of cells alive",
            Self::Survival => "% of seeds",
            Self::Age | Self::Collapse | Self::Extinction => "generations",
        }
    }

    /// Density and survival are in percent, so the mean of several members' survival is their share.
    pub fn of(self, outcome: &Outcome) -> Option<f64> {
        match self {
            Self::Living | Self::Density => Some(100.0 * outcome.mean_density()),
            Self::Age => outcome.means.mean_age(),
            Self::Survival => Some(if outcome.collapsed_at.is_none() { 100.0 } else { 0.0 }),
            Self::Collapse => outcome.collapsed_at.map(|generation| generation as f64),
            Self::Extinction => outcome.extinct_at.map(|generation| generation as f64),
        }
    }

    pub fn show(self, value: Option<f64>) -> String {
        match (self, value) {
            (Self::Collapse | Self::Extinction, None) => "alive".into(),
            (_, None) => "none".into(),
            (Self::Living | Self::Density, Some(percent)) => {
                format!("{percent:.*}%", if percent < 1.0 { 2 } else { 1 })
            }
            (Self::Survival, Some(percent)) => format!("{percent:.0}%"),
            (Self::Age, Some(age @ ..100.0)) => format!("{age:.1}"),
            (_, Some(generations)) => format!("{generations:.0}"),
        }
    }
}
