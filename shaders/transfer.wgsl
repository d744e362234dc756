// Moves rectangles of cells between the textures and a buffer laid out as a `Patch` is:
// rows of bits, then the same for each plane of the dying cells, then two ages to a word.

// import shared/band
// import shared/region
// import shared/stamps
// import shared/states

@group(1) @binding(0) var<uniform> region: Region;
@group(1) @binding(1) var<storage, read_write> packed: array<u32>;

fn words_per_row() -> i32 {
    return (region.right - region.left + 31) >> 5u;
}

fn first_dying_word(plane: u32) -> i32 {
    return words_per_row() * region.height * i32(1u + plane);
}

fn first_age_word() -> i32 {
    return first_dying_word(select(0u, PLANES, PLANES > 1u));
}

// One invocation per word of the patch, which starts out as zeros.
@compute @workgroup_size(8, 8)
fn read_patch(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    let x = region.left + i32(id.x) * 32;
    let y = region.top + i32(id.y);
    if x >= region.right || y >= region.bottom {
        return;
    }
    let row = y - band.top;
    let index = (y - region.first_y) * words_per_row() + i32(id.x);
    let inside = low_bits(vec4i(region.right - x)).x;
    var alive = load_word(x, row) & inside;
    packed[index] = alive;
    if PLANES > 1u {
        let columns = columns_of_word(x);
        for (var plane = 0u; plane < PLANES; plane++) {
            let bits = word_at(x, load_plane(plane, columns.x, row), load_plane(plane, columns.y, row));
            packed[first_dying_word(plane) + index] = bits & inside & ~alive;
        }
    }
    while alive != 0u && region.with_ages != 0u {
        let bit = i32(firstTrailingBit(alive));
        alive &= alive - 1u;
        let age = load_age(stamp_address((x + bit) >> 7u, row), u32((x + bit) & 127), region.now);
        packed[first_age_word() + index * 16 + (bit >> 1u)] |= age << u32((bit & 1) * 16);
    }
}

// 32 cells of a patch's row, from an x that may lie outside it.
fn patch_word(x: i32, row_start: i32) -> u32 {
    let offset = x - region.left;
    let word = vec2i(offset >> 5u) + vec2i(0, 1);
    let index = row_start + clamp(word, vec2i(0), vec2i(words_per_row() - 1));
    return funnel(packed[index.x], packed[index.y], u32(offset & 31));
}

fn patch_texel(column: i32, row_start: i32) -> vec4u {
    let x = column * 128;
    let words = vec4u(patch_word(x, row_start), patch_word(x + 32, row_start), patch_word(x + 64, row_start), patch_word(x + 96, row_start));
    return words & span_mask(column, region.left, region.right);
}

// The patch's dying cells take the place of any but the `alive`.
fn store_with_dying(column: i32, row: i32, row_start: i32, alive: vec4u) {
    var replaced = alive;
    for (var plane = 0u; plane < PLANES; plane++) {
        replaced |= patch_texel(column, first_dying_word(plane) + row_start);
    }
    for (var plane = 0u; plane < PLANES; plane++) {
        let added = patch_texel(column, first_dying_word(plane) + row_start);
        let bits = select(added & ~alive, added | alive, plane == 0u);
        store_plane(plane, column, row, bits | (load_plane(plane, column, row) & ~replaced));
    }
}

@compute @workgroup_size(8, 8)
fn add_patch(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    let texel = region_texel(region, id.xy);
    if beyond_region(region, texel) {
        return;
    }
    let row = texel.y - band.top;
    let x = texel.x * 128;
    let start = (texel.y - region.first_y) * words_per_row();
    let before = load_texel(texel.x, row);
    var added = patch_texel(texel.x, start) & ~before;
    if PLANES == 1u {
        store_plane(0u, texel.x, row, before | added);
    } else {
        store_with_dying(texel.x, row, start, before | added);
    }
    if band.panel_columns == 0u {
        return;
    }
    let address = stamp_address(texel.x, row);
    if region.with_ages == 0u {
        stamp_newborn(address, added, region.now);
        return;
    }
    while any_cells(added) {
        let first = first_lane(added) & ~1u;
        var pair = load_stamp_pair(address, first);
        for (var lane = first; lane < first + 2u; lane++) {
            if has_lane(added, lane) {
                let cell = start * 32 + x + i32(lane) - region.left;
                let age = (packed[first_age_word() + (cell >> 1u)] >> u32((cell & 1) * 16)) & 0xffffu;
                pair = pair_with_age(pair, lane, region.now, age);
            }
        }
        store_stamp_pair(address, first, pair);
        added &= ~at_lane(3u, first);
    }
}

// A cell texture cannot be read and written at once, so an edit is made in the spare one and
// then copied back.
@compute @workgroup_size(8, 8)
fn copy_back(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    let texel = region_texel(region, id.xy);
    if !beyond_region(region, texel) {
        store_edit(texel.x, texel.y - band.top, vec4u(0u), vec4u(~0u));
    }
}
