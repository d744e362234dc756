//! Runs a kernel over a rectangle of cells, a region at a time.

use super::Universe;
use super::layout::SECTOR_ROWS;
use crate::gpu::jobs::{Region, ShaderStruct};
use crate::gpu::{Batch, Kernel};
use crate::life::Rect;
use crate::life::random::RUN;

impl Region {
    pub fn rows(self) -> u32 {
        self.bottom - self.top
    }

    /// The texels that the region touches, across and down.
    pub fn texels(self) -> [u32; 2] {
        [self.right.div_ceil(RUN) - self.left / RUN, self.rows()]
    }

    /// The invocations of a kernel that scans it in tall strips.
    pub fn scans(self) -> [u32; 2] {
        let [columns, rows] = self.texels();
        [columns, rows.div_ceil(SECTOR_ROWS)]
    }
}

/// How many rows of `width` cells make up at most `cells`, but at least one.
pub fn rows_within(cells: u64, width: u32) -> u32 {
    (cells / u64::from(width.max(RUN))).clamp(1, u32::MAX.into()) as u32
}

impl Universe {
    /// Cuts `rect` at the seams of bands, and wherever one submission would get too long.
    /// `kernel` reads cell texture `side`, and `plan` gives each region its job and invocations.
    pub(super) fn dispatch_over<Job: ShaderStruct>(
        &self,
        batch: &mut Batch,
        kernel: &Kernel<Job>,
        rect: Rect,
        side: usize,
        mut plan: impl FnMut(Region) -> (Job, [u32; 2]),
    ) {
        let most_rows = rows_within(kernel.variant.entry.cells_per_submission, rect.width);
        for band in &self.storage.bands {
            let (top, bottom) = (rect.y.max(band.top), rect.bottom().min(band.top + band.rows));
            for part in
                Rect::new(rect.x, top, rect.width, bottom.saturating_sub(top)).cut_every(most_rows)
            {
                let (job, invocations) = plan(Region {
                    left: part.x,
                    right: part.right(),
                    top: part.y,
                    bottom: part.bottom(),
                    first_y: rect.y,
                    now: self.now(),
                    height: rect.height,
                    is_mapped: self.is_mapped().into(),
                    ..Region::default()
                });
                batch.dispatch(kernel, &band.groups[side], job, invocations, part.size().cells());
            }
        }
    }
}
