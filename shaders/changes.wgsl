// Adds one band's share to each tile: the live cells that the rule will have left dead in two
// generations, and all live cells. Still lifes and blinkers are the same by then. Looking ahead
// needs no history, so it works in a universe that is stopped, or that takes many generations a pass.

// import shared/band
// import shared/circuit
// import shared/parts
// import shared/tiles
// import shared/topology

const LOOK_AHEAD = 2;
// A word's cells, less those at its ends, whose future depends on others.
const RELIABLE = 32 - 2 * LOOK_AHEAD;

// What a generation remembers of its last two rows.
struct Rows { older: Across, newer: Across }

fn with_row(rows: Rows, word: u32) -> Rows {
    return Rows(rows.newer, look_across(0u, word, 0u));
}

// The next generation of the row before the one that `after` has just been given.
fn evolve(before: Rows, after: Rows) -> u32 {
    return apply_rule(before.older, before.newer, after.newer);
}

fn cells_between(left: i32, right: i32) -> u32 {
    return span_mask(0, left, right).x;
}

fn count_changes(left: i32, part: vec4i) -> vec2u {
    let x = left - LOOK_AHEAD;
    let counted = cells_between(LOOK_AHEAD, min(LOOK_AHEAD + RELIABLE, part.z - x));
    let within_walls = cells_between(-x, band.size.x - x);
    var now = Rows();
    var next = Rows();
    var sum = vec2u(0u);
    for (var y = part.y - LOOK_AHEAD; y < part.w + LOOK_AHEAD; y++) {
        let alive = now.older.own & counted;
        let now_after = with_row(now, load_word(x, y - band.top));
        var born = evolve(now, now_after);
        born &= ~load_dying_word(x, y - 1 - band.top);
        if band.topology == PLANE {
            born &= select(0u, within_walls, u32(y - 1) < u32(band.size.y));
        }
        let next_after = with_row(next, born);
        if y - LOOK_AHEAD >= part.y {
            // A cell that has begun dying cannot be back so soon.
            let lasting = evolve(next, next_after) & select(~0u, next.newer.own, PLANES > 1u);
            sum += countOneBits(vec2u(alive & ~lasting, alive));
        }
        now = now_after;
        next = next_after;
    }
    return sum;
}

@compute @workgroup_size(8, 8)
fn measure_activity(@builtin(global_invocation_id) invocation: vec3u) {
    let id = start_measuring(invocation);
    let tile = tiles.first_measured + id / tiles.parts;
    let part = part_of(id, tile);
    if all(tile < tiles.count) && all(part.xy < part.zw) {
        var sum = vec2u(0u);
        for (var left = part.x; left < part.z; left += RELIABLE) {
            sum += count_changes(left, part);
        }
        add_to_tile(tile, sum);
    }
}
