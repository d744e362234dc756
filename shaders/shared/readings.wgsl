// What each tile's measure comes to, and the planes in which those readings are blended.

// import shared/tiles

struct Measures { bins: array<atomic<u32>, BINS>, sums: array<vec2u> }
@group(1) @binding(1) var<storage, read_write> measures: Measures;

// Planes of one float a tile: those of this picture, of the last, and of this one smoothed.
// Density and activity show their first plane. Ages have a trail, the value times its coverage, and the coverage.
@group(2) @binding(2) var<storage, read_write> blended: array<f32>;

struct Reading {
    // From 0 to 1: a share of the block's cells, or the logarithm of their age.
    value: f32,
    // How much of the tile has a value at all.
    coverage: f32,
}

// A cell that is not changing counts for this much of one that is, alone and in a block.
const STILL_CELL = 0.13;
const STILL_BLOCK = 0.015;

// An invocation takes this many tiles, one under another: a software adapter spends as long on
// fetching the job as on a tile. Counterpart of `TILES_AN_INVOCATION` in src/render/tiles.rs.
const TILES_AN_INVOCATION = 8u;

// The rows from `x` up to `y`, which may be none.
fn rows_of(id: vec2u) -> vec2u {
    let top = id.y * TILES_AN_INVOCATION;
    return vec2u(top, select(0u, min(top + TILES_AN_INVOCATION, tiles.count.y), id.x < tiles.count.x));
}

fn index_of(tile: vec2u) -> u32 {
    return tile.y * tiles.count.x + tile.x;
}

fn sum_for(tile: vec2u, shown: vec2i) -> vec2u {
    let measured = select(tile, vec2u(shown - tiles.origin), tiles.has_originals != 0u && shown.x >= 0);
    return measures.sums[index_of(measured)];
}

fn shows_dying_cells(quantity: u32) -> bool {
    return PLANES > 1u && quantity == AGE && tiles.block == 1;
}

// From 0, for any cell that is not dying, up to `FULL_GLOW`.
fn glow_of(tile: vec2u) -> u32 {
    return (sum_for(tile, shown_by(tile)).x >> GLOW_SHIFT) / tiles.generations;
}

fn reading_of(tile: vec2u, quantity: u32) -> Reading {
    let shown = shown_by(tile);
    let block = corners_of(shown);
    let sides = vec2f(block.zw - block.xy);
    let without_glow = select(~0u, (1u << GLOW_SHIFT) - 1u, shows_dying_cells(quantity));
    let sum = vec2f(sum_for(tile, shown) & vec2u(without_glow, ~0u));
    let generations = f32(tiles.generations);
    if quantity == AGE {
        return Reading(log2(max(sum.x / max(sum.y, 1.0), 1.0)) / 15.0, min(sum.y / generations, 1.0));
    }
    var cells = sum.x;
    if quantity == ACTIVITY {
        cells += (sum.y - sum.x) * select(STILL_BLOCK, STILL_CELL, tiles.block == 1);
    }
    // The arena may cut a block short, but that block's other cells are there all the same.
    let whole_sides = select(sides, vec2f(f32(tiles.block)), tiles.is_open != vec2u(0u));
    let is_shown = shown.x >= 0 || is_near(tiles.origin + vec2i(tile), 0);
    return Reading(cells / max(whole_sides.x * whole_sides.y * generations, 1.0), f32(is_shown));
}
