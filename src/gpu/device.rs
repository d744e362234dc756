//! One device, with its record of failure.

use std::ops::Deref;
use std::sync::{Arc, OnceLock, Weak};

use super::adapters;
use super::layouts::Layouts;
use super::memory::Memory;
use super::pipelines::Pipelines;
use super::submissions::Submissions;
use super::timer::Clock;
use crate::life::{Error, Result, Worker, error, refuse};

const MEMORY_VARIABLE: &str = "SENESCE_GPU_MEMORY_MIB";
const SHAPE_VARIABLE: &str = "SENESCE_KERNELS";

/// What the kernels are tuned for. Both shapes run the same code, and give the same cells on any adapter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelShape {
    /// Many short invocations, with their parameters in uniform buffers.
    Hardware,
    /// Few long ones, with their parameters in storage buffers: lavapipe compiles a uniform's
    /// value into the shader, and so would compile again for every generation's key.
    Software,
}

/// What is left out is chosen to suit the adapter.
#[derive(Clone, Default)]
pub struct GpuOptions {
    pub shape: Option<KernelShape>,
    /// Binds the kernels' parameters as the software shape does, whichever shape they have.
    pub parameters_in_storage: bool,
    /// The most that all universes and checkpoints may take together.
    pub memory_bytes: Option<u64>,
    /// Compiles kernels.
    pub worker: Worker,
    /// Told when the device is lost or reports an error, even if nobody is using it.
    pub on_failure: Option<fn(&Error)>,
    /// Told 1 whenever a readback is asked for, and -1 when it has come.
    pub on_readback: Option<fn(i32)>,
    #[cfg(test)]
    pub quirks: super::quirks::Quirks,
}

impl GpuOptions {
    pub fn from_environment() -> Result<Self> {
        let shape = match std::env::var(SHAPE_VARIABLE).ok().as_deref() {
            None => None,
            Some("hardware") => Some(KernelShape::Hardware),
            Some("software") => Some(KernelShape::Software),
            Some(other) => {
                refuse!(Usage, "{SHAPE_VARIABLE} must be hardware or software, not {other:?}")
            }
        };
        let bytes = |text: String| match text.parse::<u32>() {
            Ok(mebibytes) => Ok(u64::from(mebibytes) << 20),
            Err(_) => {
                refuse!(Invalid, "{MEMORY_VARIABLE} must be a whole number of MiB, not {text:?}")
            }
        };
        let memory_bytes = std::env::var(MEMORY_VARIABLE).ok().map(bytes).transpose()?;
        Ok(Self { shape, memory_bytes, ..Self::default() })
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

pub struct Shared {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: wgpu::AdapterInfo,
    pub shape: KernelShape,
    pub layouts: Layouts,
    pub memory: Arc<Memory>,
    pub(super) pipelines: Pipelines,
    pub(super) submissions: Submissions,
    pub(super) clock: Clock,
    pub(super) on_readback: fn(i32),
    pub(super) latency: OnceLock<f64>,
    failure: Arc<OnceLock<Error>>,
    #[cfg(test)]
    pub quirks: super::quirks::QuirkState,
}

impl Deref for Gpu {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

/// Refers to a device without keeping it alive.
pub(super) struct WeakGpu(Weak<Shared>);

impl WeakGpu {
    pub(super) fn upgrade(&self) -> Option<Gpu> {
        self.0.upgrade().map(Gpu)
    }
}

impl Gpu {
    /// The fastest adapter, or the fastest whose name contains `wanted`.
    pub async fn open(wanted: Option<&str>, options: GpuOptions) -> Result<Gpu> {
        let all = adapters::all_usable(&adapters::instance()).await?;
        Self::on(&all[adapters::choose(&adapters::names(&all), wanted, |_| true)?], options).await
    }

    pub async fn on(adapter: &wgpu::Adapter, options: GpuOptions) -> Result<Gpu> {
        let (device, queue) =
            adapter.request_device(&adapters::device_descriptor(adapter)).await.map_err(|why| {
                error!(Gpu, "cannot open {}: {why}", adapters::info(adapter).name)
            })?;
        Ok(Self::new(adapter, device, queue, options))
    }

    /// Takes over a device that was opened with [`adapters::device_descriptor`].
    pub fn new(
        adapter: &wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
        options: GpuOptions,
    ) -> Gpu {
        // wgpu would otherwise panic. The first failure is the cause; the rest follow from it.
        let failure = Arc::new(OnceLock::new());
        let recorded = failure.clone();
        let record = move |why: Error| {
            let cause = recorded.get_or_init(|| why);
            options.on_failure.inspect(|tell| tell(cause));
        };
        let record_loss = record.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            record(error!(Gpu, "the GPU reported an error: {error}"));
        }));
        device.set_device_lost_callback(move |reason, message| {
            let message = format!("the GPU was lost ({reason:?}). {message}");
            record_loss(error!(Gpu, "{}", message.trim_end()));
        });
        let info = adapters::info(adapter);
        let shape = options.shape.unwrap_or(match info.device_type {
            wgpu::DeviceType::Cpu => KernelShape::Software,
            _ => KernelShape::Hardware,
        });
        let parameters_in_storage = options.parameters_in_storage || shape == KernelShape::Software;
        #[cfg(test)]
        let info = match options.quirks.heap {
            Some((device_type, _)) => {
                wgpu::AdapterInfo { device_type, backend: wgpu::Backend::Vulkan, ..info }
            }
            None => info,
        };
        Gpu(Arc::new(Shared {
            clock: Clock::default(),
            on_readback: options.on_readback.unwrap_or(drop),
            layouts: Layouts::new(&device, parameters_in_storage),
            memory: Arc::new(Memory::new(info.device_type, info.backend, options.memory_bytes)),
            pipelines: Pipelines::new(options.worker),
            submissions: Submissions::new(&device),
            shape,
            info,
            device,
            queue,
            latency: OnceLock::new(),
            failure,
            #[cfg(test)]
            quirks: super::quirks::QuirkState::new(options.quirks),
        }))
    }

    pub(super) fn downgrade(&self) -> WeakGpu {
        WeakGpu(Arc::downgrade(&self.0))
    }

    /// Whether the adapter is the CPU in disguise, whatever shape its kernels have.
    pub fn is_software(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::Cpu
    }

    pub fn is_in_browser(&self) -> bool {
        self.info.backend == wgpu::Backend::BrowserWebGpu
    }

    pub fn is_discrete(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::DiscreteGpu
    }

    /// Fails from the moment that the device is lost or reports an error.
    pub fn check(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Gives the device up, and returns the first reason there was to.
    pub fn fail(&self, why: Error) -> Error {
        self.failure.get_or_init(|| why).clone()
    }

    /// What [`Self::check`] reads, for a watcher that must not keep the device alive.
    pub fn failure_watch(&self) -> Arc<OnceLock<Error>> {
        self.failure.clone()
    }

    /// Lets finished readbacks be noticed. It does not wait.
    pub fn poll(&self) -> Result<()> {
        #[cfg(test)]
        self.quirks.note_poll();
        self.poll_device(wgpu::PollType::Poll)
    }

    pub(super) fn poll_device(&self, how: wgpu::PollType) -> Result<()> {
        self.check()?;
        match self.device.poll(how) {
            Ok(_) => self.check(),
            Err(why) => Err(self.fail(error!(Gpu, "the GPU stopped responding: {why}"))),
        }
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }
}
