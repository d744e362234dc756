//! A list of dispatches, each with its own parameters, sent as one submission.

use wgpu::util::DeviceExt;

use super::{Gpu, Kernel, Readback, bind};

/// The step between dynamic uniform offsets that every adapter accepts.
const JOB_BYTES: usize = 256;

struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    band: wgpu::BindGroup,
    workgroups: [u32; 2],
}

pub struct Batch {
    gpu: Gpu,
    data: wgpu::Buffer,
    picture: Option<wgpu::BindGroup>,
    jobs: Vec<u8>,
    dispatches: Vec<Dispatch>,
}

impl Batch {
    /// Every dispatch sees `data` as its job's storage buffer.
    pub fn new(gpu: &Gpu, data: &wgpu::Buffer) -> Self {
        Self {
            gpu: gpu.clone(),
            data: data.clone(),
            picture: None,
            jobs: Vec::new(),
            dispatches: Vec::new(),
        }
    }

    pub fn set_picture(&mut self, picture: &wgpu::BindGroup) {
        self.picture = Some(picture.clone());
    }

    /// Runs `kernel` on one band, with at least `invocations` along x and y.
    pub fn dispatch(
        &mut self,
        kernel: Kernel,
        constants: &[(&'static str, u32)],
        band: &wgpu::BindGroup,
        job: &impl bytemuck::Pod,
        invocations: [u32; 2],
    ) {
        self.jobs.extend_from_slice(bytemuck::bytes_of(job));
        self.jobs.resize((self.dispatches.len() + 1) * JOB_BYTES, 0);
        let workgroup = kernel.workgroup();
        self.dispatches.push(Dispatch {
            pipeline: self.gpu.pipeline(kernel, constants),
            band: band.clone(),
            workgroups: [0, 1].map(|axis| invocations[axis].div_ceil(workgroup[axis])),
        });
    }

    pub fn submit(self) {
        self.gpu.queue.submit([self.encode().finish()]);
    }

    /// Submits, then reads back the first `words` of the data.
    pub fn read<T>(
        self,
        words: usize,
        decode: impl Fn(&[u32]) -> T + Send + 'static,
    ) -> Readback<T> {
        Readback::of_buffer(&self.gpu, self.encode(), &self.data, words, decode)
    }

    fn encode(&self) -> wgpu::CommandEncoder {
        let device = &self.gpu.device;
        let mut encoder = self.gpu.encoder("batch");
        // On a lost device, filling a new buffer would panic.
        if self.dispatches.is_empty() || self.gpu.check().is_err() {
            return encoder;
        }
        let jobs = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("batch jobs"),
            contents: &self.jobs,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE,
        });
        let one_job = wgpu::BufferBinding {
            buffer: &jobs,
            offset: 0,
            size: wgpu::BufferSize::new(JOB_BYTES as u64),
        };
        let resources = [wgpu::BindingResource::Buffer(one_job), self.data.as_entire_binding()];
        let job_group = bind(device, "batch job", &self.gpu.layouts.job, resources);
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("batch"),
            timestamp_writes: None,
        });
        if let Some(picture) = &self.picture {
            pass.set_bind_group(2, picture, &[]);
        }
        for (dispatch, offset) in self.dispatches.iter().zip((0..).step_by(JOB_BYTES)) {
            pass.set_pipeline(&dispatch.pipeline);
            pass.set_bind_group(0, &dispatch.band, &[]);
            pass.set_bind_group(1, &job_group, &[offset]);
            pass.dispatch_workgroups(dispatch.workgroups[0], dispatch.workgroups[1], 1);
        }
        drop(pass);
        encoder
    }
}
