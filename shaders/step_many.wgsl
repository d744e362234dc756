// Several generations of a two-state rule without chance in one pass, held in registers throughout.
// An invocation walks down a strip one texel wide; each generation trails the last by one row.

// import shared/band
// import shared/circuit
// import shared/stamps
// import shared/strips

// 4 fills a GPU's registers, and more gains nothing there. On a CPU a texture access costs as much
// as a generation, so it takes 16.
override DEPTH: i32 = 4;

// A plane's border has to be dead again after every generation, not only before the first.
override WALLED: bool = false;

// Each row then carries when its cells were last dead, and is stamped once, at the end.
override AGES: bool = false;

struct StepManyJob {
    strips: Strips,
    // The generation being left, modulo 2^16.
    now: u32,
    // WGSL rounds a struct up to the alignment of its `vec2f`, and Rust does not.
    padding: u32,
}
@group(1) @binding(0) var<uniform> bound_job: StepManyJob;
var<private> job: StepManyJob;

// `halo` holds the 16 cells east of the texel in its low half and the 16 west in its high half.
// The five words then form a ring, and errors from its far side need 16 generations to arrive.
struct Ring { a: u32, b: u32, c: u32, d: u32, halo: u32 }

// The cells that have been dead during this pass, and in which of its generations they last were.
struct Past { was_dead: vec4u, when: Delays }
struct Row { ring: Ring, past: Past }

// What a generation remembers about one word of its last two rows.
struct Trail { older: Across, newer: Across }
struct Generation { a: Trail, b: Trail, c: Trail, d: Trail, halo: Trail, past: Past }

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
    return Trail(trail.newer, look_across(west, word, east));
}

fn evolve(before: Trail, after: Trail) -> u32 {
    return apply_rule(before.older, before.newer, after.newer);
}

fn with_bit(plane: vec4u, chosen: vec4u, is_set: bool) -> vec4u {
    return select(plane & ~chosen, plane | chosen, is_set);
}

fn note_dead(past: Past, dead: vec4u, when: i32) -> Past {
    return Past(past.was_dead | dead, Delays(
        with_bit(past.when.ones, dead, (when & 1) != 0),
        with_bit(past.when.twos, dead, (when & 2) != 0),
        with_bit(past.when.fours, dead, (when & 4) != 0),
        with_bit(past.when.eights, dead, (when & 8) != 0),
    ));
}

// Takes a row of the pass's generation `index`, and returns the row above it in the next.
// `newest_y` is that of the row that generation 0 has just been given.
// The words are written out: a loop over them runs eight times slower on NVIDIA.
fn pass_down(generation: ptr<private, Generation>, index: i32, given: Row, newest_y: i32) -> Row {
    let row = given.ring;
    let before = *generation;
    let after = Generation(
        extend(before.a, row.halo, row.a, row.b),
        extend(before.b, row.a, row.b, row.c),
        extend(before.c, row.b, row.c, row.d),
        extend(before.d, row.c, row.d, row.halo),
        extend(before.halo, row.d, row.halo, row.a),
        given.past,
    );
    *generation = after;
    var next = Ring(
        evolve(before.a, after.a),
        evolve(before.b, after.b),
        evolve(before.c, after.c),
        evolve(before.d, after.d),
        evolve(before.halo, after.halo),
    );
    if WALLED {
        let open = select(0u, ~0u, u32(newest_y - index - 1) < u32(band.size.y));
        next = Ring(
            next.a & inside.a & open,
            next.b & inside.b & open,
            next.c & inside.c & open,
            next.d & inside.d & open,
            next.halo & inside.halo & open,
        );
    }
    let dead = ~vec4u(before.a.newer.own, before.b.newer.own, before.c.newer.own, before.d.newer.own);
    return Row(next, note_dead(before.past, dead, index));
}

fn take_row(strip: Strip, row: i32) {
    let column = strip.column;
    let y = band.top + row;
    var flow = Row(ring_of(load_texel(column - 1, row), load_texel(column, row), load_texel(column + 1, row)), Past());
    flow = pass_down(&generation_0, 0, flow, y);
    flow = pass_down(&generation_1, 1, flow, y);
    flow = pass_down(&generation_2, 2, flow, y);
    flow = pass_down(&generation_3, 3, flow, y);
    if DEPTH == 16 {
        flow = pass_down(&generation_4, 4, flow, y);
        flow = pass_down(&generation_5, 5, flow, y);
        flow = pass_down(&generation_6, 6, flow, y);
        flow = pass_down(&generation_7, 7, flow, y);
        flow = pass_down(&generation_8, 8, flow, y);
        flow = pass_down(&generation_9, 9, flow, y);
        flow = pass_down(&generation_10, 10, flow, y);
        flow = pass_down(&generation_11, 11, flow, y);
        flow = pass_down(&generation_12, 12, flow, y);
        flow = pass_down(&generation_13, 13, flow, y);
        flow = pass_down(&generation_14, 14, flow, y);
        flow = pass_down(&generation_15, 15, flow, y);
    }
    if row - DEPTH >= strip.top && row - DEPTH < strip.bottom {
        let texel = vec4u(flow.ring.a, flow.ring.b, flow.ring.c, flow.ring.d);
        store_plane(0u, column, row - DEPTH, texel);
        if AGES {
            let newborn = texel & flow.past.was_dead & vec4u(inside.a, inside.b, inside.c, inside.d);
            stamp_delayed(stamp_address(column, row - DEPTH), newborn, job.now + 1u, flow.past.when);
        }
    }
}

@compute @workgroup_size(32, 2)
fn step_many(invocation: Invocation) {
    band = bound_band;
    job = bound_job;
    let strip = strip_of(job.strips, invocation);
    if strip.top >= strip.bottom {
        return;
    }
    let column = strip.column;
    let width = band.size.x;
    inside = ring_of(span_mask(column - 1, 0, width), span_mask(column, 0, width), span_mask(column + 1, 0, width));
    // A GPU is faster with two rows a turn. An odd strip then reads one spare row past the border.
    let rows_a_turn = select(2, 1, DEPTH == 16);
    for (var row = strip.top - DEPTH; row < strip.bottom + DEPTH; row += rows_a_turn) {
        take_row(strip, row);
        if rows_a_turn == 2 {
            take_row(strip, row + 1);
        }
    }
}
