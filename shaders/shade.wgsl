// Turns each tile's measure into a colour, and surveys which values are present.

// import shared/tiles

struct Measures { bins: array<atomic<u32>, BINS>, sums: array<vec2u> }
@group(1) @binding(1) var<storage, read_write> measures: Measures;
@group(2) @binding(0) var colours: texture_storage_2d<rgba8unorm, write>;
@group(2) @binding(1) var palette: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    tiles = bound_tiles;
    if any(id.xy >= tiles.count) {
        return;
    }
    let shown = shown_by(id.xy);
    let block = corners_of(shown);
    let sides = vec2f(block.zw - block.xy);
    let measured = select(id.xy, vec2u(shown - tiles.origin), tiles.has_originals != 0u && shown.x >= 0);
    let sum = vec2f(measures.sums[measured.y * tiles.count.x + measured.x]);
    let generations = f32(tiles.generations);

    // From 0 to 1: the live fraction, or the logarithm of the age.
    var value = sum.x / max(sides.x * sides.y * generations, 1.0);
    var coverage = min(sides.x, 1.0);
    if tiles.by_age != 0u {
        value = log2(max(sum.x / max(sum.y, 1.0), 1.0)) / 15.0;
        coverage = min(sum.y / generations, 1.0);
    }
    if coverage > 0.0 && ((id.x + 5u * id.y) & (tiles.survey_stride - 1u)) == 0u {
        // The square root spends the bins on low densities, where settled Life lives.
        atomicAdd(&measures.bins[min(u32(sqrt(value) * f32(BINS)), BINS - 1u)], 1u);
    }
    let stretched = saturate((value - tiles.low) / (tiles.high - tiles.low));
    let position = select(pow(stretched, tiles.gamma), 0.0, stretched == 0.0);
    let colour = textureLoad(palette, vec2u(u32(position * 1023.0 + 0.5), 0u), 0);
    textureStore(colours, id.xy, mix(unpack4x8unorm(tiles.background), colour, coverage));
}
