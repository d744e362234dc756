// Counts and searches: the population with a fingerprint, that of each row, ages, and where life lies.

// import shared/band
// import shared/counters
// import shared/random
// import shared/region
// import shared/scan
// import shared/stamps

struct CensusJob {
    region: Region,
    // Which three counters a census fills: the live cells, the dying ones and the fingerprint.
    slot: u32,
    with_fingerprint: u32,
    // The age histogram looks at one row in this many.
    row_stride: i32,
}
@group(1) @binding(0) var<uniform> bound_job: CensusJob;
var<private> job: CensusJob;

fn absorb(state: vec2u, word: u32) -> vec2u {
    let first = scramble(state.x ^ word);
    return vec2u(scramble(state.y + first), first);
}

fn absorb_texel(state: vec2u, texel: vec4u) -> vec2u {
    return absorb(absorb(absorb(absorb(state, texel.x), texel.y), texel.z), texel.w);
}

fn load_region_texel(column: i32, y: i32) -> vec4u {
    return load_texel(column, y - band.top) & span_mask(column, job.region.left, job.region.right);
}

@compute @workgroup_size(8, 8)
fn census(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let scan = scan_of(job.region, id.xy);
    let inside = span_mask(scan.column, job.region.left, job.region.right);
    var population = 0u;
    var dying = 0u;
    if job.with_fingerprint == 0u {
        for (var y = scan.top; y < scan.bottom; y++) {
            population += count_cells(load_region_texel(scan.column, y));
            dying += count_cells(load_dying(scan.column, y - band.top) & inside);
        }
    } else {
        var state = absorb(absorb(vec2u(vec2i(scan.column, scan.top)), 1u), 2u);
        for (var y = scan.top; y < scan.bottom; y++) {
            let alive = load_region_texel(scan.column, y);
            population += count_cells(alive);
            state = absorb_texel(state, alive);
            if PLANES > 1u {
                dying += count_cells(load_dying(scan.column, y - band.top) & inside);
                for (var plane = 0u; plane < PLANES; plane++) {
                    state = absorb_texel(state, load_plane(plane, scan.column, y - band.top) & inside);
                }
            }
        }
        // An empty strip adds nothing, whether or not it was known to be vacant.
        if population + dying != 0u {
            // A sum does not depend on the order in which invocations arrive.
            state = absorb(state, 0u);
            atomicAdd(&counters[6u * job.slot + 4u], state.x);
            atomicAdd(&counters[6u * job.slot + 5u], state.y);
        }
    }
    add_to_counter(3u * job.slot, population);
    add_to_counter(3u * job.slot + 1u, dying);
}

@compute @workgroup_size(1, 64)
fn count_rows(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    var texel = region_texel(job.region, id.xy);
    if beyond_region(job.region, texel) {
        return;
    }
    var population = 0u;
    for (; texel.x * 128 < job.region.right; texel.x++) {
        population += count_cells(load_region_texel(texel.x, texel.y));
    }
    atomicStore(&counters[texel.y - job.region.first_y], population);
}

@compute @workgroup_size(8, 8)
fn sum_ages(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let scan = scan_of(job.region, id.xy);
    var sum = 0u;
    for (var y = scan.top; y < scan.bottom; y++) {
        sum += sum_of_ages(scan.column, y - band.top, load_region_texel(scan.column, y), job.region.now);
    }
    add_to_counter(0u, sum);
}

// Bin n holds the ages from 2^n up to the next power of two.
var<workgroup> sh_bins: array<atomic<u32>, 15>;

@compute @workgroup_size(8, 8)
fn count_ages(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    band = bound_band;
    job = bound_job;
    let texel = region_texel(job.region, id.xy * vec2u(1u, u32(job.row_stride)));
    if !beyond_region(job.region, texel) {
        let address = stamp_address(texel.x, texel.y - band.top);
        var alive = load_region_texel(texel.x, texel.y);
        while any_cells(alive) {
            let lane = first_lane(alive);
            alive ^= at_lane(1u, lane);
            atomicAdd(&sh_bins[firstLeadingBit(load_age(address, lane, job.region.now))], 1u);
        }
    }
    workgroupBarrier();
    if local < 15u {
        add_to_counter(local, atomicLoad(&sh_bins[local]));
    }
}

// The counters end as the greatest of: the right, the bottom, and the complements of the left and the top.
@compute @workgroup_size(8, 8)
fn find_bounds(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let scan = scan_of(job.region, id.xy);
    var alive = vec4u(0u);
    var rows = vec2i(scan.bottom, scan.top);
    for (var y = scan.top; y < scan.bottom; y++) {
        let texel = load_region_texel(scan.column, y);
        alive |= texel;
        rows = select(rows, vec2i(min(rows.x, y), y + 1), any_cells(texel));
    }
    if any_cells(alive) {
        atomicMax(&counters[0], u32(scan.column * 128 + last_lane(alive) + 1));
        atomicMax(&counters[1], u32(rows.y));
        atomicMax(&counters[2], ~(u32(scan.column) * 128u + first_lane(alive)));
        atomicMax(&counters[3], ~u32(rows.x));
    }
}

// Two counters a row: the greatest age in it, and the first x that has that age.
@compute @workgroup_size(1, 64)
fn find_oldest(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    var texel = region_texel(job.region, id.xy);
    if beyond_region(job.region, texel) {
        return;
    }
    var oldest = vec2u(0u);
    for (; texel.x * 128 < job.region.right; texel.x++) {
        var alive = load_region_texel(texel.x, texel.y);
        while any_cells(alive) {
            let lane = first_lane(alive);
            alive ^= at_lane(1u, lane);
            let age = load_age(stamp_address(texel.x, texel.y - band.top), lane, job.region.now);
            oldest = select(oldest, vec2u(age, u32(texel.x) * 128u + lane), age > oldest.x);
        }
    }
    atomicStore(&counters[2 * (texel.y - job.region.first_y)], oldest.x);
    atomicStore(&counters[2 * (texel.y - job.region.first_y) + 1], oldest.y);
}
