// One band of the universe, and how to address its cells and birth stamps.
// A texel is 128 cells of one row; bit 0 of its first word is the westmost.
// `column` counts texels from x = 0 and `row` counts from the band's top. Both may be negative,
// in the ghost border.

const GHOST = 16;
const MAX_AGE = 32767u;

struct Band {
    size: vec2i,
    shift: vec2i,
    topology: u32,
    columns: i32,
    top: i32,
    rows: i32,
    index: i32,
    count: i32,
    layer_shift: u32,
    // Cell columns per layer of the stamp texture; 0 without ages.
    panel_columns: u32,
}

@group(0) @binding(0) var<uniform> band: Band;
@group(0) @binding(1) var cells: texture_2d_array<u32>;
@group(0) @binding(2) var next_cells: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(3) var stamps: texture_storage_2d_array<r32uint, read_write>;

fn cell_address(column: i32, row: i32) -> vec3u {
    let stored = u32(row + GHOST);
    return vec3u(u32(column + 1), stored & ((1u << band.layer_shift) - 1u), stored >> band.layer_shift);
}

fn load_texel(column: i32, row: i32) -> vec4u {
    let address = cell_address(column, row);
    return textureLoad(cells, address.xy, address.z, 0);
}

fn store_texel(column: i32, row: i32, texel: vec4u) {
    let address = cell_address(column, row);
    textureStore(next_cells, address.xy, address.z, texel);
}

// For each word, its lowest `count` bits.
fn low_bits(count: vec4i) -> vec4u {
    let partial = (vec4u(1u) << vec4u(clamp(count, vec4i(0), vec4i(31)))) - 1u;
    return select(partial, vec4u(~0u), count >= vec4i(32));
}

// The cells of a texel whose x is in [left, right).
fn span_mask(column: i32, left: i32, right: i32) -> vec4u {
    let starts = column * 128 + vec4i(0, 32, 64, 96);
    return low_bits(right - starts) & ~low_bits(left - starts);
}

fn word_of(texel: vec4u, word: i32) -> u32 {
    let pair = select(texel.xy, texel.zw, (word & 2) != 0);
    return select(pair.x, pair.y, (word & 1) != 0);
}

// The 32 bits that start `skip` bits into `low` and run on into `high`.
fn funnel(low: u32, high: u32, skip: u32) -> u32 {
    return (low >> skip) | ((high << 1u) << (31u - skip));
}

// 32 cells from any x inside the universe. Those beyond its east edge are not meaningful.
fn load_word(x: i32, row: i32) -> u32 {
    let word = x >> 5u;
    let low = word_of(load_texel(word >> 2u, row), word);
    let high = word_of(load_texel((word + 1) >> 2u, row), word + 1);
    return funnel(low, high, u32(x & 31));
}

fn count_cells(texel: vec4u) -> u32 {
    let counts = countOneBits(texel);
    return counts.x + counts.y + counts.z + counts.w;
}

fn any_cells(texel: vec4u) -> bool {
    return (texel.x | texel.y | texel.z | texel.w) != 0u;
}

// The lowest live lane of a texel that has one.
fn first_lane(texel: vec4u) -> u32 {
    // An empty word gives all ones, and so loses the comparison.
    let lanes = firstTrailingBit(texel) | vec4u(0u, 32u, 64u, 96u);
    return min(min(lanes.x, lanes.y), min(lanes.z, lanes.w));
}

// `bits` moved to start at `lane`, which must leave them within one word.
fn at_lane(bits: u32, lane: u32) -> vec4u {
    return select(vec4u(0u), vec4u(bits << (lane & 31u)), vec4u(lane >> 5u) == vec4u(0u, 1u, 2u, 3u));
}

// Where the stamps of a texel start: 64 stamp texels of two cells each.
fn stamp_address(column: i32, row: i32) -> vec3u {
    let panel = u32(column) / band.panel_columns;
    return vec3u((u32(column) - panel * band.panel_columns) * 64u, u32(row), panel);
}

fn load_stamp_pair(address: vec3u, lane: u32) -> u32 {
    return textureLoad(stamps, address.xy + vec2u(lane >> 1u, 0u), address.z).x;
}

// An invocation must not load a pair after storing it: on Metal that needs a fence, which naga
// does not emit. So both cells of a pair are always dealt with together.
fn store_stamp_pair(address: vec3u, lane: u32, pair: u32) {
    textureStore(stamps, address.xy + vec2u(lane >> 1u, 0u), address.z, vec4u(pair));
}

// The age of a live cell, where `now` is the generation modulo 2^16.
fn age_in_pair(pair: u32, lane: u32, now: u32) -> u32 {
    return min(((now - (pair >> ((lane & 1u) * 16u))) & 0xffffu) + 1u, MAX_AGE);
}

fn load_age(address: vec3u, lane: u32, now: u32) -> u32 {
    return age_in_pair(load_stamp_pair(address, lane), lane, now);
}

fn pair_with_age(pair: u32, lane: u32, now: u32, age: u32) -> u32 {
    return insertBits(pair, now + 1u - age, (lane & 1u) * 16u, 16u);
}

fn has_lane(texel: vec4u, lane: u32) -> bool {
    return any_cells(texel & at_lane(1u, lane));
}

// Gives age 1 to the `newborn` cells of a texel. Only its own invocation may do so.
fn stamp_newborn(address: vec3u, newborn: vec4u, now: u32) {
    var left = newborn;
    while any_cells(left) {
        let lane = first_lane(left) & ~1u;
        let both = word_of(left, i32(lane >> 5u)) >> (lane & 31u);
        let halves = (both & 1u) * 0xffffu + (both & 2u) * 0x7fff8000u;
        let pair = load_stamp_pair(address, lane);
        store_stamp_pair(address, lane, (pair & ~halves) | ((now * 0x10001u) & halves));
        left &= ~at_lane(3u, lane);
    }
}
