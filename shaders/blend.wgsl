// Blends the tiles' readings in time, and then in space.

// import shared/readings
// import shared/tiles

override QUANTITY: u32 = DENSITY;

// So that what is changing now stands out from its own trail.
const ACTIVE_TRAIL = 0.55;

// What the last picture held for the same place in the universe, wherever the camera has gone since.
fn recall(plane: u32, tile: vec2u) -> f32 {
    let blend = tiles.blend;
    let earlier = vec2u(vec2i(floor(blend.earlier_corner + vec2f(tile) * blend.earlier_scale)));
    if any(earlier >= blend.earlier_count) {
        return 0.0;
    }
    return blended[blend.source + plane * blend.plane_length + earlier.y * blend.earlier_count.x + earlier.x];
}

fn keep(plane: u32, tile: vec2u, value: f32) {
    blended[tiles.blend.destination + plane * tiles.blend.plane_length + index_of(tile)] = value;
}

// Trails start at full strength, however briefly a cell was there.
fn trailed(earlier: f32, now: f32) -> f32 {
    return max(now, earlier * tiles.blend.decay * tiles.blend.trust);
}

fn remember_tile(tile: vec2u) {
    let now = reading_of(tile, QUANTITY);
    if QUANTITY == DENSITY {
        // A mean over time, and how full its memory is: a tile that has just come into view has no past to dim it.
        let left = recall(1u, tile) * tiles.blend.decay;
        let kept = left * tiles.blend.trust;
        let fresh = 1.0 - tiles.blend.decay;
        keep(0u, tile, mix(now.value, recall(0u, tile), kept / max(left + fresh, 1e-20)));
        keep(1u, tile, kept + fresh);
    } else if QUANTITY == ACTIVITY {
        let trail = trailed(recall(1u, tile), now.value);
        keep(0u, tile, max(now.value, trail * ACTIVE_TRAIL));
        keep(1u, tile, trail);
    } else {
        keep(0u, tile, trailed(recall(0u, tile), now.coverage));
        keep(1u, tile, now.value * now.coverage);
        keep(2u, tile, now.coverage);
    }
}

@compute @workgroup_size(32, 2)
fn remember(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    tiles = bound_tiles;
    let rows = rows_of(id.xy);
    if rows.x >= rows.y {
        return;
    }
    var y = rows.x;
    loop {
        remember_tile(vec2u(id.x, y));
        continuing {
            y++;
            break if y == rows.y;
        }
    }
}

// An invocation smooths a patch four tiles wide and this tall. Counterpart of `PATCH` in src/render/blending.rs.
const PATCH_ROWS = 32;
const REACH = 4;

// Beyond the tiles, the last one is repeated.
fn load_four(x: i32, row_start: u32) -> vec4f {
    let at = row_start + vec4u(clamp(x + vec4i(0, 1, 2, 3), vec4i(0), vec4i(i32(tiles.count.x) - 1)));
    return vec4f(blended[at.x], blended[at.y], blended[at.z], blended[at.w]);
}

// `before` and `after` both start with the furthest.
fn weigh(before: mat4x4f, own: vec4f, after: mat4x4f) -> vec4f {
    return (before + after) * tiles.blend.weights + own * (1.0 - dot(tiles.blend.weights, vec4f(2.0)));
}

fn smooth_across(x: i32, y: i32) -> vec4f {
    let row_start = tiles.blend.source + u32(clamp(y, 0, i32(tiles.count.y) - 1)) * tiles.count.x;
    let west = load_four(x - REACH, row_start);
    let own = load_four(x, row_start);
    let east = load_four(x + REACH, row_start);
    return weigh(
        mat4x4f(west, vec4f(west.yzw, own.x), vec4f(west.zw, own.xy), vec4f(west.w, own.xyz)),
        own,
        mat4x4f(east, vec4f(own.w, east.xyz), vec4f(own.zw, east.xy), vec4f(own.yzw, east.x)),
    );
}

// A Gaussian over one plane. The last nine rows stay in registers, so a tile costs under four loads.
@compute @workgroup_size(32, 2)
fn smooth_plane(@builtin(global_invocation_id) id: vec3u) {
    tiles = bound_tiles;
    let corner = vec2i(id.xy) * vec2i(4, PATCH_ROWS);
    let count = vec2i(tiles.count);
    if any(corner >= count) {
        return;
    }
    var above = mat4x4f();
    var level = vec4f();
    var below = mat4x4f();
    for (var y = corner.y - 2 * REACH; y < min(corner.y + PATCH_ROWS, count.y); y++) {
        above = mat4x4f(above[1], above[2], above[3], level);
        level = below[3];
        below = mat4x4f(smooth_across(corner.x, y + REACH), below[0], below[1], below[2]);
        if y >= corner.y {
            let smoothed = weigh(above, level, below);
            let at = tiles.blend.destination + u32(y * count.x + corner.x);
            let room = count.x - corner.x;
            blended[at] = smoothed.x;
            if room > 1 { blended[at + 1u] = smoothed.y; }
            if room > 2 { blended[at + 2u] = smoothed.z; }
            if room > 3 { blended[at + 3u] = smoothed.w; }
        }
    }
}
