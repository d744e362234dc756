//! `senesce run`.

use std::io::{self, Write};
use std::time::Instant;

use indicatif::ProgressBar;
use serde::Serialize;

use super::args::{EngineKind, RunArguments};
use super::device::open_gpu;
use super::outputs::{Failures, Stream, check_writable, is_same_file, is_standard_output};
use super::terminal::{advance, notice, progress_bar, prompt, shown_work};
use crate::app::source::Opened;
use crate::disk;
use crate::formats::plan::Plan;
use crate::formats::snapshot::Extras;
use crate::formats::{OutputFormat, plaintext};
use crate::gpu::Gpu;
use crate::life::edge::EdgeWatch;
use crate::life::engine::{LAST_GENERATION, MAX_GENERATIONS, generation_after};
use crate::life::stability::{Ending, StabilityWatch};
use crate::life::{Context, Engine, ErrorKind, Grid, Result, Work, refuse};
use crate::native::signals::{self, is_interrupted};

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

pub async fn run(arguments: &RunArguments) -> Result<()> {
    let universe = &arguments.universe;
    if arguments.generations.is_none() && !arguments.until_stable && !universe.is_typed_in() {
        refuse!(Usage, "say how far to run, with --generations N or --until-stable");
    }
    check_outputs(arguments)?;
    let loading = shown_work("loaded");
    let mut source = universe.source(&loading)?;
    if !arguments
        .outputs
        .iter()
        .any(|path| OutputFormat::of(&path.to_string_lossy()).is_ok_and(OutputFormat::holds_ages))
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
    let Opened { mut universe, source } = source.open(&gpu, &loading).await?;
    drop(loading);
    if generations != Some(0) {
        let total = generations.unwrap_or(u64::MAX);
        universe.economise(total, stride(arguments).min(total));
        // Compiling now keeps that time out of the stepping time.
        universe.warm_up(total);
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
    let mut log = Log {
        stats: arguments.stats.as_deref().map(Stream::to).transpose()?,
        pictures: arguments.print.then(Stream::standard_output),
        edge: plan.edge_watch(),
        seconds: 0.0,
    };
    let ending = log.follow(engine, arguments, generations).await;
    let mut failures = Failures::default();
    [log.stats, log.pictures]
        .into_iter()
        .flatten()
        .for_each(|stream| failures.note(stream.finish()));
    let ending = ending?;
    let extras = Extras { paused: false, ..plan.extras };
    for path in &arguments.outputs {
        let format = OutputFormat::of(&path.to_string_lossy())?;
        let saved = disk::save(path, format, engine, &extras, &shown_work("written")).await;
        if let Ok(Some(warning)) = saved {
            notice(format_args!("note: {}: {warning}", path.display()));
        }
        failures.note(saved.map(drop));
    }
    failures.into_result()?;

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
        population: engine.census().await?.population,
        stopped,
        period,
        engine: if gpu.is_some() { "gpu" } else { "cpu" },
        adapter: gpu.map(|gpu| gpu.info.name.clone()),
        seconds: log.seconds,
    };
    if arguments.stats.as_deref().is_some_and(is_standard_output) {
        report.in_words().lines().for_each(notice);
        return Ok(());
    }
    let text = if arguments.json {
        serde_json::to_string(&report).map_err(io::Error::from)?
    } else {
        report.in_words()
    };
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

/// An `-o` may name the input: that carries a run on in place.
fn check_outputs(arguments: &RunArguments) -> Result<()> {
    for path in &arguments.outputs {
        OutputFormat::of(&path.to_string_lossy())?;
        check_writable(path)?;
    }
    let Some(stats) = &arguments.stats else { return Ok(()) };
    if arguments.universe.is_read_from(stats)
        || arguments.outputs.iter().any(|output| is_same_file(output, stats))
    {
        refuse!(Usage, "--stats would overwrite {}", stats.display());
    }
    if !is_standard_output(stats) {
        return check_writable(stats);
    }
    if arguments.json || arguments.print {
        refuse!(Usage, "--stats cannot share standard output with --json or --print");
    }
    Ok(())
}

/// The generations between two looks at the universe.
fn stride(arguments: &RunArguments) -> u64 {
    match arguments.stats {
        _ if arguments.print || arguments.until_stable => 1,
        Some(_) => arguments.every,
        None => u64::MAX,
    }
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

/// What is written down while the universe runs.
struct Log {
    stats: Option<Stream>,
    /// For `--print`.
    pictures: Option<Stream>,
    edge: Option<EdgeWatch>,
    /// Spent stepping.
    seconds: f64,
}

impl Log {
    async fn follow(
        &mut self,
        engine: &mut impl Engine,
        arguments: &RunArguments,
        generations: Option<u64>,
    ) -> Result<Option<Ending>> {
        let shares_the_terminal =
            arguments.print || arguments.stats.as_deref().is_some_and(is_standard_output);
        let bar = if shares_the_terminal {
            ProgressBar::hidden()
        } else {
            progress_bar(generations, "generations")
        };
        let (start, setup) = (engine.generation(), *engine.setup());
        let limit = generations.unwrap_or(LAST_GENERATION - start);
        let looks_at_each = arguments.print || arguments.until_stable;
        let mut watch = StabilityWatch::default();
        self.stats.iter_mut().for_each(|stats| stats.write("generation,population,density\n"));
        loop {
            let (generation, done) = (engine.generation(), engine.generation() - start);
            if let Some(pictures) = self.pictures.as_mut().filter(|pictures| pictures.is_open()) {
                print_generation(pictures, engine).await?;
            }
            let stats = self.stats.as_mut().filter(|stats| stats.is_open());
            if looks_at_each || stats.is_some() {
                let census = engine.census().await?;
                if let Some(stats) = stats.filter(|_| done.is_multiple_of(arguments.every)) {
                    let density = census.population as f64 / setup.size.cells() as f64;
                    stats.write(format!("{generation},{},{density}\n", census.population));
                }
                let ending = looks_at_each
                    .then(|| watch.observe(generation, census, setup.chances))
                    .flatten();
                if let Some(ending) =
                    ending.filter(|&ending| arguments.until_stable || ending == Ending::Extinct)
                {
                    return Ok(Some(ending));
                }
            }
            if done == limit
                || is_interrupted()
                || (arguments.outputs.is_empty() && self.has_failed())
            {
                return Ok(None);
            }
            let started = Instant::now();
            self.advance(engine, stride(arguments).min(limit - done), &bar).await?;
            self.seconds += started.elapsed().as_secs_f64();
        }
    }

    /// Stops on the way as often as it takes to see a pattern reach the edge.
    async fn advance(
        &mut self,
        engine: &mut impl Engine,
        generations: u64,
        bar: &ProgressBar,
    ) -> Result<()> {
        let end = engine.generation() + generations;
        while engine.generation() < end && !is_interrupted() {
            let room = self.edge.map_or(u64::MAX, |edge| edge.room(engine.generation()).max(1));
            advance(engine, room.min(end - engine.generation()), bar).await?;
            if let Some(edge) =
                self.edge.as_mut().filter(|edge| edge.room(engine.generation()) == 0)
                && let Some(news) =
                    edge.observe(engine.generation(), engine.setup().size, engine.bounds().await?)
            {
                bar.suspend(|| {
                    notice(format_args!("note: the pattern {news}; --size gives it more room"))
                });
                self.edge = None;
            }
        }
        Ok(())
    }

    /// Whether it had somewhere to write, and no longer has.
    fn has_failed(&self) -> bool {
        let mut streams = self.stats.iter().chain(&self.pictures).peekable();
        streams.peek().is_some() && streams.all(|stream| !stream.is_open())
    }
}

async fn print_generation(out: &mut Stream, engine: &impl Engine) -> Result<()> {
    out.write(format!("Generation {}\n", engine.generation()));
    for strip in engine.setup().size.rect().strips() {
        out.write(
            plaintext::write_rows(Vec::new(), engine, strip, *b".O", &Work::default()).await?,
        );
    }
    out.write("\n");
    Ok(())
}
