// Turns each tile's reading into a colour, and surveys which values are present.

// import shared/readings
// import shared/tiles

// The readings have been through shaders/blend.wgsl.
override BLENDED: bool = false;
override BY_AGE: bool = false;

@group(2) @binding(0) var colours: texture_storage_2d<rgba8unorm, write>;
// Its first row is for readings, and its second for the glow of dying cells.
@group(2) @binding(1) var palette: texture_2d<f32>;

const ONSET_POSITION = 2.0 / 3.0;

fn plane_at(plane: u32, tile: vec2u) -> f32 {
    return blended[tiles.blend.source + plane * tiles.blend.plane_length + index_of(tile)];
}

fn shade_tile(tile: vec2u) {
    var reading = Reading();
    var beneath = unpack4x8unorm(tiles.background);
    if !BLENDED {
        reading = reading_of(tile, tiles.quantity);
    } else if BY_AGE {
        let shows = f32(shows_cells(tile));
        let coverage = plane_at(2u, tile);
        reading = Reading(plane_at(1u, tile) / max(coverage, 1e-6), coverage * shows);
        beneath = mix(beneath, unpack4x8unorm(tiles.trail), plane_at(0u, tile) * shows);
    } else {
        reading = Reading(plane_at(0u, tile), f32(shows_cells(tile)));
    }
    if shows_dying_cells(tiles.quantity) {
        let glow = glow_of(tile);
        beneath = select(beneath, textureLoad(palette, vec2u(glow, 1u), 0), glow != 0u);
    }

    if reading.coverage > 0.0 && ((tile.x + 5u * tile.y) & (tiles.survey_stride - 1u)) == 0u {
        // The square root spends the bins on low densities, where settled Life lives.
        atomicAdd(&measures.bins[min(u32(sqrt(reading.value) * f32(BINS)), BINS - 1u)], 1u);
    }
    let stretched = saturate((reading.value - tiles.low) / (tiles.high - tiles.low));
    var position = select(pow(stretched, tiles.gamma), 0.0, stretched == 0.0);
    if tiles.knee > 0.0 {
        let aging = mix(ONSET_POSITION, 1.0, (position - tiles.knee) / (1.0 - tiles.knee));
        position = select(aging, position / tiles.knee * ONSET_POSITION, position <= tiles.knee);
    }
    let colour = textureLoad(palette, vec2u(u32(position * 1023.0 + 0.5), 0u), 0);
    textureStore(colours, tile, mix(beneath, colour, reading.coverage));
}

@compute @workgroup_size(32, 2)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    tiles = bound_tiles;
    let rows = rows_of(id.xy);
    if rows.x >= rows.y {
        return;
    }
    var y = rows.x;
    loop {
        shade_tile(vec2u(id.x, y));
        continuing {
            y++;
            break if y == rows.y;
        }
    }
}
