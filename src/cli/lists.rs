//! `senesce presets` and `senesce adapters`.

use std::io::{self, Write};

use anyhow::Result;
use pollster::block_on;

use crate::app::scene::presets;
use crate::gpu::{Gpu, describe, usable_adapters};
use crate::sim::capacity::{describe_bytes, free_memory, largest_square};
use crate::sim::layout::Limits;

pub fn presets() -> Result<()> {
    for preset in presets::all() {
        writeln!(io::stdout(), "{:<18} {}", preset.key, preset.scene.about)?;
    }
    Ok(())
}

pub fn adapters() -> Result<()> {
    let (instance, adapters) = block_on(usable_adapters())?;
    let mut out = io::stdout();
    for adapter in adapters {
        writeln!(out, "{}", describe(&adapter.get_info()))?;
        match block_on(Gpu::on(instance.clone(), adapter)) {
            Ok(gpu) => {
                let (memory, limits) =
                    (block_on(free_memory(&gpu)), Limits::of(&gpu.device.limits()));
                let how = if gpu.is_discrete() {
                    "free now"
                } else {
                    "of system memory; SENESCE_GPU_MEMORY_MIB changes this"
                };
                writeln!(out, "  memory: {} {how}", describe_bytes(memory))?;
                let [with, without] =
                    [true, false].map(|ages| largest_square(limits, memory, ages));
                writeln!(out, "  largest universe: {with} with ages, {without} without")?;
            }
            Err(why) => writeln!(out, "  not usable: {why}")?,
        }
    }
    Ok(())
}
