//! Advancing generations. A pass fills the borders, steps every row, then swaps the textures.

use std::ops::Range;

use super::census::{counter, decode_censuses};
use super::layout::GHOST;
use super::region::Region;
use super::universe::{Spare, Universe};
use crate::gpu::{Batch, Kernel, Readback};
use crate::life::random::Key;
use crate::life::{Census, Fate, Outlook, Rect, Tally, Topology};

/// An age is at most 32,767 after a sweep, so it stays below 2¹⁶ until the next.
const SWEEP_INTERVAL: u64 = 16_384;

/// Bounds the memory that recording one submission takes.
const PASSES_PER_SUBMISSION: usize = 128;

/// Twin of `Luck` in `shaders/shared/fates.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct LuckUniform {
    key: [u32; 4],
    strike: [u32; 2],
    screened: u32,
    onset: u32,
    ramp: u32,
    now: u32,
    padding: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct StepJob {
    luck: LuckUniform,
    rows: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct LensJob {
    luck: LuckUniform,
    region: Region,
}

/// A pass that is spread over several submissions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PartialPass {
    kernel: Kernel,
    rows_done: u32,
}

fn depth_of(kernel: Kernel) -> u32 {
    if kernel == Kernel::StepFour { GHOST } else { 1 }
}

impl Universe {
    /// The most generations that one pass can take.
    pub fn pass_depth(&self) -> u64 {
        let setup = &self.setup;
        // The border kernel follows a join only one universe outwards.
        let deep_enough = setup.size.width.min(setup.size.height) >= GHOST;
        if deep_enough && !setup.ages && setup.chances.is_classic() { GHOST.into() } else { 1 }
    }

    fn kernel_for(&self, generations: u64) -> Kernel {
        if generations.min(self.pass_depth()) == u64::from(GHOST) {
            Kernel::StepFour
        } else {
            Kernel::StepOne
        }
    }

    pub fn step(&mut self, generations: u64) {
        let end = self.generation + generations;
        while self.generation < end {
            let mut batch = self.batch();
            for _ in 0..PASSES_PER_SUBMISSION {
                if self.generation < end {
                    self.whole_pass(&mut batch, self.kernel_for(end - self.generation));
                }
            }
            batch.submit();
        }
    }

    /// Does about `rows` more rows of a pass of at most `generations`, and returns the generations
    /// that this completes. Until then the universe reads as before: the pass writes only the
    /// spare texture and the stamps of dead cells, so any other change may simply abandon it.
    pub fn step_rows(&mut self, rows: u32, generations: u64) -> u64 {
        let mut batch = self.batch();
        let kernel = self.kernel_for(generations);
        let first = match self.spare {
            Spare::Partial(pass) if pass.kernel == kernel => pass.rows_done,
            _ => {
                self.fill_borders(&mut batch, depth_of(kernel));
                0
            }
        };
        let (height, before) = (self.setup.size.height, self.generation);
        let rows_done = first.saturating_add(rows.max(1)).min(height);
        self.step_range(&mut batch, kernel, first..rows_done);
        self.spare = Spare::Partial(PartialPass { kernel, rows_done });
        if rows_done == height {
            self.end_pass(&mut batch, kernel);
        }
        batch.submit();
        self.generation - before
    }

    /// Steps once, counting what happens to every cell.
    pub fn step_and_tally(&mut self) -> Readback<Tally> {
        let mut batch = Batch::new(&self.gpu, &self.gpu.storage("tally", 40));
        self.whole_pass(&mut batch, Kernel::StepOneAndTally);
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
        let mut batch =
            Batch::new(&self.gpu, &self.gpu.storage("censuses", u64::from(generations) * 16));
        for slot in 0..generations {
            self.whole_pass(&mut batch, Kernel::StepOne);
            self.count_into(&mut batch, self.setup.size.rect(), slot, true);
        }
        batch.read(generations as usize * 4, decode_censuses)
    }

