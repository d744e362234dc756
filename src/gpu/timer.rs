//! Times whatever is submitted between two points, on the GPU's own clock where it has one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::submissions::Submission;
use super::{Gpu, Readback};

/// This is far more timings than are ever in flight, so no two of those share their queries.
const TIMINGS: u32 = 256;

/// A device's one set of timestamps. Metal allows only 32 sets, so the timings take turns at its queries.
#[derive(Default)]
pub struct Clock {
    queries: OnceLock<wgpu::QuerySet>,
    timings_started: AtomicU32,
}

/// One timing that has been started.
pub struct Stopwatch {
    gpu: Gpu,
    first_query: u32,
}

impl Gpu {
    /// Gives `None` where the GPU has no clock.
    fn timestamps(&self) -> Option<&wgpu::QuerySet> {
        let create = || {
            #[cfg(test)]
            self.quirks.query_sets.fetch_add(1, Ordering::Relaxed);
            self.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: 2 * TIMINGS,
            })
        };
        let has_clock = self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        has_clock.then(|| self.clock.queries.get_or_init(create))
    }
}

impl Stopwatch {
    pub fn start(gpu: &Gpu) -> Self {
        let turn = gpu.clock.timings_started.fetch_add(1, Ordering::Relaxed) % TIMINGS;
        let stopwatch = Self { gpu: gpu.clone(), first_query: 2 * turn };
        stopwatch.mark(0).submit(gpu);
        stopwatch
    }

    /// Arrives when the work has finished, with its seconds if the adapter could measure them.
    pub fn stop(self) -> Readback<Option<f64>> {
        let mut submission = self.mark(1);
        let ticks = self.gpu.buffer(
            "stopwatch",
            16,
            wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
        );
        if let Some(timestamps) = self.gpu.timestamps() {
            let queries = self.first_query..self.first_query + 2;
            submission.encoder.resolve_query_set(timestamps, queries, &ticks, 0);
        }
        let seconds_per_tick = f64::from(self.gpu.queue.get_timestamp_period()) * 1e-9;
        Readback::of_buffer(&self.gpu, submission, &ticks, 4, move |words| {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(words));
            (start != 0 && end > start).then(|| (end - start) as f64 * seconds_per_tick)
        })
    }

    /// The pass holds its receipt, which matters here: Apple's GPUs stamp an empty pass with 0.
    fn mark(&self, index: u32) -> Submission {
        let writes = self.gpu.timestamps().map(|query_set| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(self.first_query + index),
        });
        let mut submission = Submission::new(&self.gpu, "stopwatch");
        submission.compute(&self.gpu, writes, |_| {});
        submission
    }
}
