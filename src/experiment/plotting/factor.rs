//! A setting with the values that it takes in one sweep.

use std::collections::HashMap;

use crate::experiment::axis::Axis;
use crate::experiment::member::{Member, Outcome, Parameter};
use crate::experiment::setting::Setting;

/// A figure has no room to tell more values than this apart, so it shows an even choice of them.
const MOST_LEVELS: usize = 400;

/// A setting and its levels, which are the values that it takes.
pub struct Factor {
    pub setting: Setting,
    /// Each level has a member to stand for it. Numbers ascend, and names come as they were given.
    pub levels: Vec<Member>,
    indices: HashMap<Option<String>, usize>,
}

impl Factor {
    pub fn of(setting: Setting, outcomes: &[Outcome]) -> Self {
        let mut seen = std::collections::HashSet::new();
        let members = outcomes.iter().map(|outcome| outcome.member);
        let mut levels =
            Vec::from_iter(members.filter(|member| seen.insert(setting.spell(member))));
        let number = |member: &Member| setting.number(member).unwrap_or_default();
        levels.sort_by(|a, b| number(a).total_cmp(&number(b)));
        let levels =
            Vec::from_iter(levels.iter().copied().step_by(levels.len().div_ceil(MOST_LEVELS)));
        let indices = levels.iter().map(|member| setting.spell(member)).zip(0..).collect();
        Self { setting, levels, indices }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.setting, Setting::Number(_))
    }

    /// Gives the index of the member's level, unless that has been left out.
    pub fn level_of(&self, member: &Member) -> Option<usize> {
        self.indices.get(&self.setting.spell(member)).copied()
    }

    /// Gives what stands for each level on the factor's axis.
    pub fn values(&self) -> Vec<f64> {
        let value =
            |(index, member): (usize, &Member)| self.setting.number(member).unwrap_or(index as f64);
        self.levels.iter().enumerate().map(value).collect()
    }

    pub fn axis(&self) -> Axis {
        let label = self.setting.label();
        match self.setting {
            Setting::Number(parameter) => {
                let unit = match parameter {
                    Parameter::Death | Parameter::Birth => "chance in each generation",
                    Parameter::Onset | Parameter::Full => "generations",
                    Parameter::Density => "%",
                };
                Axis::suiting(&format!("{label} ({unit})"), &self.values())
            }
            named => {
                Axis::named(label, self.levels.iter().filter_map(|member| named.spell(member)))
            }
        }
    }
}
