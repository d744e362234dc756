//! `senesce sweep`.

use std::path::Path;
use std::time::Instant;

use super::args::{SweepArguments, SweptSettings};
use super::device::open_gpu;
use super::outputs::{Failures, Stream, check_writable, is_same_file, is_standard_output};
use super::terminal::{notice, progress_bar, shown_work, unless_interrupted};
use crate::app::experiment::cohort::{Nursery, usual_settle};
use crate::app::experiment::heat::HeatMap;
use crate::app::experiment::member::{Member, Outcome, Parameter, percent_of};
use crate::app::experiment::series::MAX_MEMBERS;
use crate::app::source::Source;
use crate::disk;
use crate::formats::plan::Plan;
use crate::gpu::Gpu;
use crate::life::engine::generation_after;
use crate::life::{Context, ErrorKind, Overrides, Result, Setup, Size, refuse};
use crate::native::signals;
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
    let (universe, generations) = (&arguments.universe, arguments.generations);
    let settle = arguments.settle.unwrap_or(usual_settle(generations));
    if settle >= generations.max(1) {
        refuse!(
            Usage,
            "--settle {settle} leaves none of the {generations} generations to take means over"
        );
    }
    check_count(arguments)?;
    check_outputs(arguments)?;
    let loading = shown_work("loaded");
    // With any density at all there is a soup, which each member then has at its own.
    let density = universe.settings.density.as_ref().map(|series| series.0[0] / 100.0);
    let mut source =
        universe.source(&Overrides { density, ..universe.common_overrides() }, &loading)?;
    source.plan.setup.ages = !universe.no_ages;
    let (members, cannot_open) = (members(arguments, &source.plan)?, source.cannot_open());
    let (Source { plan, .. }, setup) = (source, members[0].setup);
    let (start, end) = (plan.generation, generation_after(plan.generation, generations)?);

    let gpu = open_gpu(universe.adapter.as_deref()).await?;
    gpu.measure_memory().await;
    Ensemble::capacity(&gpu, &setup)?;
    let mut nursery = Nursery::new(&gpu, plan, &loading).await.context(cannot_open)?;
    drop(loading);
    signals::catch(|| {})?;
    let (started, mut outcomes) = (Instant::now(), Vec::new());
    let ran = run(&gpu, &mut nursery, &members, [generations, settle], &mut outcomes).await;

    // The rows that were finished are written, whatever stopped the rest.
    let (mut failures, when) =
        (Failures::default(), format!("generations {} to {end}", (start + settle + 1).min(end)));
    failures.note(ran);
    for path in &arguments.outputs {
        failures.note(match is_picture(path) {
            // With nothing to show, an earlier sweep's results are not replaced.
            is_picture if outcomes.is_empty() && (is_picture || path.is_file()) => Ok(()),
            true => {
                write_picture(
                    path,
                    &gpu,
                    &HeatMap::new(&outcomes, axes(&members), arguments.show, &when),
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

async fn run(
    gpu: &Gpu,
    nursery: &mut Nursery,
    members: &[Member],
    [generations, settle]: [u64; 2],
    outcomes: &mut Vec<Outcome>,
) -> Result<()> {
    let bar = progress_bar(Some(members.len() as u64), "members");
    let batches = members.len().div_ceil(Ensemble::capacity(gpu, &members[0].setup)?);
    for batch in members.chunks(members.len().div_ceil(batches)) {
        let finished = unless_interrupted(&bar, batch.len() as u64, async |work| {
            let mut cohort = nursery.raise(batch, work).await?;
            cohort.run(generations, settle, work).await.map(|()| cohort.outcomes)
        });
        let Some(finished) = finished.await? else { break };
        outcomes.extend(finished);
    }
    Ok(())
}

fn check_count(arguments: &SweepArguments) -> Result<()> {
    let given = arguments.universe.settings.given();
    let count = given.iter().map(|(_, values)| values.len() as f64).product::<f64>()
        * arguments.seeds as f64;
    if count > MAX_MEMBERS as f64 {
        refuse!(Usage, "that is {count:.0} members, and a sweep can have at most {MAX_MEMBERS}");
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
    for (parameter, values) in arguments.universe.settings.given() {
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
    disk::write(path, |out| image.write_png(out))
}
