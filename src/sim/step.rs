//! Advancing generations. A pass fills the borders, steps every row, then swaps the textures.

use std::ops::Range;

use super::band::Band;
use super::census::{counter, decode_censuses};
use super::region::Region;
use super::universe::{Spare, Universe};
use crate::gpu::{Batch, Kernel, Readback};
use crate::life::random::Key;
use crate::life::{Census, Fate, Outlook, Rect, Tally, Topology};

/// An age is at most 32,767 after a sweep, so it stays below 2¹⁶ until the next.
const SWEEP_INTERVAL: u64 = 16_384;

/// The deep kernel takes seconds to compile, which a small universe would never win back.
const DEEP_PASS_CELLS: u64 = 1 << 17;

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

/// Which kernel a pass runs, and how many generations that takes it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pass {
    kernel: Kernel,
    depth: u32,
}

const SINGLE: Pass = Pass { kernel: Kernel::StepOne, depth: 1 };

/// A pass that is spread over several submissions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PartialPass {
    pass: Pass,
    rows_done: u32,
}

impl Universe {
    /// How many of `generations` the next pass would take.
    pub fn pass_depth(&self, generations: u64) -> u64 {
        self.pass_for(generations).depth.into()
    }

    pub fn is_mid_pass(&self) -> bool {
        matches!(self.spare, Spare::Partial(_))
    }

    fn pass_for(&self, generations: u64) -> Pass {
        let setup = &self.setup;
        // The border kernel follows a join only one universe outwards.
        let most = generations.min(setup.size.width.min(setup.size.height).into());
        let is_worth_compiling_deeper =
            self.gpu.is_software() && setup.size.cells() >= DEEP_PASS_CELLS;
        match most {
            _ if setup.ages || !setup.chances.is_classic() => SINGLE,
            16.. if is_worth_compiling_deeper => Pass { kernel: Kernel::StepMany, depth: 16 },
            4.. => Pass { kernel: Kernel::StepMany, depth: 4 },
            _ => SINGLE,
        }
    }

    pub fn step(&mut self, generations: u64) {
        let end = self.generation + generations;
        while self.generation < end {
            let mut batch = self.batch();
            for _ in 0..PASSES_PER_SUBMISSION {
                if self.generation < end {
                    self.whole_pass(&mut batch, self.pass_for(end - self.generation));
                }
            }
            batch.submit();
        }
    }

    /// Does about `rows` more rows of a pass of at most `generations`, and returns how many cell
    /// updates that was. Until the pass ends the universe reads as before: it writes only the
    /// spare texture and the stamps of dead cells, so any other change may simply abandon it.
    pub fn step_rows(&mut self, rows: u32, generations: u64) -> u64 {
        let mut batch = self.batch();
        let PartialPass { pass, rows_done: first } = match self.spare {
            Spare::Partial(partial) if u64::from(partial.pass.depth) <= generations => partial,
            _ => {
                let pass = self.pass_for(generations);
                self.fill_borders(&mut batch, pass.depth);
                PartialPass { pass, rows_done: 0 }
            }
        };
        let size = self.setup.size;
        let rows_done = first.saturating_add(rows.max(1)).min(size.height);
        self.step_range(&mut batch, pass, first..rows_done);
        self.spare = Spare::Partial(PartialPass { pass, rows_done });
        if rows_done == size.height {
            self.end_pass(&mut batch, pass);
        }
        batch.submit();
        u64::from(rows_done - first) * u64::from(size.width) * u64::from(pass.depth)
    }

    /// Runs, on no rows, each kernel that `generations` would use, so that all are compiled.
    pub fn warm_up(&self, generations: u64) {
        let mut batch = self.batch();
        let mut passes = Vec::from([1, 4, 16].map(|depth| self.pass_for(generations.min(depth))));
        passes.dedup();
        for pass in passes {
            self.fill_borders(&mut batch, pass.depth);
            self.step_band(&mut batch, pass, &self.bands[0], 0..0);
        }
        batch.submit();
    }

