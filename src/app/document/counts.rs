//! Counts that the window shows. Each is asked for in one frame and picked up in a later one.

use std::collections::VecDeque;

use super::Timeline;
use super::charts::Sample;
use crate::life::edge::EdgeWatch;
use crate::life::stability::{Ending, StabilityWatch};
use crate::life::{Census, Rect, Result};
use crate::sim::{AgeHistogram, Universe};
use crate::task::{Executor, Task};

/// Up to this size, a census of every generation is too cheap to notice.
const ALWAYS_WATCHED_CELLS: u64 = 1 << 16;
/// A running universe is counted this often, which is as often as digits can be read.
const RECOUNT_SECONDS: f64 = 0.1;

/// What the user has asked to have watched, at some cost in speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watching {
    pub charts: bool,
    /// Stop at the first generation that is empty or repeats.
    pub ending: bool,
}

/// A count that has come back from the GPU.
enum Count {
    /// The censuses are of consecutive generations, from `first` on.
    Censuses {
        first: u64,
        censuses: Vec<Census>,
        oldest_age: Option<u16>,
    },
    Sample(Sample),
    Ages(AgeHistogram),
    Bounds {
        generation: u64,
        bounds: Option<Rect>,
    },
}

/// What is known about a universe's cells.
pub struct Counts {
    pub population: Option<u64>,
    /// This says how the run ended, and by which generation it had.
    pub ending: Option<(Ending, u64)>,
    /// This watches for as long as the pattern is what it would be on an unbounded plane.
    pub edge: Option<EdgeWatch>,
    /// The user has yet to be told this about the edge.
    pub edge_news: Option<String>,
    executor: Executor,
    edge_revision: u64,
    watch: StabilityWatch,
    lineage: (u64, usize),
    jumps: u64,
    /// Counts are taken in in the order in which they were asked for.
    pending: VecDeque<Task<Result<Count>>>,
    /// This many pending counts come from before the last change, and so say nothing of an ending.
    outdated: usize,
    /// The last census was of this revision, and with or without the ages.
    counted: Option<(u64, bool)>,
    seconds_since_count: f64,
}

impl Counts {
    pub fn new(executor: &Executor, edge: Option<EdgeWatch>) -> Self {
        Self {
            population: None,
            ending: None,
            edge,
            edge_news: None,
            executor: executor.clone(),
            edge_revision: 0,
            watch: StabilityWatch::default(),
            lineage: (0, 0),
            jumps: 0,
            pending: VecDeque::new(),
            outdated: 0,
            counted: None,
            seconds_since_count: 0.0,
        }
    }

    /// Says whether another frame is needed before the counts describe `universe`.
    pub fn is_waiting(&self, universe: &Universe, watching: Watching) -> bool {
        !self.pending.is_empty() || self.counted != Some((universe.revision(), watching.charts))
    }

    /// Says whether the ending has to be looked for at every generation, which costs speed.
    fn watches_closely(&self, universe: &Universe, watching: Watching) -> bool {
        let setup = universe.setup();
        let can_end = setup.chances.birth == 0.0 && self.ending.is_none();
        let is_cheap = setup.size.cells() <= ALWAYS_WATCHED_CELLS;
        can_end && (watching.ending || self.watch.suspects_repeat() || is_cheap)
    }

    /// Gives the most generations that one pass may take, with what is being watched.
    pub fn deepest_pass(&self, universe: &Universe, watching: Watching) -> u64 {
        if self.watches_closely(universe, watching) { 1 } else { u64::MAX }
    }

    /// Gives the most generations that one frame may take, with the edge being watched.
    pub fn room(&self, generation: u64) -> u64 {
        self.edge.map_or(u64::MAX, |edge| edge.room(generation).max(1))
    }

    fn ask(&mut self, count: impl Future<Output = Result<Count>> + 'static) {
        self.pending.push_back(self.executor.spawn(count));
    }

    fn ask_for_census(&mut self, universe: &Universe, watching: Watching) {
        let setup = universe.setup();
        let with_age = needs_oldest_age(universe, watching);
        let with_fingerprint = setup.chances.is_classic() || with_age;
        let census = universe.request_census(setup.size.rect(), with_fingerprint);
        let oldest = with_age.then(|| universe.request_oldest());
        let first = universe.generation();
        self.ask(async move {
            let oldest_age = match oldest {
                Some(oldest) => Some(oldest.await?.map_or(0, |(_, age)| age)),
                None => None,
            };
            Ok(Count::Censuses { first, censuses: vec![census.await?], oldest_age })
        });
    }

    fn watch_edge(&mut self, universe: &Universe) {
        if self.ending.is_some() || !universe.setup().chances.is_classic() {
            self.edge = None;
        }
        if self.edge.is_some() && self.edge_revision != universe.revision() {
            self.edge_revision = universe.revision();
            let generation = universe.generation();
            let bounds = universe.request_bounds(universe.setup().size.rect());
            self.ask(async move { Ok(Count::Bounds { generation, bounds: bounds.await? }) });
        }
    }

