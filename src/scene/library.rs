//! The classic patterns that come with the program.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::formats::{self, ReadOptions};
use crate::life::{Pattern, Result};

/// What a pattern does when it runs by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Behaviour {
    StillLife,
    Oscillator {
        period: u64,
    },
    /// Moves by `displacement` cells in each period.
    Spaceship {
        period: u64,
        displacement: [i64; 2],
    },
    /// Fires one glider in each period.
    Gun {
        period: u64,
    },
    /// Moves as a spaceship does, and leaves debris behind.
    Puffer {
        period: u64,
        displacement: [i64; 2],
    },
    /// Moves as a spaceship does, and fires one glider in each period.
    Rake {
        period: u64,
        displacement: [i64; 2],
    },
    /// Grows ever faster.
    Breeder,
    /// Turns a glider aside. The pattern includes one that is on its way in, to show where to aim.
    Reflector {
        period: u64,
    },
    /// A still life that destroys a glider, and recovers.
    Eater,
    /// Settles at generation `lifespan` with `population` cells, escaping gliders included.
    Methuselah {
        lifespan: u64,
        population: u64,
    },
}

impl Behaviour {
    /// Says whether the pattern is one object.
    pub fn comes_back(self) -> bool {
        matches!(
            self,
            Self::StillLife | Self::Eater | Self::Oscillator { .. } | Self::Spaceship { .. }
        )
    }
}

/// One pattern of the library.
#[derive(Debug, Deserialize)]
pub struct Entry {
    pub name: String,
    pub discoverer: Option<String>,
    #[serde(flatten)]
    pub behaviour: Behaviour,
    rle: String,
}

#[derive(Deserialize)]
struct Library {
    pattern: Vec<Entry>,
}

pub fn entries() -> &'static [Entry] {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/patterns.toml"))
            .expect("a test parses the library")
    });
    &LIBRARY.pattern
}

pub fn find(name: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

/// The entries, with their indices, that have every word of `query` in their name, summary or
/// credit. Those that have them all in the name come first.
pub fn search(query: &str) -> Vec<(usize, &'static Entry)> {
    let query = query.to_lowercase();
    let has_all =
        |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let describes = |entry: &Entry| {
        let credit = entry.discoverer.as_deref().unwrap_or("");
        has_all(&format!("{} {} {credit}", entry.name, entry.summary()))
    };
    let mut found: Vec<_> =
        entries().iter().enumerate().filter(|(_, entry)| describes(entry)).collect();
    found.sort_by_key(|(_, entry)| !has_all(&entry.name));
    found
}

impl Entry {
    pub fn pattern(&self) -> Result<Pattern> {
        Ok(formats::parse(&self.rle, &ReadOptions::default())?.pattern)
    }

    pub fn summary(&self) -> String {
        let moving = |kind: &str, period: u64, [x, y]: [i64; 2]| {
            format!("{kind}, moves {} in {period} generations", x.abs().max(y.abs()))
        };
        match self.behaviour {
            Behaviour::StillLife => "Still life".into(),
            Behaviour::Oscillator { period } => format!("Oscillator, period {period}"),
            Behaviour::Spaceship { period, displacement } => {
                moving("Spaceship", period, displacement)
            }
            Behaviour::Puffer { period, displacement } => moving("Puffer", period, displacement),
            Behaviour::Rake { period, displacement } => moving("Rake", period, displacement),
            Behaviour::Breeder => "Breeder, grows with the square of time".into(),
            Behaviour::Reflector { period: 1 } => "Reflector, with a glider".into(),
            Behaviour::Reflector { period } => format!("Reflector, period {period}, with a glider"),
            Behaviour::Eater => "Still life, eats gliders".into(),
            Behaviour::Gun { period } => format!("Gun, period {period}"),
            Behaviour::Methuselah { lifespan, population: 0 } => {
                format!("Methuselah, dies at {lifespan}")
            }
            Behaviour::Methuselah { lifespan, population } => {
                format!("Methuselah, {population} cells at {lifespan}")
            }
        }
    }
}
