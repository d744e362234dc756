//! Copies of a universe that stay on the GPU.

use std::sync::Arc;

use super::Universe;
use super::layout::Limits;
use crate::gpu::memory::{Granted, Reservation};
use crate::gpu::{Gpu, Texture};
use crate::life::arena::Reach;
use crate::life::{ClimateMap, Result, Setup};

#[derive(Clone)]
pub struct Checkpoint {
    pub setup: Setup,
    pub generation: u64,
    pub bytes: u64,
    reach: Reach,
    climate: Option<Arc<ClimateMap>>,
    limits: Limits,
    textures: Vec<Texture>,
    _reservation: Arc<Reservation>,
}

/// A submission for each texture, which is as much as one should copy.
fn copy_all(gpu: &Gpu, from: &[Texture], to: &[Texture]) {
    for (from, to) in from.iter().zip(to) {
        let mut encoder = gpu.encoder("checkpoint");
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        gpu.queue.submit([encoder.finish()]);
    }
}

impl Universe {
    fn state_textures(&self) -> Vec<Texture> {
        let bands = self.storage.bands.iter();
        bands.flat_map(|band| [band.cells[self.front].clone(), band.stamps.clone()]).collect()
    }

    /// `None` if the account of memory has no room for it. It may be restored once it is granted.
    pub fn checkpoint(&self) -> Option<(Checkpoint, Granted)> {
        let bytes = self.layout().checkpoint_bytes();
        let _reservation = Arc::new(self.gpu.reserve(bytes)?);
        let state = self.state_textures();
        let counterpart = |texture: &Texture| {
            let extent = [texture.width(), texture.height(), texture.depth_or_array_layers()];
            self.gpu.texture("checkpoint", extent, texture.format(), wgpu::TextureUsages::empty())
        };
        Some(self.gpu.try_allocate(|| {
            let textures: Vec<_> = state.iter().map(counterpart).collect();
            copy_all(&self.gpu, &state, &textures);
            let &Self { setup, generation, reach, .. } = self;
            let limits = self.storage.limits;
            let climate = self.climate_map().cloned();
            Checkpoint { setup, generation, bytes, reach, climate, limits, textures, _reservation }
        }))
    }

    /// `checkpoint` must come from a universe with the [same storage](Setup::same_storage).
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        let &Checkpoint { setup, generation, reach, ref textures, .. } = checkpoint;
        self.become_copy(setup, generation, reach, textures)?;
        self.bind_climate(checkpoint.climate.clone());
        Ok(())
    }

    /// Makes a new universe as `checkpoint` has it, for when its arena is of another size.
    pub async fn from_checkpoint(gpu: &Gpu, checkpoint: &Checkpoint) -> Result<Self> {
        let mut universe = Self::with_limits(gpu, checkpoint.setup, 0, checkpoint.limits).await?;
        universe.restore(checkpoint).map(|()| universe)
    }

    /// Makes a new universe that is just like this one.
    pub async fn duplicate(&self) -> Result<Self> {
        let mut copy = Self::with_limits(&self.gpu, self.setup, 0, self.storage.limits).await?;
        copy.copy_from(self).map(|()| copy)
    }

    /// Becomes a copy of `source`, which must have the [same storage](Setup::same_storage).
    pub fn copy_from(&mut self, source: &Universe) -> Result<()> {
        self.become_copy(source.setup, source.generation, source.reach, &source.state_textures())?;
        self.bind_climate(source.climate_map().cloned());
        Ok(())
    }

    fn become_copy(
        &mut self,
        setup: Setup,
        generation: u64,
        reach: Reach,
        textures: &[Texture],
    ) -> Result<()> {
        self.adopt_setup(setup)?;
        self.reach = reach;
        copy_all(&self.gpu, textures, &self.state_textures());
        self.generation = generation;
        self.note_edit();
        let mut batch = self.batch();
        self.wake_edited(&mut batch, setup.size.rect());
        self.submit(batch);
        Ok(())
    }
}
