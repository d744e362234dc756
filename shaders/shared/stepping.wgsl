// One generation of the whole model for a strip, with birth stamps.

// import shared/band
// import shared/fates
// import shared/stamps
// import shared/strips

// Every strip is one row, which suits a GPU: it has caches, and wants many invocations.
override SINGLE_ROWS: bool = true;

fn step_texel(luck: Luck, column: i32, row: i32, above: CountedRow, level: CountedRow, below: CountedRow) -> Fates {
    let fates = fates_of(luck, column, row, above, level, below);
    store_texel(column, row, fates.next);
    if AGES {
        stamp_newborn(stamp_address(column, row), fates.next & ~level.cells, (luck.now + 1u) & 0xffffu);
    }
    return fates;
}

// Returns how many of its cells are then alive.
fn step_strip(luck: Luck, strip: Strip) -> u32 {
    let column = strip.column;
    var above = count_row(column, strip.top - 1);
    var level = count_row(column, strip.top);
    var population = 0u;
    for (var row = strip.top; row < strip.bottom; row++) {
        let below = count_row(column, row + 1);
        population += count_cells(step_texel(luck, column, row, above, level, below).next);
        if SINGLE_ROWS {
            break;
        }
        above = level;
        level = below;
    }
    return population;
}
