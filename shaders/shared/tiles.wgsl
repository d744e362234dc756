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
}

const BINS = 1024u;
const PART_SIDE = 128;

@group(1) @binding(0) var<uniform> tiles: TilesJob;

// Half-open corners of the block that a tile shows; empty where it shows nothing.
fn block_of(tile: vec2u) -> vec4i {
    var corner = (tiles.origin + vec2i(tile)) * tiles.block;
    if any(laps_of(corner) != vec2i(0)) {
        let centre = corner + tiles.block / 2;
        let far = any(centre < -band.size) || any(centre >= 2 * band.size);
        if far || tiles.with_copies == 0u || band.topology == PLANE {
            return vec4i(0);
        }
        corner = source_of(centre);
        if tiles.block > 1 {
            corner = corner / tiles.block * tiles.block;
        }
    }
    return vec4i(corner, min(corner + tiles.block, band.size));
}
