// One generation of the whole model, with birth stamps and, on request, a tally of fates.

// import shared/band
// import shared/counters
// import shared/fates
// import shared/stepping
// import shared/strips

struct StepOneJob { draws: Draws, strips: Strips }
@group(1) @binding(0) var<uniform> bound_job: StepOneJob;
var<private> job: StepOneJob;

// In the order of the fields of `Tally` in src/life/census.rs.
var<workgroup> sh_tally: array<atomic<u32>, 5>;

@compute @workgroup_size(8, 8)
fn step_one(invocation: Invocation) {
    band = bound_band;
    job = bound_job;
    let strip = strip_of(job.strips, invocation);
    if strip.top < strip.bottom {
        step_strip(job.draws, strip);
    }
}

@compute @workgroup_size(8, 8)
fn step_one_and_tally(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    band = bound_band;
    job = bound_job;
    let column = i32(id.x);
    let row = job.strips.first_row + i32(id.y);
    if column < band.columns && row < job.strips.end_row {
        let level = count_row(column, row);
        let fates = fates_of(job.draws, column, row, count_row(column, row - 1), level, count_row(column, row + 1));
        commit_fates(job.draws, column, row, level, fates);
        let alive = level.cells & span_mask(column, 0, band.size.x);
        atomicAdd(&sh_tally[0], count_cells(alive & fates.next));
        atomicAdd(&sh_tally[1], count_cells(~alive & fates.by_rule));
        atomicAdd(&sh_tally[2], count_cells(fates.sprung));
        atomicAdd(&sh_tally[3], count_cells(alive & ~fates.by_rule));
        atomicAdd(&sh_tally[4], count_cells(fates.aged));
    }
    workgroupBarrier();
    if local < 5u {
        add_to_counter(local, atomicLoad(&sh_tally[local]));
    }
}
