//! The step kernels against Golly's results and against the CPU reference.

use proptest::prelude::*;

use super::support::*;
use crate::gpu::{Gpu, KernelShape};
use crate::life::{
    Chances, Edit, Engine, Fate, Grid, MAX_AGE, Patch, Rect, Rule, Setup, Size, Tally, Topology,
};
use crate::sim::Universe;
use crate::sim::layout::Limits;

/// The ten kinds of topology repeat in order, so every third case still covers them all.
fn check_golly_cases<E: Engine>(every: usize, make: impl Fn(&Grid) -> E) {
    let cases = table("topology/cases.tsv");
    assert_eq!(cases.len(), 60);
    for case in cases.into_iter().step_by(every) {
        let read =
            |name: &str| load(&std::fs::read(fixture("topology").join(name)).unwrap()).unwrap();
        let mut engine = make(&read(&case[1]));
        engine.run(case[2].parse().unwrap());
        assert_eq!(engine.totals().done().population.to_string(), case[3], "{}", case[0]);
        assert!(state(&engine).bits == state(&read(&case[4])).bits, "{}", case[0]);
    }
}

fn with_ages(gpu: &Gpu, grid: &Grid, ages: bool) -> Universe {
    let mut universe = Universe::new(gpu, Setup { ages, ..*grid.setup() }, 0).done();
    universe.add(&state(grid)).done();
    universe
}

#[test]
fn the_reference_matches_golly_on_every_topology() {
    check_golly_cases(1, Grid::clone);
}

#[test]
fn the_aging_kernel_matches_golly_on_every_topology() {
    for (gpu, every) in gpus().into_iter().zip([1, 3]) {
        check_golly_cases(every, |grid| with_ages(gpu, grid, true));
    }
}

#[test]
fn the_classic_kernel_matches_golly_on_every_topology() {
    for (gpu, every) in gpus().into_iter().zip([1, 3]) {
        check_golly_cases(every, |grid| with_ages(gpu, grid, false));
    }
}

pub fn check_against_reference(
    gpu: &Gpu,
    setup: Setup,
    limits: Limits,
    start: u64,
    batches: &[(u64, u32)],
) {
    let mut grid = Grid::with_setup(setup, start).unwrap();
    let mut universe = Universe::with_limits(gpu, setup, start, limits).done();
    grid.change(&soup(&setup, 0.4));
    universe.change(&soup(&setup, 0.4));
    for &(generations, rows_at_a_time) in batches {
        let end = grid.generation() + generations;
        if rows_at_a_time == 0 {
            universe.run(generations);
        } else {
            universe.step_rows(rows_at_a_time, generations);
            // Half a pass must never show.
            grid.run(universe.generation() - grid.generation());
            assert_same(&grid, &universe);
            while universe.generation() < end {
                universe.step_rows(rows_at_a_time, end - universe.generation());
            }
        }
        grid.run(end - grid.generation());
        assert_same(&grid, &universe);
    }
    assert_eq!(universe.totals().done().population, grid.population());
}

pub fn batches() -> impl Strategy<Value = Vec<(u64, u32)>> {
    prop::collection::vec(
        (prop_oneof![3 => 1..10u64, 1 => 10..20u64], prop_oneof![3 => Just(0), 1 => 5..60u32]),
        1..4,
    )
}

/// Starts just before a sweep, a wrap of the stamps and the end of 32 bits.
fn starts() -> impl Strategy<Value = u64> {
    prop::sample::select(vec![0, 16_380, 65_530, (1 << 32) - 3])
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_software_shape_equals_the_reference(setup in setups(), limits in cramped_limits(), start in starts(), batches in batches()) {
        check_against_reference(shaped_gpu(KernelShape::Software), setup, limits, start, &batches);
    }

    #[test]
    fn the_hardware_shape_equals_the_reference(setup in setups(), limits in cramped_limits(), start in starts(), batches in batches()) {
        check_against_reference(hardware_shape_without_uniforms(), setup, limits, start, &batches);
    }
}

