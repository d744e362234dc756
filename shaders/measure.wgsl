// Adds one band's share to each tile: its live cells, or a sum of ages and how many were summed.

// import shared/band
// import shared/parts
// import shared/sectors
// import shared/stamps
// import shared/states
// import shared/tiles

// Mean age is exact for blocks of up to 16 x 16 cells, and sampled by rows above that.
const AGE_SAMPLES = 256u;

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

@compute @workgroup_size(8, 8)
fn measure_density(@builtin(global_invocation_id) invocation: vec3u) {
    let id = start_measuring(invocation);
    let tile = tiles.first_measured + id / tiles.parts;
    let part = part_of(id, tile);
    if all(tile < tiles.count) && all(part.xy < part.zw) {
        add_count(tile, count_part(part));
    }
}

@compute @workgroup_size(8, 8)
fn measure_age(@builtin(global_invocation_id) invocation: vec3u) {
    let id = start_measuring(invocation);
    let tile = tiles.first_measured + id / tiles.parts;
    let part = part_of(id, tile);
    if all(tile < tiles.count) && all(part.xy < part.zw) {
        add_to_tile(tile, sum_ages(part));
    }
}

// The cells of a row from any x, as far as the border.
fn load_window(x: i32, row: i32) -> vec4u {
    let near = load_texel(x >> 7u, row);
    let far = load_texel((x >> 7u) + 1, row);
    let is_late = (x & 64) != 0;
    let middle = select(near, vec4u(near.zw, far.xy), is_late);
    let rest = select(far.xy, far.zw, is_late);
    let is_odd = (x & 32) != 0;
    let low = select(middle, vec4u(middle.yzw, rest.x), is_odd);
    return funnel_texel(low, select(rest.x, rest.y, is_odd), u32(x & 31));
}

// A texel moved `skip` cells west, with those of `beyond` following it.
fn funnel_texel(texel: vec4u, beyond: u32, skip: u32) -> vec4u {
    return (texel >> vec4u(skip)) | ((vec4u(texel.yzw, beyond) << vec4u(1u)) << vec4u(31u - skip));
}

// Blocks narrower than a word, four abreast, so that they share their loads. It measures no copies.
@compute @workgroup_size(8, 8)
fn measure_fine_density(@builtin(global_invocation_id) invocation: vec3u) {
    let id = start_measuring(invocation);
    let first = tiles.first_measured + id * vec2u(4u, 1u);
    let corner = corner_of(tiles.origin + vec2i(first));
    let end = min(corner + vec2i(4, 1) * tiles.block, vec2i(band.size.x, band.top + band.rows));
    let part = vec4i(corner.x, max(corner.y, band.top), end);
    if any(first >= tiles.count) || any(part.xy >= part.zw) || (tiles.is_mapped != 0u && is_vacant(max(part, vec4i(0)))) {
        return;
    }
    let masks = low_bits(min(vec4i(tiles.block), part.z - part.x - vec4i(0, 1, 2, 3) * tiles.block));
    var counts = vec4u(0u);
    for (var y = part.y; y < part.w; y++) {
        let from_first = load_window(part.x, y - band.top);
        let from_second = funnel_texel(from_first, 0u, u32(tiles.block));
        let from_third = funnel_texel(from_second, 0u, u32(tiles.block));
        let from_fourth = funnel_texel(from_third, 0u, u32(tiles.block));
        counts += countOneBits(vec4u(from_first.x, from_second.x, from_third.x, from_fourth.x) & masks);
    }
    counts = select(vec4u(0u), counts, first.x + vec4u(0u, 1u, 2u, 3u) < vec4u(tiles.count.x));
    add_count(first, counts.x);
    add_count(first + vec2u(1u, 0u), counts.y);
    add_count(first + vec2u(2u, 0u), counts.z);
    add_count(first + vec2u(3u, 0u), counts.w);
}

// Blocks of one cell, which are the most numerous, need no loops.
@compute @workgroup_size(8, 8)
fn measure_cells(@builtin(global_invocation_id) invocation: vec3u) {
    let id = start_measuring(invocation);
    let tile = tiles.first_measured + id;
    let block = block_of(tile);
    let row = block.y - band.top;
    if any(tile >= tiles.count) || block.x == block.z || row < 0 || row >= band.rows {
        return;
    }
    let column = block.x >> 7u;
    if ((word_of(load_texel(column, row), block.x >> 5u) >> u32(block.x & 31)) & 1u) != 0u {
        var age = 1u;
        if tiles.quantity == AGE && band.panel_columns != 0u {
            age = load_age(stamp_address(column, row), u32(block.x & 127), tiles.now);
        }
        add_to_tile(tile, vec2u(age, 1u));
    } else if PLANES > 1u && tiles.quantity == AGE {
        let state = load_state(block.x, row);
        let glow = (band.states - state) * FULL_GLOW / (band.states - 1u);
        add_count(tile, select(0u, glow << GLOW_SHIFT, state != 0u));
    }
}
