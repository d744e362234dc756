//! Smoothing and afterglow: the buffer that they work in, and what it remembers between pictures.

use super::{TileGrid, Tiles};
use crate::gpu::jobs::{Blend, TilesJob};
use crate::gpu::{Batch, Buffer, Gpu, Kernel, Variant, kernels};
use crate::life::Size;
use crate::sim::Universe;
use crate::view::{Quantity, Scheme};

/// How many tiles away smoothing draws on. Counterpart of `REACH` in `shaders/blend.wgsl`.
pub const REACH: u32 = 4;
/// The tiles that one invocation smooths.
const PATCH: [u32; 2] = [4, 32];
/// The Gaussian's deviation is about the size of Life's own clumps, within these numbers of blocks.
const CLUMP_CELLS: f32 = 7.5;
const DEVIATION_BLOCKS: [f32; 2] = [0.75, 2.0];

/// The picture that the buffer remembers.
#[derive(Clone, Copy)]
struct Remembered {
    grid: TileGrid,
    scheme: Scheme,
    edition: u64,
    generation: u64,
}

pub struct Blender {
    pub buffer: Buffer,
    /// The tiles that a plane has room for.
    plane_length: u32,
    remembered: Option<Remembered>,
    /// Which of two sets of planes holds that picture.
    side: u32,
}

/// The planes that a picture keeps, and how many of those are shown.
fn planes(scheme: Scheme) -> (u32, u32) {
    if scheme.is_by_age() { (3, 3) } else { (2, 1) }
}

fn weights(block: u32) -> [f32; 4] {
    let deviation = (CLUMP_CELLS / block as f32).clamp(DEVIATION_BLOCKS[0], DEVIATION_BLOCKS[1]);
    let weights =
        [4.0, 3.0, 2.0, 1.0].map(|blocks: f32| (-0.5 * (blocks / deviation).powi(2)).exp());
    weights.map(|weight| weight / (1.0 + 2.0 * weights.iter().sum::<f32>()))
}

fn remembering_kernel(scheme: Scheme) -> Kernel<TilesJob> {
    kernels::REMEMBER.with(&[("QUANTITY", scheme.quantity as u32)])
}

/// The one that colours what has been blended.
pub fn shading_kernel(scheme: Scheme) -> Kernel<TilesJob> {
    kernels::SHADE.with(&[("BLENDED", 1), ("BY_AGE", scheme.is_by_age().into())])
}

pub fn kernels_for(scheme: Scheme) -> [Variant; 3] {
    [remembering_kernel(scheme), kernels::SMOOTH_PLANE, shading_kernel(scheme)]
        .map(|kernel| kernel.variant)
}

impl Blender {
    /// With no room, until it is needed.
    pub fn new(gpu: &Gpu) -> Self {
        Self { buffer: gpu.storage("blended", 0), plane_length: 0, remembered: None, side: 0 }
    }

    /// What it takes to blend up to `room` tiles that are like `tiles`.
    pub fn bytes(room: Size, Tiles { scheme, style, .. }: Tiles) -> u64 {
        let (kept, shown) = planes(scheme);
        room.cells()
            * 4
            * u64::from(2 * kept * u32::from(style.is_blended()) + shown * u32::from(style.smooth))
    }

    pub fn has_room_for(&self, tiles: Tiles) -> bool {
        let plane = Size::new(self.plane_length, 1);
        !tiles.style.is_blended()
            || (tiles.grid.count.cells() <= plane.cells()
                && Self::bytes(plane, tiles) <= self.buffer.size())
    }

