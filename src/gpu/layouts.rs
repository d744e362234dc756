//! The bind groups that all kernels share: 0 is a band, 1 a job, and 2 the picture being shaded.

use wgpu::{
    BindingType, BufferBindingType, StorageTextureAccess, TextureFormat, TextureViewDimension,
};

pub struct Layouts {
    pub parameters_in_storage: bool,
    pub band: wgpu::BindGroupLayout,
    pub job: wgpu::BindGroupLayout,
    pub picture: wgpu::BindGroupLayout,
    pub kernel: wgpu::PipelineLayout,
    pub shading: wgpu::PipelineLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device, parameters_in_storage: bool) -> Self {
        let parameters = match parameters_in_storage {
            false => BufferBindingType::Uniform,
            true => BufferBindingType::Storage { read_only: true },
        };
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let uniform = buffer(parameters, false);
        let storage = buffer(BufferBindingType::Storage { read_only: false }, false);
        let read_only = buffer(BufferBindingType::Storage { read_only: true }, false);
        let sampled = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let written = |access, format, view_dimension| BindingType::StorageTexture {
            access,
            format,
            view_dimension,
        };
        let (flat, array) = (TextureViewDimension::D2, TextureViewDimension::D2Array);

        let band = group_layout(
            device,
            "band",
            &[
                uniform,
                sampled(wgpu::TextureSampleType::Uint, array),
                written(StorageTextureAccess::WriteOnly, TextureFormat::Rgba32Uint, array),
                written(StorageTextureAccess::ReadWrite, TextureFormat::R32Uint, array),
                storage,
                read_only,
                storage,
                sampled(wgpu::TextureSampleType::Uint, array),
            ],
        );
        let job = group_layout(device, "job", &[buffer(parameters, true), storage, read_only]);
        let picture = group_layout(
            device,
            "picture",
            &[
                written(StorageTextureAccess::WriteOnly, TextureFormat::Rgba8Unorm, flat),
                sampled(wgpu::TextureSampleType::Float { filterable: false }, flat),
                storage,
            ],
        );
        let pipeline_layout = |label, groups: &[Option<&wgpu::BindGroupLayout>]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some(label),
                bind_group_layouts: groups,
                immediate_size: 0,
            })
        };
        let kernel = pipeline_layout("kernel", &[Some(&band), Some(&job)]);
        let shading = pipeline_layout("shading", &[Some(&band), Some(&job), Some(&picture)]);
        Self { parameters_in_storage, band, job, picture, kernel, shading }
    }
}

fn group_layout(
    device: &wgpu::Device,
    label: &str,
    types: &[BindingType],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &entries,
    })
}

/// A bind group whose bindings are numbered from 0.
pub fn bind<const N: usize>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &entries,
    })
}
