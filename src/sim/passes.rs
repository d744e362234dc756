//! The kinds of pass, and the kernels that each needs.

use super::Universe;
use super::layout::GHOST;
use super::tiling::{Burden, Tiling};
use crate::gpu::jobs::{Draws, ShaderStruct, StepManyJob, StepOneJob, TilesJob};
use crate::gpu::{Kernel, KernelShape, Variant, kernels};
use crate::life::random::{Key, RUN};
use crate::life::rule::circuit::Circuit;
use crate::life::{Recording, Result, Rule, Size, Topology};

/// A software adapter takes as long to compile a tile as to update this many cells without one.
const COMPILING_UPDATES: u64 = 1 << 28;
/// It takes as long to start a generation as to update this many cells.
const STARTING_UPDATES: u64 = 1 << 17;
/// A tile has registers for this many planes, which is 16 states.
const MOST_TILED_PLANES: u32 = 4;

/// How the kernels decide who lives.
#[derive(Clone, Copy)]
pub(super) enum Logic {
    /// With adders, and these masks for birth and survival.
    Counts([u16; 2]),
    Circuit {
        gates: usize,
        is_isotropic: bool,
    },
}

impl Logic {
    pub fn of(rule: &Rule) -> Self {
        let circuit = || Self::Circuit {
            gates: Circuit::of(rule.table).gates.len(),
            is_isotropic: rule.is_isotropic(),
        };
        rule.counts().map_or_else(circuit, Self::Counts)
    }
}

/// One trip of the cells from one texture to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pass {
    /// It takes this many generations: one with `step_one`, or more with `step_many`.
    pub depth: u32,
    /// It writes each generation's figures into a ledger.
    pub is_counted: bool,
}

impl Universe {
    /// Counts the generations that the next pass would take of `generations`.
    #[cfg(test)]
    pub fn pass_depth(&self, generations: u64) -> u64 {
        self.pass_for(generations).depth.into()
    }

    /// Leaves the tiles out of a run of `generations` that would not win back their compiling.
    pub fn economise(&mut self, generations: u64) {
        let updates = (self.setup.size.cells() + STARTING_UPDATES).saturating_mul(generations);
        self.uses_tiles = !self.gpu.is_software() || updates >= COMPILING_UPDATES;
    }

    /// Makes it step with the kernels of a universe of `size`, so that a small one can check them.
    pub fn tune_for(&mut self, size: Size) -> Result<()> {
        self.tuned_for = size;
        self.set_laws(self.setup)
    }

    /// Says whether a pass can take several generations under the laws in force.
    fn can_tile(&self) -> bool {
        let setup = &self.setup;
        // A tile steps the border as if it lay inside, though a join may have mirrored or turned it.
        let is_upright =
            matches!(setup.topology.of_the_arena(), Topology::Plane | Topology::Torus { .. });
        let is_isotropic = !matches!(self.logic, Logic::Circuit { is_isotropic: false, .. });
        // The border holds only who is alive.
        let planes = self.layout().planes;
        let has_its_states = planes == 1 || (planes <= MOST_TILED_PLANES && !self.has_border());
        setup.chances.is_classic() && (is_upright || is_isotropic) && has_its_states
    }

    /// Gives the deepest pass that takes no more than `generations`.
    pub(super) fn pass_for(&self, generations: u64) -> Pass {
        // A join is followed only one universe outwards, and the border's depth is a power of two.
        let side = self.setup.size.width.min(self.setup.size.height);
        let deepest =
            if self.uses_tiles && self.can_tile() { GHOST.min(1 << side.ilog2()) } else { 1 };
        Pass { depth: generations.clamp(1, deepest.into()) as u32, is_counted: false }
    }

    /// With ages, a deep pass overwrites the stamps of cells that are alive before it, so it
    /// cannot be shown half done, or abandoned.
    pub(super) fn divisible_pass_for(&self, generations: u64) -> Pass {
        self.pass_for(if self.setup.ages { 1 } else { generations })
    }

    /// Lists a pass for each kernel that stepping by up to `generations` at once may use.
    pub(super) fn passes_for(&self, generations: u64, recording: Option<Recording>) -> Vec<Pass> {
        let ways_of_counting: &[bool] = match recording {
            None => &[false],
            Some(recording) if self.counts_every_pass(recording) => &[true],
            Some(_) => &[false, true],
        };
        let mut depths = vec![1, self.usual_pass(generations, recording).depth];
        depths.dedup();
        let passes_of =
            |depth| ways_of_counting.iter().map(move |&is_counted| Pass { depth, is_counted });
        depths.into_iter().flat_map(passes_of).collect()
    }

