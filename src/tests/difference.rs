//! The difference between two universes, against their cells as the CPU reads them.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::support::*;
use crate::life::{Cell, Engine, PerTwin, Setup};
use crate::render::{OFFSCREEN_FORMAT, Picture};
use crate::sim::Universe;
use crate::sim::difference::{Comparer, new_picture, setup_of_difference};
use crate::view::{Look, Style, Viewport, Zoom};

/// Compares twice, since the first time must leave the buffer clean.
fn assert_difference(a: &Universe, b: &Universe) {
    let [first, second] = [life(a), life(b)];
    let differs =
        |cell: &Cell| first.get(cell).map(|found| found.0) != second.get(cell).map(|found| found.0);
    let expected = BTreeSet::from_iter(first.keys().chain(second.keys()).copied().filter(differs));
    let mut picture = new_picture(a.gpu(), setup_of_difference([a, b]).unwrap()).done();
    let mut comparer = Comparer::default();
    let counts =
        [None, Some(&mut picture)].map(|picture| comparer.compare([a, b], picture).unwrap().done());
    assert_eq!(counts, [expected.len() as u64; 2]);
    assert_eq!(BTreeSet::from_iter(life(&picture).into_keys()), expected);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_two_layouts_and_numbers_of_states_are_compared(
        (size, topology) in shapes(),
        limits in [cramped_limits(), cramped_limits()],
        has_more_states in any::<[bool; 2]>(),
    ) {
        let [a, b] = [0, 1].map(|index| {
            let plain = Setup { topology, seed: index as u64, ages: index == 0, ..Setup::classic(size) };
            let setup = if has_more_states[index] { Setup { rule: star_wars(), ..plain } } else { plain };
            let mut grid = soup_grid(setup, 0.4);
            grid.run(2);
            upload(gpu(), &grid, limits[index])
        });
        assert_difference(&a, &b);
    }
}

#[test]
fn unbounded_twins_are_compared_across_their_arenas() {
    let mut a = universe(unbounded("B3/S23"));
    a.change(&paste("Acorn", (-3, -70)));
    let mut b = a.duplicate().done();
    a.change(&paste("Glider", (-1900, 40)));
    b.change(&paste("Glider", (300, -1500)));
    [&mut a, &mut b].into_iter().for_each(|twin| twin.run(100));
    assert_ne!(a.setup().arena(), b.setup().arena());
    assert_difference(&a, &b);
}

#[test]
fn twins_are_coloured_over_one_range() {
    let [thin, dense] = [0.05, 0.6].map(|density| soup_universe(classic(256, 256), density));
    let setup = thin.setup();
    let viewport = Viewport::centred(
        Zoom::Fit,
        setup.size,
        crate::life::Size::new(48, 48),
        setup.rule.lattice(),
    );
    let view = Look::default().view(viewport, setup, Style::default());
    let twins = PerTwin { a: &thin, b: Some(&dense) };
    let frames = Picture::new(gpu(), OFFSCREEN_FORMAT).surveyed_frames(twins, view, 0.0).done();
    let range = frames.a.tiles.range;
    assert!(range.low < 0.05 && range.high > 0.6, "{range:?}");
    assert_eq!(frames.b.unwrap().tiles.range, range);
}

#[test]
fn the_mean_age_is_that_of_the_live_cells() {
    let mut universe = soup_universe(classic(150, 70), 0.35);
    universe.run(90);
    let cells = life(&universe);
    let total: u64 = cells.values().map(|&(_, age)| u64::from(age)).sum();
    assert_eq!(
        universe.request_age_histogram().done().mean,
        Some(total as f64 / cells.len() as f64)
    );
    assert_eq!(universe.ages().done().total, total);
}
