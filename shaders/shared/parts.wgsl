// How the kernels that measure tiles share them out, and where they add up what they find.

// import shared/band
// import shared/sectors
// import shared/tiles

struct Measures { bins: array<u32, BINS>, sums: array<atomic<u32>> }
@group(1) @binding(1) var<storage, read_write> measures: Measures;

// Every kernel that measures begins with this. It returns the invocation's place among all the slices.
fn start_measuring(invocation: vec3u) -> vec2u {
    band = bound_band;
    tiles = bound_tiles;
    return vec2u(invocation.x, tiles.first_row + invocation.y);
}

fn add_count(tile: vec2u, count: u32) {
    if count != 0u {
        atomicAdd(&measures.sums[2u * (tile.y * tiles.count.x + tile.x)], count);
    }
}

fn add_to_tile(tile: vec2u, sum: vec2u) {
    if sum.y != 0u {
        let index = 2u * (tile.y * tiles.count.x + tile.x);
        atomicAdd(&measures.sums[index], sum.x);
        atomicAdd(&measures.sums[index + 1u], sum.y);
    }
}

// The part of an invocation's block that lies in this band, as half-open corners.
// It is empty if it is known to be vacant.
fn part_of(id: vec2u, tile: vec2u) -> vec4i {
    let block = block_of(tile);
    let corner = block.xy + vec2i(id % tiles.parts) * PART_SIDE;
    let end = min(corner + PART_SIDE, block.zw);
    let part = vec4i(corner.x, max(corner.y, band.top), end.x, min(end.y, band.top + band.rows));
    if tiles.is_mapped != 0u && all(part.xy < part.zw) {
        let middle = (part.y + part.w) / 2;
        if is_vacant(vec4i(part.xyz, middle + 1)) && is_vacant(vec4i(part.x, middle, part.zw)) {
            return vec4i(0);
        }
    }
    return part;
}
