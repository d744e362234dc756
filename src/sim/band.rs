//! The textures of one horizontal band.

use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::layout::{BandLayout, Layout};
use crate::gpu::{Gpu, bind};
use crate::life::{Axis, Topology};

/// Twin of `Band` in `shaders/shared/band.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct BandUniform {
    size: [u32; 2],
    shift: [i32; 2],
    topology: u32,
    columns: u32,
    top: u32,
    rows: u32,
    index: u32,
    count: u32,
    layer_shift: u32,
    panel_columns: u32,
}

impl BandUniform {
    pub fn new(layout: &Layout, index: usize, topology: Topology) -> Self {
        let band = layout.bands[index];
        Self {
            size: [layout.size.width, layout.size.height],
            shift: topology.shift().into(),
            topology: match topology {
                Topology::Plane => 0,
                Topology::Torus { .. } => 1,
                Topology::Klein { mirrored: Axis::X, .. } => 2,
                Topology::Klein { mirrored: Axis::Y, .. } => 3,
                Topology::CrossSurface => 4,
                Topology::Sphere => 5,
            },
            columns: layout.columns,
            top: band.top,
            rows: band.rows,
            index: index as u32,
            count: layout.bands.len() as u32,
            layer_shift: band.layer_shift,
            panel_columns: layout.panel_columns,
        }
    }
}

#[derive(Clone)]
pub struct Band {
    pub top: u32,
    pub rows: u32,
    pub uniform: wgpu::Buffer,
    pub cells: [wgpu::Texture; 2],
    pub stamps: wgpu::Texture,
    /// Group n reads cell texture n and writes the other.
    pub groups: [wgpu::BindGroup; 2],
}

impl Band {
    pub fn new(gpu: &Gpu, layout: BandLayout, rim: &wgpu::Buffer, gaps: &wgpu::Buffer) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING;
        let cells = [(); 2].map(|()| {
            gpu.texture("band cells", layout.cell_extent, TextureFormat::Rgba32Uint, usage)
        });
        let stamps = gpu.texture(
            "band stamps",
            layout.stamp_extent,
            TextureFormat::R32Uint,
            TextureUsages::STORAGE_BINDING,
        );
        let uniform = gpu.uniform("band", size_of::<BandUniform>());
        let groups = [0, 1].map(|read| {
            bind(
                &gpu.device,
                "band",
                &gpu.layouts.band,
                [
                    uniform.as_entire_binding(),
                    BindingResource::TextureView(&array_view(&cells[read])),
                    BindingResource::TextureView(&array_view(&cells[1 - read])),
                    BindingResource::TextureView(&array_view(&stamps)),
                    rim.as_entire_binding(),
                    gaps.as_entire_binding(),
                ],
            )
        });
        Self { top: layout.top, rows: layout.rows, uniform, cells, stamps, groups }
    }
}

pub fn array_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2Array),
        ..Default::default()
    })
}
