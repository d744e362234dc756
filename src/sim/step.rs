//! Advancing generations. A pass fills the borders, steps every row, then swaps the textures.

use std::ops::Range;

use super::census::{counter, decode_censuses};
use super::region::rows_within;
use super::storage::Band;
use super::universe::{Spare, Universe};
use crate::gpu::jobs::{BorderJob, LensJob, Luck, StepManyJob, StepOneJob};
use crate::gpu::{Batch, Kernel, KernelShape, Readback, Variant, kernels};
use crate::life::random::Key;
use crate::life::{Census, Fate, Outlook, Rect, Tally, Topology};

/// An age is at most 32,767 after a sweep, so it stays below 2¹⁶ until the next.
const SWEEP_INTERVAL: u64 = 16_384;

/// The deep kernel takes seconds to compile, which a small universe would never win back.
const DEEP_PASS_CELLS: u64 = 1 << 17;

/// Ways of stepping that each need kernels of their own for the rule and the chances in force.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stepping {
    /// [`Universe::step`] by up to this many generations, and its relatives that do not tally.
    Plain(u64),
    Tallied,
    /// [`Universe::request_outlooks`].
    Foreseen,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    One,
    OneWithTally,
    /// This many generations of classic Life without ages.
    Many(u32),
}

impl Pass {
    fn depth(self) -> u32 {
        match self {
            Self::One | Self::OneWithTally => 1,
            Self::Many(depth) => depth,
        }
    }
}

/// A pass that is spread over several submissions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PartialPass {
    pass: Pass,
    rows_done: u32,
}

impl Universe {
    /// How many of `generations` the next pass would take.
    pub fn pass_depth(&self, generations: u64) -> u64 {
        self.pass_for(generations).depth().into()
    }

    pub fn is_mid_pass(&self) -> bool {
        matches!(self.spare, Spare::Partial(_))
    }

    fn pass_for(&self, generations: u64) -> Pass {
        let setup = &self.setup;
        // The border kernel follows a join only one universe outwards.
        let most = generations.min(setup.size.width.min(setup.size.height).into());
        let is_worth_compiling_deeper =
            self.gpu.shape == KernelShape::Software && setup.size.cells() >= DEEP_PASS_CELLS;
        match most {
            _ if setup.ages || !setup.chances.is_classic() => Pass::One,
            16.. if is_worth_compiling_deeper => Pass::Many(16),
            4.. => Pass::Many(4),
            _ => Pass::One,
        }
    }

    /// Every kind of pass that stepping by up to `generations` may use.
    fn passes_for(&self, generations: u64) -> Vec<Pass> {
        let mut passes = Vec::from([1, 4, 16].map(|depth| self.pass_for(generations.min(depth))));
        passes.dedup();
        passes
    }

    /// What must be compiled for `stepping`, besides [`kernels::common`].
    pub fn kernels_for(&self, stepping: Stepping) -> Vec<Variant> {
        let variant = |pass: Pass| match pass {
            Pass::Many(depth) => self.step_many_kernel(depth).variant,
            _ => self.step_one_kernel(pass).variant,
        };
        match stepping {
            Stepping::Plain(generations) => {
                self.passes_for(generations).into_iter().map(variant).collect()
            }
            Stepping::Tallied => vec![variant(Pass::OneWithTally)],
            Stepping::Foreseen => vec![kernels::LENS.with(&self.model_constants()).variant],
        }
    }

    /// Whether `stepping` can start without waiting for a compiler. If not, the compiler starts.
    pub fn is_ready_for(&self, stepping: Stepping) -> bool {
        self.gpu.has_compiled(&self.kernels_for(stepping))
    }

    /// Submits all of it at once, so the caller must know that it is not too much.
    pub fn step(&mut self, generations: u64) {
        let (end, mut batch) = (self.generation + generations, self.batch());
        while self.generation < end {
            self.whole_pass(&mut batch, self.pass_for(end - self.generation));
        }
        batch.submit();
    }

