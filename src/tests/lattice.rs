//! The hexagonal lattice: where cells lie, what the pointer finds and what is drawn.

use proptest::prelude::*;

use super::picture::{PLAIN, age, pixel, shoot};
use super::support::*;
use crate::life::Lattice::Hexagonal;
use crate::life::rule::{Block, Neighbourhood};
use crate::life::stroke::stroke;
use crate::life::{Engine, Grid, Size, Turning};
use crate::view::{Camera, Viewport};

fn distance(from: [f64; 2], (x, y): (i64, i64)) -> f64 {
    Hexagonal.place_of([x as f64 + 0.5 - from[0], y as f64 + 0.5 - from[1]].into()).length()
}

#[test]
fn the_six_neighbours_are_the_six_nearest() {
    for offset in Block::OFFSETS {
        let is_touching = (distance([0.5, 0.5], offset) - 1.0).abs() < 1e-9;
        assert_eq!(is_touching, Neighbourhood::Hexagonal.cells().has(offset), "{offset:?}");
    }
}

#[test]
fn a_brush_of_three_covers_a_cell_and_its_neighbours() {
    let area = stroke(Size::new(9, 9).into(), Hexagonal, (4, 4), (4, 4), 3);
    assert_eq!([3, 4, 5].map(|y| area.span(y)), [3..5, 3..6, 4..6]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_position_belongs_to_the_nearest_cell(position in [-50.0..50.0, -50.0..50.0]) {
        let (x, y) = Hexagonal.cell_at(position.into());
        let gap = |(dx, dy): (i64, i64)| distance(position, (x + dx, y + dy));
        prop_assert!(Block::OFFSETS.into_iter().all(|offset| gap((0, 0)) <= gap(offset)));
    }

    #[test]
    fn a_turned_pattern_evolves_into_the_turned_result(
        cells in prop::collection::vec((-3..4i64, -3..4i64), 5..20),
        turning in 0..3usize,
    ) {
        let turning = [Turning::Clockwise, Turning::LeftRight, Turning::TopBottom][turning];
        let turned = |cells: Vec<(i64, i64)>| {
            Vec::from_iter(cells.into_iter().map(|cell| turning.apply(Hexagonal, cell)))
        };
        let evolved = |cells: Vec<(i64, i64)>| {
            let mut grid = Grid::with_setup(under("B2/S34H:P40,40"), 0).unwrap();
            cells.into_iter().for_each(|(x, y)| grid.set_alive((x + 20) as u32, (y + 20) as u32));
            grid.run(3);
            Vec::from_iter(state(&grid).live_cells().map(|(x, y)| (i64::from(x) - 20, i64::from(y) - 20)))
        };
        let mut expected = turned(evolved(cells.clone()));
        expected.sort_by_key(|&(x, y)| (y, x));
        prop_assert_eq!(evolved(turned(cells)), expected);
    }
}

#[test]
fn each_pixel_shows_the_cell_that_the_pointer_would_find_there() {
    let (grid, universe) = both_engines(under("B2/S34H:T40,40"), 0.5);
    let (camera, canvas) =
        (Camera { centre: [20.3, 19.6].into(), pixels_per_cell: 17.0 }, Size::new(160, 120));
    let image =
        shoot(&universe, age(1), PLAIN, camera.centre.into(), camera.pixels_per_cell, canvas);
    let viewport = Viewport { camera, canvas, lattice: grid.setup().rule.lattice() };
    let mut checked = 0;
    for (x, y) in canvas.rect().positions() {
        let cell_near = |(dx, dy): (i64, i64)| {
            let pixel = [f64::from(x) + 0.5 + dx as f64, f64::from(y) + 0.5 + dy as f64];
            Hexagonal.cell_at(viewport.cell_from_pixel(pixel.into()))
        };
        // A pixel on an edge is a blend.
        let cell = cell_near((0, 0));
        if Block::OFFSETS.into_iter().all(|offset| cell_near(offset) == cell) {
            assert_eq!(pixel(&image, x, y)[0] > 128, grid.is_alive(cell.0 as u32, cell.1 as u32));
            checked += 1;
        }
    }
    assert!(checked > canvas.cells() / 2);
}
