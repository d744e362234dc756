//! What skipping could get wrong, against the CPU reference.

use std::sync::Arc;

use proptest::prelude::*;

use super::support::*;
use crate::gpu::{Gpu, KernelShape};
use crate::life::{
    Chances, Edit, Engine, Grid, Lattice, Pattern, Recording, Rect, Setup, Size, Topology, Turning,
};
use crate::render::TilePainter;
use crate::scene::library;
use crate::sim::layout::Limits;
use crate::sim::pacing::Pacer;
use crate::sim::{Skipping, Stride, Universe};

/// Both engines, which are told the same things.
struct Engines {
    grid: Grid,
    universe: Universe,
}

impl Engines {
    fn new(gpu: &Gpu, setup: Setup, limits: Limits, skipping: Skipping) -> Self {
        let mut universe = Universe::with_limits(gpu, setup, 0, limits).done();
        universe.set_skipping(skipping);
        Self { grid: Grid::with_setup(setup, 0).unwrap(), universe }
    }

    fn change(&mut self, edit: &Edit) {
        self.grid.change(edit);
        self.universe.change(edit);
    }

    /// As near to `at` as it fits.
    fn place(&mut self, pattern: Pattern, (x, y): (u32, u32)) {
        let (room, size) = (self.grid.setup().size, pattern.size());
        let at = (x.min(room.width - size.width), y.min(room.height - size.height));
        let at = self.grid.setup().position_of(at);
        self.change(&Edit::Paste { pattern: Arc::new(pattern), at });
    }

    fn step(&mut self, generations: u64) {
        self.grid.run(generations);
        self.universe.step(generations);
    }

    fn set_laws(&mut self, setup: Setup) {
        let mut grid = Grid::with_setup(setup, self.grid.generation()).unwrap();
        grid.add(&state(&self.grid)).done();
        self.grid = grid;
        self.universe.set_laws(setup).unwrap();
    }

    /// The totals and the picture leave out vacant sectors, so they are checked too.
    #[track_caller]
    fn check(&self) {
        assert_same(&self.grid, &self.universe);
        assert_eq!(self.universe.totals().done().population, self.grid.population());
        let blocks = TilePainter::new(self.universe.gpu())
            .request_counts(&self.universe, 100)
            .unwrap()
            .done();
        assert_eq!(blocks.into_iter().map(u64::from).sum::<u64>(), self.grid.population());
    }
}

fn named(name: &str, turns: u32) -> Pattern {
    (0..turns).fold(library::find(name).unwrap().pattern().unwrap(), |pattern, _| {
        pattern.turned(Turning::Clockwise, Lattice::Square).unwrap()
    })
}

fn setup_with(suffix: &str, ages: bool) -> Setup {
    Setup { ages, ..under(&format!("B3/S23:{suffix}")) }
}

/// Bands of about 32 rows, which no sector lines up with.
fn banded() -> Limits {
    Limits { texture_bytes: 1, ..real_limits() }
}

#[test]
fn spaceships_wake_what_lies_across_every_join_and_seam() {
    let suffixes = [
        "T260,131",
        "T260+125,131",
        "T260,131-63",
        "P260,131",
        "K260*+1,131",
        "K259,132*+1",
        "C260,131",
        "S259",
    ];
    // One at a time, so that nothing else keeps the far side awake.
    for (suffix, turns) in
        suffixes.into_iter().flat_map(|suffix| (0..4).map(move |turns| (suffix, turns)))
    {
        let mut engines =
            Engines::new(gpu(), setup_with(suffix, false), real_limits(), Skipping::Always);
        let Size { width, height } = engines.grid.setup().size;
        // The library's glider flies south-east. These cross one edge each, or a corner.
        let starts = [(width - 21, 40), (width / 2, height - 21), (18, 18), (100, 18)];
        engines.place(named("Glider", turns), starts[turns as usize]);
        let mut in_bands =
            Engines::new(gpu(), setup_with(suffix, false), banded(), Skipping::Always).universe;
        in_bands.add(&state(&engines.grid)).done();
        engines.step(100);
        in_bands.step(100);
        engines.check();
        assert_same(&engines.grid, &in_bands);
    }
}

