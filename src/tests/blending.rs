//! Smoothing, afterglow and the activity view, against the same sums on the CPU.

use proptest::prelude::*;

use super::picture::{PLAIN, age, assert_colour, block_ages, density, pixel};
use super::support::*;
use crate::formats::image::Image;
use crate::life::{Edit, Grid, Rect, Setup, Size, Topology};
use crate::render::{OFFSCREEN_FORMAT, Picture};
use crate::scene::library;
use crate::sim::Universe;
use crate::view::palette::{BACKGROUND, TRAIL};
use crate::view::{Camera, Palette, Quantity, Scheme, Style, View, Viewport};

/// One pixel a block, with block `corner` at the top left.
fn shoot(
    picture: &mut Picture,
    universe: &Universe,
    scheme: Scheme,
    style: Style,
    corner: [i32; 2],
    canvas: Size,
) -> Image {
    let block = f64::from(scheme.block);
    let centre =
        [0, 1].map(|axis| (f64::from(corner[axis]) + canvas.rect().middle()[axis]) * block);
    let camera = Camera { centre: centre.into(), pixels_per_cell: 1.0 / block };
    let viewport = Viewport { camera, canvas, lattice: universe.setup().rule.lattice() };
    let frame = picture.surveyed_frame(universe, View::flat(viewport, scheme, style), 0.0).done();
    frame.with_whole_blocks().capture(viewport, |_| {}).unwrap().done()
}

fn new_picture(universe: &Universe) -> Picture {
    Picture::new(universe.gpu(), OFFSCREEN_FORMAT)
}

fn share_alive(grid: &Grid, block: u32, at: (u32, u32)) -> f64 {
    let (ages, cells) = block_ages(grid, block, at);
    ages.len() as f64 / cells
}

fn with_pattern(name: &str, setup: Setup, at: (i64, i64)) -> Universe {
    let mut universe = universe(setup);
    universe.change(&Edit::Paste {
        pattern: library::find(name).unwrap().pattern().unwrap().into(),
        at,
    });
    universe
}

#[test]
fn smoothing_is_a_gaussian_that_reaches_across_the_joins() {
    for (gpu, topology) in gpus().into_iter().zip([Topology::KLEIN, Topology::Plane]) {
        let (blocks, setup) = (Size::new(37, 41), Setup { topology, ..classic(37 * 5, 41 * 5) });
        let mut grid = soup_grid(setup, 0.4);
        grid.run(9);
        let universe = upload(gpu, &grid, real_limits());
        let style = Style { smooth: true, copies: false, ..PLAIN };
        let image =
            shoot(&mut new_picture(&universe), &universe, density(5), style, [0; 2], blocks);
        let weight = |blocks: i64| (-(blocks * blocks) as f64 / (2.0 * 1.5 * 1.5)).exp();
        let total: f64 = (-4..=4).map(weight).sum();
        for (x, y) in blocks.rect().positions() {
            let weighed = |(dx, dy): (i64, i64)| {
                let source = topology.source(blocks, i64::from(x) + dx, i64::from(y) + dy)?;
                Some(share_alive(&grid, 5, source) * weight(dx) * weight(dy) / total / total)
            };
            let share =
                (-4..=4).flat_map(|dx| (-4..=4).map(move |dy| (dx, dy))).filter_map(weighed).sum();
            assert_colour(pixel(&image, x, y), Palette::Ember.colour(false, share));
        }
    }
}

#[test]
fn an_afterglow_is_a_mean_over_time_that_stays_with_its_cells_as_the_camera_moves() {
    for gpu in gpus() {
        let mut grid = soup_grid(classic(160, 160), 0.4);
        let (mut universe, canvas) = (upload(gpu, &grid, real_limits()), Size::new(20, 20));
        let (mut picture, style) = (new_picture(&universe), Style { afterglow: 10, ..PLAIN });
        // The generation, the weight and the corner of each picture so far.
        let mut taken: Vec<(Grid, f64, [i32; 2])> = Vec::new();
        for (generations, corner) in
            [(0, [2, 2]), (1, [2, 2]), (7, [5, 3]), (0, [6, 3]), (3, [9, 8])]
        {
            grid.run(generations);
            universe.run(generations);
            let decay = (-(generations as f64) / 10.0).exp();
            taken.iter_mut().for_each(|(_, weight, _)| *weight *= decay);
            taken.push((
                grid.clone(),
                1.0 - if taken.is_empty() { (-0.1f64).exp() } else { decay },
                corner,
            ));
            let image = shoot(&mut picture, &universe, density(4), style, corner, canvas);
            for (x, y) in canvas.rect().positions() {
                let block = (x + corner[0] as u32, y + corner[1] as u32);
                // Tiles reach one block before the canvas, and two beyond.
                let had_it = |[left, top]: [i32; 2]| {
                    [block.0 as i32 - left, block.1 as i32 - top]
                        .iter()
                        .all(|offset| (-1..22).contains(offset))
                };
                let seen = || taken.iter().rev().take_while(|&&(.., corner)| had_it(corner));
                let total: f64 = seen().map(|(_, weight, _)| weight).sum();
                let mean = seen()
                    .map(|(grid, weight, _)| share_alive(grid, 4, block) * weight / total)
                    .sum();
                assert_colour(
                    pixel(&image, x, y),
                    Palette::Ember.colour(
                        false,
                        if total > 0.0 { mean } else { share_alive(&grid, 4, block) },
                    ),
                );
            }
        }
    }
}

