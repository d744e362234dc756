//! Decides how far the universe moves in each frame, without ever waiting for the GPU.

use std::ops::Range;

use crate::app::document::counts::{Counts, Watching};
use crate::app::document::{Document, Timeline};
use crate::gpu::Stopwatch;
use crate::life::engine::LAST_GENERATION;
use crate::life::{PerTwin, Result};
use crate::options::ViewOptions;
use crate::sim::{Allowance, Stepper, Stride, Universe};
use crate::task::Progress;

/// What + and − move through, in generations a second.
const SPEEDS: [f64; 11] =
    [1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 300.0, 1000.0, f64::INFINITY];

/// Where the speed follows the zoom, light crosses this many points of the screen in a second.
/// So weather moves from afar, and the eye can follow single cells close up.
const LIGHT_POINTS_A_SECOND: f64 = 120.0;
const SLOWEST_BY_ZOOM: f64 = 4.0;
const FASTEST_BY_ZOOM: f64 = 120.0;

/// With this many whole passes in a frame, a part of one more is not worth starting.
const PLENTY_OF_PASSES: f64 = 16.0;

/// How long stepping back may take to replay from the last checkpoint.
const REPLAY_SECONDS: f64 = 0.25;

/// A checkpoint is kept no more often than this many of its bytes a second.
const SOFTWARE_CHECKPOINT_BYTES: f64 = 5e7;
const HARDWARE_CHECKPOINT_BYTES: f64 = 4e9;
/// The rate is measured over at least this long.
const LAP_SECONDS: f64 = 0.5;

/// What one frame's stepping has to allow for.
#[derive(Clone, Copy)]
pub struct Demands {
    pub watching: Watching,
    /// The picture needs the generation before the last.
    pub calm: bool,
    /// A universe that is not shown takes only the steps that it is told to.
    pub is_shown: bool,
}

/// The pace of a session's universe.
pub struct Playback {
    pub is_running: bool,
    /// This is in generations a second, and infinite for flat out.
    pub speed: f64,
    /// The user or the scene has asked for this speed. Without one, the speed follows the zoom.
    pub chosen_speed: Option<f64>,
    /// A step, or "run to", is taking the universe through these generations.
    pub goal: Option<Range<u64>>,
    /// One frame of the display lasts this long.
    pub frame_seconds: f64,
    /// The universe is measured to take this many generations a second.
    pub rate: f64,
    /// Stepping is waiting for a kernel.
    pub is_compiling: bool,
    pub(super) seconds_since_slider: f64,
    owed_generations: f64,
    stepper: Stepper,
    /// These have passed since the rate was last measured.
    lap_generations: u64,
    lap_seconds: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_running: false,
            speed: ViewOptions::USUAL_SPEED,
            chosen_speed: None,
            goal: None,
            frame_seconds: 1.0 / 60.0,
            rate: 0.0,
            is_compiling: false,
            seconds_since_slider: f64::INFINITY,
            owed_generations: 0.0,
            stepper: Stepper::default(),
            lap_generations: 0,
            lap_seconds: 0.0,
        }
    }
}

impl Playback {
    /// Gives the next round speed, up or down.
    pub fn next_speed(&self, faster: bool) -> f64 {
        let mut speeds = SPEEDS.into_iter();
        let next = if faster {
            speeds.find(|&speed| speed > self.speed)
        } else {
            speeds.rfind(|&speed| speed < self.speed)
        };
        next.unwrap_or(self.speed)
    }

    pub fn choose_speed(&mut self, speed: Option<f64>) {
        self.chosen_speed = speed;
        self.speed = speed.unwrap_or(self.speed);
    }

    /// Call this in each frame in which no tour sets the speed.
    pub fn keep_pace(&mut self, points_per_cell: f64) {
        let by_zoom = (LIGHT_POINTS_A_SECOND / points_per_cell)
            .round()
            .clamp(SLOWEST_BY_ZOOM, FASTEST_BY_ZOOM);
        self.speed = self.chosen_speed.unwrap_or(by_zoom);
    }

