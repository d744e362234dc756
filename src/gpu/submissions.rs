//! Submits compute passes, each with a receipt.
//!
//! macOS kills work that runs long, and wgpu then reports it as done. So every pass ends by adding
//! 1 to a counter, and every readback brings that counter back to be compared with our own.

use std::sync::{Mutex, PoisonError};

use super::{Buffer, Gpu, bind, shaders};

pub struct Submissions {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    pub finished_passes: wgpu::Buffer,
    submitted_passes: Mutex<u32>,
}

/// Commands on their way to the queue, with a count of their passes.
pub struct Submission {
    pub encoder: wgpu::CommandEncoder,
    passes: u32,
    kept: Vec<Buffer>,
}

impl Submissions {
    pub fn new(device: &wgpu::Device) -> Self {
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("receipt"),
            layout: None,
            module: &shaders::module(device, "receipt", shaders::source("receipt")),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            cache: None,
        });
        let finished_passes = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("finished passes"),
            size: 4,
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        let layout = pipeline.get_bind_group_layout(0);
        let group = bind(device, "receipt", &layout, [finished_passes.as_entire_binding()]);
        Self { pipeline, group, finished_passes, submitted_passes: Mutex::new(0) }
    }
}

impl Submission {
    pub fn new(gpu: &Gpu, label: &str) -> Self {
        Self { encoder: gpu.encoder(label), passes: 0, kept: Vec::new() }
    }

    /// Keeps a buffer that the commands use from being destroyed before they are submitted.
    pub fn keep(&mut self, buffer: Buffer) {
        self.kept.push(buffer);
    }

    pub fn compute(
        &mut self,
        gpu: &Gpu,
        timestamp_writes: Option<wgpu::ComputePassTimestampWrites<'_>>,
        record: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        let mut pass = self.encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("kernels"),
            timestamp_writes,
        });
        record(&mut pass);
        pass.set_pipeline(&gpu.submissions.pipeline);
        pass.set_bind_group(0, &gpu.submissions.group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        self.passes += 1;
    }

    /// Also returns what the counter of finished passes will hold afterwards.
    pub fn submit(self, gpu: &Gpu) -> (wgpu::SubmissionIndex, u32) {
        let commands = self.encoder.finish();
        let mut submitted =
            gpu.submissions.submitted_passes.lock().unwrap_or_else(PoisonError::into_inner);
        *submitted = submitted.wrapping_add(self.passes);
        (gpu.queue.submit([commands]), *submitted)
    }
}

#[cfg(test)]
impl Gpu {
    pub fn submitted_passes(&self) -> u32 {
        *self.submissions.submitted_passes.lock().unwrap()
    }

    /// Does what a watchdog does: a pass is submitted, and never finishes.
    pub fn abandon_a_pass(&self) {
        *self.submissions.submitted_passes.lock().unwrap() += 1;
    }
}
