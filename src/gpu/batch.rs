//! A list of dispatches, each with its own job. It is sent in submissions of bounded length.

use std::cell::LazyCell;

use super::jobs::ShaderStruct;
use super::submissions::Submission;
use super::{Buffer, Gpu, Kernel, Readback, bind};

/// The step between dynamic uniform offsets that every adapter accepts.
const JOB_BYTES: usize = 256;

/// Bounds the memory that recording one submission takes.
const MAX_DISPATCHES: usize = 1024;

#[cfg(test)]
thread_local! {
    /// No dispatch from this thread has had more invocations than this.
    pub static WIDEST_DISPATCH: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
    /// None has had more than this share of its kernel's limit.
    pub static HEAVIEST_DISPATCH: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) };
}

/// How many invocations a dispatch has.
#[derive(Clone, Copy)]
pub enum Extent {
    /// At least this many along x and y.
    Invocations([u32; 2]),
    /// As many workgroups as an earlier dispatch has written at this offset of the batch's schedule.
    Scheduled(u64),
}

impl From<[u32; 2]> for Extent {
    fn from(invocations: [u32; 2]) -> Self {
        Self::Invocations(invocations)
    }
}

struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    band: wgpu::BindGroup,
    extent: Extent,
    workgroup: [u32; 2],
    /// Its storage buffer is the schedule, which no scheduled dispatch may have bound.
    writes_schedule: bool,
}

pub struct Batch {
    gpu: Gpu,
    data: Buffer,
    planes: u32,
    picture: Option<wgpu::BindGroup>,
    schedule: Option<Buffer>,
    climate: Option<Buffer>,
    jobs: Vec<u8>,
    dispatches: Vec<Dispatch>,
    /// The share of one submission's time that the dispatches take.
    load: f64,
}

impl Batch {
    /// Every dispatch sees `data` as its job's storage buffer.
    pub fn new(gpu: &Gpu, data: &Buffer) -> Self {
        Self {
            gpu: gpu.clone(),
            data: data.clone(),
            planes: 1,
            picture: None,
            schedule: None,
            climate: None,
            jobs: Vec::new(),
            dispatches: Vec::new(),
            load: 0.0,
        }
    }

    /// Every kernel is then the one for cells whose states take this many bits.
    pub fn with_planes(self, planes: u32) -> Self {
        Self { planes, ..self }
    }

    pub fn set_picture(&mut self, picture: &wgpu::BindGroup) {
        self.picture = Some(picture.clone());
    }

    /// Where [`Extent::Scheduled`] dispatches find their sizes.
    pub fn with_schedule(self, schedule: &Buffer) -> Self {
        Self { schedule: Some(schedule.clone()), ..self }
    }

    pub fn with_climate(self, climate: Option<&Buffer>) -> Self {
        Self { climate: climate.cloned(), ..self }
    }

    /// Runs one invocation of `kernel`, with the schedule as its storage buffer.
    pub fn fill_schedule<Job: ShaderStruct>(
        &mut self,
        kernel: &Kernel<Job>,
        band: &wgpu::BindGroup,
        job: Job,
    ) {
        self.dispatch(kernel, band, job, [1, 1], 0);
        if let Some(dispatch) = self.dispatches.last_mut() {
            dispatch.writes_schedule = true;
        }
    }

    /// Runs `kernel` over `cells` of one band.
    pub fn dispatch<Job: ShaderStruct>(
        &mut self,
        kernel: &Kernel<Job>,
        band: &wgpu::BindGroup,
        job: Job,
        extent: impl Into<Extent>,
        cells: u64,
    ) {
        let entry = kernel.variant.entry;
        let load = cells as f64 / entry.cells_per_submission as f64;
        if (self.load + load > 1.1 && !self.dispatches.is_empty())
            || self.dispatches.len() == MAX_DISPATCHES
        {
            self.encode().submit(&self.gpu);
        }
        self.load += load;
        let extent = extent.into();
        #[cfg(test)]
        self.gpu.quirks.dispatches.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        #[cfg(test)]
        HEAVIEST_DISPATCH.set(HEAVIEST_DISPATCH.get().max(load));
        #[cfg(test)]
        if let Extent::Invocations([x, y]) = extent {
            WIDEST_DISPATCH.set(WIDEST_DISPATCH.get().max(u64::from(x) * u64::from(y)));
        }
        self.jobs.extend_from_slice(bytemuck::bytes_of(&job));
        self.jobs.resize((self.dispatches.len() + 1) * JOB_BYTES, 0);
        self.dispatches.push(Dispatch {
            pipeline: self.gpu.pipeline(&kernel.variant.clone().for_planes(self.planes)),
            band: band.clone(),
            extent,
            workgroup: entry.workgroup,
            writes_schedule: false,
        });
    }

    pub fn submit(mut self) {
        self.encode().submit(&self.gpu);
    }

    /// Submits, then reads back the first `words` of the data.
    pub fn read<T>(
        mut self,
        words: usize,
        decode: impl Fn(&[u32]) -> T + Send + Sync + 'static,
    ) -> Readback<T> {
        let submission = self.encode();
        Readback::of_buffer(&self.gpu, submission, &self.data, words, decode)
    }

    /// Takes the dispatches that have been listed so far.
    fn encode(&mut self) -> Submission {
        let (jobs, dispatches) =
            (std::mem::take(&mut self.jobs), std::mem::take(&mut self.dispatches));
        self.load = 0.0;
        let device = &self.gpu.device;
        let mut submission = Submission::new(&self.gpu, "batch");
        if dispatches.is_empty() {
            return submission;
        }
        let job_buffer = self.gpu.uniform("batch jobs", jobs.len());
        self.gpu.queue.write_buffer(&job_buffer, 0, &jobs);
        let one_job = wgpu::BufferBinding {
            buffer: &job_buffer,
            offset: 0,
            size: wgpu::BufferSize::new(JOB_BYTES as u64),
        };
        // Without a climate no kernel reads one, but something has to be bound.
        let climate = self.climate.as_ref().unwrap_or(&job_buffer);
        let job_group = |data: &Buffer| {
            let resources = [
                wgpu::BindingResource::Buffer(one_job.clone()),
                data.as_entire_binding(),
                climate.as_entire_binding(),
            ];
            bind(device, "batch job", &self.gpu.layouts.job, resources)
        };
        let data_group = job_group(&self.data);
        let schedule = || self.schedule.as_ref().expect("only a batch with a schedule uses one");
        let schedule_group = LazyCell::new(|| job_group(schedule()));
        submission.compute(&self.gpu, None, |pass| {
            if let Some(picture) = &self.picture {
                pass.set_bind_group(2, picture, &[]);
            }
            for (dispatch, offset) in dispatches.iter().zip((0..).step_by(JOB_BYTES)) {
                pass.set_pipeline(&dispatch.pipeline);
                pass.set_bind_group(0, &dispatch.band, &[]);
                pass.set_bind_group(
                    1,
                    if dispatch.writes_schedule { &*schedule_group } else { &data_group },
                    &[offset],
                );
                match (dispatch.extent, dispatch.workgroup) {
                    (Extent::Invocations([x, y]), [width, height]) => {
                        pass.dispatch_workgroups(x.div_ceil(width), y.div_ceil(height), 1)
                    }
                    (Extent::Scheduled(at), _) => pass.dispatch_workgroups_indirect(schedule(), at),
                }
            }
        });
        submission.keep(job_buffer);
        submission
    }
}
