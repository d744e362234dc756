//! One device, with its cache of pipelines and its record of failure.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::layouts::Layouts;
use super::{Kernel, usable_adapters};
use crate::life::{Error, Result, refuse};

/// Overrides the memory that a universe may take, in MiB.
const MEMORY_VARIABLE: &str = "SENESCE_GPU_MEMORY_MIB";

/// Adapters that share the system's memory grant any allocation and fail only on use.
const SHARED_MEMORY_CEILING: u64 = 4 << 30;

/// Above any card; the driver's own refusal is the real limit.
const DISCRETE_MEMORY_CEILING: u64 = 512 << 30;

type PipelineKey = (Kernel, Vec<(&'static str, u32)>);

/// Cheap to clone.
#[derive(Clone)]
pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: Arc<wgpu::AdapterInfo>,
    pub layouts: Arc<Layouts>,
    /// The most that one universe may try to allocate, in bytes.
    pub memory_ceiling: u64,
    is_software: bool,
    pipelines: Arc<Mutex<HashMap<PipelineKey, wgpu::ComputePipeline>>>,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The fastest adapter, or the fastest whose name contains `wanted`.
    pub async fn open(wanted: Option<&str>) -> Result<Gpu> {
        let (instance, adapters) = usable_adapters().await?;
        let wanted = wanted.unwrap_or("");
        let names: Vec<String> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
        match names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
            Some(index) => Self::on(instance, adapters[index].clone()).await,
            None => {
                refuse!("no adapter's name contains {wanted:?}; there is {}", names.join(", and "))
            }
        }
    }

    pub async fn on(instance: wgpu::Instance, adapter: wgpu::Adapter) -> Result<Gpu> {
        let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Self::tuned(instance, adapter, is_software).await
    }

    /// Tests use this to run the kernels as they are shaped for hardware on a software adapter.
    pub async fn tuned(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        is_software: bool,
    ) -> Result<Gpu> {
        let info = adapter.get_info();
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("senesce"),
            required_limits: adapter.limits(),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|why| Error(format!("cannot open {}: {why}", info.name)))?;

        // wgpu would otherwise panic. The first failure is the cause; the rest follow from it.
        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| format!("the GPU reported an error: {error}"));
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| {
                format!("the GPU was lost ({reason:?}). {message}").trim_end().to_owned()
            });
        });
        let parameters = match is_software {
            true => wgpu::BufferBindingType::Storage { read_only: true },
            false => wgpu::BufferBindingType::Uniform,
        };
        Ok(Gpu {
            is_software,
            layouts: Arc::new(Layouts::new(&device, parameters)),
            memory_ceiling: memory_ceiling(&info)?,
            pipelines: Arc::default(),
            info: Arc::new(info),
            instance,
            adapter,
            device,
            queue,
            failure,
        })
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Whether the adapter has memory of its own, and so refuses what it cannot hold.
    pub fn is_discrete(&self) -> bool {
        self.info.device_type == wgpu::DeviceType::DiscreteGpu
    }

    /// Fails from the moment that the device is lost or reports an error.
    pub fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |failure| Err(Error(failure.clone())))
    }

    /// What [`Self::check`] reads, for a watcher that must not keep the device alive.
    pub fn failure_watch(&self) -> Arc<OnceLock<String>> {
        self.failure.clone()
    }

    /// Lets finished readbacks be noticed. It does not wait.
    pub fn poll(&self) -> Result<()> {
        self.check()?;
        self.device.poll(wgpu::PollType::Poll).map_err(|why| Error(why.to_string()))?;
        self.check()
    }

    /// Runs large allocations, giving `None` if the device refuses any.
    pub async fn try_allocate<T>(&self, allocate: impl FnOnce() -> T) -> Option<T> {
        let memory = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let allocated = allocate();
        let (invalid, exhausted) = (validation.pop(), memory.pop());
        (invalid.await.is_none() && exhausted.await.is_none()).then_some(allocated)
    }

    /// `constants` are the kernel's `override` values.
    pub fn pipeline(
        &self,
        kernel: Kernel,
        constants: &[(&'static str, u32)],
    ) -> wgpu::ComputePipeline {
        let mut cache = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = || {
            let constants: Vec<(&str, f64)> =
                constants.iter().map(|&(name, value)| (name, value.into())).collect();
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel.entry_point()),
                layout: Some(if kernel == Kernel::Shade {
                    &self.layouts.shading
                } else {
                    &self.layouts.kernel
                }),
                module: &self.shader(kernel.entry_point(), &self.adapt(kernel.source())),
                entry_point: Some(kernel.entry_point()),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants,
                    ..Default::default()
                },
                cache: None,
            })
        };
        cache.entry((kernel, constants.to_vec())).or_insert_with(compile).clone()
    }

    /// lavapipe compiles a uniform's value into the shader, and so recompiles for every
    /// generation's key. It leaves storage buffers alone.
    fn adapt(&self, source: &str) -> String {
        source
            .replace("var<uniform>", if self.is_software { "var<storage>" } else { "var<uniform>" })
    }

    pub fn shader(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        })
    }

    pub fn buffer(&self, label: &str, bytes: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: bytes.next_multiple_of(16).max(16),
            usage,
            mapped_at_creation: false,
        })
    }

    /// A zeroed buffer for kernels to read or fill.
    pub fn storage(&self, label: &str, bytes: u64) -> wgpu::Buffer {
        use wgpu::BufferUsages as Usage;
        self.buffer(label, bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST)
    }

    pub fn uniform(&self, label: &str, bytes: usize) -> wgpu::Buffer {
        use wgpu::BufferUsages as Usage;
        self.buffer(label, bytes as u64, Usage::UNIFORM | Usage::STORAGE | Usage::COPY_DST)
    }

    /// A 2D texture that can be copied either way, and used as `usage` says.
    pub fn texture(
        &self,
        label: &str,
        [width, height, layers]: [u32; 3],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        })
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }
}

fn memory_ceiling(info: &wgpu::AdapterInfo) -> Result<u64> {
    match std::env::var(MEMORY_VARIABLE) {
        Ok(text) => match text.parse::<u32>() {
            Ok(mebibytes) => Ok(u64::from(mebibytes) << 20),
            Err(_) => refuse!("{MEMORY_VARIABLE} must be a whole number of MiB, not {text:?}"),
        },
        Err(_) if info.device_type == wgpu::DeviceType::DiscreteGpu => Ok(DISCRETE_MEMORY_CEILING),
        Err(_) => Ok(SHARED_MEMORY_CEILING),
    }
}
