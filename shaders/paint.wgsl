// Fills, clears and brush strokes. Counterpart of `Edit::Paint` and of src/life/soup.rs.

// import shared/band
// import shared/climate
// import shared/random
// import shared/region
// import shared/stamps
// import shared/states

const ADD = 0u;
const ERASE = 1u;
const REPLACE = 2u;

// The landscape is the climate's, and leaves ground of `BARREN_DEPTH` empty.
override CLIMATE: bool = false;
const BARREN_DEPTH = 192u;

struct PaintJob {
    region: Region,
    key: vec4u,
    threshold: u32,
    ink: u32,
    has_spans: u32,
    // 0 for a flat soup.
    octaves: u32,
    landscape_step: vec2u,
    landscape_points: vec2u,
}
@group(1) @binding(0) var<uniform> bound_job: PaintJob;
var<private> job: PaintJob;
@group(1) @binding(1) var<storage, read_write> spans: array<vec2i>;

fn height_at(point: vec2u, octave: u32) -> u32 {
    return draw(site_of(job.key, point.x, point.y), 128u + octave) >> 24u;
}

fn blend(near: u32, far: u32, part: u32) -> u32 {
    return (near * (256u - part) + far * part) >> 8u;
}

fn landscape_level(cell: vec2u) -> u32 {
    if CLIMATE {
        let depth = place_at(min(cell, vec2u(band.size - 1))).birth_depth;
        return (BARREN_DEPTH - min(depth, BARREN_DEPTH)) * 128u / BARREN_DEPTH;
    }
    var total = 0;
    var weight = 64;
    for (var octave = 0u; octave < job.octaves; octave++) {
        let points = job.landscape_points << vec2u(octave);
        let position = (((cell & vec2u(~7u)) * job.landscape_step) >> vec2u(12u)) * points;
        let near = position >> vec2u(20u);
        let far = select(near + 1u, vec2u(0u), near + 1u == points);
        let part = (position >> vec2u(12u)) & vec2u(255u);
        let top = blend(height_at(near, octave), height_at(vec2u(far.x, near.y), octave), part.x);
        let bottom = blend(height_at(vec2u(near.x, far.y), octave), height_at(far, octave), part.x);
        total += weight * (i32(blend(top, bottom, part.y)) - 127);
        weight = weight * 3 / 4;
    }
    return u32(clamp(64 + (total >> 4u), 0, 360));
}

// An invocation paints this many rows, which is the height of the landscape's tiles.
// Counterpart of `PAINTED_ROWS` in src/sim/edit.rs.
const PAINTED_ROWS = 8;
// The landscape's level for each eight cells of a texel, in 16 bits. They take longer to work out
// than the cells do. An array would double the time that a software adapter takes to compile this.
var<private> west_levels: vec4u;
var<private> east_levels: vec4u;

fn find_levels(column: u32, y: u32) {
    for (var first = 0u; first < select(128u, 0u, job.octaves == 0u); first += 8u) {
        let level = at_lane(landscape_level(vec2u(column * 128u + first, y)), (first * 2u) & 127u);
        west_levels |= select(vec4u(0u), level, first < 64u);
        east_levels |= select(level, vec4u(0u), first < 64u);
    }
}

fn threshold_at(first: u32) -> u32 {
    let pair = word_of(select(east_levels, west_levels, first < 64u), i32(first >> 4u));
    let level = (pair >> ((first * 2u) & 16u)) & 0xffffu;
    return select(min((job.threshold >> 8u) * level, 1u << 30u) * 2u, job.threshold, job.octaves == 0u);
}

fn chosen_cells(column: u32, y: u32) -> vec4u {
    if job.threshold == 0x80000000u && job.octaves == 0u {
        return vec4u(~0u);
    }
    let site = site_of(job.key, column, y);
    var chosen = vec4u(0u);
    for (var first = 0u; first < 128u; first += 8u) {
        let threshold = threshold_at(first);
        var eight = 0u;
        for (var bit = 0u; bit < 8u; bit++) {
            eight |= u32((draw(site, first + bit) >> 1u) < threshold) << bit;
        }
        chosen |= at_lane(eight, first);
    }
    return chosen;
}

fn paint_texel(texel: vec2i) {
    let region = job.region;
    var span = vec2i(region.left, region.right);
    if job.has_spans != 0u {
        span = spans[texel.y - region.first_y];
    }
    let row = texel.y - band.top;
    let area = span_mask(texel.x, span.x, span.y);
    let position = position_of(texel.x, texel.y);
    let chosen = chosen_cells(position.x, position.y) & area;
    if job.ink == ERASE {
        store_edit(texel.x, row, vec4u(0u), ~chosen);
        return;
    }
    let spared = ~select(vec4u(0u), area, job.ink == REPLACE);
    let kept = load_texel(texel.x, row) & spared;
    store_edit(texel.x, row, chosen, spared);
    if band.panel_columns != 0u {
        stamp_newborn(stamp_address(texel.x, row), chosen & ~kept, region.now);
    }
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    if CLIMATE {
        rulers = climate.rulers;
    }
    let column = (job.region.left >> 7u) + i32(id.x);
    let top = (job.region.top / PAINTED_ROWS + i32(id.y)) * PAINTED_ROWS;
    if beyond_region(job.region, vec2i(column, top)) {
        return;
    }
    let position = position_of(column, top);
    find_levels(position.x, position.y);
    for (var y = max(top, job.region.top); y < min(top + PAINTED_ROWS, job.region.bottom); y++) {
        paint_texel(vec2i(column, y));
    }
}
