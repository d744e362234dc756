//! Counts that the window shows. Each is asked for in one frame and picked up in a later one.

use std::collections::VecDeque;

use super::Timeline;
use super::charts::Sample;
use crate::gpu::Readback;
use crate::life::edge::EdgeWatch;
use crate::life::stability::{Ending, StabilityWatch};
use crate::life::{Census, Chances, Patch, Rect, Result, Setup, Size, Tally};
use crate::sim::{AgeHistogram, Universe};

/// Up to this size, a census of every generation is too cheap to notice.
const ALWAYS_WATCHED_CELLS: u64 = 1 << 16;

/// How often a running universe is counted, which is as often as digits can be read.
const RECOUNT_SECONDS: f64 = 0.1;

/// What the pointer is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Cell { x: u32, y: u32, state: u8, age: u16 },
    Block { rect: Rect, population: u64 },
}

/// What the user has asked to have watched, at some cost in speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Watching {
    pub charts: bool,
    /// Stop at the first generation that is empty or repeats.
    pub ending: bool,
}

enum Pending {
    /// Consecutive generations, from this one.
    Run(u64, Readback<Vec<Census>>),
    Census(u64, Readback<Census>),
    Tally(u64, Chances, Readback<Tally>),
    Ages(Readback<AgeHistogram>),
    Bounds(u64, Readback<Option<Rect>>),
}

enum PendingProbe {
    Cell(Readback<Patch>),
    Block(Rect, Readback<Census>),
}

#[derive(Default)]
pub struct Counts {
    pub population: Option<u64>,
    /// How the run ended, and the generation by which it had.
    pub ending: Option<(Ending, u64)>,
    pub probe: Option<Probe>,
    /// For as long as the pattern is what it would be on an unbounded plane.
    pub edge: Option<EdgeWatch>,
    /// What to tell the user once it no longer is.
    pub edge_news: Option<String>,
    edge_revision: u64,
    watch: StabilityWatch,
    lineage: (u64, usize),
    jumps: u64,
    /// How many pending results come from before the last change, and so say nothing of an ending.
    outdated: usize,
    pending: VecDeque<Pending>,
    counted: Option<(u64, bool)>,
    since_count: f64,
    probed: Option<(u64, Rect)>,
    pending_probe: Option<PendingProbe>,
}

impl Counts {
    /// Whether another frame is needed before the counts describe `universe`.
    pub fn is_waiting(&self, universe: &Universe, watching: Watching) -> bool {
        !self.pending.is_empty()
            || self.pending_probe.is_some()
            || self.counted != Some((universe.revision(), watching.charts))
    }

    /// Whether the ending has to be looked for at every generation, which costs speed.
    fn watches_closely(&self, universe: &Universe, watching: Watching) -> bool {
        let setup = universe.setup();
        let can_end = setup.chances.birth == 0.0 && self.ending.is_none();
        can_end
            && (watching.ending
                || self.watch.suspects_repeat()
                || setup.size.cells() <= ALWAYS_WATCHED_CELLS)
    }

    /// The most generations that one pass may take, with what is being watched.
    pub fn deepest_pass(&self, universe: &Universe, watching: Watching) -> u64 {
        if self.watches_closely(universe, watching) { 1 } else { u64::MAX }
    }

    /// The most generations that one frame may take, with the edge being watched.
    pub fn room(&self, generation: u64) -> u64 {
        self.edge.map_or(u64::MAX, |edge| edge.room(generation).max(1))
    }

    fn watch_edge(&mut self, universe: &Universe) {
        self.edge.take_if(|_| self.ending.is_some() || !universe.setup().chances.is_classic());
        if self.edge.is_some()
            && std::mem::replace(&mut self.edge_revision, universe.revision())
                != universe.revision()
        {
            let bounds = universe.request_bounds(universe.setup().size.rect());
            self.pending.push_back(Pending::Bounds(universe.generation(), bounds));
        }
    }

    fn observe_edge(&mut self, generation: u64, size: Size, bounds: Option<Rect>) {
        if let Some(news) =
            self.edge.as_mut().and_then(|edge| edge.observe(generation, size, bounds))
        {
            (self.edge, self.edge_news) = (None, Some(format!("The pattern {news}.")));
        }
    }

