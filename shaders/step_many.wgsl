// Up to 16 generations of a rule without chance in one pass. A workgroup holds a tile of strips.
// Each invocation keeps a few rows of one strip in registers, and shares only the outer two.
// The rows at each end of a strip go wrong, one a generation, so a tile holds a margin that it does not store.

// import shared/band
// import shared/circuit
// import shared/ledger
// import shared/rings
// import shared/stamps
// import shared/states
// import shared/strips
// import shared/weaving

const MOST_ROWS_EACH = 24;
override ROWS_EACH: i32 = 16;
override INVOCATIONS: u32 = 64u;

// A tile has this many strips, which take its invocations in turn. They are neighbouring columns,
// or the next sectors of the list.
override STRIPS: u32 = 1u;
override IS_LISTED: bool = false;

// Each row then remembers when its cells were last dead, and is stamped once, at the end.
override AGES: bool = false;

struct StepManyJob {
    strips: Strips,
    // The generation being left, modulo 2^16.
    now: u32,
    depth: u32,
    // The ledger's entry for the first generation that the pass makes.
    first_entry: u32,
    padding: u32,
}
@group(1) @binding(0) var<uniform> job: StepManyJob;

// The cells that were alive when the pass began, and the last of its generations in which each was dead.
// That is 0 for a cell that never was.
struct Past { first_alive: vec4u, when: Delays }

// The states of the dying cells of a ring. Each word has a component for each of up to four planes.
struct Dying { a: vec4u, b: vec4u, c: vec4u, d: vec4u, halo: vec4u }

// The four words of a texel are woven in all of these. The halo is not.
struct Line { alive: Ring, dying: Dying, past: Past }

// This is only ever indexed by constants, so that it stays in registers.
// For that reason the rows are written out: a loop over them runs eight times slower on NVIDIA.
var<private> lines: array<Line, MOST_ROWS_EACH>;

var<private> strip: Strip;
// The row of the invocation's first line.
var<private> top: i32;
// The cells of the strip's ring that lie between the sides of the universe, woven.
var<private> inside: Ring;
// These count within the pass.
var<private> generation: u32;
var<private> figures: Figures;

// Each invocation's first and last row. Odd generations use a second set, which saves a barrier.
var<workgroup> sh_cells: array<vec4u, 4u * INVOCATIONS>;
var<workgroup> sh_halos: array<u32, 4u * INVOCATIONS>;
var<workgroup> sh_has_work: bool;

fn woven(ring: Ring) -> Ring {
    return Ring(weave(ring.cells), ring.halo);
}

fn is_kept(row: i32) -> bool {
    return row >= strip.top && row < strip.bottom;
}

fn load_woven_plane(plane: u32, row: i32) -> Ring {
    // An invocation that the strip has no use for must still stay within the texture.
    return woven(load_ring(plane, strip.column, min(row, strip.bottom + i32(job.depth) - 1)));
}

fn load_line(index: i32) {
    if index >= ROWS_EACH {
        return;
    }
    let first = load_woven_plane(0u, top + index);
    lines[index].alive = first;
    if PLANES > 1u {
        let second = load_woven_plane(1u, top + index);
        var third = Ring();
        var fourth = Ring();
        if PLANES > 2u { third = load_woven_plane(2u, top + index); }
        if PLANES > 3u { fourth = load_woven_plane(3u, top + index); }
        let dying = Ring(second.cells | third.cells | fourth.cells, second.halo | third.halo | fourth.halo);
        let odd = ring_within(first, dying);
        lines[index].alive = Ring(first.cells & ~dying.cells, first.halo & ~dying.halo);
        lines[index].dying = Dying(
            vec4u(odd.cells.x, second.cells.x, third.cells.x, fourth.cells.x),
            vec4u(odd.cells.y, second.cells.y, third.cells.y, fourth.cells.y),
            vec4u(odd.cells.z, second.cells.z, third.cells.z, fourth.cells.z),
            vec4u(odd.cells.w, second.cells.w, third.cells.w, fourth.cells.w),
            vec4u(odd.halo, second.halo, third.halo, fourth.halo),
        );
    }
    lines[index].past.first_alive = lines[index].alive.cells;
}

// One plane of a line's states, as a texture has it, but woven.
fn plane_of(line: Line, plane: u32) -> vec4u {
    let dying = vec4u(line.dying.a[plane], line.dying.b[plane], line.dying.c[plane], line.dying.d[plane]);
    return (dying | (line.alive.cells & every_cell_if(plane == 0u))) & inside.cells;
}

