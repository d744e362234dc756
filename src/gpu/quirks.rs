//! Makes the tests' adapter behave as some users' machines do.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use web_time::Instant;

use super::Gpu;
use crate::life::error;

/// The default is the adapter as it really is.
#[derive(Clone, Copy, Default)]
pub struct Quirks {
    /// Every result is held back for this many calls of [`Gpu::poll`], as a browser may do.
    pub lateness: u64,
    /// Results come only at the ticks of a timer, as in Firefox.
    pub answers_every: Option<Duration>,
    /// The adapter claims to be of this type, and has a heap of this many bytes. As in wgpu, an
    /// allocation beyond the heap is refused inside an error scope, and is fatal outside one.
    pub heap: Option<(wgpu::DeviceType, u64)>,
}

/// The state of a device's quirks, and a record of what has been asked of it.
pub struct QuirkState {
    pub quirks: Quirks,
    opened: Instant,
    polls: AtomicU64,
    allocated: Arc<AtomicU64>,
    is_in_scope: AtomicBool,
    has_refused: AtomicBool,
    pub most_allocated: AtomicU64,
    pub dispatches: AtomicU64,
    pub readbacks: AtomicU64,
    pub query_sets: AtomicU64,
}

/// The moment before which a result may not be seen.
#[derive(Clone, Copy)]
pub struct Due {
    poll: u64,
    tick: u128,
}

/// Bytes of the heap, which go back when this is dropped.
pub struct Charge(Arc<AtomicU64>, u64);

impl Drop for Charge {
    fn drop(&mut self) {
        self.0.fetch_sub(self.1, Relaxed);
    }
}

impl QuirkState {
    pub fn new(quirks: Quirks) -> Self {
        Self {
            quirks,
            opened: Instant::now(),
            polls: 0.into(),
            allocated: Arc::default(),
            is_in_scope: false.into(),
            has_refused: false.into(),
            most_allocated: 0.into(),
            dispatches: 0.into(),
            readbacks: 0.into(),
            query_sets: 0.into(),
        }
    }

    pub fn note_poll(&self) {
        self.polls.fetch_add(1, Relaxed);
    }

    fn tick(&self) -> u128 {
        let ticks = |period: Duration| self.opened.elapsed().as_nanos() / period.as_nanos();
        self.quirks.answers_every.map_or(u128::MAX, ticks)
    }

    pub fn note_readback(&self) -> Due {
        self.readbacks.fetch_add(1, Relaxed);
        Due {
            poll: self.polls.load(Relaxed) + self.quirks.lateness,
            tick: self.tick().saturating_add(1),
        }
    }

    pub fn has_come(&self, due: Due) -> bool {
        self.polls.load(Relaxed) >= due.poll && self.tick() >= due.tick
    }

    pub fn open_scope(&self) {
        self.is_in_scope.store(true, Relaxed);
    }

    /// Says whether anything was refused in the scope.
    pub fn close_scope(&self) -> bool {
        self.is_in_scope.store(false, Relaxed);
        self.has_refused.swap(false, Relaxed)
    }
}

impl Gpu {
    pub(super) fn charge(&self, bytes: u64) -> Charge {
        let state = &self.quirks;
        let allocated = state.allocated.fetch_add(bytes, Relaxed) + bytes;
        state.most_allocated.fetch_max(allocated, Relaxed);
        if state.quirks.heap.is_some_and(|(_, heap)| allocated > heap) {
            if state.is_in_scope.load(Relaxed) {
                state.has_refused.store(true, Relaxed);
            } else {
                self.fail(error!(Gpu, "the GPU reported an error: out of memory"));
            }
        }
        Charge(state.allocated.clone(), bytes)
    }
}
