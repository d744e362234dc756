//! How a universe is cut into bands and textures. Pure arithmetic, so tests can make up limits.

use crate::life::geometry::MAX_SIDE;
use crate::life::random::RUN;
use crate::life::{Result, Rule, Setup, Size, refuse};

/// The depth of the ghost border, and so the most generations that one pass can take.
pub const GHOST: u32 = 16;

/// The height of a sector, which is the least that a pass can step or skip. It is one texel wide.
/// Counterpart of `SECTOR_ROWS` in `shaders/shared/sectors.wgsl`.
pub const SECTOR_ROWS: u32 = 64;

/// A band stores a border above its own rows, and one below.
const EXTRA_ROWS: u32 = 2 * GHOST;
const TEXEL_BYTES: u64 = 16;
pub const STAMP_TEXELS_PER_COLUMN: u32 = RUN / 2;
/// Keeps every dispatch under 65,535 workgroups a side.
const MAX_BAND_ROWS: u32 = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub texture_side: u32,
    pub texture_layers: u32,
    pub texture_bytes: u64,
    pub buffer_bytes: u64,
}

impl Limits {
    pub fn of(limits: &wgpu::Limits) -> Self {
        Self {
            texture_side: limits.max_texture_dimension_2d,
            texture_layers: limits.max_texture_array_layers.min(256),
            // Under the 1 GiB at which the strictest drivers stop, and enough for 65,536² cells.
            texture_bytes: 768 << 20,
            buffer_bytes: limits.max_storage_buffer_binding_size,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BandLayout {
    pub top: u32,
    pub rows: u32,
    /// A stored row's layer is its number shifted down by this.
    pub layer_shift: u32,
    /// Width, height and layers of each of the two cell textures.
    pub cell_extent: [u32; 3],
    pub stamp_extent: [u32; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    /// Texels across, without the border.
    pub columns: u32,
    /// The bits of a state. Their planes lie side by side in a cell texture, each with its border.
    pub planes: u32,
    /// Columns per layer of the stamp texture; 0 without ages.
    pub panel_columns: u32,
    pub bands: Vec<BandLayout>,
    /// 1, except in an ensemble.
    pub members: u32,
}

impl Layout {
    pub fn new(&Setup { size, ages, rule, .. }: &Setup, limits: Limits) -> Result<Self> {
        let (columns, planes) = (size.width.div_ceil(RUN), rule.planes());
        let stored_columns = (columns + 2) * planes;
        let panels = columns.div_ceil(limits.texture_side / STAMP_TEXELS_PER_COLUMN);
        if stored_columns > limits.texture_side || (ages && panels > limits.texture_layers) {
            refuse!(
                TooLarge,
                "{size} cells is too wide for this adapter's textures of {} texels",
                limits.texture_side
            );
        }
        let panel_columns = if ages { columns.div_ceil(panels) } else { 0 };
        let tallest_layer = 1 << limits.texture_side.ilog2();

        let stamp_row_bytes = u64::from(panel_columns * panels * STAMP_TEXELS_PER_COLUMN) * 4;
        let row_bytes = stamp_row_bytes.max(u64::from(stored_columns) * TEXEL_BYTES);
        let most_rows = (limits.texture_bytes / row_bytes)
            .min((tallest_layer * limits.texture_layers - EXTRA_ROWS).into())
            .min(if ages { limits.texture_side } else { MAX_BAND_ROWS }.into())
            // Dealt evenly, every band then has the rows that its neighbours' borders need.
            .max((2 * GHOST).into());
        let count = u64::from(size.height).div_ceil(most_rows);
        let top_of = |index: u64| (index * u64::from(size.height) / count) as u32;

        let band = |index: u64| {
            let (top, rows) = (top_of(index), top_of(index + 1) - top_of(index));
            let stored = rows + EXTRA_ROWS;
            // Short layers leave little of the last one empty; a power of two needs no division.
            let folded = stored
                .div_ceil(limits.texture_layers)
                .max(512)
                .next_power_of_two()
                .min(tallest_layer);
            let layer_rows = if stored <= limits.texture_side { stored } else { folded };
            BandLayout {
                top,
                rows,
                layer_shift: layer_rows.next_power_of_two().ilog2(),
                cell_extent: [stored_columns, layer_rows, stored.div_ceil(layer_rows)],
                stamp_extent: if ages {
                    [panel_columns * STAMP_TEXELS_PER_COLUMN, rows, panels]
                } else {
                    [1; 3]
                },
            }
        };
        let bands = (0..count).map(band).collect();
        Ok(Self { size, columns, planes, panel_columns, bands, members: 1 })
    }

    /// For an ensemble, which gives each member one layer of every texture.
    pub fn stacked(mut self, members: u32) -> Result<Self> {
        let [
            BandLayout {
                cell_extent: [.., cell_layers @ 1],
                stamp_extent: [.., stamp_layers @ 1],
                ..
            },
        ] = &mut self.bands[..]
        else {
            refuse!(
                TooLarge,
                "{} cells is too large for a member of a sweep on this adapter: use `senesce run` for each",
                self.size
            );
        };
        (*cell_layers, *stamp_layers) = (members, if self.panel_columns > 0 { members } else { 1 });
        Ok(Self { members, ..self })
    }

    /// The buffer through which bands exchange their edges.
    pub fn rim_bytes(&self) -> u64 {
        let edge_rows = self.bands.len() as u64 * u64::from(2 * GHOST);
        let texels = 2 * u64::from(self.size.height) + edge_rows * u64::from(self.columns);
        texels * TEXEL_BYTES * u64::from(self.members)
    }

    pub fn sectors(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.size.height.div_ceil(SECTOR_ROWS))
    }

    /// Those of `Activity` in `shaders/shared/sectors.wgsl`.
    pub fn activity_bytes(&self) -> u64 {
        (6 + 3 * self.sectors()) * 4
    }

    /// The largest buffer that is bound whole.
    pub fn largest_buffer_bytes(&self) -> u64 {
        self.rim_bytes().max(self.activity_bytes())
    }

    fn cell_bytes(&self) -> u64 {
        self.bands.iter().map(|band| texels(band.cell_extent) * TEXEL_BYTES).sum()
    }

    /// One copy of the cells and their stamps.
    pub fn checkpoint_bytes(&self) -> u64 {
        self.cell_bytes() + self.bands.iter().map(|band| texels(band.stamp_extent) * 4).sum::<u64>()
    }

    pub fn bytes(&self) -> u64 {
        self.checkpoint_bytes() + self.cell_bytes() + self.rim_bytes() + self.activity_bytes()
    }

    pub fn fits(&self, limits: Limits, memory: u64) -> bool {
        self.bytes() <= memory && self.largest_buffer_bytes() <= limits.buffer_bytes
    }
}

fn texels(extent: [u32; 3]) -> u64 {
    extent.into_iter().map(u64::from).product()
}

/// The largest square, with a side that is a multiple of 128, that fits in `memory` bytes.
pub fn largest_square(limits: Limits, memory: u64, rule: Rule, ages: bool) -> Size {
    let sides: Vec<u32> = (128..=MAX_SIDE).step_by(128).collect();
    let fitting = sides.partition_point(|&side| {
        Layout::new(&Setup { rule, ages, ..Setup::classic(Size::new(side, side)) }, limits)
            .is_ok_and(|layout| layout.fits(limits, memory))
    }) as u32;
    Size::new(fitting * 128, fitting * 128)
}