    /// What the next generation will do to each cell of `rect`, row by row.
    pub fn request_outlooks(&self, rect: Rect) -> Readback<Vec<Outlook>> {
        let cells = rect.size().cells();
        let mut batch = Batch::new(&self.gpu, &self.gpu.storage("outlooks", cells * 4));
        self.fill_borders(&mut batch, self.pass_depth() as u32);
        for (band, region) in self.regions(rect) {
            let job = LensJob { luck: self.luck(), region };
            batch.dispatch(
                Kernel::Lens,
                &self.model_constants(),
                &band.groups[self.front],
                &job,
                [rect.width, region.rows()],
            );
        }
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

    fn whole_pass(&mut self, batch: &mut Batch, kernel: Kernel) {
        self.fill_borders(batch, depth_of(kernel));
        self.step_range(batch, kernel, 0..self.setup.size.height);
        self.end_pass(batch, kernel);
    }

    fn fill_borders(&self, batch: &mut Batch, depth: u32) {
        let edge_texels = 2 * GHOST * (self.layout.columns + 2);
        // Filling writes the front texture, and so takes the group that reads the other.
        for (kernel, side) in
            [(Kernel::GatherRim, self.front), (Kernel::FillBorder, 1 - self.front)]
        {
            for band in &self.bands {
                batch.dispatch(
                    kernel,
                    &[],
                    &band.groups[side],
                    &depth,
                    [band.rows + edge_texels, 1],
                );
            }
        }
    }

    fn step_range(&self, batch: &mut Batch, kernel: Kernel, rows: Range<u32>) {
        let columns = self.layout.columns;
        for band in &self.bands {
            let [first, end] =
                [rows.start, rows.end].map(|y| y.saturating_sub(band.top).min(band.rows));
            if first == end {
                continue;
            }
            let group = &band.groups[self.front];
            let strip_rows = self.strip_rows(kernel, end - first);
            let invocations = [columns, (end - first).div_ceil(strip_rows)];
            if kernel == Kernel::StepFour {
                let [birth, survival, ..] = self.model_constants();
                let walled = ("WALLED", (self.setup.topology == Topology::Plane).into());
                batch.dispatch(
                    kernel,
                    &[birth, survival, walled],
                    group,
                    &[first, end, strip_rows],
                    invocations,
                );
            } else {
                let constants =
                    [&self.model_constants()[..], &[("STRIP_ROWS", strip_rows)]].concat();
                batch.dispatch(
                    kernel,
                    &constants,
                    group,
                    &StepJob { luck: self.luck(), rows: [first, end] },
                    invocations,
                );
            }
        }
    }

    /// How many rows one invocation walks down.
    fn strip_rows(&self, kernel: Kernel, rows: u32) -> u32 {
        /// Enough invocations to fill the largest chips.
        const BUSY_CHIP: u64 = 1 << 16;
        match (kernel, self.gpu.is_software()) {
            (Kernel::StepFour, true) => 256,
            // Each strip repeats eight rows of its neighbours', so it is as tall as the chip allows.
            (Kernel::StepFour, false) => {
                (u64::from(self.layout.columns) * u64::from(rows) / BUSY_CHIP).clamp(16, 128) as u32
                    & !1
            }
            (Kernel::StepOne, true) => 16,
            _ => 1,
        }
    }

    fn end_pass(&mut self, batch: &mut Batch, kernel: Kernel) {
        self.front = 1 - self.front;
        self.generation += u64::from(depth_of(kernel));
        self.changed(if depth_of(kernel) == 1 {
            Spare::PreviousGeneration
        } else {
            Spare::Nothing
        });
        if self.setup.ages && self.generation.is_multiple_of(SWEEP_INTERVAL) {
            for (band, region) in self.regions(self.setup.size.rect()) {
                batch.dispatch(
                    Kernel::Sweep,
                    &[],
                    &band.groups[self.front],
                    &region,
                    region.texels(),
                );
            }
        }
    }

    fn model_constants(&self) -> [(&'static str, u32); 5] {
        let setup = &self.setup;
        [
            ("BIRTH", setup.rule.birth.into()),
            ("SURVIVAL", setup.rule.survival.into()),
            ("AGES", setup.ages.into()),
            ("OLD_AGE", (setup.chances.death > 0.0).into()),
            ("SPONTANEOUS", (setup.chances.birth > 0.0).into()),
        ]
    }

    fn luck(&self) -> LuckUniform {
        let chances = self.setup.chances;
        LuckUniform {
            key: Key::for_step(self.setup.seed, self.generation).0,
            strike: bytemuck::cast(self.thresholds.strike),
            screened: self.thresholds.screened.into(),
            onset: chances.onset.into(),
            ramp: (chances.full - chances.onset).into(),
            now: self.now(),
            padding: [0; 2],
        }
    }
}
