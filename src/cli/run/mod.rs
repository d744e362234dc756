//! `senesce run`.

mod frames;
mod log;
mod report;

use std::io::{self, Write};
use std::path::Path;

use self::log::Log;
use self::report::{Report, Stop};
use super::args::{EngineKind, RunArguments};
use super::device::open_gpu;
use super::outputs::{Failures, Stream, check_writable, is_same_file, is_standard_output};
use super::terminal::{notice, prompt, shown_work};
use crate::disk;
use crate::formats::OutputFormat;
use crate::formats::plan::Plan;
use crate::formats::snapshot::Extras;
use crate::gpu::Gpu;
use crate::life::engine::{MAX_GENERATIONS, cells_by_age, generation_after};
use crate::life::objects::Census;
use crate::life::{Chances, Context, Engine, ErrorKind, Grid, Recording, Result, Setup, refuse};
use crate::native::signals::{self, is_interrupted};
use crate::scene::naming;
use crate::scene::source::Opened;

pub async fn run(arguments: &RunArguments) -> Result<()> {
    let universe = &arguments.universe;
    if arguments.generations.is_none() && !arguments.until_stable && !universe.is_typed_in() {
        refuse!(Usage, "say how far to run, with --generations N or --until-stable");
    }
    check_outputs(arguments)?;
    let loading = shown_work("loaded");
    let mut source = universe.source(&universe.options.0, false, &loading)?;
    let holds_ages =
        |path: &Path| OutputFormat::of(&path.to_string_lossy()).is_ok_and(OutputFormat::holds_ages);
    if arguments.ages.is_some() && !source.plan.setup.ages {
        refuse!(Usage, "--ages needs a universe that keeps ages, and this one does not");
    } else if !(arguments.causes
        || arguments.ages.is_some()
        || arguments.frames.is_some()
        || arguments.outputs.iter().any(|path| holds_ages(path)))
    {
        source.plan.forgo_ages();
    }
    let generations = limit(arguments, &source.plan)?;
    let Some(gpu) = choose_gpu(arguments).await? else {
        let mut grid = Grid::with_setup(source.plan.setup, source.plan.generation)?;
        source.plan.populate(&mut grid, &loading).await.context(source.cannot_open())?;
        drop(loading);
        return run_on(&mut grid, None, arguments, generations, source.plan).await;
    };
    let Opened { mut universe, source, .. } = source.open(&gpu, &loading).await?;
    drop(loading);
    if generations != Some(0) {
        let total = generations.unwrap_or(u64::MAX);
        // Each generation that is printed is a run of its own.
        let between_frames =
            arguments.frames.as_ref().map_or(total, |_| arguments.every.min(total));
        let at_once = if arguments.print { 1 } else { between_frames };
        universe.economise(total);
        // Compiling now keeps that time out of the stepping time.
        universe.warm_up(at_once, arguments.recording(universe.setup(), universe.generation()));
    }
    gpu.finished().await?;
    run_on(&mut universe, Some(&gpu), arguments, generations, source.plan).await
}

async fn run_on(
    engine: &mut impl Engine,
    gpu: Option<&Gpu>,
    arguments: &RunArguments,
    generations: Option<u64>,
    plan: Plan,
) -> Result<()> {
    signals::catch(|| {})?;
    if arguments.print && engine.setup().rule.has_dying_states() {
        notice("note: --print shows dying cells as dead");
    }
    let mut log = Log::new(arguments, engine)?;
    let ending = log.follow(engine, generations).await;
    let mut failures = Failures::default();
    [log.stats, log.pictures]
        .into_iter()
        .flatten()
        .for_each(|stream| failures.note(stream.finish()));
    log.frames.into_iter().for_each(|frames| failures.note(frames.finish()));
    // A universe that has outgrown the memory is whole, and is written like any other.
    let (stop, outgrown) = match ending {
        Ok(Some(ending)) => (Stop::Ended(ending), Ok(())),
        Ok(None) if is_interrupted() => (Stop::Interrupted, Ok(())),
        Ok(None) => (Stop::Limit, Ok(())),
        Err(why) if why.is_lack_of_room() => (Stop::OutOfMemory, Err(why)),
        Err(why) => return Err(why),
    };
    let extras = Extras { paused: false, ..plan.extras };
    for path in &arguments.outputs {
        let format = OutputFormat::of(&path.to_string_lossy())?;
        let saved = disk::save(path, format, engine, &extras, &shown_work("written")).await;
        if let Ok(warning) = saved {
            // Ages may have been kept only for another output, and nobody expects them in a pattern.
            let losses = format
                .losses(&Setup { ages: false, ..*engine.setup() }, engine.climate_map().is_some());
            for text in warning.into_iter().chain(losses.as_deref()) {
                notice(format_args!("note: {}: {text}", path.display()));
            }
        }
        failures.note(saved.map(drop));
    }
    if let Some(path) = &arguments.ages {
        failures.note(write_ages(path, engine).await);
    }
    if let Some(path) = &arguments.census {
        failures.note(write_census(path, engine).await);
    }
    failures.into_result()?;

    let report = Report::of(engine, gpu, stop, log.seconds).await?;
    if arguments.tables().any(|(_, path)| is_standard_output(path)) {
        report.in_words().lines().for_each(notice);
    } else if arguments.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&report).map_err(io::Error::from)?)?;
    } else {
        writeln!(io::stdout(), "{}", report.in_words())?;
    }
    outgrown
}

