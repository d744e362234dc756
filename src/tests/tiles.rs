//! Every size of tile against the CPU reference. A small universe is given the kernels of a large one.

use proptest::prelude::*;

use super::support::*;
use crate::gpu::{Gpu, KernelShape};
use crate::life::{Setup, Size};
use crate::sim::Skipping;

fn check_tuned_for(gpu: &Gpu, setup: Setup, side: u32, runs: &[u64]) {
    let mut grid = soup_grid(setup, 0.4);
    let mut universe = crate::sim::Universe::new(gpu, setup, 0).done();
    universe.tune_for(Size::new(side, side)).unwrap();
    universe.set_skipping(Skipping::Never);
    universe.change(&soup(&setup, 0.4));
    for &generations in runs {
        assert_eq!(universe.pass_depth(generations), generations);
        grid.run(generations);
        universe.step(generations);
        assert_same(&grid, &universe);
    }
}

#[test]
fn each_number_of_rows_for_an_invocation_is_exact_across_the_seams_of_its_tiles() {
    for (side, suffix) in [
        (1024, "T130,300"),
        (3000, "P130,300"),
        (4096, "K130*,500"),
        (6000, "T128,600"),
        (65_536, "T130,1100"),
    ] {
        let setup = Setup { ages: side <= 4096, ..under(&format!("B3/S23:{suffix}")) };
        check_tuned_for(hardware_shape_without_uniforms(), setup, side, &[16, 3]);
    }
}

#[test]
fn the_tall_tiles_of_a_software_adapter_are_exact_across_their_seams() {
    let setup = Setup { ages: false, ..under("B3/S23:T128,750") };
    check_tuned_for(shaped_gpu(KernelShape::Software), setup, 1024, &[16, 3]);
}

#[test]
fn the_broad_tiles_of_a_software_adapter_are_exact_where_the_last_has_strips_to_spare() {
    let setup = Setup { ages: true, ..under("B3/S23:T1160,270") };
    check_tuned_for(shaped_gpu(KernelShape::Software), setup, 2048, &[16, 3]);
}

#[test]
fn one_pipeline_takes_every_depth() {
    let depths = Vec::from_iter(2..=16);
    for shape in [KernelShape::Software, KernelShape::Hardware] {
        check_tuned_for(gpu_for_many_cases(shape), under("B3/S23:C140,290"), 1024, &depths);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn dying_states_are_stepped_in_tiles_on_a_torus_and_a_plane(
        states in prop_oneof![3..=5u16, 8..=9u16, 15..=16u16],
        suffix in prop::sample::select(vec!["T256,40", "T141,40", "P141,300"]),
        ages in any::<bool>(),
        shape in prop::sample::select(vec![KernelShape::Software, KernelShape::Hardware]),
    ) {
        let setup = Setup { ages, ..under(&format!("345/2/{states}:{suffix}")) };
        check_tuned_for(gpu_for_many_cases(shape), setup, 512, &[16, 5, 16]);
    }
}
