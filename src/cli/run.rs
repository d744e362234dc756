//! `senesce run`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde::Serialize;

use super::args::{EngineKind, RunArguments};
use super::device::open_gpu;
use super::drive::{Driver, catch_interrupts, is_interrupted, progress_bar};
use super::notice;
use super::source::prompt;
use crate::app::options::Usage;
use crate::app::plan::Plan;
use crate::blocking::{new_universe, wait_idle};
use crate::formats::atomic_file::{self, AtomicFile};
use crate::formats::document::MAX_GENERATION;
use crate::formats::snapshot::Extras;
use crate::formats::{OutputFormat, plaintext};
use crate::gpu::Gpu;
use crate::life::engine::unwatched;
use crate::life::stability::{Ending, StabilityWatch};
use crate::life::{Engine, Grid};

/// The keys are a public contract.
#[derive(Serialize)]
struct Report {
    width: u32,
    height: u32,
    rule: String,
    seed: u64,
    generation: u64,
    population: u64,
    stopped: &'static str,
    period: Option<u64>,
    engine: &'static str,
    adapter: Option<String>,
    seconds: f64,
}

pub fn run(arguments: &RunArguments) -> Result<()> {
    let universe = &arguments.universe;
    if arguments.generations.is_none() && !arguments.until_stable && !universe.is_typed_in() {
        return Err(Usage::of("say how far to run, with --generations N or --until-stable").into());
    }
    let formats = check_outputs(arguments)?;
    let plan = universe.plan()?;
    let generations = limit(arguments, &plan)?;
    let gpu = choose_gpu(arguments)?;
    let mut engine = new_engine(gpu.as_ref(), &plan, generations.unwrap_or(1))?;
    let origin = plan.populate(engine.as_mut(), &unwatched).with_context(|| universe.reading())?;

    catch_interrupts()?;
    let mut stats = arguments.stats.as_deref().map(AtomicFile::create).transpose()?;
    let mut driver = Driver::default();
    let ending = advance(arguments, generations, engine.as_mut(), &mut driver, stats.as_mut())?;
    let stats_written = stats.map_or(Ok(()), AtomicFile::commit);
    write_outputs(arguments, &formats, engine.as_ref(), &origin.extras)?;
    stats_written?;

    let setup = engine.setup();
    let (stopped, period) = match ending {
        Some(Ending::Extinct) => ("extinct", None),
        Some(Ending::Stable { period }) => ("stable", Some(period)),
        None if is_interrupted() => ("interrupted", None),
        None => ("limit", None),
    };
    let report = Report {
        width: setup.size.width,
        height: setup.size.height,
        rule: setup.rule_with_suffix().to_string(),
        seed: setup.seed,
        generation: engine.generation(),
        population: engine.census()?.population,
        stopped,
        period,
        engine: if gpu.is_some() { "gpu" } else { "cpu" },
        adapter: gpu.map(|gpu| gpu.info.name.clone()),
        seconds: driver.seconds,
    };
    let text = if arguments.json { serde_json::to_string(&report)? } else { report.in_words() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

impl Report {
    fn in_words(&self) -> String {
        let state = match (self.stopped, self.period) {
            (_, Some(period)) => format!("Stable with period {period}"),
            ("extinct", _) => "Extinct".into(),
            ("interrupted", _) => "Interrupted".into(),
            _ => "Stopped".into(),
        };
        format!(
            "{state} at generation {}, with a population of {}.\nRule {}, seed {}, {:.3} s on {}.",
            self.generation,
            self.population,
            self.rule,
            self.seed,
            self.seconds,
            self.adapter.as_deref().unwrap_or("the CPU reference"),
        )
    }
}

/// Tries every path now, so that a long run cannot end with nowhere to go.
fn check_outputs(arguments: &RunArguments) -> Result<Vec<OutputFormat>> {
    let formats = arguments
        .outputs
        .iter()
        .map(|path| OutputFormat::of(path).map_err(Usage::of))
        .collect::<Result<_, _>>()?;
    if let Some(path) = arguments
        .stats
        .as_ref()
        .filter(|path| arguments.outputs.contains(path) || arguments.universe.path() == Some(path))
    {
        return Err(Usage(format!("--stats would overwrite {}", path.display())).into());
    }
    for path in arguments.outputs.iter().chain(&arguments.stats) {
        AtomicFile::create(path)?;
    }
    Ok(formats)
}

/// `None` runs until the universe is stable.
fn limit(arguments: &RunArguments, plan: &Plan<'_>) -> Result<Option<u64>> {
    match arguments.generations {
        None if arguments.until_stable && plan.setup.chances.birth > 0.0 => {
            Err(Usage::of("a universe with spontaneous birth is never stable: add --generations N")
                .into())
        }
        None if !arguments.until_stable => loop {
            match prompt("generations: ")?.trim().parse() {
                Ok(generations @ ..=MAX_GENERATION) => break Ok(Some(generations)),
                _ => notice("Enter a whole number."),
            }
        },
        given => Ok(given),
    }
}

fn choose_gpu(arguments: &RunArguments) -> Result<Option<Gpu>> {
    let adapter = arguments.universe.adapter.as_deref();
    if arguments.engine == Some(EngineKind::Cpu) {
        return Ok(None);
    }
    match open_gpu(adapter) {
        Err(why) if arguments.engine.is_none() && adapter.is_none() => {
            notice(format_args!("note: using the CPU reference, because {why}"));
            Ok(None)
        }
        opened => Ok(Some(opened?)),
    }
}

fn new_engine(gpu: Option<&Gpu>, plan: &Plan<'_>, generations: u64) -> Result<Box<dyn Engine>> {
    let Some(gpu) = gpu else {
        return Ok(Box::new(Grid::with_setup(plan.setup, plan.generation)?));
    };
    let universe = new_universe(gpu, plan.setup, plan.generation)?;
    if generations > 0 {
        // Compiling now keeps that time out of the stepping time.
        universe.warm_up(generations);
    }
    wait_idle(gpu)?;
    Ok(Box::new(universe))
}

fn advance(
    arguments: &RunArguments,
    generations: Option<u64>,
    engine: &mut dyn Engine,
    driver: &mut Driver,
    mut stats: Option<&mut AtomicFile>,
) -> Result<Option<Ending>> {
    let bar = if arguments.print {
        ProgressBar::hidden()
    } else {
        progress_bar(generations, "generations")?
    };
    let (start, setup, limit) =
        (engine.generation(), *engine.setup(), generations.unwrap_or(MAX_GENERATION));
    let looks_at_each = arguments.print || arguments.until_stable;
    let stride = if looks_at_each {
        1
    } else if stats.is_some() {
        arguments.every
    } else {
        limit
    };
    let mut watch = StabilityWatch::default();
    if let Some(stats) = &mut stats {
        writeln!(stats, "generation,population,density").context("cannot write --stats")?;
    }
    loop {
        let (generation, done) = (engine.generation(), engine.generation() - start);
        if arguments.print {
            print_generation(engine)?;
        }
        if looks_at_each || stats.is_some() {
            let census = engine.census()?;
            if let Some(stats) = stats.as_mut().filter(|_| done.is_multiple_of(arguments.every)) {
                let density = census.population as f64 / setup.size.cells() as f64;
                writeln!(stats, "{generation},{},{density}", census.population)
                    .context("cannot write --stats")?;
            }
            let ending =
                looks_at_each.then(|| watch.observe(generation, census, setup.chances)).flatten();
            if let Some(ending) =
                ending.filter(|&ending| arguments.until_stable || ending == Ending::Extinct)
            {
                return Ok(Some(ending));
            }
        }
        if done == limit || is_interrupted() {
            return Ok(None);
        }
        driver.advance(engine, stride.min(limit - done), &bar)?;
    }
}

fn print_generation(engine: &dyn Engine) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Generation {}", engine.generation())?;
    // Written strip by strip from memory, so that a closed pipe is still known for what it is.
    for strip in engine.setup().size.rect().strips() {
        let mut text = Vec::new();
        plaintext::write_rows(&mut text, engine, strip, *b".O", &unwatched)?;
        out.write_all(&text)?;
    }
    Ok(writeln!(out)?)
}

/// One failure does not keep the other files from being written.
fn write_outputs(
    arguments: &RunArguments,
    formats: &[OutputFormat],
    engine: &dyn Engine,
    extras: &Extras,
) -> Result<()> {
    let mut outcome = Ok(());
    for (path, format) in arguments.outputs.iter().zip(formats) {
        let bar = progress_bar(Some(100), "percent written")?;
        let progress = |done: f64| {
            bar.set_position((done * 100.0) as u64);
            Ok(())
        };
        match atomic_file::write(path, |out| format.write(out, engine, extras, &progress)) {
            Ok(Some(warning)) => notice(format_args!("note: {}: {warning}", path.display())),
            Ok(None) => {}
            Err(error) => outcome = outcome.and(Err(error)),
        }
    }
    Ok(outcome?)
}
