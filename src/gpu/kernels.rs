//! Every compute kernel: its shader, the job that it takes, and how much it may do at once.

use std::marker::PhantomData;
use std::ops::Range;

use super::jobs::{
    BorderJob, CompareJob, DifferenceJob, EnsembleJob, LensJob, PaintJob, Region, ScheduleJob,
    ShaderStruct, StepManyJob, StepOneJob, StructLayout, TilesJob, TotalsJob, WakeJob,
};
use crate::life::rule::Table;

/// The cells that a slow integrated GPU gets through in some tens of milliseconds, for a kernel
/// that works on each cell, and for one that only streams them. Systems reset a GPU that spends
/// much longer on one submission.
pub const PER_CELL: u64 = 1 << 26;
const STREAMED: u64 = 1 << 31;

/// The caller sizes the work by measured time.
const PACED: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryPoint {
    pub shader: &'static str,
    pub name: &'static str,
    pub workgroup: [u32; 2],
    pub job: &'static str,
    pub cells_per_submission: u64,
    pub writes_picture: bool,
}

/// An entry point with values for its `override` constants: what gets compiled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub entry: EntryPoint,
    pub constants: Vec<(&'static str, u32)>,
    /// That of a rule which does more than count, and so has a circuit written for it.
    pub table: Option<Table>,
}

impl Variant {
    /// For cells whose states take this many bits.
    pub fn for_planes(mut self, planes: u32) -> Self {
        self.constants.extend((planes > 1).then_some(("PLANES", planes)));
        self
    }
}

/// A variant that accepts only its own kind of job.
pub struct Kernel<Job> {
    pub variant: Variant,
    job: PhantomData<Job>,
}

impl<Job: ShaderStruct> Kernel<Job> {
    const fn new(
        shader: &'static str,
        name: &'static str,
        workgroup: [u32; 2],
        cells_per_submission: u64,
    ) -> Self {
        let StructLayout { name: job, .. } = Job::LAYOUT;
        let entry = EntryPoint {
            shader,
            name,
            workgroup,
            job,
            cells_per_submission,
            writes_picture: false,
        };
        Self { variant: Variant { entry, constants: Vec::new(), table: None }, job: PhantomData }
    }

    const fn writing_picture(mut self) -> Self {
        self.variant.entry.writes_picture = true;
        self
    }

