//! Spellings, topologies and the public grid.

use super::support::*;
use crate::Grid;
use crate::life::Record;
use crate::life::chances::parse_chance;
use crate::life::ending::{Ending, EndingWatch};
use crate::life::soup::parse_density;
use crate::life::stability::StabilityWatch;
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::{Chances, Engine, Setup, Topology, Totals};

#[test]
fn rules_and_suffixes_have_one_canonical_form() {
    for (written, canonical) in [
        ("b3s23", "B3/S23"),
        ("S23B3", "B3/S23"),
        ("23/3", "B3/S23"),
        ("B3/23", "B3/S23"),
        ("23/B3", "B3/S23"),
        ("s32/b33,", "B3/S23"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("LifeHistory", "B3/S23"),
        ("Life:", "B3/S23"),
        ("B3/S23:t8,6", "B3/S23:T8,6"),
        ("B3/S23:T8,", "B3/S23:T8,8"),
        ("B3/S23:T8+2", "B3/S23:T8+2,8"),
        ("B3/S23:T8+11,6", "B3/S23:T8+3,6"),
        ("B3/S23:T8-11,6", "B3/S23:T8-3,6"),
        ("B3/S23:K8,6", "B3/S23:K8,6*"),
        ("B3/S23:K8*-3,6", "B3/S23:K8*+1,6"),
        ("B3/S23:K8*+8,6", "B3/S23:K8*,6"),
        ("B3/S23:K7*+1,6", "B3/S23:K7*,6"),
        ("B3/S23:C8", "B3/S23:C8,8"),
        ("B3/S23:S8", "B3/S23:S8"),
    ] {
        assert_eq!(written.parse::<RuleAndBounds>().unwrap().to_string(), canonical, "{written}");
    }
    for (suffix, canonical) in [("t0,6", "T0,6"), ("P8,0", "P8,0"), ("T", "T0,0"), ("P0,0", "T0,0")]
    {
        let rule: RuleAndBounds = format!("B3/S23:{suffix}").parse().unwrap();
        assert!(matches!(rule.bounds, Bounds::Infinite(_)), "{suffix}");
        assert_eq!(rule.to_string(), format!("B3/S23:{canonical}"));
    }
}

#[test]
fn impossible_suffixes_are_refused() {
    for suffix in [
        "T8+1,6+1",
        "P8+1,6",
        "C8,6+1",
        "S8+1",
        "T0+1,6",
        "K8+1,6*",
        "K8,6+1",
        "K8*,6*",
        "T8*,6",
        "K0,6",
        "S0",
        "S8,8",
        "X8",
        "T8,6x",
        "T3000000000",
    ] {
        assert!(suffix.parse::<Bounds>().is_err(), "{suffix}");
    }
}

#[test]
fn chances_and_densities_are_read_as_people_write_them() {
    assert_eq!(["0.007", "0.7%", "7e-3", " 0.7 % "].map(parse_chance), [const { Ok(0.007) }; 4]);
    assert!(["1.1", "-0.1", "nan", "101%", ""].map(parse_chance).iter().all(Result::is_err));
    assert_eq!(
        ["30", "30%", "1", "0.5%", "0"].map(|text| parse_density(text).unwrap()),
        [0.3, 0.3, 0.01, 0.005, 0.0]
    );
    assert_eq!(
        parse_density("0.3").unwrap_err().to_string(),
        "a density of 0.3 is ambiguous: write 0.3% or 30%"
    );
}

#[test]
fn death_needs_ages() {
    let setup = Setup {
        chances: Chances { death: 0.1, ..Chances::default() },
        ages: false,
        ..classic(4, 4)
    };
    assert!(setup.checked().unwrap_err().to_string().contains("needs ages"));
}

#[test]
fn a_grid_can_be_edited_saved_and_loaded() {
    let mut grid = Grid::new(4, 3).unwrap();
    grid.set_alive(0, 0);
    grid.set_alive(3, 2);
    assert_eq!(grid.neighbours(0, 0), 1);
    grid.set_rule("B3/S23:P4,3").unwrap();
    assert_eq!(grid.neighbours(0, 0), 0);
    assert!(grid.set_rule("B3/S23:P5,3").is_err());
    grid.kill(0, 0);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.txt");
    grid.save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "0000\n0000\n0001\n");
    assert_eq!(Grid::load(&path).unwrap().to_string(), "....\n....\n...O\n");

    grid.add_random(4).unwrap();
    assert_eq!(grid.population(), 5);
    assert!(grid.add_random(8).is_err());
    grid.add_random(7).unwrap();
    assert_eq!(grid.population(), 12);
    grid.clear();
    assert!(!grid.is_alive(3, 2));
}

