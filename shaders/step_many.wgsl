// Several generations of classic Life in one pass, held in registers throughout.
// An invocation walks down a strip one texel wide; each generation trails the last by one row.

// import shared/band
// import shared/rule

// 4 fills a GPU's registers, and more gains nothing there. On a CPU a texture access costs as much
// as a generation, so it takes 16.
override DEPTH: i32 = 4;

// A plane's border has to be dead again after every generation, not only before the first.
override WALLED: bool = false;

struct StepManyJob { first_row: i32, end_row: i32, strip_rows: i32 }
@group(1) @binding(0) var<uniform> job: StepManyJob;

// `halo` holds the 16 cells east of the texel in its low half and the 16 west in its high half.
// The five words then form a ring, and errors from its far side need 16 generations to arrive.
struct Ring { a: u32, b: u32, c: u32, d: u32, halo: u32 }

// What a generation remembers about one word of its last two rows.
struct Trail { older: Count, newer: Count, cells: u32 }
struct Generation { a: Trail, b: Trail, c: Trail, d: Trail, halo: Trail }

var<private> generation_0: Generation;
var<private> generation_1: Generation;
var<private> generation_2: Generation;
var<private> generation_3: Generation;
var<private> generation_4: Generation;
var<private> generation_5: Generation;
var<private> generation_6: Generation;
var<private> generation_7: Generation;
var<private> generation_8: Generation;
var<private> generation_9: Generation;
var<private> generation_10: Generation;
var<private> generation_11: Generation;
var<private> generation_12: Generation;
var<private> generation_13: Generation;
var<private> generation_14: Generation;
var<private> generation_15: Generation;
var<private> inside: Ring;

fn ring_of(west: vec4u, own: vec4u, east: vec4u) -> Ring {
    return Ring(own.x, own.y, own.z, own.w, (east.x & 0xffffu) | (west.w & 0xffff0000u));
}

fn extend(trail: Trail, west: u32, word: u32, east: u32) -> Trail {
    return Trail(trail.newer, count_across(west, word, east), word);
}

fn evolve(before: Trail, after: Trail) -> u32 {
    return apply_rule(before.older, before.newer, after.newer, before.cells);
}

// Takes a row of one generation, and returns the row above it, `y`, in the next.
// The words are written out: a loop over them runs eight times slower on NVIDIA.
fn pass_down(generation: ptr<private, Generation>, row: Ring, y: i32) -> Ring {
    let before = *generation;
    let after = Generation(
        extend(before.a, row.halo, row.a, row.b),
        extend(before.b, row.a, row.b, row.c),
        extend(before.c, row.b, row.c, row.d),
        extend(before.d, row.c, row.d, row.halo),
        extend(before.halo, row.d, row.halo, row.a),
    );
    *generation = after;
    let next = Ring(
        evolve(before.a, after.a),
        evolve(before.b, after.b),
        evolve(before.c, after.c),
        evolve(before.d, after.d),
        evolve(before.halo, after.halo),
    );
    if WALLED {
        let open = select(0u, ~0u, u32(y) < u32(band.size.y));
        return Ring(
            next.a & inside.a & open,
            next.b & inside.b & open,
            next.c & inside.c & open,
            next.d & inside.d & open,
            next.halo & inside.halo & open,
        );
    }
    return next;
}

fn take_row(column: i32, row: i32, top: i32, bottom: i32) {
    let y = band.top + row;
    var ring = ring_of(load_texel(column - 1, row), load_texel(column, row), load_texel(column + 1, row));
    ring = pass_down(&generation_0, ring, y - 1);
    ring = pass_down(&generation_1, ring, y - 2);
    ring = pass_down(&generation_2, ring, y - 3);
    ring = pass_down(&generation_3, ring, y - 4);
    if DEPTH == 16 {
        ring = pass_down(&generation_4, ring, y - 5);
        ring = pass_down(&generation_5, ring, y - 6);
        ring = pass_down(&generation_6, ring, y - 7);
        ring = pass_down(&generation_7, ring, y - 8);
        ring = pass_down(&generation_8, ring, y - 9);
        ring = pass_down(&generation_9, ring, y - 10);
        ring = pass_down(&generation_10, ring, y - 11);
        ring = pass_down(&generation_11, ring, y - 12);
        ring = pass_down(&generation_12, ring, y - 13);
        ring = pass_down(&generation_13, ring, y - 14);
        ring = pass_down(&generation_14, ring, y - 15);
        ring = pass_down(&generation_15, ring, y - 16);
    }
    if row - DEPTH >= top && row - DEPTH < bottom {
        store_texel(column, row - DEPTH, vec4u(ring.a, ring.b, ring.c, ring.d));
    }
}

@compute @workgroup_size(32, 2)
fn step_many(@builtin(global_invocation_id) id: vec3u) {
    let column = i32(id.x);
    let top = job.first_row + i32(id.y) * job.strip_rows;
    let bottom = min(top + job.strip_rows, job.end_row);
    if column >= band.columns || top >= bottom {
        return;
    }
    let width = band.size.x;
    inside = ring_of(span_mask(column - 1, 0, width), span_mask(column, 0, width), span_mask(column + 1, 0, width));
    // A GPU is faster with two rows a turn. An odd strip then reads one spare row past the border.
    let rows_a_turn = select(2, 1, DEPTH == 16);
    for (var row = top - DEPTH; row < bottom + DEPTH; row += rows_a_turn) {
        take_row(column, row, top, bottom);
        if rows_a_turn == 2 {
            take_row(column, row + 1, top, bottom);
        }
    }
}