    /// Takes a new buffer, and carries the last picture over to it.
    pub fn make_room(&mut self, gpu: &Gpu, room: Size, tiles: Tiles) {
        let buffer = gpu.storage("blended", Self::bytes(room, tiles));
        self.remembered.take_if(|earlier| {
            earlier.scheme.quantity != tiles.scheme.quantity
                || earlier.grid.count.cells() > room.cells()
        });
        if let Some(earlier) = self.remembered {
            let mut encoder = gpu.encoder("afterglow");
            for plane in 0..planes(earlier.scheme).0 {
                let from = self.start_of(self.side, earlier.scheme) + plane * self.plane_length;
                let (to, bytes) =
                    (u64::from(plane) * room.cells() * 4, earlier.grid.count.cells() * 4);
                encoder.copy_buffer_to_buffer(
                    &self.buffer,
                    u64::from(from) * 4,
                    &buffer,
                    to,
                    bytes,
                );
            }
            gpu.queue.submit([encoder.finish()]);
        }
        (self.buffer, self.plane_length, self.side) = (buffer, room.cells() as u32, 0);
    }

    pub fn forget(&mut self) {
        self.remembered = None;
    }

    /// Set 2 is the smoothed one.
    fn start_of(&self, set: u32, scheme: Scheme) -> u32 {
        set * planes(scheme).0 * self.plane_length
    }

    /// The part of a job that relates `now` to the last picture.
    fn recall(&mut self, now: Remembered, afterglow: u32) -> Blend {
        let is_earlier = |earlier: &Remembered| {
            let kind = |picture: &Remembered| -> (u64, Quantity) {
                (picture.edition, picture.scheme.quantity)
            };
            afterglow > 0 && kind(earlier) == kind(&now) && earlier.generation <= now.generation
        };
        let Some(earlier) = self.remembered.replace(now).filter(is_earlier) else {
            // The first picture counts for one generation.
            return Blend { decay: (-1.0 / afterglow as f32).exp(), ..Blend::default() };
        };
        let scale = f64::from(now.scheme.block) / f64::from(earlier.scheme.block);
        Blend {
            earlier_corner: [0, 1].map(|axis| {
                ((now.grid.origin[axis] as f64 + 0.5) * scale - earlier.grid.origin[axis] as f64)
                    as f32
            }),
            earlier_count: [earlier.grid.count.width, earlier.grid.count.height],
            earlier_scale: scale as f32,
            decay: (-((now.generation - earlier.generation) as f32) / afterglow as f32).exp(),
            // Blocks of another size are only partly these, and would smear if they were believed.
            trust: scale.min(1.0 / scale).powi(2) as f32,
            ..Blend::default()
        }
    }

    /// Blends the measured `tiles`. Returns where the result lies, for shading.
    pub fn blend(
        &mut self,
        batch: &mut Batch,
        universe: &Universe,
        tiles: Tiles,
        job: TilesJob,
    ) -> Blend {
        let Tiles { grid, scheme, style, .. } = tiles;
        let now = Remembered {
            grid,
            scheme,
            edition: universe.edition(),
            generation: universe.generation(),
        };
        self.side = 1 - self.side;
        let [earlier, own, smoothed] =
            [1 - self.side, self.side, 2].map(|set| self.start_of(set, scheme));
        let blend = Blend {
            weights: weights(scheme.block),
            plane_length: self.plane_length,
            ..self.recall(now, style.afterglow)
        };
        let between = |source: u32, destination: u32| TilesJob {
            blend: Blend { source, destination, ..blend },
            ..job
        };
        let (band, count) = (universe.any_band(), grid.count.cells());
        batch.dispatch(
            &remembering_kernel(scheme),
            band,
            between(earlier, own),
            grid.invocations(),
            count,
        );
        if !style.smooth {
            return Blend { source: own, ..blend };
        }
        for plane in (0..planes(scheme).1).map(|plane| plane * self.plane_length) {
            let patches = [0, 1].map(|axis| job.count[axis].div_ceil(PATCH[axis]));
            batch.dispatch(
                &kernels::SMOOTH_PLANE,
                band,
                between(own + plane, smoothed + plane),
                patches,
                count,
            );
        }
        Blend { source: smoothed, ..blend }
    }
}
