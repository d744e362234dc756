//! The options that make a universe.

use crate::life::climate::Dab;
use std::sync::Arc;

use super::climate::{DABS, GROUND, GroundOrFile, WORDS};
use super::notation::{
    CHANCE, COUNT, DENSITY, FLAG, NEGATED_FLAG, Notation, RULE, SHIFT, SIZE, TOPOLOGY, whole,
};
use super::{Options, options};
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::{Chances, ErrorKind, MAX_AGE, Result, Setup, Size, Topology, error};

pub const ONSET: Notation<u16> = Notation::displayed("AGE", |text| whole(text, 0..=MAX_AGE - 1));
pub const FULL: Notation<u16> = Notation::displayed("AGE", |text| whole(text, 1..=MAX_AGE));

options! {
    /// A universe's size and laws, and the random cells that it starts with.
    pub struct UniverseOptions {
        /// Cells, as WxH or as N for a square [default: to suit the file, else 1024]
        size: Size = "size" in SIZE,
        /// A rule or its name, with or without a Golly suffix: B36/S23, B2-a/S12, 345/2/4, Seeds, B3/S23:K40*,20
        rule: RuleAndBounds = "rule" in RULE,
        /// torus, plane, klein, cross-surface, sphere or unbounded [default: unbounded for a pattern that names no grid, else torus]
        topology: Topology = "topology" in TOPOLOGY,
        /// The offset of the join
        shift: (i64, i64) = "shift" in SHIFT,
        /// Start from a random soup of this percentage [default: 35 with no file]
        density: f64 = "density" in DENSITY,
        /// Vary the soup's density from place to place: by the climate, if there is one
        landscape: bool = "landscape" in FLAG,
        /// Add exactly this many live cells at random; alone, to an empty grid
        cells: u64 = "cells" in COUNT,
        /// One seed gives one history [default: random]
        seed: u64 = "seed" in COUNT,
        /// The chance that a fully aged cell dies: 0.01, 1% or 1e-2 [default: 0]
        death: f64 = "death" in CHANCE,
        /// The chance that an empty cell comes alive by itself [default: 0]
        birth: f64 = "birth" in CHANCE,
        /// The age after which old age can kill [default: 200]
        onset: u16 = "onset" in ONSET,
        /// The age at which the chance of death stops rising [default: 1000]
        full: u16 = "full" in FULL,
        /// Give each place its share of death and birth: continents, gradient, none, or a picture in which white is fertile. It brings its own default chances
        climate: GroundOrFile = "climate" in GROUND,
        /// Make these words the climate
        climate_words: Arc<str> = "climate-text" in WORDS,
        /// Fertile and barren strokes over the climate, as the window's brush writes them
        climate_dabs: Arc<[Dab]> = "climate-strokes" in DABS,
        /// Keep no ages, to save memory and time
        ages: bool = "no-ages" in NEGATED_FLAG,
    }
}

impl UniverseOptions {
    /// Gives the options that [`Self::apply`] turns into `setup`, whatever they are applied to.
    /// An arena is no part of them.
    pub fn capture(setup: &Setup) -> Self {
        let (rule, topology) = setup.plainest_spelling();
        Self {
            size: setup.is_bounded().then_some(setup.size),
            rule: Some(rule),
            topology,
            seed: Some(setup.seed),
            ages: Some(setup.ages),
            ..Self::of_chances(setup.chances)
        }
    }

    pub fn of_chances(Chances { death, onset, full, birth }: Chances) -> Self {
        Self {
            death: Some(death),
            onset: Some(onset),
            full: Some(full),
            birth: Some(birth),
            ..Self::default()
        }
    }

    /// Keeps only the options that ask for random cells. A [`Setup`] holds all the others.
    pub fn random_cells(&self) -> Self {
        let &Self { density, landscape, cells, .. } = self;
        Self { density, landscape, cells, ..Self::default() }
    }

    /// Gives the options that make these random cells, and this climate if it can be had, under `setup`.
    /// In an unbounded universe the size says where the cells go.
    pub fn under(&self, setup: &Setup) -> Self {
        let size = self.size().map(|size| setup.topology.fit(size));
        let climate = self.asked_climate().ok().flatten().filter(|_| setup.is_bounded());
        Self::capture(setup)
            .or(Self { size, ..self.random_cells() })
            .with_climate(climate.unwrap_or_default())
    }

    /// Gives the topology that was asked for, directly or in the rule's suffix.
    pub fn topology(&self) -> Option<Topology> {
        self.topology.or(self.rule.and_then(|rule| rule.bounds.topology()))
    }

    /// An unbounded universe gets edges if a size, an offset, spontaneous birth or a climate is asked of it.
    fn topology_over(&self, base: Topology) -> Topology {
        match self.topology() {
            Some(chosen) => chosen,
            None if base.is_bounded() => base,
            None if self.size.is_some() || self.shift.is_some() => Topology::TORUS,
            None if self.birth > Some(0.0) || self.varied_ground().is_some() => base.of_the_arena(),
            None => base,
        }
    }

    fn suffix(&self) -> Option<(Size, Topology)> {
        match self.rule?.bounds {
            Bounds::Finite(size, topology) => Some((size, topology)),
            _ => None,
        }
    }

    /// Gives the size that was asked for, directly or in the rule's suffix.
    pub fn size(&self) -> Option<Size> {
        self.size.or(self.suffix().map(|(size, _)| size))
    }

    pub fn apply_to_chances(&self, base: Chances) -> Chances {
        Chances {
            death: self.death.unwrap_or(base.death),
            onset: self.onset.unwrap_or(base.onset),
            full: self.full.unwrap_or(base.full),
            birth: self.birth.unwrap_or(base.birth),
        }
    }

    /// A climate would do nothing without chances, so it brings its own to a universe that has none.
    fn default_chances(&self, base: Chances) -> Chances {
        let Some(ground) = self.varied_ground().filter(|_| base.is_classic()) else { return base };
        let usual = ground.usual_chances();
        let death = if self.ages == Some(false) { 0.0 } else { usual.death };
        let suits_the_ages = self.onset.unwrap_or(usual.onset) < self.full.unwrap_or(usual.full);
        let Chances { onset, full, .. } = if suits_the_ages { usual } else { base };
        Chances { death, onset, full, ..usual }
    }

    pub fn apply(&self, base: Setup) -> Result<Setup> {
        let size = self.size().unwrap_or(base.size);
        if let Some((declared, _)) = self.suffix().filter(|&(declared, _)| declared != size) {
            let error = error!(Usage, "the size is {size}, but the rule's suffix says {declared}");
            return Err(error.blaming(&["rule", "size"]));
        }
        let mut topology = self.topology_over(base.topology);
        if let Some(shift) = self.shift {
            topology = topology
                .joined(size, shift)
                .map_err(|why| why.with_kind(ErrorKind::Usage).blaming(&["shift"]))?;
        }
        if self.varied_ground().is_some() && !topology.is_bounded() {
            let error =
                error!(Usage, "a climate needs a finite universe: choose a bounded topology");
            return Err(error.blaming(&["topology", "rule"]));
        }
        let chances = self.apply_to_chances(self.default_chances(base.chances));
        let setup = Setup {
            size,
            origin: base.origin,
            topology,
            rule: self.rule.map_or(base.rule, |rule| rule.rule),
            chances,
            seed: self.seed.unwrap_or(base.seed),
            ages: self.ages.unwrap_or(base.ages || chances.death > 0.0),
        };
        setup.checked().map_err(|why| why.with_kind(ErrorKind::Usage))
    }
}
