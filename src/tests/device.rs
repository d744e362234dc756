//! Devices that fail, fill up or cannot be trusted with long work.

use super::support::*;
use crate::gpu::memory::less_reserve;
use crate::gpu::wait::block_on;
use crate::gpu::{GpuOptions, adapters, kernels};
use crate::life::{Engine, ErrorKind, Setup, Work};
use crate::sim::Universe;
use crate::sim::layout::Layout;

#[test]
fn a_lost_device_is_an_error_and_not_a_panic() {
    // Until the loss has been noticed, it shows only as whatever it has broken.
    for (is_noticed, wanted) in [(false, "the GPU "), (true, "the GPU was lost")] {
        let gpu = private_gpu(GpuOptions::default());
        let mut universe = Universe::new(&gpu, classic(8, 8), 0).done();
        gpu.finished().done();
        gpu.device.destroy();
        assert!(!is_noticed || gpu.poll().is_err());
        let error = block_on(universe.advance(3, &Work::default())).unwrap_err();
        assert!(error.kind() == ErrorKind::Gpu && error.to_string().contains(wanted), "{error}");
    }
}

#[test]
fn work_that_a_watchdog_killed_never_passes_for_a_result() {
    let gpu = private_gpu(GpuOptions::default());
    let universe = Universe::new(&gpu, classic(8, 8), 0).done();
    gpu.abandon_a_pass();
    assert!(block_on(universe.totals()).unwrap_err().to_string().contains("cannot be trusted"));
    assert!(gpu.check().is_err());
}

#[test]
fn memory_is_refused_by_arithmetic_over_everything_that_is_alive() {
    let setup = classic(512, 512);
    let layout = Layout::new(&setup, real_limits()).unwrap();
    let memory_bytes = Some(layout.bytes() + layout.checkpoint_bytes());
    let gpu = private_gpu(GpuOptions { memory_bytes, ..GpuOptions::default() });
    let universe = Universe::new(&gpu, setup, 0).done();
    let error = block_on(Universe::new(&gpu, setup, 0)).err().unwrap();
    assert!(
        error.kind() == ErrorKind::OutOfMemory && error.to_string().contains("beside what is open")
    );
    let checkpoint = universe.checkpoint();
    assert!(checkpoint.is_some() && universe.checkpoint().is_none());
    drop((universe, checkpoint));
    assert_eq!(gpu.memory.used(), 0);
}

#[test]
fn a_card_keeps_a_reserve_and_its_driver_is_told_to_refuse() {
    assert_eq!([16 << 30, 2 << 30].map(less_reserve), [15 << 30, 1536 << 20]);
    let thresholds = adapters::instance_descriptor().memory_budget_thresholds;
    assert_eq!(thresholds.for_resource_creation, Some(95));
}

#[test]
fn a_large_fill_and_a_large_tally_are_cut_into_several_submissions() {
    let gpu = private_gpu(GpuOptions::default());
    let setup = Setup { ages: false, ..classic(32_768, 16_384) };
    let least = |limit: u64| (setup.size.cells() / limit) as u32;
    let mut universe = Universe::new(&gpu, setup, 0).done();
    let at_first = gpu.submitted_passes();
    universe.change(&soup(&setup, 1.0));
    let after_filling = gpu.submitted_passes();
    assert_eq!(step_and_tally(&mut universe).died_by_rule, setup.size.cells());
    assert!(after_filling - at_first >= least(kernels::PER_CELL));
    assert!(gpu.submitted_passes() - after_filling >= least(4 * kernels::PER_CELL));
}

#[test]
fn an_adapter_that_cannot_present_gives_way_to_the_next() {
    let names = ["Big card", "Built in", "Software"].map(String::from);
    assert_eq!(adapters::choose(&names, None, |index| index > 0), Ok(1));
    let error = adapters::choose(&names, Some("big"), |index| index > 0).unwrap_err();
    assert_eq!(error.to_string(), "Big card cannot draw on this display");
}
