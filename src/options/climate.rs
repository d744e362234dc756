//! How a climate is asked for.

use std::sync::Arc;

use super::UniverseOptions;
use super::notation::Notation;
use crate::life::climate::{Dab, Ground};
use crate::life::errors::quoted;
use crate::life::{Climate, Result, error};

/// The value of `climate`. Whoever can open files puts the picture in place of its name.
#[derive(Clone, Debug, PartialEq)]
pub enum GroundOrFile {
    Ground(Ground),
    File(Arc<str>),
}

pub const GROUND: Notation<GroundOrFile> = Notation {
    placeholder: "NAME|FILE",
    parse: |text| {
        Ground::read(text)
            .map_or(Ok(GroundOrFile::File(text.into())), |read| read.map(GroundOrFile::Ground))
    },
    spell: |value| match value {
        GroundOrFile::Ground(ground) => ground.to_string(),
        GroundOrFile::File(name) => name.to_string(),
    },
};

pub const WORDS: Notation<Arc<str>> =
    Notation::displayed("WORDS", |text| Ground::of_words(text).map(|_| text.into()));

pub const DABS: Notation<Arc<[Dab]>> =
    Notation { placeholder: "STROKES", parse: Dab::read_all, spell: |dabs| Dab::spell_all(&dabs) };

impl UniverseOptions {
    /// Gives the options that ask for this climate, even if it is none.
    pub fn of_climate(Climate { ground, dabs }: Climate) -> Self {
        let painted = Self { climate_dabs: (!dabs.is_empty()).then_some(dabs), ..Self::default() };
        match ground {
            Ground::Words(words) => Self { climate_words: Some(words), ..painted },
            ground => Self { climate: Some(GroundOrFile::Ground(ground)), ..painted },
        }
    }

    /// Puts `climate` in place of whichever these options ask for. An even one is left unsaid.
    pub fn with_climate(self, climate: Climate) -> Self {
        let asked = if climate.is_even() { Self::default() } else { Self::of_climate(climate) };
        Self {
            climate: asked.climate,
            climate_words: asked.climate_words,
            climate_dabs: asked.climate_dabs,
            ..self
        }
    }

    /// Gives the climate that is asked for, if any is. It fails if that is a file which has not been read.
    pub fn asked_climate(&self) -> Result<Option<Climate>> {
        let ground = match (&self.climate, &self.climate_words) {
            (Some(_), Some(_)) => {
                let error = error!(Usage, "climate and climate-text cannot go together");
                return Err(error.blaming(&["climate-text"]));
            }
            (Some(GroundOrFile::File(name)), None) => {
                let error = error!(
                    Usage,
                    "no picture can be fetched here, so expected none, continents or gradient, not {}",
                    quoted(name)
                );
                return Err(error.blaming(&["climate"]));
            }
            (Some(GroundOrFile::Ground(ground)), None) => ground.clone(),
            (None, Some(words)) => Ground::Words(words.clone()),
            (None, None) if self.climate_dabs.is_some() => Ground::Even,
            (None, None) => return Ok(None),
        };
        Ok(Some(Climate { ground, dabs: self.climate_dabs.clone().unwrap_or_default() }))
    }

    /// Gives the ground of a climate that varies. A file that has not been read counts as an even one.
    pub fn varied_ground(&self) -> Option<Ground> {
        let Ok(climate) = self.asked_climate() else { return Some(Ground::Even) };
        climate.filter(|climate| !climate.is_even()).map(|climate| climate.ground)
    }

    /// Puts what `read` makes of the climate's file in place of its name.
    pub fn read_climate_file(&mut self, read: impl FnOnce(&str) -> Result<Ground>) -> Result<()> {
        if let Some(GroundOrFile::File(name)) = &self.climate {
            self.climate = Some(GroundOrFile::Ground(read(name)?));
        }
        Ok(())
    }
}
