//! Every shader is valid without a GPU, and needs no optional feature.

use wgpu::naga;

use crate::gpu::kernels::{CANVAS, Kernel, YARDSTICK};

fn validate(source: &str) -> naga::Module {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    );
    validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    module
}

#[test]
fn kernels_are_valid_and_have_the_workgroups_that_the_table_says() {
    for kernel in Kernel::ALL {
        let module = validate(kernel.source());
        let entry =
            module.entry_points.iter().find(|entry| entry.name == kernel.entry_point()).unwrap();
        assert_eq!(entry.workgroup_size[..2], kernel.workgroup(), "{kernel:?}");
    }
    assert_eq!([CANVAS, YARDSTICK].map(|source| validate(source).entry_points.len()), [2, 2]);
}
