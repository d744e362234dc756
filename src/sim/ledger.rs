//! Counting while stepping. Each generation's figures go into a ledger on the GPU, which is read
//! once a submission. Counterpart of `shaders/shared/ledger.wgsl`.

use super::passes::Pass;
use super::totals::counter;
use super::{Stride, Universe};
use crate::gpu::Readback;
use crate::life::{AgeSummary, Record, Recording, Tally, Totals};

pub(super) const ENTRY_WORDS: usize = 18;

/// The counters of one entry, in their order.
#[derive(Clone, Copy)]
enum Counter {
    Population,
    Dying,
    BornByRule,
    BornSpontaneously,
    DiedByRule,
    DiedOfAge,
    Fingerprint,
    TotalAge,
    OldestAge,
}

impl Counter {
    fn of(self, entry: &[u32]) -> u64 {
        counter(entry, self as usize)
    }
}

pub(super) fn totals_in(entry: &[u32]) -> Totals {
    Totals {
        population: Counter::Population.of(entry),
        dying: Counter::Dying.of(entry),
        fingerprint: Counter::Fingerprint.of(entry),
    }
}

pub(super) fn ages_in(entry: &[u32]) -> AgeSummary {
    AgeSummary { total: Counter::TotalAge.of(entry), oldest: Counter::OldestAge.of(entry) as u16 }
}

fn tally_in(entry: &[u32]) -> Tally {
    let born_by_rule = Counter::BornByRule.of(entry);
    let born_spontaneously = Counter::BornSpontaneously.of(entry);
    Tally {
        survived: Counter::Population.of(entry).saturating_sub(born_by_rule + born_spontaneously),
        born_by_rule,
        born_spontaneously,
        died_by_rule: Counter::DiedByRule.of(entry),
        died_of_age: Counter::DiedOfAge.of(entry),
    }
}

impl Universe {
    /// Gives the pass that most of a long run under `recording` is made of.
    pub(super) fn usual_pass(&self, generations: u64, recording: Option<Recording>) -> Pass {
        match recording {
            Some(recording) => self.recorded_pass(generations, recording.every, recording),
            None => self.pass_for(generations),
        }
    }

    /// Passes go uncounted until the next would reach a mark.
    fn recorded_pass(&self, generations: u64, until_mark: u64, recording: Recording) -> Pass {
        // Stamps are up to date only between passes.
        let most = if recording.with_ages { generations.min(until_mark) } else { generations };
        let pass = self.pass_for(most);
        Pass {
            is_counted: self.counts_every_pass(recording) || until_mark <= pass.depth.into(),
            ..pass
        }
    }

    /// Marks that lie so close together leave nothing to gain by an uncounted pass.
    pub(super) fn counts_every_pass(&self, recording: Recording) -> bool {
        recording.with_causes || recording.every <= self.pass_for(u64::MAX).depth.into()
    }

    /// Submits `stride`, and reads its records back.
    pub fn record_stride(&mut self, stride: Stride, recording: Recording) -> Readback<Vec<Record>> {
        let (generations, deepest) = match stride {
            Stride::Passes { count, depth } => (count * depth, depth),
            // A count needs its pass in one piece.
            Stride::Rows(_) => (1, 1),
        };
        let end = self.generation + generations;
        let mut batch = self.batch_filling("ledger", generations * ENTRY_WORDS as u64 * 4);
        let mut counted: Vec<u64> = Vec::new();
        while self.generation < end {
            let before = self.generation;
            let most = deepest.min(end - before);
            let pass = self.recorded_pass(most, recording.until_mark(before), recording);
            self.whole_pass(&mut batch, pass, counted.len() as u32);
            if pass.is_counted {
                counted.extend(before + 1..=self.generation);
            }
            if recording.with_ages && recording.is_mark(self.generation) {
                self.sum_ages_into(&mut batch, counted.len() as u32 - 1);
            }
        }
        let records = batch.read(counted.len() * ENTRY_WORDS, move |words| {
            let record = |(&generation, entry): (&u64, &[u32])| Record {
                generation,
                totals: totals_in(entry),
                tally: tally_in(entry),
                ages: (recording.with_ages && recording.is_mark(generation))
                    .then(|| ages_in(entry)),
            };
            counted.iter().zip(words.chunks(ENTRY_WORDS)).map(record).collect()
        });
        self.request_report();
        records
    }
}
