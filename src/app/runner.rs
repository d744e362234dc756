//! Decides how far the universe moves in each frame, without ever waiting for the GPU.

use std::collections::VecDeque;
use std::ops::Range;

use super::monitor::Monitor;
use super::world::World;
use crate::gpu::{Readback, Stopwatch};
use crate::life::Result;
use crate::sim::pacing::Pacer;

pub const DEFAULT_SPEED: f64 = 60.0;

/// What + and − move through, in generations a second.
const SPEEDS: [f64; 11] =
    [1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 300.0, 1000.0, f64::INFINITY];

/// The share of a display frame that stepping may take.
const FRAME_SHARE: f64 = 0.85;

/// A software adapter draws with the cores that it steps with, and a frame costs it up to
/// a tenth of a second. Longer frames keep most of the time for stepping.
const SOFTWARE_FRAME_SECONDS: f64 = 0.04;
const SOFTWARE_FLAT_OUT_SECONDS: f64 = 0.25;

/// With this many whole passes in a frame, a part of one more is not worth starting.
const PLENTY_OF_PASSES: f64 = 16.0;

/// How long stepping back may take to replay from the last checkpoint.
const REPLAY_SECONDS: f64 = 0.25;

struct InFlight {
    seconds: Readback<Option<f64>>,
    updates: f64,
    frames_waited: u32,
}

pub struct Runner {
    pub is_running: bool,
    /// Generations a second; infinite for flat out.
    pub speed: f64,
    /// The generations of a step, or of "run to", that is under way.
    pub errand: Option<Range<u64>>,
    pub frame_seconds: f64,
    /// Generations a second, as measured.
    pub rate: f64,
    owed: f64,
    pacer: Pacer,
    in_flight: VecDeque<InFlight>,
    /// Generations and seconds since the rate was last measured.
    lap: (u64, f64),
}

impl Default for Runner {
    fn default() -> Self {
        Self {
            is_running: false,
            speed: DEFAULT_SPEED,
            errand: None,
            frame_seconds: 1.0 / 60.0,
            rate: 0.0,
            owed: 0.0,
            pacer: Pacer::default(),
            in_flight: VecDeque::new(),
            lap: (0, 0.0),
        }
    }
}

impl Runner {
    pub fn change_speed(&mut self, faster: bool) {
        let mut speeds = SPEEDS.into_iter();
        let next = if faster {
            speeds.find(|&speed| speed > self.speed)
        } else {
            speeds.rfind(|&speed| speed < self.speed)
        };
        self.speed = next.unwrap_or(self.speed);
    }

    pub fn stop(&mut self) {
        (self.is_running, self.errand) = (false, None);
    }

    /// Stops, and goes `generations` beyond where any earlier errand would have ended.
    pub fn step(&mut self, from: u64, generations: u64) {
        let errand = self.errand.take().unwrap_or(from..from);
        self.is_running = false;
        self.errand = Some(errand.start..errand.end.saturating_add(generations));
    }

    /// The seconds until there is stepping to do.
    pub fn next_due(&self, world: &World) -> Option<f64> {
        if self.errand.is_some() || world.replay_left().is_some() {
            return Some(0.0);
        }
        (self.is_running && self.speed > 0.0).then(|| ((1.0 - self.owed) / self.speed).max(0.0))
    }

    /// `seconds` have passed since the last call.
    pub fn advance(
        &mut self,
        world: &mut World,
        monitor: &mut Monitor,
        seconds: f64,
        calm: bool,
    ) -> Result<()> {
        self.collect_timings()?;
        let wanted = self.wanted(world, seconds);
        let is_software = world.universe().gpu().is_software();
        // One submission waits behind the one that runs, so the GPU is never idle and never far behind.
        let stepped = if wanted > 0 && self.in_flight.len() < 2 {
            let budget = match (is_software, self.speed.is_finite() && self.is_running) {
                (false, _) => self.frame_seconds * FRAME_SHARE,
                (true, true) => SOFTWARE_FRAME_SECONDS,
                (true, false) => SOFTWARE_FLAT_OUT_SECONDS,
            };
            self.submit(world, monitor, wanted, budget, calm)?
        } else {
            0
        };
        self.owed = (self.owed - stepped as f64).max(0.0);
        self.errand
            .take_if(|errand| world.replay_left().is_none() && world.generation() >= errand.end);
        self.measure_rate(stepped, seconds);
        Ok(())
    }

