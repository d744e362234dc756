//! Measures and colours blocks of cells, one texel a block.

use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::blending::{self, Blender};
use crate::gpu::jobs::{Blend, TilesJob};
use crate::gpu::{Batch, Buffer, Gpu, Readback, Texture, bind, kernels};
use crate::life::{Rect, Result, Size, Zone, refuse};
use crate::sim::Universe;
use crate::view::palette::{BACKGROUND, TRAIL};
use crate::view::range::BINS;
use crate::view::{Palette, Quantity, Range, Scheme, Style, Survey, Viewport};

/// Counterpart of `PART_SIDE` in `shaders/shared/tiles.wgsl`.
const PART_SIDE: u32 = 128;

type Rows = std::ops::Range<u32>;
/// Counterpart of `TILES_AN_INVOCATION` in `shaders/shared/readings.wgsl`.
const TILES_AN_INVOCATION: u32 = 8;
const PALETTE_ENTRIES: u32 = 1024;
/// A shader can count this many cells from the arena, and a canvas more.
const FARTHEST_CELLS: i64 = 1 << 29;

/// A rectangle of blocks, which may reach beyond the universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileGrid {
    /// Blocks are counted from the position (0, 0), wherever the arena is.
    pub origin: [i64; 2],
    pub count: Size,
}

impl TileGrid {
    pub fn covering(zone: impl Into<Zone>, block: u32) -> Self {
        let block = i64::from(block);
        let spans = zone.into().spans();
        let tiles = Zone::spanning(
            spans.map(|[low, high]| [low, high + block - 1].map(|end| end.div_euclid(block))),
        );
        Self { origin: tiles.corner().into(), count: tiles.size() }
    }

    /// Everything that a viewport shows.
    pub fn seen_by(viewport: Viewport, block: u32) -> Self {
        let [min, max] = viewport
            .corners()
            .map(|corner| (corner / f64::from(block)).floor().to_array().map(|tile| tile as i64));
        let count = |axis: usize| (max[axis] - min[axis] + 1) as u32;
        Self { origin: min, count: Size::new(count(0), count(1)) }
    }

    /// With the tiles round it that drawing, and perhaps smoothing, reach into.
    pub fn with_margin(self, is_smooth: bool) -> Self {
        let margin = if is_smooth { 1 + blending::REACH } else { 1 };
        Self {
            origin: self.origin.map(|tile| tile - i64::from(margin)),
            count: Size::new(self.count.width + 2 * margin, self.count.height + 2 * margin),
        }
    }

    /// Of a kernel that takes the reading of every tile.
    pub(super) fn invocations(self) -> [u32; 2] {
        [self.count.width, self.count.height.div_ceil(TILES_AN_INVOCATION)]
    }

    /// The tiles, counted from this grid's first, that can show the `arena` or a copy of it.
    fn occupied(self, arena: TileGrid, with_copies: bool) -> Rect {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let blocks = i64::from([arena.count.width, arena.count.height][axis]);
            let first = arena.origin[axis] - self.origin[axis];
            let reach = if with_copies { blocks } else { 0 };
            (first - reach, first + blocks + reach)
        });
        self.count.clip((left, top), (right, bottom))
    }
}

/// Which blocks to colour, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiles {
    pub grid: TileGrid,
    pub scheme: Scheme,
    pub style: Style,
    pub range: Range,
    /// Survey every tile, not a sample of them.
    pub exact_survey: bool,
}

struct Targets {
    measures: Buffer,
    colours: Texture,
}

pub struct TilePainter {
    gpu: Gpu,
    palette: Texture,
    loaded_palette: Option<(Palette, bool)>,
    targets: Targets,
    blender: Blender,
}

impl TilePainter {
    pub fn new(gpu: &Gpu) -> Self {
        let palette = gpu.texture(
            "palette",
            [PALETTE_ENTRIES, 2, 1],
            TextureFormat::Rgba8Unorm,
            TextureUsages::TEXTURE_BINDING,
        );
        let targets = Targets::new(gpu, Size::new(1, 1));
        Self {
            gpu: gpu.clone(),
            palette,
            loaded_palette: None,
            targets,
            blender: Blender::new(gpu),
        }
    }

    pub fn forget_afterglow(&mut self) {
        self.blender.forget();
    }

    /// Holds the last tiles in its top left. A larger grid replaces it.
    pub fn colours(&self) -> &Texture {
        &self.targets.colours
    }

