//! Advancing generations. A pass fills the borders, steps every row or every sector that is awake,
//! and then swaps the textures.

use std::ops::Range;

use super::activity::{Coverage, Scheduled};
use super::census::{CENSUS_WORDS, counter, decode_censuses};
use super::passes::Pass;
use super::region::rows_within;
use super::storage::Band;
use super::universe::{Spare, Universe};
use crate::gpu::jobs::{LensJob, StepManyJob, StepOneJob, Strips};
use crate::gpu::{Batch, Extent, Readback, kernels};
use crate::life::{Census, Fate, Outlook, Rect, Tally};

/// An age is at most 32,767 after a sweep, so it stays below 2¹⁶ until the next.
const SWEEP_INTERVAL: u64 = 16_384;

/// A pass that is spread over several submissions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PartialPass {
    pub pass: Pass,
    pub coverage: Coverage,
    rows_done: u32,
}

impl Universe {
    #[cfg(test)]
    pub fn is_mid_pass(&self) -> bool {
        matches!(self.spare, Spare::Partial(_))
    }

    /// Submits all of it at once, so the caller must know that it is not too much.
    pub fn step(&mut self, generations: u64) {
        let (end, mut batch) = (self.generation + generations, self.batch());
        while self.generation < end {
            self.whole_pass(&mut batch, self.pass_for(end - self.generation));
        }
        self.submit(batch);
    }

    /// The pass under way, if it can go on when at most `generations` are wanted.
    pub(super) fn partial_pass(&self, generations: u64) -> Option<PartialPass> {
        match self.spare {
            Spare::Partial(partial) if u64::from(partial.pass.depth()) <= generations => {
                Some(partial)
            }
            _ => None,
        }
    }

    /// Does about `rows` more rows of a pass of at most `generations`, or the same share of its
    /// list. Until the pass ends the universe reads as before: it writes only the spare texture
    /// and the stamps of dead cells, so any other change may simply abandon it.
    pub fn step_rows(&mut self, rows: u32, generations: u64) {
        let mut batch = self.batch();
        let PartialPass { pass, coverage, rows_done: first } =
            self.partial_pass(generations).unwrap_or_else(|| {
                let pass = self.divisible_pass_for(generations);
                PartialPass { pass, coverage: self.begin_pass(&mut batch, pass), rows_done: 0 }
            });
        let height = self.setup.size.height;
        let rows_done = first.saturating_add(rows.max(1)).min(height);
        self.step_range(&mut batch, pass, coverage, first..rows_done);
        self.spare = Spare::Partial(PartialPass { pass, coverage, rows_done });
        if rows_done == height {
            self.end_pass(&mut batch, pass, coverage);
        }
        self.submit(batch);
    }

    /// Runs, on no rows, each kernel that `generations` would use, so that all are compiled.
    pub fn warm_up(&self, generations: u64) {
        let (mut batch, band) = (self.batch(), &self.storage.bands[0]);
        for pass in self.passes_for(generations) {
            self.fill_borders(
                &mut batch,
                pass.depth(),
                self.border_invocations(pass.depth()).into(),
            );
            for &is_listed in self.ways_of_stepping() {
                self.step_band(
                    &mut batch,
                    pass,
                    band,
                    is_listed,
                    Strips::over(0..0, 1),
                    [1, 1].into(),
                );
            }
        }
        self.warm_up_skipping(&mut batch);
        batch.submit();
    }

    /// Steps singly, adding up what happens to every cell.
    pub fn step_and_tally(&mut self, generations: u64) -> Readback<Tally> {
        let mut batch = self.batch_filling("tally", 40);
        (0..generations).for_each(|_| self.whole_pass(&mut batch, Pass::OneWithTally));
        batch.read(10, |words| Tally {
            survived: counter(words, 0),
            born_by_rule: counter(words, 1),
            born_spontaneously: counter(words, 2),
            died_by_rule: counter(words, 3),
            died_of_age: counter(words, 4),
        })
    }

    /// Steps singly, with a census after each generation.
    pub fn step_and_watch(&mut self, generations: u32) -> Readback<Vec<Census>> {
        let words = generations as usize * CENSUS_WORDS;
        let mut batch = self.batch_filling("censuses", words as u64 * 4);
        for slot in 0..generations {
            self.whole_pass(&mut batch, Pass::One);
            self.count_into(&mut batch, self.setup.size.rect(), slot, true);
        }
        batch.read(words, decode_censuses)
    }

