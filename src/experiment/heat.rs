//! Outcomes laid out over two settings, ready to be drawn.

use strum::{Display, VariantArray};

use super::member::{Outcome, Parameter};

/// What a map shows of each member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Measure {
    /// Its cells.
    #[default]
    Living,
    Density,
    Age,
    Extinction,
}

impl Measure {
    pub fn label(self) -> &'static str {
        match self {
            Self::Living => "Living",
            Self::Density => "Mean density",
            Self::Age => "Mean age",
            Self::Extinction => "Time to extinction",
        }
    }

    /// Density is in percent.
    pub fn of(self, outcome: &Outcome) -> Option<f64> {
        match self {
            Self::Living | Self::Density => Some(100.0 * outcome.mean_density()),
            Self::Age => outcome.means.mean_age(),
            Self::Extinction => outcome.extinct_at.map(|generation| generation as f64),
        }
    }

    pub fn show(self, value: Option<f64>) -> String {
        match (self, value) {
            (Self::Extinction, None) => "alive".into(),
            (_, None) => "none".into(),
            (Self::Living | Self::Density, Some(percent)) => {
                format!("{percent:.*}%", if percent < 1.0 { 2 } else { 1 })
            }
            (Self::Age, Some(age @ ..100.0)) => format!("{age:.1}"),
            (_, Some(generations)) => format!("{generations:.0}"),
        }
    }
}

/// One measure over two settings.
pub struct HeatMap {
    pub measure: Measure,
    /// What all the members have in common.
    pub subtitle: String,
    /// Across and up.
    pub axes: [(Parameter, Vec<f64>); 2],
    /// Row by row, from the bottom. The outer `None` is a place with no member.
    pub values: Vec<Option<Option<f64>>>,
}

/// The members that share one place on a heat map.
#[derive(Clone, Default)]
struct Place {
    members: u32,
    /// This many of them have a value, and these add up to `sum`.
    valued: u32,
    sum: f64,
}

impl HeatMap {
    /// Members that share a place are averaged. There is at least one, and `when` says over which generations.
    pub fn new(
        outcomes: &[Outcome],
        parameters: [Parameter; 2],
        measure: Measure,
        when: &str,
    ) -> Self {
        let value_of =
            |outcome: &Outcome, parameter: Parameter| outcome.member.get(parameter).unwrap_or(0.0);
        let axes = parameters.map(|parameter| {
            let mut values: Vec<f64> =
                outcomes.iter().map(|outcome| value_of(outcome, parameter)).collect();
            values.sort_by(f64::total_cmp);
            values.dedup();
            (parameter, values)
        });
        let mut places = vec![Place::default(); axes[0].1.len() * axes[1].1.len()];
        for outcome in outcomes {
            let [x, y] = axes.each_ref().map(|(parameter, values)| {
                values.partition_point(|&value| value < value_of(outcome, *parameter))
            });
            let place = &mut places[y * axes[0].1.len() + x];
            place.members += 1;
            if let Some(value) = measure.of(outcome) {
                place.valued += 1;
                place.sum += value;
            }
        }
        let most = places.iter().map(|place| place.members).max().unwrap_or(1);
        let mean = |Place { members, valued, sum }| {
            (members > 0).then(|| (valued > 0).then(|| sum / f64::from(valued)))
        };
        Self {
            measure,
            subtitle: describe(outcomes, parameters, most, when),
            axes,
            values: places.into_iter().map(mean).collect(),
        }
    }
}

pub(super) fn describe(
    outcomes: &[Outcome],
    axes: [Parameter; 2],
    members_a_place: u32,
    when: &str,
) -> String {
    let first = outcomes[0].member;
    let shared = Parameter::ALL
        .into_iter()
        .filter(|parameter| !axes.contains(parameter))
        .filter_map(|parameter| {
            let value = first.get(parameter).filter(|&value| {
                outcomes.iter().all(|outcome| outcome.member.get(parameter) == Some(value))
            })?;
            Some(format!("{} {}", parameter.label().to_lowercase(), parameter.show(value)))
        });
    let setup = first.setup;
    let universe = format!("{}, {} {}", setup.rule, setup.size, setup.topology.description());
    let averaged = (members_a_place > 1).then(|| format!("mean of {members_a_place} runs"));
    [universe]
        .into_iter()
        .chain(shared)
        .chain([when.into()])
        .chain(averaged)
        .collect::<Vec<_>>()
        .join(", ")
}
