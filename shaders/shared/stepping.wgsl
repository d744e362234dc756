// One generation of the whole model for a strip, with birth stamps.

// import shared/band
// import shared/fates
// import shared/figures
// import shared/stamps
// import shared/states
// import shared/strips

// Every strip is one row, which suits a GPU: it has caches, and wants many invocations.
override SINGLE_ROWS: bool = true;

// Returns the figures of the generation that it makes: without `COUNTS`, only its live and dying cells.
fn step_strip(draws: Draws, strip: Strip) -> Figures {
    let column = strip.column;
    let inside = span_mask(column, 0, band.size.x);
    var above = count_row(column, strip.top - 1);
    var level = count_row(column, strip.top);
    var figures = Figures();
    for (var row = strip.top; row < strip.bottom; row++) {
        let below = count_row(column, row + 1);
        let fates = fates_of(draws, column, row, above, level, below);
        let stored = store_generation(column, row, fates.next);
        if AGES {
            stamp_newborn(stamp_address(column, row), fates.next & ~level.cells, (draws.now + 1u) & 0xffffu);
        }
        figures.population += count_cells(fates.next);
        figures.dying += count_cells(stored.dying);
        if COUNTS {
            figures.born_by_rule += count_cells(fates.by_rule & ~level.cells);
            figures.born_spontaneously += count_cells(fates.sprung);
            figures.died_by_rule += count_cells(level.cells & inside & ~fates.by_rule);
            figures.died_of_age += count_cells(fates.aged);
            figures.fingerprint += stored.fingerprint;
        }
        if SINGLE_ROWS {
            break;
        }
        above = level;
        level = below;
    }
    return figures;
}
