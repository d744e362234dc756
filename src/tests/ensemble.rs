//! Members that step together, each against the CPU reference.

use proptest::prelude::*;

use super::support::*;
use crate::gpu::Gpu;
use crate::life::moments::{Headcount, Moments};
use crate::life::{Chances, Engine, Grid, MAX_AGE, Patch, Rule, Setup, Size};
use crate::sim::Ensemble;

/// Gives the references as they end.
fn check_members(gpu: &Gpu, mut grids: Vec<Grid>, strides: &[u32]) -> Vec<Grid> {
    let setups: Vec<Setup> = grids.iter().map(|grid| *grid.setup()).collect();
    let mut ensemble = Ensemble::new(gpu, &setups, grids[0].generation()).done();
    for (index, grid) in grids.iter().enumerate() {
        ensemble.set_member(index, &upload(gpu, grid, real_limits()));
    }
    for &stride in strides {
        for headcounts in ensemble.step(stride, true).done().chunks(grids.len()) {
            for (grid, &headcount) in grids.iter_mut().zip(headcounts) {
                grid.step();
                let total_age = if grid.setup().ages { grid.ages().done().total } else { 0 };
                let has_dying_cells = grid.totals().done().dying > 0;
                assert_eq!(
                    headcount,
                    Headcount { population: grid.population(), has_dying_cells, total_age },
                    "{:?}",
                    grid.setup()
                );
            }
        }
    }
    for (index, grid) in grids.iter().enumerate() {
        assert_same(grid, &ensemble.member(index, setups[index]).done());
    }
    grids
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_member_equals_the_reference(
        (size, topology) in shapes(),
        ages in prop::bool::weighted(0.8),
        members in prop::collection::vec((chances(), 0..3u64, 0.1..0.6), 1..6),
        strides in prop::collection::vec(1..9u32, 1..4),
        shape in 0..2usize,
    ) {
        // Another rule only for the kernel without ages, since each costs a compilation.
        let rule: Rule = if ages { "B3/S23" } else { "B2468/S1357" }.parse().unwrap();
        let member = |&(chances, seed, density): &(Chances, u64, f64)| {
            let chances = if ages { chances } else { Chances { death: 0.0, ..chances } };
            soup_grid(Setup { size, origin: (0, 0), topology, rule, chances, seed, ages }, density)
        };
        check_members(gpus()[shape], members.iter().map(member).collect(), &strides);
    }
}

#[test]
fn members_follow_a_circuit_and_pass_through_dying_states() {
    for (gpu, rule) in gpus().into_iter().zip(["34-a/2-c/5", "12/2/3H"]) {
        let member = |(death, birth, seed): (f64, f64, u64)| {
            let chances = Chances { death, birth, onset: 1, full: 4 };
            soup_grid(Setup { chances, seed, ..under(&format!("{rule}:K141,37*")) }, 0.3)
        };
        let members = [(0.0, 0.0, 1), (1.0, 0.0, 2), (0.3, 0.04, 3)].map(member);
        check_members(gpu, members.into(), &[1, 8]);
    }
}

#[test]
fn the_oldest_members_keep_their_ages_as_the_stamps_wrap() {
    let block_at = |x: u32| {
        let mut grid = Grid::with_setup(Setup { ages: true, ..classic(12, 6) }, 65_500).unwrap();
        let mut patch = Patch::empty(Size::new(12, 6).rect(), true);
        [(x, 1), (x + 1, 1), (x, 2), (x + 1, 2)]
            .into_iter()
            .for_each(|(x, y)| patch.set_alive(x, y, MAX_AGE - 20));
        grid.add(&patch).done();
        grid
    };
    // Stamps are pulled forward at each multiple of this, and would wrap after two more.
    const INTERVAL: u64 = 16_384;
    for gpu in gpus() {
        let ends = check_members(gpu, vec![block_at(1), block_at(7)], &[30, 30]);
        let setup = *ends[0].setup();
        let mut ensemble = Ensemble::new(gpu, &[setup; 2], ends[0].generation()).done();
        for (index, grid) in ends.iter().enumerate() {
            ensemble.set_member(index, &upload(gpu, grid, real_limits()));
        }
        for _ in 0..5 {
            ensemble.leap(INTERVAL - 1 - ensemble.generation() % INTERVAL);
            let ages: Vec<u64> =
                ensemble.step(2, true).done().iter().map(|headcount| headcount.total_age).collect();
            assert_eq!(ages, [4 * u64::from(MAX_AGE); 4], "{}", ensemble.generation());
        }
    }
}

#[test]
fn moments_give_exact_means() {
    let over = |populations: &[u64]| {
        let one = |&population: &u64| {
            Moments::from(Headcount {
                population,
                total_age: 3 * population,
                ..Headcount::default()
            })
        };
        populations.iter().map(one).fold(Moments::default(), |sum, one| sum + one)
    };
    let varied = over(&[2, 4, 4, 4, 5, 5, 7, 9]);
    assert_eq!(
        (varied.mean_population(), varied.population_deviation(), varied.mean_age()),
        (5.0, 2.0, Some(3.0))
    );
    assert_eq!(over(&[(1 << 33) + 1; 999]).population_deviation(), 0.0);
    assert_eq!(over(&[0, 0]).mean_age(), None);
}
