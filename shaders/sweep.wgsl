// Pulls the stamps of the oldest cells forward, so that no stamp ever wraps.

@group(1) @binding(0) var<uniform> region: Region;

@compute @workgroup_size(8, 8)
fn sweep(@builtin(global_invocation_id) id: vec3u) {
    let texel = region_texel(region, id.xy);
    if beyond_region(region, texel) {
        return;
    }
    let row = texel.y - band.top;
    let address = stamp_address(texel.x, row);
    var alive = load_texel(texel.x, row) & span_mask(texel.x, region.left, region.right);
    while any_cells(alive) {
        let lane = first_lane(alive);
        alive ^= at_lane(1u, lane);
        if load_age(address, lane, region.now) == MAX_AGE {
            store_age(address, lane, region.now, MAX_AGE);
        }
    }
}
