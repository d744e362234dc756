// Ends every compute pass by counting it, so that the CPU can tell if one was abandoned.

@group(0) @binding(0) var<storage, read_write> finished_passes: u32;

@compute @workgroup_size(1)
fn receipt() {
    finished_passes += 1u;
}
