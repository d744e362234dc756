//! Layout and pacing arithmetic, with no GPU.

use proptest::prelude::*;

use super::support::seeded;
use crate::life::Size;
use crate::sim::layout::{GHOST, Layout, Limits, largest_square};
use crate::sim::pacing::{Cadence, Pacer, Workload};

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
        texture_side in prop::sample::select(vec![8192, 16_384, 32_768]),
    ) {
        let layout = Layout::new(Size::new(width, height), ages, Limits { texture_side, ..CARD }).unwrap();
        let mut next = 0;
        for band in &layout.bands {
            prop_assert_eq!(band.top, next);
            prop_assert!(layout.bands.len() == 1 || band.rows >= GHOST);
            prop_assert!(band.cell_extent[1] * band.cell_extent[2] > band.rows + 2 * GHOST);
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
        let side = largest_square(CARD, 1 << 33, ages).width;
        let fits =
            |side: u32| Layout::new(Size::new(side, side), ages, CARD).unwrap().fits(CARD, 1 << 33);
        assert!(fits(side) && !fits(side + 128));
    }
}

#[test]
fn the_pacer_learns_the_rate_and_splits_a_slow_generation() {
    let mut pacer = Pacer::default();
    (0..60).for_each(|_| pacer.record(Workload::Classic, 1e10, 1.0));
    let passes = |side, depth| {
        (pacer.passes(Workload::Classic, 0.01, Size::new(side, side), depth) * 100.0).round()
    };
    assert_eq!([passes(1000, 4), passes(100_000, 1), passes(10, 1)], [2500.0, 1.0, 25_600.0]);
}

#[test]
fn a_fast_workload_does_not_make_the_pacer_bold_with_a_slow_one() {
    let (mut pacer, size) = (Pacer::default(), Size::new(1000, 1000));
    let before = pacer.passes(Workload::CommonChance, 0.1, size, 1);
    (0..60).for_each(|_| pacer.record(Workload::Classic, 1e12, 1.0));
    assert_eq!(pacer.passes(Workload::CommonChance, 0.1, size, 1), before);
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
