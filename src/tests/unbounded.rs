//! An unbounded universe has one history, whichever arenas hold it.

use proptest::prelude::*;

use super::support::*;
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::gpu::{GpuOptions, KernelShape};
use crate::life::random::Key;
use crate::life::sprinkle::sprinkle;
use crate::life::{
    Cell, Chances, Edit, Engine, ErrorKind, Grid, Setup, Size, Soup, Topology, Work, Zone,
};
use crate::options::{Options, UniverseOptions};
use crate::render::{OFFSCREEN_FORMAT, Picture};
use crate::sim::Universe;
use crate::view::{Camera, Quantity, Scheme, Style, View, Viewport};

const AGING: Chances = Chances { death: 0.05, onset: 3, full: 12, birth: 0.0 };

fn soup_at(corner: Cell, setup: &Setup, landscape: bool) -> Edit {
    let soup = Soup { key: Key::for_edit(setup.seed, 0), density: 0.4, landscape };
    Edit::fill(setup.space().clip(Zone::at(corner, Size::new(24, 24)).kept_in(setup.space())), soup)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn both_engines_agree_though_they_move_at_other_times(
        rule in prop::sample::select(vec!["B3/S23", "B3/S23:T0,30", "B3/S23:P40,0", "B3/S23:T33,0", "345/2/4"]),
        corner in prop_oneof![(-300..300i64, -300..300i64), Just((-1 << 40, (1 << 32) - 9))],
        is_aging in any::<bool>(),
        landscape in any::<bool>(),
        limits in cramped_limits(),
        shape in prop::sample::select(vec![KernelShape::Software, KernelShape::Software, KernelShape::Hardware]),
        seed in any::<u64>(),
    ) {
        let chances = if is_aging { AGING } else { Chances::default() };
        let setup = Setup { chances, seed, ..unbounded(rule) };
        let mut grid = Grid::with_setup(setup, 0).unwrap();
        let mut universe = Universe::with_limits(gpu_for_many_cases(shape), setup, 0, limits).done();
        // The second soup lies beyond the first arena, so the first soup has to move with its ages.
        for offset in [0, -700] {
            let edit = soup_at((corner.0 + offset, corner.1 + if rule.ends_with(",0") { offset } else { 0 }), &setup, landscape);
            grid.change(&edit);
            universe.change(&edit);
            grid.run(19);
            universe.run(19);
            prop_assert!(life(&grid) == life(&universe));
            prop_assert_eq!(grid.totals().done(), universe.totals().done());
        }
    }
}

#[test]
fn it_is_what_a_plane_would_be_if_that_were_large_enough() {
    let patterns = [("R-pentomino", (60, 60)), ("Lightweight spaceship", (100, 20))];
    let mut walled =
        with_patterns(Setup { topology: Topology::Plane, ..classic(200, 130) }, &patterns);
    let mut open = with_patterns(unbounded("B3/S23"), &patterns);
    walled.run(130);
    open.run(130);
    assert!(life(&walled) == life(&open));
}

#[test]
fn life_at_the_speed_of_light_never_meets_an_edge() {
    // Under Seeds these four cells fly north at one cell a generation.
    let ship = [(1, 0), (2, 0), (0, 1), (3, 1)];
    let mut universe = universe(Setup { ages: false, ..unbounded("B2/S") });
    universe.change(&Edit::Paste {
        pattern: crate::life::Pattern::from_cells(ship).unwrap().into(),
        at: (0, 0),
    });
    universe.run(3001);
    let expected = ship.map(|(x, y)| (i64::from(x), i64::from(y) - 3001));
    assert!(
        life(&universe).len() == 4
            && expected.iter().all(|cell| life(&universe).contains_key(cell))
    );
}

#[test]
fn a_lone_glider_keeps_its_ages_and_needs_no_more_memory_as_it_goes() {
    let mut universe = universe(unbounded("B3/S23"));
    universe.change(&paste("Glider", (0, 0)));
    universe.run(8);
    let (start, bytes) = (life(&universe), universe.layout().bytes());
    universe.run(40_000);
    let moved = start.into_iter().map(|((x, y), cell)| ((x + 10_000, y + 10_000), cell));
    assert!(life(&universe).into_iter().eq(moved));
    assert!(universe.layout().bytes() < 2 * bytes);
}

#[test]
fn at_the_end_of_memory_it_stops_whole() {
    let gpu = private_gpu(GpuOptions { memory_bytes: Some(3 << 20), ..GpuOptions::default() });
    let setup = Setup { ages: false, ..unbounded("B3/S23") };
    let [mut cramped, mut roomy] = [Universe::new(&gpu, setup, 0).done(), universe(setup)];
    cramped.change(&paste("R-pentomino", (0, 0)));
    roomy.change(&paste("R-pentomino", (0, 0)));
    let refusal = crate::block_on(cramped.advance(100_000, &Work::default())).unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::OutOfMemory && refusal.to_string().contains("cannot grow")
    );
    roomy.run(cramped.generation());
    assert!(cramped.generation() > 3000 && life(&cramped) == life(&roomy));
}

#[test]
fn random_cells_may_be_added_far_beyond_the_arena() {
    let mut universe = universe(unbounded("B3/S23"));
    universe.change(&paste("Block", (0, 0)));
    let zone = Zone::spanning([[-2000, 2], [0, 2]]);
    let all_the_rest =
        sprinkle(&universe, zone, 4000, Key::for_edit(1, 1), &Work::default()).done();
    universe.change(&all_the_rest);
    assert!(life(&universe).len() == 4004 && life(&universe).keys().all(|&cell| zone.has(cell)));
}