    /// Colours the tiles, and reports which values they hold.
    pub fn paint(&mut self, universe: &Universe, tiles: Tiles) -> Result<Readback<Survey>> {
        let Tiles { scheme, style, .. } = tiles;
        self.load_palette(style.palette, scheme.is_by_age());
        let (mut batch, job) = self.measure(universe, tiles)?;
        batch.set_picture(&self.picture_group());
        let (kernel, blend) = if style.is_blended() {
            (blending::shading_kernel(scheme), self.blender.blend(&mut batch, universe, tiles, job))
        } else {
            self.blender.forget();
            (kernels::SHADE, job.blend)
        };
        let job = TilesJob { blend, with_copies: job.with_copies & u32::from(style.copies), ..job };
        batch.dispatch(
            &kernel,
            universe.any_band(),
            job,
            tiles.grid.invocations(),
            tiles.grid.count.cells(),
        );
        Ok(batch.read(BINS, move |bins| Survey {
            scheme,
            is_blended: style.is_blended(),
            bins: bins.to_vec(),
        }))
    }

    fn picture_group(&self) -> wgpu::BindGroup {
        let [colours, palette] = [&self.targets.colours, &self.palette]
            .map(|texture| texture.create_view(&wgpu::TextureViewDescriptor::default()));
        let resources = [
            BindingResource::TextureView(&colours),
            BindingResource::TextureView(&palette),
            self.blender.buffer.as_entire_binding(),
        ];
        bind(&self.gpu.device, "picture", &self.gpu.layouts.picture, resources)
    }

    /// The live cells of each block of the whole arena, row by row.
    pub fn request_counts(
        &mut self,
        universe: &Universe,
        block: u32,
    ) -> Result<Readback<Vec<u32>>> {
        let grid = TileGrid::covering(universe.setup().arena(), block);
        let scheme = Scheme { block, quantity: Quantity::Density };
        let tiles = Tiles {
            grid,
            scheme,
            style: Style::default(),
            range: Range::FULL,
            exact_survey: false,
        };
        let words = BINS + 2 * grid.count.cells() as usize;
        Ok(self
            .measure(universe, tiles)?
            .0
            .read(words, |words| words[BINS..].iter().step_by(2).copied().collect()))
    }

    fn measure(&mut self, universe: &Universe, tiles: Tiles) -> Result<(Batch, TilesJob)> {
        let Tiles { grid, scheme, style, range, exact_survey } = tiles;
        self.reserve(tiles)?;
        let mut encoder = self.gpu.encoder("clear measures");
        encoder.clear_buffer(&self.targets.measures, 0, Some(measure_bytes(grid.count)));
        self.gpu.queue.submit([encoder.finish()]);

        let setup = universe.setup();
        let (size, generations) = (setup.size, universe.bound_generations(style.calm));
        let arena = TileGrid::covering(setup.arena(), scheme.block);
        let originals = grid.occupied(arena, false);
        let has_originals = originals.size() == arena.count;
        // Smoothing reaches across a join, whether or not what lies there is shown.
        let with_copies = (style.copies || style.smooth) && setup.is_bounded();
        let occupied = grid.occupied(arena, with_copies && !has_originals);
        // Tiles that far from the arena are empty wherever they are.
        let farthest = FARTHEST_CELLS / i64::from(scheme.block);
        let origin = [0, 1]
            .map(|axis| (grid.origin[axis] - arena.origin[axis]).clamp(-farthest, farthest) as i32);
        let phase = <[i64; 2]>::from(setup.origin)
            .map(|start| start.rem_euclid(scheme.block.into()) as u32);
        let opaque = |[r, g, b]: [u8; 3]| [r, g, b, 255];
        let job = TilesJob {
            origin,
            phase,
            is_open: setup.topology.open_axes().map(u32::from),
            count: [grid.count.width, grid.count.height],
            block: scheme.block,
            first_measured: [occupied.x, occupied.y],
            parts: [size.width, size.height].map(|side| scheme.block.min(side).div_ceil(PART_SIDE)),
            quantity: scheme.quantity as u32,
            with_copies: with_copies.into(),
            now: 0,
            generations: generations.len() as u32,
            survey_stride: if exact_survey || grid.count.cells() < 1 << 17 { 1 } else { 8 },
            low: range.low,
            high: range.high,
            gamma: range.gamma,
            background: opaque(BACKGROUND),
            is_mapped: universe.is_mapped().into(),
            has_originals: has_originals.into(),
            blend: Blend::default(),
            trail: opaque(TRAIL),
            fringe: style.smooth.into(),
            first_row: 0,
            knee: range.knee,
        };
        let in_parts = [occupied.width * job.parts[0], occupied.height * job.parts[1]];
        let mut batch = universe.batch_over(&self.targets.measures);
        let (kernel, invocations) = match scheme {
            Scheme { quantity: Quantity::Activity, .. } => {
                universe.fill_borders_to_look_ahead(&mut batch);
                (universe.activity_kernel(), in_parts)
            }
            Scheme { block: 1, .. } => (kernels::MEASURE_CELLS, in_parts),
            Scheme { quantity: Quantity::Age, .. } => (kernels::MEASURE_AGE, in_parts),
            Scheme { block: ..32, .. } if occupied == originals => {
                (kernels::MEASURE_FINE_DENSITY, [occupied.width.div_ceil(4), occupied.height])
            }
            Scheme { quantity: Quantity::Density, .. } => (kernels::MEASURE_DENSITY, in_parts),
        };
        let [across, down] = invocations;
        let part_height = scheme.block.min(size.height).min(PART_SIDE);
        let cells_a_row =
            u64::from(occupied.width) * u64::from(scheme.block.min(size.width) * part_height);
        // A copy may show any band, but an original shows only its own rows.
        let block_rows = i64::from(scheme.block);
        let top_of = |row: u32| {
            i64::from(origin[1] + (occupied.y + row / job.parts[1]) as i32) * block_rows
                - i64::from(phase[1])
        };
        let may_show = |slice: &Rows, band: &Rows| {
            occupied != originals
                || (top_of(slice.start) < band.end.into()
                    && top_of(slice.end - 1) + block_rows > band.start.into())
        };
        for generation in generations {
            for (band, band_rows) in generation.bands {
                for slice in
                    kernel.slices(down, cells_a_row).filter(|slice| may_show(slice, &band_rows))
                {
                    let job = TilesJob { now: generation.now, first_row: slice.start, ..job };
                    let rows = slice.end - slice.start;
                    batch.dispatch(
                        &kernel,
                        band,
                        job,
                        [across, rows],
                        cells_a_row * u64::from(rows),
                    );
                }
            }
        }
        Ok((batch, job))
    }

