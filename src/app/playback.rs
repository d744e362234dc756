//! Decides how far the universe moves in each frame, without ever waiting for the GPU.

use std::collections::VecDeque;
use std::ops::Range;

use super::document::counts::Watching;
use super::document::{Document, Timeline};
use super::task::Progress;
use crate::gpu::{Gpu, Readback, Stopwatch};
use crate::life::Result;
use crate::life::engine::LAST_GENERATION;
use crate::sim::pacing::{Bill, Cadence, Pacer, Workload};
use crate::sim::{Allowance, Stepping, Stride, Universe};

pub const DEFAULT_SPEED: f64 = 60.0;

/// What + and − move through, in generations a second.
const SPEEDS: [f64; 11] =
    [1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 300.0, 1000.0, f64::INFINITY];

/// The share of a display frame that stepping may take.
const FRAME_SHARE: f64 = 0.85;

/// A software adapter draws with the cores that it steps with, and a frame costs it up to
/// a tenth of a second. Longer frames keep most of the time for stepping.
const SOFTWARE_FRAME_SECONDS: f64 = 0.04;
/// Above the usual speed, they are up to this many times as long.
const SOFTWARE_HURRY: f64 = 4.0;
const SOFTWARE_FLAT_OUT_SECONDS: f64 = 0.6;
/// In a browser it also has the page to put together, and a frame costs it a third of a second.
const SOFTWARE_PAGE_FLAT_OUT_SECONDS: f64 = 3.0;

/// With this many whole passes in a frame, a part of one more is not worth starting.
const PLENTY_OF_PASSES: f64 = 16.0;

/// How long stepping back may take to replay from the last checkpoint.
const REPLAY_SECONDS: f64 = 0.25;

/// A checkpoint is kept no more often than this many of its bytes a second.
const SOFTWARE_CHECKPOINT_BYTES: f64 = 5e7;
const HARDWARE_CHECKPOINT_BYTES: f64 = 4e9;
/// How much work may be waiting on the GPU. Results can come back several frames after it is done.
const QUEUED_SECONDS: f64 = 0.15;

struct InFlight {
    seconds: Readback<Option<f64>>,
    bill: Bill,
}

/// What one frame's stepping has to allow for.
#[derive(Clone, Copy)]
pub struct Demands {
    pub watching: Watching,
    /// The picture needs the generation before the last.
    pub calm: bool,
    /// Something else is on screen, so the universe takes only the steps that it is told to.
    pub is_hidden: bool,
}

pub struct Playback {
    pub is_running: bool,
    /// Generations a second; infinite for flat out.
    pub speed: f64,
    /// The generations of a step, or of "run to", that is under way.
    pub goal: Option<Range<u64>>,
    /// The display's.
    pub frame_seconds: f64,
    /// Generations a second, as measured.
    pub rate: f64,
    /// Stepping is waiting for a kernel.
    pub is_compiling: bool,
    owed: f64,
    pacer: Pacer,
    /// Only where the GPU has no clock.
    cadence: Option<(Workload, Cadence)>,
    since_submission: f64,
    in_flight: VecDeque<InFlight>,
    /// Generations and seconds since the rate was last measured.
    lap: (u64, f64),
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_running: false,
            speed: DEFAULT_SPEED,
            goal: None,
            frame_seconds: 1.0 / 60.0,
            rate: 0.0,
            is_compiling: false,
            owed: 0.0,
            pacer: Pacer::default(),
            cadence: None,
            since_submission: 0.0,
            in_flight: VecDeque::new(),
            lap: (0, 0.0),
        }
    }
}

impl Playback {
    /// The next round speed, up or down.
    pub fn next_speed(&self, faster: bool) -> f64 {
        let mut speeds = SPEEDS.into_iter();
        let next = if faster {
            speeds.find(|&speed| speed > self.speed)
        } else {
            speeds.rfind(|&speed| speed < self.speed)
        };
        next.unwrap_or(self.speed)
    }

    pub fn stop(&mut self) {
        (self.is_running, self.goal) = (false, None);
    }

    /// Stops, and goes `generations` beyond where any earlier goal lies.
    pub fn step(&mut self, from: u64, generations: u64) {
        let goal = self.goal.take().unwrap_or(from..from);
        self.is_running = false;
        self.goal = Some(goal.start..goal.end.saturating_add(generations).min(LAST_GENERATION));
    }

