// Finds the cells in which two universes differ. Each toggles its cells in one buffer, so they need
// have neither their layout nor their arena in common. The buffer is zeros before, and again after.

// import shared/band
// import shared/region
// import shared/scan

struct DifferenceJob {
    region: Region,
    // The column and the y that the buffer's first texel has among the bound universe's.
    corner: vec2i,
    // The buffer has this many texels in a row, and this many planes for each.
    columns: i32,
    planes: i32,
    // Not 0 if the bound universe is the picture of the difference.
    has_picture: u32,
    padding: u32,
}
@group(1) @binding(0) var<uniform> bound_job: DifferenceJob;
var<private> job: DifferenceJob;

struct Comparison {
    // These are the two words of the number of cells that differ.
    count_low: atomic<u32>,
    count_high: atomic<u32>,
    texels: array<vec4u>,
}
@group(1) @binding(1) var<storage, read_write> comparison: Comparison;

fn first_plane_of(column: i32, y: i32) -> i32 {
    return ((y - job.corner.y) * job.columns + column - job.corner.x) * job.planes;
}

@compute @workgroup_size(8, 8)
fn toggle_cells(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let scan = scan_of(job.region, id.xy);
    let inside = span_mask(scan.column, job.region.left, job.region.right);
    for (var y = scan.top; y < scan.bottom; y++) {
        for (var plane = 0u; plane < PLANES; plane++) {
            comparison.texels[first_plane_of(scan.column, y) + i32(plane)] ^= load_plane(plane, scan.column, y - band.top) & inside;
        }
    }
}

@compute @workgroup_size(8, 8)
fn gather_difference(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let scan = scan_of(job.region, id.xy);
    var count = 0u;
    for (var y = scan.top; y < scan.bottom; y++) {
        let first = first_plane_of(scan.column, y);
        var differing = vec4u(0u);
        for (var plane = 0; plane < job.planes; plane++) {
            differing |= comparison.texels[first + plane];
            comparison.texels[first + plane] = vec4u(0u);
        }
        count += count_cells(differing);
        if job.has_picture != 0u {
            store_plane(0u, scan.column, y - band.top, differing);
        }
    }
    if count != 0u {
        let before = atomicAdd(&comparison.count_low, count);
        if before + count < before {
            atomicAdd(&comparison.count_high, 1u);
        }
    }
}
