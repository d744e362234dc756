// What the benchmark compares the real kernels with. Nothing else uses these.

@group(0) @binding(0) var source: texture_2d_array<u32>;
@group(0) @binding(1) var next_single: texture_storage_2d_array<r32uint, write>;
@group(0) @binding(2) var next_packed: texture_storage_2d_array<rgba32uint, write>;

// Conway's rule on a torus, one texel a cell, as tutorials write it.
@compute @workgroup_size(8, 8)
fn texel_per_cell(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(source);
    var total = 0u;
    for (var dy = 0u; dy < 3u; dy++) {
        for (var dx = 0u; dx < 3u; dx++) {
            // The benchmark's sides are powers of two.
            total += textureLoad(source, (id.xy + vec2u(dx, dy) - 1u) & (size - 1u), 0, 0).x;
        }
    }
    let alive = textureLoad(source, id.xy, 0, 0).x;
    textureStore(next_single, id.xy, 0, vec4u(u32(total == 3u || (total == 4u && alive == 1u))));
}

// Reads and writes each bit-packed cell once: the limit for one generation a pass.
@compute @workgroup_size(8, 8)
fn plain_copy(@builtin(global_invocation_id) id: vec3u) {
    textureStore(next_packed, id.xy, id.z, textureLoad(source, id.xy, id.z, 0));
}
