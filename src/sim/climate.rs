//! A universe's climate, as the kernels read it. `shaders/shared/climate.wgsl` has the layout.

use std::sync::Arc;

use super::Universe;
use super::universe::Spare;
use crate::gpu::jobs::Rulers;
use crate::gpu::{Buffer, Gpu};
use crate::life::chances::SHARES;
use crate::life::random::RUN;
use crate::life::{Climate, ClimateMap, Result};

/// A map, with its copy on the GPU.
#[derive(Clone)]
pub(super) struct BoundClimate {
    pub map: Arc<ClimateMap>,
    pub buffer: Buffer,
    /// Most climates vary only birth, and a kernel then need not look a death's place up.
    pub varies_death: bool,
}

impl BoundClimate {
    /// Each map has a buffer of its own, so an edit that is cancelled leaves the earlier one as it was.
    fn new(gpu: &Gpu, map: Arc<ClimateMap>, columns: u32) -> Self {
        let (width, height) = map.depths.dimensions();
        let [across, down] = map.rulers();
        let rulers = Rulers {
            step: [across.step, down.step],
            shift: [across.shift, down.shift],
            width,
            padding: 0,
        };
        let word = |&depths: &[u8; 2]| u32::from(u16::from_le_bytes(depths));
        let mut points: Vec<u32> = map.depths.as_chunks().0.iter().map(word).collect();
        // Only the points on which a run starts need a tier.
        let mut run_starts =
            Vec::from_iter((0..columns).map(|column| across.point_of(column * RUN)));
        run_starts.dedup();
        for y in 0..height {
            for &x in &run_starts {
                points[(y * width + x) as usize] |= u32::from(map.tier_from(x, y)) << 16;
            }
        }
        let bytes = [
            bytemuck::bytes_of(&rulers),
            bytemuck::cast_slice(&SHARES),
            bytemuck::cast_slice(&points),
        ]
        .concat();
        let buffer = gpu.storage("climate", bytes.len() as u64);
        gpu.queue.write_buffer(&buffer, 0, &bytes);
        Self { varies_death: map.depths.pixels().any(|point| point.0[1] > 0), map, buffer }
    }
}

impl Universe {
    pub fn climate_map(&self) -> Option<&Arc<ClimateMap>> {
        self.climate.as_ref().map(|climate| &climate.map)
    }

    pub fn set_climate(&mut self, climate: &Climate) -> Result<()> {
        self.bind_climate(ClimateMap::of(climate, &self.setup, self.climate_map())?);
        Ok(())
    }

    /// The map must have been made for a universe of this size.
    pub(super) fn bind_climate(&mut self, map: Option<Arc<ClimateMap>>) {
        if map.as_ref().map(Arc::as_ptr) == self.climate_map().map(Arc::as_ptr) {
            return;
        }

        self.climate = map.map(|map| BoundClimate::new(&self.gpu, map, self.layout().columns));
        self.note_new_laws();
        self.changed(Spare::Nothing);
    }
}