    pub fn with(mut self, constants: &[(&'static str, u32)]) -> Self {
        self.variant.constants.extend(constants);
        self
    }

    /// The shader's own size must be set to match, with a constant.
    pub fn with_workgroup(mut self, workgroup: [u32; 2]) -> Self {
        self.variant.entry.workgroup = workgroup;
        self
    }

    /// Cuts `rows` of invocations into dispatches that each keep to the kernel's limit, as nearly as
    /// whole workgroups allow.
    pub fn slices(
        &self,
        rows: u32,
        cells_a_row: u64,
    ) -> impl Iterator<Item = Range<u32>> + use<Job> {
        let EntryPoint { cells_per_submission, workgroup: [_, height], .. } = self.variant.entry;
        let workgroups = cells_per_submission / cells_a_row.max(1) / u64::from(height);
        let step = workgroups.clamp(1, rows.max(1).into()) as u32 * height;
        (0..rows).step_by(step as usize).map(move |first| first..rows.min(first + step))
    }

    pub fn with_table(mut self, table: Table) -> Self {
        self.variant.table = Some(table);
        self
    }
}

pub const STEP_MANY: Kernel<StepManyJob> = Kernel::new("step_many", "step_many", [64, 1], PACED);
pub const STEP_ONE: Kernel<StepOneJob> = Kernel::new("step_one", "step_one", [8, 8], PACED);
pub const STEP_AND_COUNT: Kernel<StepOneJob> =
    Kernel::new("step_one", "step_one", [8, 8], 4 * PER_CELL);
pub const STEP_MEMBERS: Kernel<EnsembleJob> =
    Kernel::new("ensemble", "step_members", [8, 8], PACED);
pub const SUM_MEMBERS_AGES: Kernel<EnsembleJob> =
    Kernel::new("ensemble", "sum_members_ages", [8, 8], PACED);
pub const SWEEP_MEMBERS: Kernel<Region> = Kernel::new("sweep", "sweep_members", [64, 1], PER_CELL);
pub const LENS: Kernel<LensJob> = Kernel::new("lens", "lens", [8, 8], PER_CELL);

pub const GATHER_RIM: Kernel<BorderJob> = Kernel::new("border", "gather_rim", [64, 1], PACED);
pub const FILL_BORDER: Kernel<BorderJob> = Kernel::new("border", "fill_border", [64, 1], PACED);
pub const FILL_MEMBERS_ENDS: Kernel<BorderJob> =
    Kernel::new("border", "fill_members_ends", [64, 1], PACED);
pub const FILL_MEMBERS_EDGES: Kernel<BorderJob> =
    Kernel::new("border", "fill_members_edges", [8, 1], PACED);
pub const SCHEDULE: Kernel<ScheduleJob> = Kernel::new("schedule", "schedule", [1, 1], PACED);
pub const COMPARE: Kernel<CompareJob> = Kernel::new("compare", "compare", [8, 8], PACED);
pub const WAKE: Kernel<WakeJob> = Kernel::new("wake", "wake", [8, 8], STREAMED);
pub const SWEEP: Kernel<Region> = Kernel::new("sweep", "sweep", [8, 8], PER_CELL);
pub const PAINT: Kernel<PaintJob> = Kernel::new("paint", "paint", [8, 8], PER_CELL);
pub const READ_PATCH: Kernel<Region> = Kernel::new("transfer", "read_patch", [8, 8], PER_CELL);
pub const ADD_PATCH: Kernel<Region> = Kernel::new("transfer", "add_patch", [8, 8], PER_CELL);
pub const COPY_BACK: Kernel<Region> = Kernel::new("transfer", "copy_back", [8, 8], STREAMED);
pub const TOGGLE_CELLS: Kernel<DifferenceJob> =
    Kernel::new("difference", "toggle_cells", [8, 8], STREAMED);
pub const GATHER_DIFFERENCE: Kernel<DifferenceJob> =
    Kernel::new("difference", "gather_difference", [8, 8], STREAMED);
pub const TOTALS: Kernel<TotalsJob> = Kernel::new("totals", "totals", [8, 8], STREAMED);
pub const COUNT_ROWS: Kernel<TotalsJob> = Kernel::new("totals", "count_rows", [1, 64], STREAMED);
pub const COUNT_AGES: Kernel<TotalsJob> = Kernel::new("totals", "count_ages", [8, 8], STREAMED);
pub const SUM_AGES: Kernel<TotalsJob> = Kernel::new("totals", "sum_ages", [8, 8], PER_CELL);
pub const FIND_BOUNDS: Kernel<TotalsJob> = Kernel::new("totals", "find_bounds", [8, 8], STREAMED);
pub const FIND_OLDEST: Kernel<TotalsJob> = Kernel::new("totals", "find_oldest", [1, 64], PER_CELL);
pub const MEASURE_ACTIVITY: Kernel<TilesJob> =
    Kernel::new("changes", "measure_activity", [8, 8], PER_CELL);
pub const MEASURE_DENSITY: Kernel<TilesJob> =
    Kernel::new("measure", "measure_density", [8, 8], STREAMED);
pub const MEASURE_FINE_DENSITY: Kernel<TilesJob> =
    Kernel::new("measure", "measure_fine_density", [8, 8], STREAMED);
pub const MEASURE_AGE: Kernel<TilesJob> = Kernel::new("measure", "measure_age", [8, 8], PER_CELL);
pub const MEASURE_CELLS: Kernel<TilesJob> =
    Kernel::new("measure", "measure_cells", [8, 8], PER_CELL);
pub const SHADE: Kernel<TilesJob> =
    Kernel::new("shade", "shade", [32, 2], PER_CELL).writing_picture();

pub const REMEMBER: Kernel<TilesJob> =
    Kernel::new("blend", "remember", [32, 2], PER_CELL).writing_picture();
pub const SMOOTH_PLANE: Kernel<TilesJob> =
    Kernel::new("blend", "smooth_plane", [32, 2], PER_CELL).writing_picture();

pub fn for_the_first_picture() -> [Variant; 2] {
    [MEASURE_DENSITY.variant, SHADE.variant]
}

/// The kernels that are the same under every rule, chance and style.
pub fn common() -> [Variant; 20] {
    [
        GATHER_RIM.variant,
        FILL_BORDER.variant,
        SCHEDULE.variant,
        COMPARE.variant,
        WAKE.variant,
        SWEEP.variant,
        PAINT.variant,
        READ_PATCH.variant,
        ADD_PATCH.variant,
        COPY_BACK.variant,
        TOTALS.variant,
        COUNT_ROWS.variant,
        COUNT_AGES.variant,
        FIND_BOUNDS.variant,
        FIND_OLDEST.variant,
        MEASURE_DENSITY.variant,
        MEASURE_FINE_DENSITY.variant,
        MEASURE_AGE.variant,
        MEASURE_CELLS.variant,
        SHADE.variant,
    ]
}
