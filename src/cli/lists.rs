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

/// Measuring a card takes its memory for a moment, and takes seconds for a large one. So unless it is
/// asked to go on, `senesce adapters` stops here.
const USUALLY_MEASURED_BYTES: u64 = 4 << 30;

pub async fn adapters(measures_all: bool) -> Result<()> {
    let (options, mut out) = (GpuOptions::from_environment()?, io::stdout());
    for adapter in adapters::all_usable(&adapters::instance()).await? {
        writeln!(out, "{}", adapters::describe(&adapter.get_info()))?;
        match Gpu::on(&adapter, options.clone()).await {
            Ok(gpu) => {
                let memory =
                    gpu.free_memory(if measures_all { u64::MAX } else { USUALLY_MEASURED_BYTES });
                let limits = Limits::of(&gpu.device.limits());
                let at_least = if gpu.memory.is_fully_measured() { "" } else { "at least " };
                let how = "for universes and their history; SENESCE_GPU_MEMORY_MIB changes this";
                writeln!(out, "  memory: {at_least}{} {how}", describe_bytes(memory))?;
                let [with, without] =
                    [true, false].map(|ages| largest_square(limits, memory, Rule::CONWAY, ages));
                writeln!(out, "  largest universe: {at_least}{with} with ages, {without} without")?;
                if !gpu.memory.is_fully_measured() {
                    writeln!(
                        out,
                        "  --measure finds all of it, and takes the whole card for a few seconds"
                    )?;
                }
            }
            Err(why) => writeln!(out, "  not usable: {why}")?,
        }
    }
    Ok(())
}
