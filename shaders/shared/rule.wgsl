// The adders that count neighbours for 32 cells at once, and a Life-like rule built on them.
// Bit n of each mask stands for n live neighbours; the driver folds the masks into the circuit.
override BIRTH: u32 = 8u;
override SURVIVAL: u32 = 12u;

// A number from 0 to 3 for each cell, as two bit planes.
struct Count { ones: u32, twos: u32 }

fn full_add(a: u32, b: u32, c: u32) -> Count {
    return Count(a ^ b ^ c, (a & b) | (c & (a | b)));
}

// One row of each cell's 3 x 3 block. The compiler drops whatever a rule does not look at.
struct Across { west: u32, own: u32, east: u32, count: Count }

fn look_across(before: u32, word: u32, after: u32) -> Across {
    let west = (word << 1u) | (before >> 31u);
    let east = (word >> 1u) | (after << 31u);
    return Across(west, word, east, full_add(west, word, east));
}

fn choose(condition: u32, when_set: u32, when_clear: u32) -> u32 {
    return (when_set & condition) | (when_clear & ~condition);
}

// Who lives if the 3 x 3 block, its centre included, holds `total` live cells.
fn lives_with(total: u32, alive: u32) -> u32 {
    return choose(alive, 0u - (((SURVIVAL << 1u) >> total) & 1u), 0u - ((BIRTH >> total) & 1u));
}

fn lives_with_pair(even_total: u32, odd: u32, alive: u32) -> u32 {
    return choose(odd, lives_with(even_total + 1u, alive), lives_with(even_total, alive));
}

// The bits of the number of live cells in each block, the lowest first.
fn total_of(above: Count, level: Count, below: Count) -> vec4u {
    let units = full_add(above.ones, level.ones, below.ones);
    let pairs = full_add(above.twos, level.twos, below.twos);
    let carry = units.twos & pairs.ones;
    return vec4u(units.ones, units.twos ^ pairs.ones, carry ^ pairs.twos, carry & pairs.twos);
}

// "A total of three, or of four and alive" takes fewer gates than the masks do.
fn apply_conway(above: Count, level: Count, below: Count, alive: u32) -> u32 {
    let units = full_add(above.ones, level.ones, below.ones);
    let pairs = full_add(above.twos, level.twos, below.twos);
    let twos = units.twos ^ pairs.ones;
    return choose(units.ones, twos & ~pairs.twos, alive & ~twos & (units.twos ^ pairs.twos));
}

fn apply_counts(above: Count, level: Count, below: Count, alive: u32) -> u32 {
    if BIRTH == 8u && SURVIVAL == 12u {
        return apply_conway(above, level, below, alive);
    }
    let total = total_of(above, level, below);
    let up_to_three = choose(total.y, lives_with_pair(2u, total.x, alive), lives_with_pair(0u, total.x, alive));
    let up_to_seven = choose(total.y, lives_with_pair(6u, total.x, alive), lives_with_pair(4u, total.x, alive));
    return choose(total.w, lives_with_pair(8u, total.x, alive), choose(total.z, up_to_seven, up_to_three));
}
