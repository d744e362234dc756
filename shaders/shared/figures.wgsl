// What is counted of one generation, over any share of the cells. Shares add up in any order.

// import shared/band
// import shared/random

// A step kernel then puts each generation's figures into the ledger.
override COUNTS: bool = false;

struct Figures {
    population: u32,
    dying: u32,
    born_by_rule: u32,
    born_spontaneously: u32,
    died_by_rule: u32,
    died_of_age: u32,
    fingerprint: vec2u,
}

fn absorb(state: vec2u, word: u32) -> vec2u {
    let first = scramble(state.x ^ word);
    return vec2u(scramble(state.y + first), first);
}

// A universe's fingerprint is the sum of this over its texels, each woven as a tile holds it.
// An empty texel adds nothing, so it does not matter whether it was looked at.
fn fingerprint_of(woven: vec4u, plane: u32, column: i32, y: i32) -> vec2u {
    let position = position_of(column, y);
    let place = absorb(vec2u(position.x * 8u + plane, position.y), 0x9e3779b9u);
    let state = absorb(absorb(absorb(absorb(place, woven.x), woven.y), woven.z), woven.w);
    return select(vec2u(0u), state, (woven.x | woven.y | woven.z | woven.w) != 0u);
}
