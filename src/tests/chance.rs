//! The random stream: its rates, and the checksums that freeze it.

use super::support::*;
use crate::life::chances::CERTAIN;
use crate::life::random::{Draws, Key};
use crate::life::sprinkle::sprinkle;
use crate::life::{Chances, Climate, Edit, Engine, Grid, Patch, Setup, Soup, Work};
use crate::sim::Universe;

#[track_caller]
fn assert_rate(count: u64, trials: u64, chance: f64) {
    let (mean, deviation) =
        (trials as f64 * chance, (trials as f64 * chance * (1.0 - chance)).sqrt());
    assert!(
        (count as f64 - mean).abs() <= 4.0 * deviation,
        "{count} of {trials}, but expected {mean:.0}"
    );
}

fn checksum(engine: &impl Engine) -> u32 {
    let mut crc = flate2::Crc::new();
    let patch = state(engine);
    patch.rect.positions().for_each(|(x, y)| crc.update(&patch.age(x, y).to_le_bytes()));
    crc.sum()
}

/// Of a soup, and of what an edit and some generations make of it.
fn checksums(mut engine: impl Engine, landscape: bool) -> [u32; 2] {
    let Setup { size, seed, .. } = *engine.setup();
    engine.change(&Edit::fill(
        size.rect(),
        Soup { key: Key::for_edit(seed, 0), density: 0.35, landscape },
    ));
    let start = checksum(&engine);
    let more = sprinkle(&engine, size.into(), 500, Key::for_edit(seed, 1), &Work::default()).done();
    engine.change(&more);
    engine.run(20);
    [start, checksum(&engine)]
}

/// Snapshots promise this stream. If a value here changes, old runs no longer resume.
#[test]
fn the_stream_is_frozen() {
    let setup = Setup { seed: 0xfeed_0000_cafe, ..classic(600, 90) };
    let mut sums = Vec::new();
    for (death, landscape) in [(0.05, false), (0.5, true)] {
        let setup = Setup { chances: Chances { death, onset: 2, full: 9, birth: 0.003 }, ..setup };
        let cpu = checksums(Grid::with_setup(setup, 0).unwrap(), landscape);
        for gpu in gpus() {
            assert_eq!(checksums(Universe::new(gpu, setup, 0).done(), landscape), cpu);
        }

        sums.extend(cpu);
    }
    assert_eq!(sums, [1_962_643_239, 3_202_100_679, 829_127_929, 1_046_499_342]);
}

#[test]
fn deaths_by_age_follow_the_formula() {
    for death in [0.002, 0.0625, 0.4, 1.0] {
        let chances = Chances { death, onset: 200, full: 1000, birth: 0.0 };
        let setup = Setup { rule: "B/S012345678".parse().unwrap(), chances, ..classic(1000, 500) };
        for age in [200, 201, 400, 999, 1000, 30_000] {
            let mut patch = Patch::empty(setup.size.rect(), true);
            setup.size.rect().positions().for_each(|(x, y)| patch.set_alive(x, y, age));
            let mut universe = universe(Setup { seed: age.into(), ..setup });
            universe.add(&patch).done();
            let expected = death * ((f64::from(age) - 200.0) / 800.0).min(1.0);
            assert_rate(step_and_tally(&mut universe).died_of_age, 500_000, expected);
        }
    }
}

#[test]
fn spontaneous_births_follow_their_chance() {
    for birth in [0.0, 1e-5, 1e-3, 0.3, 1.0] {
        let setup = Setup {
            chances: Chances { birth, ..Chances::default() },
            ages: false,
            ..classic(3000, 1000)
        };
        let mut universe = universe(setup);
        universe.run(1);
        assert_rate(universe.totals().done().population, 3_000_000, birth);
    }
}

/// A kernel guesses each gap in floating point, which must never show, whatever the size of the chance.
#[test]
fn births_are_exact_from_the_rarest_chance_to_certainty() {
    for birth in [1e-30, 3e-6, 0.0099, 0.0101, 0.17, 0.6, 1.0 - 1e-9, 1.0] {
        for climate in [Climate::default(), Climate::gradient()] {
            let setup =
                Setup { chances: Chances { birth, ..Chances::default() }, ..classic(640, 300) };
            let mut grid = Grid::with_setup(setup, 0).unwrap();
            grid.set_climate(&climate).unwrap();
            let universes = gpus().map(|gpu| upload(gpu, &grid, real_limits()));
            grid.run(4);
            for mut universe in universes {
                universe.run(4);
                assert_same(&grid, &universe);
            }
        }
    }
}

#[test]
fn births_favour_no_position_and_ignore_their_neighbours() {
    let luck = Draws::new(3, 0, Chances { birth: 0.1, ..Chances::default() }, None);
    let runs: Vec<_> = (0..20_000).map(|index| luck.births(index % 50, index / 50, 128)).collect();
    for lane in [0, 1, 63, 126] {
        assert_rate(runs.iter().filter(|run| run[lane]).count() as u64, 20_000, 0.1);
        assert_rate(
            runs.iter().filter(|run| run[lane] && run[lane + 1]).count() as u64,
            20_000,
            0.01,
        );
    }
}

#[test]
fn the_rarest_chances_are_honoured_at_every_position() {
    let thresholds = Chances { death: 1e-10, birth: 1e-10, ..Chances::default() }.thresholds();
    let is_close = |threshold: u64, chance: f64| {
        (threshold as f64 / CERTAIN as f64 / chance - 1.0).abs() < 1e-6
    };
    assert!(thresholds.gaps[0].windows(2).all(|pair| is_close(pair[1] - pair[0], 1e-10)));
    assert!(thresholds.screened && is_close(thresholds.strike, 16e-10));
}

#[test]
fn ages_do_not_change_the_history() {
    let setup =
        Setup { chances: Chances { birth: 0.01, ..Chances::default() }, ..classic(140, 50) };
    let [with, without] = [true, false].map(|ages| {
        let mut universe = soup_universe(Setup { ages, ..setup }, 0.3);
        universe.run(30);
        state(&universe).bits
    });
    assert!(with == without);
}

fn density_after(setup: Setup, density: f64, generations: u64) -> f64 {
    let mut universe = soup_universe(setup, density);
    universe.run(generations);
    universe.totals().done().population as f64 / setup.size.cells() as f64
}

#[test]
fn one_generation_of_a_soup_has_the_exact_density() {
    for p in [0.2f64, 0.5] {
        let expected = 28.0 * p.powi(3) * (1.0 - p).powi(5) * (3.0 - p);
        assert!((density_after(classic(2048, 2048), p, 1) - expected).abs() < 1e-3);
    }
}

#[test]
#[ignore = "slow: scripts/test --slow"]
fn settled_soup_has_the_density_of_ash() {
    let density = density_after(Setup { ages: false, ..classic(2048, 2048) }, 0.375, 20_000);
    assert!((density - 0.0287).abs() < 0.0005, "{density}");
}

#[test]
#[ignore = "slow: scripts/test --slow"]
fn the_opening_chances_hold_the_density_near_six_percent() {
    let chances = Chances { death: 0.01, onset: 200, full: 1000, birth: 1e-4 };
    let density = density_after(Setup { chances, ..classic(1024, 1024) }, 0.35, 6000);
    assert!((density - 0.058).abs() < 0.004, "{density}");
}
