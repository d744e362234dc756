//! How large a universe an adapter holds.

use super::layout::{Layout, Limits};
use crate::gpu::Gpu;
use crate::life::Size;
use crate::life::geometry::MAX_SIDE;

/// The bytes that a new universe could take now. No API reports free video memory,
/// so a discrete card is asked for textures until it refuses.
pub async fn free_memory(gpu: &Gpu) -> u64 {
    const PROBE_EXTENT: [u32; 3] = [4096, 4096, 1];
    const PROBE_BYTES: u64 = 4096 * 4096 * 16;
    if !gpu.is_discrete() {
        return gpu.memory_ceiling;
    }
    let mut probes = Vec::new();
    let probe = || {
        gpu.texture(
            "memory probe",
            PROBE_EXTENT,
            wgpu::TextureFormat::Rgba32Uint,
            wgpu::TextureUsages::STORAGE_BINDING,
        )
    };
    while probes.len() as u64 * PROBE_BYTES < gpu.memory_ceiling {
        let Some(texture) = gpu.try_allocate(probe).await else { break };
        probes.push(texture);
    }
    probes.iter().for_each(wgpu::Texture::destroy);
    // Drivers pad a texture a little, and the picture needs room too.
    (probes.len() as u64 * PROBE_BYTES / 100 * 97).min(gpu.memory_ceiling)
}

/// The largest square, with a side that is a multiple of 128, that fits in `memory` bytes.
pub fn largest_square(limits: Limits, memory: u64, ages: bool) -> Size {
    let sides: Vec<u32> = (128..=MAX_SIDE).step_by(128).collect();
    let fitting = sides.partition_point(|&side| {
        Layout::new(Size::new(side, side), ages, limits)
            .is_ok_and(|layout| layout.fits(limits, memory))
    }) as u32;
    Size::new(fitting * 128, fitting * 128)
}

pub fn describe_bytes(bytes: u64) -> String {
    match bytes as f64 / f64::from(1 << 20) {
        mebibytes if mebibytes < 1024.0 => format!("{mebibytes:.1} MiB"),
        mebibytes => format!("{:.1} GiB", mebibytes / 1024.0),
    }
}
