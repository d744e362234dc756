// Loads a texel with the cells on each side of it. A universe that needs no ghost border has its
// edges dealt with here, which saves each pass the two dispatches that fill one.

// import shared/band
// import shared/topology

// The universe is a plane, so whatever lies beyond its edges counts as dead.
override WALLED: bool = false;

// The universe wraps round at a width that ends inside a texel, which takes more loads.
override RAGGED: bool = false;

// `halo` holds the 16 cells east of the texel in its low half, and the 16 west in its high half.
// The five words then form a ring, and errors from its far side need 16 generations to arrive.
struct Ring { cells: vec4u, halo: u32 }

fn ring_of(west: u32, own: vec4u, east: u32) -> Ring {
    return Ring(own, (east & 0xffffu) | (west & 0xffff0000u));
}

fn ring_within(ring: Ring, mask: Ring) -> Ring {
    return Ring(ring.cells & mask.cells, ring.halo & mask.halo);
}

// The cells of a column's ring that lie between the sides of the universe.
fn between_the_sides(column: i32) -> Ring {
    let width = band.size.x;
    return ring_of(span_mask(column - 1, 0, width).w, span_mask(column, 0, width), span_mask(column + 1, 0, width).x);
}

// All of a ring, unless its row lies above or below the universe.
fn between_the_ends(row: i32) -> Ring {
    let cells = select(0u, ~0u, u32(band.top + row) < u32(band.size.y));
    return Ring(vec4u(cells), cells);
}

// The universe is at least a word wide.
fn load_ragged_ring(plane: u32, column: i32, row: i32) -> Ring {
    let width = band.size.x;
    let westmost = load_plane(plane, 0, row).x & 0xffffu;
    let to_the_edge = width - column * 128;
    let own = (load_plane(plane, column, row) & span_mask(column, 0, width)) | spread(westmost, to_the_edge);
    let east = (load_plane(plane, column + 1, row) & span_mask(column + 1, 0, width)) | spread(westmost, to_the_edge - 128);
    let west_x = select(column * 128, width, column == 0) - 32;
    let west_columns = columns_of_word(west_x);
    let west = word_at(west_x, load_plane(plane, west_columns.x, row), load_plane(plane, west_columns.y, row));
    return ring_of(west, own, east.x);
}

// A row may lie outside the band by as much as a pass is deep.
fn load_ring(plane: u32, column: i32, row: i32) -> Ring {
    let wraps = band.wraps != 0u;
    let stored_row = select(row, wrap_once(vec2i(0, row)).y, wraps);
    var ring: Ring;
    if RAGGED {
        ring = load_ragged_ring(plane, column, stored_row);
    } else {
        let west = select(column - 1, band.columns - 1, wraps && column == 0);
        let east = select(column + 1, 0, wraps && column + 1 == band.columns);
        ring = ring_of(load_plane(plane, west, stored_row).w, load_plane(plane, column, stored_row), load_plane(plane, east, stored_row).x);
    }
    if WALLED {
        ring = ring_within(ring_within(ring, between_the_sides(column)), between_the_ends(row));
    }
    return ring;
}

fn without_plane(ring: Ring, plane: u32, column: i32, row: i32) -> Ring {
    let dying = load_ring(plane, column, row);
    return ring_within(ring, Ring(~dying.cells, ~dying.halo));
}

// The second plane is written out, since most Generations rules have no more.
fn load_live_ring(column: i32, row: i32) -> Ring {
    var alive = load_ring(0u, column, row);
    if PLANES > 1u {
        alive = without_plane(alive, 1u, column, row);
    }
    if PLANES > 2u {
        for (var plane = 2u; plane < PLANES; plane++) {
            alive = without_plane(alive, plane, column, row);
        }
    }
    return alive;
}
