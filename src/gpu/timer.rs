//! Times whatever is submitted between two points, on the GPU's own clock where it has one.

use super::resources::QuerySet;
use super::submissions::Submission;
use super::{Gpu, Readback};

pub struct Stopwatch {
    gpu: Gpu,
    timestamps: Option<QuerySet>,
}

impl Stopwatch {
    pub fn start(gpu: &Gpu) -> Self {
        let stopwatch = Self { gpu: gpu.clone(), timestamps: gpu.timestamps(2) };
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
        if let Some(timestamps) = &self.timestamps {
            submission.encoder.resolve_query_set(timestamps, 0..2, &ticks, 0);
        }
        let seconds_per_tick = f64::from(self.gpu.queue.get_timestamp_period()) * 1e-9;
        Readback::of_buffer(&self.gpu, submission, &ticks, 4, move |words| {
            let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(words));
            (start != 0 && end > start).then(|| (end - start) as f64 * seconds_per_tick)
        })
    }

    /// The pass holds its receipt, which matters here: Apple's GPUs stamp an empty pass with 0.
    fn mark(&self, index: u32) -> Submission {
        let writes = self.timestamps.as_deref().map(|query_set| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(index),
        });
        let mut submission = Submission::new(&self.gpu, "stopwatch");
        submission.compute(&self.gpu, writes, |_| {});
        submission
    }
}