/// What `version-3-unbounded.senesce` was run from, for 60 generations.
fn fixture_start() -> Grid {
    let chances = Chances { onset: 8, ..AGING };
    with_patterns(Setup { chances, seed: 7, ..unbounded("B3/S23") }, &[("Acorn", (-1000, 300))])
}

#[test]
fn a_snapshot_resumes_exactly_and_does_not_depend_on_the_arena() {
    let saved = std::fs::read(fixture("snapshots/version-3-unbounded.senesce")).unwrap();
    let (mut unbroken, mut resumed) = (fixture_start(), load(&saved).unwrap());
    unbroken.run(60);
    assert!(life(&unbroken).len() > 20 && life(&unbroken) == life(&resumed));
    let mut plan = plan_of(&saved, &UniverseOptions::default()).unwrap();
    let mut universe = Universe::new(gpu(), plan.setup, plan.generation).done();
    plan.populate(&mut universe, &Work::default()).done();
    unbroken.run(40);
    resumed.run(40);
    universe.run(40);
    for format in OutputFormat::ALL {
        let expected = written(format, &unbroken, &Extras::default());
        assert!(written(format, &resumed, &Extras::default()) == expected, "{format:?}");
        assert!(written(format, &universe, &Extras::default()) == expected, "{format:?}");
    }
}

fn options(pairs: &[(&str, &str)]) -> UniverseOptions {
    let mut options = UniverseOptions::default();
    pairs.iter().for_each(|(name, text)| assert!(options.set(name, text).unwrap()));
    options
}

#[test]
fn a_pattern_is_unbounded_unless_something_needs_edges() {
    let spelling = |text: &str, pairs: &[(&str, &str)]| {
        plan_of(text.as_bytes(), &options(pairs))
            .map(|plan| plan.setup.rule_with_suffix().to_string())
    };
    let (glider, tube) =
        ("x = 3, y = 3\nbo$2bo$3o!", "x = 3, y = 3, rule = B3/S23:P0,9\nbo$2bo$3o!");
    for (text, pairs, expected) in [
        (glider, &[][..], "B3/S23"),
        (glider, &[("death", "0.1"), ("birth", "0")], "B3/S23"),
        (glider, &[("size", "40")], "B3/S23:T40,40"),
        (glider, &[("birth", "0.1")], "B3/S23:T1152,1152"),
        (glider, &[("topology", "plane")], "B3/S23:P1152,1152"),
        (glider, &[("rule", "B36/S23:T20,0")], "B36/S23:T20,0"),
        (tube, &[], "B3/S23:P0,9"),
        (tube, &[("birth", "0.1")], "B3/S23:P1152,9"),
        ("010\n001\n111\n", &[], "B3/S23:T3,3"),
        ("010\n001\n111\n", &[("topology", "unbounded")], "B3/S23"),
    ] {
        assert_eq!(spelling(text, pairs).as_deref(), Ok(expected), "{text:?} with {pairs:?}");
    }
    let refusal = spelling(glider, &[("topology", "unbounded"), ("birth", "0.1")]).unwrap_err();
    assert!(refusal.to_string().contains("needs a finite universe"));
}

#[test]
fn rle_keeps_its_position_on_a_plane_and_in_a_tube() {
    for (rule, first) in
        [("B3/S23", (-70, -1)), ("B3/S23:T0,9", (-70, 3)), ("B3/S23:P150,0", (5, -1))]
    {
        let text = format!("#CXRLE Pos=-70,-3\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!\n");
        let grid = load(text.as_bytes()).unwrap();
        assert_eq!(life(&grid).keys().next(), Some(&first), "{rule}");
        assert_eq!(written(OutputFormat::Rle, &grid, &Extras::default()), text.as_bytes());
    }
}

#[test]
fn no_picture_shows_where_the_arena_is() {
    let setup = unbounded("B3/S23");
    let soup = soup_at((-17, -9), &setup, false);
    let [mut near, mut wide] = [(); 2].map(|()| universe(setup));
    near.change(&soup);
    // A cell that dies at once drags the arena far to the north-west.
    wide.change(&Edit::fill(Zone::of_cell((-1500, -900)), Soup::SOLID));
    wide.change(&soup);
    near.run(5);
    wide.run(5);
    assert_ne!(near.setup().origin, wide.setup().origin);
    for (block, quantity, smooth, pixels_per_cell) in [
        (1, Quantity::Age, false, 6.0),
        (5, Quantity::Density, false, 0.05),
        (5, Quantity::Density, true, 2.0),
        (37, Quantity::Density, false, 0.02),
        (7, Quantity::Age, false, 1.0),
    ] {
        let camera = Camera { centre: [0.0; 2].into(), pixels_per_cell };
        let viewport =
            Viewport { camera, canvas: Size::new(160, 120), lattice: setup.rule.lattice() };
        let style = Style { smooth, palette: crate::view::Palette::Viridis, ..Style::default() };
        let [one, other] = [&near, &wide].map(|universe| {
            let view = View::flat(viewport, Scheme { block, quantity }, style);
            let mut picture = Picture::new(gpu(), OFFSCREEN_FORMAT);
            picture
                .surveyed_frame(universe, view, 0.0)
                .done()
                .capture(viewport, |_| {})
                .unwrap()
                .done()
        });
        assert!(
            one == other && one.pixels.iter().any(|pixel| *pixel != one.pixels[0]),
            "blocks of {block}"
        );
    }
}