    pub fn stop(&mut self) {
        self.is_running = false;
        self.goal = None;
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

    /// Says whether the universe is running, or on its way to a generation that is some way off.
    pub fn is_moving(&self) -> bool {
        self.is_running || (self.goal.is_some() && !self.is_taking_one_step())
    }

    pub fn progress(&self, generation: u64) -> Option<Progress> {
        let goal = self.goal.as_ref().filter(|goal| goal.end - goal.start > 1)?;
        Some(Progress {
            label: format!("Running to generation {}", goal.end),
            fraction: generation.saturating_sub(goal.start) as f64 / (goal.end - goal.start) as f64,
        })
    }

    /// Gives the seconds until a running universe is due its next generation.
    pub fn next_due(&self) -> Option<f64> {
        (self.is_running && self.speed > 0.0)
            .then(|| ((1.0 - self.owed_generations) / self.speed).max(0.0))
    }

    /// `seconds` have passed since the last call.
    pub fn advance(
        &mut self,
        document: &mut Document,
        seconds: f64,
        demands: Demands,
    ) -> Result<()> {
        self.seconds_since_slider += seconds;
        self.is_compiling = false;
        let gpu = document.universe().gpu();
        let speed = if self.is_running { self.speed } else { f64::INFINITY };
        let universes = document.timeline.universes().values().count();
        let allowance =
            Allowance::in_frame(gpu, self.frame_seconds, speed).for_drawing(gpu, universes);
        let has_room = self.stepper.begin_frame(gpu, allowance, seconds)?;
        let wanted = self.wanted(&document.timeline, seconds, demands.is_shown);
        if wanted > 0 {
            document.timeline.make_way()?;
        }
        let stepped = if wanted > 0 && has_room {
            self.submit(document, wanted, allowance, demands)?
        } else {
            0
        };
        // Looking now, and not in the next frame, keeps a fast run from standing still.
        if stepped > 0 && stepped < wanted {
            document.timeline.make_way()?;
        }
        self.owed_generations = (self.owed_generations - stepped as f64).max(0.0);
        let generation = document.timeline.generation();
        let is_replaying = document.timeline.replay_left().is_some();
        if !is_replaying && self.goal.as_ref().is_some_and(|goal| generation >= goal.end) {
            self.goal = None;
        }
        self.is_running &= generation < LAST_GENERATION;
        self.measure_rate(stepped, seconds);
        Ok(())
    }

    fn wanted(&mut self, timeline: &Timeline, seconds: f64, is_shown: bool) -> u64 {
        if let Some(left) = timeline.replay_left() {
            left
        } else if let Some(goal) = &self.goal {
            goal.end.saturating_sub(timeline.generation())
        } else if !self.is_running || !is_shown {
            self.owed_generations = 0.0;
            0
        } else if self.speed.is_finite() {
            // A slow patch is not made up for later with a burst.
            self.owed_generations =
                (self.owed_generations + self.speed * seconds).min(self.speed / 4.0 + 1.0);
            self.owed_generations as u64
        } else {
            u64::MAX
        }
    }

    /// Submits up to `wanted` generations within the allowance, and returns how many it was.
    fn submit(
        &mut self,
        document: &mut Document,
        wanted: u64,
        allowance: Allowance,
        demands: Demands,
    ) -> Result<u64> {
        let Document { timeline, counts, .. } = document;
        // Events that are due come first, or there would be no room to step at all.
        timeline.catch_up()?;
        let is_replay = timeline.replay_left().is_some();
        let interval = self.checkpoint_interval(timeline.universes());
        // A software adapter has no display frame to fill.
        let plenty = if timeline.universe().gpu().is_software() { 1.0 } else { PLENTY_OF_PASSES };
        let stopwatch = Stopwatch::start(timeline.universe().gpu());
        let mut stepped = 0;
        while stepped < wanted {
            let universes = timeline.universes();
            let room = (wanted - stepped).min(timeline.room());
            let spacings = universes
                .iter()
                .map(|(twin, universe)| timeline.charts().get(twin).spacing(universe));
            let sample_spacing = spacings.max().filter(|_| demands.watching.charts);
            let recordings = universes.map(|twin, universe| {
                counts[twin as usize]
                    .recording(universe, demands.watching, sample_spacing)
                    .filter(|_| !is_replay)
            });
            // Single generations do the work while the tiles compile.
            let is_ready = |most: &u64| {
                universes
                    .iter()
                    .all(|(twin, universe)| universe.is_ready_to_step(*most, *recordings.get(twin)))
            };
            let most = [room, room.min(1)].into_iter().find(is_ready).unwrap_or(0);
            self.is_compiling = most == 0 && room > 0;
            // Calm needs the last generation stepped by itself.
            let single = u64::from(!is_replay && most > 1 && demands.calm);
            let next = (most > 0).then(|| {
                universes.next_strides(self.stepper.pacer(), allowance, most - single, recordings)
            });
            let Some((strides, generations)) = next.flatten() else { break };
            // Starting a pass uses the spare texture, which a calm picture needs.
            let has_done_enough =
                stepped > 0 && (demands.calm || universes.a.cost().passes >= plenty);
            if has_done_enough && matches!(strides.a, Stride::Rows(_)) {
                break;
            }
            timeline.step_with(interval, |universes| {
                let before = universes.generation();
                let step = |counts: &mut Counts,
                            universe: &mut Universe,
                            stride: Stride,
                            generations: u64| match is_replay {
                    true => universe.step_stride(stride, generations),
                    false => {
                        counts.step(universe, stride, generations, demands.watching, sample_spacing)
                    }
                };
                for ((counts, universe), &stride) in
                    counts.iter_mut().zip(universes.values_mut()).zip(strides.values())
                {
                    step(counts, universe, stride, generations);
                }
                let leader = universes.values().map(Universe::generation).fold(before, u64::max);
                for (counts, universe) in counts.iter_mut().zip(universes.values_mut()) {
                    // Twins are never seen at different generations, so a pass that is nearly done is finished.
                    while let behind @ 1.. = leader - universe.generation() {
                        step(counts, universe, Stride::Rows(u32::MAX), behind);
                    }
                    if single == 1 && leader > before + 1 {
                        step(counts, universe, Stride::Passes { count: 1, depth: 1 }, 1);
                    }
                }
                stepped += universes.generation() - before;
            })?;
        }
        self.stepper.end_frame(stopwatch, timeline.take_cost(), allowance);
        Ok(stepped)
    }

    /// Gives the generations between checkpoints. A checkpoint copies the whole universe, however little of it is awake.
    fn checkpoint_interval(&self, universes: &PerTwin<Universe>) -> u64 {
        let allowed = if universes.a.gpu().is_software() {
            SOFTWARE_CHECKPOINT_BYTES
        } else {
            HARDWARE_CHECKPOINT_BYTES
        };
        let seconds = REPLAY_SECONDS.max(universes.checkpoint_bytes() as f64 / allowed);
        let rates = universes
            .values()
            .map(|universe| universe.generations_per_second(self.stepper.pacer()));
        let seconds_a_generation: f64 = rates.map(f64::recip).sum();
        ((seconds / seconds_a_generation) as u64).max(32)
    }

    fn measure_rate(&mut self, stepped: u64, seconds: f64) {
        self.lap_generations += stepped;
        self.lap_seconds += seconds;
        if !self.is_running && self.goal.is_none() {
            self.rate = 0.0;
        } else if stepped > 0 && self.lap_seconds >= LAP_SECONDS {
            self.rate = self.lap_generations as f64 / self.lap_seconds;
        } else {
            return;
        }
        self.lap_generations = 0;
        self.lap_seconds = 0.0;
    }
}
