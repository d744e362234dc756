//! Rendered pixels against counts on the CPU.

use proptest::prelude::*;

use super::support::*;
use crate::formats::image::Image;
use crate::life::{Edit, Engine, Grid, Pattern, Rect, Setup, Size, Topology};
use crate::render::{OFFSCREEN_FORMAT, Picture, TilePainter, WholePicture};
use crate::sim::Universe;
use crate::view::palette::BACKGROUND;
use crate::view::{
    Camera, Look, Palette, Range, Scheme, SteadyRange, Style, Survey, View, Viewport, Zoom,
};

const PLAIN: Style =
    Style { palette: Palette::Ember, stretch: false, calm: false, copies: true, grid: false };

fn density(block: u32) -> Scheme {
    Scheme { block, by_age: false }
}

fn age(block: u32) -> Scheme {
    Scheme { block, by_age: true }
}

fn shoot(
    universe: &Universe,
    scheme: Scheme,
    style: Style,
    centre: [f64; 2],
    pixels_per_cell: f64,
    canvas: Size,
) -> Image {
    let viewport = Viewport { camera: Camera { centre, pixels_per_cell }, canvas };
    let mut picture = Picture::new(universe.gpu(), OFFSCREEN_FORMAT);
    let frame = picture.surveyed_frame(universe, View { viewport, scheme, style }, 0.0).done();
    frame.capture(viewport, |_| {}).unwrap().done()
}

fn pixel(image: &Image, x: u32, y: u32) -> [u8; 4] {
    image.pixels[(y * image.size.width + x) as usize]
}

#[track_caller]
fn assert_colour(found: [u8; 4], expected: [u8; 3]) {
    assert!(
        found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2),
        "{found:?} is not {expected:?}"
    );
}

/// The ages of the live cells in a block, and how many cells it has.
fn block_ages(grid: &Grid, block: u32, (column, row): (u32, u32)) -> (Vec<f64>, f64) {
    let (x, y, block) = (i64::from(column * block), i64::from(row * block), i64::from(block));
    let rect = grid.setup().size.clip((x, y), (x + block, y + block));
    (
        rect.positions().map(|(x, y)| grid.age(x, y).into()).filter(|&age| age > 0.0).collect(),
        rect.size().cells() as f64,
    )
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn blocks_show_their_exact_count_and_mean_age(
        (size, _) in shapes(),
        limits in cramped_limits(),
        block in prop_oneof![1..17u32, 1..300u32],
        pixels in 1..4u32, shape in 0..2usize,
    ) {
        let mut grid = soup_grid(Setup::classic(size), 0.4);
        grid.run(6);
        let universe = upload(gpus()[shape], &grid, limits);
        let blocks = Rect::new(0, 0, size.width.div_ceil(block), size.height.div_ceil(block));
        let counts: Vec<u32> = blocks.positions().map(|at| block_ages(&grid, block, at).0.len() as u32).collect();
        prop_assert_eq!(TilePainter::new(universe.gpu()).request_counts(&universe, block).unwrap().done(), counts);

        let whole = |scheme| WholePicture::new(&universe, scheme, PLAIN, pixels).image(&universe, Range::FULL).done();
        let (density, age) = (whole(density(block)), whole(age(block)));
        prop_assert_eq!(density.size, Size::new(blocks.width * pixels, blocks.height * pixels));
        for (x, y) in density.size.rect().positions() {
            let (ages, cells) = block_ages(&grid, block, (x / pixels, y / pixels));
            let count = ages.len() as f64;
            assert_colour(pixel(&density, x, y), Palette::Ember.colour(false, count / cells));
            if ages.is_empty() {
                assert_colour(pixel(&age, x, y), BACKGROUND);
            } else if block <= 16 {
                assert_colour(pixel(&age, x, y), Palette::Ember.colour(true, (ages.iter().sum::<f64>() / count).log2() / 15.0));
            }
        }
    }
}

#[test]
fn five_by_five_blocks_have_26_colours_stretched_or_not() {
    let mut universe = universe(classic(130, 5));
    let cells =
        (0..26).flat_map(|count| (0..count).map(move |cell| (count * 5 + cell % 5, cell / 5)));
    universe
        .change(&Edit::Paste { pattern: Pattern::from_cells(cells).unwrap().into(), at: (5, 0) });
    let mut picture = WholePicture::new(&universe, density(5), PLAIN, 1);
    for range in [Range::FULL, picture.survey(&universe).done().range(0.0)] {
        let mut colours = picture.image(&universe, range).done().pixels;
        colours.dedup();
        assert_eq!(colours.len(), 26);
    }
}

#[test]
fn the_camera_shows_the_same_blocks() {
    let (grid, universe) = twins(classic(210, 140), 0.4);
    let image = shoot(&universe, density(7), PLAIN, [105.0, 70.0], 3.0 / 7.0, Size::new(90, 60));
    for (x, y) in image.size.rect().positions() {
        assert_colour(
            pixel(&image, x, y),
            Palette::Ember
                .colour(false, block_ages(&grid, 7, (x / 3, y / 3)).0.len() as f64 / 49.0),
        );
    }
}

