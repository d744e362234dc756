// One generation of the whole model for a strip, with birth stamps.

// import shared/band
// import shared/fates
// import shared/stamps
// import shared/states
// import shared/strips

// Every strip is one row, which suits a GPU: it has caches, and wants many invocations.
override SINGLE_ROWS: bool = true;

// Returns who is then dying.
fn commit_fates(draws: Draws, column: i32, row: i32, level: CountedRow, fates: Fates) -> vec4u {
    let dying = store_generation(column, row, fates.next);
    if AGES {
        stamp_newborn(stamp_address(column, row), fates.next & ~level.cells, (draws.now + 1u) & 0xffffu);
    }
    return dying;
}

struct Stepped { population: u32, has_dying_cells: bool }

fn step_strip(draws: Draws, strip: Strip) -> Stepped {
    let column = strip.column;
    var above = count_row(column, strip.top - 1);
    var level = count_row(column, strip.top);
    var stepped = Stepped();
    for (var row = strip.top; row < strip.bottom; row++) {
        let below = count_row(column, row + 1);
        let fates = fates_of(draws, column, row, above, level, below);
        stepped.population += count_cells(fates.next);
        stepped.has_dying_cells |= any_cells(commit_fates(draws, column, row, level, fates));
        if SINGLE_ROWS {
            break;
        }
        above = level;
        level = below;
    }
    return stepped;
}
