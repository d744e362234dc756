//! Finding the adapters that can run compute shaders.

use wgpu::DeviceType;

use crate::life::{Result, refuse};

/// The instance and its adapters, the one likely to be fastest first. Never empty.
pub async fn usable_adapters() -> Result<(wgpu::Instance, Vec<wgpu::Adapter>)> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // OpenGL is left out: it cannot bind a one-layer texture as an array.
    descriptor.backends = wgpu::Backends::PRIMARY;
    descriptor.flags = wgpu::InstanceFlags::empty();
    // Refusing a large texture is recoverable; running out of memory elsewhere loses the device.
    descriptor.memory_budget_thresholds.for_resource_creation = Some(95);
    let instance = wgpu::Instance::new(descriptor.with_env());
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::PRIMARY).await;
    adapters.retain(|adapter| {
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    });
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    if adapters.is_empty() {
        refuse!(
            "no usable GPU was found: Senesce needs a Vulkan, Metal or DirectX 12 adapter \
             (on Linux, the mesa-vulkan-drivers package provides one in software)"
        );
    }
    Ok((instance, adapters))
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
