//! Devices, universes and strategies that the tests share.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::formats::OutputFormat;
use crate::formats::ReadOptions;
use crate::formats::plan::Plan;
use crate::formats::snapshot::Extras;
use crate::gpu::quirks::Quirks;
use crate::gpu::wait::block_on;
use crate::gpu::{Gpu, GpuOptions, KernelShape};
use crate::life::random::Key;
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::{
    Axis, Cell, Chances, Edit, Engine, Grid, Patch, Recording, Result, Rule, Setup, Size, Soup,
    Tally, Topology, Work,
};
use crate::options::UniverseOptions;
use crate::scene::library;
use crate::sim::layout::Limits;
use crate::sim::{Stride, Universe};

pub trait Done<T>: Future<Output = Result<T>> + Sized {
    /// Waits for it to succeed.
    #[track_caller]
    fn done(self) -> T {
        block_on(self).unwrap()
    }
}

impl<T, F: Future<Output = Result<T>>> Done<T> for F {}

/// Steps once, and gives the tally of that step.
pub fn step_and_tally(universe: &mut Universe) -> Tally {
    universe.record_stride(Stride::Passes { count: 1, depth: 1 }, Recording::EACH).done()[0].tally
}

pub trait Unwatched: Engine {
    #[track_caller]
    fn run(&mut self, generations: u64) {
        self.advance(generations, &Work::default()).done();
    }

    #[track_caller]
    fn change(&mut self, edit: &Edit) {
        self.apply(edit, &Work::default()).done();
    }
}

impl<E: Engine> Unwatched for E {}

/// A device of its own, for a test that breaks it or counts what it does.
pub fn private_gpu(options: GpuOptions) -> Gpu {
    Gpu::open(None, options).done()
}

pub fn with_quirks(quirks: Quirks) -> GpuOptions {
    GpuOptions { quirks, ..GpuOptions::default() }
}

pub fn shaped_gpu(shape: KernelShape) -> &'static Gpu {
    fn open(shape: KernelShape) -> Gpu {
        private_gpu(GpuOptions { shape: Some(shape), ..GpuOptions::default() })
    }
    static HARDWARE: LazyLock<Gpu> = LazyLock::new(|| open(KernelShape::Hardware));
    static SOFTWARE: LazyLock<Gpu> = LazyLock::new(|| open(KernelShape::Software));
    match shape {
        KernelShape::Hardware => &HARDWARE,
        KernelShape::Software => &SOFTWARE,
    }
}

/// lavapipe compiles a kernel again for each value of its uniforms, which this device spares it.
pub fn hardware_shape_without_uniforms() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| {
        let shape = Some(KernelShape::Hardware);
        private_gpu(GpuOptions { shape, parameters_in_storage: true, ..GpuOptions::default() })
    });
    &GPU
}

pub fn gpu_for_many_cases(shape: KernelShape) -> &'static Gpu {
    match shape {
        KernelShape::Hardware => hardware_shape_without_uniforms(),
        KernelShape::Software => shaped_gpu(shape),
    }
}

/// One adapter with each shape of kernel. Every test of a kernel runs on both.
pub fn gpus() -> [&'static Gpu; 2] {
    [KernelShape::Software, KernelShape::Hardware].map(shaped_gpu)
}

