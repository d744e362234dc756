//! The members of the live map, as they run a little in each frame.

use std::collections::VecDeque;

use super::group::{Group, GroupFactory};
use super::member::Member;
use crate::gpu::{Gpu, Readback};
use crate::life::moments::{Headcount, Moments};
use crate::life::{Result, Setup, Size, Topology, Work};
use crate::sim::{Allowance, Skipping, Universe};

/// The members stop here, so that opening one never means a long wait.
const LAST_GENERATION: u64 = 20_000;
const GENERATIONS_A_SECOND: f64 = 300.0;
/// A slow patch is not made up for with more generations than this.
const MOST_OWED: f64 = 40.0;
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// A member's history has between half this many spans and this many.
const SPANS: usize = 128;

/// A group of members with their picture and their histories.
pub struct RunningMembers {
    pub group: Group,
    /// This holds every member's cells, side by side.
    pub mosaic: Universe,
    /// Each member's history is in spans of `span_generations`. The last may be unfinished.
    pub histories: Vec<Vec<Moments>>,
    span_generations: u64,
    in_flight: VecDeque<Readback<Vec<Headcount>>>,
    owed_generations: f64,
}

impl RunningMembers {
    /// The members are square, and lie in rows of `across`.
    pub async fn start(gpu: &Gpu, members: &[Member], across: usize) -> Result<Self> {
        let work = Work::default();
        let mut factory = GroupFactory::new(gpu, members[0].plan()?, &work).await?;
        let group = factory.make(members, &work).await?;
        let Setup { size: Size { width: side, .. }, rule, .. } = members[0].setup;
        let size = Size::new(side * across as u32, side * (members.len() / across) as u32);
        let setup = Setup { topology: Topology::Plane, rule, ages: false, ..Setup::classic(size) };
        let mut mosaic = Universe::new(gpu, setup, 0).await?;
        mosaic.set_skipping(Skipping::Never);
        group.ensemble.show_in(&mut mosaic);
        Ok(Self {
            group,
            mosaic,
            histories: vec![Vec::new(); members.len()],
            span_generations: 1,
            in_flight: VecDeque::new(),
            owed_generations: 0.0,
        })
    }

    pub fn is_counting(&self) -> bool {
        !self.in_flight.is_empty()
    }

    pub fn has_finished(&self) -> bool {
        self.group.ensemble.generation() == LAST_GENERATION
    }

    /// Takes in what has been counted, and steps the generations that `seconds` are worth.
    /// Magnified members go slower by as much, so that the eye can follow their cells.
    pub fn advance(&mut self, seconds: f64, magnification: f64) -> Result<()> {
        while let Some(oldest) = self.in_flight.front_mut()
            && let Some(headcounts) = oldest.arrived()?
        {
            self.in_flight.pop_front();
            headcounts.chunks(self.histories.len()).for_each(|generation| self.observe(generation));
            self.take_means();
        }
        if seconds == 0.0 {
            return Ok(());
        }
        let speed = GENERATIONS_A_SECOND / magnification;
        self.owed_generations = (self.owed_generations + seconds * speed).min(MOST_OWED);
        let ensemble = &mut self.group.ensemble;
        let before = ensemble.generation();
        let wanted = (self.owed_generations as u64).min(LAST_GENERATION - before);
        let allowance = Allowance::in_frame(self.mosaic.gpu(), FRAME_SECONDS, speed);
        if let Some(headcounts) = ensemble.step_in_frame(wanted, allowance, seconds)? {
            self.owed_generations -= (ensemble.generation() - before) as f64;
            self.in_flight.push_back(headcounts);
            ensemble.show_in(&mut self.mosaic);
        }
        Ok(())
    }

    /// Steps exactly to where the members are `seconds` after their start, and waits for that.
    pub async fn run_to(&mut self, seconds: f64) -> Result<()> {
        let end = ((seconds * GENERATIONS_A_SECOND) as u64).min(LAST_GENERATION);
        while let left @ 1.. = end.saturating_sub(self.group.ensemble.generation()) {
            let headcounts = self.group.ensemble.advance(left, true).await?;
            headcounts.chunks(self.histories.len()).for_each(|generation| self.observe(generation));
        }
        self.take_means();
        self.group.ensemble.show_in(&mut self.mosaic);
        Ok(())
    }

    fn observe(&mut self, headcounts: &[Headcount]) {
        let before = self.group.outcomes[0].generation;
        if before == SPANS as u64 * self.span_generations {
            self.span_generations *= 2;
            for spans in &mut self.histories {
                *spans = spans.chunks(2).map(|pair| pair[0] + pair[1]).collect();
            }
        }
        for (spans, &headcount) in self.histories.iter_mut().zip(headcounts) {
            match spans.last_mut().filter(|_| !before.is_multiple_of(self.span_generations)) {
                Some(unfinished) => *unfinished = *unfinished + headcount.into(),
                None => spans.push(headcount.into()),
            }
        }
        self.group.observe(headcounts);
    }

    /// Takes the means over the last quarter, to the nearest span.
    fn take_means(&mut self) {
        for (outcome, spans) in self.group.outcomes.iter_mut().zip(&self.histories) {
            let last_quarter = spans.iter().rev().take(spans.len().div_ceil(4));
            outcome.means = last_quarter.fold(Moments::default(), |sum, &span| sum + span);
        }
    }
}
