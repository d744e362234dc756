// Deals out the rows of a pass. A strip is some rows of one column of texels.

// import shared/band
// import shared/sectors

const NO_LIST = 2u;

// The eight invocations that a CPU steps at once take strips that lie above each other, and not side by side.
override STACKS_STRIPS: bool = false;

struct Strips {
    // Without a list, these rows are cut into strips of `strip_rows`.
    first_row: i32,
    end_row: i32,
    strip_rows: i32,
    list: u32,
    // With one, each sector in this part of it is a strip. The whole list is 0 to 1.
    part: vec2f,
    // WGSL wants a struct within a uniform to fill a multiple of 16 bytes.
    padding: vec2u,
}

// For a workgroup of 64, whatever its shape.
struct Invocation {
    @builtin(global_invocation_id) id: vec3u,
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) local: u32,
}

// In rows of the band. There is nothing to do unless `top` is above `bottom`.
struct Strip { column: i32, top: i32, bottom: i32 }

// `place` counts from the start of the part of the list that is being stepped.
fn strip_on_list(strips: Strips, place: u32) -> Strip {
    let length = atomicLoad(&activity.lengths[strips.list]);
    let part = select(vec2u(strips.part * f32(length)), vec2u(length), strips.part == vec2f(1.0));
    if part.x + place >= min(part.y, length) {
        return Strip();
    }
    let sector = i32(atomicLoad(&activity.sectors[part.x + place][1u + strips.list]));
    let top = ((sector / band.columns) << SECTOR_SHIFT) - band.top;
    if top >= band.rows || top + SECTOR_ROWS <= 0 {
        return Strip();
    }
    return Strip(sector % band.columns, max(top, 0), min(top + SECTOR_ROWS, band.rows));
}

// `place` is a column, and a number of strips down.
fn strip_in_rows(strips: Strips, place: vec2u) -> Strip {
    let column = i32(place.x);
    let top = strips.first_row + i32(place.y) * strips.strip_rows;
    let bottom = min(top + strips.strip_rows, strips.end_row);
    if column >= band.columns {
        return Strip();
    }
    return Strip(column, max(top, 0), bottom);
}

// Gives each invocation a strip of its own.
fn strip_of(strips: Strips, invocation: Invocation) -> Strip {
    if strips.list == NO_LIST {
        let within = invocation.id.xy & vec2u(7u);
        return strip_in_rows(strips, select(invocation.id.xy, invocation.id.xy - within + within.yx, STACKS_STRIPS));
    }
    // Dealt eight at a time, which is what a CPU steps at once, so that its cores share a short list evenly.
    let workgroup = invocation.workgroup.y * WORKGROUPS_ACROSS + invocation.workgroup.x;
    let eights = (invocation.local >> 3u) * atomicLoad(&activity.workgroups) + workgroup;
    return strip_on_list(strips, eights * 8u + (invocation.local & 7u));
}