    /// Steps once, counting what happens to every cell.
    pub fn step_and_tally(&mut self) -> Readback<Tally> {
        let mut batch = Batch::new(&self.gpu, &self.gpu.storage("tally", 40));
        self.whole_pass(&mut batch, Pass { kernel: Kernel::StepOneAndTally, ..SINGLE });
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
            self.whole_pass(&mut batch, SINGLE);
            self.count_into(&mut batch, self.setup.size.rect(), slot, true);
        }
        batch.read(generations as usize * 4, decode_censuses)
    }

    /// What the next generation will do to each cell of `rect`, row by row.
    pub fn request_outlooks(&self, rect: Rect) -> Readback<Vec<Outlook>> {
        let cells = rect.size().cells();
        let mut batch = Batch::new(&self.gpu, &self.gpu.storage("outlooks", cells * 4));
        // One cell deep would do here, but would wipe the border of a deeper pass that is under way.
        self.fill_borders(&mut batch, self.pass_for(u64::MAX).depth);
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

    fn whole_pass(&mut self, batch: &mut Batch, pass: Pass) {
        self.fill_borders(batch, pass.depth);
        self.step_range(batch, pass, 0..self.setup.size.height);
        self.end_pass(batch, pass);
    }

    fn fill_borders(&self, batch: &mut Batch, depth: u32) {
        let edge_texels = 2 * depth * (self.layout.columns + 2);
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

    fn step_range(&self, batch: &mut Batch, pass: Pass, rows: Range<u32>) {
        for band in &self.bands {
            let [first, end] =
                [rows.start, rows.end].map(|y| y.saturating_sub(band.top).min(band.rows));
            if first < end {
                self.step_band(batch, pass, band, first..end);
            }
        }
    }

    /// `rows` count from the band's top.
    fn step_band(&self, batch: &mut Batch, pass: Pass, band: &Band, rows: Range<u32>) {
        let (group, count) = (&band.groups[self.front], rows.end - rows.start);
        let strip_rows = self.strip_rows(pass.kernel, count);
        let invocations = [self.layout.columns, count.div_ceil(strip_rows).max(1)];
        if pass.kernel == Kernel::StepMany {
            let [birth, survival, ..] = self.model_constants();
            let walled = ("WALLED", (self.setup.topology == Topology::Plane).into());
            let constants = [birth, survival, walled, ("DEPTH", pass.depth)];
            batch.dispatch(
                pass.kernel,
                &constants,
                group,
                &[rows.start, rows.end, strip_rows],
                invocations,
            );
        } else {
            let constants = [&self.model_constants()[..], &[("STRIP_ROWS", strip_rows)]].concat();
            let job = StepJob { luck: self.luck(), rows: [rows.start, rows.end] };
            batch.dispatch(pass.kernel, &constants, group, &job, invocations);
        }
    }

    /// How many rows one invocation walks down.
    fn strip_rows(&self, kernel: Kernel, rows: u32) -> u32 {
        /// Enough invocations to fill the largest chips.
        const BUSY_CHIP: u64 = 1 << 16;
        match (kernel, self.gpu.is_software()) {
            // Four strips make two workgroups, and at most 512 rows leave work for more cores.
            (Kernel::StepMany, true) => rows.div_ceil(4).clamp(32, 512).next_multiple_of(2),
            // Each strip repeats eight rows of its neighbours', so it is as tall as the chip allows.
            (Kernel::StepMany, false) => {
                (u64::from(self.layout.columns) * u64::from(rows) / BUSY_CHIP).clamp(16, 128) as u32
                    & !1
            }
            (Kernel::StepOne, true) => 16,
            _ => 1,
        }
    }

    fn end_pass(&mut self, batch: &mut Batch, pass: Pass) {
        self.front = 1 - self.front;
        self.generation += u64::from(pass.depth);
        self.changed(if pass.depth == 1 { Spare::PreviousGeneration } else { Spare::Nothing });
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
