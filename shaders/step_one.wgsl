// One generation of the whole model, with birth stamps and, on request, a tally of fates.

// import shared/band
// import shared/counters
// import shared/fates

// Rows per invocation. A GPU has caches and wants many invocations; a CPU wants fewer loads.
override STRIP_ROWS: i32 = 1;

struct StepOneJob { luck: Luck, first_row: i32, end_row: i32 }
@group(1) @binding(0) var<uniform> job: StepOneJob;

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
fn step_one(@builtin(global_invocation_id) id: vec3u) {
    let column = i32(id.x);
    let top = job.first_row + i32(id.y) * STRIP_ROWS;
    if column >= band.columns || top >= job.end_row {
        return;
    }
    var above = count_row(column, top - 1);
    var level = count_row(column, top);
    for (var row = top; row < min(top + STRIP_ROWS, job.end_row); row++) {
        let below = count_row(column, row + 1);
        step_texel(column, row, above, level, below);
        if STRIP_ROWS == 1 {
            break;
        }
        above = level;
        level = below;
    }
}

@compute @workgroup_size(8, 8)
fn step_one_and_tally(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let column = i32(id.x);
    let row = job.first_row + i32(id.y);
    if column < band.columns && row < job.end_row {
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
