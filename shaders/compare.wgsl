// After a pass, finds what it changed, and lists the sectors that the next pass has to step.

// import shared/band
// import shared/sectors
// import shared/strips
// import shared/waking

struct CompareJob {
    strips: Strips,
    next_list: u32,
    // Every live cell counts as a change, since it may die of old age or may have been born again.
    life_is_restless: u32,
    padding: vec2u,
}
@group(1) @binding(0) var<uniform> job: CompareJob;
@group(0) @binding(7) var other_cells: texture_2d_array<u32>;

struct Comparison { occupied: vec4u, differences: vec4u }

fn compare_plane(plane: u32, column: i32, row: i32, restless: vec4u) -> Comparison {
    let address = cell_address(plane, column, row);
    let one = textureLoad(cells, address.xy, address.z, 0);
    let other = textureLoad(other_cells, address.xy, address.z, 0);
    return Comparison(one | other, (one ^ other) | (one & restless));
}

@compute @workgroup_size(8, 8)
fn compare(invocation: Invocation) {
    band = bound_band;
    let strip = strip_of(job.strips, invocation);
    if strip.top >= strip.bottom {
        return;
    }
    let inside = span_mask(strip.column, 0, band.size.x);
    let restless = vec4u(select(0u, ~0u, job.life_is_restless != 0u));
    var occupied = vec4u(0u);
    var changed = vec4u(0u);
    var rows = vec2i(strip.bottom, strip.top);
    for (var row = strip.top; row < strip.bottom; row++) {
        var found = compare_plane(0u, strip.column, row, restless);
        if PLANES > 1u {
            for (var plane = 1u; plane < PLANES; plane++) {
                let more = compare_plane(plane, strip.column, row, restless);
                found = Comparison(found.occupied | more.occupied, found.differences | more.differences);
            }
        }
        let differences = found.differences & inside;
        occupied |= found.occupied;
        changed |= differences;
        rows = select(rows, vec2i(min(rows.x, row), row + 1), any_cells(differences));
    }

    let y = band.top + strip.top;
    let sector = sector_at(strip.column, y);
    // A sector that two bands share stays occupied, since neither sees all of it.
    let is_whole = strip.bottom - strip.top == min(sector_top(y, 1), band.size.y) - sector_top(y, 0);
    let vacated = select(0u, OCCUPIED, is_whole && !any_cells(occupied & inside));
    let flags = atomicAnd(&activity.sectors[sector][0], ~(vacated | (LISTED << (1u - job.next_list))));
    if (flags & vacated) != 0u {
        atomicSub(&activity.occupied, 1u);
    }
    if any_cells(occupied & inside) {
        set_occupied(sector);
    }
    if any_cells(changed) {
        let x = strip.column * 128 + vec2i(i32(first_lane(changed)), last_lane(changed) + 1);
        wake_around(job.next_list, vec4i(x.x, band.top + rows.x, x.y, band.top + rows.y));
    }
}