    /// What the next generation will do to each cell of `rect`, row by row.
    pub fn request_outlooks(&self, rect: Rect) -> Readback<Vec<Outlook>> {
        let cells = rect.size().cells();
        let mut batch = self.batch_filling("outlooks", cells * 4);
        self.fill_borders_to_look_ahead(&mut batch);
        let (kernel, draws) = (self.with_model(kernels::LENS), self.draws());
        let neighbourhood = self.setup.rule.neighbourhood.cells().0.into();
        self.dispatch_over(&mut batch, &kernel, rect, self.front, |region| {
            (LensJob { draws, region, neighbourhood }, [rect.width, region.rows()])
        });
        batch.read(cells as usize, |words| {
            words
                .iter()
                .map(|&word| Outlook {
                    neighbours: word as u8,
                    fate: Fate::ALL[word as usize >> 8],
                })
                .collect()
        })
    }

    fn whole_pass(&mut self, batch: &mut Batch, pass: Pass) {
        let coverage = self.begin_pass(batch, pass);
        self.step_range(batch, pass, coverage, 0..self.setup.size.height);
        self.end_pass(batch, pass, coverage);
    }

    fn begin_pass(&self, batch: &mut Batch, pass: Pass) -> Coverage {
        let invocations = self.border_invocations(pass.depth());
        let coverage = self.plan_pass(batch, pass, invocations[0]);
        let extent =
            if coverage == Coverage::Listed { Scheduled::BORDER } else { invocations.into() };
        self.fill_borders(batch, pass.depth(), extent);
        coverage
    }

    /// For a list, `rows` stand for the same share of it.
    fn step_range(&mut self, batch: &mut Batch, pass: Pass, coverage: Coverage, rows: Range<u32>) {
        let share = |y: u32| f64::from(y) / f64::from(self.setup.size.height);
        let part = [rows.start, rows.end].map(share);
        self.cost.add(self.pass_cost(pass, coverage), part[1] - part[0]);
        if coverage == Coverage::Listed {
            let strips = self.listed_strips(part.map(|share| share as f32));
            for band in &self.storage.bands {
                self.step_band(batch, pass, band, true, strips, Scheduled::STRIPS);
            }
            return;
        }
        // A tally is not paced, so it is cut up as any other kernel's work is.
        let most_rows = match pass {
            Pass::OneWithTally => rows_within(kernels::PER_CELL, self.setup.size.width),
            _ => u32::MAX,
        };
        for band in &self.storage.bands {
            let [first, end] =
                [rows.start, rows.end].map(|y| y.saturating_sub(band.top).min(band.rows));
            for top in (first..end).step_by(most_rows as usize) {
                let count = most_rows.min(end - top);
                let strips =
                    Strips::over(top as i32..(top + count) as i32, self.strip_rows(pass, count));
                self.step_band(
                    batch,
                    pass,
                    band,
                    false,
                    strips,
                    [self.layout().columns, strips.count()].into(),
                );
            }
        }
    }

    fn step_band(
        &self,
        batch: &mut Batch,
        pass: Pass,
        band: &Band,
        is_listed: bool,
        strips: Strips,
        extent: Extent,
    ) {
        let group = &band.groups[self.front];
        let cells =
            u64::from(strips.end_row.abs_diff(strips.first_row)) * u64::from(self.setup.size.width);
        if let Pass::Many(depth) = pass {
            let job = StepManyJob { strips, now: self.now(), padding: 0 };
            batch.dispatch(&self.step_many_kernel(depth), group, job, extent, cells);
        } else {
            let job = StepOneJob { draws: self.draws(), strips };
            batch.dispatch(&self.step_one_kernel(pass, is_listed), group, job, extent, cells);
        }
    }

    /// After a pass of `depth` generations.
    pub(super) fn is_due_a_sweep(&self, depth: u64) -> bool {
        self.setup.ages && self.generation % SWEEP_INTERVAL < depth
    }

    fn end_pass(&mut self, batch: &mut Batch, pass: Pass, coverage: Coverage) {
        self.review_pass(batch, pass, coverage);
        let depth = u64::from(pass.depth());
        self.front = 1 - self.front;
        self.generation += depth;
        self.changed(if depth == 1 { Spare::PreviousGeneration } else { Spare::Nothing });
        if self.is_due_a_sweep(depth) {
            let whole = self.setup.size.rect();
            self.dispatch_over(batch, &kernels::SWEEP, whole, self.front, |region| {
                (region, region.scans())
            });
        }
    }
}
