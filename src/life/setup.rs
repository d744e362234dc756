//! Everything about a universe except its cells and its generation.

use super::suffix::{Bounds, RuleAndBounds};
use super::{Cell, Chances, Result, Rule, Size, Topology, error};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    /// This is the size of the [arena](super::arena), and `origin` is the position of its top left.
    /// In a bounded universe that is (0, 0).
    pub size: Size,
    pub origin: Cell,
    pub topology: Topology,
    pub rule: Rule,
    pub chances: Chances,
    pub seed: u64,
    pub ages: bool,
}

impl Setup {
    /// Conway's rule on a torus, with ages and no chance.
    pub fn classic(size: Size) -> Self {
        Self {
            size,
            origin: (0, 0),
            topology: Topology::TORUS,
            rule: Rule::CONWAY,
            chances: Chances::default(),
            seed: 0,
            ages: true,
        }
    }

    /// Refuses what no engine can run, and makes the topology canonical.
    pub fn checked(self) -> Result<Self> {
        Size::checked(self.size.width.into(), self.size.height.into())?;
        self.chances.check()?;
        if !self.ages && self.chances.death > 0.0 {
            let error =
                error!(Invalid, "death by old age needs ages: keep ages on, or set death to 0");
            return Err(error.blaming(&["death", "ages"]));
        }
        if !self.is_bounded() && self.chances.birth > 0.0 {
            let error = error!(
                Invalid,
                "spontaneous birth needs a finite universe: choose a bounded topology, or set birth to 0"
            );
            return Err(error.blaming(&["birth", "topology"]));
        }
        let topology =
            self.topology.resized(self.size).map_err(|why| why.blaming(&["topology", "rule"]))?;
        let [is_wide, is_tall] = topology.open_axes();
        let origin =
            (if is_wide { self.origin.0 } else { 0 }, if is_tall { self.origin.1 } else { 0 });
        Ok(Self { topology, size: topology.fit(self.size), origin, ..self })
    }

    /// With a rule as it is spelled. A suffix must have this size, and sets the topology.
    pub fn with_rule(self, spelling: &str) -> Result<Self> {
        let RuleAndBounds { rule, bounds } = spelling.parse()?;
        match bounds {
            Bounds::Undeclared => Ok(Self { rule, ..self }),
            Bounds::Finite(size, topology) if size == self.size => {
                Ok(Self { rule, topology, origin: (0, 0), ..self })
            }
            _ => {
                Err(error!(Invalid, "the rule's suffix must have this grid's size, {}", self.size))
            }
        }
    }

    /// With as much of `chances` as it can have. Old age needs ages, and spontaneous birth needs edges.
    pub fn with_chances(self, chances: Chances) -> Self {
        let death = if self.ages { chances.death } else { 0.0 };
        let birth = if self.is_bounded() { chances.birth } else { 0.0 };
        Self { chances: Chances { death, birth, ..chances }, ..self }
    }

    /// Whether `other` holds the same kind of cells in the same memory, and so can be adopted in place.
    pub fn same_storage(&self, other: &Setup) -> bool {
        let storage = |setup: &Setup| (setup.space(), setup.size, setup.ages, setup.rule.states);
        storage(self) == storage(other)
    }

    /// Says how large it is, as in "80 × 60" or "a tube 68 cells round".
    pub fn extent_in_words(&self) -> String {
        match self.topology {
            Topology::Unbounded => "unbounded".into(),
            Topology::Tube { girth, is_joined: true, .. } => format!("a tube {girth} cells round"),
            Topology::Tube { girth, .. } => format!("a tube {girth} cells across"),
            _ => self.size.to_string(),
        }
    }

    /// The rule alone and the topology by name, unless only a suffix can tell its twist or offset.
    pub fn plainest_spelling(&self) -> (RuleAndBounds, Option<Topology>) {
        match self.topology.name().parse() == Ok(self.topology) {
            true => {
                (RuleAndBounds { rule: self.rule, bounds: Bounds::Undeclared }, Some(self.topology))
            }
            false => (self.rule_with_suffix(), None),
        }
    }

    /// The rule as Golly writes it: `B3/S23:T80,80`.
    pub fn rule_with_suffix(&self) -> RuleAndBounds {
        let bounds = match self.topology {
            Topology::Unbounded => Bounds::Undeclared,
            tube @ Topology::Tube { .. } => Bounds::Infinite(tube),
            bounded => Bounds::Finite(self.size, bounded),
        };
        RuleAndBounds { rule: self.rule, bounds }
    }
}
