//! The figures that are counted while stepping, against the CPU reference.

use std::ops::ControlFlow;

use proptest::prelude::*;

use super::support::*;
use crate::gpu::{GpuOptions, KernelShape};
use crate::life::ending::{Ending, EndingWatch};
use crate::life::{Chances, Engine, Record, Recording, Rule, Setup, Tally, Work};
use crate::sim::layout::Layout;
use crate::sim::{Skipping, Universe};

/// Gives the records that `recording` asks for, without whatever else the engine has put in them.
fn records_of(engine: &mut impl Engine, generations: u64, recording: Recording) -> Vec<Record> {
    let mut records = Vec::new();
    let note = |record: &Record| {
        let tally = if recording.with_causes { record.tally } else { Tally::default() };
        if recording.with_causes || recording.is_mark(record.generation) {
            records.push(Record { tally, ..*record });
        }
        ControlFlow::Continue(())
    };
    engine.advance_recording(generations, recording, &Work::default(), note).done();
    records
}

fn recordings() -> impl Strategy<Value = Recording> {
    (prop::sample::select(vec![1, 1, 3, 16, 21]), any::<[bool; 2]>()).prop_map(
        |(every, [with_ages, with_causes])| Recording {
            every,
            with_ages,
            with_causes,
            ..Recording::EACH
        },
    )
}

fn kernel_shapes() -> impl Strategy<Value = KernelShape> {
    prop::sample::select(vec![KernelShape::Software, KernelShape::Hardware])
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_record_equals_the_reference(
        (size, topology) in shapes(),
        rule in prop::sample::select(vec![Rule::CONWAY, Rule::CONWAY, star_wars()]),
        chances in prop_oneof![2 => Just(Chances::default()), 1 => chances()],
        ages in any::<bool>(),
        limits in prop_oneof![Just(real_limits()), cramped_limits()],
        recording in recordings(),
        shape in kernel_shapes(),
    ) {
        let ages = ages || chances.death > 0.0;
        let setup = Setup { size, origin: (0, 0), topology, rule, chances, seed: 5, ages };
        let recording = Recording { with_ages: recording.with_ages && ages, ..recording };
        let mut grid = soup_grid(setup, 0.4);
        let mut universe = upload(gpu_for_many_cases(shape), &grid, limits);
        for generations in [45, 1] {
            let expected = records_of(&mut grid, generations, recording);
            prop_assert_eq!(records_of(&mut universe, generations, recording), expected);
        }
        assert_same(&grid, &universe);
    }
}

#[test]
fn a_fingerprint_is_the_same_from_a_tile_a_single_generation_and_a_count() {
    for (gpu, rule) in gpus().into_iter().zip(["B3/S23:K300*,70", "345/2/4:T300,70"]) {
        let grid = soup_grid(Setup { ages: false, ..under(rule) }, 0.4);
        let [mut tiled, mut single] = [(); 2].map(|()| upload(gpu, &grid, real_limits()));
        let totals_of = |universe: &mut Universe, generations: u64| {
            let mut all = Vec::new();
            let note = |record: &Record| {
                all.push(record.totals);
                ControlFlow::Continue(())
            };
            universe.advance_recording(generations, Recording::EACH, &Work::default(), note).done();
            all
        };
        for expected in totals_of(&mut tiled, 7) {
            assert_eq!(totals_of(&mut single, 1), [expected]);
            assert_eq!(single.totals().done(), expected);
        }
    }
}

/// Runs as `--until-stable` does.
fn ending_of(engine: &mut impl Engine) -> Option<Ending> {
    let setup = *engine.setup();
    let recording =
        Recording { with_ages: setup.chances.death > 0.0, stops_exactly: true, ..Recording::EACH };
    let mut watch = EndingWatch::default();
    let mut ending = None;
    let look = |record: &Record| {
        ending = watch.observe(record, &setup);
        if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    engine.advance_recording(3000, recording, &Work::default(), look).done();
    ending
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_run_stops_at_the_very_generation_with_its_ages(
        seed in any::<u64>(),
        death in prop::sample::select(vec![0.0, 0.0, 0.1]),
        skipping in prop::sample::select(vec![Skipping::Never, Skipping::Always]),
        shape in kernel_shapes(),
    ) {
        let chances = Chances { death, onset: 40, full: 90, birth: 0.0 };
        let setup = Setup { seed, chances, ..classic(64, 64) };
        let mut grid = soup_grid(setup, 0.3);
        let mut universe = Universe::new(gpu_for_many_cases(shape), setup, 0).done();
        universe.set_skipping(skipping);
        universe.change(&soup(&setup, 0.3));
        prop_assert_eq!(ending_of(&mut universe), ending_of(&mut grid));
        assert_same(&grid, &universe);
    }
}

#[test]
fn so_it_does_with_no_memory_for_a_checkpoint() {
    let setup = classic(20, 20);
    let memory_bytes = Some(Layout::new(&setup, real_limits()).unwrap().bytes());
    let gpu = private_gpu(GpuOptions { memory_bytes, ..GpuOptions::default() });
    let mut grid = soup_grid(setup, 0.3);
    let mut universe = upload(&gpu, &grid, real_limits());
    assert!(
        ending_of(&mut universe) == ending_of(&mut grid) && (10..3000).contains(&grid.generation())
    );
    assert_same(&grid, &universe);
}
