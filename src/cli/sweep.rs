//! `senesce sweep`.

use std::path::Path;
use std::time::Instant;

use super::args::{SweepArguments, SweptSettings};
use super::device::open_gpu;
use super::outputs::{Failures, Stream, check_writable, is_same_file, is_standard_output};
use super::terminal::{notice, progress_bar, shown_work, unless_interrupted};
use crate::disk;
use crate::experiment::group::{GroupFactory, usual_settle};
use crate::experiment::heat::{HeatMap, Measure};
use crate::experiment::member::{Member, Outcome, Parameter};
use crate::experiment::series::MAX_MEMBERS;
use crate::formats::plan::Plan;
use crate::gpu::Gpu;
use crate::life::climate::Ground;
use crate::life::engine::generation_after;
use crate::life::soup::percent_of;
use crate::life::{Context, ErrorKind, Result, Setup, Size, refuse};
use crate::native::signals;
use crate::options::UniverseOptions;
use crate::render::OFFSCREEN_FORMAT;
use crate::sim::Ensemble;
use crate::ui::heat_map::paint_slide;
use crate::ui::offscreen::Offscreen;
use crate::view::Palette;

const SLIDE: Size = Size::new(1920, 1080);

impl SweptSettings {
    /// Those that were given, in the order of the table's columns.
    fn given(&self) -> Vec<(Parameter, &[f64])> {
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
}

pub async fn sweep(arguments: &SweepArguments) -> Result<()> {
    let &SweepArguments { ref universe, generations, .. } = arguments;
    let settle = arguments.settle.unwrap_or(usual_settle(generations));
    if settle >= generations.max(1) {
        refuse!(
            Usage,
            "--settle {settle} leaves none of the {generations} generations to take means over"
        );
    }
    check_count(arguments)?;
    check_outputs(arguments)?;
    check_measure(arguments)?;
    let loading = shown_work("loaded");
    // With any density at all there is a soup, which each member then has at its own.
    let density = arguments.settings.density.as_ref().map(|series| series.0[0] / 100.0);
    let mut source = universe.source(
        &UniverseOptions { density, ..universe.options.0.clone() },
        true,
        &loading,
    )?;
    if !source.plan.setup.is_bounded() {
        refuse!(Usage, "a sweep needs a bounded universe: give --size, or another --topology");
    }
    source.plan.setup.ages = universe.options.0.ages != Some(false);
    let members = members(arguments, &source.plan)?;
    let cannot_open = source.cannot_open();
    let plan = source.plan;
    let setup = members[0].setup;
    let start = plan.generation;
    let end = generation_after(start, generations)?;

    let gpu = open_gpu(universe.adapter.as_deref()).await?;
    Ensemble::capacity(&gpu, &setup)?;
    let has_own_maps = plan.climate.ground == Ground::Continents;
    let mut factory = GroupFactory::new(&gpu, plan, &loading).await.context(cannot_open)?;
    drop(loading);
    signals::catch(|| {})?;
    let started = Instant::now();
    let mut outcomes = Vec::new();
    // Members that step together share a map, and each seed has continents of its own.
    let seeds = if has_own_maps { arguments.seeds as usize } else { 1 };
    let ran = run(&gpu, &mut factory, &members, seeds, [generations, settle], &mut outcomes).await;
    outcomes.sort_by_key(|&(place, _)| place);
    let outcomes = Vec::from_iter(outcomes.into_iter().map(|(_, outcome)| outcome));

    // The rows that were finished are written, whatever stopped the rest.
    let when = format!("generations {} to {end}", (start + settle + 1).min(end));
    let mut failures = Failures::default();
    failures.note(ran);
    for path in &arguments.outputs {
        failures.note(match is_picture(path) {
            // With nothing to show, an earlier sweep's results are not replaced.
            is_picture if outcomes.is_empty() && (is_picture || path.is_file()) => Ok(()),
            true => {
                write_picture(
                    path,
                    &gpu,
                    &HeatMap::new(
                        &outcomes,
                        axes(&members),
                        arguments.show.unwrap_or(Measure::Density),
                        &when,
                    ),
                )
                .await
            }
            false => write_table(path, &outcomes),
        });
    }
    notice(format_args!(
        "Ran {} of {} members to generation {end}, from seed {}, in {:.1} s on {}.",
        outcomes.len(),
        members.len(),
        setup.seed,
        started.elapsed().as_secs_f64(),
        gpu.info.name
    ));
    failures.into_result()
}

/// Adds each outcome with its member's place. Only members that lie a multiple of `stride` apart step together.
async fn run(
    gpu: &Gpu,
    factory: &mut GroupFactory,
    members: &[Member],
    stride: usize,
    [generations, settle]: [u64; 2],
    outcomes: &mut Vec<(usize, Outcome)>,
) -> Result<()> {
    let bar = progress_bar(Some(members.len() as u64), "members");
    let capacity = Ensemble::capacity(gpu, &members[0].setup)?;
    for first in 0..stride {
        let alike = Vec::from_iter((first..members.len()).step_by(stride));
        for places in alike.chunks(alike.len().div_ceil(alike.len().div_ceil(capacity))) {
            let batch = Vec::from_iter(places.iter().map(|&place| members[place]));
            let finished = unless_interrupted(&bar, batch.len() as u64, async |work| {
                let mut group = factory.make(&batch, work).await?;
                group.run(generations, settle, work).await.map(|()| group.outcomes)
            });
            let Some(finished) = finished.await? else { return Ok(()) };
            outcomes.extend(places.iter().copied().zip(finished));
        }
    }
    Ok(())
}

fn check_count(arguments: &SweepArguments) -> Result<()> {
    let given = arguments.settings.given();
    let count = given.iter().map(|(_, values)| values.len() as f64).product::<f64>()
        * arguments.seeds as f64;
    if count > MAX_MEMBERS as f64 {
        refuse!(Usage, "that is {count:.0} members, and a sweep can have at most {MAX_MEMBERS}");
    }
    Ok(())
}

fn check_measure(arguments: &SweepArguments) -> Result<()> {
    if arguments.show == Some(Measure::Age) && arguments.universe.options.0.ages == Some(false) {
        refuse!(Usage, "--show age needs ages, which --no-ages leaves out");
    }
    if arguments.show.is_some() && !arguments.outputs.iter().any(|path| is_picture(path)) {
        notice("note: --show is only for a .png, and the table has every measure");
    }
    Ok(())
}

fn is_picture(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

fn check_outputs(SweepArguments { outputs, universe, .. }: &SweepArguments) -> Result<()> {
    for (index, path) in
        outputs.iter().enumerate().filter(|(_, path)| is_picture(path) || !is_standard_output(path))
    {
        if !is_picture(path)
            && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
        {
            refuse!(
                Usage,
                "cannot tell the format of {}: end it with .csv or .png",
                path.display()
            );
        }
        if universe.is_read_from(path)
            || outputs[..index].iter().any(|earlier| is_same_file(earlier, path))
        {
            refuse!(Usage, "the sweep would overwrite {}", path.display());
        }
        check_writable(path)?;
    }
    Ok(())
}

/// Every combination, with the seeds changing fastest. Never empty.
fn members(arguments: &SweepArguments, plan: &Plan) -> Result<Vec<Member>> {
    let mut members =
        vec![Member { setup: plan.setup, percent: plan.soup.map(|soup| percent_of(soup.density)) }];
    for (parameter, values) in arguments.settings.given() {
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
    if members.len() < count {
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

/// The first two settings that vary. If fewer do, death and birth stand in.
fn axes(members: &[Member]) -> [Parameter; 2] {
    let mut parameters = Parameter::ALL;
    parameters.sort_by_key(|&parameter| {
        members.iter().all(|member| member.get(parameter) == members[0].get(parameter))
    });
    [parameters[0], parameters[1]]
}

fn write_table(path: &Path, outcomes: &[Outcome]) -> Result<()> {
    let mut table = Stream::to(path)?;
    table.write(Outcome::CSV_HEADING);
    outcomes.iter().for_each(|outcome| table.write(outcome.csv_row()));
    table.finish()
}

async fn write_picture(path: &Path, gpu: &Gpu, map: &HeatMap) -> Result<()> {
    let mut offscreen = Offscreen::new(gpu, OFFSCREEN_FORMAT, None);
    let image = offscreen
        .capture_ui(SLIDE, 1.0, |ui| paint_slide(ui.painter(), map, Palette::default()))?
        .await?;
    disk::write(path, |out| image.write_png(out, None))
}
