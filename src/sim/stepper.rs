//! Paces all stepping: a window's frames, a command's long run, and an ensemble's members.

use std::collections::VecDeque;

use futures_lite::future::yield_now;
use web_time::Instant;

use super::pacing::{Cadence, Pacer, StepCost, Workload};
use crate::gpu::{Gpu, Readback, Stopwatch};
use crate::life::Result;

/// An awaited submission is this long, so that the gaps between submissions cost little.
/// macOS kills work after a few hundred milliseconds, but nothing watches a software adapter.
const AWAITED_SECONDS: f64 = 0.05;
const SOFTWARE_AWAITED_SECONDS: f64 = 0.3;

/// Stepping may take this share of a display's frame.
const FRAME_SHARE: f64 = 0.85;
/// A software adapter draws with the cores that it steps with, and drawing takes it up to a tenth
/// of a second. Longer frames keep most of its time for stepping.
const SOFTWARE_FRAME_SECONDS: f64 = 0.04;
/// Above this speed those frames grow in proportion, up to the factor that follows.
const SOFTWARE_EASY_SPEED: f64 = 60.0;
const SOFTWARE_LONGEST_FACTOR: f64 = 4.0;
const SOFTWARE_FLAT_OUT_SECONDS: f64 = 0.6;
/// In a browser it also puts the page together, and drawing takes it a third of a second.
const SOFTWARE_PAGE_FLAT_OUT_SECONDS: f64 = 3.0;
/// This much work may wait on the GPU, since results can come back several frames after it is done.
const QUEUED_SECONDS: f64 = 0.15;

/// The time that one submission may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub seconds: f64,
    /// A pass that cannot be divided may take this long. Beyond it, shallower passes do the work.
    pub longest_pass_seconds: f64,
}

impl Allowance {
    fn of(seconds: f64) -> Self {
        Self { seconds, longest_pass_seconds: 2.0 * seconds }
    }

    /// A software adapter draws twins with the cores that it steps them with, so their frame is twice as long.
    pub fn for_drawing(self, gpu: &Gpu, universes: usize) -> Self {
        let factor = if gpu.is_software() { universes as f64 } else { 1.0 };
        Self { seconds: self.seconds * factor, ..self }
    }

    pub(super) fn shared_by(self, universes: usize) -> Self {
        Self { seconds: self.seconds / universes as f64, ..self }
    }

    /// Gives the allowance of a caller that awaits each submission.
    pub fn awaited(gpu: &Gpu) -> Self {
        if gpu.is_software() {
            Self { seconds: SOFTWARE_AWAITED_SECONDS, longest_pass_seconds: f64::INFINITY }
        } else {
            Self::of(AWAITED_SECONDS)
        }
    }

    /// Gives the allowance of one frame, at `speed` generations a second.
    pub fn in_frame(gpu: &Gpu, frame_seconds: f64, speed: f64) -> Self {
        Self::of(if !gpu.is_software() {
            frame_seconds * FRAME_SHARE
        } else if speed.is_finite() {
            let factor = (speed / SOFTWARE_EASY_SPEED).clamp(1.0, SOFTWARE_LONGEST_FACTOR);
            SOFTWARE_FRAME_SECONDS * factor
        } else if gpu.is_in_browser() {
            SOFTWARE_PAGE_FLAT_OUT_SECONDS
        } else {
            SOFTWARE_FLAT_OUT_SECONDS
        })
    }
}

/// One frame's stepping, until its time comes back from the GPU.
struct InFlight {
    seconds: Readback<Option<f64>>,
    cost: StepCost,
}

/// Times each submission, so that its pacer can size the next.
#[derive(Default)]
pub struct Stepper {
    pacer: Pacer,
    in_flight: VecDeque<InFlight>,
    /// This steers the pacer where the GPU has no clock.
    cadence: Option<(Workload, Cadence)>,
    seconds_since_submission: f64,
    last_arrival: Option<Instant>,
}

impl Stepper {
    pub fn pacer(&self) -> &Pacer {
        &self.pacer
    }

    /// Awaits the `result` of stepping that was submitted from `started` on, perhaps behind the last.
    /// Any result takes `latency` seconds to come back, however little work it needed.
    pub async fn wait<T>(
        &mut self,
        result: Readback<T>,
        cost: StepCost,
        started: Instant,
        latency: f64,
    ) -> Result<T> {
        // A driver may finish one submission before it accepts the next. A long run would then
        // never have to wait, and would keep a window from its frames.
        yield_now().await;
        let result = result.await?;
        let now = Instant::now();
        let began = self.last_arrival.replace(now).map_or(started, |last| last.max(started));
        self.pacer.record(&cost, (now - began).as_secs_f64() - latency);
        Ok(result)
    }

    /// Takes in the times that have come back, and says whether this frame may step.
    /// `seconds` have passed since the last frame.
    pub fn begin_frame(&mut self, gpu: &Gpu, allowance: Allowance, seconds: f64) -> Result<bool> {
        self.seconds_since_submission += seconds;
        while let Some(oldest) = self.in_flight.front_mut()
            && let Some(measured) = oldest.seconds.arrived()?
        {
            if let Some(seconds) = measured {
                self.pacer.record(&oldest.cost, seconds);
                self.cadence = None;
            } else {
                let workload = self.pacer.main_workload(&oldest.cost);
                self.cadence.get_or_insert((workload, Cadence::default()));
            }
            self.in_flight.pop_front();
        }
        // One submission waits behind the one that runs, so that the GPU is never idle.
        // A browser reports the end of a submission a frame late, and so needs a third.
        let fewest = if gpu.is_in_browser() { 3 } else { 2 };
        Ok(self.in_flight.len() < ((QUEUED_SECONDS / allowance.seconds) as usize).max(fewest))
    }

    /// Notes the stepping that has been submitted since `stopwatch` was started.
    pub fn end_frame(&mut self, stopwatch: Stopwatch, cost: StepCost, allowance: Allowance) {
        if cost.passes == 0.0 {
            return;
        }
        self.in_flight.push_back(InFlight { seconds: stopwatch.stop(), cost });
        let interval = std::mem::take(&mut self.seconds_since_submission);
        let workload = self.pacer.main_workload(&cost);
        let is_full = self.pacer.seconds(&cost) * 2.0 > allowance.seconds;
        match &mut self.cadence {
            Some(steered) if steered.0 != workload => *steered = (workload, Cadence::default()),
            Some((_, cadence)) if is_full => {
                let factor = cadence.observe(interval, allowance.seconds / FRAME_SHARE);
                self.pacer.scale(workload, factor.unwrap_or(1.0));
            }
            _ => {}
        }
    }
}
