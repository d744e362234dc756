//! What `senesce run` says at the end, as JSON or in words.

use serde::Serialize;

use crate::gpu::Gpu;
use crate::life::ending::Ending;
use crate::life::engine::extent;
use crate::life::{Cell, Chances, Engine, Result};

/// Why a run has stopped.
#[derive(Clone, Copy)]
pub enum Stop {
    Limit,
    Interrupted,
    OutOfMemory,
    Ended(Ending),
}

/// The keys are a public contract.
#[derive(Serialize)]
pub struct Report {
    x: i64,
    y: i64,
    width: u32,
    height: u32,
    rule: String,
    seed: u64,
    death: f64,
    birth: f64,
    onset: u16,
    full: u16,
    generation: u64,
    population: u64,
    stopped: &'static str,
    period: Option<u64>,
    step: Option<Cell>,
    settled_at: Option<u64>,
    settled_population: Option<u64>,
    engine: &'static str,
    adapter: Option<String>,
    seconds: f64,
    #[serde(skip)]
    stop: Stop,
}

impl Report {
    pub async fn of(
        engine: &impl Engine,
        gpu: Option<&Gpu>,
        stop: Stop,
        seconds: f64,
    ) -> Result<Self> {
        let setup = engine.setup();
        let Chances { death, onset, full, birth } = setup.chances;
        let extent = extent(engine).await?;
        let population = engine.totals().await?.population;
        let (x, y) = setup.zone_of(extent).corner();
        let (stopped, period, settling) = match stop {
            Stop::Limit => ("limit", None, None),
            Stop::Interrupted => ("interrupted", None, None),
            Stop::OutOfMemory => ("out-of-memory", None, None),
            Stop::Ended(Ending::Extinct) => ("extinct", None, None),
            Stop::Ended(Ending::Stable { period }) => ("stable", Some(period), None),
            Stop::Ended(Ending::Settled(settling)) => ("settled", settling.period, Some(settling)),
        };
        Ok(Self {
            x,
            y,
            width: extent.width,
            height: extent.height,
            rule: setup.rule_with_suffix().to_string(),
            seed: setup.seed,
            death,
            birth,
            onset,
            full,
            generation: engine.generation(),
            population,
            stopped,
            period,
            step: settling.and_then(|settling| settling.step),
            settled_at: settling.map(|settling| settling.generation),
            settled_population: settling.map(|settling| settling.population),
            engine: if gpu.is_some() { "gpu" } else { "cpu" },
            adapter: gpu.map(|gpu| gpu.info.name.clone()),
            seconds,
            stop,
        })
    }

    pub fn in_words(&self) -> String {
        let state = match self.stop {
            Stop::Limit => "Stopped".into(),
            Stop::Interrupted => "Interrupted".into(),
            Stop::OutOfMemory => "Out of memory".into(),
            Stop::Ended(Ending::Extinct) => "Extinct".into(),
            Stop::Ended(Ending::Stable { period }) => format!("Stable with period {period}"),
            Stop::Ended(settled) => {
                format!(
                    "{}.\nStopped",
                    settled.in_words(self.generation, |number| number.to_string())
                )
            }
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