fn store_line(index: i32) {
    let row = top + index;
    if index >= ROWS_EACH || !is_kept(row) {
        return;
    }
    let line = lines[index];
    store_plane(0u, strip.column, row, unweave(plane_of(line, 0u)));
    if PLANES > 1u { store_plane(1u, strip.column, row, unweave(plane_of(line, 1u))); }
    if PLANES > 2u { store_plane(2u, strip.column, row, unweave(plane_of(line, 2u))); }
    if PLANES > 3u { store_plane(3u, strip.column, row, unweave(plane_of(line, 3u))); }
    if AGES {
        let when = line.past.when;
        let was_dead = ~line.past.first_alive | when.ones | when.twos | when.fours | when.eights;
        let newborn = line.alive.cells & was_dead & inside.cells;
        stamp_woven(stamp_address(strip.column, row), newborn, job.now + 1u, when);
    }
}

fn with_bit_of_generation(plane: vec4u, dead: vec4u, bit: u32) -> vec4u {
    return (plane & ~dead) | (vec4u(0u - ((generation >> bit) & 1u)) & dead);
}

fn note_dead(past: Past, dead: vec4u) -> Past {
    return Past(past.first_alive, Delays(
        with_bit_of_generation(past.when.ones, dead, 0u),
        with_bit_of_generation(past.when.twos, dead, 1u),
        with_bit_of_generation(past.when.fours, dead, 2u),
        with_bit_of_generation(past.when.eights, dead, 3u),
    ));
}

fn any_plane(states: vec4u) -> u32 {
    return states.x | states.y | states.z | states.w;
}

fn dying_cells(dying: Dying) -> Ring {
    return Ring(vec4u(any_plane(dying.a), any_plane(dying.b), any_plane(dying.c), any_plane(dying.d)), any_plane(dying.halo));
}

// Moves the dying cells of a word on by one state, and with them those that have just `died`.
fn fade(dying: vec4u, died: u32) -> vec4u {
    let planes = vec4u(0u, 1u, 2u, 3u);
    let states = dying | vec4u(died, 0u, 0u, 0u);
    let last_state = vec4u(0u) - ((vec4u(band.states - 1u) >> planes) & vec4u(1u));
    let goes_on = any_plane(states) & any_plane(states ^ last_state);
    let carries = vec4u(~0u, states.x, states.x & states.y, states.x & states.y & states.z);
    return select(vec4u(0u), (states ^ carries) & vec4u(goes_on), planes < vec4u(PLANES));
}

fn count_line(before: Ring, line: Line, row: i32) {
    let counted = inside.cells & every_cell_if(is_kept(row));
    let alive = line.alive.cells & counted;
    let y = band.top + row;
    figures.population += count_cells(alive);
    figures.born_by_rule += count_cells(alive & ~before.cells);
    figures.died_by_rule += count_cells(before.cells & counted & ~alive);
    figures.fingerprint += fingerprint_of(plane_of(line, 0u) & counted, 0u, strip.column, y);
    if PLANES > 1u {
        figures.dying += count_cells(dying_cells(line.dying).cells & counted);
        figures.fingerprint += fingerprint_of(plane_of(line, 1u) & counted, 1u, strip.column, y);
    }
    if PLANES > 2u { figures.fingerprint += fingerprint_of(plane_of(line, 2u) & counted, 2u, strip.column, y); }
    if PLANES > 3u { figures.fingerprint += fingerprint_of(plane_of(line, 3u) & counted, 3u, strip.column, y); }
}

struct CountedRing { a: Across, b: Across, c: Across, d: Across, halo: Across }

fn count_ring(ring: Ring) -> CountedRing {
    let cells = ring.cells;
    return CountedRing(
        across(west_of(cells.w, ring.halo), cells.x, cells.y),
        across(cells.x, cells.y, cells.z),
        across(cells.y, cells.z, cells.w),
        across(cells.z, cells.w, east_of(cells.x, ring.halo)),
        look_across(cells.w, ring.halo, cells.x),
    );
}

// The line that is stepped next and the one above it, as they were, and the row under the last line.
var<private> above: CountedRing;
var<private> level: CountedRing;
var<private> beyond: Ring;