async fn write_census(path: &Path, engine: &impl Engine) -> Result<()> {
    let census = Census::of(engine, &shown_work("counted")).await?;
    let mut table = Stream::to(path)?;
    table.write(naming::table_of(&census));
    table.finish()
}

/// In the columns of the window's histogram, but with a row for every age.
async fn write_ages(path: &Path, engine: &impl Engine) -> Result<()> {
    let (cells, mut table) =
        (cells_by_age(engine, &shown_work("counted")).await?, Stream::to(path)?);
    table.write("from_age,to_age,cells\n");
    cells
        .iter()
        .enumerate()
        .skip(1)
        .for_each(|(age, cells)| table.write(format!("{age},{age},{cells}\n")));
    table.finish()
}

impl RunArguments {
    /// Says what has to be counted on the way from generation `origin`, if anything.
    fn recording(&self, setup: &Setup, origin: u64) -> Option<Recording> {
        let Chances { death, birth, .. } = setup.chances;
        // With spontaneous birth nothing is final.
        let may_end = self.until_stable && birth == 0.0;
        let looks_at_each = may_end || self.print;
        (looks_at_each || self.stats.is_some()).then_some(Recording {
            origin,
            every: if looks_at_each { 1 } else { self.every },
            with_ages: setup.ages && (self.causes || (may_end && death > 0.0)),
            with_causes: self.causes,
            stops_exactly: may_end,
        })
    }

    /// The CSV files that are asked for, each with its option.
    fn tables(&self) -> impl Iterator<Item = (&str, &Path)> {
        [("--stats", &self.stats), ("--ages", &self.ages), ("--census", &self.census)]
            .into_iter()
            .filter_map(|(option, path)| Some((option, path.as_deref()?)))
    }
}

/// An `-o` may name the input: that carries a run on in place.
fn check_outputs(arguments: &RunArguments) -> Result<()> {
    for path in &arguments.outputs {
        OutputFormat::of(&path.to_string_lossy())?;
        check_writable(path)?;
    }
    let mut taken: Vec<&Path> = arguments.outputs.iter().map(|path| path.as_path()).collect();
    let mut is_output_taken = arguments.json || arguments.print;
    let frames = arguments.frames.as_deref();
    if let Some(path) =
        frames.filter(|path| OutputFormat::of(&path.to_string_lossy()) != Ok(OutputFormat::Npy))
    {
        refuse!(Usage, "--frames writes a NumPy array, so {} must end with .npy", path.display());
    }
    for (option, path) in arguments.tables().chain(frames.map(|path| ("--frames", path))) {
        if is_standard_output(path) && std::mem::replace(&mut is_output_taken, true) {
            refuse!(
                Usage,
                "{option} cannot share standard output with --json, --print or another table"
            );
        }
        if arguments.universe.is_read_from(path)
            || taken.iter().any(|other| is_same_file(other, path))
        {
            refuse!(Usage, "{option} would overwrite {}", path.display());
        }
        if !is_standard_output(path) {
            check_writable(path)?;
        }
        taken.push(path);
    }
    Ok(())
}

/// `None` runs until the universe is stable.
fn limit(arguments: &RunArguments, plan: &Plan) -> Result<Option<u64>> {
    let generations = match arguments.generations {
        Some(given) => given,
        None if arguments.until_stable && plan.setup.chances.birth > 0.0 => {
            refuse!(Usage, "a universe with spontaneous birth is never stable: add --generations N")
        }
        None if arguments.until_stable => return Ok(None),
        None => loop {
            match prompt("generations: ")?.trim().parse() {
                Ok(generations @ ..=MAX_GENERATIONS) => break generations,
                _ => notice("Enter a whole number."),
            }
        },
    };
    generation_after(plan.generation, generations).map(|_| Some(generations))
}

async fn choose_gpu(arguments: &RunArguments) -> Result<Option<Gpu>> {
    let adapter = arguments.universe.adapter.as_deref();
    if arguments.engine == Some(EngineKind::Cpu) {
        if adapter.is_some() {
            notice("note: --engine cpu uses no adapter");
        }
        return Ok(None);
    }
    match open_gpu(adapter).await {
        Err(why)
            if why.kind() == ErrorKind::Gpu && arguments.engine.is_none() && adapter.is_none() =>
        {
            notice(format_args!("note: using the CPU reference, because {why}"));
            Ok(None)
        }
        opened => opened.map(Some),
    }
}
