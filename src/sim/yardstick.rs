//! Two simple kernels that give the benchmark's figures a scale.

use wgpu::{TextureFormat, TextureUsages};

use super::storage::array_view;
use crate::gpu::{Gpu, Texture, shaders};
use crate::life::random::{Key, RUN};
use crate::life::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YardstickKind {
    TexelPerCell,
    PlainCopy,
}

pub struct Yardstick {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    groups: [wgpu::BindGroup; 2],
    _textures: [Texture; 2],
    extent: [u32; 3],
}

impl Yardstick {
    /// `side` is a power of two, at least 1024.
    pub async fn new(gpu: &Gpu, kind: YardstickKind, side: u32) -> Result<Self> {
        let (entry_point, binding, format, extent) = match kind {
            YardstickKind::TexelPerCell => {
                ("texel_per_cell", 1, TextureFormat::R32Uint, [side, side, 1])
            }
            YardstickKind::PlainCopy => {
                ("plain_copy", 2, TextureFormat::Rgba32Uint, [side / RUN, 1024, side / 1024])
            }
        };
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING;
        let (textures, is_granted) =
            gpu.try_allocate(|| [(); 2].map(|()| gpu.texture("yardstick", extent, format, usage)));
        if !is_granted.await {
            refuse!(OutOfMemory, "there is no room for a yardstick of {side} × {side} cells");
        }
        fill_with_noise(
            gpu,
            &textures[0],
            if kind == YardstickKind::PlainCopy { u32::MAX } else { 1 },
        );
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: None,
            module: &shaders::module(&gpu.device, "yardstick", shaders::source("yardstick")),
            entry_point: Some(entry_point),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        });
        let views = textures.each_ref().map(|texture| array_view(texture));
        let groups = [0, 1].map(|read| {
            let entry = |binding, view| wgpu::BindGroupEntry {
                binding,
                resource: wgpu::BindingResource::TextureView(view),
            };
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("yardstick"),
                layout: &pipeline.get_bind_group_layout(0),
                entries: &[entry(0, &views[read]), entry(binding, &views[1 - read])],
            })
        });
        Ok(Self { gpu: gpu.clone(), pipeline, groups, _textures: textures, extent })
    }

    pub fn run(&self, passes: u64) {
        let mut encoder = self.gpu.encoder("yardstick");
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        pass.set_pipeline(&self.pipeline);
        for group in self.groups.iter().cycle().take(passes as usize) {
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups(self.extent[0] / 8, self.extent[1] / 8, self.extent[2]);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
    }
}

/// GPUs compress uniform memory, so an empty texture would flatter a yardstick.
fn fill_with_noise(gpu: &Gpu, texture: &wgpu::Texture, mask: u32) {
    const ROWS: u32 = 256;
    let row_bytes = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
    let site = Key::for_edit(0, 0).site(0, 0);
    let noise: Vec<u32> = (0..row_bytes / 4 * ROWS).map(|index| site.draw(index) & mask).collect();
    for z in 0..texture.depth_or_array_layers() {
        for y in (0..texture.height()).step_by(ROWS as usize) {
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z },
                    ..texture.as_image_copy()
                },
                bytemuck::cast_slice(&noise),
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(row_bytes),
                    rows_per_image: None,
                },
                wgpu::Extent3d { width: texture.width(), height: ROWS, depth_or_array_layers: 1 },
            );
            gpu.queue.submit([]);
        }
    }
}
