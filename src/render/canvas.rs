//! Draws coloured tiles onto a render target.

use super::TileJob;
use crate::gpu::{Gpu, bind, kernels};
use crate::life::Size;
use crate::view::Viewport;

pub const OFFSCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Twin of `Canvas` in `shaders/canvas.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct CanvasUniform {
    size: [f32; 2],
    tile_corner: [f32; 2],
    universe_min: [f32; 2],
    universe_max: [f32; 2],
    texel_size: [f32; 2],
    tile_side: f32,
    grid_strength: f32,
}

pub struct Canvas {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    uniform: wgpu::Buffer,
    sampler: wgpu::Sampler,
}

/// One prepared draw. It fills the viewport of whatever pass it is given.
#[derive(Clone)]
pub struct CanvasPaint {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl CanvasPaint {
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}

impl Canvas {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = &gpu.shader("canvas", kernels::CANVAS);
        let compilation_options = wgpu::PipelineCompilationOptions::default;
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("canvas"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("cover"),
                compilation_options: compilation_options(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("colour"),
                compilation_options: compilation_options(),
                targets: &[Some(format.into())],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: None,
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        });
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("canvas"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            pipeline,
            uniform: gpu.uniform("canvas", size_of::<CanvasUniform>()),
            sampler,
        }
    }

    /// `colours` holds the tiles of `job`. Each call replaces the one before.
    pub fn prepare(
        &self,
        colours: &wgpu::Texture,
        job: TileJob,
        viewport: Viewport,
        universe: Size,
    ) -> CanvasPaint {
        let block = f64::from(job.scheme.block);
        let pixel = |cell: [f64; 2]| viewport.pixel_from_cell(cell).map(|pixel| pixel as f32);
        let tile_side = (viewport.camera.pixels_per_cell * block) as f32;
        let has_grid = job.look.grid && job.scheme.block == 1;
        let uniform = CanvasUniform {
            size: [viewport.canvas.width as f32, viewport.canvas.height as f32],
            tile_corner: pixel(job.grid.origin.map(|tile| f64::from(tile) * block)),
            universe_min: pixel([0.0; 2]),
            universe_max: pixel([universe.width.into(), universe.height.into()]),
            texel_size: [colours.width(), colours.height()].map(|side| 1.0 / side as f32),
            tile_side,
            // Lines fade in as cells grow from 5 pixels to 11.
            grid_strength: if has_grid {
                ((tile_side - 5.0) / 6.0).clamp(0.0, 1.0) * 0.7
            } else {
                0.0
            },
        };
        self.gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
        let group = bind(
            &self.gpu.device,
            "canvas",
            &self.pipeline.get_bind_group_layout(0),
            [
                self.uniform.as_entire_binding(),
                wgpu::BindingResource::TextureView(
                    &colours.create_view(&wgpu::TextureViewDescriptor::default()),
                ),
                wgpu::BindingResource::Sampler(&self.sampler),
            ],
        );
        CanvasPaint { pipeline: self.pipeline.clone(), group }
    }
}

pub fn offscreen_target(gpu: &Gpu, size: Size) -> wgpu::Texture {
    gpu.texture(
        "offscreen",
        [size.width, size.height, 1],
        OFFSCREEN_FORMAT,
        wgpu::TextureUsages::RENDER_ATTACHMENT,
    )
}

pub fn clearing_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            store: wgpu::StoreOp::Store,
        },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("offscreen"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
