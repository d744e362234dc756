//! Everything about a universe except its cells and its generation.

use super::suffix::{Bounds, RuleAndBounds};
use super::{Chances, Result, Rule, Size, Topology, error};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub size: Size,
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
        let topology = self.topology.resized(self.size);
        Ok(Self { topology: topology.map_err(|why| why.blaming(&["topology", "rule"]))?, ..self })
    }

    /// With a rule as it is spelled. A suffix must have this size, and sets the topology.
    pub fn with_rule(self, spelling: &str) -> Result<Self> {
        let RuleAndBounds { rule, bounds } = spelling.parse()?;
        match bounds {
            Bounds::Undeclared => Ok(Self { rule, ..self }),
            Bounds::Finite(size, topology) if size == self.size => {
                Ok(Self { rule, topology, ..self })
            }
            _ => {
                Err(error!(Invalid, "the rule's suffix must have this grid's size, {}", self.size))
            }
        }
    }

    /// With as much of `chances` as it can have: without ages, nothing dies of old age.
    pub fn with_chances(self, chances: Chances) -> Self {
        let death = if self.ages { chances.death } else { 0.0 };
        Self { chances: Chances { death, ..chances }, ..self }
    }

    /// Whether `other` holds the same kind of cells in the same memory, and so can be adopted in place.
    pub fn same_storage(&self, other: &Setup) -> bool {
        (self.size, self.ages, self.rule.states) == (other.size, other.ages, other.rule.states)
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
        RuleAndBounds { rule: self.rule, bounds: Bounds::Finite(self.size, self.topology) }
    }
}
