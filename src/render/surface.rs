//! Draws the folded universe into a texture.

use super::canvas::{Painted, Target, plain_pipeline, texel_size};
use super::{Frame, OFFSCREEN_FORMAT};
use crate::gpu::{Buffer, Gpu, KernelShape, Texture, jobs, shaders};
use crate::life::{Result, Size};
use crate::view::palette::edge_colours;
use crate::view::surface::{self, DIVISIONS};
use crate::view::{Pose, Viewport};

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SPACE: wgpu::Color = wgpu::Color { r: 0.012, g: 0.012, b: 0.022, a: 1.0 };
/// The lines across the sheet's longer side.
const LINES: f32 = 32.0;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Vertex {
    clip: [f32; 4],
    place: [f32; 2],
    normal: [f32; 3],
}

impl Vertex {
    fn new(
        surface::Vertex { place, pixel, distance, normal }: surface::Vertex,
        canvas: Size,
    ) -> Self {
        let flat = (2.0 * pixel / canvas.sides() - 1.0) * distance;
        // Every distance is within a half of 1, so this depth stays between 0 and 1.
        let clip = [flat.x, -flat.y, distance - 0.5, distance];
        Self {
            clip: clip.map(|part| part as f32),
            place: place.map(|part| part as f32),
            normal: normal.as_vec3().to_array(),
        }
    }
}

pub(super) struct SurfacePainter {
    pipeline: wgpu::RenderPipeline,
    indices: Buffer,
    samples: u32,
    multisampled: Target,
    depth: Target,
    image: Target,
}

fn filled_buffer(gpu: &Gpu, contents: &[impl bytemuck::Pod], usage: wgpu::BufferUsages) -> Buffer {
    let buffer =
        gpu.buffer("surface", size_of_val(contents) as u64, usage | wgpu::BufferUsages::COPY_DST);
    gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(contents));
    buffer
}

fn triangles() -> Vec<u32> {
    let square = |(column, row): (u32, u32)| {
        let (top, bottom) = (row * (DIVISIONS + 1) + column, (row + 1) * (DIVISIONS + 1) + column);
        [top, top + 1, bottom, top + 1, bottom + 1, bottom]
    };
    Size::new(DIVISIONS, DIVISIONS).rect().positions().flat_map(square).collect()
}

fn uniform(
    Frame { base: Painted { tiles, colours }, space, topology, .. }: &Frame,
    pose: Pose,
) -> jobs::Surface {
    let size = space.size();
    let sides = [size.width, size.height].map(|side| side as f32);
    jobs::Surface {
        first_tile: tiles.grid.origin.map(|tile| -tile as f32),
        tiles_across: sides.map(|side| side / tiles.scheme.block as f32),
        texel_size: texel_size(colours),
        lines: sides.map(|side| (LINES * side / sides[0].max(sides[1])).round().max(4.0)),
        edges: edge_colours(*topology).map(|[r, g, b]| [r, g, b, 255]),
        fold: (pose.fold * 3.0).min(1.0) as f32,
        is_smooth: tiles.style.smooth.into(),
        padding: [0; 2],
    }
}

impl SurfacePainter {
    pub fn new(gpu: &Gpu) -> Self {
        // A smooth outline costs a GPU nothing, and a software adapter most of a frame.
        let samples = if gpu.shape == KernelShape::Hardware { 4 } else { 1 };
        let module = &shaders::module(&gpu.device, "surface", shaders::source("surface"));
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x3],
        })];
        let targets = [Some(OFFSCREEN_FORMAT.into())];
        let mut descriptor = plain_pipeline(module, &targets);
        (descriptor.vertex.buffers, descriptor.multisample.count) = (&buffers, samples);
        descriptor.depth_stencil = Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: wgpu::StencilState::default(),
            bias: wgpu::DepthBiasState::default(),
        });
        Self {
            pipeline: gpu.device.create_render_pipeline(&descriptor),
            indices: filled_buffer(gpu, &triangles(), wgpu::BufferUsages::INDEX),
            samples,
            multisampled: Target::default(),
            depth: Target::default(),
            image: Target::default(),
        }
    }

    /// Into a texture that lasts until the next call.
    pub fn draw(&self, frame: &Frame, pose: Pose, viewport: Viewport) -> Result<Texture> {
        let (gpu, size) = (&frame.canvas.gpu, viewport.canvas);
        let mesh = surface::mesh(frame.space.size(), frame.topology, pose, viewport);
        let vertices: Vec<Vertex> =
            mesh.into_iter().map(|vertex| Vertex::new(vertex, size)).collect();
        let vertices = filled_buffer(gpu, &vertices, wgpu::BufferUsages::VERTEX);
        let bound = frame.canvas.bind(&self.pipeline, uniform(frame, pose), &frame.base.colours);

        let image = self.image.of_size(gpu, size, OFFSCREEN_FORMAT, 1)?;
        let drawn = match self.samples {
            1 => image.clone(),
            samples => self.multisampled.of_size(gpu, size, OFFSCREEN_FORMAT, samples)?,
        };
        let depth = self.depth.of_size(gpu, size, DEPTH_FORMAT, self.samples)?;
        let [drawn, resolved, depth] = [&drawn, &image, &depth]
            .map(|texture| texture.create_view(&wgpu::TextureViewDescriptor::default()));

        let mut encoder = gpu.encoder("surface");
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("surface"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &drawn,
                depth_slice: None,
                resolve_target: (self.samples > 1).then_some(&resolved),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(SPACE),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        bound.set(&mut pass);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..6 * DIVISIONS * DIVISIONS, 0, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        Ok(image)
    }
}