    /// Steps, gathering whatever is being shown. With `singly_last`, the generation before the last
    /// is left in the spare texture.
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
        if watches && bulk > 0 {
            self.pending.push_back(Pending::Run(
                universe.generation() + 1,
                universe.step_and_watch(bulk as u32),
            ));
        } else {
            universe.step(bulk);
        }
        if bulk == generations {
            return;
        }
        if tallies_last {
            self.pending.push_back(Pending::Tally(
                universe.generation() + 1,
                universe.setup().chances,
                universe.step_and_tally(1),
            ));
        } else {
            universe.step(1);
        }
        if watches {
            self.request_census(universe);
        }
    }

    /// Part of a pass, for a universe too large for a whole one.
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
            self.request_census(universe);
        }
    }

    fn request_census(&mut self, universe: &Universe) {
        let setup = universe.setup();
        let census = universe.request_census(setup.size.rect(), setup.chances.is_classic());
        self.pending.push_back(Pending::Census(universe.generation(), census));
    }

    /// Call before stepping. Returns the generation of an ending that has just been found.
    pub fn update(
        &mut self,
        timeline: &mut Timeline,
        watching: Watching,
        seconds: f64,
        is_running: bool,
    ) -> Result<Option<u64>> {
        let (is_changed, has_jumped) =
            (timeline.lineage() != self.lineage, timeline.jumps() != self.jumps);
        if is_changed || has_jumped {
            self.ending.take_if(|&mut (_, since)| is_changed || timeline.generation() < since);
            (self.lineage, self.jumps) = (timeline.lineage(), timeline.jumps());
            self.watch = StabilityWatch::default();
            if has_jumped {
                self.pending.clear();
                (self.counted, self.since_count) = (None, RECOUNT_SECONDS);
            }
            self.outdated = self.pending.len();
        }
        let had_ended = self.ending.is_some();
        self.collect(timeline)?;

        self.since_count += seconds;
        let universe = timeline.universe();
        let wanted = Some((universe.revision(), watching.charts));
        let is_due =
            if is_running { self.since_count >= RECOUNT_SECONDS } else { self.pending.is_empty() };
        if self.counted != wanted && is_due && timeline.is_steady() {
            (self.counted, self.since_count) = (wanted, 0.0);
            self.request_census(universe);
            if watching.charts {
                self.pending.push_back(Pending::Ages(universe.request_age_histogram()));
            }
        }
        if timeline.is_steady() {
            self.watch_edge(universe);
        }
        Ok(self.ending.filter(|_| !had_ended).map(|(_, generation)| generation))
    }

    fn collect(&mut self, timeline: &mut Timeline) -> Result<()> {
        let Setup { chances, size, .. } = *timeline.universe().setup();
        while let Some(pending) = self.pending.front_mut() {
            let arrived = match pending {
                &mut Pending::Run(first, ref mut run) => {
                    run.arrived()?.map(|run| self.observe(first, &run, chances))
                }
                &mut Pending::Census(generation, ref mut census) => {
                    census.arrived()?.map(|census| self.observe(generation, &[census], chances))
                }
                &mut Pending::Tally(generation, chances, ref mut tally) => tally
                    .arrived()?
                    .map(|tally| timeline.charts_mut().add(Sample { generation, tally, chances })),
                &mut Pending::Bounds(generation, ref mut bounds) => {
                    bounds.arrived()?.map(|bounds| self.observe_edge(generation, size, bounds))
                }
                Pending::Ages(ages) => {
                    ages.arrived()?.map(|ages| timeline.charts_mut().ages = ages)
                }
            };
            if arrived.is_none() {
                break;
            }
            self.pending.pop_front();
            self.outdated = self.outdated.saturating_sub(1);
        }
        Ok(())
    }

    fn observe(&mut self, first: u64, censuses: &[Census], chances: Chances) {
        for (generation, &census) in (first..=u64::MAX).zip(censuses) {
            self.population = Some(census.population);
            if self.outdated == 0 && self.ending.is_none() {
                self.ending = self
                    .watch
                    .observe(generation, census, chances)
                    .map(|ending| (ending, generation));
            }
        }
    }

    /// Keeps [`Self::probe`] up to date for the cell or block under the pointer.
    pub fn hover(&mut self, universe: &Universe, rect: Option<Rect>) -> Result<()> {
        let arrived = match &mut self.pending_probe {
            None => None,
            Some(PendingProbe::Cell(cell)) => cell.arrived()?.map(|cell| {
                let Rect { x, y, .. } = cell.rect;
                Probe::Cell { x, y, state: cell.state(x, y), age: cell.age(x, y) }
            }),
            Some(PendingProbe::Block(rect, census)) => census
                .arrived()?
                .map(|census| Probe::Block { rect: *rect, population: census.population }),
        };
        if arrived.is_some() {
            (self.probe, self.pending_probe) = (arrived, None);
        }
        let Some(rect) = rect else {
            (self.probe, self.probed, self.pending_probe) = (None, None, None);
            return Ok(());
        };
        if self.pending_probe.is_none()
            && self.probed.replace((universe.revision(), rect)) != Some((universe.revision(), rect))
        {
            self.pending_probe = Some(match rect.size().cells() {
                1 => PendingProbe::Cell(universe.request_patch(rect, true)),
                _ => PendingProbe::Block(rect, universe.request_census(rect, false)),
            });
        }
        Ok(())
    }
}
