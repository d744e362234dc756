//! `senesce presets` and `senesce adapters`.

use std::io::{self, Write};

use crate::gpu::memory::describe_bytes;
use crate::gpu::{Gpu, GpuOptions, adapters};
use crate::life::{Result, Rule};
use crate::scene::presets;
use crate::sim::layout::{Limits, largest_square};

pub fn presets() -> Result<()> {
    for preset in presets::all() {
        writeln!(io::stdout(), "{:<18} {}", preset.key, preset.scene.about)?;
    }
    Ok(())
}

pub async fn adapters() -> Result<()> {
    let (options, mut out) = (GpuOptions::from_environment()?, io::stdout());
    for adapter in adapters::all_usable(&adapters::instance()).await? {
        writeln!(out, "{}", adapters::describe(&adapter.get_info()))?;
        match Gpu::on(&adapter, options.clone()).await {
            Ok(gpu) => {
                gpu.measure_memory().await;
                let (memory, limits) = (gpu.memory.free(), Limits::of(&gpu.device.limits()));
                let how = "for universes and their history; SENESCE_GPU_MEMORY_MIB changes this";
                writeln!(out, "  memory: {} {how}", describe_bytes(memory))?;
                let [with, without] =
                    [true, false].map(|ages| largest_square(limits, memory, Rule::CONWAY, ages));
                writeln!(out, "  largest universe: {with} with ages, {without} without")?;
            }
            Err(why) => writeln!(out, "  not usable: {why}")?,
        }
    }
    Ok(())
}
