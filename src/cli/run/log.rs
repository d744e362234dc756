//! Steps the universe of `senesce run`, and writes down what is asked for on the way.

use std::ops::ControlFlow;
use std::time::Instant;

use indicatif::ProgressBar;

use super::frames::Frames;
use crate::cli::args::RunArguments;
use crate::cli::outputs::{Stream, is_standard_output};
use crate::cli::terminal::{advance, progress_bar, unless_interrupted};
use crate::formats::plaintext;
use crate::life::ending::{Ending, EndingWatch};
use crate::life::engine::{LAST_GENERATION, extent};
use crate::life::objects::{Ash, Cells};
use crate::life::{Engine, Record, Recording, Result, Setup, Tally, Work};
use crate::native::signals::is_interrupted;

/// The columns are a public contract.
const COLUMNS: &str = "generation,population,density";
const CAUSE_COLUMNS: &str = ",born_by_rule,born_spontaneously,died_by_rule,died_of_age,mean_age";

/// The outputs that a run writes as it goes, and the watches that it keeps.
pub struct Log<'a> {
    pub stats: Option<Stream>,
    /// This is for `--print`.
    pub pictures: Option<Stream>,
    pub frames: Option<Frames>,
    /// This much time has gone on stepping.
    pub seconds: f64,
    arguments: &'a RunArguments,
    setup: Setup,
    start: u64,
    recording: Option<Recording>,
    /// This adds up the fates since the last row.
    causes: Tally,
    watch: EndingWatch,
    ending: Option<Ending>,
}

impl<'a> Log<'a> {
    pub fn new(arguments: &'a RunArguments, engine: &impl Engine) -> Result<Self> {
        let mut stats = arguments.stats.as_deref().map(Stream::to).transpose()?;
        if let Some(stats) = &mut stats {
            stats
                .write(format!("{COLUMNS}{}\n", if arguments.causes { CAUSE_COLUMNS } else { "" }));
        }
        Ok(Self {
            stats,
            pictures: arguments.print.then(Stream::standard_output),
            frames: arguments.frames.as_deref().map(|path| Frames::to(path, engine)).transpose()?,
            seconds: 0.0,
            arguments,
            setup: *engine.setup(),
            start: engine.generation(),
            recording: arguments.recording(engine.setup(), engine.generation()),
            causes: Tally::default(),
            watch: EndingWatch::default(),
            ending: None,
        })
    }

    /// Runs for `generations`, or with `None` for as long as it takes, and gives any ending.
    pub async fn follow(
        &mut self,
        engine: &mut impl Engine,
        generations: Option<u64>,
    ) -> Result<Option<Ending>> {
        let RunArguments { print, stats, until_stable, every, .. } = self.arguments;
        let shares_the_terminal = *print || stats.as_deref().is_some_and(is_standard_output);
        let bar = match shares_the_terminal {
            true => ProgressBar::hidden(),
            false => progress_bar(generations, "generations"),
        };
        let end = generations.map_or(LAST_GENERATION, |generations| self.start + generations);
        if let Some(recording) = self.recording {
            let ages = if recording.with_ages { Some(engine.ages().await?) } else { None };
            let totals = engine.totals().await?;
            self.take_in(&Record { generation: self.start, totals, ages, ..Record::default() });
        }
        // An interrupt may come before any step, and must not repeat a frame.
        let mut framed = None;
        loop {
            if let Some(pictures) = self.pictures.as_mut().filter(|pictures| pictures.is_open()) {
                print_generation(pictures, engine).await?;
            }
            let generation = engine.generation();
            let since_frame = (generation - self.start) % every;
            if let Some(frames) =
                self.frames.take_if(|_| since_frame == 0 && framed != Some(generation))
            {
                self.frames = Some(frames.add(engine).await?);
                framed = Some(generation);
            }
            let may_settle = *until_stable && !self.setup.is_bounded() && self.ending.is_none();
            if may_settle {
                self.look_for_ash(engine, generation == end).await?;
            }
            if generation == end || self.is_over() || is_interrupted() {
                return Ok(self.ending);
            }
            let pause = if may_settle { end.min(self.watch.settling.next_look()) } else { end };
            let next_frame =
                self.frames.as_ref().map(|_| generation.saturating_add(every - since_frame));
            let pause = pause.min(next_frame.unwrap_or(end));
            let started = Instant::now();
            let advanced =
                self.advance(engine, if *print { 1 } else { pause - generation }, &bar).await;
            self.seconds += started.elapsed().as_secs_f64();
            advanced?;
        }
    }

