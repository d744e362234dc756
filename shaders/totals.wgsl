// Counts and searches: the population with a fingerprint, that of each row, ages, and where life lies.

// import shared/band
// import shared/counters
// import shared/ledger
// import shared/region
// import shared/scan
// import shared/stamps
// import shared/weaving

struct TotalsJob {
    region: Region,
    // The totals and a sum of ages go into this entry of a ledger.
    entry: u32,
    with_fingerprint: u32,
    // The age histogram looks at one row in this many.
    row_stride: i32,
}
@group(1) @binding(0) var<uniform> bound_job: TotalsJob;
var<private> job: TotalsJob;

fn load_region_texel(column: i32, y: i32) -> vec4u {
    return load_texel(column, y - band.top) & span_mask(column, job.region.left, job.region.right);
}

@compute @workgroup_size(8, 8)
fn totals(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let scan = scan_of(job.region, id.xy);
    let inside = span_mask(scan.column, job.region.left, job.region.right);
    var figures = Figures();
    if job.with_fingerprint == 0u {
        for (var y = scan.top; y < scan.bottom; y++) {
            figures.population += count_cells(load_region_texel(scan.column, y));
            figures.dying += count_cells(load_dying(scan.column, y - band.top) & inside);
        }
    } else {
        for (var y = scan.top; y < scan.bottom; y++) {
            let first_plane = load_plane(0u, scan.column, y - band.top) & inside;
            let dying = load_dying(scan.column, y - band.top) & inside;
            figures.population += count_cells(first_plane & ~dying);
            figures.dying += count_cells(dying);
            figures.fingerprint += fingerprint_of(weave(first_plane), 0u, scan.column, y);
            if PLANES > 1u {
                for (var plane = 1u; plane < PLANES; plane++) {
                    let bits = load_plane(plane, scan.column, y - band.top) & inside;
                    figures.fingerprint += fingerprint_of(weave(bits), plane, scan.column, y);
                }
            }
        }
        if figures.population + figures.dying != 0u {
            atomicAdd(&counters[2u * counter_in(job.entry, FINGERPRINT)], figures.fingerprint.x);
            atomicAdd(&counters[2u * counter_in(job.entry, FINGERPRINT) + 1u], figures.fingerprint.y);
        }
    }
    add_to_counter(counter_in(job.entry, POPULATION), figures.population);
    add_to_counter(counter_in(job.entry, DYING), figures.dying);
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
    var sum = Ages();
    for (var y = scan.top; y < scan.bottom; y++) {
        let ages = ages_of(scan.column, y - band.top, load_region_texel(scan.column, y), job.region.now);
        sum = Ages(sum.total + ages.total, max(sum.oldest, ages.oldest));
    }
    if sum.total != 0u {
        add_to_counter(counter_in(job.entry, TOTAL_AGE), sum.total);
        atomicMax(&counters[2u * counter_in(job.entry, OLDEST_AGE)], sum.oldest);
    }
}

// Bin n holds the ages from 2^n up to the next power of two. The last adds all the ages up.
var<workgroup> sh_bins: array<atomic<u32>, 16>;

@compute @workgroup_size(8, 8)
fn count_ages(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    band = bound_band;
    job = bound_job;
    if local < 16u {
        atomicStore(&sh_bins[local], 0u);
    }
    workgroupBarrier();
    let texel = region_texel(job.region, id.xy * vec2u(1u, u32(job.row_stride)));
    if !beyond_region(job.region, texel) {
        let address = stamp_address(texel.x, texel.y - band.top);
        var alive = load_region_texel(texel.x, texel.y);
        var total = 0u;
        while any_cells(alive) {
            let lane = first_lane(alive);
            alive ^= at_lane(1u, lane);
            let age = load_age(address, lane, job.region.now);
            atomicAdd(&sh_bins[firstLeadingBit(age)], 1u);
            total += age;
        }
        atomicAdd(&sh_bins[15], total);
    }
    workgroupBarrier();
    if local < 16u {
        add_to_counter(local, atomicLoad(&sh_bins[local]));
    }
}

// Finds the box round the cells that are alive or dying. The counters end as the greatest of: the
// right, the bottom, and the complements of the left and the top.
@compute @workgroup_size(8, 8)
fn find_bounds(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let scan = scan_of(job.region, id.xy);
    let inside = span_mask(scan.column, job.region.left, job.region.right);
    var occupied = vec4u(0u);
    var rows = vec2i(scan.bottom, scan.top);
    for (var y = scan.top; y < scan.bottom; y++) {
        let row = y - band.top;
        let texel = (load_plane(0u, scan.column, row) | load_dying(scan.column, row)) & inside;
        occupied |= texel;
        rows = select(rows, vec2i(min(rows.x, y), y + 1), any_cells(texel));
    }
    if any_cells(occupied) {
        atomicMax(&counters[0], u32(scan.column * 128 + last_lane(occupied) + 1));
        atomicMax(&counters[1], u32(rows.y));
        atomicMax(&counters[2], ~(u32(scan.column) * 128u + first_lane(occupied)));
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
