//! The kinds of pass, and the kernels that each needs.

use super::Universe;
use crate::gpu::jobs::{Draws, ShaderStruct, StepManyJob, StepOneJob, TilesJob};
use crate::gpu::{Kernel, KernelShape, Variant, kernels};
use crate::life::random::Key;
use crate::life::rule::circuit::Circuit;
use crate::life::{Rule, Topology};

/// The deep kernel takes seconds to compile, which a small universe would never win back.
const DEEP_PASS_CELLS: u64 = 1 << 17;

const SHALLOW_RUN_UPDATES: u64 = 1 << 28;
const DEEP_RUN_UPDATES: u64 = 1 << 32;

/// A pass holds a copy of the circuit for each generation, so a larger one would take too long to compile.
const DEEP_PASS_GATES: usize = 32;
const SHALLOW_PASS_GATES: usize = 64;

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

    /// The most generations that a pass may take.
    fn deepest(self, topology: Topology) -> u64 {
        // A deep pass steps the border as if it lay inside, though a join may have mirrored or turned it.
        let is_upright = matches!(topology, Topology::Plane | Topology::Torus { .. });
        match self {
            Self::Circuit { is_isotropic: false, .. } if !is_upright => 1,
            Self::Counts(_) | Self::Circuit { gates: ..=DEEP_PASS_GATES, .. } => u64::MAX,
            Self::Circuit { gates: ..=SHALLOW_PASS_GATES, .. } => 4,
            Self::Circuit { .. } => 1,
        }
    }
}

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
pub(super) enum Pass {
    One,
    OneWithTally,
    /// This many generations of a two-state rule without chance.
    Many(u32),
}

impl Pass {
    pub fn depth(self) -> u32 {
        match self {
            Self::One | Self::OneWithTally => 1,
            Self::Many(depth) => depth,
        }
    }
}

impl Universe {
    /// How many of `generations` the next pass would take.
    #[cfg(test)]
    pub fn pass_depth(&self, generations: u64) -> u64 {
        self.pass_for(generations).depth().into()
    }

    /// For a run of `generations` in all, `at_once` at a time: leaves out the kernels that would take a
    /// software adapter longer to compile than they would save.
    pub fn economise(&mut self, generations: u64, at_once: u64) {
        let deepest = match self.setup.size.cells().saturating_mul(generations) {
            ..SHALLOW_RUN_UPDATES if self.gpu.is_software() => 1,
            ..DEEP_RUN_UPDATES if self.gpu.is_software() => 4,
            _ => u64::MAX,
        };
        self.deepest = deepest.min(at_once.max(1));
    }

    pub(super) fn pass_for(&self, generations: u64) -> Pass {
        let setup = &self.setup;
        // The border kernel follows a join only one universe outwards.
        let side = setup.size.width.min(setup.size.height).into();
        let most = generations.min(self.deepest).min(side).min(self.logic.deepest(setup.topology));
        let is_worth_compiling_deeper =
            self.gpu.shape == KernelShape::Software && setup.size.cells() >= DEEP_PASS_CELLS;
        match most {
            _ if !setup.chances.is_classic() || setup.rule.has_dying_states() => Pass::One,
            16.. if is_worth_compiling_deeper => Pass::Many(16),
            4.. => Pass::Many(4),
            _ => Pass::One,
        }
    }

    /// With ages, a deep pass overwrites the stamps of cells that are alive before it, so it
    /// cannot be shown half done, or abandoned.
    pub(super) fn divisible_pass_for(&self, generations: u64) -> Pass {
        self.pass_for(if self.setup.ages { 1 } else { generations })
    }

    /// Every kind of pass that stepping by up to `generations` may use.
    pub(super) fn passes_for(&self, generations: u64) -> Vec<Pass> {
        let mut passes = Vec::from([1, 4, 16].map(|depth| self.pass_for(generations.min(depth))));
        passes.dedup();
        passes
    }

    /// What must be compiled for `stepping`, besides [`kernels::common`].
    pub fn kernels_for(&self, stepping: Stepping) -> Vec<Variant> {
        let variants = |pass: Pass| match pass {
            Pass::Many(depth) => vec![self.step_many_kernel(depth).variant],
            _ => self
                .ways_of_stepping()
                .iter()
                .map(|&is_listed| self.step_one_kernel(pass, is_listed).variant)
                .collect(),
        };
        match stepping {
            Stepping::Plain(generations) => {
                self.passes_for(generations).into_iter().flat_map(variants).collect()
            }
            Stepping::Tallied => vec![self.step_one_kernel(Pass::OneWithTally, false).variant],
            Stepping::Foreseen => vec![self.with_model(kernels::LENS).variant],
        }
    }

    /// Whether a pass may step a list: never, or sometimes.
    pub(super) fn ways_of_stepping(&self) -> &'static [bool] {
        if self.can_skip() { &[false, true] } else { &[false] }
    }

    /// Whether `stepping` can start without waiting for a compiler. If not, the compiler starts.
    pub fn is_ready_for(&self, stepping: Stepping) -> bool {
        // Those that every universe needs are compiled at the start, but only for two states.
        let common =
            [kernels::GATHER_RIM.variant, kernels::FILL_BORDER.variant, kernels::COMPARE.variant];
        let common = common.into_iter().filter(|_| self.setup.rule.has_dying_states());
        self.has_compiled(common.chain(self.kernels_for(stepping)))
    }

    pub(super) fn step_many_kernel(&self, depth: u32) -> Kernel<StepManyJob> {
        let ages = ("AGES", self.setup.ages.into());
        let walled = ("WALLED", (self.setup.topology == Topology::Plane).into());
        self.with_rule(kernels::STEP_MANY).with(&[ages, walled, ("DEPTH", depth)])
    }

    pub fn activity_kernel(&self) -> Kernel<TilesJob> {
        self.with_rule(kernels::MEASURE_ACTIVITY)
    }

    pub(super) fn step_one_kernel(&self, pass: Pass, is_listed: bool) -> Kernel<StepOneJob> {
        let kernel =
            if pass == Pass::OneWithTally { kernels::STEP_AND_TALLY } else { kernels::STEP_ONE };
        let has_single_rows = !is_listed && self.strip_rows(pass, 0) == 1;
        self.with_model(kernel).with(&[("SINGLE_ROWS", has_single_rows.into())])
    }

    /// How many of a dispatch's `rows` one invocation walks down.
    pub(super) fn strip_rows(&self, pass: Pass, rows: u32) -> u32 {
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
            (Pass::One, KernelShape::Software) => rows.div_ceil(32).clamp(16, 64),
            _ => 1,
        }
    }

    fn with_rule<Job: ShaderStruct>(&self, kernel: Kernel<Job>) -> Kernel<Job> {
        match self.logic {
            Logic::Counts([birth, survival]) => {
                kernel.with(&[("BIRTH", birth.into()), ("SURVIVAL", survival.into())])
            }
            Logic::Circuit { .. } => kernel.with_table(self.setup.rule.table),
        }
    }

    /// With the rule, and whichever of ages, old age and spontaneous birth are at work.
    pub(super) fn with_model<Job: ShaderStruct>(&self, kernel: Kernel<Job>) -> Kernel<Job> {
        let setup = &self.setup;
        self.with_rule(kernel).with(&[
            ("AGES", setup.ages.into()),
            ("OLD_AGE", (setup.chances.death > 0.0).into()),
            ("SPONTANEOUS", (setup.chances.birth > 0.0).into()),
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
