//! Counts that the window shows. Each is asked for in one frame and picked up in a later one.

use std::collections::VecDeque;

use super::Timeline;
use super::charts::Sample;
use crate::life::ending::{Ending, EndingWatch};
use crate::life::objects::{Ash, Cells};
use crate::life::{Chances, Record, Recording, Result, Twin, Worker};
use crate::sim::{AgeHistogram, Stride, Universe};
use crate::task::{Executor, Task};

/// Up to this size, counting every generation is too cheap to notice.
const ALWAYS_WATCHED_CELLS: u64 = 1 << 16;
/// So it is in an unbounded universe with up to this many live cells.
const ALWAYS_WATCHED_POPULATION: u64 = 10_000;
/// The cells of a pattern that may have settled are read all at once, and so only from this many.
const MOST_READ_CELLS: u64 = 1 << 28;
/// A running universe is counted this often, which is as often as digits can be read.
const RECOUNT_SECONDS: f64 = 0.1;

/// Ages take longer to count, so for their mean alone that is done only this often.
const AGES_SECONDS: f64 = 1.0;

/// What the user has asked to have watched, at some cost in speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watching {
    pub charts: bool,
    /// Stop at the first generation that is empty or repeats.
    pub ending: bool,
    /// Twins are shown by the cells in which they differ.
    pub difference: bool,
}

/// A count that has come back from the GPU.
enum Count {
    /// Those at multiples of `sample_spacing` are for the charts, and were stepped under `chances`.
    Records {
        records: Vec<Record>,
        sample_spacing: Option<u64>,
        chances: Chances,
    },
    Ages(AgeHistogram),
    /// This is `None` if the pattern had not settled after all.
    Ash(Option<Box<Ash>>),
}

/// What is known about a universe's cells.
pub struct Counts {
    pub population: Option<u64>,
    /// This says how the run ended, and by which generation it had.
    pub ending: Option<(Ending, u64)>,
    /// The session has yet to act on the ending.
    is_ending_new: bool,
    executor: Executor,
    twin: Twin,
    watch: EndingWatch,
    lineage: (u64, usize),
    jumps: u64,
    /// Counts are taken in in the order in which they were asked for.
    pending: VecDeque<Task<Result<Count>>>,
    /// This many pending counts come from before the last change, and so say nothing of an ending.
    outdated: usize,
    /// The last count was of this revision, and with or without the ages.
    counted: Option<(u64, bool)>,
    seconds_since_count: f64,
    /// The ages were last counted at this revision, so many seconds ago.
    ages_counted: (u64, f64),
}

impl Counts {
    pub fn new(executor: &Executor, twin: Twin) -> Self {
        Self {
            twin,
            ages_counted: (0, AGES_SECONDS),
            population: None,
            ending: None,
            is_ending_new: false,
            executor: executor.clone(),
            watch: EndingWatch::default(),
            lineage: (0, 0),
            jumps: 0,
            pending: VecDeque::new(),
            outdated: 0,
            counted: None,
            seconds_since_count: RECOUNT_SECONDS,
        }
    }

    /// Says whether another frame is needed before the counts describe `universe`.
    pub fn is_waiting(&self, universe: &Universe, watching: Watching) -> bool {
        !self.pending.is_empty()
            || self.counted != Some((universe.revision(), watching.charts))
            || self.ages_counted.0 != universe.revision()
    }

    /// Says whether the ending has to be looked for at every generation, which costs speed.
    fn watches_closely(&self, universe: &Universe, watching: Watching) -> bool {
        let setup = universe.setup();
        let can_end = setup.chances.birth == 0.0 && self.ending.is_none();
        let is_cheap = match setup.is_bounded() {
            true => setup.size.cells() <= ALWAYS_WATCHED_CELLS,
            false => self.population <= Some(ALWAYS_WATCHED_POPULATION),
        };
        can_end && (watching.ending || self.watch.stability.suspects_repeat() || is_cheap)
    }

    /// Says what has to be counted while stepping. The charts want a sample every `sample_spacing` generations.
    pub fn recording(
        &self,
        universe: &Universe,
        watching: Watching,
        sample_spacing: Option<u64>,
    ) -> Option<Recording> {
        if self.watches_closely(universe, watching) {
            return Some(Recording {
                with_ages: needs_oldest_age(universe, watching),
                ..Recording::EACH
            });
        }
        sample_spacing.map(|every| Recording { every, ..Recording::EACH })
    }

    fn ask(&mut self, count: impl Future<Output = Result<Count>> + 'static) {
        self.pending.push_back(self.executor.spawn(count));
    }

    fn ask_for_totals(&mut self, universe: &Universe, watching: Watching) {
        let setup = universe.setup();
        let with_ages = needs_oldest_age(universe, watching);
        let chances = setup.chances;
        let with_fingerprint = chances.is_classic() || with_ages || !setup.is_bounded();
        let totals = universe.request_totals(setup.size.rect(), with_fingerprint);
        let ages = with_ages.then(|| universe.request_ages());
        let generation = universe.generation();
        self.ask(async move {
            let ages = if let Some(ages) = ages { Some(ages.await?) } else { None };
            let record = Record { generation, totals: totals.await?, ages, ..Record::default() };
            Ok(Count::Records { records: vec![record], sample_spacing: None, chances })
        });
    }

