//! Draws coloured tiles, on the screen or into an image.

use std::sync::{Arc, Mutex, PoisonError};

use super::Tiles;
use crate::formats::image::Image;
use crate::gpu::{Buffer, Gpu, Readback, Texture, bind, jobs, shaders};
use crate::life::{Result, Size, refuse};
use crate::view::Viewport;

#[derive(Clone)]
pub(super) struct Canvas {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    format: wgpu::TextureFormat,
    sampler: wgpu::Sampler,
    /// The last offscreen target. A film would otherwise allocate and clear one for every frame.
    target: Arc<Mutex<Option<Texture>>>,
}

impl Canvas {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = &shaders::module(&gpu.device, "canvas", shaders::source("canvas"));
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
        Self { gpu: gpu.clone(), pipeline, format, sampler, target: Arc::default() }
    }

    fn target(&self, size: Size) -> Texture {
        let mut kept = self.target.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|target| Size::new(target.width(), target.height()) != size);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        kept.get_or_insert_with(|| {
            self.gpu.texture("offscreen", [size.width, size.height, 1], self.format, usage)
        })
        .clone()
    }
}

/// A picture's tiles, ready to be drawn until that picture is next updated.
#[derive(Clone)]
pub struct Frame {
    pub tiles: Tiles,
    /// The picture will change again even if nothing else does.
    pub is_settling: bool,
    pub(super) canvas: Canvas,
    pub(super) colours: Texture,
    pub(super) universe: Size,
}

/// One prepared draw. It fills the viewport of whatever pass it is given, and must outlive that
/// pass's submission.
pub struct Drawing {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    _bound: (Buffer, Texture),
}

impl Drawing {
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
    }
}

impl Frame {
    /// `viewport` may differ from the one that the tiles were made for, if it shows no more.
    pub fn drawing(&self, viewport: Viewport) -> Drawing {
        let Self {
            tiles, colours, universe, canvas: Canvas { gpu, pipeline, sampler, .. }, ..
        } = self;
        let block = f64::from(tiles.scheme.block);
        let pixel = |cell: [f64; 2]| viewport.pixel_from_cell(cell).map(|pixel| pixel as f32);
        let tile_side = (viewport.camera.pixels_per_cell * block) as f32;
        let has_grid = tiles.style.grid && tiles.scheme.block == 1;
        let uniform = jobs::Canvas {
            size: [viewport.canvas.width as f32, viewport.canvas.height as f32],
            tile_corner: pixel(tiles.grid.origin.map(|tile| f64::from(tile) * block)),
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
        let buffer = gpu.uniform("canvas", size_of::<jobs::Canvas>());
        gpu.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&uniform));
        let view = colours.create_view(&wgpu::TextureViewDescriptor::default());
        let resources = [
            buffer.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::Sampler(sampler),
        ];
        let group = bind(&gpu.device, "canvas", &pipeline.get_bind_group_layout(0), resources);
        Drawing { pipeline: pipeline.clone(), group, _bound: (buffer, colours.clone()) }
    }

    /// Draws into a texture that lasts until the next such call, and lets `overlay` draw on top.
    pub fn draw_offscreen(
        &self,
        viewport: Viewport,
        overlay: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> Result<Texture> {
        let (Canvas { gpu, .. }, size) = (&self.canvas, viewport.canvas);
        if size.width.max(size.height) > gpu.device.limits().max_texture_dimension_2d {
            refuse!(TooLarge, "a picture of {size} pixels is too large for this adapter");
        }
        let target = self.canvas.target(size);
        let mut encoder = gpu.encoder("offscreen");
        let mut pass = covering_pass(&mut encoder, &target);
        let drawing = self.drawing(viewport);
        drawing.draw(&mut pass);
        overlay(&mut pass);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(target)
    }

    /// As [`Self::draw_offscreen`], but brought back as an image.
    pub fn capture(
        &self,
        viewport: Viewport,
        overlay: impl FnOnce(&mut wgpu::RenderPass<'static>),
    ) -> Result<Readback<Image>> {
        let (target, size) = (self.draw_offscreen(viewport, overlay)?, viewport.canvas);
        Ok(Readback::of_pixels(&self.canvas.gpu, &target, size, move |pixels| Image {
            size,
            pixels,
        }))
    }
}

/// For draws that cover every pixel, so that nothing needs clearing.
fn covering_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&wgpu::TextureViewDescriptor::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("offscreen"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
