// Each cell's neighbour count and coming fate, from the code that steps it.

// import shared/band
// import shared/fates
// import shared/region

struct LensJob {
    draws: Draws,
    region: Region,
    // The cells of a block that count, numbered as in src/life/rule/block.rs.
    neighbourhood: u32,
}
@group(1) @binding(0) var<uniform> job: LensJob;
// The count in the low byte and the `Fate` in the next.
@group(1) @binding(1) var<storage, read_write> outlooks: array<u32>;

fn has(texel: vec4u, x: i32) -> bool {
    return has_lane(texel, u32(x & 127));
}

@compute @workgroup_size(8, 8)
fn lens(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    if CLIMATE {
        rulers = climate.rulers;
    }
    let region = job.region;
    let x = region.left + i32(id.x);
    let y = region.top + i32(id.y);
    if x >= region.right || y >= region.bottom {
        return;
    }
    let column = x >> 7u;
    let row = y - band.top;
    let level = count_row(column, row);
    let fates = fates_of(job.draws, column, row, count_row(column, row - 1), level, count_row(column, row + 1));
    var block = 0u;
    for (var near = 0; near < 9; near++) {
        let near_x = x - 1 + near % 3;
        block = (block << 1u) | u32(has(load_texel(near_x >> 7u, row - 1 + near / 3), near_x));
    }
    let alive = has(level.cells, x);
    var fate = select(0u, 4u, alive);
    fate = select(fate, select(2u, 1u, alive), has(fates.by_rule, x));
    fate = select(fate, 3u, has(fates.sprung, x));
    fate = select(fate, 5u, has(fates.aged, x));
    fate = select(fate, 6u, has(load_dying(column, row), x));
    outlooks[(y - region.first_y) * (region.right - region.left) + i32(id.x)] = countOneBits(block & job.neighbourhood) | (fate << 8u);
}
