//! Snapshots resume exactly, and damage never passes for a universe.

use super::support::*;
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::life::{Chances, Engine, Grid, Setup, Size, Topology, Work, Worker};
use crate::options::UniverseOptions;
use crate::sim::Universe;

/// What each snapshot in `tests/fixtures/snapshots` was run from, for 25 generations.
fn fixture_start(rule: &str) -> Grid {
    let chances = Chances { death: 0.05, onset: 3, full: 12, birth: 0.002 };
    let topology = Topology::Torus { shift_x: 5, shift_y: 0 };
    let setup = Setup {
        topology,
        chances,
        seed: 12_345_678_901_234_567_890,
        rule: rule.parse().unwrap(),
        ..classic(141, 23)
    };
    soup_grid(setup, 0.35)
}

fn version_1() -> Vec<u8> {
    std::fs::read(fixture("snapshots/version-1.senesce")).unwrap()
}

fn version_2() -> Vec<u8> {
    std::fs::read(fixture("snapshots/version-2.senesce")).unwrap()
}

fn version_3() -> Vec<u8> {
    std::fs::read(fixture("snapshots/version-3.senesce")).unwrap()
}

#[test]
fn a_version_3_snapshot_holds_the_same_in_blocks() {
    check_resuming(&version_3(), fixture_start("2-a34/2-c3/6"));
}

#[test]
fn blocks_are_packed_side_by_side_and_keep_their_order() {
    let threads = Worker::new(3, |step| drop(std::thread::spawn(step)));
    let work = Work::on(threads);
    // The rows of this width make five blocks.
    let setup = Setup { ages: false, ..classic(100_001, 400) };
    let universe = soup_universe(setup, 0.3);
    let (bytes, _) =
        OutputFormat::Snapshot.write(Vec::new(), &universe, &Extras::default(), &work).done();
    assert!(bytes == written(OutputFormat::Snapshot, &universe, &Extras::default()));
    let mut copy = super::support::universe(setup);
    plan_of(&bytes, &UniverseOptions::default()).unwrap().populate(&mut copy, &work).done();
    assert_eq!(copy.totals().done(), universe.totals().done());
}

#[test]
fn a_disk_that_cannot_flush_still_takes_a_file_and_a_full_one_does_not() {
    let outcome = |why: std::io::Error| crate::disk::unless_unsupported(Err(why)).is_ok();
    assert!(
        outcome(std::io::Error::from_raw_os_error(45))
            && outcome(std::io::ErrorKind::Unsupported.into())
    );
    assert!(!outcome(std::io::ErrorKind::StorageFull.into()));
}

#[test]
fn a_version_1_snapshot_opens_and_resumes_on_both_engines() {
    check_resuming(&version_1(), fixture_start("B36/S23"));
}

#[test]
fn a_version_2_snapshot_keeps_its_dying_cells() {
    assert!(state(&load(&version_2()).unwrap()).dying_cells().count() > 100);
    check_resuming(&version_2(), fixture_start("2-a34/2-c3/6"));
}

fn check_resuming(bytes: &[u8], mut unbroken: Grid) {
    let mut grid = load(bytes).unwrap();
    let mut plan = plan_of(bytes, &UniverseOptions::default()).unwrap();
    let mut universe = Universe::new(gpu(), plan.setup, plan.generation).done();
    plan.populate(&mut universe, &Work::default()).done();
    unbroken.run(25);
    assert!(grid == unbroken);
    unbroken.run(40);
    grid.run(40);
    universe.run(40);
    assert_same(&unbroken, &grid);
    assert_same(&unbroken, &universe);
    assert!(
        written(OutputFormat::Snapshot, &grid, &Extras::default())
            == written(OutputFormat::Snapshot, &universe, &Extras::default())
    );
}

#[test]
fn no_damage_passes_for_another_universe() {
    [version_1(), version_2(), version_3()].into_iter().for_each(check_damage);
}

fn check_damage(bytes: Vec<u8>) {
    let whole = load(&bytes).unwrap();
    for at in 0..bytes.len() {
        assert!(load(&bytes[..at]).is_err(), "cut at {at}");
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        // A few bytes of gzip's own header, such as its time, mean nothing to us.
        assert!(load(&flipped).map_or(true, |grid| grid == whole), "flipped at {at}");
    }
    assert!(load(&bytes[..bytes.len() - 3]).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn a_newer_snapshot_is_refused_by_its_version() {
    let mut bytes = version_1();
    bytes[8] = 4;
    assert!(load(&bytes).unwrap_err().to_string().contains("version 4, and needs a newer Senesce"));
}

#[test]
fn a_snapshot_can_grow_but_is_never_cropped() {
    let sized = |width, height| {
        load_with(
            &version_1(),
            &UniverseOptions { size: Some(Size::new(width, height)), ..UniverseOptions::default() },
        )
    };
    assert_eq!(sized(200, 40).unwrap().population(), load(&version_1()).unwrap().population());
    assert!(sized(100, 10).unwrap_err().to_string().contains("needs 141 × 23"));
}
