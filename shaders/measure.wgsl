// Adds one band's share to each tile: its live cells, or a sum of ages and how many were summed.

// import shared/band
// import shared/tiles

// Mean age is exact for blocks of up to 16 x 16 cells, and sampled by rows above that.
const AGE_SAMPLES = 256u;

struct Measures { bins: array<u32, BINS>, sums: array<atomic<u32>> }
@group(1) @binding(1) var<storage, read_write> measures: Measures;

fn count_part(part: vec4i) -> u32 {
    var count = 0u;
    for (var column = part.x >> 7u; column * 128 < part.z; column++) {
        let mask = span_mask(column, part.x, part.z);
        for (var y = part.y; y < part.w; y++) {
            count += count_cells(load_texel(column, y - band.top) & mask);
        }
    }
    return count;
}

fn sum_ages(part: vec4i) -> vec2u {
    let stride = ((part.z - part.x) * (part.w - part.y) + i32(AGE_SAMPLES) - 1) >> 8u;
    var sum = vec2u(0u);
    for (var column = part.x >> 7u; column * 128 < part.z; column++) {
        let mask = span_mask(column, part.x, part.z);
        // Until something is found every row is tried, so that no live block is left dark.
        for (var y = part.y; y < part.w; y += select(stride, 1, sum.y == 0u)) {
            var alive = load_texel(column, y - band.top) & mask;
            while any_cells(alive) {
                let lane = first_lane(alive);
                alive ^= at_lane(1u, lane);
                sum += vec2u(load_age(stamp_address(column, y - band.top), lane, tiles.now), 1u);
            }
        }
    }
    // One vote a part keeps the sums of very large blocks within 32 bits.
    if tiles.block > PART_SIDE && sum.y != 0u {
        return vec2u(sum.x / sum.y, 1u);
    }
    return sum;
}

fn add_to_tile(tile: vec2u, sum: vec2u) {
    if sum.y != 0u {
        let index = 2u * (tile.y * tiles.count.x + tile.x);
        atomicAdd(&measures.sums[index], sum.x);
        atomicAdd(&measures.sums[index + 1u], sum.y);
    }
}

// The part of an invocation's block that lies in this band, as half-open corners.
fn part_of(id: vec2u, tile: vec2u) -> vec4i {
    let block = block_of(tile);
    let corner = block.xy + vec2i(id % tiles.parts) * PART_SIDE;
    let end = min(corner + PART_SIDE, block.zw);
    return vec4i(corner.x, max(corner.y, band.top), end.x, min(end.y, band.top + band.rows));
}

@compute @workgroup_size(8, 8)
fn measure_density(@builtin(global_invocation_id) id: vec3u) {
    let tile = tiles.first_measured + id.xy / tiles.parts;
    let part = part_of(id.xy, tile);
    if all(tile < tiles.count) && all(part.xy < part.zw) {
        add_to_tile(tile, vec2u(count_part(part)));
    }
}

@compute @workgroup_size(8, 8)
fn measure_age(@builtin(global_invocation_id) id: vec3u) {
    let tile = tiles.first_measured + id.xy / tiles.parts;
    let part = part_of(id.xy, tile);
    if all(tile < tiles.count) && all(part.xy < part.zw) {
        add_to_tile(tile, sum_ages(part));
    }
}

// Blocks of one cell, which are the most numerous, need no loops.
@compute @workgroup_size(8, 8)
fn measure_cells(@builtin(global_invocation_id) id: vec3u) {
    let tile = tiles.first_measured + id.xy;
    let block = block_of(tile);
    let row = block.y - band.top;
    if any(tile >= tiles.count) || block.x == block.z || row < 0 || row >= band.rows {
        return;
    }
    let column = block.x >> 7u;
    if ((word_of(load_texel(column, row), block.x >> 5u) >> u32(block.x & 31)) & 1u) != 0u {
        var age = 1u;
        if tiles.by_age != 0u && band.panel_columns != 0u {
            age = load_age(stamp_address(column, row), u32(block.x & 127), tiles.now);
        }
        add_to_tile(tile, vec2u(age, 1u));
    }
}
