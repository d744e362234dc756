// Pulls the stamps of the oldest cells forward, so that no stamp ever wraps.

// import shared/band
// import shared/region
// import shared/scan
// import shared/stamps

@group(1) @binding(0) var<uniform> region: Region;

fn sweep_texel(column: i32, row: i32) {
    let address = stamp_address(column, row);
    var alive = load_texel(column, row) & span_mask(column, region.left, region.right);
    while any_cells(alive) {
        let first = first_lane(alive) & ~1u;
        let before = load_stamp_pair(address, first);
        var pair = before;
        for (var lane = first; lane < first + 2u; lane++) {
            if has_lane(alive, lane) && age_in_pair(before, lane, region.now) == MAX_AGE {
                pair = pair_with_age(pair, lane, region.now, MAX_AGE);
            }
        }
        if pair != before {
            store_stamp_pair(address, first, pair);
        }
        alive &= ~at_lane(3u, first);
    }
}

@compute @workgroup_size(8, 8)
fn sweep(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    let scan = scan_of(region, id.xy);
    for (var y = scan.top; y < scan.bottom; y++) {
        sweep_texel(scan.column, y - band.top);
    }
}

// An invocation's x is a row, and its y is a member.
@compute @workgroup_size(64)
fn sweep_members(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    member = id.y;
    for (var column = 0; column < band.columns && i32(id.x) < band.rows; column++) {
        sweep_texel(column, i32(id.x));
    }
}
