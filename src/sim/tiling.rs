//! The size of the tiles that `shaders/step_many.wgsl` steps. Pure arithmetic, tuned for each shape.

use super::layout::{GHOST, SECTOR_ROWS};
use crate::gpu::KernelShape;
use crate::life::Size;
use crate::life::random::RUN;

/// A listed sector needs this many rows, with its margins.
const SECTOR_TILE_ROWS: u32 = SECTOR_ROWS + 2 * GHOST;
/// A large card is kept busy by this many invocations.
const BUSY_CHIP: u64 = 1 << 15;

/// A circuit of this many gates takes as much code as all the rest of a row.
const GATES_A_ROW: u32 = 32;
/// Such a strip keeps at least 256 rows at full depth.
const SOFTWARE_TILE_ROWS: u32 = 256 + 2 * GHOST;
/// A CPU steps this many invocations at once, however few of them are of use.
const SOFTWARE_LANES: u32 = 8;
const TINY_TEXELS: u64 = 1 << 10;
/// A universe of this many texels has at least 16 broad tiles, for as many cores.
const BROAD_TEXELS: u64 = 1 << 15;
/// A CPU shares rows one lane at a time, which costs as much as stepping a dozen of them.
const SOFTWARE_ROWS_EACH: u32 = 24;

/// How a workgroup holds its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// An invocation holds this many rows.
    pub rows_each: u32,
    /// A strip has this many invocations, one above another.
    pub down: u32,
    pub strips: u32,
}

/// What a tile has to hold and to work out for each of its rows.
#[derive(Clone, Copy)]
pub struct Burden {
    pub planes: u32,
    pub ages: bool,
    pub counts: bool,
    /// The rule's circuit has this many gates, or none if it only counts.
    pub gates: usize,
}

impl Burden {
    /// A plain row weighs 1.
    fn weight(self) -> u32 {
        self.planes + 2 * u32::from(self.ages) + 2 * u32::from(self.counts)
    }

    fn circuit_weight(self) -> u32 {
        self.gates as u32 / GATES_A_ROW
    }
}

impl Tiling {
    /// Gives the tiling of a pass over every row.
    pub fn of_rows(shape: KernelShape, size: Size, burden: Burden) -> Self {
        let most = most_rows_each(shape, burden);
        let height = size.height;
        let texels = u64::from(size.width.div_ceil(RUN)) * u64::from(height);
        match shape {
            KernelShape::Hardware => {
                let rows_each = 1 << (texels / BUSY_CHIP).clamp(1, most.into()).ilog2();
                // Fewer would leave a strip mostly margin.
                Self { rows_each, down: (128 / rows_each).max(64), strips: 1 }
            }
            // A tiny universe is over before a large kernel has compiled.
            KernelShape::Software if height <= SECTOR_TILE_ROWS && texels <= TINY_TEXELS => {
                let rows_each = most.min(4);
                Self { rows_each, down: (SECTOR_TILE_ROWS + 2 * GHOST) / rows_each, strips: 1 }
            }
            // A broad tile has a strip for each lane, so that they reach memory side by side.
            KernelShape::Software if suits_broad_tiles(size, burden) => Self {
                rows_each: SOFTWARE_ROWS_EACH,
                down: SOFTWARE_TILE_ROWS / SOFTWARE_ROWS_EACH,
                strips: SOFTWARE_LANES,
            },
            KernelShape::Software => {
                let down = (SOFTWARE_TILE_ROWS / most).next_multiple_of(SOFTWARE_LANES);
                Self { rows_each: most, down, strips: 1 }
            }
        }
    }

    /// Gives the tiling of a pass over a list. Each of its strips is one sector.
    pub fn of_list(shape: KernelShape, burden: Burden) -> Self {
        let most = most_rows_each(shape, burden);
        let (rows_each, strips) = match shape {
            // A list is often short, and then it is quickest with many invocations. These make three warps.
            KernelShape::Hardware => (most.min(4), most.min(4)),
            KernelShape::Software => (most, 2),
        };
        Self { rows_each, down: SECTOR_TILE_ROWS / rows_each, strips }
    }

    pub fn invocations(self) -> u32 {
        self.down * self.strips
    }

    /// Gives the rows of a strip that are still right after `depth` generations.
    pub fn kept_rows(self, depth: u32) -> u32 {
        self.rows_each * self.down - 2 * depth
    }
}

/// Plain rows gain nothing from broad tiles, and the heaviest would take too long to compile.
fn suits_broad_tiles(size: Size, burden: Burden) -> bool {
    let columns = size.width.div_ceil(RUN);
    let idle_lanes = columns.next_multiple_of(SOFTWARE_LANES) - columns;
    let is_large = u64::from(columns) * u64::from(size.height) >= BROAD_TEXELS;
    let is_middling = (2..=3).contains(&burden.weight()) && burden.circuit_weight() == 0;
    is_large && is_middling && idle_lanes * SOFTWARE_LANES <= columns
}

/// Every row has its own registers and its own copy of the code, so a heavy row leaves room for few.
fn most_rows_each(shape: KernelShape, burden: Burden) -> u32 {
    let (weight, circuit) = (burden.weight(), burden.circuit_weight());
    match shape {
        KernelShape::Hardware => (16 / (weight + circuit).next_power_of_two()).max(1),
        // A CPU keeps the rows in its cache whatever they weigh, so only the time to compile counts.
        KernelShape::Software if circuit > 0 => 4,
        KernelShape::Software if weight > 1 => 12,
        KernelShape::Software => SOFTWARE_ROWS_EACH,
    }
}
