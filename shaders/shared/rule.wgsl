// A Life-like rule as a circuit over 32 cells at once.
// Bit n of each mask stands for n live neighbours; the driver folds the masks into the circuit.
override BIRTH: u32 = 8u;
override SURVIVAL: u32 = 12u;

// A number from 0 to 3 for each cell, as two bit planes.
struct Count { ones: u32, twos: u32 }

fn full_add(a: u32, b: u32, c: u32) -> Count {
    return Count(a ^ b ^ c, (a & b) | (c & (a | b)));
}

// Each cell of `word` with its west and east neighbours.
fn count_across(west: u32, word: u32, east: u32) -> Count {
    return full_add((word << 1u) | (west >> 31u), word, (word >> 1u) | (east << 31u));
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

fn apply_rule(above: Count, level: Count, below: Count, alive: u32) -> u32 {
    let units = full_add(above.ones, level.ones, below.ones);
    let pairs = full_add(above.twos, level.twos, below.twos);
    let ones = units.ones;
    let twos = units.twos ^ pairs.ones;
    // Conway's rule is "a total of three, or of four and alive", which takes fewer gates.
    if BIRTH == 8u && SURVIVAL == 12u {
        return choose(ones, twos & ~pairs.twos, alive & ~twos & (units.twos ^ pairs.twos));
    }
    let carry = units.twos & pairs.ones;
    let up_to_three = choose(twos, lives_with_pair(2u, ones, alive), lives_with_pair(0u, ones, alive));
    let up_to_seven = choose(twos, lives_with_pair(6u, ones, alive), lives_with_pair(4u, ones, alive));
    let under_eight = choose(carry ^ pairs.twos, up_to_seven, up_to_three);
    return choose(carry & pairs.twos, lives_with_pair(8u, ones, alive), under_eight);
}
