//! Long runs that are awaited. The next submission is encoded while the last one runs, so the GPU
//! is never idle, and a run that is told to stop is already some way past that generation.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use web_time::Instant;

use super::pacing::StepCost;
use super::{Allowance, Checkpoint, Universe};
use crate::gpu::Readback;
use crate::life::engine::generation_after;
use crate::life::{Record, Recording, Result, Work};

/// One submission runs, and one waits behind it.
const IN_FLIGHT: usize = 2;
/// A run that may stop takes at least this many generations in a submission. Beyond that it takes
/// a share of those that it has run, which bounds both what it wastes and what it has to replay.
const LEAST_LEAD: u64 = 64;
const LEAD_SHARE: u64 = 8;

/// A submission that has yet to be awaited.
struct Submitted {
    records: Readback<Vec<Record>>,
    cost: StepCost,
    at: Instant,
    /// This holds the universe as it was before the submission.
    checkpoint: Option<Checkpoint>,
}

/// Where a run was told to stop, and the last checkpoint before that.
struct Stop {
    generation: u64,
    checkpoint: Option<Checkpoint>,
}

impl Universe {
    /// Does what [`crate::life::Engine::advance_recording`] says, or with no recording only advances.
    pub(super) async fn run_for(
        &mut self,
        generations: u64,
        recording: Option<Recording>,
        work: &Work,
        mut visit: impl FnMut(&Record) -> ControlFlow<()>,
    ) -> Result<()> {
        let (start, end) = (self.generation, generation_after(self.generation, generations)?);
        // Each leg is as long as life is sure to stay in the arena, so a bounded universe needs only one.
        while self.generation < end {
            if self.is_short_of_clearance() && self.clearance() < end - self.generation {
                self.make_way().await?;
            }
            let leg = self.clearance().min(end - self.generation);
            let share = |generation: u64| (generation - start) as f64 / generations as f64;
            let work = work.part(share(self.generation)..share(self.generation + leg));
            if let Some(stop) = self.run_ahead(leg, recording, &work, &mut visit).await? {
                return self.go_back_to(stop, recording).await;
            }
        }
        Ok(())
    }

    async fn go_back_to(&mut self, stop: Stop, recording: Option<Recording>) -> Result<()> {
        let Stop { generation, checkpoint: Some(checkpoint) } = stop else { return Ok(()) };
        if generation < self.generation {
            self.restore(&checkpoint)?;
            // The same recording uses the same kernels, which are already compiled.
            let replay = recording.map(|recording| Recording { stops_exactly: false, ..recording });
            let ignore = |_: &Record| ControlFlow::Continue(());
            self.run_ahead(generation - self.generation, replay, &Work::default(), ignore).await?;
        }
        Ok(())
    }

    async fn run_ahead(
        &mut self,
        generations: u64,
        recording: Option<Recording>,
        work: &Work,
        mut visit: impl FnMut(&Record) -> ControlFlow<()>,
    ) -> Result<Option<Stop>> {
        let start = self.generation;
        let end = generation_after(start, generations)?;
        let may_stop = recording.is_some_and(|recording| recording.stops_exactly);
        let latency = self.gpu.latency().await?;
        let mut queue: VecDeque<Submitted> = VecDeque::new();
        let mut last_checkpoint = None;
        let mut next_checkpoint_at = start;
        // Without a checkpoint to go back to, the run must look at each generation before the next.
        let mut can_go_back = !may_stop;
        let mut progress = Ok(());
        loop {
            // Before the first report, a whole submission could be spent on sectors that are asleep.
            let room = if can_go_back && !self.is_just_edited() { IN_FLIGHT } else { 1 };
            if queue.len() < room && self.generation < end && progress.is_ok() {
                // What was submitted before a cancellation is still visited.
                progress = work.report(self.generation - start, generations);
                if progress.is_err() {
                    continue;
                }
                let lead = ((self.generation - start) / LEAD_SHARE).max(LEAST_LEAD);
                let mut checkpoint = None;
                if may_stop && self.generation >= next_checkpoint_at && generations > 1 {
                    checkpoint = self.granted_checkpoint().await;
                    can_go_back |= checkpoint.is_some();
                    next_checkpoint_at = self.generation.saturating_add(lead);
                }
                let most = match (may_stop, can_go_back) {
                    (false, _) => u64::MAX,
                    (true, true) => lead / LEAST_LEAD * LEAST_LEAD,
                    (true, false) => 1,
                };
                let submitted = self.submit_stride(most.min(end - self.generation), recording);
                queue.push_back(Submitted { checkpoint, ..submitted });
                continue;
            }
            let Some(Submitted { records, cost, at, checkpoint }) = queue.pop_front() else {
                return progress.map(|()| None);
            };
            last_checkpoint = checkpoint.or(last_checkpoint);
            let records = self.stepper.wait(records, cost, at, latency).await?;
            if let Some(record) = records.iter().find(|record| visit(record).is_break()) {
                return Ok(Some(Stop {
                    generation: record.generation,
                    checkpoint: last_checkpoint,
                }));
            }
        }
    }

    /// Gives `None` if the GPU has no room for one.
    pub async fn granted_checkpoint(&self) -> Option<Checkpoint> {
        let (checkpoint, is_granted) = self.checkpoint()?;
        is_granted.await.then_some(checkpoint)
    }

    /// Submits as many of `generations` as one submission should take.
    fn submit_stride(&mut self, generations: u64, recording: Option<Recording>) -> Submitted {
        let at = Instant::now();
        self.take_cost();
        let allowance = Allowance::awaited(&self.gpu);
        let stride = self.next_stride(self.stepper.pacer(), allowance, generations, recording);
        let stride = stride.expect("nothing has been stepped yet");
        let records = match recording {
            Some(recording) => self.record_stride(stride, recording),
            None => {
                self.step_stride(stride, generations);
                self.gpu.finished_with(Vec::new)
            }
        };
        Submitted { records, cost: self.cost, at, checkpoint: None }
    }
}
