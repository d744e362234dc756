// Wakes whatever lives in a region, after something other than a pass has disturbed it.

// import shared/band
// import shared/region
// import shared/sectors
// import shared/waking

struct WakeJob {
    region: Region,
    list: u32,
    // The cells themselves are new, so a vacant sector has to be looked into.
    is_edited: u32,
}
@group(1) @binding(0) var<uniform> job: WakeJob;

@compute @workgroup_size(8, 8)
fn wake(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    let region = job.region;
    let column = (region.left >> 7u) + i32(id.x);
    let top = max(sector_top(region.top, i32(id.y)), region.top);
    if beyond_region(region, vec2i(column, top)) {
        return;
    }
    let bottom = min(sector_top(top, 1), region.bottom);
    let sector = sector_at(column, top);
    let inside = span_mask(column, region.left, region.right);
    var has_life = is_occupied(sector);
    for (var y = top; y < bottom && !has_life && job.is_edited != 0u; y++) {
        has_life = any_cells((load_texel(column, y - band.top) | load_dying(column, y - band.top)) & inside);
    }
    if has_life {
        set_occupied(sector);
        wake_around(job.list, vec4i(max(column * 128, region.left), top, min(column * 128 + 128, region.right), bottom));
    }
}
