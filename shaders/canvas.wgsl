// Draws the coloured tiles, with grid lines, and dims whatever lies beyond the universe's edge.

override HEXAGONAL: bool = false;

// Lengths are in pixels.
struct Canvas {
    size: vec2f,
    // Where the first tile starts. The CPU has already taken out the large, whole part.
    tile_corner: vec2f,
    // These two are in tiles, from the first.
    universe_min: vec2f,
    universe_max: vec2f,
    texel_size: vec2f,
    tile_side: f32,
    grid_strength: f32,
    // A tile's side, over the width in which it runs into its neighbour.
    sharpness: f32,
    opacity: f32,
}

// All colours are gamma-encoded, as the target expects.
const BEYOND = vec3f(0.085, 0.088, 0.105);
const COPY_STRENGTH = 0.36;
const COPY_GRID_STRENGTH = 0.3;
const GRID = vec3f(0.17, 0.18, 0.23);

@group(0) @binding(0) var<uniform> bound: Canvas;
@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

// It brings the canvas's fields along: a software adapter would fetch a uniform anew for every
// pixel, which takes a quarter of a frame's time.
struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
    @location(1) @interpolate(flat) tile_corner: vec2f,
    @location(2) @interpolate(flat) universe_min: vec2f,
    @location(3) @interpolate(flat) universe_max: vec2f,
    @location(4) @interpolate(flat) texel_size: vec2f,
    @location(5) @interpolate(flat) tile_side: f32,
    @location(6) @interpolate(flat) grid_strength: f32,
    @location(7) @interpolate(flat) sharpness: f32,
    @location(8) @interpolate(flat) opacity: f32,
}
var<private> canvas: Corner;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(
        vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0),
        unit * bound.size,
        bound.tile_corner,
        bound.universe_min,
        bound.universe_max,
        bound.texel_size,
        bound.tile_side,
        bound.grid_strength,
        bound.sharpness,
        bound.opacity,
    );
}

// What a pixel shows: where it lies among the tiles, its colour, and whether a grid line covers it.
struct Spot { tile: vec2f, rgb: vec3f, line: f32 }

fn colour_at(tile: vec2f) -> vec3f {
    return textureSampleLevel(colours, linear, tile * canvas.texel_size, 0.0).rgb;
}

fn spot_among_squares(tile: vec2f) -> Spot {
    // Exact tiles are flat, and blend only in the one pixel that an edge runs through.
    let within = fract(tile);
    let offset = min(within * canvas.sharpness, vec2f(0.5)) + max((within - 1.0) * canvas.sharpness + 0.5, vec2f(0.0));
    return Spot(tile, colour_at(floor(tile) + offset), f32(min(within.x, within.y) * canvas.tile_side < 1.0));
}

// These are counterparts of those in src/life/lattice.rs.
const ROW_HEIGHT = 0.8660254;

fn place_of(position: vec2f) -> vec2f {
    return vec2f(position.x - position.y * 0.5, position.y * ROW_HEIGHT);
}

fn position_at(place: vec2f) -> vec2f {
    return vec2f(place.x + place.y / ROW_HEIGHT * 0.5, place.y / ROW_HEIGHT);
}

// The middle of the hexagon that holds `position`.
fn hexagon_at(position: vec2f) -> vec2f {
    let rows = floor(position.y - 0.5) + vec2f(0.5, 1.5);
    let columns = floor(position.x - (position.y - rows) * 0.5) + 0.5;
    let upper = vec2f(columns.x, rows.x);
    let lower = vec2f(columns.y, rows.y);
    return select(lower, upper, length(place_of(position - upper)) <= length(place_of(position - lower)));
}

// Below this many pixels a hexagon has no shape to show, and its edges would only shimmer.
const LEAST_HEXAGON = 2.5;

fn spot_among_hexagons(place: vec2f) -> Spot {
    let position = position_at(place);
    if canvas.sharpness < LEAST_HEXAGON {
        return Spot(position, colour_at(position), 0.0);
    }
    let middle = hexagon_at(position);
    let offset = place_of(position - middle);
    let slanted = sign(offset) * vec2f(0.5, ROW_HEIGHT);
    let outwards = select(slanted, vec2f(sign(offset.x), 0.0), abs(offset.x) > dot(offset, slanted));
    let pixels_to_edge = (0.5 - dot(offset, outwards)) * canvas.tile_side;
    let rgb = mix(colour_at(middle), colour_at(middle + position_at(outwards)), saturate(0.5 - pixels_to_edge));
    return Spot(middle, rgb, saturate(1.0 - pixels_to_edge));
}

@fragment
fn colour(corner: Corner) -> @location(0) vec4f {
    canvas = corner;
    let place = (floor(corner.pixel) + 0.5 - canvas.tile_corner) / canvas.tile_side;
    var spot: Spot;
    if HEXAGONAL {
        spot = spot_among_hexagons(place);
    } else {
        spot = spot_among_squares(place);
    }
    let inside = all(spot.tile > canvas.universe_min) && all(spot.tile < canvas.universe_max);
    let rgb = mix(spot.rgb, GRID, canvas.grid_strength * spot.line * select(COPY_GRID_STRENGTH, 1.0, inside));
    return vec4f(select(mix(BEYOND, rgb, COPY_STRENGTH), rgb, inside), canvas.opacity);
}
