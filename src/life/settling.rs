//! Finds the generation at which a pattern in an unbounded universe settles.
//!
//! The populations say when it is worth looking at the cells. Once those prove to be [`Ash`], the
//! objects are traced backwards for as long as they give the fingerprints that were really seen.

use std::collections::VecDeque;

use super::objects::Ash;
use super::{Cell, Chances, Totals};

/// The totals of this many generations are remembered.
const REMEMBERED: usize = 1 << 18;
/// The cells are looked at no more often than after this many generations, or this share of the run so far.
const LEAST_INTERVAL: u64 = 64;
const INTERVAL_SHARE: u64 = 8;
/// A pattern with more cells than this is not listed cell by cell.
const MOST_CELLS: u64 = 1 << 22;

/// How a pattern has settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settling {
    /// From this generation on it is only objects that never meet.
    pub generation: u64,
    /// If not, it may have settled before the watch began.
    pub is_exact: bool,
    /// This is the population of that generation.
    pub population: u64,
    /// The whole pattern has this period, unless its objects move apart.
    pub period: Option<u64>,
    /// It moves this far in a period, if it is a spaceship.
    pub step: Option<Cell>,
}

/// The totals of an unbroken run of generations.
#[derive(Default)]
pub struct SettlingWatch {
    start: u64,
    /// The first of `totals` is of this generation.
    first: u64,
    totals: VecDeque<Totals>,
    next_look: u64,
}

/// Gives the least shift under which `values` match themselves, by Knuth, Morris and Pratt's method.
fn least_period(values: &[u64]) -> usize {
    let mut borders = vec![0; values.len()];
    for end in 1..values.len() {
        let mut border = borders[end - 1];
        while border > 0 && values[end] != values[border] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(values[end] == values[border]);
    }
    values.len() - borders.last().unwrap_or(&0)
}

impl SettlingWatch {
    /// A gap in the generations starts the watch again.
    pub fn observe(&mut self, generation: u64, totals: Totals) {
        if self.totals.is_empty() || generation > self.end() {
            let next_look = generation.saturating_add(LEAST_INTERVAL);
            *self =
                Self { start: generation, first: generation, totals: VecDeque::new(), next_look };
        }
        if generation == self.end() {
            self.totals.push_back(totals);
        }
        if self.totals.len() > REMEMBERED {
            self.totals.pop_front();
            self.first += 1;
        }
    }

    /// Gives the generation that is expected next.
    fn end(&self) -> u64 {
        self.first + self.totals.len() as u64
    }

    fn at(&self, generation: u64) -> Totals {
        self.totals[(generation - self.first) as usize]
    }

    pub fn next_look(&self) -> u64 {
        self.next_look
    }

    pub fn is_small_enough(&self) -> bool {
        self.totals.back().is_some_and(|totals| totals.occupied() <= MOST_CELLS)
    }

    /// Says whether the cells should be looked at now. It says so only if the population has been repeating.
    pub fn take_look(&mut self) -> bool {
        if self.end() <= self.next_look {
            return false;
        }
        let latest = self.end() - 1;
        // Whole deep passes are the quickest.
        let interval =
            ((latest - self.start) / INTERVAL_SHARE / LEAST_INTERVAL).max(1) * LEAST_INTERVAL;
        self.next_look = latest.saturating_add(interval);
        let recent = self.totals.iter().rev().take(interval as usize);
        let populations = Vec::from_iter(recent.map(|totals| totals.population));
        self.is_small_enough() && 2 * least_period(&populations) <= populations.len()
    }

    /// Gives the earliest generation from which `holds` is true of every one up to `last`.
    fn earliest(&self, last: u64, holds: impl Fn(u64) -> bool) -> u64 {
        (self.first..=last).rev().take_while(|&generation| holds(generation)).last().unwrap_or(last)
    }

    fn settling(&self, generation: u64, period: Option<u64>, step: Option<Cell>) -> Settling {
        let is_exact = generation > self.first || generation == 0;
        Settling { generation, is_exact, population: self.at(generation).population, period, step }
    }

    /// The latest generation is known to repeat the one that came `period` before it.
    pub fn of_repeat(&self, period: u64) -> Settling {
        let last = (self.end() - 1).saturating_sub(period).max(self.first);
        let repeats = |generation: u64| {
            generation + period < self.end() && self.at(generation) == self.at(generation + period)
        };
        self.settling(self.earliest(last, repeats), Some(period), None)
    }

    /// Gives `None` if old age will yet change the ash, or if its generation has not been observed.
    pub fn of_ash(&self, ash: &Ash, chances: Chances) -> Option<Settling> {
        if !(self.first..self.end()).contains(&ash.generation) {
            return None;
        }
        let population_at = ash.populations();
        let mut low = self.earliest(ash.generation, |generation| {
            population_at(generation) == self.at(generation).population
        });
        // A fingerprint takes a pass over every cell, so the rest is found by halving.
        let mut high = ash.generation;
        while low < high {
            let middle = low + (high - low) / 2;
            if ash.fingerprint_at(middle) == self.at(middle).fingerprint {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        // A cell is first at risk as it goes on from the age after the onset. Those from before must have gone.
        let stays_young =
            |life: u64| life <= u64::from(chances.onset) + 1 && life <= ash.generation - high;
        let (period, step) = ash.period_and_step().unzip();
        (chances.death == 0.0 || ash.longest_life().is_some_and(stays_young))
            .then(|| self.settling(high, period, step.filter(|&step| step != (0, 0))))
    }
}
