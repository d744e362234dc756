//! Advances an engine in short strides, so that progress shows and Ctrl+C is heard.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::life::Engine;
use crate::sim::pacing::Pacer;

/// Long enough that the wait between strides costs little, and far below any GPU watchdog.
const STRIDE_SECONDS: f64 = 0.15;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on Ctrl+C asks for an orderly end. A second press ends the program at once.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(super::INTERRUPTED.into());
        }
    })?)
}

/// Drawn only on a terminal. With no `length` it only counts.
pub fn progress_bar(length: Option<u64>, unit: &str) -> Result<ProgressBar> {
    let template = match length {
        Some(_) => format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"),
        None => format!("{{spinner}} {{human_pos}} {unit}"),
    };
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    Ok(bar
        .with_style(ProgressStyle::with_template(&template)?)
        .with_finish(ProgressFinish::AndClear))
}

#[derive(Default)]
pub struct Driver {
    pacer: Pacer,
    /// Spent stepping, until the engine had finished.
    pub seconds: f64,
}

impl Driver {
    /// Stops early if interrupted.
    pub fn advance(
        &mut self,
        engine: &mut dyn Engine,
        generations: u64,
        bar: &ProgressBar,
    ) -> Result<()> {
        let setup = *engine.setup();
        let mut left = generations;
        while left > 0 && !is_interrupted() {
            let depth = engine.pass_depth(left);
            let passes = self.pacer.passes(STRIDE_SECONDS, setup.size, depth).max(1.0);
            let stride = (passes as u64 * depth).min(left);
            let started = Instant::now();
            engine.advance(stride)?;
            let seconds = started.elapsed().as_secs_f64();
            self.pacer.record(setup.size.cells() as f64 * stride as f64, seconds);
            self.seconds += seconds;
            left -= stride;
            bar.inc(stride);
        }
        Ok(())
    }
}