#[test]
fn a_repeat_across_a_gap_is_only_a_suspicion() {
    let mut watch = StabilityWatch::default();
    let mut observe = |generation: u64| {
        watch.observe(
            generation,
            Totals { population: 3, dying: 0, fingerprint: generation % 3 },
            None,
            Chances::default(),
        )
    };
    assert_eq!([0, 30, 31, 32, 33].map(&mut observe), [None, None, None, None, Some(3)]);
}

#[test]
fn a_period_longer_than_the_memory_is_still_found() {
    const PERIOD: u64 = 300_007;
    let mut watch = StabilityWatch::default();
    let ending = (0..4 * PERIOD).find_map(|generation| {
        let totals = Totals { population: 3, dying: 0, fingerprint: generation % PERIOD };
        watch.observe(generation, totals, None, Chances::default())
    });
    assert_eq!(ending, Some(PERIOD));
}

#[test]
fn a_universe_is_not_extinct_while_cells_are_dying() {
    let mut grid = Grid::new(9, 9).unwrap();
    grid.set_rule("/3/4").unwrap();
    grid.set_alive(4, 4);
    let mut watch = EndingWatch::default();
    let history = [(); 3].map(|()| {
        grid.step();
        (grid.state(4, 4), watch.observe(&record_of(&grid), grid.setup()))
    });
    assert_eq!(history, [(2, None), (3, None), (0, Some(Ending::Extinct))]);
}

#[test]
fn an_offset_torus_is_not_called_a_torus() {
    let shifted = Topology::Torus { shift_x: 3, shift_y: 0 };
    assert_eq!([Topology::TORUS, shifted].map(Topology::description), ["torus", "offset torus"]);
}

fn record_of(grid: &Grid) -> Record {
    let (totals, ages) = (grid.totals().done(), Some(grid.ages().done()));
    Record { generation: grid.generation(), totals, ages, ..Record::default() }
}

/// Gives the first ending within 400 generations, with its generation.
fn ending_of(mut grid: Grid) -> Option<(Ending, u64, Grid)> {
    let mut watch = EndingWatch::default();
    for generation in 0..400 {
        if let Some(ending) = watch.observe(&record_of(&grid), grid.setup()) {
            return Some((ending, generation, grid));
        }
        grid.step();
    }
    None
}

#[test]
fn under_old_age_a_repeat_counts_only_if_no_cell_can_ever_grow_old() {
    let ending = |cells: &[(u32, u32)], onset: u16| {
        let mut grid = Grid::new(8, 8).unwrap();
        grid.set_chances(Chances { death: 1.0, onset, full: onset + 1, birth: 0.0 }).unwrap();
        cells.iter().for_each(|&(x, y)| grid.set_alive(x, y));
        ending_of(grid).map(|(ending, generation, _)| (ending, generation))
    };
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let lap = Ending::Stable { period: 32 };
    assert_eq!(ending(&glider, 200), Some((lap, 32)));
    // Its cells reach the age of 4, so it takes a second lap to be sure of them.
    assert_eq!(ending(&glider, 3), Some((lap, 64)));
    let blinker = [(1, 1), (2, 1), (3, 1)];
    assert_eq!(ending(&blinker, 50).unwrap().0, Ending::Extinct);
}

proptest::proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_universe_that_is_called_stable_under_old_age_stays_so(seed: u64, onset in 0..12u16) {
        let chances = Chances { death: 0.5, onset, full: onset + 2, birth: 0.0 };
        let setup = Setup { chances, seed, ..classic(7, 6) };
        if let Some((Ending::Stable { period }, _, mut grid)) = ending_of(soup_grid(setup, 0.3)) {
            let cells = state(&grid).bits;
            grid.run(20 * period);
            proptest::prop_assert_eq!(state(&grid).bits, cells);
        }
    }
}
