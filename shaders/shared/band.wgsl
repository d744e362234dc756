// One band of the universe, and how to address its cells.
// A texel is 128 cells of one row; bit 0 of its first word is the westmost.
// `column` counts texels from x = 0 and `row` counts from the band's top. Both may be negative,
// in the ghost border.

const GHOST = 16;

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
    // How many the rule has, dead and alive included.
    states: u32,
    // Not 0 on a torus whose step kernels read across its joins themselves, with no border.
    wraps: u32,
    // The position of the arena's top left, in runs and rows, modulo 2^32. Random numbers and
    // fingerprints go by position, so that they are the same in every arena.
    origin: vec2u,
}

// The bits of a cell's state. Each has a plane of its own, and the planes lie side by side in a
// texture. The border holds only who is alive, so it is empty in every plane but the first.
override PLANES: u32 = 1u;

// Every entry point starts by copying this to `band`. A software adapter would otherwise fetch each
// field again at every use, and once for every lane. Jobs that are used in loops are copied likewise.
@group(0) @binding(0) var<uniform> bound_band: Band;
var<private> band: Band;

@group(0) @binding(1) var cells: texture_2d_array<u32>;
@group(0) @binding(2) var next_cells: texture_storage_2d_array<rgba32uint, write>;

// In an ensemble each member has a layer of every texture, and a share of the buffers.
// An entry point that knows of ensembles sets this first.
var<private> member: u32;

// Gives the run and the row that a texel has among all positions.
fn position_of(column: i32, y: i32) -> vec2u {
    return band.origin + bitcast<vec2u>(vec2i(column, y));
}

fn cell_address(plane: u32, column: i32, row: i32) -> vec3u {
    let stored = u32(row + GHOST);
    let x = plane * u32(band.columns + 2) + u32(column + 1);
    return vec3u(x, stored & ((1u << band.layer_shift) - 1u), (stored >> band.layer_shift) + member);
}

fn load_plane(plane: u32, column: i32, row: i32) -> vec4u {
    let address = cell_address(plane, column, row);
    return textureLoad(cells, address.xy, address.z, 0);
}

fn store_plane(plane: u32, column: i32, row: i32, texel: vec4u) {
    let address = cell_address(plane, column, row);
    textureStore(next_cells, address.xy, address.z, texel);
}

// The cells in a state above 1. Written out, so that no loop is left where there are two states.
fn load_dying(column: i32, row: i32) -> vec4u {
    var dying = vec4u(0u);
    if PLANES > 1u { dying |= load_plane(1u, column, row); }
    if PLANES > 2u { dying |= load_plane(2u, column, row); }
    if PLANES > 3u { dying |= load_plane(3u, column, row); }
    if PLANES > 4u { dying |= load_plane(4u, column, row); }
    if PLANES > 5u { dying |= load_plane(5u, column, row); }
    if PLANES > 6u { dying |= load_plane(6u, column, row); }
    if PLANES > 7u { dying |= load_plane(7u, column, row); }
    return dying;
}

// The live cells.
fn load_texel(column: i32, row: i32) -> vec4u {
    return load_plane(0u, column, row) & ~load_dying(column, row);
}

// Exact from 0 to 2^22, which covers any position. A CPU divides integers one lane at a time.
fn quotient(dividend: vec2i, divisor: i32) -> vec2i {
    let rough = vec2i(vec2f(dividend) / f32(max(divisor, 1)));
    let remainder = dividend - rough * divisor;
    return rough + vec2i(remainder >= vec2i(divisor)) - vec2i(remainder < vec2i(0));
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

// The columns that hold the first and the last of 32 cells from `x`.
fn columns_of_word(x: i32) -> vec2i {
    return vec2i(x, x + 32) >> vec2u(7u);
}

// Those 32 cells, given the texels of those columns.
fn word_at(x: i32, first: vec4u, last: vec4u) -> u32 {
    return funnel(word_of(first, x >> 5u), word_of(last, (x >> 5u) + 1), u32(x & 31));
}

// Who is alive among 32 cells from any x inside the universe. Those beyond its east edge are not meaningful.
fn load_word(x: i32, row: i32) -> u32 {
    let columns = columns_of_word(x);
    return word_at(x, load_texel(columns.x, row), load_texel(columns.y, row));
}

fn load_dying_word(x: i32, row: i32) -> u32 {
    let columns = columns_of_word(x);
    return word_at(x, load_dying(columns.x, row), load_dying(columns.y, row));
}

fn count_cells(texel: vec4u) -> u32 {
    let counts = countOneBits(texel);
    return counts.x + counts.y + counts.z + counts.w;
}

fn any_cells(texel: vec4u) -> bool {
    return (texel.x | texel.y | texel.z | texel.w) != 0u;
}

// The lowest live lane of a texel. An empty one gives all ones. The word is chosen first, since
// browsers replace each search for a bit with some thirty instructions.
fn first_lane(texel: vec4u) -> u32 {
    let is_west = (texel.x | texel.y) != 0u;
    let pair = select(texel.zw, texel.xy, is_west);
    let is_even = pair.x != 0u;
    return firstTrailingBit(select(pair.y, pair.x, is_even)) | select(64u, 0u, is_west) | select(32u, 0u, is_even);
}

fn last_lane(texel: vec4u) -> i32 {
    // An empty word gives -1, and so loses the comparison.
    let lanes = vec4i(firstLeadingBit(texel) | vec4u(0u, 32u, 64u, 96u));
    return max(max(lanes.x, lanes.y), max(lanes.z, lanes.w));
}

// `bits` moved to start at `lane`, which must leave them within one word.
fn at_lane(bits: u32, lane: u32) -> vec4u {
    return select(vec4u(0u), vec4u(bits << (lane & 31u)), vec4u(lane >> 5u) == vec4u(0u, 1u, 2u, 3u));
}

fn has_lane(texel: vec4u, lane: u32) -> bool {
    return any_cells(texel & at_lane(1u, lane));
}

// `bits` moved to start at `lane`, which may lie before or after the texel.
fn spread(bits: u32, lane: i32) -> vec4u {
    let shift = lane - vec4i(0, 32, 64, 96);
    let moved = select(vec4u(bits) >> vec4u(-shift & vec4i(31)), vec4u(bits) << vec4u(shift & vec4i(31)), shift >= vec4i(0));
    return select(vec4u(0u), moved, abs(shift) < vec4i(32));
}
