//! Advancing generations. A pass fills any border, steps every row or every sector that is awake,
//! and then swaps the textures.

use std::ops::Range;

use super::activity::{Coverage, Scheduled};
use super::layout::GHOST;
use super::ledger::ENTRY_WORDS;
use super::passes::Pass;
use super::region::rows_within;
use super::storage::Band;
use super::strides::Stride;
use super::universe::{Spare, Universe};
use crate::gpu::jobs::{LensJob, StepManyJob, StepOneJob, Strips};
use crate::gpu::{Batch, Extent, Readback, kernels};
use crate::life::{Fate, Outlook, Recording, Rect};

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

    /// Submits all of it at once, without pacing.
    #[cfg(test)]
    pub fn step(&mut self, generations: u64) {
        let end = self.generation + generations;
        while self.generation < end {
            let depth = self.pass_depth(end - self.generation);
            self.step_stride(
                Stride::Passes { count: (end - self.generation) / depth, depth },
                depth,
            );
        }
    }

    /// Submits `stride`, which [`Self::next_stride`] has cut from `generations`.
    pub fn step_stride(&mut self, stride: Stride, generations: u64) {
        match stride {
            Stride::Passes { count, depth } => {
                let mut batch = self.batch();
                (0..count).for_each(|_| self.whole_pass(&mut batch, self.pass_for(depth), 0));
                self.submit(batch);
            }
            Stride::Rows(rows) => self.step_rows(rows, generations),
        }
    }

    /// The pass under way, if it can go on when at most `generations` are wanted.
    pub(super) fn partial_pass(&self, generations: u64) -> Option<PartialPass> {
        match self.spare {
            Spare::Partial(partial) if u64::from(partial.pass.depth) <= generations => {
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
        self.step_range(&mut batch, pass, coverage, first..rows_done, 0);
        self.spare = Spare::Partial(PartialPass { pass, coverage, rows_done });
        if rows_done == height {
            self.end_pass(&mut batch, pass, coverage);
        }
        self.submit(batch);
    }

    /// Runs, on no rows, each kernel that `generations` would use, so that all are compiled.
    pub fn warm_up(&self, generations: u64, recording: Option<Recording>) {
        let mut batch =
            self.batch_filling("unused ledger", u64::from(GHOST) * ENTRY_WORDS as u64 * 4);
        let band = &self.storage.bands[0];
        for pass in self.passes_for(generations, recording) {
            self.fill_border_for(&mut batch, pass, Coverage::Everything);
            for &is_listed in self.ways_of_stepping() {
                // A tile of a list is given an empty part of it.
                let strips =
                    if is_listed { self.listed_strips([0.0; 2]) } else { Strips::over(0..0, 1) };
                self.step_band(&mut batch, pass, band, strips, [1, 1].into(), 0);
            }
        }
        self.warm_up_skipping(&mut batch);
        batch.submit();
        if !self.setup.is_bounded() {
            drop(self.request_reach());
        }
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

    /// A counted pass writes to the batch's ledger from `first_entry` on.
    pub(super) fn whole_pass(&mut self, batch: &mut Batch, pass: Pass, first_entry: u32) {
        let coverage = self.begin_pass(batch, pass);
        self.step_range(batch, pass, coverage, 0..self.setup.size.height, first_entry);
        self.end_pass(batch, pass, coverage);
    }

    fn begin_pass(&self, batch: &mut Batch, pass: Pass) -> Coverage {
        let [border_invocations, _] = self.border_invocations(pass.depth.next_power_of_two());
        let coverage = self.plan_pass(batch, pass, border_invocations);
        self.fill_border_for(batch, pass, coverage);
        coverage
    }

    fn fill_border_for(&self, batch: &mut Batch, pass: Pass, coverage: Coverage) {
        let depth = pass.depth.next_power_of_two();
        let extent = match coverage {
            Coverage::Listed => Scheduled::BORDER,
            _ => self.border_invocations(depth).into(),
        };
        if self.has_border() {
            self.fill_borders(batch, depth, extent);
        }
    }

    /// For a list, `rows` stand for the same share of it.
    fn step_range(
        &mut self,
        batch: &mut Batch,
        pass: Pass,
        coverage: Coverage,
        rows: Range<u32>,
        first_entry: u32,
    ) {
        let share = |y: u32| f64::from(y) / f64::from(self.setup.size.height);
        let part = [rows.start, rows.end].map(share);
        self.cost.add(self.pass_cost(pass, coverage), part[1] - part[0]);
        if coverage == Coverage::Listed {
            let strips = self.listed_strips(part.map(|share| share as f32));
            let extent = if pass.depth == 1 { Scheduled::STRIPS } else { Scheduled::TILES };
            for band in &self.storage.bands {
                self.step_band(batch, pass, band, strips, extent, first_entry);
            }
            return;
        }
        // A counted generation is never spread over frames, so it is cut up as unpaced work is.
        let most_cells = match pass {
            Pass { depth: 1, is_counted: true } => {
                kernels::STEP_AND_COUNT.variant.entry.cells_per_submission
            }
            _ => u64::MAX,
        };
        let most_rows = rows_within(most_cells, self.setup.size.width);
        for band in &self.storage.bands {
            let [first, end] =
                [rows.start, rows.end].map(|y| y.saturating_sub(band.top).min(band.rows));
            for top in (first..end).step_by(most_rows as usize) {
                let (strips, extent) = self.strips_over(pass, top..top + most_rows.min(end - top));
                self.step_band(batch, pass, band, strips, extent, first_entry);
            }
        }
    }

    /// Cuts some rows of a band into strips: one for each invocation, or one for each tile.
    fn strips_over(&self, pass: Pass, rows: Range<u32>) -> (Strips, Extent) {
        let columns = self.layout().columns;
        let (strip_rows, across) = if pass.depth == 1 {
            (self.strip_rows(pass, rows.end - rows.start), columns)
        } else {
            let tiling = self.tiling(pass, false);
            (tiling.kept_rows(pass.depth), columns.div_ceil(tiling.strips) * tiling.invocations())
        };
        let strips = Strips::over(rows.start as i32..rows.end as i32, strip_rows);
        (strips, [across, strips.count()].into())
    }

    fn step_band(
        &self,
        batch: &mut Batch,
        pass: Pass,
        band: &Band,
        strips: Strips,
        extent: Extent,
        first_entry: u32,
    ) {
        let group = &band.groups[self.front];
        let cells =
            u64::from(strips.end_row.abs_diff(strips.first_row)) * u64::from(self.setup.size.width);
        if pass.depth == 1 {
            let job = StepOneJob {
                draws: self.draws(),
                strips,
                entry: first_entry,
                ..StepOneJob::default()
            };
            batch.dispatch(
                &self.step_one_kernel(pass, strips.is_listed()),
                group,
                job,
                extent,
                cells,
            );
        } else {
            let job =
                StepManyJob { strips, now: self.now(), depth: pass.depth, first_entry, padding: 0 };
            batch.dispatch(
                &self.step_many_kernel(pass, strips.is_listed()),
                group,
                job,
                extent,
                cells,
            );
        }
    }

    /// After a pass of `depth` generations.
    pub(super) fn is_due_a_sweep(&self, depth: u64) -> bool {
        self.setup.ages && self.generation % SWEEP_INTERVAL < depth
    }

    fn end_pass(&mut self, batch: &mut Batch, pass: Pass, coverage: Coverage) {
        self.review_pass(batch, pass, coverage);
        let depth = u64::from(pass.depth);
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
