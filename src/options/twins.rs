//! The options that split a universe into twins. Twin A is the universe itself, and these say how B differs.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::climate::{DABS, GROUND, GroundOrFile, WORDS};
use super::launch::GENERATIONS;
use super::notation::{CHANCE, COUNT, FLAG, Notation, RULE, TOPOLOGY, whole};
use super::universe::{FULL, ONSET};
use super::{Options, UniverseOptions, options};
use crate::life::climate::{Dab, Ground};
use crate::life::suffix::RuleAndBounds;
use crate::life::zone::FARTHEST;
use crate::life::{Cell, Climate, Context, Result, Setup, Topology, error, refuse};

/// Each flip has to wait for its cell to be read.
pub const MAX_FLIPS: usize = 100;

fn parse_cells(text: &str) -> Result<Arc<[Cell]>> {
    let numbers = text.split(',').map(|number| whole(number, -FARTHEST..=FARTHEST));
    match numbers.collect::<Result<Vec<i64>>>()?.as_chunks() {
        (pairs, []) if pairs.len() <= MAX_FLIPS => Ok(pairs.iter().map(|&[x, y]| (x, y)).collect()),
        _ => refuse!(
            Invalid,
            "expected an x and a y for each of up to {MAX_FLIPS} cells, such as 10,4"
        ),
    }
}

const CELLS: Notation<Arc<[Cell]>> = Notation {
    placeholder: "X,Y",
    parse: parse_cells,
    spell: |cells| Vec::from_iter(cells.iter().map(|(x, y)| format!("{x},{y}"))).join(","),
};

pub const SNAPSHOT: Notation<Arc<[u8]>> = Notation {
    placeholder: "BASE64",
    parse: |text| STANDARD.decode(text).map(Arc::from).map_err(|why| error!(Malformed, "{why}")),
    spell: |bytes| STANDARD.encode(bytes),
};

options! {
    /// Any of these asks for twins.
    pub struct TwinOptions {
        /// Split the universe into twins A and B, side by side. Any other option here does so too
        twins: bool = "twins" in FLAG,
        /// Show the cells in which the twins differ
        difference: bool = "difference" in FLAG,
        /// Run to this generation first, and split there
        at: u64 = "twin-at" in GENERATIONS,
        /// Flip these cells in twin B, each given by its x and its y
        flips: Arc<[Cell]> = "twin-flip" in CELLS,
        /// Twin B's own --death
        death: f64 = "twin-death" in CHANCE,
        /// Twin B's own --birth
        birth: f64 = "twin-birth" in CHANCE,
        /// Twin B's own --onset
        onset: u16 = "twin-onset" in ONSET,
        /// Twin B's own --full
        full: u16 = "twin-full" in FULL,
        /// Twin B's own --rule
        rule: RuleAndBounds = "twin-rule" in RULE,
        /// Twin B's own --topology
        topology: Topology = "twin-topology" in TOPOLOGY,
        /// Twin B's own --seed, for its chances
        seed: u64 = "twin-seed" in COUNT,
        /// Twin B's own --climate
        climate: GroundOrFile = "twin-climate" in GROUND,
        /// Twin B's own --climate-text
        climate_words: Arc<str> = "twin-climate-text" in WORDS,
        /// Twin B's own --climate-strokes
        climate_dabs: Arc<[Dab]> = "twin-climate-strokes" in DABS,
        /// Twin B as a snapshot, in place of all the above
        snapshot: Arc<[u8]> = "twin-snapshot" in SNAPSHOT,
    }
}

impl TwinOptions {
    /// Asks for twins that are alike.
    pub fn alike() -> Self {
        Self { twins: Some(true), ..Self::default() }
    }

    /// Gives the options that make twin B's laws out of twin A's.
    pub fn between([a, b]: [(&Setup, Climate); 2]) -> Self {
        let [first, second] = [a.0, b.0].map(UniverseOptions::capture);
        let mut laws = second.clone().differing_from(first);
        if laws.rule.is_some() || a.0.topology != b.0.topology {
            (laws.rule, laws.topology) = (second.rule, second.topology);
        }
        if a.1 != b.1 {
            // A climate would otherwise bring chances of its own.
            laws = laws
                .or(UniverseOptions::of_chances(b.0.chances))
                .or(UniverseOptions::of_climate(b.1));
        }
        Self::alike().with_laws(laws)
    }

    pub fn are_asked_for(&self) -> bool {
        self.twins.unwrap_or(*self != Self::default())
    }

    pub fn shows_difference(&self) -> bool {
        self.are_asked_for() && self.difference == Some(true)
    }

    /// Says whether twin B starts with other cells than A.
    pub fn changes_cells(&self) -> bool {
        self.flips.is_some() || self.snapshot.is_some()
    }

    pub fn laws(&self) -> UniverseOptions {
        let Self {
            death,
            birth,
            onset,
            full,
            rule,
            topology,
            seed,
            climate,
            climate_words,
            climate_dabs,
            ..
        } = self.clone();
        UniverseOptions {
            death,
            birth,
            onset,
            full,
            rule,
            topology,
            seed,
            climate,
            climate_words,
            climate_dabs,
            ..UniverseOptions::default()
        }
    }

    pub fn with_laws(self, laws: UniverseOptions) -> Self {
        let UniverseOptions {
            death,
            birth,
            onset,
            full,
            rule,
            topology,
            seed,
            climate,
            climate_words,
            climate_dabs,
            ..
        } = laws;
        Self {
            death,
            birth,
            onset,
            full,
            rule,
            topology,
            seed,
            climate,
            climate_words,
            climate_dabs,
            ..self
        }
    }

    pub fn read_climate_file(&mut self, read: impl FnOnce(&str) -> Result<Ground>) -> Result<()> {
        let mut laws = self.laws();
        laws.read_climate_file(read)?;
        self.climate = laws.climate;
        Ok(())
    }

    /// Gives twin B's laws, beside a twin A that has these.
    pub fn setup_beside(&self, a: &Setup) -> Result<Setup> {
        let b = self.laws().apply(*a).context("twin B")?.in_arena_of(a);
        if !b.same_space(a) {
            refuse!(
                Usage,
                "twin B must have the size of twin A, and edges only if that has: {}",
                a.extent_in_words()
            );
        }
        if let Some((x, y)) =
            self.flips.iter().flat_map(|flips| flips.iter()).find(|&&cell| !a.space().has(cell))
        {
            refuse!(Usage, "twin B has no cell ({x}, {y}) to flip: it is {}", a.extent_in_words());
        }
        Ok(b)
    }
}
