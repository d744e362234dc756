// Draws the coloured tiles, with grid lines, and dims whatever lies beyond the universe's edge.

// Lengths are in pixels.
struct Canvas {
    size: vec2f,
    // Where the first tile starts. The CPU has already taken out the large, whole part.
    tile_corner: vec2f,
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

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) pixel: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0), unit * canvas.size);
}

@fragment
fn colour(corner: Corner) -> @location(0) vec4f {
    let pixel = floor(corner.pixel) + 0.5;
    let tile = (pixel - canvas.tile_corner) / canvas.tile_side;
    // Exact tiles are flat, and blend only in the one pixel that an edge runs through.
    let within = fract(tile);
    let offset = min(within * canvas.sharpness, vec2f(0.5)) + max((within - 1.0) * canvas.sharpness + 0.5, vec2f(0.0));
    var rgb = textureSampleLevel(colours, linear, (floor(tile) + offset) * canvas.texel_size, 0.0).rgb;

    let inside = all(pixel > canvas.universe_min) && all(pixel < canvas.universe_max);
    let line = canvas.grid_strength * f32(min(within.x, within.y) * canvas.tile_side < 1.0);
    rgb = mix(rgb, GRID, line * select(COPY_GRID_STRENGTH, 1.0, inside));
    return vec4f(select(mix(BEYOND, rgb, COPY_STRENGTH), rgb, inside), canvas.opacity);
}