proptest! {
    // Fewer, because lavapipe compiles this shape again for each value of its uniforms.
    #![proptest_config(seeded(12))]

    #[test]
    fn so_it_does_with_its_parameters_in_uniforms(setup in setups(), limits in cramped_limits(), start in starts(), batches in batches()) {
        check_against_reference(shaped_gpu(KernelShape::Hardware), setup, limits, start, &batches);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn tallies_and_the_lens_agree_with_the_reference(setup in setups(), limits in cramped_limits()) {
        gpus().into_iter().for_each(|gpu| check_tallies_and_lens(gpu, setup, limits));
    }
}

pub fn check_tallies_and_lens(gpu: &Gpu, setup: Setup, limits: Limits) {
    let mut grid = soup_grid(setup, 0.4);
    grid.run(5);
    let (mut outlooks, mut universe) = (Vec::new(), upload(gpu, &grid, limits));
    grid.foresee(|_, outlook| outlooks.push(outlook));
    assert!(universe.request_outlooks(setup.size.rect()).done() == outlooks, "{setup:?}");
    let count = |fate: Fate| outlooks.iter().filter(|outlook| outlook.fate == fate).count() as u64;
    let expected = Tally {
        survived: count(Fate::Survives),
        born_by_rule: count(Fate::BornByRule),
        born_spontaneously: count(Fate::BornSpontaneously),
        died_by_rule: count(Fate::DiesByRule),
        died_of_age: count(Fate::DiesOfAge),
    };
    assert_eq!(step_and_tally(&mut universe), expected);
    grid.step();
    assert_same(&grid, &universe);
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn any_rule_equals_the_reference(birth in 0..256u16, survival in 0..512u16) {
        let setup = Setup { rule: Rule::life_like(birth << 1, survival), ages: false, ..classic(150, 45) };
        for gpu in gpus() {
            check_against_reference(gpu, setup, real_limits(), 0, &[(5, 0)]);
        }
    }
}

#[test]
fn sixteen_generations_a_pass_equal_the_reference_on_every_topology() {
    let software = shaped_gpu(KernelShape::Software);
    let limits = Limits { texture_bytes: 10_000, ..Limits::of(&software.device.limits()) };
    for suffix in [
        ":T379+17,377",
        ":T379,377-5",
        ":P379,377",
        ":K380*+1,377",
        ":K379,378*+1",
        ":C379,377",
        ":S379",
        ":T8200,17",
    ] {
        let setup = Setup { ages: false, ..under(&format!("B3/S23{suffix}")) };
        assert_eq!(Universe::new(software, setup, 0).done().pass_depth(99), 16);
        check_against_reference(software, setup, limits, 0, &[(16, 0), (16, 101)]);
    }
}

#[test]
fn every_tiny_universe_equals_the_reference() {
    for (width, height) in Rect::new(1, 1, 5, 5).positions() {
        for topology in Topology::BOUNDED_KINDS {
            let setup = Setup {
                topology,
                rule: "B1357/S02468".parse().unwrap(),
                ages: false,
                ..classic(width, height)
            };
            if setup.checked().is_ok() {
                for gpu in gpus() {
                    check_against_reference(gpu, setup, real_limits(), 0, &[(5, 0)]);
                }
            }
        }
    }
}

/// A block lives for ever, so its age runs into the cap and its stamps into their wrap.
#[test]
fn ages_stop_at_the_cap_and_survive_the_wrap_of_the_stamps() {
    let setup = classic(4, 4);
    let mut patch = Patch::empty(setup.size.rect(), true);
    for ((x, y), age) in Rect::new(1, 1, 2, 2).positions().zip([1, 20_000, MAX_AGE - 1, MAX_AGE]) {
        patch.set_alive(x, y, age);
    }
    let mut grid = Grid::with_setup(setup, 60_000).unwrap();
    let mut universe = Universe::new(gpu(), setup, 60_000).done();
    grid.add(&patch).done();
    universe.add(&patch).done();
    for generations in [1, 1, 16_000, 17_000] {
        grid.run(generations);
        universe.run(generations);
        assert_same(&grid, &universe);
    }
    assert_eq!(grid.age(1, 1), MAX_AGE);
}

#[test]
fn an_edit_in_the_middle_of_a_pass_abandons_it_cleanly() {
    let setup = Setup {
        chances: Chances { death: 0.3, onset: 1, full: 4, birth: 0.04 },
        ..classic(200, 60)
    };
    let (mut grid, mut universe) = both_engines(setup, 0.4);
    universe.step_rows(30, 1);
    let edit = Edit::clear(Rect::new(20, 5, 50, 20));
    grid.change(&edit);
    grid.run(3);
    universe.change(&edit);
    universe.run(3);
    assert_same(&grid, &universe);
}

#[test]
fn a_population_beyond_32_bits_is_counted() {
    let setup = Setup { ages: false, ..Setup::classic(Size::new(65_537, 65_537)) };
    let universe = soup_universe(setup, 1.0);
    assert_eq!(
        universe.request_totals(setup.size.rect(), false).done().population,
        65_537 * 65_537
    );
}

#[test]
fn a_sweep_keeps_the_ages_of_both_cells_of_a_pair() {
    let setup = Setup { rule: "B/S012345678".parse().unwrap(), ..classic(130, 3) };
    let mut patch = Patch::empty(setup.size.rect(), true);
    let ages = [MAX_AGE, MAX_AGE, MAX_AGE, 7, 7, MAX_AGE, MAX_AGE - 1].into_iter().cycle();
    setup.size.rect().positions().zip(ages).for_each(|((x, y), age)| patch.set_alive(x, y, age));
    let mut grid = Grid::with_setup(setup, 16_382).unwrap();
    grid.add(&patch).done();
    let universes = gpus().map(|gpu| upload(gpu, &grid, real_limits()));
    grid.run(4);
    for mut universe in universes {
        universe.run(4);
        assert_same(&grid, &universe);
    }
}
