//! Steps the universe of `senesce run`, and writes down what is asked for on the way.

use std::time::Instant;

use indicatif::ProgressBar;

use super::stride;
use crate::cli::args::RunArguments;
use crate::cli::outputs::{Stream, is_standard_output};
use crate::cli::terminal::{advance, notice, progress_bar, unless_interrupted};
use crate::formats::plaintext;
use crate::life::edge::EdgeWatch;
use crate::life::engine::LAST_GENERATION;
use crate::life::stability::{Ending, StabilityWatch};
use crate::life::{Engine, Result, Tally, Work};
use crate::native::signals::is_interrupted;

/// The columns are a public contract.
const COLUMNS: &str = "generation,population,density";
const CAUSE_COLUMNS: &str = ",born_by_rule,born_spontaneously,died_by_rule,died_of_age,mean_age";

pub struct Log {
    pub stats: Option<Stream>,
    /// For `--print`.
    pub pictures: Option<Stream>,
    pub edge: Option<EdgeWatch>,
    /// For `--causes`: what has happened since the last row.
    pub causes: Option<Tally>,
    /// Spent stepping.
    pub seconds: f64,
}

impl Log {
    pub async fn follow(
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
        let needs_oldest_age =
            arguments.until_stable && setup.chances.death > 0.0 && setup.chances.birth == 0.0;
        let mut watch = StabilityWatch::default();
        let heading =
            format!("{COLUMNS}{}\n", if self.causes.is_some() { CAUSE_COLUMNS } else { "" });
        self.stats.iter_mut().for_each(|stats| stats.write(&heading));
        loop {
            let (generation, done) = (engine.generation(), engine.generation() - start);
            if let Some(pictures) = self.pictures.as_mut().filter(|pictures| pictures.is_open()) {
                print_generation(pictures, engine).await?;
            }
            let stats = self.stats.as_mut().filter(|stats| stats.is_open());
            if looks_at_each || stats.is_some() {
                let census = engine.census().await?;
                if let Some(stats) = stats.filter(|_| done.is_multiple_of(arguments.every)) {
                    stats.write(
                        row(engine, census.population, self.causes.as_mut().map(std::mem::take))
                            .await?,
                    );
                }
                let oldest = if needs_oldest_age { Some(engine.oldest_age().await?) } else { None };
                let ending = looks_at_each
                    .then(|| watch.observe(generation, census, oldest, setup.chances))
                    .flatten();
                if let Some(ending) =
                    ending.filter(|&ending| arguments.until_stable || ending == Ending::Extinct)
                {
                    return Ok(Some(ending));
                }
            }
            if done == limit
                || is_interrupted()
                || (arguments.outputs.is_empty() && arguments.ages.is_none() && self.has_failed())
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
            let generations = room.min(end - engine.generation());
            match &mut self.causes {
                None => advance(engine, generations, bar).await?,
                Some(causes) => {
                    let tally = unless_interrupted(bar, generations, async |work| {
                        engine.advance_tallying(generations, work).await
                    });
                    *causes += tally.await?.unwrap_or_default();
                }
            }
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

async fn row(engine: &impl Engine, population: u64, causes: Option<Tally>) -> Result<String> {
    let density = population as f64 / engine.setup().size.cells() as f64;
    let row = format!("{},{population},{density}", engine.generation());
    let Some(Tally { born_by_rule, born_spontaneously, died_by_rule, died_of_age, .. }) = causes
    else {
        return Ok(row + "\n");
    };
    let mean_age = match engine.setup().ages && population > 0 {
        true => (engine.total_age().await? as f64 / population as f64).to_string(),
        false => String::new(),
    };
    Ok(format!(
        "{row},{born_by_rule},{born_spontaneously},{died_by_rule},{died_of_age},{mean_age}\n"
    ))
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