fn step_line(index: i32) {
    if index >= ROWS_EACH {
        return;
    }
    var ring_below = beyond;
    if index + 1 < ROWS_EACH {
        ring_below = lines[index + 1].alive;
    }
    let below = count_ring(ring_below);
    let before = lines[index].alive;
    var alive = Ring(
        vec4u(
            apply_rule(above.a, level.a, below.a),
            apply_rule(above.b, level.b, below.b),
            apply_rule(above.c, level.c, below.c),
            apply_rule(above.d, level.d, below.d),
        ),
        apply_rule(above.halo, level.halo, below.halo),
    );
    if WALLED {
        alive = ring_within(ring_within(alive, inside), between_the_ends(top + index));
    }
    if PLANES > 1u {
        let dying = lines[index].dying;
        let taken = dying_cells(dying);
        alive = ring_within(alive, Ring(~taken.cells, ~taken.halo));
        let died = before.cells & ~alive.cells;
        lines[index].dying = Dying(
            fade(dying.a, died.x),
            fade(dying.b, died.y),
            fade(dying.c, died.z),
            fade(dying.d, died.w),
            fade(dying.halo, before.halo & ~alive.halo),
        );
    }
    lines[index].alive = alive;
    if AGES {
        lines[index].past = note_dead(lines[index].past, ~before.cells);
    }
    if COUNTS {
        count_line(before, lines[index], top + index);
    }
    above = level;
    level = below;
}

fn load_four_lines(first: i32) {
    load_line(first);
    load_line(first + 1);
    load_line(first + 2);
    load_line(first + 3);
}

fn step_four_lines(first: i32) {
    step_line(first);
    step_line(first + 1);
    step_line(first + 2);
    step_line(first + 3);
}

fn store_four_lines(first: i32) {
    store_line(first);
    store_line(first + 1);
    store_line(first + 2);
    store_line(first + 3);
}

fn share(place: u32, ring: Ring) {
    sh_cells[place] = ring.cells;
    sh_halos[place] = ring.halo;
}

fn shared_ring(place: u32) -> Ring {
    return Ring(sh_cells[place], sh_halos[place]);
}

// What the ends of the tile get does not matter, since they are in its margin.
fn exchange_outer_rows(local: u32) {
    let firsts = (generation & 1u) * 2u * INVOCATIONS;
    let lasts = firsts + INVOCATIONS;
    share(firsts + local, lines[0].alive);
    share(lasts + local, lines[ROWS_EACH - 1].alive);
    workgroupBarrier();
    above = count_ring(shared_ring(lasts + max(local, STRIPS) - STRIPS));
    level = count_ring(lines[0].alive);
    beyond = shared_ring(firsts + min(local + STRIPS, INVOCATIONS - 1u));
}

// A dispatch goes over the whole list, but only the sectors in its band and its part are its own.
fn has_listed_work(first_place: u32, local: u32) -> bool {
    if local == 0u {
        var has_work = false;
        for (var place = first_place; place < first_place + STRIPS; place++) {
            let listed = strip_on_list(job.strips, place);
            has_work |= listed.top < listed.bottom;
        }
        sh_has_work = has_work;
    }
    return workgroupUniformLoad(&sh_has_work);
}

@compute @workgroup_size(INVOCATIONS)
fn step_many(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) local: u32) {
    band = bound_band;
    if IS_LISTED {
        let first_place = (tile.y * WORKGROUPS_ACROSS + tile.x) * STRIPS;
        if !has_listed_work(first_place, local) {
            return;
        }
        strip = strip_on_list(job.strips, first_place + local % STRIPS);
    } else {
        strip = strip_in_rows(job.strips, vec2u(tile.x * STRIPS + local % STRIPS, tile.y));
    }
    // Barriers may depend on this copy, but not on one in private memory.
    let depth = job.depth;
    top = strip.top - i32(depth) + i32(local / STRIPS) * ROWS_EACH;
    inside = woven(between_the_sides(strip.column));
    if COUNTS {
        open_figures(depth, local, INVOCATIONS);
    }

    load_four_lines(0);
    if ROWS_EACH > 4 { load_four_lines(4); }
    if ROWS_EACH > 8 { load_four_lines(8); }
    if ROWS_EACH > 12 { load_four_lines(12); }
    if ROWS_EACH > 16 { load_four_lines(16); }
    if ROWS_EACH > 20 { load_four_lines(20); }
    for (var done = 0u; done < depth; done++) {
        generation = done;
        figures = Figures();
        exchange_outer_rows(local);
        step_four_lines(0);
        if ROWS_EACH > 4 { step_four_lines(4); }
        if ROWS_EACH > 8 { step_four_lines(8); }
        if ROWS_EACH > 12 { step_four_lines(12); }
        if ROWS_EACH > 16 { step_four_lines(16); }
        if ROWS_EACH > 20 { step_four_lines(20); }
        if COUNTS {
            note_figures(done, figures);
        }
    }
    store_four_lines(0);
    if ROWS_EACH > 4 { store_four_lines(4); }
    if ROWS_EACH > 8 { store_four_lines(8); }
    if ROWS_EACH > 12 { store_four_lines(12); }
    if ROWS_EACH > 16 { store_four_lines(16); }
    if ROWS_EACH > 20 { store_four_lines(20); }
    if COUNTS {
        close_figures(job.first_entry, depth, local, INVOCATIONS);
    }
}