#[derive(Clone, Debug)]
enum Move {
    Step(u64),
    /// A pass in pieces, or abandoned after the first.
    Piecemeal {
        generations: u64,
        is_finished: bool,
    },
    /// This many generations, each with its record.
    Count(u64),
    Place(&'static str, u32, (u32, u32)),
    Clear((u32, u32)),
    Slide(f64, f64),
    ChangeRule,
    Keep,
    Rewind,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let near_seams = || prop_oneof![0..20u32, 50..70u32, 110..135u32, 0..400u32];
    let position = move || (near_seams(), near_seams());
    let names = prop::sample::select(vec![
        "Glider",
        "Lightweight spaceship",
        "Blinker",
        "Pulsar",
        "Block",
        "Beacon",
        "R-pentomino",
    ]);
    let next = prop_oneof![
        8 => prop::sample::select(vec![1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 21, 32]).prop_map(Move::Step),
        2 => (prop::sample::select(vec![1, 4, 16]), any::<bool>()).prop_map(|(generations, is_finished)| Move::Piecemeal { generations, is_finished }),
        2 => prop::sample::select(vec![1, 2, 16]).prop_map(Move::Count),
        5 => (names, 0..4u32, position()).prop_map(|(name, turns, at)| Move::Place(name, turns, at)),
        1 => position().prop_map(Move::Clear),
        2 => prop::sample::select(vec![(0.0, 0.0), (0.0, 0.0), (0.3, 0.0), (0.0, 1e-4)]).prop_map(|(death, birth)| Move::Slide(death, birth)),
        1 => Just(Move::ChangeRule),
        1 => Just(Move::Keep),
        1 => Just(Move::Rewind),
    ];
    prop::collection::vec(next, 8..24)
}

fn roomy_setups() -> impl Strategy<Value = Setup> {
    let suffixes = vec![
        "T385,129",
        "T257+9,193",
        "T300,140+70",
        "P257,200",
        "K258*+1,130",
        "K130,260*",
        "C270,150",
        "S200",
        "T64,64",
        "T390,340",
    ];
    (prop::sample::select(suffixes), any::<bool>())
        .prop_map(|(suffix, ages)| setup_with(suffix, ages))
}

fn play(mut engines: Engines, moves: &[Move]) {
    let mut kept = None;
    engines.place(named("Blinker", 0), (127, 63));
    engines.place(named("Block", 0), (40, 100));
    for next in moves {
        let setup = *engines.grid.setup();
        match *next {
            Move::Step(generations) => engines.step(generations),
            Move::Piecemeal { generations, is_finished } => {
                engines.universe.step_rows(setup.size.height / 3, generations);
                while is_finished && engines.universe.is_mid_pass() {
                    engines.universe.step_rows(17, generations);
                }
                engines.grid.run(engines.universe.generation() - engines.grid.generation());
            }
            Move::Count(depth) => {
                let stride = Stride::Passes { count: 1, depth };
                for record in engines.universe.record_stride(stride, Recording::EACH).done() {
                    engines.grid.run(1);
                    assert_eq!(record.totals.population, engines.grid.population());
                }
            }
            Move::Place(name, turns, at) => engines.place(named(name, turns), at),
            Move::Clear((x, y)) => {
                let corner = (i64::from(x), i64::from(y));
                engines
                    .change(&Edit::clear(setup.size.clip(corner, (corner.0 + 70, corner.1 + 70))));
            }
            Move::Slide(death, birth) => {
                engines.set_laws(setup.with_chances(Chances { death, birth, onset: 3, full: 9 }))
            }
            Move::ChangeRule => {
                // A block is no longer still, and edges that were walls are not.
                let rule =
                    if setup.rule == crate::life::Rule::CONWAY { "B2468/S1357" } else { "B3/S23" };
                engines.set_laws(Setup {
                    rule: rule.parse().unwrap(),
                    topology: Topology::TORUS,
                    ..setup
                });
            }
            Move::Keep => {
                kept = Some((engines.grid.clone(), engines.universe.checkpoint().unwrap().0))
            }
            Move::Rewind => {
                if let Some((grid, checkpoint)) = &kept {
                    engines.grid = grid.clone();
                    engines.universe.restore(checkpoint).unwrap();
                }
            }
        }
        engines.check();
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_quiet_universe_takes_any_moves(
        setup in roomy_setups(),
        limits in prop::sample::select(vec![real_limits(), banded()]),
        skipping in prop::sample::select(vec![Skipping::Always, Skipping::Always, Skipping::WhenCheaper]),
        moves in moves(),
    ) {
        play(Engines::new(shaped_gpu(KernelShape::Software), setup, limits, skipping), &moves);
    }

    #[test]
    fn so_it_does_in_the_hardware_shape(
        setup in roomy_setups(),
        limits in prop::sample::select(vec![real_limits(), banded()]),
        moves in moves(),
    ) {
        play(Engines::new(hardware_shape_without_uniforms(), setup, limits, Skipping::Always), &moves);
    }
}

proptest! {
    // Fewer, because lavapipe compiles this shape again for each value of its uniforms.
    #![proptest_config(seeded(3))]

    #[test]
    fn so_it_does_with_its_parameters_in_uniforms(setup in roomy_setups(), moves in moves()) {
        play(Engines::new(shaped_gpu(KernelShape::Hardware), setup, real_limits(), Skipping::Always), &moves);
    }
}

#[test]
fn dying_cells_keep_a_sector_awake_and_ships_wake_the_next_under_any_rule() {
    let pair = Pattern::from_cells([(0, 0), (1, 0)]).unwrap();
    for (rule, pattern) in [
        // It dies at once, and then only counts.
        ("/3/40:T260,131", Pattern::from_cells([(0, 0)]).unwrap()),
        ("345/2/4:K260*+1,131", pair),
        ("B3/S2-i34q:C260,131", named("Glider", 0)),
    ] {
        for limits in [real_limits(), banded()] {
            let mut engines = Engines::new(gpu(), under(rule), limits, Skipping::Always);
            engines.place(pattern.clone(), (127, 120));
            for generations in [1, 7, 16, 13, 32] {
                engines.step(generations);
                engines.check();
            }
        }
    }
}

#[test]
fn blinkers_keep_their_ages_and_pulsars_their_phase_in_the_deepest_passes() {
    for ages in [false, true] {
        let mut engines =
            Engines::new(gpu(), setup_with("T400,330", ages), real_limits(), Skipping::Always);
        for (name, at) in [
            ("Blinker", (30, 30)),
            ("Pulsar", (250, 120)),
            ("Beacon", (40, 290)),
            ("Block", (350, 300)),
        ] {
            engines.place(named(name, 0), at);
        }
        for generations in [48, 1, 32, 3, 16] {
            engines.step(generations);
            engines.check();
        }
    }
}

#[test]
fn deep_passes_stamp_a_soup_exactly_across_a_sweep() {
    for (gpu, suffix) in gpus().into_iter().zip(["K380*+1,377", "P131,70"]) {
        let setup = setup_with(suffix, true);
        let mut grid = Grid::with_setup(setup, 65_536 - 23).unwrap();
        grid.change(&soup(&setup, 0.4));
        let mut universe = upload(gpu, &grid, real_limits());
        assert!(universe.pass_depth(99) >= 4);
        grid.run(36);
        universe.step(36);
        assert_same(&grid, &universe);
    }
}

/// Going by the estimates, which do not depend on any clock.
#[test]
fn the_cost_follows_the_activity() {
    let setup = Setup { ages: false, ..classic(4096, 2048) };
    let mut universe = universe(setup);
    let mut speed_after = |edit: Edit, generations: u64| {
        universe.change(&edit);
        universe.run(generations);
        universe.generations_per_second(&Pacer::default())
    };
    let blinkers = (0..2000)
        .flat_map(|index| (0..3).map(move |cell| (index % 50 * 80 + cell, index / 50 * 50)));
    let paste = |pattern: Pattern| Edit::Paste { pattern: Arc::new(pattern), at: (20, 20) };
    let glider = speed_after(paste(named("Glider", 0)), 64);
    let busy = speed_after(soup(&setup, 0.35), 32);
    speed_after(Edit::clear(Rect::new(0, 0, 4096, 2048)), 32);
    let blinking = speed_after(paste(Pattern::from_cells(blinkers).unwrap()), 64);
    assert!(glider > 30.0 * busy && blinking > 30.0 * busy, "{glider}, {blinking} and {busy}");
}
