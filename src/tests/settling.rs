//! A pattern has settled once it is only objects that never meet.

use super::support::*;
use crate::life::ending::{Ending, EndingWatch};
use crate::life::fingerprint::fingerprint;
use crate::life::objects::{Ash, Cells};
use crate::life::settling::Settling;
use crate::life::{Cell, Chances, Setup};
use crate::life::{Record, Totals};
use crate::scene::library::{self, Behaviour};

fn cells_of(patterns: &[(&str, Cell)]) -> Cells {
    let placed = patterns
        .iter()
        .map(|&(name, at)| library::find(name).unwrap().pattern().unwrap().to_cells(at));
    placed.flat_map(|cells| Vec::from_iter(cells.iter())).collect()
}

/// Watches as `--until-stable` does, for up to `generations`.
fn ending_of(mut cells: Cells, setup: Setup, generations: u64) -> Option<Ending> {
    let mut watch = EndingWatch::default();
    (0..generations).find_map(|generation| {
        let totals = Totals {
            population: cells.len() as u64,
            dying: 0,
            fingerprint: fingerprint(cells.iter()),
        };
        let ending = watch
            .observe(&Record { generation, totals, ..Record::default() }, &setup)
            .or_else(|| {
                let ash =
                    watch.settling.take_look().then(|| Ash::of(&cells, generation, setup))??;
                watch.observe_ash(&ash, &setup)
            });
        cells = cells.stepped(&setup.rule);
        ending
    })
}

fn settling_of(patterns: &[(&str, Cell)], generations: u64) -> Option<Settling> {
    match ending_of(cells_of(patterns), unbounded("B3/S23"), generations)? {
        Ending::Settled(settling) => Some(settling),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_methuselah_settles_at_its_published_lifespan() {
    for entry in library::entries() {
        if let Behaviour::Methuselah { lifespan, population: population @ 1.. } = entry.behaviour {
            let settling = settling_of(&[(&entry.name, (-9, 4))], 2 * lifespan + 200).unwrap();
            assert_eq!(
                (settling.generation, settling.population),
                (lifespan, population),
                "{}",
                entry.name
            );
            assert!(settling.is_exact && settling.step.is_none());
        }
    }
}

#[test]
fn a_lone_object_has_its_period_and_its_step() {
    for entry in library::entries().iter().filter(|entry| entry.behaviour.comes_back()) {
        let (period, step) = match entry.behaviour {
            Behaviour::Spaceship { period, displacement } => (period, Some(displacement.into())),
            Behaviour::Oscillator { period } => (period, None),
            _ => (1, None),
        };
        let settling = settling_of(&[(&entry.name, (0, 0))], 200).unwrap();
        assert_eq!(
            (settling.generation, settling.period, settling.step),
            (0, Some(period), step),
            "{}",
            entry.name
        );
    }
}

#[test]
fn what_grows_never_settles() {
    for name in ["Gosper glider gun", "Blinker puffer", "Space rake"] {
        assert_eq!(settling_of(&[(name, (0, 0))], 700), None, "{name}");
    }
}

#[test]
fn a_glider_has_settled_only_if_nothing_lies_in_its_way() {
    let with_block_at = |at: Cell| cells_of(&[("Glider", (0, 0)), ("Block", at)]);
    let is_ash = |cells: Cells| Ash::of(&cells, 0, unbounded("B3/S23")).is_some();
    assert!(!is_ash(with_block_at((1_000_000, 1_000_000))));
    assert!(is_ash(with_block_at((1_000_000, 1_000_020))) && is_ash(with_block_at((-9, -9))));
    // The population is steady for a thousand generations before they meet.
    let ending = ending_of(with_block_at((300, 301)), unbounded("B3/S23"), 3000).unwrap();
    assert!(ending.generation(3000) > 1180, "{ending:?}");
}

#[test]
fn in_a_tube_a_glider_comes_round_again() {
    let is_ash = |rule: &str, patterns: &[(&str, Cell)]| {
        Ash::of(&cells_of(patterns), 0, unbounded(rule)).is_some()
    };
    let glider = ("Glider", (0, 10));
    assert!(is_ash("B3/S23:T0,40", &[glider]) && !is_ash("B3/S23:P0,40", &[glider]));
    assert!(!is_ash("B3/S23:T0,40", &[glider, ("Block", (500, 20))]));
    assert!(is_ash("B3/S23:T0,40", &[glider, ("Block", (-20, 20))]));
}

#[test]
fn under_old_age_only_what_stays_young_has_settled() {
    let ending = |name: &str, onset: u16| {
        let chances = Chances { death: 0.5, onset, full: 50, birth: 0.0 };
        let patterns = [("Glider", (0, 0)), (name, (-30, -30))];
        ending_of(cells_of(&patterns), Setup { chances, ..unbounded("B3/S23") }, 200)
    };
    assert!(ending("Glider", 3).is_some());
    assert_eq!([ending("Glider", 2), ending("Block", 40)], [None, None]);
}
