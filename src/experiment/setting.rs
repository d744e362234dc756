//! Everything that the members of a sweep can differ in, apart from their seeds.

use super::member::{Member, Parameter};

/// A setting of a member. Those that are not numbers need universes of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Number(Parameter),
    Size,
    Topology,
    Rule,
}

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> {
        let numbers = Parameter::ALL.into_iter().map(Self::Number);
        numbers.chain([Self::Size, Self::Topology, Self::Rule])
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Number(parameter) => parameter.label(),
            Self::Size => "Size",
            Self::Topology => "Topology",
            Self::Rule => "Rule",
        }
    }

    pub fn number(self, member: &Member) -> Option<f64> {
        if let Self::Number(parameter) = self { member.get(parameter) } else { None }
    }

    /// Writes the member's value in full, so that two values are never written alike.
    pub fn spell(self, member: &Member) -> Option<String> {
        let setup = member.setup;
        Some(match self {
            Self::Number(Parameter::Density) => format!("{}%", member.percent?),
            Self::Number(parameter) => parameter.spell(member.get(parameter)?),
            Self::Size => setup.size.to_string(),
            Self::Topology => match setup.topology.shift() {
                (0, 0) => setup.topology.description().into(),
                (x, y) => format!("{}, offset {x},{y}", setup.topology.description()),
            },
            Self::Rule => setup.rule.to_string(),
        })
    }

    /// Writes the member's value so that it can be understood with no label beside it.
    pub fn describe(self, member: &Member) -> Option<String> {
        let value = self.spell(member)?;
        Some(match self {
            Self::Number(_) => format!("{} {value}", self.label().to_lowercase()),
            Self::Size | Self::Topology | Self::Rule => value,
        })
    }
}

/// Describes the member by each setting that `is_wanted`, with its universe first.
pub fn describe(member: &Member, is_wanted: impl Fn(Setting) -> bool) -> Vec<String> {
    let numbers = Parameter::ALL.map(Setting::Number);
    let settings = [Setting::Rule, Setting::Size, Setting::Topology].into_iter().chain(numbers);
    let wanted = settings.filter(|&setting| is_wanted(setting));
    wanted.filter_map(|setting| setting.describe(member)).collect()
}
