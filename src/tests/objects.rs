//! Naming objects, finding gliders, and finding where life lies.

use proptest::prelude::*;

use super::support::*;
use crate::life::objects::{OBJECT_REACH, Surroundings};
use crate::life::{Engine, Grid, Lattice, Setup, Topology, Turning};
use crate::scene::library::{self, Behaviour};
use crate::scene::naming;

fn description(engine: &impl Engine, (x, y): (u32, u32)) -> Option<String> {
    let around = Surroundings::read(engine, (x.into(), y.into()), OBJECT_REACH).done();
    naming::choose(&around.objects(1)?).map(naming::describe)
}

#[test]
fn every_object_of_the_library_is_named_in_any_phase_and_direction() {
    for (index, entry) in library::entries().iter().enumerate() {
        let behaviour = match entry.behaviour {
            Behaviour::StillLife | Behaviour::Eater => "still life".into(),
            Behaviour::Oscillator { period } => format!("oscillator, period {period}"),
            Behaviour::Spaceship { period, .. } => format!("spaceship, period {period}, speed "),
            _ => continue,
        };
        let pattern = (0..index % 4).fold(entry.pattern().unwrap(), |pattern, _| {
            pattern.turned(Turning::Clockwise, Lattice::Square).unwrap()
        });
        let mut grid = Grid::new(110, 110).unwrap();
        // It lies across both joins.
        pattern.cells().for_each(|(x, y)| grid.set_alive((108 + x) % 110, (109 - y + 2) % 110));
        for generations in [0, 1, 1, 3, 6] {
            grid.run(generations);
            for cell in state(&grid).live_cells().step_by(7) {
                let found = description(&grid, cell).unwrap_or_default();
                assert!(
                    found.starts_with(&format!("{}: {behaviour}", entry.name)),
                    "{} is {found:?}",
                    entry.name
                );
            }
        }
    }
}

#[test]
fn speeds_are_written_as_the_life_community_writes_them() {
    for (name, speed) in [
        ("Glider", "c/4 diagonal"),
        ("Lightweight spaceship", "c/2 orthogonal"),
        ("Weekender", "2c/7 orthogonal"),
        ("Copperhead", "c/10 orthogonal"),
    ] {
        let grid = with_patterns(classic(90, 90), &[(name, (30, 30))]);
        assert!(
            description(&grid, state(&grid).live_cells().next().unwrap()).unwrap().ends_with(speed)
        );
    }
}

#[test]
fn what_is_not_left_alone_or_does_not_repeat_is_no_object() {
    let mut grid = with_patterns(
        classic(90, 90),
        &[("R-pentomino", (10, 10)), ("Block", (50, 50)), ("Blinker", (53, 50))],
    );
    assert_eq!(
        [(11, 11), (51, 50), (70, 70)].map(|cell| description(&grid, cell)),
        [None, None, None]
    );
    // A very long barge, which has no name here.
    [
        (71, 70),
        (70, 71),
        (72, 71),
        (71, 72),
        (73, 72),
        (72, 73),
        (74, 73),
        (73, 74),
        (75, 74),
        (74, 75),
    ]
    .into_iter()
    .for_each(|(x, y)| grid.set_alive(x, y));
    assert_eq!(description(&grid, (71, 70)).unwrap(), "Not in the library: still life");
}

#[test]
fn the_glider_that_is_found_is_the_nearest_with_a_future() {
    let patterns = [
        ("Glider", (100, 100)),
        ("Block", (107, 107)),
        ("Blinker", (95, 90)),
        ("Glider", (60, 130)),
        ("Glider", (20, 20)),
    ];
    let grid = with_patterns(Setup { topology: Topology::Plane, ..classic(200, 200) }, &patterns);
    let glider = |reach: u32| Surroundings::read(&grid, (100, 100), 150).done().glider(reach);
    let [x, y] = glider(100).unwrap().middle().to_array();
    assert!((x - 61.5).hypot(y - 131.5) < 1.0);
    assert_eq!(glider(20), None);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_gpu_finds_the_bounds_and_the_oldest_cell(
        (size, _) in shapes(),
        limits in cramped_limits(),
        density in prop::sample::select(vec![0.0, 0.03, 0.1, 0.4]),
        generations in 0..30u64,
        is_hardware in prop::bool::weighted(0.1),
    ) {
        let mut grid = soup_grid(Setup::classic(size), density);
        grid.run(generations);
        let (universe, cells) = (upload(gpus()[usize::from(is_hardware)], &grid, limits), state(&grid));
        prop_assert_eq!([universe.bounds().done(), grid.bounds().done()], [cells.bounds().map(Into::into); 2]);
        let aged = cells.live_cells().map(|(x, y)| ((x.into(), y.into()), cells.age(x, y)));
        prop_assert_eq!(universe.request_oldest().done(), aged.min_by_key(|&(_, age)| u16::MAX - age));
    }
}
