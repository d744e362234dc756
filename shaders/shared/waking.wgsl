// Puts sectors on a list, when something has happened that the next pass could bring to them.

// import shared/band
// import shared/sectors
// import shared/topology

fn set_occupied(sector: u32) {
    if (atomicOr(&activity.sectors[sector][0], OCCUPIED) & OCCUPIED) == 0u {
        atomicAdd(&activity.occupied, 1u);
    }
}

// The sectors that hold any of the cells within half-open `corners`.
fn enlist(list: u32, corners: vec4i) {
    let inside = clamp(corners, vec4i(0), band.size.xyxy);
    for (var y = sector_top(inside.y, 0); y < inside.w; y += SECTOR_ROWS) {
        for (var x = inside.x & ~127; x < inside.z; x += 128) {
            let sector = sector_at(x >> 7u, y);
            if (atomicOr(&activity.sectors[sector][0], LISTED << list) & (LISTED << list)) == 0u {
                atomicStore(&activity.sectors[atomicAdd(&activity.lengths[list], 1u)][1u + list], sector);
                let is_at_an_edge = x == 0 || y == 0 || any(vec2i(x + 128, y + SECTOR_ROWS) + GHOST > band.size);
                if is_at_an_edge || band.count > 1 {
                    atomicStore(&activity.needs_border[list], 1u);
                }
            }
        }
    }
}

// No pass is deeper than the ghost border, so nothing travels further than that.
fn within_reach(corners: vec4i) -> vec4i {
    return corners + vec4i(-GHOST, -GHOST, GHOST, GHOST);
}

fn wake_around(list: u32, corners: vec4i) {
    let reach = within_reach(corners);
    enlist(list, reach);
    if band.topology == PLANE || (all(reach.xy >= vec2i(0)) && all(reach.zw <= band.size)) {
        return;
    }
    // Every cell beyond an edge lies within reach of one of these points, on the same side of any join.
    for (var y = reach.y; y < reach.w + GHOST - 1; y += GHOST) {
        for (var x = reach.x; x < reach.z + GHOST - 1; x += GHOST) {
            let point = min(vec2i(x, y), reach.zw - 1);
            if any(laps_of(point) != vec2i(0)) {
                let source = source_of(point);
                enlist(list, within_reach(vec4i(source, source + 1)));
            }
        }
    }
}
