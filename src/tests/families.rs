//! Isotropic, hexagonal, von Neumann, MAP and Generations rules, against Golly and the CPU reference.

use proptest::prelude::*;

use super::kernels::{batches, check_against_reference, check_tallies_and_lens};
use super::picture::{PLAIN, age, assert_colour, pixel, shoot};
use super::rules::any_rule;
use super::support::*;
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::gpu::KernelShape;
use crate::life::{Chances, Engine, Grid, Patch, Setup, Size, Work};
use crate::view::Palette;
use crate::view::palette::BACKGROUND;

/// Seven kinds of rule take turns with eight joins, so every fifth case still covers them all.
fn check_golly_cases<E: Engine>(every: usize, make: impl Fn(&Grid) -> E) {
    let cases = table("rules/cases.tsv");
    assert_eq!(cases.len(), 56);
    for case in cases.into_iter().step_by(every) {
        let read = |name: &str| load(&std::fs::read(fixture("rules").join(name)).unwrap()).unwrap();
        let mut engine = make(&read(&case[4]));
        engine.run(case[2].parse().unwrap());
        assert_eq!(engine.totals().done().population.to_string(), case[3], "{}", case[0]);
        let (found, expected) = (state(&engine), state(&read(&case[5])));
        assert!((found.bits, found.dying) == (expected.bits, expected.dying), "{}", case[0]);
    }
}

#[test]
fn the_reference_matches_golly_under_every_kind_of_rule() {
    check_golly_cases(1, Grid::clone);
}

#[test]
fn the_kernels_match_golly_under_every_kind_of_rule() {
    for (gpu, every) in gpus().into_iter().zip([1, 5]) {
        check_golly_cases(every, |grid| upload(gpu, grid, real_limits()));
    }
}

proptest! {
    // Each case compiles kernels of its own.
    #![proptest_config(seeded(24))]

    #[test]
    fn any_table_with_any_states_equals_the_reference(
        rule in any_rule(),
        setup in setups(),
        limits in cramped_limits(),
        batches in batches(),
        shape in prop::sample::select(vec![KernelShape::Software, KernelShape::Hardware]),
    ) {
        check_against_reference(gpu_for_many_cases(shape), Setup { rule, ..setup }, limits, 65_530, &batches);
    }
}

#[test]
fn a_deep_pass_is_taken_only_where_the_join_leaves_the_rule_as_it_is() {
    let software = shaped_gpu(KernelShape::Software);
    for (rule, depth) in [
        ("B3/S2-i34q:S379", 16),
        ("B2/S34H:T150+7,45", 16),
        ("B2/S34H:P150,45", 16),
        ("B2/S34H:K150*,45", 1),
        ("B2/S34H:C150,45", 1),
        ("B2/S34H:S70", 1),
    ] {
        let setup = Setup { ages: false, ..under(rule) };
        assert_eq!(upload(software, &soup_grid(setup, 0.0), real_limits()).pass_depth(99), depth);
        check_against_reference(software, setup, real_limits(), 0, &[(17, 0)]);
    }
}

#[test]
fn tallies_and_the_lens_follow_the_rule_in_force() {
    let chances = Chances { death: 0.3, onset: 1, full: 4, birth: 0.04 };
    let rules = ["345/2/4:C141,37", "12/2/7H:K141,37*", "B2/S013V:P141,37", "B2-a/S12:S37"];
    for (rule, gpu) in rules.into_iter().zip(gpus().into_iter().cycle()) {
        check_tallies_and_lens(gpu, Setup { chances, ..under(rule) }, real_limits());
    }
}

#[test]
fn a_fingerprint_tells_dying_states_apart() {
    let fingerprints = [0, 2, 3].map(|state| {
        let mut universe = universe(under("345/2/4:T9,9"));
        let mut patch = Patch::empty(Size::new(9, 9).rect(), false);
        patch.set_alive(1, 1, 1);
        if state > 0 {
            patch.set_dying(4, 4, state);
        }
        universe.add(&patch).done();
        universe.totals().done().fingerprint
    });
    assert_eq!(std::collections::HashSet::from(fingerprints).len(), 3);
}

#[test]
fn a_change_of_states_keeps_the_cells_that_the_new_rule_has() {
    let mut grid = soup_grid(under("345/2/4:T141,37"), 0.3);
    grid.run(6);
    let mut universe = upload(gpu(), &grid, real_limits());
    for rule in ["12/2/7H", "/2/3", "B3/S23", "345/2/4"] {
        grid.set_rule(rule).unwrap();
        universe = universe.resized(*grid.setup(), (0, 0), &Work::default()).done();
        assert_same(&grid, &universe);
        grid.run(3);
        universe.run(3);
    }
}

#[test]
fn a_dying_cell_fades_with_each_state() {
    let mut patch = Patch::empty(Size::new(8, 1).rect(), false);
    patch.set_alive(1, 0, 1);
    (2..7).for_each(|state| patch.set_dying(state.into(), 0, state));
    let mut grid = Grid::with_setup(under("12/2/7:P8,1"), 0).unwrap();
    grid.add(&patch).done();
    for gpu in gpus() {
        let universe = upload(gpu, &grid, real_limits());
        let image = shoot(&universe, age(1), PLAIN, [4.0, 0.5], 1.0, Size::new(8, 1));
        assert_colour(pixel(&image, 0, 0), BACKGROUND);
        assert_colour(pixel(&image, 1, 0), Palette::Ember.colour(true, 0.0));
        let light = |x: u32| pixel(&image, x, 0)[..3].iter().copied().map(u32::from).sum::<u32>();
        assert!((1..7).all(|x| light(x) > light(x + 1)), "{:?}", image.pixels);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn rle_and_snapshots_hold_every_rule_and_state(rule in any_rule(), setup in setups(), generations in 0..40u64) {
        let mut grid = soup_grid(Setup { rule, ..setup }, 0.3);
        grid.run(generations);
        let back = |format| load(&written(format, &grid, &Extras::default())).unwrap();
        prop_assert!(back(OutputFormat::Snapshot) == grid);
        let rle = back(OutputFormat::Rle);
        prop_assert_eq!(rle.setup().rule_with_suffix(), grid.setup().rule_with_suffix());
        prop_assert!(setup.size.rect().positions().all(|(x, y)| rle.state(x, y) == grid.state(x, y)));
    }
}

#[test]
fn mcell_gives_its_states_and_rle_counts_them_past_x() {
    let states = |text: &str| {
        let patch = state(&load(text.as_bytes()).unwrap());
        let occupied = patch.bounds().unwrap().positions();
        occupied.map(|(x, y)| patch.state(x, y)).collect::<Vec<_>>()
    };
    assert_eq!(states("#MCell 4.00\n#GAME Generations\n#RULE 345/2/4\n#L A.2BC"), [1, 0, 2, 2, 3]);
    assert_eq!(states("#MCell 4.00\n#GAME Generations\n#RULE 345/2/60\n#L XaAbA"), [24, 25, 49]);
    assert_eq!(states("x = 4, y = 1, rule = 345/2/256\nX2pAyO!"), [24, 25, 25, 255]);
}
