//! Steps the universe of `senesce run`, and writes down what is asked for on the way.

use std::ops::ControlFlow;
use std::time::Instant;

use indicatif::ProgressBar;

use crate::cli::args::RunArguments;
use crate::cli::outputs::{Stream, is_standard_output};
use crate::cli::terminal::{advance, notice, progress_bar, unless_interrupted};
use crate::formats::plaintext;
use crate::life::edge::EdgeWatch;
use crate::life::engine::LAST_GENERATION;
use crate::life::stability::{Ending, StabilityWatch};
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
    /// This much time has gone on stepping.
    pub seconds: f64,
    arguments: &'a RunArguments,
    setup: Setup,
    start: u64,
    recording: Option<Recording>,
    edge: Option<EdgeWatch>,
    /// This adds up the fates since the last row.
    causes: Tally,
    watch: StabilityWatch,
    ending: Option<Ending>,
}

impl<'a> Log<'a> {
    pub fn new(
        arguments: &'a RunArguments,
        engine: &impl Engine,
        edge: Option<EdgeWatch>,
    ) -> Result<Self> {
        let mut stats = arguments.stats.as_deref().map(Stream::to).transpose()?;
        if let Some(stats) = &mut stats {
            stats
                .write(format!("{COLUMNS}{}\n", if arguments.causes { CAUSE_COLUMNS } else { "" }));
        }
        Ok(Self {
            stats,
            pictures: arguments.print.then(Stream::standard_output),
            seconds: 0.0,
            arguments,
            setup: *engine.setup(),
            start: engine.generation(),
            recording: arguments.recording(engine.setup(), engine.generation()),
            edge,
            causes: Tally::default(),
            watch: StabilityWatch::default(),
            ending: None,
        })
    }

    /// Runs for `generations`, or with `None` for as long as it takes, and gives any ending.
    pub async fn follow(
        &mut self,
        engine: &mut impl Engine,
        generations: Option<u64>,
    ) -> Result<Option<Ending>> {
        let RunArguments { print, stats, .. } = self.arguments;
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
        loop {
            if let Some(pictures) = self.pictures.as_mut().filter(|pictures| pictures.is_open()) {
                print_generation(pictures, engine).await?;
            }
            let generation = engine.generation();
            if generation == end || self.is_over() || is_interrupted() {
                return Ok(self.ending);
            }
            // The run stops on the way as often as it takes to see a pattern reach the edge.
            let room = self.edge.map_or(u64::MAX, |edge| edge.room(generation).max(1));
            let started = Instant::now();
            self.advance(engine, if *print { 1 } else { room.min(end - generation) }, &bar).await?;
            self.look_at_the_edge(engine, &bar).await?;
            self.seconds += started.elapsed().as_secs_f64();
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

    async fn look_at_the_edge(&mut self, engine: &impl Engine, bar: &ProgressBar) -> Result<()> {
        let generation = engine.generation();
        if let Some(edge) = self.edge.as_mut().filter(|edge| edge.room(generation) == 0)
            && let Some(news) = edge.observe(generation, self.setup.size, engine.bounds().await?)
        {
            bar.suspend(|| {
                notice(format_args!("note: the pattern {news}; --size gives it more room"))
            });
            self.edge = None;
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
            let oldest = record.ages.map(|ages| ages.oldest);
            let ending =
                self.watch.observe(record.generation, record.totals, oldest, self.setup.chances);
            self.ending = ending.filter(|&ending| until_stable || ending == Ending::Extinct);
        }
    }

    fn row(&mut self, &Record { generation, totals, ages, .. }: &Record) -> String {
        let population = totals.population;
        let density = population as f64 / self.setup.size.cells() as f64;
        let row = format!("{generation},{population},{density}");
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
        let has_final_outputs = !self.arguments.outputs.is_empty() || self.arguments.ages.is_some();
        let mut streams = self.stats.iter().chain(&self.pictures).peekable();
        let has_lost_its_streams =
            streams.peek().is_some() && streams.all(|stream| !stream.is_open());
        self.ending.is_some() || (has_lost_its_streams && !has_final_outputs)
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
