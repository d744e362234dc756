//! The pipelines that put coloured tiles on the screen, and the textures that are drawn into.

use std::sync::{Mutex, OnceLock, PoisonError};

use glam::DVec2;

use super::Tiles;
use super::surface::SurfacePainter;
use crate::gpu::specialising::specialised;
use crate::gpu::{Buffer, Gpu, Texture, bind, jobs, shaders};
use crate::life::{Lattice, Result, Size, Zone, refuse};
use crate::view::Viewport;

/// Tiles, and the texture whose top left holds their colours.
#[derive(Clone)]
pub(super) struct Painted {
    pub tiles: Tiles,
    pub colours: Texture,
}

/// A draw's pipeline with its uniform, texture and sampler.
pub(super) struct Bound {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    _resources: (Buffer, Texture),
}

impl Bound {
    pub fn set(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
    }
}

/// The last texture that was drawn into. A film would otherwise allocate and clear one for every frame.
#[derive(Default)]
pub(super) struct Target(Mutex<Option<Texture>>);

impl Target {
    pub fn of_size(
        &self,
        gpu: &Gpu,
        size: Size,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> Result<Texture> {
        if size.width.max(size.height) > gpu.device.limits().max_texture_dimension_2d {
            refuse!(TooLarge, "a picture of {size} pixels is too large for this adapter");
        }
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|target| Size::new(target.width(), target.height()) != size);
        Ok(kept
            .get_or_insert_with(|| gpu.render_target([size.width, size.height], format, samples))
            .clone())
    }
}

pub(super) struct Canvas {
    pub gpu: Gpu,
    format: wgpu::TextureFormat,
    sampler: wgpu::Sampler,
    /// For each lattice, opaque and translucent. Each is made when it is first needed.
    pipelines: [[OnceLock<wgpu::RenderPipeline>; 2]; 2],
    surface: OnceLock<SurfacePainter>,
    offscreen: Target,
}

pub(super) fn texel_size(texture: &Texture) -> [f32; 2] {
    [texture.width(), texture.height()].map(|side| 1.0 / side as f32)
}

impl Canvas {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("canvas"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            format,
            sampler,
            pipelines: Default::default(),
            surface: OnceLock::new(),
            offscreen: Target::default(),
        }
    }

    pub fn offscreen_target(&self, size: Size) -> Result<Texture> {
        self.offscreen.of_size(&self.gpu, size, self.format, 1)
    }

    pub fn surface(&self) -> &SurfacePainter {
        self.surface.get_or_init(|| SurfacePainter::new(&self.gpu))
    }

    fn pipeline(&self, lattice: Lattice, is_translucent: bool) -> &wgpu::RenderPipeline {
        self.pipelines[lattice as usize][usize::from(is_translucent)].get_or_init(|| {
            let constants = [("HEXAGONAL", (lattice == Lattice::Hexagonal).into())];
            let source = specialised(&shaders::source("canvas"), &constants);
            let module = &shaders::module(&self.gpu.device, "canvas", source);
            let blend = is_translucent.then_some(wgpu::BlendState::ALPHA_BLENDING);
            let targets = [Some(wgpu::ColorTargetState { blend, ..self.format.into() })];
            self.gpu.device.create_render_pipeline(&plain_pipeline(module, &targets))
        })
    }

    pub fn bind(
        &self,
        pipeline: &wgpu::RenderPipeline,
        uniform: impl jobs::ShaderStruct,
        colours: &Texture,
    ) -> Bound {
        let buffer = self.gpu.uniform("canvas", size_of_val(&uniform));
        self.gpu.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(&uniform));
        let view = colours.create_view(&wgpu::TextureViewDescriptor::default());
        let resources = [
            buffer.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::Sampler(&self.sampler),
        ];
        let group = bind(&self.gpu.device, "canvas", &pipeline.get_bind_group_layout(0), resources);
        Bound { pipeline: pipeline.clone(), group, _resources: (buffer, colours.clone()) }
    }

    /// Covers `viewport` with the tiles of a universe that has this `space`.
    pub fn tiles(
        &self,
        Painted { tiles, colours }: &Painted,
        space: Zone,
        viewport: Viewport,
        opacity: f32,
    ) -> Bound {
        let block = f64::from(tiles.scheme.block);
        let origin = DVec2::from(tiles.grid.origin.map(|tile| tile as f64));
        let [universe_min, universe_max] =
            space.corners().map(|corner| (corner / block - origin).as_vec2().to_array());
        let tile_side = (viewport.camera.pixels_per_cell * block) as f32;
        let has_grid = tiles.style.grid && tiles.scheme.block == 1 && !tiles.style.smooth;
        let uniform = jobs::Canvas {
            size: [viewport.canvas.width as f32, viewport.canvas.height as f32],
            tile_corner: viewport.pixel_from_cell(origin * block).as_vec2().to_array(),
            universe_min,
            universe_max,
            texel_size: texel_size(colours),
            tile_side,
            // Lines fade in as cells grow from 5 pixels to 11.
            grid_strength: if has_grid {
                ((tile_side - 5.0) / 6.0).clamp(0.0, 1.0) * 0.7
            } else {
                0.0
            },
            sharpness: if tiles.style.smooth { 1.0 } else { tile_side },
            opacity,
        };
        self.bind(self.pipeline(viewport.lattice, opacity < 1.0), uniform, colours)
    }

    /// Covers a viewport with an image of its own size.
    pub fn image(&self, image: &Texture) -> Bound {
        let size = [image.width() as f32, image.height() as f32];
        let uniform = jobs::Canvas {
            size,
            universe_max: size,
            texel_size: texel_size(image),
            tile_side: 1.0,
            sharpness: 1.0,
            opacity: 1.0,
            ..Default::default()
        };
        self.bind(self.pipeline(Lattice::Square, false), uniform, image)
    }
}

/// For a module with one entry point of each kind, and no vertex buffer or depth.
pub(super) fn plain_pipeline<'a>(
    module: &'a wgpu::ShaderModule,
    targets: &'a [Option<wgpu::ColorTargetState>],
) -> wgpu::RenderPipelineDescriptor<'a> {
    let compilation_options = wgpu::PipelineCompilationOptions::default;
    wgpu::RenderPipelineDescriptor {
        label: Some("canvas"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: compilation_options(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: compilation_options(),
            targets,
        }),
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState::default(),
        multiview_mask: None,
        cache: None,
    }
}