#[test]
fn the_far_corner_of_a_huge_universe_is_as_sharp_as_the_near() {
    let mut universe = universe(Setup { ages: false, ..classic(1_000_000, 8) });
    let style = Style { copies: false, ..PLAIN };
    let [near, far] = [10, 999_990].map(|x| {
        universe.change(&Edit::Paste {
            pattern: Pattern::from_cells([(0, 0), (1, 1)]).unwrap().into(),
            at: (x, 3),
        });
        shoot(&universe, age(1), style, [f64::from(x) + 0.37, 4.0], 37.0, Size::new(128, 100))
    });
    assert!(near == far && near.pixels.iter().any(|pixel| pixel[0] > 200));
}

#[test]
fn copies_beyond_the_edges_follow_the_join() {
    for topology in [
        Topology::Torus { shift_x: 5, shift_y: 0 },
        Topology::KLEIN,
        Topology::CrossSurface,
        Topology::Sphere,
        Topology::Plane,
    ] {
        let setup = Setup { topology, ..classic(16, 16) };
        let (grid, universe) = twins(setup, 0.3);
        let image = shoot(&universe, age(1), PLAIN, [8.0, 8.0], 1.0, Size::new(48, 48));
        for (x, y) in image.size.rect().positions() {
            let (cell_x, cell_y) = (i64::from(x) - 16, i64::from(y) - 16);
            let alive = topology
                .source(setup.size, cell_x, cell_y)
                .is_some_and(|(x, y)| grid.is_alive(x, y));
            let red = pixel(&image, x, y)[0];
            assert_eq!(
                (red > 60, red > 200),
                (alive, alive && setup.size.contains(cell_x, cell_y)),
                "{topology:?} at {x}, {y}"
            );
        }
    }
}

#[test]
fn a_calm_blinker_does_not_strobe() {
    let mut universe = universe(classic(5, 5));
    universe.change(&Edit::Paste {
        pattern: Pattern::from_cells([(0, 0), (1, 0), (2, 0)]).unwrap().into(),
        at: (1, 2),
    });
    let tips = [1, 2].map(|_| {
        universe.run(1);
        let image = shoot(
            &universe,
            age(1),
            Style { calm: true, ..PLAIN },
            [2.5, 2.5],
            1.0,
            Size::new(5, 5),
        );
        [pixel(&image, 1, 2), pixel(&image, 2, 1)]
    });
    assert!(
        tips.as_flattened().iter().all(|&tip| tip == tips[0][0] && (100..150).contains(&tip[0]))
    );
}

#[test]
fn auto_changes_from_age_to_density_with_the_zoom() {
    let (size, canvas) = (Size::new(4096, 4096), Size::new(800, 600));
    let scheme = |zoom| {
        Look::default()
            .scheme(Viewport { camera: Camera::centred(zoom, size, canvas), canvas }, true)
    };
    let schemes = [Zoom::Close, Zoom::Pixel, Zoom::Blocks, Zoom::Fit]
        .map(scheme)
        .map(|scheme| (scheme.block, scheme.by_age));
    assert_eq!(schemes, [(1, true), (1, true), (5, false), (22, false)]);
}

#[test]
fn a_uniform_density_takes_a_middle_colour() {
    let mut bins = vec![0; 1024];
    bins[512] = 1000;
    let range = Survey { scheme: Scheme { block: 300, by_age: false }, bins }.range(0.0);
    assert!((0.4..0.7).contains(&range.position_of(0.25)));
}

#[test]
fn the_range_follows_a_jump_gradually() {
    let survey = |bin: usize| {
        let mut bins = vec![0; 1024];
        (bins[0], bins[bin]) = (100, 100);
        Survey { scheme: Scheme { block: 16, by_age: false }, bins }
    };
    let mut steady = SteadyRange::default();
    steady.aim(&survey(255));
    assert_eq!(steady.get().unwrap().high, 0.0625);
    steady.aim(&survey(1023));
    steady.advance(1.0 / 60.0);
    assert!(steady.get().unwrap().high < 0.11);
    while steady.advance(1.0 / 60.0) {}
    assert!(steady.get().unwrap().high > 0.98);
}

#[test]
fn a_block_far_larger_than_the_universe_costs_only_the_universe() {
    let universe = soup_universe(classic(32, 32), 1.0);
    let (block, canvas) = (16_384, Size::new(4096, 16));
    let image = shoot(&universe, density(block), PLAIN, [16.0; 2], 1.0 / f64::from(block), canvas);
    assert_eq!(image.size, canvas);
    assert!(image.pixels.iter().any(|pixel| pixel[0] > 80));
}