    /// Says whether a pass may step a list: never, or sometimes.
    pub(super) fn ways_of_stepping(&self) -> &'static [bool] {
        if self.can_skip() { &[false, true] } else { &[false] }
    }

    /// Says whether stepping by up to `generations` at once can start without waiting for a compiler.
    /// If not, the compiler starts.
    pub fn is_ready_to_step(&self, generations: u64, recording: Option<Recording>) -> bool {
        let mut variants: Vec<Variant> = Vec::new();
        for pass in self.passes_for(generations, recording) {
            variants.extend(self.ways_of_stepping().iter().map(|&is_listed| match pass.depth {
                1 => self.step_one_kernel(pass, is_listed).variant,
                _ => self.step_many_kernel(pass, is_listed).variant,
            }));
        }
        let has_ages = recording.is_some_and(|recording| recording.with_ages);
        variants.extend(has_ages.then_some(kernels::SUM_AGES.variant));
        self.has_compiled(variants)
    }

    /// Says the same of [`Self::request_outlooks`].
    pub fn is_ready_to_foresee(&self) -> bool {
        self.has_compiled([self.with_model(kernels::LENS).variant])
    }

    pub(super) fn tiling(&self, pass: Pass, is_listed: bool) -> Tiling {
        let gates = if let Logic::Circuit { gates, .. } = self.logic { gates } else { 0 };
        let burden = Burden {
            planes: self.layout().planes,
            ages: self.setup.ages,
            counts: pass.is_counted,
            gates,
        };
        match is_listed {
            true => Tiling::of_list(self.gpu.shape, burden),
            false => Tiling::of_rows(self.gpu.shape, self.tuned_for, burden),
        }
    }

    pub(super) fn step_many_kernel(&self, pass: Pass, is_listed: bool) -> Kernel<StepManyJob> {
        let tiling = self.tiling(pass, is_listed);
        let kernel = self.with_edges(self.with_rule(kernels::STEP_MANY));
        kernel.with_workgroup([tiling.invocations(), 1]).with(&[
            ("INVOCATIONS", tiling.invocations()),
            ("ROWS_EACH", tiling.rows_each),
            ("STRIPS", tiling.strips),
            ("IS_LISTED", is_listed.into()),
            ("AGES", self.setup.ages.into()),
            ("COUNTS", pass.is_counted.into()),
        ])
    }

    pub fn activity_kernel(&self) -> Kernel<TilesJob> {
        self.with_rule(kernels::MEASURE_ACTIVITY)
    }

    pub(super) fn step_one_kernel(&self, pass: Pass, is_listed: bool) -> Kernel<StepOneJob> {
        let kernel = if pass.is_counted { kernels::STEP_AND_COUNT } else { kernels::STEP_ONE };
        let is_hardware = self.gpu.shape == KernelShape::Hardware;
        let has_single_rows = is_hardware && !is_listed && !pass.is_counted;
        self.with_model(kernel).with(&[
            ("SINGLE_ROWS", has_single_rows.into()),
            ("COUNTS", pass.is_counted.into()),
            ("STACKS_STRIPS", self.stacks_strips().into()),
        ])
    }

    /// Invocations that run together all wait for the one with most births. Where a climate gives some
    /// runs several, a CPU gains more by stepping neighbours together than their short strips cost it.
    fn stacks_strips(&self) -> bool {
        let has_many_births = self.setup.chances.birth * f64::from(RUN) > 1.0;
        self.gpu.shape == KernelShape::Software && self.climate.is_some() && has_many_births
    }

    /// Gives how many of a dispatch's `rows` one invocation of `step_one` walks down.
    pub(super) fn strip_rows(&self, pass: Pass, rows: u32) -> u32 {
        /// This many invocations fill the largest chips.
        const BUSY_CHIP: u64 = 1 << 18;
        let texels = u64::from(self.layout().columns) * u64::from(rows);
        match self.gpu.shape {
            KernelShape::Software if self.stacks_strips() => 2,
            KernelShape::Software => rows.div_ceil(32).clamp(16, 64),
            // Every workgroup adds to the same few counters, so there must not be too many.
            KernelShape::Hardware if pass.is_counted => (texels / BUSY_CHIP).clamp(1, 16) as u32,
            KernelShape::Hardware => 1,
        }
    }

    fn with_rule<Job: ShaderStruct>(&self, kernel: Kernel<Job>) -> Kernel<Job> {
        match self.logic {
            Logic::Counts([birth, survival]) => {
                let is_conway = Rule::CONWAY.table == self.setup.rule.table;
                kernel.with(&[
                    ("BIRTH", birth.into()),
                    ("SURVIVAL", survival.into()),
                    ("IS_CONWAY", is_conway.into()),
                ])
            }
            Logic::Circuit { .. } => kernel.with_table(self.setup.rule.table),
        }
    }

    fn with_edges<Job: ShaderStruct>(&self, kernel: Kernel<Job>) -> Kernel<Job> {
        let is_ragged = self.wraps() && !self.setup.size.width.is_multiple_of(RUN);
        let is_walled = self.setup.topology.of_the_arena() == Topology::Plane;
        kernel.with(&[("RAGGED", is_ragged.into()), ("WALLED", is_walled.into())])
    }

    /// Adds the rule, and whichever of ages, old age, spontaneous birth and a climate are at work.
    pub(super) fn with_model<Job: ShaderStruct>(&self, kernel: Kernel<Job>) -> Kernel<Job> {
        let setup = &self.setup;
        self.with_edges(self.with_rule(kernel)).with(&[
            ("AGES", setup.ages.into()),
            ("OLD_AGE", (setup.chances.death > 0.0).into()),
            ("SPONTANEOUS", (setup.chances.birth > 0.0).into()),
            ("CLIMATE", (self.climate.is_some() && !setup.chances.is_classic()).into()),
            (
                "DEATH_CLIMATE",
                (self.climate.as_ref().is_some_and(|climate| climate.varies_death)
                    && setup.chances.death > 0.0)
                    .into(),
            ),
        ])
    }

    pub(super) fn draws(&self) -> Draws {
        Draws {
            key: Key::for_step(self.setup.seed, self.generation).0,
            now: self.now(),
            ..self.odds
        }
    }
}