    fn look_for_ash(&mut self, universe: &Universe, worker: Worker) {
        let life = universe.reach().filter(|life| life.size().cells() <= MOST_READ_CELLS);
        if let Some(life) =
            life.filter(|_| self.ending.is_none() && self.watch.settling.take_look())
        {
            let (cells, generation, setup) =
                (Cells::read(universe, life), universe.generation(), *universe.setup());
            self.ask(async move {
                let cells = cells.await?;
                worker
                    .run(move || Ok(Count::Ash(Ash::of(&cells, generation, setup).map(Box::new))))
                    .await
            });
        }
    }

    /// Submits `stride`, which was cut from `generations`, and gathers whatever is being shown.
    pub fn step(
        &mut self,
        universe: &mut Universe,
        stride: Stride,
        generations: u64,
        watching: Watching,
        sample_spacing: Option<u64>,
    ) {
        let Some(recording) = self.recording(universe, watching, sample_spacing) else {
            return universe.step_stride(stride, generations);
        };
        let before = universe.generation();
        let is_sampled = sample_spacing.is_some_and(|spacing| (before + 1).is_multiple_of(spacing));
        // A universe that is too large for a whole pass is counted afterwards, unless the charts need its tally.
        if let (Stride::Rows(rows), false) = (stride, is_sampled) {
            universe.step_rows(rows, 1);
            if universe.generation() > before && recording.is_mark(universe.generation()) {
                self.ask_for_totals(universe, watching);
            }
            return;
        }
        let records = universe.record_stride(stride, recording);
        let chances = universe.setup().chances;
        self.ask(
            async move { Ok(Count::Records { records: records.await?, sample_spacing, chances }) },
        );
    }

    /// Call this before stepping.
    pub fn update(
        &mut self,
        timeline: &mut Timeline,
        watching: Watching,
        seconds: f64,
        is_running: bool,
        worker: Worker,
    ) -> Result<()> {
        self.follow(timeline);
        let had_ended = self.ending.is_some();
        while let Some(count) = self.pending.front_mut().and_then(Task::take) {
            self.pending.pop_front();
            self.take_in(count?, timeline);
            self.outdated = self.outdated.saturating_sub(1);
        }
        self.seconds_since_count += seconds;
        self.ages_counted.1 += seconds;
        if timeline.is_steady() {
            let universe = timeline.universes().get(self.twin);
            self.recount_when_due(universe, watching, is_running);
            self.recount_ages_when_due(universe, watching, is_running);
            self.look_for_ash(universe, worker);
        }
        self.is_ending_new |= !had_ended && self.ending.is_some();
        Ok(())
    }

    /// Gives the generation of an ending, once for each that is found.
    pub fn take_new_ending(&mut self) -> Option<u64> {
        let is_new = std::mem::take(&mut self.is_ending_new);
        self.ending.filter(|_| is_new).map(|(_, generation)| generation)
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
        self.watch = EndingWatch::default();
        if has_jumped {
            self.pending.clear();
            self.counted = None;
            self.ages_counted = (0, AGES_SECONDS);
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
        self.ask_for_totals(universe, watching);
    }

    fn recount_ages_when_due(&mut self, universe: &Universe, watching: Watching, is_running: bool) {
        let (revision, seconds) = self.ages_counted;
        let pause = if watching.charts { RECOUNT_SECONDS } else { AGES_SECONDS };
        // They go with a count of the population, which has its own pace.
        let is_due = self.counted == Some((universe.revision(), watching.charts))
            && (!is_running || seconds >= pause);
        if revision == universe.revision() || !is_due {
            return;
        }
        self.ages_counted = (universe.revision(), 0.0);
        if universe.setup().ages {
            let ages = universe.request_age_histogram();
            self.ask(async { Ok(Count::Ages(ages.await?)) });
        }
    }

    fn take_in(&mut self, count: Count, timeline: &mut Timeline) {
        let setup = *timeline.universes().get(self.twin).setup();
        match count {
            Count::Records { records, sample_spacing, chances } => {
                for record @ Record { generation, totals, tally, .. } in records {
                    self.population = Some(totals.population);
                    if self.outdated == 0 && self.ending.is_none() {
                        let ending = self.watch.observe(&record, &setup);
                        self.ending = ending.map(|ending| (ending, ending.generation(generation)));
                    }
                    if sample_spacing.is_some_and(|spacing| generation.is_multiple_of(spacing)) {
                        timeline.charts_mut(self.twin).add(Sample { generation, tally, chances });
                    }
                }
            }
            Count::Ages(ages) => timeline.charts_mut(self.twin).ages = ages,
            Count::Ash(Some(ash)) if self.outdated == 0 && self.ending.is_none() => {
                let ending = self.watch.observe_ash(&ash, &setup);
                self.ending = ending.map(|ending| (ending, ending.generation(ash.generation)));
            }
            Count::Ash(_) => {}
        }
    }
}

/// Under old age, a repeat lasts only if no cell grows old. Finding that out is slow, so it has to be asked for.
fn needs_oldest_age(universe: &Universe, watching: Watching) -> bool {
    let chances = universe.setup().chances;
    watching.ending && chances.death > 0.0 && chances.birth == 0.0
}
