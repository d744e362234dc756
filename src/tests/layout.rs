//! Layout and pacing arithmetic, with no GPU.

use proptest::prelude::*;

use super::support::{classic, seeded, star_wars};
use crate::life::{Rule, Setup, Size};
use crate::sim::layout::{GHOST, Layout, Limits, largest_square};
use crate::sim::pacing::{Cadence, Pacer, PassCost, StepCost, Workload};

const CARD: Limits = Limits {
    texture_side: 32_768,
    texture_layers: 256,
    texture_bytes: 768 << 20,
    buffer_bytes: (1 << 31) - 1,
};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bands_cover_every_row_within_the_limits(
        width in prop_oneof![1..5000u32, 1..1_000_000u32],
        height in prop_oneof![1..5000u32, 1..2_000_000u32],
        ages: bool,
        rule in prop::sample::select(vec![Rule::CONWAY, Rule::CONWAY, star_wars()]),
        texture_side in prop::sample::select(vec![8192, 16_384, 32_768]),
    ) {
        let width = width.div_ceil(rule.planes());
        let layout = Layout::new(&Setup { ages, rule, ..classic(width, height) }, Limits { texture_side, ..CARD }).unwrap();
        let mut next = 0;
        for band in &layout.bands {
            prop_assert_eq!(band.top, next);
            prop_assert!(layout.bands.len() == 1 || band.rows >= GHOST);
            prop_assert!(band.cell_extent[1] * band.cell_extent[2] >= band.rows + 2 * GHOST);
            for ([width, height, layers], bytes) in [(band.cell_extent, 16), (band.stamp_extent, 4)] {
                prop_assert!(width.max(height) <= texture_side && layers <= 256);
                prop_assert!(u64::from(width) * u64::from(height) * u64::from(layers) * bytes < 1 << 30);
            }
            next += band.rows;
        }
        prop_assert_eq!(next, height);
    }
}

#[test]
fn the_largest_square_fits_and_the_next_does_not() {
    for ages in [false, true] {
        let side = largest_square(CARD, 1 << 33, Rule::CONWAY, ages).width;
        let fits = |side: u32| {
            Layout::new(&Setup { ages, ..classic(side, side) }, CARD).unwrap().fits(CARD, 1 << 33)
        };
        assert!(fits(side) && !fits(side + 128));
    }
}

#[test]
fn a_cell_takes_the_bits_that_its_states_need_twice_over() {
    for (states, bits) in [(2, 2), (3, 4), (4, 4), (5, 6), (16, 8), (17, 10), (256, 16)] {
        let rule = format!("23/3/{states}").parse().unwrap();
        let setup = Setup { rule, ages: false, ..classic(32_768, 32_768) };
        let bytes = Layout::new(&setup, CARD).unwrap().bytes();
        let found = 8.0 * bytes as f64 / setup.size.cells() as f64;
        // The rest is borders.
        assert!((1.0..1.05).contains(&(found / f64::from(bits))), "{found} for {states} states");
    }
}

fn pass_cost(ages: bool, cells: u64, depth: u32) -> PassCost {
    PassCost::new(
        Workload::of(&Setup { ages, ..Setup::classic(Size::new(1, 1)) }, false, false),
        cells,
        depth,
    )
}

/// Has seen many a pass of `pass_cost` take a second.
fn taught(pass_cost: PassCost) -> Pacer {
    let (mut pacer, mut cost) = (Pacer::default(), StepCost::default());
    cost.add(pass_cost, 1.0);
    (0..60).for_each(|_| pacer.record(&cost, 1.0));
    pacer
}

#[test]
fn the_pacer_learns_the_rate_and_splits_a_slow_generation() {
    let pacer = taught(pass_cost(false, 10_000_000_000, 4));
    let passes = |cells| (pacer.passes(pass_cost(false, cells, 4), 0.01) * 100.0).round();
    assert_eq!([passes(1_000_000), passes(10_000_000_000)], [10_000.0, 1.0]);
}

#[test]
fn neither_a_fast_workload_nor_a_pessimistic_quote_makes_the_pacer_bold() {
    let (fast, slow) = (pass_cost(false, 1 << 40, 1), pass_cost(true, 1 << 20, 1));
    assert_eq!(taught(fast).passes(slow, 0.1), Pacer::default().passes(slow, 0.1));
    let mut doubtful = fast;
    doubtful.is_pessimistic = true;
    assert_eq!(taught(doubtful).passes(fast, 0.1), Pacer::default().passes(fast, 0.1));
}

/// The seconds of work in a frame, once a pacer with no clock has settled on a GPU whose frames
/// take `overhead` seconds besides.
fn settled_work_seconds(overhead: f64) -> f64 {
    const FRAME: f64 = 1.0 / 60.0;
    let (mut cadence, mut work) = (Cadence::default(), 1e-5);
    for _ in 0..5000 {
        work *= cadence.observe(FRAME.max(work + overhead), FRAME).unwrap_or(1.0);
    }
    work
}

#[test]
fn without_a_clock_the_pacer_still_fills_its_frames() {
    for (overhead, expected) in [(0.002, 0.01..0.02), (0.1, 0.02..0.08)] {
        let work = settled_work_seconds(overhead);
        assert!(expected.contains(&work), "{work} s of work beside {overhead} s");
    }
}