    /// Steps, and gathers whatever is being shown. With `singly_last`, the generation before the
    /// last is left in the spare texture.
    pub fn step(
        &mut self,
        universe: &mut Universe,
        generations: u64,
        singly_last: bool,
        tallies_last: bool,
        watching: Watching,
    ) {
        let watches = self.watches_closely(universe, watching);
        let bulk = generations - u64::from(singly_last || tallies_last);
        if !watches || bulk == 0 {
            universe.step(bulk);
        } else if needs_oldest_age(universe, watching) {
            for _ in 0..bulk {
                universe.step(1);
                self.ask_for_census(universe, watching);
            }
        } else {
            let first = universe.generation() + 1;
            let censuses = universe.step_and_watch(bulk as u32);
            self.ask(async move {
                Ok(Count::Censuses { first, censuses: censuses.await?, oldest_age: None })
            });
        }
        if bulk == generations {
            return;
        }
        if tallies_last {
            let tally = universe.step_and_tally(1);
            let generation = universe.generation();
            let chances = universe.setup().chances;
            self.ask(async move {
                Ok(Count::Sample(Sample { generation, tally: tally.await?, chances }))
            });
        } else {
            universe.step(1);
        }
        if watches {
            self.ask_for_census(universe, watching);
        }
    }

    /// Steps part of a pass, for a universe that is too large for a whole one.
    pub fn step_rows(
        &mut self,
        universe: &mut Universe,
        rows: u32,
        generations: u64,
        watching: Watching,
    ) {
        let before = universe.generation();
        let watches = self.watches_closely(universe, watching);
        universe.step_rows(rows, if watches { 1 } else { generations });
        if watches && universe.generation() > before {
            self.ask_for_census(universe, watching);
        }
    }

    /// Call this before stepping. Returns the generation of an ending that has just been found.
    pub fn update(
        &mut self,
        timeline: &mut Timeline,
        watching: Watching,
        seconds: f64,
        is_running: bool,
    ) -> Result<Option<u64>> {
        self.follow(timeline);
        let had_ended = self.ending.is_some();
        while let Some(count) = self.pending.front_mut().and_then(Task::take) {
            self.pending.pop_front();
            self.take_in(count?, timeline);
            self.outdated = self.outdated.saturating_sub(1);
        }
        self.seconds_since_count += seconds;
        if timeline.is_steady() {
            self.recount_when_due(timeline.universe(), watching, is_running);
            self.watch_edge(timeline.universe());
        }
        Ok(self.ending.filter(|_| !had_ended).map(|(_, generation)| generation))
    }

    /// Forgets whatever an edit or a jump through time has made untrue.
    fn follow(&mut self, timeline: &Timeline) {
        let is_changed = timeline.lineage() != self.lineage;
        let has_jumped = timeline.jumps() != self.jumps;
        if !is_changed && !has_jumped {
            return;
        }
        self.ending =
            self.ending.filter(|&(_, since)| !is_changed && timeline.generation() >= since);
        self.lineage = timeline.lineage();
        self.jumps = timeline.jumps();
        self.watch = StabilityWatch::default();
        if has_jumped {
            self.pending.clear();
            self.counted = None;
            self.seconds_since_count = RECOUNT_SECONDS;
        }
        self.outdated = self.pending.len();
    }

    fn recount_when_due(&mut self, universe: &Universe, watching: Watching, is_running: bool) {
        let wanted = Some((universe.revision(), watching.charts));
        let is_due = match is_running {
            true => self.seconds_since_count >= RECOUNT_SECONDS,
            false => self.pending.is_empty(),
        };
        if self.counted == wanted || !is_due {
            return;
        }
        self.counted = wanted;
        self.seconds_since_count = 0.0;
        self.ask_for_census(universe, watching);
        if watching.charts {
            let ages = universe.request_age_histogram();
            self.ask(async { Ok(Count::Ages(ages.await?)) });
        }
    }

    fn take_in(&mut self, count: Count, timeline: &mut Timeline) {
        let setup = *timeline.universe().setup();
        match count {
            Count::Censuses { first, censuses, oldest_age } => {
                for (generation, census) in (first..=u64::MAX).zip(censuses) {
                    self.population = Some(census.population);
                    if self.outdated == 0 && self.ending.is_none() {
                        let ending =
                            self.watch.observe(generation, census, oldest_age, setup.chances);
                        self.ending = ending.map(|ending| (ending, generation));
                    }
                }
            }
            Count::Sample(sample) => timeline.charts_mut().add(sample),
            Count::Ages(ages) => timeline.charts_mut().ages = ages,
            Count::Bounds { generation, bounds } => {
                let edge = self.edge.as_mut();
                if let Some(news) =
                    edge.and_then(|edge| edge.observe(generation, setup.size, bounds))
                {
                    self.edge = None;
                    self.edge_news = Some(format!("The pattern {news}."));
                }
            }
        }
    }
}

/// Under old age, a repeat lasts only if no cell grows old. Finding that out is slow, so it has to be asked for.
fn needs_oldest_age(universe: &Universe, watching: Watching) -> bool {
    let chances = universe.setup().chances;
    watching.ending && chances.death > 0.0 && chances.birth == 0.0
}
