//! Finding the adapters that can run compute shaders.

use wgpu::DeviceType;

use crate::life::{Result, refuse};

pub fn instance_descriptor() -> wgpu::InstanceDescriptor {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // OpenGL is left out: it cannot bind a one-layer texture as an array.
    descriptor.backends = wgpu::Backends::PRIMARY;
    descriptor.flags = wgpu::InstanceFlags::empty();
    let mut descriptor = descriptor.with_env();
    // Set last, because `with_env` resets it. Without it a driver spills to RAM and never refuses.
    descriptor.memory_budget_thresholds.for_resource_creation = Some(95);
    descriptor
}

pub fn instance() -> wgpu::Instance {
    wgpu::Instance::new(instance_descriptor())
}

/// Everything that the adapter can do: a device gets only the limits that it asks for.
pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    wgpu::DeviceDescriptor {
        label: Some("senesce"),
        required_limits: adapter.limits(),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        // Small allocation blocks, so that a full card's reserve is not spent on one of them.
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    }
}

/// The adapters that can run compute shaders, the one likely to be fastest first. Never empty.
pub fn usable(mut adapters: Vec<wgpu::Adapter>) -> Result<Vec<wgpu::Adapter>> {
    adapters.retain(|adapter| {
        adapter.get_info().backend != wgpu::Backend::Gl
            && adapter
                .get_downlevel_capabilities()
                .flags
                .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    });
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    if adapters.is_empty() {
        refuse!(
            Gpu,
            "no usable GPU was found: Senesce needs a Vulkan, Metal or DirectX 12 adapter \
             (on Linux, the mesa-vulkan-drivers package provides one in software)"
        );
    }
    Ok(adapters)
}

pub async fn all_usable(instance: &wgpu::Instance) -> Result<Vec<wgpu::Adapter>> {
    usable(instance.enumerate_adapters(wgpu::Backends::PRIMARY).await)
}

/// The index of the first of `names` that contains `wanted` and that `can_present`.
pub fn choose(
    names: &[String],
    wanted: Option<&str>,
    can_present: impl Fn(usize) -> bool,
) -> Result<usize> {
    let wanted = wanted.unwrap_or("");
    let is_wanted = |index: &usize| names[*index].to_lowercase().contains(&wanted.to_lowercase());
    let matching: Vec<usize> = (0..names.len()).filter(is_wanted).collect();
    match (matching.iter().find(|&&index| can_present(index)), matching.first()) {
        (Some(&index), _) => Ok(index),
        (None, Some(&index)) => refuse!(Gpu, "{} cannot draw on this display", names[index]),
        (None, None) => {
            refuse!(Gpu, "no adapter's name contains {wanted:?}; there is {}", names.join(", and "))
        }
    }
}

pub fn info(adapter: &wgpu::Adapter) -> wgpu::AdapterInfo {
    let info = adapter.get_info();
    // Browsers withhold the name, which would help to identify the visitor.
    let name = if info.name.is_empty() { "the browser's GPU".into() } else { info.name };
    wgpu::AdapterInfo { name, ..info }
}

pub fn names(adapters: &[wgpu::Adapter]) -> Vec<String> {
    adapters.iter().map(|adapter| adapter.get_info().name).collect()
}

pub fn describe(info: &wgpu::AdapterInfo) -> String {
    let kind = match info.device_type {
        DeviceType::DiscreteGpu => "discrete",
        DeviceType::IntegratedGpu => "integrated",
        DeviceType::VirtualGpu => "virtual",
        DeviceType::Cpu => "software",
        DeviceType::Other => "unknown kind",
    };
    format!("{} ({:?}, {kind})", info.name, info.backend)
}