/// With the shape that suits the adapter.
pub fn gpu() -> &'static Gpu {
    let software = shaped_gpu(KernelShape::Software);
    if software.is_software() { software } else { shaped_gpu(KernelShape::Hardware) }
}

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The rows of a fixture's table, without its heading.
pub fn table(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(fixture(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    }
}

pub fn classic(width: u32, height: u32) -> Setup {
    Setup::classic(Size::new(width, height))
}

/// With ages, and as `rule` and its suffix say.
pub fn under(rule: &str) -> Setup {
    let RuleAndBounds { rule, bounds: Bounds::Finite(size, topology) } = rule.parse().unwrap()
    else {
        panic!("{rule} has no size")
    };
    Setup { rule, topology, ..Setup::classic(size) }
}

/// The Generations rule that most tests share, since each costs a compilation.
pub fn star_wars() -> Rule {
    "345/2/4".parse().unwrap()
}

pub fn soup(setup: &Setup, density: f64) -> Edit {
    Edit::fill(setup.arena(), Soup { key: Key::for_edit(setup.seed, 0), density, landscape: false })
}

pub fn universe(setup: Setup) -> Universe {
    Universe::new(gpu(), setup, 0).done()
}

pub fn soup_grid(setup: Setup, density: f64) -> Grid {
    let mut grid = Grid::with_setup(setup, 0).unwrap();
    grid.change(&soup(&setup, density));
    grid
}

/// With patterns of the library, each at the position of its top left.
pub fn with_patterns(setup: Setup, patterns: &[(&str, Cell)]) -> Grid {
    let mut grid = Grid::with_setup(setup, 0).unwrap();
    patterns.iter().for_each(|&(name, at)| grid.change(&paste(name, at)));
    grid
}

pub fn paste(name: &str, at: Cell) -> Edit {
    Edit::Paste { pattern: library::find(name).unwrap().pattern().unwrap().into(), at }
}

/// With ages, and as `rule` says. Without a suffix it is the unbounded plane.
pub fn unbounded(rule: &str) -> Setup {
    let RuleAndBounds { rule, bounds } = rule.parse().unwrap();
    let topology = bounds.topology().unwrap_or(Topology::Unbounded);
    Setup { rule, topology, ..classic(128, 128) }.checked().unwrap()
}

/// Every cell that is not dead, by its position, with its state and its age.
pub fn life(engine: &impl Engine) -> BTreeMap<Cell, (u8, u16)> {
    let setup = engine.setup();
    let mut cells = BTreeMap::new();
    for strip in setup.rect_of(engine.bounds().done().unwrap_or_default()).strips() {
        let patch = engine.read(strip, true).done();
        let described = |((x, y), state)| (setup.position_of((x, y)), (state, patch.age(x, y)));
        cells.extend(patch.cells_and_states().map(described));
    }
    cells
}

pub fn soup_universe(setup: Setup, density: f64) -> Universe {
    let mut universe = universe(setup);
    universe.change(&soup(&setup, density));
    universe
}

/// The same soup on both engines.
pub fn both_engines(setup: Setup, density: f64) -> (Grid, Universe) {
    (soup_grid(setup, density), soup_universe(setup, density))
}

/// A copy of `grid` on the GPU.
pub fn upload(gpu: &Gpu, grid: &Grid, limits: Limits) -> Universe {
    let mut universe = Universe::with_limits(gpu, *grid.setup(), grid.generation(), limits).done();
    universe.set_climate(&grid.climate()).unwrap();
    universe.add(&state(grid)).done();
    universe
}

pub fn written(format: OutputFormat, engine: &impl Engine, extras: &Extras) -> Vec<u8> {
    format.write(Vec::new(), engine, extras, &Work::default()).done().0
}

/// Every cell, with its state and age.
pub fn state(engine: &impl Engine) -> Patch {
    engine.read(engine.setup().size.rect(), true).done()
}

#[track_caller]
pub fn assert_same(expected: &impl Engine, actual: &impl Engine) {
    let (want, got) = (state(expected), state(actual));
    assert_eq!((want.rect, expected.generation()), (got.rect, actual.generation()));
    let cell = |patch: &Patch, (x, y): (u32, u32)| (patch.state(x, y), patch.age(x, y));
    if let Some(at) = want.rect.positions().find(|&at| cell(&want, at) != cell(&got, at)) {
        let (setup, want, got) = (actual.setup(), cell(&want, at), cell(&got, at));
        let rule = setup.rule_with_suffix();
        panic!("{at:?} has the state and age {got:?}, not {want:?}, under {rule} in {setup:?}");
    }
    assert!(want == got, "the padding differs");
}

pub fn plan_of(bytes: &[u8], overrides: &UniverseOptions) -> Result<Plan> {
    Plan::from_bytes(
        std::io::Cursor::new(bytes.to_vec()),
        0,
        &ReadOptions { universe: overrides.clone(), ..ReadOptions::default() },
    )
}

pub fn load_with(bytes: &[u8], overrides: &UniverseOptions) -> Result<Grid> {
    grid_of(plan_of(bytes, overrides)?)
}

pub fn grid_of(mut plan: Plan) -> Result<Grid> {
    let mut grid = Grid::with_setup(plan.setup, plan.generation)?;
    block_on(plan.populate(&mut grid, &Work::default()))?;
    Ok(grid)
}

pub fn load(bytes: &[u8]) -> Result<Grid> {
    load_with(bytes, &UniverseOptions::default())
}

pub fn real_limits() -> Limits {
    Limits::of(&gpu().device.limits())
}

/// Limits so small that a test universe has several bands, layers or stamp panels.
pub fn cramped_limits() -> impl Strategy<Value = Limits> {
    let real = real_limits();
    prop_oneof![
        Just(real),
        Just(Limits { texture_side: 64, ..real }),
        Just(Limits { texture_bytes: 1, ..real }),
        Just(Limits { texture_side: 128, texture_bytes: 40_000, ..real }),
    ]
}

/// Each rule costs a shader compilation, so these few stand for all: between them every
/// neighbour count both gives and denies birth and survival.
pub fn rules() -> impl Strategy<Value = Rule> {
    prop::sample::select(
        ["B3/S23", "B3/S23", "B1357/S02468", "B2468/S1357"]
            .map(|rule| rule.parse().unwrap())
            .to_vec(),
    )
}

pub fn chances() -> impl Strategy<Value = Chances> {
    let chance = || prop::sample::select(vec![0.0, 1e-3, 0.04, 0.0625, 0.3, 1.0]);
    (chance(), 0..4u16, 1..9u16, chance()).prop_map(|(death, onset, ramp, birth)| Chances {
        death,
        onset,
        full: onset + ramp,
        birth,
    })
}

/// Sizes crowd round the edges of words, texels and borders.
pub fn shapes() -> impl Strategy<Value = (Size, Topology)> {
    let width = prop_oneof![1..6u32, 14..19u32, 30..35u32, 110..146u32, 250..262u32, 1..400u32];
    let height = prop_oneof![1..6u32, 14..19u32, 1..140u32];
    let kinds = [
        Topology::BOUNDED_KINDS.as_slice(),
        &[Topology::TORUS, Topology::Klein { mirrored: Axis::X, shifted: false }],
    ]
    .concat();
    (width, height, prop::sample::select(kinds), -400..400i64, 0..3).prop_map(
        |(width, height, kind, shift, axis)| {
            let size = if kind == Topology::Sphere {
                Size::new(width.min(140), width.min(140))
            } else {
                Size::new(width, height)
            };
            let shift = [(0, 0), (shift, 0), (0, shift)][axis as usize];
            (size, kind.joined(size, shift).unwrap_or(kind))
        },
    )
}

pub fn setups() -> impl Strategy<Value = Setup> {
    (shapes(), rules(), chances(), any::<u64>(), 0..4).prop_map(
        |((size, topology), rule, chances, seed, kind)| {
            let chances = match kind {
                0 => Chances::default(),
                1 => Chances { death: 0.0, ..chances },
                _ => chances,
            };
            Setup { size, origin: (0, 0), topology, rule, chances, seed, ages: kind > 1 }
        },
    )
}
