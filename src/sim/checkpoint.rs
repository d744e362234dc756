//! A copy of a universe that stays on the GPU, for history.

use super::universe::{Spare, Universe};
use crate::gpu::Gpu;
use crate::life::{Result, Setup};

pub struct Checkpoint {
    pub setup: Setup,
    pub generation: u64,
    pub bytes: u64,
    textures: Vec<wgpu::Texture>,
}

fn copy_all(gpu: &Gpu, from: &[wgpu::Texture], to: &[wgpu::Texture]) {
    let mut encoder = gpu.encoder("checkpoint");
    for (from, to) in from.iter().zip(to) {
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }
    gpu.queue.submit([encoder.finish()]);
}

impl Universe {
    fn state_textures(&self) -> Vec<wgpu::Texture> {
        self.bands
            .iter()
            .flat_map(|band| [band.cells[self.front].clone(), band.stamps.clone()])
            .collect()
    }

    /// `None` if the GPU has no room for it.
    pub async fn checkpoint(&self) -> Option<Checkpoint> {
        let state = self.state_textures();
        let twin = |texture: &wgpu::Texture| {
            let extent = [texture.width(), texture.height(), texture.depth_or_array_layers()];
            self.gpu.texture("checkpoint", extent, texture.format(), wgpu::TextureUsages::empty())
        };
        let textures: Vec<_> = self.gpu.try_allocate(|| state.iter().map(twin).collect()).await?;
        copy_all(&self.gpu, &state, &textures);
        Some(Checkpoint {
            setup: self.setup,
            generation: self.generation,
            bytes: self.layout.checkpoint_bytes(),
            textures,
        })
    }

    /// On failure the universe is unchanged.
    pub async fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        if self.setup.same_storage(&checkpoint.setup) {
            self.set_laws(checkpoint.setup)?;
        } else {
            *self = Universe::new(&self.gpu, checkpoint.setup, 0).await?;
        }
        copy_all(&self.gpu, &checkpoint.textures, &self.state_textures());
        self.generation = checkpoint.generation;
        self.changed(Spare::Nothing);
        Ok(())
    }
}
