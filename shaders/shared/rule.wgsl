// The adders that count neighbours for 32 cells at once, and a Life-like rule built on them.
// Bit n of each mask stands for n live neighbours; the driver folds the masks into the circuit.
override BIRTH: u32 = 8u;
override SURVIVAL: u32 = 12u;
// The masks are those of Conway's rule, which has a shorter circuit.
override IS_CONWAY: bool = true;

// A number from 0 to 3 for each cell, as two bit planes.
struct Count { ones: u32, twos: u32 }

fn full_add(a: u32, b: u32, c: u32) -> Count {
    return Count(a ^ b ^ c, (a & b) | (c & (a | b)));
}

// One row of each cell's 3 x 3 block. The compiler drops whatever a rule does not look at.
struct Across { west: u32, own: u32, east: u32, count: Count }

fn across(west: u32, own: u32, east: u32) -> Across {
    return Across(west, own, east, full_add(west, own, east));
}

fn west_of(word: u32, before: u32) -> u32 {
    return (word << 1u) | (before >> 31u);
}

fn east_of(word: u32, after: u32) -> u32 {
    return (word >> 1u) | (after << 31u);
}

fn look_across(before: u32, word: u32, after: u32) -> Across {
    return across(west_of(word, before), word, east_of(word, after));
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

// With the two gates of a row's adder this is eight gates of three inputs a word. The arrangement
// is the one that binary-banter found for their CUDA Life.
fn apply_conway(above: Across, level: Across, below: Across) -> u32 {
    // The neighbours add up to `beside.ones` + `below.count.ones`, and three possible twos.
    let beside = full_add(above.count.ones, level.west, level.east);
    // These cells live with exactly one two. Any other that is alive has two ones, and lives with no two.
    let wants_a_two = (beside.ones ^ below.count.ones) | (level.own & ~beside.ones);
    // Those others pretend to have the first two exactly when they do not.
    let first_two = choose(wants_a_two, beside.twos, level.own & ~beside.twos);
    let has_one_two = (first_two ^ above.count.twos ^ below.count.twos) & ~(first_two & above.count.twos & below.count.twos);
    return has_one_two & (wants_a_two | first_two);
}

fn apply_counts(above: Across, level: Across, below: Across) -> u32 {
    let alive = level.own;
    let total = total_of(above.count, level.count, below.count);
    let up_to_three = choose(total.y, lives_with_pair(2u, total.x, alive), lives_with_pair(0u, total.x, alive));
    let up_to_seven = choose(total.y, lives_with_pair(6u, total.x, alive), lives_with_pair(4u, total.x, alive));
    return choose(total.w, lives_with_pair(8u, total.x, alive), choose(total.z, up_to_seven, up_to_three));
}
