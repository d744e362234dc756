// Draws the coloured tiles on the folded universe. The CPU has already placed every vertex.

struct Surface {
    // Where the sheet starts among the tiles, and how many it spans.
    first_tile: vec2f,
    tiles_across: vec2f,
    texel_size: vec2f,
    // How many lines are drawn each way, to show the shape where nothing lives.
    lines: vec2f,
    // The colours of the top, bottom, left and right edges.
    edges: vec4u,
    fold: f32,
    is_smooth: u32,
    // WGSL rounds a struct up to the alignment of its `vec4u`, and Rust does not.
    padding: vec2u,
}

// All colours are gamma-encoded, as the target expects.
const SKIN = vec3f(0.10, 0.115, 0.19);
const RIM = vec3f(0.16, 0.22, 0.38);
const LIGHT = vec3f(-0.42, -0.57, 0.70);

@group(0) @binding(0) var<uniform> surface: Surface;
@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) normal: vec3f,
}

@vertex
fn pass_on(@location(0) clip: vec4f, @location(1) place: vec2f, @location(2) normal: vec3f) -> Point {
    return Point(clip, place, normal);
}

// 1 on a line and 0 beyond `reach`, for distances in pixels.
fn near(pixels: vec2f, reach: f32) -> vec2f {
    return saturate(reach - pixels);
}

@fragment
fn colour(point: Point) -> @location(0) vec4f {
    let per_pixel = max(fwidth(point.place), vec2f(1e-9));

    // As on the flat canvas, exact tiles blend only in the pixel that an edge runs through.
    let tile = surface.first_tile + point.place * surface.tiles_across;
    let softness = select(min(per_pixel * surface.tiles_across, vec2f(1.0)), vec2f(1.0), surface.is_smooth != 0u);
    let edge = round(tile);
    let sampled = edge + clamp((tile - edge) / softness, vec2f(-0.5), vec2f(0.5));
    let cells = textureSampleLevel(colours, linear, sampled * surface.texel_size, 0.0).rgb;

    // A Klein bottle has one side, so both are lit alike.
    let normal = point.normal * (sign(point.normal.z) * inverseSqrt(max(dot(point.normal, point.normal), 1e-12)));
    let lit = max(dot(normal, LIGHT), 0.0);
    let lined = point.place * surface.lines;
    let lines = near(abs(lined - round(lined)) / (per_pixel * surface.lines), 1.0);
    let grazing = 1.0 - normal.z;
    let skin = SKIN * (0.3 + lit) * (1.0 + 0.45 * max(lines.x, lines.y)) + RIM * grazing * grazing * grazing;
    var rgb = mix(cells, cells * (0.62 + 0.42 * lit) + skin * (1.0 - cells), surface.fold);

    let first = near(point.place / per_pixel, 1.3) * 0.55;
    let last = near((1.0 - point.place) / per_pixel, 1.3) * 0.55;
    rgb = mix(rgb, unpack4x8unorm(select(surface.edges.y, surface.edges.x, first.y > 0.0)).rgb, max(first.y, last.y));
    rgb = mix(rgb, unpack4x8unorm(select(surface.edges.w, surface.edges.z, first.x > 0.0)).rgb, max(first.x, last.x));
    return vec4f(rgb, 1.0);
}