    async fn advance(
        &mut self,
        engine: &mut impl Engine,
        generations: u64,
        bar: &ProgressBar,
    ) -> Result<()> {
        let Some(recording) = self.recording else {
            return advance(engine, generations, bar).await;
        };
        let visit = |record: &Record| {
            self.take_in(record);
            if self.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let run =
            async |work: &Work| engine.advance_recording(generations, recording, work, visit).await;
        unless_interrupted(bar, generations, run).await.map(drop)
    }

    /// The pattern may have settled just before the run's last generation, so that one is always looked at.
    async fn look_for_ash(&mut self, engine: &impl Engine, is_last: bool) -> Result<()> {
        let settling = &mut self.watch.settling;
        if settling.take_look() || (is_last && settling.is_small_enough()) {
            // A strip at a time, since a few gliders can make the box round life very large.
            let mut cells = Vec::new();
            for strip in extent(engine).await?.strips() {
                cells.extend(Cells::read(engine, engine.setup().zone_of(strip)).await?.iter());
            }
            let ash = Ash::of(&cells.into_iter().collect(), engine.generation(), self.setup);
            self.ending = ash.and_then(|ash| self.watch.observe_ash(&ash, &self.setup));
        }
        Ok(())
    }

    fn take_in(&mut self, record: &Record) {
        let RunArguments { every, until_stable, print, .. } = *self.arguments;
        self.causes += record.tally;
        if (record.generation - self.start).is_multiple_of(every) && self.stats.is_some() {
            let row = self.row(record);
            self.stats.iter_mut().for_each(|stats| stats.write(&row));
        }
        if until_stable || print {
            let ending = self.watch.observe(record, &self.setup);
            self.ending = ending.filter(|&ending| until_stable || ending == Ending::Extinct);
        }
    }

    fn row(&mut self, &Record { generation, totals, ages, .. }: &Record) -> String {
        let population = totals.population;
        let density = self.setup.density_of(population).map(|density| density.to_string());
        let row = format!("{generation},{population},{}", density.unwrap_or_default());
        if !self.arguments.causes {
            return row + "\n";
        }
        let Tally { born_by_rule, born_spontaneously, died_by_rule, died_of_age, .. } =
            std::mem::take(&mut self.causes);
        let mean_age = match ages {
            Some(ages) if population > 0 => (ages.total as f64 / population as f64).to_string(),
            _ => String::new(),
        };
        format!(
            "{row},{born_by_rule},{born_spontaneously},{died_by_rule},{died_of_age},{mean_age}\n"
        )
    }

    /// Says whether the run has ended, or has lost every output that it had.
    fn is_over(&self) -> bool {
        let RunArguments { outputs, ages, census, .. } = self.arguments;
        let has_final_outputs = !outputs.is_empty() || ages.is_some() || census.is_some();
        let streams = self.stats.iter().chain(&self.pictures).map(Stream::is_open);
        let mut are_open = streams.chain(self.frames.as_ref().map(Frames::is_open)).peekable();
        let has_lost_its_streams = are_open.peek().is_some() && are_open.all(|is_open| !is_open);
        self.ending.is_some() || (has_lost_its_streams && !has_final_outputs)
    }
}

async fn print_generation(out: &mut Stream, engine: &impl Engine) -> Result<()> {
    let rect = extent(engine).await?;
    let (x, y) = engine.setup().zone_of(rect).corner();
    let corner =
        if engine.setup().is_bounded() { String::new() } else { format!(" from ({x}, {y})") };
    out.write(format!("Generation {}{corner}\n", engine.generation()));
    for strip in rect.strips() {
        out.write(
            plaintext::write_rows(Vec::new(), engine, strip, *b".O", &Work::default()).await?,
        );
    }
    out.write("\n");
    Ok(())
}
