//! What a run asks of the GPU, counted and not timed: dispatches, waits and memory.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use wgpu::DeviceType;

use super::support::*;
use crate::gpu::quirks::Quirks;
use crate::gpu::{Gpu, GpuOptions, KernelShape};
use crate::life::{Chances, Engine, ErrorKind, Recording, Setup, Topology, Work};
use crate::scene::opener;
use crate::sim::{Stride, Universe};

fn hardware_shape(quirks: Quirks) -> Gpu {
    let shape = Some(KernelShape::Hardware);
    private_gpu(GpuOptions { shape, parameters_in_storage: true, ..with_quirks(quirks) })
}

fn rise_in(counter: &AtomicU64, act: impl FnOnce()) -> u64 {
    let before = counter.load(Relaxed);
    act();
    counter.load(Relaxed) - before
}

#[test]
fn a_small_torus_or_plane_takes_one_dispatch_a_pass() {
    let gpu = hardware_shape(Quirks::default());
    let chances = Chances { death: 0.05, birth: 1e-4, ..Chances::default() };
    for (setup, depth, dispatches_a_pass) in [
        (classic(1024, 64), 16, 1),
        (classic(80, 80), 16, 1),
        (Setup { topology: Topology::Plane, ..classic(80, 80) }, 16, 1),
        (Setup { chances, ..classic(80, 80) }, 1, 1),
        (Setup { topology: Topology::KLEIN, ..classic(80, 80) }, 16, 3),
    ] {
        let mut universe = upload(&gpu, &soup_grid(setup, 0.3), real_limits());
        let stride = Stride::Passes { count: 10, depth };
        let plain = rise_in(&gpu.quirks.dispatches, || universe.step(10 * depth));
        let counted = rise_in(&gpu.quirks.dispatches, || {
            assert_eq!(
                universe.record_stride(stride, Recording::EACH).done().len() as u64,
                10 * depth
            );
        });
        assert_eq!([plain, counted], [10 * dispatches_a_pass; 2], "{setup:?}");
    }
}

#[test]
fn the_next_submission_is_made_before_the_last_is_read_and_each_has_many_generations() {
    let gpu = hardware_shape(Quirks::default());
    let mut universe = upload(&gpu, &soup_grid(classic(80, 80), 0.3), real_limits());
    gpu.latency().done();
    let before = gpu.quirks.readbacks.load(Relaxed);
    let mut asked_by_the_first_record = None;
    let note = |_: &_| {
        asked_by_the_first_record.get_or_insert(gpu.quirks.readbacks.load(Relaxed) - before);
        ControlFlow::Continue(())
    };
    universe.advance_recording(5000, Recording::EACH, &Work::default(), note).done();
    assert_eq!(asked_by_the_first_record, Some(2));
    // However slow the adapter, a submission has at least 32 passes of this size.
    assert!(gpu.quirks.readbacks.load(Relaxed) - before <= 12);
}

#[test]
fn readbacks_on_a_timer_do_not_shrink_the_submissions() {
    let answers_every = Some(Duration::from_millis(100));
    // With this heap the opener measures, as it does on any real GPU, but on its smallest universe.
    let heap = Some((DeviceType::IntegratedGpu, 64 << 20));
    let gpu = private_gpu(with_quirks(Quirks { answers_every, heap, ..Quirks::default() }));
    let readbacks = rise_in(&gpu.quirks.readbacks, || {
        let opened = opener::first_universe(&gpu, None, &Work::default()).done();
        assert_eq!(opened.universe.setup().size, crate::life::Size::new(2048, 1152));
    });
    // Pacing by the clock alone would end at one readback for every 400 rows.
    assert!((8..120).contains(&readbacks), "{readbacks}");
}

#[test]
fn memory_is_measured_only_as_far_as_it_is_needed() {
    let heap = 600 << 20;
    let gpu = private_gpu(with_quirks(Quirks {
        heap: Some((DeviceType::DiscreteGpu, heap)),
        ..Quirks::default()
    }));
    let universe = Universe::new(&gpu, classic(2048, 2048), 0).done();
    let taken = gpu.quirks.most_allocated.load(Relaxed);
    assert!(taken < 3 * universe.layout().bytes() && !gpu.memory.is_fully_measured(), "{taken}");

    let refusal = crate::block_on(Universe::new(&gpu, classic(16_384, 16_384), 0)).err().unwrap();
    assert!(refusal.kind() == ErrorKind::OutOfMemory && gpu.memory.is_fully_measured());
    assert!((heap * 2 / 5..=heap / 2).contains(&gpu.capacity_up_to(u64::MAX)));
    gpu.check().unwrap();
}
