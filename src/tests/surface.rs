//! The folded universe, against the joins that the engines use.

use std::f64::consts::PI;

use proptest::prelude::*;

use super::picture::{PLAIN, age};
use super::support::*;
use crate::life::topology::Motion;
use crate::life::{Lattice, Setup, Size, Topology};
use crate::render::{OFFSCREEN_FORMAT, Picture};
use crate::view::surface::{DIVISIONS, mesh, shape};
use crate::view::{Pose, View, Viewport, Zoom};

fn fitted(size: Size) -> Viewport {
    Viewport::centred(Zoom::Fit, size, Size::new(320, 200), Lattice::Square)
}

/// For each cell just outside an edge: the middle of the side that it shares with the universe,
/// and the same point as the cell that it stands for has it.
fn joined_places(size: Size, topology: Topology) -> Vec<[[f64; 2]; 2]> {
    let [width, height] = [size.width, size.height].map(f64::from);
    let across = (0..size.width)
        .map(|x| f64::from(x) + 0.5)
        .flat_map(|x| [([x, 0.0], [0.0, -1.0]), ([x, height], [0.0, 1.0])]);
    let down = (0..size.height)
        .map(|y| f64::from(y) + 0.5)
        .flat_map(|y| [([0.0, y], [-1.0, 0.0]), ([width, y], [1.0, 0.0])]);
    let pair = |(edge, outwards): ([f64; 2], [f64; 2])| {
        let place = [0, 1].map(|axis| edge[axis] + outwards[axis] / 2.0);
        let arrived =
            topology.carry(size, Motion { place: place.into(), velocity: outwards.into() })?;
        let source = topology.source(size, place[0].floor() as i64, place[1].floor() as i64)?;
        assert_eq!(
            arrived.place.to_array(),
            [f64::from(source.0) + 0.5, f64::from(source.1) + 0.5]
        );
        let other = [0, 1].map(|axis| arrived.place[axis] - arrived.velocity[axis] / 2.0);
        Some([edge, other].map(|[x, y]| [x / width, y / height]))
    };
    across.chain(down).filter_map(pair).collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_pair_of_joined_cells_meets_once_the_fold_is_complete((size, topology) in shapes()) {
        prop_assume!(size.width.min(size.height) >= 3);
        let (closed, open) = (shape(size, topology, 1.0), shape(size, topology, 0.0));
        let (places, scale) = (joined_places(size, topology), f64::from(size.width.max(size.height)));
        prop_assert_eq!(places.len() as u32, if topology == Topology::Plane { 0 } else { 2 * (size.width + size.height) });
        for [here, there] in places {
            prop_assert!(closed(here).distance(closed(there)) < scale * 1e-5, "{here:?} and {there:?}");
            prop_assert!(open(here).distance(open(there)) > 0.5);
        }
    }

    #[test]
    fn the_mesh_starts_on_the_flat_picture_and_folds_without_a_tear_or_a_jump((size, topology) in shapes(), fold in 0.0..0.998) {
        prop_assume!(size.width.min(size.height) >= 20);
        let viewport = fitted(size);
        let at = |fold: f64| mesh(size, topology, Pose { fold, turn: [0.0; 2].into() }, viewport);
        for vertex in at(0.0) {
            let cell = [vertex.place[0] * f64::from(size.width), vertex.place[1] * f64::from(size.height)];
            prop_assert!(vertex.pixel.distance(viewport.pixel_from_cell(cell.into())) < 0.01);
        }
        let (now, next) = (at(fold), at(fold + 0.002));
        prop_assert!(now.iter().zip(&next).all(|(now, next)| now.pixel.distance(next.pixel) < 6.0 && (0.5..1.5).contains(&now.distance)));
        for row in now.chunks(DIVISIONS as usize + 1) {
            prop_assert!(row.windows(2).all(|pair| pair[0].pixel.distance(pair[1].pixel) < 40.0));
        }
    }
}

#[test]
fn the_folded_universe_is_drawn_alive_and_can_be_turned() {
    for (gpu, topology) in gpus().into_iter().zip([Topology::TORUS, Topology::Sphere]) {
        let grid = soup_grid(Setup { topology, ..classic(24, 24) }, 0.5);
        let (universe, viewport) = (upload(gpu, &grid, real_limits()), fitted(Size::new(24, 24)));
        let mut picture = Picture::new(gpu, OFFSCREEN_FORMAT);
        let [front, back] = [0.0, PI].map(|yaw| {
            let view = View {
                surface: Some(Pose { fold: 1.0, turn: [yaw, 0.0].into() }),
                ..View::flat(viewport, age(1), PLAIN)
            };
            picture
                .surveyed_frame(&universe, view, 0.0)
                .done()
                .capture(viewport, |_| {})
                .unwrap()
                .done()
        });
        for image in [&front, &back] {
            let alive = image.pixels.iter().filter(|pixel| pixel[0] > 130).count();
            assert!((4_000..30_000).contains(&alive) && image.pixels[0][0] < 8, "{alive}");
        }
        assert!(front != back);
    }
}
