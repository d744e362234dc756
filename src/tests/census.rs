//! Objects are told apart, named and counted as Catagolue does it.

use proptest::prelude::*;

use super::support::*;
use crate::formats::{self, ReadOptions, apgcode};
use crate::life::objects::{Cells, Census, Object};
use crate::life::{Edit, Engine, Grid, Pattern, Rule, Setup, Size, Topology, Work};
use crate::scene::{library, naming};

fn pattern(text: &str) -> Pattern {
    formats::parse(text, &ReadOptions::default()).unwrap().pattern
}

fn table_of(engine: &impl Engine) -> Vec<String> {
    let table = naming::table_of(&Census::of(engine, &Work::default()).done());
    table.lines().skip(1).map(String::from).collect()
}

#[test]
fn objects_get_the_codes_that_catagolue_gives_them() {
    for (name, code) in [
        ("Block", "xs4_33"),
        ("Beehive", "xs6_696"),
        ("Loaf", "xs7_2596"),
        ("Eater 1", "xs7_178c"),
        ("Blinker", "xp2_7"),
        ("Toad", "xp2_7e"),
        ("Beacon", "xp2_318c"),
        ("Pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("Pentadecathlon", "xp15_4r4z4r4"),
        ("Glider", "xq4_153"),
        ("Lightweight spaceship", "xq4_6frc"),
        ("Heavyweight spaceship", "xq4_27deee6"),
    ] {
        let cells = library::find(name).unwrap().pattern().unwrap().to_cells((-3, 8));
        assert_eq!(apgcode::of(&Object::of(cells, Rule::CONWAY).unwrap()).as_deref(), Some(code));
    }
}

#[test]
fn every_named_object_is_counted_as_one_in_any_phase() {
    let of_the_library = library::entries().iter().filter(|entry| entry.behaviour.comes_back());
    // Eater 3 is a loaf beside another still life.
    let named = of_the_library
        .filter(|entry| entry.name != "Eater 3")
        .map(|entry| (entry.pattern().unwrap(), entry.name.clone()));
    let coded = naming::common_names().into_iter().map(|(code, name)| (pattern(&code), name));
    for (pattern, name) in named.chain(coded) {
        let mut grid = Grid::with_setup(unbounded("B3/S23"), 0).unwrap();
        grid.change(&Edit::Paste { pattern: pattern.into(), at: (20, 20) });
        for generations in [0, 1, 1, 1, 5, 9] {
            grid.run(generations);
            let table = table_of(&grid);
            assert!(
                matches!(&table[..], [row] if row.contains(&format!(",{name},")) && row.ends_with(",1")),
                "{name}: {table:?}"
            );
        }
    }
}

#[test]
fn neighbours_count_apart_unless_they_need_each_other() {
    for (rle, expected) in [
        ("2ob2o$2ob2o!", &["xs4_33,Block,still life,1,2"][..]),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", &["xp2_7,Blinker,oscillator,2,4"]),
        ("2o$o2bo$2b2o!", &["xs6_39c,Aircraft carrier,still life,1,1"]),
        ("b2o$2o$bo6$9b2o$9b2o!", &["xs4_33,Block,still life,1,1", ",,unidentified,,1"]),
    ] {
        assert_eq!(table_of(&load(rle.as_bytes()).unwrap()), expected, "{rle}");
    }
}

#[test]
fn an_object_on_a_seam_or_a_join_is_counted_once() {
    let expected = ["xp3_co9nas0san9oczgoldlo0oldlogz1047210127401,Pulsar,oscillator,3,1"];
    let pulsar = library::find("Pulsar").unwrap().pattern().unwrap();
    for suffix in
        ["T40,40", "T40+7,50", "T50,40-3", "K40*,40", "K40,40*+1", "C40,40", "S40", "T0,40"]
    {
        let setup = if suffix == "T0,40" {
            unbounded("B3/S23:T0,40")
        } else {
            under(&format!("B3/S23:{suffix}"))
        };
        for corner in [(14, -6), (-5, 12)] {
            let mut grid = Grid::with_setup(setup, 0).unwrap();
            let corner = if setup.is_bounded() { corner } else { (14, corner.1) };
            for (x, y) in pulsar.to_cells(corner).positions() {
                let (x, y) = setup.topology.source(setup.size, x, y).unwrap();
                grid.set_alive(x, y);
            }
            assert_eq!(table_of(&grid), expected, "{suffix} at {corner:?}");
        }
    }
    // The census goes in squares of 2048 cells from the first live cell.
    let mut universe =
        universe(Setup { ages: false, topology: Topology::Plane, ..classic(2200, 2200) });
    universe.change(&paste("Block", (0, 0)));
    universe.change(&paste("Pulsar", (2042, 2042)));
    assert_eq!(table_of(&universe), ["xs4_33,Block,still life,1,1", expected[0]]);
}

#[test]
fn objects_with_dying_cells_are_counted_but_have_no_code() {
    let mut grid = load(b"x = 2, y = 3, rule = 345/2/4\n2A$2B$2C!").unwrap();
    grid.run(3);
    assert_eq!(table_of(&grid), [",,spaceship,1,1"]);
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn listed_cells_step_as_the_reference_does(
        rule in prop::sample::select(vec!["B3/S23", "B1357/S02468", "B2-a/S12", "B2/S34H", "345/2/4"]),
        seed in any::<u64>(),
    ) {
        let setup = Setup { seed, ..unbounded(rule) };
        let mut grid = Grid::with_setup(setup, 0).unwrap();
        grid.change(&soup(&Setup { size: Size::new(12, 9), origin: (-5, -5), ..setup }, 0.4));
        let listed = |grid: &Grid| Cells::read(grid, grid.setup().arena()).done();
        for _ in 0..4 {
            let expected = listed(&grid).stepped(&setup.rule);
            grid.run(1);
            prop_assert_eq!(listed(&grid), expected);
        }
    }
}

#[test]
fn the_objects_of_a_soup_s_ash_account_for_every_cell() {
    let mut universe = soup_universe(Setup { ages: false, ..classic(256, 256) }, 0.35);
    universe.run(12_000);
    let census = Census::of(&universe, &Work::default()).done();
    let examples =
        census.species.iter().map(|species| (species.example.as_ref().unwrap(), species.count));
    let [least, most] = [usize::min, usize::max].map(|extreme| {
        let cells =
            |object: &Object| object.phases.iter().map(Cells::len).reduce(extreme).unwrap() as u64;
        examples.clone().map(|(object, count)| cells(object) * count).sum::<u64>()
    });
    assert!(
        (least..=most).contains(&universe.totals().done().population) && most - least < most / 20
    );
}
