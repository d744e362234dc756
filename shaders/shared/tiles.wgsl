// The blocks that a picture shows, one tile each.

// import shared/band
// import shared/topology

struct TilesJob {
    // In blocks from the universe's top left.
    origin: vec2i,
    count: vec2u,
    // Tiles before this one show nothing, and get no invocations.
    first_measured: vec2u,
    // Large blocks are measured in this many parts, so that no invocation runs long.
    parts: vec2u,
    block: i32,
    by_age: u32,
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
}

const BINS = 1024u;
const PART_SIDE = 128;

@group(1) @binding(0) var<uniform> bound_tiles: TilesJob;
var<private> tiles: TilesJob;

const NOTHING = vec2i(-1);

// Which block a tile shows, counted in blocks: its own, the one that it is a copy of, or `NOTHING`.
fn shown_by(tile: vec2u) -> vec2i {
    let own = tiles.origin + vec2i(tile);
    if all(laps_of(own * tiles.block) == vec2i(0)) {
        return own;
    }
    let centre = own * tiles.block + (tiles.block >> 1u);
    let far = any(centre < -band.size) || any(centre >= 2 * band.size);
    if far || tiles.with_copies == 0u || band.topology == PLANE {
        return NOTHING;
    }
    return quotient(source_of(centre), tiles.block);
}

// Half-open, and empty for `NOTHING`.
fn corners_of(block: vec2i) -> vec4i {
    let corner = block * tiles.block;
    return select(vec4i(0), vec4i(corner, min(corner + tiles.block, band.size)), block.x >= 0);
}

fn block_of(tile: vec2u) -> vec4i {
    return corners_of(shown_by(tile));
}