    fn reserve(&mut self, tiles: Tiles) -> Result<()> {
        let (count, held) = (tiles.grid.count, &self.targets.colours);
        if count.width <= held.width()
            && count.height <= held.height()
            && self.blender.has_room_for(tiles)
        {
            return Ok(());
        }
        let limits = self.gpu.device.limits();
        let fits = |size: &Size| {
            size.width.max(size.height) <= limits.max_texture_dimension_2d
                && measure_bytes(*size).max(Blender::bytes(*size, tiles))
                    <= limits.max_storage_buffer_binding_size
        };
        // Room to grow saves reallocating on every frame of a zoom.
        let roomy = Size::new(
            count.width.max(held.width()).next_multiple_of(256),
            count.height.max(held.height()).next_multiple_of(256),
        );
        let Some(size) = [roomy, count].into_iter().find(fits) else {
            refuse!(TooLarge, "a picture of {count} blocks is too large for this adapter");
        };
        self.targets = Targets::new(&self.gpu, size);
        if !self.blender.has_room_for(tiles) {
            self.blender.make_room(&self.gpu, size, tiles);
        }
        Ok(())
    }

    fn load_palette(&mut self, palette: Palette, by_age: bool) {
        if self.loaded_palette.replace((palette, by_age)) == Some((palette, by_age)) {
            return;
        }
        let shares =
            (0..PALETTE_ENTRIES).map(|index| f64::from(index) / f64::from(PALETTE_ENTRIES - 1));
        let readings = shares.clone().map(|position| palette.colour(by_age, position));
        let colours = readings.chain(shares.map(|glow| palette.dying_colour(glow)));
        let entries: Vec<u8> = colours.flat_map(|[r, g, b]| [r, g, b, 255]).collect();
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(PALETTE_ENTRIES * 4),
            ..Default::default()
        };
        self.gpu.queue.write_texture(
            self.palette.as_image_copy(),
            &entries,
            layout,
            self.palette.size(),
        );
    }
}

fn measure_bytes(count: Size) -> u64 {
    BINS as u64 * 4 + count.cells() * 8
}

impl Targets {
    fn new(gpu: &Gpu, size: Size) -> Self {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING;
        let colours = gpu.texture(
            "tile colours",
            [size.width, size.height, 1],
            TextureFormat::Rgba8Unorm,
            usage,
        );
        Self { measures: gpu.storage("tile measures", measure_bytes(size)), colours }
    }
}
