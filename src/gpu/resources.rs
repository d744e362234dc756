//! Buffers and textures that are destroyed with their last handle.
//!
//! A browser frees a dropped resource only when it next collects garbage, and it does not count
//! GPU memory as a reason to. Work that has already been submitted is safe from the destruction.
//! A bind group is not: whoever keeps one must keep these handles beside it.

use std::ops::Deref;
use std::sync::Arc;

use wgpu::BufferUsages;

use super::Gpu;

pub type Buffer = Resource<wgpu::Buffer>;
pub type Texture = Resource<wgpu::Texture>;

#[derive(Clone)]
pub struct Resource<T>(Arc<Destroying<T>>);

struct Destroying<T> {
    resource: T,
    destroy: fn(&T),
    #[cfg(test)]
    _charge: super::quirks::Charge,
}

impl<T> Drop for Destroying<T> {
    fn drop(&mut self) {
        (self.destroy)(&self.resource);
    }
}

impl<T> Deref for Resource<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.resource
    }
}

impl Gpu {
    pub fn buffer(&self, label: &str, bytes: u64, usage: BufferUsages) -> Buffer {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes.next_multiple_of(16).max(16),
            usage,
            mapped_at_creation: false,
        });
        Resource(Arc::new(Destroying {
            resource: buffer,
            destroy: wgpu::Buffer::destroy,
            #[cfg(test)]
            _charge: self.charge(bytes),
        }))
    }

    /// A zeroed buffer for kernels to read or fill.
    pub fn storage(&self, label: &str, bytes: u64) -> Buffer {
        self.buffer(
            label,
            bytes,
            BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        )
    }

    pub fn uniform(&self, label: &str, bytes: usize) -> Buffer {
        self.buffer(
            label,
            bytes as u64,
            BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_DST,
        )
    }

    /// A 2D texture that can be copied either way, and used as `usage` says.
    pub fn texture(
        &self,
        label: &str,
        extent: [u32; 3],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> Texture {
        let usage = usage | wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
        self.described_texture(&texture_descriptor(label, extent, format, usage))
    }

    fn described_texture(&self, descriptor: &wgpu::TextureDescriptor<'_>) -> Texture {
        Resource(Arc::new(Destroying {
            resource: self.device.create_texture(descriptor),
            destroy: wgpu::Texture::destroy,
            #[cfg(test)]
            _charge: self.charge(descriptor.format.theoretical_memory_footprint(descriptor.size)),
        }))
    }

    /// With one sample a pixel, a colour target can also be sampled and read back.
    pub fn render_target(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> Texture {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        if samples == 1 && format.has_color_aspect() {
            return self.texture(
                "target",
                [width, height, 1],
                format,
                usage | wgpu::TextureUsages::TEXTURE_BINDING,
            );
        }
        let descriptor = texture_descriptor("target", [width, height, 1], format, usage);
        self.described_texture(&wgpu::TextureDescriptor { sample_count: samples, ..descriptor })
    }
}

fn texture_descriptor(
    label: &str,
    [width, height, layers]: [u32; 3],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
