//! The account of GPU memory. Universes and checkpoints are refused by arithmetic, because a
//! driver that runs out may spill to disk or lose the device.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wgpu::{Backend, DeviceType};

use super::Gpu;
use crate::life::engine::at_once;

/// An adapter that shares the system's memory may grant any allocation, and fail only on use.
const SHARED_CAPACITY: u64 = 4 << 30;

/// Above any card. It ends the measurement if a driver never refuses.
const MOST_MEASURED: u64 = 256 << 30;

/// A probe is a texture of this width, and of up to as many rows.
const PROBE_SIDE: u32 = 4096;
const PROBE_ROW_BYTES: u64 = PROBE_SIDE as u64 * 16;

/// The bytes that universes and checkpoints may take together lie between these bounds.
struct Capacity {
    least: u64,
    most: u64,
}

/// The account of one device.
pub struct Memory {
    capacity: Mutex<Capacity>,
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
    pub(super) fn new(device_type: DeviceType, backend: Backend, chosen: Option<u64>) -> Self {
        // Metal and browsers have no budget at which to refuse, so nothing can be measured there.
        let has_budget = matches!(backend, Backend::Vulkan | Backend::Dx12);
        let (least, most) = match (chosen, device_type) {
            (Some(bytes), _) => (bytes, bytes),
            (None, DeviceType::DiscreteGpu) if has_budget => (0, MOST_MEASURED),
            // Its budget is that of its own heap, which on many laptops is 256 or 512 MB.
            (None, DeviceType::IntegratedGpu) if has_budget => (0, SHARED_CAPACITY),
            (None, _) => (SHARED_CAPACITY, SHARED_CAPACITY),
        };
        Self { capacity: Mutex::new(Capacity { least, most }), used: AtomicU64::new(0) }
    }

    fn capacity(&self) -> MutexGuard<'_, Capacity> {
        self.capacity.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether the whole capacity is known, so that measuring further would find no more.
    pub fn is_fully_measured(&self) -> bool {
        let capacity = self.capacity();
        capacity.least == capacity.most
    }

    pub fn used(&self) -> u64 {
        self.used.load(Ordering::Relaxed)
    }
}

/// Gives what is left of `available` bytes after the picture, staging buffers and drivers' padding.
pub fn less_reserve(available: u64) -> u64 {
    available.saturating_sub((available / 16).max(512 << 20)).max(available / 2)
}

impl Gpu {
    /// Gives the free bytes. If there are more than `wanted`, it may give any number from `wanted` up.
    pub fn free_memory(&self, wanted: u64) -> u64 {
        let used = self.memory.used();
        self.capacity_up_to(used.saturating_add(wanted)).saturating_sub(used)
    }

    /// Gives the capacity, which is measured only until it is known to be at least `wanted`.
    /// No API reports free video memory, so the card is asked for textures, which are freed at once.
    pub fn capacity_up_to(&self, wanted: u64) -> u64 {
        let mut capacity = self.memory.capacity();
        if wanted <= capacity.least || capacity.least == capacity.most {
            return capacity.least;
        }
        // Going a quarter further saves measuring again for every checkpoint.
        let aim = wanted.max(capacity.least + capacity.least / 4).min(capacity.most);
        let (format, usage) =
            (wgpu::TextureFormat::Rgba32Uint, wgpu::TextureUsages::STORAGE_BINDING);
        let mut probes = Vec::new();
        let mut available = self.memory.used();
        loop {
            capacity.least = less_reserve(available).min(capacity.most);
            if capacity.least >= aim {
                return capacity.least;
            }
            // Probes grow with what has been found, so a small heap is measured as finely as a large one.
            let rows = (available / 8 / PROBE_ROW_BYTES).clamp(16, PROBE_SIDE.into());
            let (probe, is_granted) = self.try_allocate(|| {
                self.texture("memory probe", [PROBE_SIDE, rows as u32, 1], format, usage)
            });
            if !at_once(is_granted) {
                capacity.most = capacity.least;
                return capacity.least;
            }
            probes.push(probe);
            available += rows * PROBE_ROW_BYTES;
        }
    }

    /// Gives `None` if there is no room for `bytes`.
    pub fn reserve(&self, bytes: u64) -> Option<Reservation> {
        let capacity = self.capacity_up_to(self.memory.used().saturating_add(bytes));
        let add = |used: u64| used.checked_add(bytes).filter(|&total| total <= capacity);
        self.memory.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).ok()?;
        Some(Reservation { memory: self.memory.clone(), bytes })
    }

    /// Runs large allocations, which another program may have left no room for after all.
    /// What they return may be used only if the future says that they were granted.
    pub fn try_allocate<T, F: FnOnce() -> T>(&self, allocate: F) -> (T, Granted) {
        #[cfg(test)]
        self.quirks.open_scope();
        let memory = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let allocated = allocate();
        let (invalid, exhausted) = (validation.pop(), memory.pop());
        #[cfg(test)]
        if self.quirks.close_scope() {
            return (allocated, Box::pin(async { false }));
        }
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
