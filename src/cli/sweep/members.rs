//! Turns the lists of a sweep into its members.

use std::io;

use tempfile::NamedTempFile;

use crate::cli::args::{SweepArguments, SweptSettings};
use crate::cli::terminal::{notice, shown_work};
use crate::experiment::member::{Member, Parameter};
use crate::experiment::series::MAX_MEMBERS;
use crate::formats::plan::Plan;
use crate::life::soup::percent_of;
use crate::life::{Context, ErrorKind, Result, Setup, refuse};
use crate::options::UniverseOptions;
use crate::scene::source::Source;

/// Members that have one size, rule and topology, and so can step together.
pub struct Family {
    pub source: Source,
    /// There is at least one.
    pub members: Vec<Member>,
}

/// A list that is not given leaves its setting to the file, or to the default.
fn choices<T: Copy>(list: &[T]) -> Vec<Option<T>> {
    if list.is_empty() { vec![None] } else { list.iter().copied().map(Some).collect() }
}

impl SweptSettings {
    /// Lists the numbers that were given, in the order of the table's columns.
    fn numbers(&self) -> Vec<(Parameter, &[f64])> {
        let all = Parameter::ALL.into_iter().zip([
            &self.death,
            &self.birth,
            &self.onset,
            &self.full,
            &self.density,
        ]);
        all.filter_map(|(parameter, series)| Some((parameter, series.as_ref()?.0.as_slice())))
            .collect()
    }

    /// Counts the combinations, which may be too many for any whole number.
    fn count(&self) -> f64 {
        let numbers = self.numbers().into_iter().map(|(_, values)| values.len());
        let lengths = numbers.chain([self.rule.len(), self.size.len(), self.topology.len()]);
        lengths.map(|length| length.max(1) as f64).product()
    }

    /// Gives `shared` with each combination of a rule, a size and a topology.
    fn universes(&self, shared: &UniverseOptions) -> Vec<UniverseOptions> {
        // With any density at all there is a soup, which each member then has at its own.
        let density = self.density.as_ref().map(|series| series.0[0] / 100.0);
        let mut all = Vec::new();
        for rule in choices(&self.rule) {
            for size in choices(&self.size) {
                for topology in choices(&self.topology) {
                    all.push(UniverseOptions { rule, size, topology, density, ..shared.clone() });
                }
            }
        }
        all
    }
}

/// Gives every family, and at least one. All have the same seeds, and every mistake is found before any is run.
pub fn families(arguments: &mut SweepArguments) -> Result<Vec<Family>> {
    let count = arguments.settings.count() * arguments.seeds as f64;
    if count > MAX_MEMBERS as f64 {
        refuse!(Usage, "that is {count:.0} members, and a sweep can have at most {MAX_MEMBERS}");
    }
    let universes = arguments.settings.universes(&arguments.universe.options.0);
    let is_piped = arguments.universe.file.is_some() && arguments.universe.path().is_none();
    // Each family reads the input for itself, and a pipe can be read only once.
    let copy = (is_piped && universes.len() > 1).then(copy_standard_input).transpose()?;
    let given = arguments.universe.file.clone();
    arguments.universe.file = copy.as_ref().map(|copy| copy.path().into()).or(given.clone());

    let mut families: Vec<Family> = Vec::new();
    for options in universes {
        let seed = families.first().map(|first| first.source.plan.setup.seed).or(options.seed);
        let options = UniverseOptions { seed, ..options };
        let mut source = arguments.universe.source(&options, true, &shown_work("loaded"))?;
        if !source.plan.setup.is_bounded() {
            refuse!(Usage, "a sweep needs a bounded universe: give --size, or another --topology");
        }
        source.plan.setup.ages = options.ages != Some(false);
        if families.iter().all(|family| family.source.plan.setup != source.plan.setup) {
            let members = members(arguments, &source.plan, families.is_empty())?;
            families.push(Family { source, members });
        }
    }
    arguments.universe.file = given;
    Ok(families)
}

fn copy_standard_input() -> Result<NamedTempFile> {
    let mut copy = NamedTempFile::new()?;
    let copied: Result<u64> = io::copy(&mut io::stdin(), &mut copy).map_err(Into::into);
    copied.context("cannot read standard input").map(|_| copy)
}

/// Gives every combination of the numbers, with the seeds changing fastest. Only the first family remarks on any that are left out.
fn members(arguments: &SweepArguments, plan: &Plan, is_first: bool) -> Result<Vec<Member>> {
    let percent = plan.soup.map(|soup| percent_of(soup.density));
    let mut members = vec![Member { setup: plan.setup, percent }];
    for (parameter, values) in arguments.settings.numbers() {
        members = members
            .iter()
            .flat_map(|member| values.iter().map(|&value| member.with(parameter, value)))
            .collect();
    }
    let (count, first) = (members.len(), members[0]);
    members.retain(|member| member.setup.chances.onset < member.setup.chances.full);
    for member in if members.is_empty() { std::slice::from_ref(&first) } else { &members } {
        member.setup.checked().map_err(|why| why.with_kind(ErrorKind::Usage))?;
    }
    if members.len() < count && is_first {
        notice(format_args!(
            "note: {} of the {count} settings are left out, since their onset is not below full",
            count - members.len()
        ));
    }
    let Some(last_seed) = plan.setup.seed.checked_add(arguments.seeds - 1) else {
        refuse!(Usage, "--seeds {} would count past the largest seed", arguments.seeds);
    };
    let seeded = |member: Member| {
        (plan.setup.seed..=last_seed)
            .map(move |seed| Member { setup: Setup { seed, ..member.setup }, ..member })
    };
    Ok(members.into_iter().flat_map(seeded).collect())
}