    /// Does about `rows` more rows of a pass of at most `generations`, and returns how many cell
    /// updates that was. Until the pass ends the universe reads as before: it writes only the
    /// spare texture and the stamps of dead cells, so any other change may simply abandon it.
    pub fn step_rows(&mut self, rows: u32, generations: u64) -> u64 {
        let mut batch = self.batch();
        let PartialPass { pass, rows_done: first } = match self.spare {
            Spare::Partial(partial) if u64::from(partial.pass.depth()) <= generations => partial,
            _ => {
                let pass = self.pass_for(generations);
                self.fill_borders(&mut batch, pass.depth());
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
        u64::from(rows_done - first) * u64::from(size.width) * u64::from(pass.depth())
    }

    /// Runs, on no rows, each kernel that `generations` would use, so that all are compiled.
    pub fn warm_up(&self, generations: u64) {
        let mut batch = self.batch();
        for pass in self.passes_for(generations) {
            self.fill_borders(&mut batch, pass.depth());
            self.step_band(&mut batch, pass, &self.storage.bands[0], 0..0);
        }
        batch.submit();
    }

    /// Steps once, counting what happens to every cell.
    pub fn step_and_tally(&mut self) -> Readback<Tally> {
        let mut batch = self.batch_filling("tally", 40);
        self.whole_pass(&mut batch, Pass::OneWithTally);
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
        let mut batch = self.batch_filling("censuses", u64::from(generations) * 16);
        for slot in 0..generations {
            self.whole_pass(&mut batch, Pass::One);
            self.count_into(&mut batch, self.setup.size.rect(), slot, true);
        }
        batch.read(generations as usize * 4, decode_censuses)
    }

    /// What the next generation will do to each cell of `rect`, row by row.
    pub fn request_outlooks(&self, rect: Rect) -> Readback<Vec<Outlook>> {
        let cells = rect.size().cells();
        let mut batch = self.batch_filling("outlooks", cells * 4);
        // One cell deep would do here, but would wipe the border of a deeper pass that is under way.
        self.fill_borders(&mut batch, self.pass_for(u64::MAX).depth());
        let (kernel, luck) = (kernels::LENS.with(&self.model_constants()), self.luck());
        self.dispatch_over(&mut batch, &kernel, rect, self.front, |region| {
            (LensJob { luck, region }, [rect.width, region.rows()])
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
        self.fill_borders(batch, pass.depth());
        self.step_range(batch, pass, 0..self.setup.size.height);
        self.end_pass(batch, pass);
    }

    fn fill_borders(&self, batch: &mut Batch, depth: u32) {
        let edge_texels = 2 * depth * (self.layout().columns + 2);
        // Filling writes the front texture, and so takes the group that reads the other.
        for (kernel, side) in
            [(kernels::GATHER_RIM, self.front), (kernels::FILL_BORDER, 1 - self.front)]
        {
            for band in &self.storage.bands {
                let invocations = [band.rows + edge_texels, 1];
                batch.dispatch(&kernel, &band.groups[side], BorderJob { depth }, invocations, 0);
            }
        }
    }

    fn step_range(&self, batch: &mut Batch, pass: Pass, rows: Range<u32>) {
        // A tally is not paced, so it is cut up as any other kernel's work is.
        let most_rows = match pass {
            Pass::OneWithTally => rows_within(kernels::PER_CELL, self.setup.size.width),
            _ => u32::MAX,
        };
        for band in &self.storage.bands {
            let [first, end] =
                [rows.start, rows.end].map(|y| y.saturating_sub(band.top).min(band.rows));
            for top in (first..end).step_by(most_rows as usize) {
                self.step_band(batch, pass, band, top..end.min(top.saturating_add(most_rows)));
            }
        }
    }

    /// `rows` count from the band's top.
    fn step_band(&self, batch: &mut Batch, pass: Pass, band: &Band, rows: Range<u32>) {
        let (first_row, end_row, count) = (rows.start, rows.end, rows.end - rows.start);
        let (group, strip_rows) = (&band.groups[self.front], self.strip_rows(pass, count));
        let invocations = [self.layout().columns, count.div_ceil(strip_rows).max(1)];
        let cells = u64::from(count) * u64::from(self.setup.size.width);
        if let Pass::Many(depth) = pass {
            let job = StepManyJob { first_row, end_row, strip_rows };
            batch.dispatch(&self.step_many_kernel(depth), group, job, invocations, cells);
        } else {
            let job = StepOneJob { luck: self.luck(), first_row, end_row };
            batch.dispatch(&self.step_one_kernel(pass), group, job, invocations, cells);
        }
    }

    fn step_many_kernel(&self, depth: u32) -> Kernel<StepManyJob> {
        let [birth, survival, ..] = self.model_constants();
        let walled = ("WALLED", (self.setup.topology == Topology::Plane).into());
        kernels::STEP_MANY.with(&[birth, survival, walled, ("DEPTH", depth)])
    }

    fn step_one_kernel(&self, pass: Pass) -> Kernel<StepOneJob> {
        let kernel =
            if pass == Pass::OneWithTally { kernels::STEP_AND_TALLY } else { kernels::STEP_ONE };
        kernel.with(&self.model_constants()).with(&[("STRIP_ROWS", self.strip_rows(pass, 0))])
    }

    /// How many of a dispatch's `rows` one invocation walks down.
    fn strip_rows(&self, pass: Pass, rows: u32) -> u32 {
        /// Enough invocations to fill the largest chips.
        const BUSY_CHIP: u64 = 1 << 16;
        match (pass, self.gpu.shape) {
            // Four strips make two workgroups, and at most 512 rows leave work for more cores.
            (Pass::Many(_), KernelShape::Software) => {
                rows.div_ceil(4).clamp(32, 512).next_multiple_of(2)
            }
            // Each strip repeats eight rows of its neighbours', so it is as tall as the chip allows.
            (Pass::Many(_), KernelShape::Hardware) => {
                let texels = u64::from(self.layout().columns) * u64::from(rows);
                (texels / BUSY_CHIP).clamp(16, 128) as u32 & !1
            }
            (Pass::One, KernelShape::Software) => 16,
            _ => 1,
        }
    }

    fn end_pass(&mut self, batch: &mut Batch, pass: Pass) {
        self.front = 1 - self.front;
        self.generation += u64::from(pass.depth());
        self.changed(if pass.depth() == 1 { Spare::PreviousGeneration } else { Spare::Nothing });
        if self.setup.ages && self.generation.is_multiple_of(SWEEP_INTERVAL) {
            let whole = self.setup.size.rect();
            self.dispatch_over(batch, &kernels::SWEEP, whole, self.front, |region| {
                (region, region.texels())
            });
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

    fn luck(&self) -> Luck {
        let chances = self.setup.chances;
        Luck {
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
