//! Counting cells on the GPU, so that only totals come back.

use super::Universe;
use super::ledger::{ENTRY_WORDS, ages_in, totals_in};
use crate::gpu::jobs::TotalsJob;
use crate::gpu::{Batch, Readback, kernels};
use crate::life::{AgeSummary, Cell, Rect, Totals, Zone};

pub const AGE_BINS: usize = 15;

/// The age histogram reads a stamp per live cell, so above this many cells it samples rows.
const EXACT_HISTOGRAM_CELLS: u64 = 1 << 24;

/// Bin n counts the ages from 2ⁿ up to the next power of two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AgeHistogram {
    /// This is `None` without life, or without ages.
    pub mean: Option<f64>,
    pub bins: [u64; AGE_BINS],
    pub is_estimate: bool,
}

impl AgeHistogram {
    /// Counts the bins up to that of the oldest cell.
    pub fn used_bins(&self) -> usize {
        self.bins.iter().rposition(|&cells| cells > 0).map_or(0, |last| last + 1)
    }
}

pub(super) fn counter(words: &[u32], index: usize) -> u64 {
    u64::from(words[2 * index]) | u64::from(words[2 * index + 1]) << 32
}

impl Universe {
    /// Without `with_fingerprint`, which costs more than the count, the fingerprint is 0.
    pub fn request_totals(&self, rect: Rect, with_fingerprint: bool) -> Readback<Totals> {
        let mut batch = self.batch_filling("totals", ENTRY_WORDS as u64 * 4);
        let with_fingerprint = with_fingerprint.into();
        self.dispatch_over(&mut batch, &kernels::TOTALS, rect, self.front, |region| {
            (TotalsJob { region, with_fingerprint, ..TotalsJob::default() }, region.scans())
        });
        batch.read(ENTRY_WORDS, totals_in)
    }

    pub fn request_row_populations(&self, rect: Rect) -> Readback<Vec<u32>> {
        let mut batch = self.batch_filling("row populations", u64::from(rect.height) * 4);
        self.dispatch_over(&mut batch, &kernels::COUNT_ROWS, rect, self.front, |region| {
            (TotalsJob { region, ..TotalsJob::default() }, [1, region.rows()])
        });
        batch.read(rect.height as usize, <[u32]>::to_vec)
    }

    /// The universe must keep ages.
    pub fn request_ages(&self) -> Readback<AgeSummary> {
        let mut batch = self.batch_filling("ages", ENTRY_WORDS as u64 * 4);
        self.sum_ages_into(&mut batch, 0);
        batch.read(ENTRY_WORDS, ages_in)
    }

    pub(super) fn sum_ages_into(&self, batch: &mut Batch, entry: u32) {
        self.dispatch_over(
            batch,
            &kernels::SUM_AGES,
            self.setup.size.rect(),
            self.front,
            |region| (TotalsJob { region, entry, ..TotalsJob::default() }, region.scans()),
        );
    }

    /// The smallest zone round the cells of `zone` that are alive or dying.
    pub fn request_bounds(&self, zone: Zone) -> Readback<Option<Zone>> {
        let (setup, rect) = (self.setup, self.setup.rect_of(zone));
        let mut batch = self.batch_filling("bounds", 16);
        self.dispatch_over(&mut batch, &kernels::FIND_BOUNDS, rect, self.front, |region| {
            (TotalsJob { region, ..TotalsJob::default() }, region.scans())
        });
        batch.read(4, move |words| {
            let [right, bottom, left, top] = [words[0], words[1], !words[2], !words[3]];
            (right > 0).then(|| setup.zone_of(Rect::new(left, top, right - left, bottom - top)))
        })
    }

    /// The position and the age of the first of the oldest cells. `None` without life, or without ages.
    pub fn request_oldest(&self) -> Readback<Option<(Cell, u16)>> {
        let (setup, size) = (self.setup, self.setup.size);
        let mut batch = self.batch_filling("oldest", u64::from(size.height) * 8);
        let aged = if self.setup.ages { size.rect() } else { Rect::default() };
        self.dispatch_over(&mut batch, &kernels::FIND_OLDEST, aged, self.front, |region| {
            (TotalsJob { region, ..TotalsJob::default() }, [1, region.rows()])
        });
        batch.read(size.height as usize * 2, move |words| {
            let rows = (0..)
                .zip(words.chunks(2))
                .map(|(y, row)| (setup.position_of((row[1], y)), row[0] as u16));
            rows.filter(|&(_, age)| age > 0).min_by_key(|&(_, age)| std::cmp::Reverse(age))
        })
    }

    /// All zeros if the universe keeps no ages.
    pub fn request_age_histogram(&self) -> Readback<AgeHistogram> {
        let size = self.setup.size;
        let row_stride = size.cells().div_ceil(EXACT_HISTOGRAM_CELLS) as u32;
        let mut batch = self.batch_filling("age histogram", (AGE_BINS as u64 + 1) * 8);
        let mut sampled_rows = 0;
        let aged = if self.setup.ages { size.rect() } else { Rect::default() };
        self.dispatch_over(&mut batch, &kernels::COUNT_AGES, aged, self.front, |region| {
            let [columns, rows] = region.texels();
            sampled_rows += u64::from(rows.div_ceil(row_stride));
            (
                TotalsJob { region, row_stride, ..TotalsJob::default() },
                [columns, rows.div_ceil(row_stride)],
            )
        });
        batch.read((AGE_BINS + 1) * 2, move |words| AgeHistogram {
            mean: match (0..AGE_BINS).map(|bin| counter(words, bin)).sum::<u64>() {
                0 => None,
                cells => Some(counter(words, AGE_BINS) as f64 / cells as f64),
            },
            bins: std::array::from_fn(|bin| {
                counter(words, bin) * u64::from(size.height) / sampled_rows.max(1)
            }),
            is_estimate: row_stride > 1,
        })
    }
}
