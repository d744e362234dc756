//! Edits, counts and resizing on the GPU, against the CPU reference.

use std::sync::Arc;

use proptest::prelude::*;

use super::support::*;
use crate::life::random::Key;
use crate::life::sprinkle::sprinkle;
use crate::life::stroke::stroke;
use crate::life::{
    Area, Edit, Engine, Grid, Ink, Lattice, Pattern, Rule, Setup, Size, Soup, Turning, Work,
};

type Corners = ((i64, i64), (i64, i64));

fn corners() -> impl Strategy<Value = Corners> {
    ((-20..300i64, -20..100i64), (-20..400i64, -20..150i64))
}

fn cells_of(area: &Area) -> Vec<(i64, i64)> {
    let bounds = area.bounds();
    (bounds.top..bounds.bottom).flat_map(|y| area.span(y).map(move |x| (x, y))).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn edits_and_counts_equal_the_reference(
        (size, topology) in shapes(),
        ages: bool,
        rule in prop::sample::select(vec![Rule::CONWAY, Rule::CONWAY, star_wars()]),
        limits in cramped_limits(),
        edits in prop::collection::vec((0..5, corners(), 1..40u32, 0.0..1.0, 0..3usize), 1..6),
    ) {
        let setup = Setup { topology, ages, rule, ..Setup::classic(size) };
        let mut grid = Grid::with_setup(setup, 0).unwrap();
        let mut universes = gpus().map(|gpu| upload(gpu, &grid, limits));
        for (index, (kind, (from, to), diameter, density, ink)) in (0..).zip(edits) {
            let (key, rect, ink) = (Key::for_edit(9, index), size.clip(from, to), [Ink::Add, Ink::Erase, Ink::Replace][ink]);
            let soup = Soup { key, density, landscape: kind == 1 };
            let dead = rect.positions().filter(|&(x, y)| !grid.is_alive(x, y)).count();
            let edit = match kind {
                0 | 1 => Edit::fill(size.rect(), soup),
                2 => Edit::Paint { area: Area::Zone(rect.into()), soup, ink },
                3 => Edit::Paint { area: stroke(size.into(), rule.lattice(), from, to, diameter), soup, ink },
                _ => sprinkle(&universes[0], rect.into(), (dead as f64 * density) as u64, key, &Work::default()).done(),
            };
            grid.change(&edit);
            grid.run(index % 3);
            for universe in &mut universes {
                universe.change(&edit);
                universe.run(index % 3);
                assert_same(&grid, universe);
                prop_assert!(grid.read(rect, true).done() == universe.read(rect, true).done());
                prop_assert_eq!(grid.totals().done().dying, universe.totals().done().dying);
                prop_assert_eq!(grid.row_populations(rect).done(), universe.row_populations(rect).done());
            }
        }
    }

    #[test]
    fn a_thin_stroke_has_no_gaps_and_no_bulk(from in (0..200i64, 0..200i64), to in (0..200i64, 0..200i64)) {
        let cells = cells_of(&stroke(Size::new(200, 200).into(), Lattice::Square, from, to, 1));
        prop_assert!(cells.contains(&from) && cells.contains(&to));
        let length = (from.0 - to.0).abs().max((from.1 - to.1).abs()) as usize + 1;
        prop_assert!((length..=2 * length).contains(&cells.len()));
        let mut reached = vec![from];
        while let Some(&next) = cells.iter().find(|cell| !reached.contains(cell) && reached.iter().rev().any(|near| (near.0 - cell.0).abs() <= 1 && (near.1 - cell.1).abs() <= 1)) {
            reached.push(next);
        }
        prop_assert_eq!(reached.len(), cells.len());
    }

    #[test]
    fn a_resize_keeps_cells_and_ages_centred(old in (1..300u32, 1..60u32), new in (1..300u32, 1..60u32)) {
        let mut grid = soup_grid(classic(old.0, old.1), 0.4);
        grid.run(3);
        for gpu in gpus() {
            let setup = classic(new.0, new.1);
            let shift = setup.shift_for(grid.setup().arena());
            let after = state(&upload(gpu, &grid, real_limits()).resized(setup, shift, &Work::default()).done());
            for (x, y) in after.rect.positions() {
                let from = (i64::from(x + old.0 / 2) - i64::from(new.0 / 2), i64::from(y + old.1 / 2) - i64::from(new.1 / 2));
                let expected = if grid.setup().size.contains(from.0, from.1) { grid.age(from.0 as u32, from.1 as u32) } else { 0 };
                prop_assert_eq!(after.age(x, y), expected);
            }
        }
    }
}

#[test]
fn a_wide_brush_is_round() {
    let cells =
        cells_of(&stroke(Size::new(99, 99).into(), Lattice::Square, (50, 50), (50, 50), 21));
    let disc = Size::new(99, 99)
        .rect()
        .positions()
        .filter(|&(x, y)| (f64::from(x) - 50.0).hypot(f64::from(y) - 50.0) <= 10.5);
    assert_eq!(cells, disc.map(|(x, y)| (x.into(), y.into())).collect::<Vec<(i64, i64)>>());
}

#[test]
fn a_pattern_turns_clockwise() {
    let ell = Pattern::from_cells([(0, 0), (0, 1), (0, 2), (1, 2)]).unwrap();
    let cells = |pattern: Pattern| pattern.cells().collect::<Vec<_>>();
    assert_eq!(
        cells(ell.turned(Turning::Clockwise, Lattice::Square).unwrap()),
        [(0, 0), (1, 0), (2, 0), (0, 1)]
    );
}

#[test]
fn the_far_corner_of_a_very_wide_universe_wraps() {
    let mut universe = universe(classic(1_000_001, 8));
    let pattern = Arc::new(Pattern::from_cells([(0, 0), (0, 1), (0, 2)]).unwrap());
    universe.change(&Edit::Paste { pattern, at: (1_000_000, 3) });
    universe.run(1);
    let patch = state(&universe);
    assert_eq!(patch.live_cells().collect::<Vec<_>>(), [(0, 4), (999_999, 4), (1_000_000, 4)]);
    assert_eq!(patch.age(1_000_000, 4), 2);
}

#[test]
fn the_age_histogram_equals_a_count() {
    let mut grid = soup_grid(classic(300, 70), 0.4);
    grid.run(40);
    let mut bins = [0; 15];
    state(&grid).live_cells().for_each(|(x, y)| bins[grid.age(x, y).ilog2() as usize] += 1);
    for gpu in gpus() {
        assert_eq!(upload(gpu, &grid, real_limits()).request_age_histogram().done().bins, bins);
    }
}
