//! The user's overrides of what a file or a scene says.

use super::suffix::{Bounds, RuleAndBounds};
use super::{Chances, ErrorKind, Result, Setup, Size, Topology, error};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub size: Option<Size>,
    pub rule: Option<RuleAndBounds>,
    pub topology: Option<Topology>,
    pub shift: Option<(i64, i64)>,
    pub density: Option<f64>,
    pub landscape: bool,
    pub cells: Option<u64>,
    pub seed: Option<u64>,
    pub death: Option<f64>,
    pub birth: Option<f64>,
    pub onset: Option<u16>,
    pub full: Option<u16>,
    pub no_ages: bool,
}

impl Overrides {
    fn suffix(&self) -> Option<(Size, Topology)> {
        match self.rule?.bounds {
            Bounds::Finite(size, topology) => Some((size, topology)),
            _ => None,
        }
    }

    /// The size that was asked for, directly or in the rule's suffix.
    pub fn size(&self) -> Option<Size> {
        self.size.or(self.suffix().map(|(size, _)| size))
    }

    pub fn apply(&self, base: Setup) -> Result<Setup> {
        let size = self.size().unwrap_or(base.size);
        if let Some((declared, _)) = self.suffix().filter(|&(declared, _)| declared != size) {
            let error = error!(Usage, "the size is {size}, but the rule's suffix says {declared}");
            return Err(error.blaming(&["rule", "size"]));
        }
        let mut topology =
            self.topology.or(self.suffix().map(|(_, topology)| topology)).unwrap_or(base.topology);
        if let Some(shift) = self.shift {
            topology = topology
                .joined(size, shift)
                .map_err(|why| why.with_kind(ErrorKind::Usage).blaming(&["shift"]))?;
        }
        let chances = Chances {
            death: self.death.unwrap_or(base.chances.death),
            onset: self.onset.unwrap_or(base.chances.onset),
            full: self.full.unwrap_or(base.chances.full),
            birth: self.birth.unwrap_or(base.chances.birth),
        };
        let setup = Setup {
            size,
            topology,
            rule: self.rule.map_or(base.rule, |rule| rule.rule),
            chances,
            seed: self.seed.unwrap_or(base.seed),
            ages: !self.no_ages && (base.ages || chances.death > 0.0),
        };
        setup.checked().map_err(|why| why.with_kind(ErrorKind::Usage))
    }
}
