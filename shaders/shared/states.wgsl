// The dying states of a Generations rule, which are numbers across the planes.

// import shared/band
// import shared/figures
// import shared/weaving

fn every_cell_if(condition: bool) -> vec4u {
    return vec4u(select(0u, ~0u, condition));
}

struct Stored { dying: vec4u, fingerprint: vec2u }

// Stores the next generation, in which `alive` live, and the other cells that are not dead now
// have moved on by one state.
fn store_generation(column: i32, row: i32, alive: vec4u) -> Stored {
    var stored = Stored();
    if PLANES > 1u {
        stored = store_planes(column, row, alive);
    } else {
        store_plane(0u, column, row, alive);
        if COUNTS {
            stored.fingerprint = fingerprint_of(weave(alive), 0u, column, band.top + row);
        }
    }
    return stored;
}

fn store_planes(column: i32, row: i32, alive: vec4u) -> Stored {
    var occupied = vec4u(0u);
    var expiring = vec4u(~0u);
    for (var plane = 0u; plane < PLANES; plane++) {
        let bits = load_plane(plane, column, row);
        occupied |= bits;
        expiring &= ~bits ^ every_cell_if((((band.states - 1u) >> plane) & 1u) != 0u);
    }
    let dying = occupied & ~alive & ~expiring & span_mask(column, 0, band.size.x);
    var carry = dying;
    var fingerprint = vec2u(0u);
    for (var plane = 0u; plane < PLANES; plane++) {
        let bits = load_plane(plane, column, row);
        let next_bits = ((bits ^ carry) & dying) | (alive & every_cell_if(plane == 0u));
        store_plane(plane, column, row, next_bits);
        if COUNTS {
            fingerprint += fingerprint_of(weave(next_bits), plane, column, band.top + row);
        }
        carry &= bits;
    }
    return Stored(dying, fingerprint);
}

// Stores an edit, after which `alive` live, `spared` keep their state, and the rest are dead.
fn store_edit(column: i32, row: i32, alive: vec4u, spared: vec4u) {
    store_plane(0u, column, row, (load_plane(0u, column, row) & spared) | alive);
    if PLANES > 1u {
        for (var plane = 1u; plane < PLANES; plane++) {
            store_plane(plane, column, row, load_plane(plane, column, row) & spared & ~alive);
        }
    }
}

fn load_state(x: i32, row: i32) -> u32 {
    var state = 0u;
    for (var plane = 0u; plane < PLANES; plane++) {
        state |= u32(has_lane(load_plane(plane, x >> 7u, row), u32(x & 127))) << plane;
    }
    return state;
}
