// One generation of the whole model, with birth stamps and, on request, a tally of fates.

// import shared/band
// import shared/counters
// import shared/fates
// import shared/stamps
// import shared/strips

// Every strip is one row, which suits a GPU: it has caches, and wants many invocations.
override SINGLE_ROWS: bool = true;

struct StepOneJob { luck: Luck, strips: Strips }
@group(1) @binding(0) var<uniform> bound_job: StepOneJob;
var<private> job: StepOneJob;

// In the order of the fields of `Tally` in src/life/census.rs.
var<workgroup> sh_tally: array<atomic<u32>, 5>;

fn step_texel(column: i32, row: i32, above: CountedRow, level: CountedRow, below: CountedRow) -> Fates {
    let fates = fates_of(job.luck, column, row, above, level, below);
    store_texel(column, row, fates.next);
    if AGES {
        stamp_newborn(stamp_address(column, row), fates.next & ~level.cells, (job.luck.now + 1u) & 0xffffu);
    }
    return fates;
}

@compute @workgroup_size(8, 8)
fn step_one(invocation: Invocation) {
    band = bound_band;
    job = bound_job;
    let strip = strip_of(job.strips, invocation);
    if strip.top >= strip.bottom {
        return;
    }
    let column = strip.column;
    var above = count_row(column, strip.top - 1);
    var level = count_row(column, strip.top);
    for (var row = strip.top; row < strip.bottom; row++) {
        let below = count_row(column, row + 1);
        step_texel(column, row, above, level, below);
        if SINGLE_ROWS {
            break;
        }
        above = level;
        level = below;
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
        let fates = step_texel(column, row, count_row(column, row - 1), level, count_row(column, row + 1));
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