    fn wanted(&mut self, world: &World, seconds: f64) -> u64 {
        if let Some(left) = world.replay_left() {
            left
        } else if let Some(errand) = &self.errand {
            errand.end.saturating_sub(world.generation())
        } else if !self.is_running {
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

    fn submit(
        &mut self,
        world: &mut World,
        monitor: &mut Monitor,
        wanted: u64,
        budget: f64,
        calm: bool,
    ) -> Result<u64> {
        // Events that are due come first, or there would be no room to step at all.
        world.catch_up()?;
        let (size, depth) = (world.setup().size, world.universe().pass_depth(wanted));
        let interval = ((self.pacer.generations_per_second(size) * REPLAY_SECONDS) as u64).max(32);
        let is_replay = world.replay_left().is_some();
        let stopwatch = Stopwatch::start(world.universe().gpu());
        let passes = self.pacer.passes(budget, size, depth);
        let allowance = (passes * (size.cells() * depth) as f64) as u64;
        let (mut stepped, mut updates) = (0, 0);
        while stepped < wanted && updates < allowance {
            let most = (wanted - stepped).min(world.room());
            let depth = world.universe().pass_depth(most);
            let affordable = (allowance - updates) / (size.cells() * depth) * depth;
            let takes_whole_passes = affordable > 0 && !world.universe().is_mid_pass();
            // Starting a pass uses the spare texture, which a calm picture needs.
            if !takes_whole_passes && stepped > 0 && (calm || passes >= PLENTY_OF_PASSES) {
                break;
            }
            world.step_with(interval, |universe| {
                let before = universe.generation();
                if takes_whole_passes {
                    let generations = affordable.min(most);
                    match is_replay {
                        true => universe.step(generations),
                        false => monitor.step(universe, generations, calm),
                    }
                    updates += generations * size.cells();
                } else {
                    let rows = (allowance - updates).div_ceil(u64::from(size.width) * depth);
                    let rows = rows.min(size.height.into()) as u32;
                    updates += match is_replay {
                        true => universe.step_rows(rows, most),
                        false => monitor.step_rows(universe, rows, most),
                    };
                }
                stepped += universe.generation() - before;
            })?;
        }
        let work =
            InFlight { seconds: stopwatch.stop(), updates: updates as f64, frames_waited: 0 };
        self.in_flight.push_back(work);
        Ok(stepped)
    }

    fn collect_timings(&mut self) -> Result<()> {
        self.in_flight.iter_mut().for_each(|work| work.frames_waited += 1);
        while let Some(work) = self.in_flight.front()
            && let Some(measured) = work.seconds.arrived()?
        {
            // Without a clock on the GPU, work that was done by the next frame had time to spare.
            let guessed = (f64::from(work.frames_waited) - 0.4) * self.frame_seconds;
            self.pacer.record(work.updates, measured.unwrap_or(guessed));
            self.in_flight.pop_front();
        }
        Ok(())
    }

    fn measure_rate(&mut self, stepped: u64, seconds: f64) {
        self.lap = (self.lap.0 + stepped, self.lap.1 + seconds);
        if !self.is_running && self.errand.is_none() {
            (self.rate, self.lap) = (0.0, (0, 0.0));
        } else if stepped > 0 && self.lap.1 >= 0.5 {
            (self.rate, self.lap) = (self.lap.0 as f64 / self.lap.1, (0, 0.0));
        }
    }
}