#[test]
fn an_edit_shows_at_once_through_an_afterglow_and_a_slider_leaves_it_alone() {
    let mut universe = soup_universe(classic(64, 64), 0.4);
    let (mut picture, style) =
        (new_picture(&universe), Style { afterglow: 500, smooth: true, ..PLAIN });
    let mut look = |universe: &Universe| {
        shoot(&mut picture, universe, density(4), style, [0; 2], Size::new(16, 16))
    };
    look(&universe);
    universe.run(20);
    let glowing = look(&universe);
    universe.set_laws(Setup { seed: 5, ..*universe.setup() }).unwrap();
    assert!(look(&universe) == glowing);
    universe.change(&Edit::clear(Rect::new(0, 0, 64, 64)));
    look(&universe)
        .pixels
        .into_iter()
        .for_each(|colour| assert_colour(colour, Palette::Ember.colour(false, 0.0)));
}

#[test]
fn close_up_the_living_stay_crisp_and_the_dead_leave_a_dark_trail() {
    let mut universe = with_pattern("Blinker", classic(9, 9), (3, 4));
    let (mut picture, style) =
        (new_picture(&universe), Style { afterglow: 500, smooth: true, ..PLAIN });
    shoot(&mut picture, &universe, age(1), style, [0; 2], Size::new(9, 9));
    universe.run(1);
    let image = shoot(&mut picture, &universe, age(1), style, [0; 2], Size::new(9, 9));
    for ((x, y), colour) in
        [((4, 3), Palette::Ember.colour(true, 0.0)), ((3, 4), TRAIL), ((3, 3), BACKGROUND)]
    {
        assert_colour(pixel(&image, x, y), colour);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn activity_is_what_the_rule_will_have_killed_in_two_generations(
        (size, topology) in shapes(),
        limits in cramped_limits(),
        rule in rules(),
        block in prop_oneof![1..3u32, 1..70u32],
        is_hardware in prop::bool::weighted(0.1),
    ) {
        prop_assume!(size.width.min(size.height) >= 2);
        let mut grid = soup_grid(Setup { topology, rule, ..Setup::classic(size) }, 0.4);
        grid.run(3);
        let (universe, mut later) = (upload(gpus()[usize::from(is_hardware)], &grid, limits), grid.clone());
        later.run(2);
        let (blocks, scheme) = (Size::new(size.width.div_ceil(block), size.height.div_ceil(block)), Scheme { block, quantity: Quantity::Activity });
        let image = shoot(&mut new_picture(&universe), &universe, scheme, PLAIN, [0; 2], blocks);
        for (column, row) in blocks.rect().positions() {
            let corner = |offset: u32| (((column + offset) * block).into(), ((row + offset) * block).into());
            let cells = size.clip(corner(0), corner(1));
            let worth = |(x, y)| match (grid.is_alive(x, y), later.is_alive(x, y)) {
                (false, _) => 0.0,
                (true, false) => 1.0,
                (true, true) => if block == 1 { 0.13 } else { 0.015 },
            };
            let share = cells.positions().map(worth).sum::<f64>() / cells.size().cells() as f64;
            assert_colour(pixel(&image, column, row), Palette::Ember.colour(false, share));
        }
    }
}

#[test]
fn in_the_activity_view_a_glider_leaves_a_trail_and_a_blinker_fades() {
    let mut universe = with_pattern("Glider", classic(40, 40), (2, 2));
    universe.change(&Edit::Paste {
        pattern: library::find("Blinker").unwrap().pattern().unwrap().into(),
        at: (30, 5),
    });
    let (mut picture, scheme) =
        (new_picture(&universe), Scheme { block: 1, quantity: Quantity::Activity });
    let mut look = || {
        universe.run(1);
        shoot(&mut picture, &universe, scheme, PLAIN, [0; 2], Size::new(40, 40))
    };
    let image = std::iter::repeat_with(&mut look).nth(40).unwrap();
    let brightest =
        |rect: Rect| rect.positions().map(|(x, y)| pixel(&image, x, y)[0]).max().unwrap();
    let [glider, trail, blinker] =
        [Rect::new(11, 11, 6, 6), Rect::new(4, 4, 3, 3), Rect::new(28, 2, 8, 8)].map(brightest);
    assert!(
        glider > 240 && (70..200).contains(&trail) && (10..50).contains(&blinker),
        "{glider} {trail} {blinker}"
    );
}
