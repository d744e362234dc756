//! The account of GPU memory. Universes and checkpoints are refused by arithmetic, because a
//! driver that runs out may spill to disk or lose the device.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::Gpu;

/// Adapters that share the system's memory grant any allocation and fail only on use.
const SHARED_CAPACITY: u64 = 4 << 30;

/// Any card has this much, so small universes need no measurement.
const UNMEASURED_CAPACITY: u64 = 256 << 20;

/// Above any card. It ends the measurement if a driver never refuses.
const MOST_MEASURED: u64 = 256 << 30;

pub struct Memory {
    /// Unset until a card with its own memory has been measured.
    capacity: OnceLock<u64>,
    used: AtomicU64,
}

/// Bytes that are spoken for until this is dropped.
pub struct Reservation {
    memory: Arc<Memory>,
    bytes: u64,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memory.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Memory {
    pub(super) fn new(info: &wgpu::AdapterInfo, chosen_capacity: Option<u64>) -> Self {
        // Metal has no budget at which to refuse, so even its discrete cards cannot be measured.
        let can_be_measured = info.device_type == wgpu::DeviceType::DiscreteGpu
            && info.backend != wgpu::Backend::Metal;
        let capacity = chosen_capacity.or((!can_be_measured).then_some(SHARED_CAPACITY));
        Self {
            capacity: capacity.map_or_else(OnceLock::new, OnceLock::from),
            used: AtomicU64::new(0),
        }
    }

    pub fn capacity(&self) -> u64 {
        self.capacity.get().copied().unwrap_or(UNMEASURED_CAPACITY)
    }

    pub fn used(&self) -> u64 {
        self.used.load(Ordering::Relaxed)
    }

    pub fn free(&self) -> u64 {
        self.capacity().saturating_sub(self.used())
    }

    pub fn reserve(self: &Arc<Self>, bytes: u64) -> Option<Reservation> {
        let add = |used: u64| used.checked_add(bytes).filter(|&total| total <= self.capacity());
        self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).ok()?;
        Some(Reservation { memory: self.clone(), bytes })
    }
}

/// What is left of `available` bytes after the picture, staging buffers and drivers' padding.
pub fn less_reserve(available: u64) -> u64 {
    available.saturating_sub((available / 16).max(512 << 20)).max(available / 2)
}

impl Gpu {
    /// Learns the capacity, once. No API reports free video memory, so a card is asked for
    /// textures until it reaches its budget.
    pub async fn measure_memory(&self) {
        const PROBE_BYTES: u64 = 4096 * 4096 * 16;
        if self.memory.capacity.get().is_some() {
            return;
        }
        let (format, usage) =
            (wgpu::TextureFormat::Rgba32Uint, wgpu::TextureUsages::STORAGE_BINDING);
        let mut probes = Vec::new();
        while probes.len() as u64 * PROBE_BYTES < MOST_MEASURED {
            let (probe, is_granted) =
                self.try_allocate(|| self.texture("memory probe", [4096, 4096, 1], format, usage));
            if !is_granted.await {
                break;
            }
            probes.push(probe);
        }
        let available = self.memory.used() + probes.len() as u64 * PROBE_BYTES;
        self.memory.capacity.get_or_init(|| less_reserve(available));
    }

    /// Runs large allocations, which another program may have left no room for after all.
    /// What they return may be used only if the future says that they were granted.
    pub fn try_allocate<T, F: FnOnce() -> T>(&self, allocate: F) -> (T, Granted) {
        let memory = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let allocated = allocate();
        let (invalid, exhausted) = (validation.pop(), memory.pop());
        (allocated, Box::pin(async { invalid.await.is_none() && exhausted.await.is_none() }))
    }
}

/// Whether the driver granted an allocation. Only a browser takes time to say.
pub type Granted = std::pin::Pin<Box<dyn Future<Output = bool> + Send>>;

pub fn describe_bytes(bytes: u64) -> String {
    match bytes as f64 / f64::from(1 << 20) {
        mebibytes if mebibytes < 1024.0 => format!("{mebibytes:.1} MiB"),
        mebibytes => format!("{:.1} GiB", mebibytes / 1024.0),
    }
}
