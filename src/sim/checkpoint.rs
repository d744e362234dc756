//! Copies of a universe that stay on the GPU.

use super::Universe;
use crate::gpu::memory::{Granted, Reservation};
use crate::gpu::{Gpu, Texture};
use crate::life::{Result, Setup};

pub struct Checkpoint {
    pub setup: Setup,
    pub generation: u64,
    textures: Vec<Texture>,
    _reservation: Reservation,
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
        let _reservation = self.gpu.reserve(self.layout().checkpoint_bytes())?;
        let state = self.state_textures();
        let twin = |texture: &Texture| {
            let extent = [texture.width(), texture.height(), texture.depth_or_array_layers()];
            self.gpu.texture("checkpoint", extent, texture.format(), wgpu::TextureUsages::empty())
        };
        Some(self.gpu.try_allocate(|| {
            let textures: Vec<_> = state.iter().map(twin).collect();
            copy_all(&self.gpu, &state, &textures);
            Checkpoint { setup: self.setup, generation: self.generation, textures, _reservation }
        }))
    }

    /// `checkpoint` must come from a universe with the [same storage](Setup::same_storage).
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self.become_copy(checkpoint.setup, checkpoint.generation, &checkpoint.textures)
    }

    /// Becomes a copy of `source`, which must have the [same storage](Setup::same_storage).
    pub fn copy_from(&mut self, source: &Universe) -> Result<()> {
        self.become_copy(source.setup, source.generation, &source.state_textures())
    }

    fn become_copy(&mut self, setup: Setup, generation: u64, textures: &[Texture]) -> Result<()> {
        self.set_laws(setup)?;
        copy_all(&self.gpu, textures, &self.state_textures());
        self.generation = generation;
        self.note_edit();
        let mut batch = self.batch();
        self.wake_edited(&mut batch, setup.size.rect());
        self.submit(batch);
        Ok(())
    }
}
