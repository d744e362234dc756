// The blocks that a picture shows, one tile each.

// import shared/band
// import shared/topology

// Smoothing and afterglow. Positions are those of floats in `blended`, of shaders/shared/readings.wgsl.
struct Blend {
    // The weights of the blocks 4, 3, 2 and 1 away. What is left of 1 is the block's own.
    weights: vec4f,
    // Where the middle of the first tile lay among the last picture's, and how many of those a tile spans.
    earlier_corner: vec2f,
    earlier_count: vec2u,
    earlier_scale: f32,
    // What time has left of the last picture.
    decay: f32,
    // What a change in the size of blocks has left of it.
    trust: f32,
    // A kernel reads the planes from `source` on, and writes those from `destination` on.
    source: u32,
    destination: u32,
    plane_length: u32,
    // WGSL rounds a struct up to the alignment of its `vec4f`, and Rust does not.
    padding: vec2u,
}

struct TilesJob {
    // In blocks from the one that holds the arena's top left.
    origin: vec2i,
    count: vec2u,
    // Tiles before this one show nothing, and get no invocations.
    first_measured: vec2u,
    // Large blocks are measured in this many parts, so that no invocation runs long.
    parts: vec2u,
    // That first block starts this many cells before the arena, so that blocks stay put when the arena moves.
    phase: vec2i,
    // Not 0 on an axis with no edges. Whatever lies beyond the arena there is dead, and is shown.
    is_open: vec2u,
    block: i32,
    quantity: u32,
    with_copies: u32,
    now: u32,
    // How many generations are added together.
    generations: u32,
    survey_stride: u32,
    low: f32,
    high: f32,
    gamma: f32,
    background: u32,
    // The flags of the sectors are up to date.
    is_mapped: u32,
    // Every block of the universe is among the tiles, so copies need no measures of their own.
    has_originals: u32,
    blend: Blend,
    // What a cell that has just died leaves behind.
    trail: u32,
    // How many tiles beyond the edges are coloured anyway, for the canvas to blend with.
    fringe: i32,
    // Measuring is cut into slices, and this one starts at this row of invocations.
    first_row: u32,
    // See `Range` in src/view/range.rs.
    knee: f32,
}

const DENSITY = 0u;
const AGE = 1u;
const ACTIVITY = 2u;

// In the age of a single cell, the high half tells how much of its dying it still has before it.
const GLOW_SHIFT = 16u;
const FULL_GLOW = 1023u;

const BINS = 1024u;
const PART_SIDE = 128;

@group(1) @binding(0) var<uniform> bound_tiles: TilesJob;
var<private> tiles: TilesJob;

const NOTHING = vec2i(-1);

fn corner_of(block: vec2i) -> vec2i {
    return block * tiles.block - tiles.phase;
}

fn is_original(own: vec2i) -> bool {
    return all(own >= vec2i(0)) && all(corner_of(own) < band.size);
}

fn middle_of(own: vec2i) -> vec2i {
    return own * tiles.block + (tiles.block >> 1u);
}

fn is_copy(own: vec2i) -> bool {
    let is_far = any(middle_of(own) < -band.size) || any(middle_of(own) >= 2 * band.size);
    return !is_far && tiles.with_copies != 0u && band.topology != PLANE;
}

// Says whether a block is no more than `fringe` blocks beyond any edge.
fn is_near(own: vec2i, fringe: i32) -> bool {
    let is_within = (own >= vec2i(-fringe)) & (corner_of(own - fringe) < band.size);
    return all(is_within | (tiles.is_open != vec2u(0u)));
}

fn shows_cells(tile: vec2u) -> bool {
    let own = tiles.origin + vec2i(tile);
    return is_near(own, tiles.fringe) || is_copy(own);
}

// Which block a tile shows, counted in blocks: its own, the one that it is a copy of, or `NOTHING`.
fn shown_by(tile: vec2u) -> vec2i {
    let own = tiles.origin + vec2i(tile);
    let copied = select(NOTHING, quotient(source_of(middle_of(own)), tiles.block), is_copy(own));
    return select(copied, own, is_original(own));
}

// Half-open, and empty for `NOTHING`.
fn corners_of(block: vec2i) -> vec4i {
    let corner = corner_of(block);
    return select(vec4i(0), vec4i(max(corner, vec2i(0)), min(corner + tiles.block, band.size)), block.x >= 0);
}

fn block_of(tile: vec2u) -> vec4i {
    return corners_of(shown_by(tile));
}