    /// A single step is over in a moment, and what follows it must see its result.
    pub fn is_taking_one_step(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.end - goal.start == 1)
    }

    pub fn progress(&self, generation: u64) -> Option<Progress> {
        let goal = self.goal.as_ref().filter(|goal| goal.end - goal.start > 1)?;
        Some(Progress {
            label: format!("Running to generation {}", goal.end),
            fraction: generation.saturating_sub(goal.start) as f64 / (goal.end - goal.start) as f64,
        })
    }

    /// The seconds until a running universe is due its next generation.
    pub fn next_due(&self) -> Option<f64> {
        (self.is_running && self.speed > 0.0).then(|| ((1.0 - self.owed) / self.speed).max(0.0))
    }

    /// `seconds` have passed since the last call.
    pub fn advance(
        &mut self,
        document: &mut Document,
        seconds: f64,
        demands: Demands,
    ) -> Result<()> {
        self.collect_timings()?;
        self.since_submission += seconds;
        self.is_compiling = false;
        let mut wanted = self.wanted(&document.timeline, seconds, demands.is_hidden);
        if document.timeline.replay_left().is_none() {
            wanted = wanted.min(document.counts.room(document.universe().generation()));
        }
        let gpu = document.universe().gpu();
        let budget = self.budget_seconds(gpu);
        // One submission waits behind the one that runs, so that the GPU is never idle. A browser
        // tells of a third only a frame after it has ended.
        let fewest = if gpu.is_in_browser() { 3 } else { 2 };
        let has_room = self.in_flight.len() < ((QUEUED_SECONDS / budget) as usize).max(fewest);
        let stepped = if wanted > 0 && has_room {
            self.submit(document, wanted, budget, demands)?
        } else {
            0
        };
        self.owed = (self.owed - stepped as f64).max(0.0);
        let timeline = &document.timeline;
        self.goal
            .take_if(|goal| timeline.replay_left().is_none() && timeline.generation() >= goal.end);
        self.is_running &= timeline.generation() < LAST_GENERATION;
        self.measure_rate(stepped, seconds);
        Ok(())
    }

    /// How long one frame's stepping may take.
    fn budget_seconds(&self, gpu: &Gpu) -> f64 {
        match (gpu.is_software(), self.speed.is_finite() && self.is_running) {
            (false, _) => self.frame_seconds * FRAME_SHARE,
            (true, true) => {
                SOFTWARE_FRAME_SECONDS * (self.speed / DEFAULT_SPEED).clamp(1.0, SOFTWARE_HURRY)
            }
            (true, false) if gpu.is_in_browser() => SOFTWARE_PAGE_FLAT_OUT_SECONDS,
            (true, false) => SOFTWARE_FLAT_OUT_SECONDS,
        }
    }

    fn wanted(&mut self, timeline: &Timeline, seconds: f64, is_hidden: bool) -> u64 {
        if let Some(left) = timeline.replay_left() {
            left
        } else if let Some(goal) = &self.goal {
            goal.end.saturating_sub(timeline.generation())
        } else if !self.is_running || is_hidden {
            self.owed = 0.0;
            0
        } else if self.speed.is_finite() {
            // A slow patch is not made up for later with a burst.
            self.owed = (self.owed + self.speed * seconds).min(self.speed / 4.0 + 1.0);
            self.owed as u64
        } else {
            u64::MAX
        }
    }

    /// Submits up to `wanted` generations in about `budget` seconds, and returns how many it was.
    fn submit(
        &mut self,
        document: &mut Document,
        wanted: u64,
        budget: f64,
        demands: Demands,
    ) -> Result<u64> {
        let Document { timeline, counts, .. } = document;
        // Events that are due come first, or there would be no room to step at all.
        timeline.catch_up()?;
        let is_replay = timeline.replay_left().is_some();
        let interval = self.checkpoint_interval(timeline.universe());
        let allowance = Allowance { seconds: budget, longest_pass_seconds: 2.0 * budget };
        // A software adapter has no display frame to fill.
        let plenty = if timeline.universe().gpu().is_software() { 1.0 } else { PLENTY_OF_PASSES };
        let (stopwatch, mut stepped) = (Stopwatch::start(timeline.universe().gpu()), 0);
        while stepped < wanted {
            let (universe, room) = (timeline.universe(), (wanted - stepped).min(timeline.room()));
            let to_sample = (demands.watching.charts && !is_replay)
                .then(|| timeline.charts().until_sample(universe));
            let most =
                compiled_for(universe, room.min(to_sample.unwrap_or(room)), to_sample.is_some());
            self.is_compiling = most == 0 && room > 0;
            let deepest =
                if is_replay { u64::MAX } else { counts.deepest_pass(universe, demands.watching) };
            // Calm and the charts need the last generation stepped by itself.
            let single =
                u64::from(!is_replay && most > 1 && (demands.calm || to_sample == Some(most)));
            let stride = (most > 0)
                .then(|| universe.next_stride(&self.pacer, allowance, most - single, deepest));
            let Some(stride) = stride.flatten() else { break };
            // Starting a pass uses the spare texture, which a calm picture needs.
            let has_done_enough = stepped > 0 && (demands.calm || universe.bill().passes >= plenty);
            if has_done_enough && matches!(stride, Stride::Rows(_)) {
                break;
            }
            timeline.step_with(interval, |universe| {
                let before = universe.generation();
                match (stride, is_replay) {
                    (Stride::Generations(generations), true) => universe.step(generations),
                    (Stride::Rows(rows), true) => universe.step_rows(rows, most),
                    (Stride::Generations(generations), false) => {
                        let single = if generations > 1 { single } else { 0 };
                        let is_sampled = to_sample == Some(generations + single);
                        counts.step(
                            universe,
                            generations + single,
                            demands.calm,
                            is_sampled,
                            demands.watching,
                        );
                    }
                    // A tally needs its pass in one piece, even if that overruns the frame.
                    (Stride::Rows(_), false) if to_sample == Some(1) => {
                        counts.step(universe, 1, false, true, demands.watching)
                    }
                    (Stride::Rows(rows), false) => {
                        counts.step_rows(universe, rows, most - single, demands.watching)
                    }
                }
                stepped += universe.generation() - before;
            })?;
        }
        let bill = timeline.take_bill();
        if bill.passes > 0.0 {
            self.in_flight.push_back(InFlight { seconds: stopwatch.stop(), bill });
            let is_full = self.pacer.seconds(&bill) * 2.0 > budget;
            self.steer_by_cadence(self.pacer.main_workload(&bill), budget, is_full);
        }
        Ok(stepped)
    }

    /// In generations. A checkpoint copies the whole universe, however little of it is awake.
    fn checkpoint_interval(&self, universe: &Universe) -> u64 {
        let allowed = if universe.gpu().is_software() {
            SOFTWARE_CHECKPOINT_BYTES
        } else {
            HARDWARE_CHECKPOINT_BYTES
        };
        let seconds = REPLAY_SECONDS.max(universe.layout().checkpoint_bytes() as f64 / allowed);
        ((universe.generations_per_second(&self.pacer) * seconds) as u64).max(32)
    }

    fn steer_by_cadence(&mut self, workload: Workload, budget: f64, is_full: bool) {
        let seconds = std::mem::take(&mut self.since_submission);
        match &mut self.cadence {
            Some(steered) if steered.0 != workload => *steered = (workload, Cadence::default()),
            Some((_, cadence)) if is_full => {
                self.pacer
                    .scale(workload, cadence.observe(seconds, budget / FRAME_SHARE).unwrap_or(1.0));
            }
            _ => {}
        }
    }

    fn collect_timings(&mut self) -> Result<()> {
        while let Some(work) = self.in_flight.front_mut()
            && let Some(measured) = work.seconds.arrived()?
        {
            match measured {
                Some(seconds) => {
                    self.pacer.record(&work.bill, seconds);
                    self.cadence = None;
                }
                None => {
                    self.cadence = self
                        .cadence
                        .or(Some((self.pacer.main_workload(&work.bill), Cadence::default())))
                }
            }
            self.in_flight.pop_front();
        }
        Ok(())
    }

    fn measure_rate(&mut self, stepped: u64, seconds: f64) {
        self.lap = (self.lap.0 + stepped, self.lap.1 + seconds);
        if !self.is_running && self.goal.is_none() {
            (self.rate, self.lap) = (0.0, (0, 0.0));
        } else if stepped > 0 && self.lap.1 >= 0.5 {
            (self.rate, self.lap) = (self.lap.0 as f64 / self.lap.1, (0, 0.0));
        }
    }
}

/// As many of `generations` as can be stepped at once with the kernels that are ready.
fn compiled_for(universe: &Universe, generations: u64, with_tally: bool) -> u64 {
    if with_tally && !universe.is_ready_for(Stepping::Tallied) {
        return 0;
    }
    // Shallower passes do the work while a deep kernel compiles.
    let mut fallbacks = [u64::MAX, 15, 3].into_iter().map(|most| generations.min(most));
    fallbacks.find(|&most| universe.is_ready_for(Stepping::Plain(most))).unwrap_or(0)
}
