// Birth stamps: the generation of each live cell's birth, modulo 2^16, two to a texel.

// import shared/band

const MAX_AGE = 32767u;

@group(0) @binding(3) var stamps: texture_storage_2d_array<r32uint, read_write>;

// Where the stamps of a texel start: 64 stamp texels of two cells each.
fn stamp_address(column: i32, row: i32) -> vec3u {
    let panel = u32(quotient(vec2i(column), i32(band.panel_columns)).x);
    return vec3u((u32(column) - panel * band.panel_columns) * 64u, u32(row), panel + member);
}

fn load_stamp_pair(address: vec3u, lane: u32) -> u32 {
    return textureLoad(stamps, address.xy + vec2u(lane >> 1u, 0u), address.z).x;
}

// An invocation must not load a pair after storing it: on Metal that needs a fence, which naga
// does not emit. So both cells of a pair are always dealt with together.
fn store_stamp_pair(address: vec3u, lane: u32, pair: u32) {
    textureStore(stamps, address.xy + vec2u(lane >> 1u, 0u), address.z, vec4u(pair));
}

// The age of a live cell, where `now` is the generation modulo 2^16.
fn age_in_pair(pair: u32, lane: u32, now: u32) -> u32 {
    return min(((now - (pair >> ((lane & 1u) * 16u))) & 0xffffu) + 1u, MAX_AGE);
}

fn load_age(address: vec3u, lane: u32, now: u32) -> u32 {
    return age_in_pair(load_stamp_pair(address, lane), lane, now);
}

// Of the `alive` cells of a texel.
fn sum_of_ages(column: i32, row: i32, alive: vec4u, now: u32) -> u32 {
    var left = alive;
    var sum = 0u;
    if !any_cells(left) {
        return sum;
    }
    let address = stamp_address(column, row);
    loop {
        let lane = first_lane(left);
        left ^= at_lane(1u, lane);
        sum += load_age(address, lane, now);
        continuing {
            break if !any_cells(left);
        }
    }
    return sum;
}

fn pair_with_age(pair: u32, lane: u32, now: u32, age: u32) -> u32 {
    return insertBits(pair, now + 1u - age, (lane & 1u) * 16u, 16u);
}

// A number from 0 to 15 for each cell of a texel, as four bit planes.
struct Delays { ones: vec4u, twos: vec4u, fours: vec4u, eights: vec4u }

// The bits of the pair at an even `lane`, one at the foot of each half of a word.
fn pair_bits(texel: vec4u, lane: u32) -> u32 {
    return (((word_of(texel, i32(lane >> 5u)) >> (lane & 31u)) & 3u) * 0x8001u) & 0x10001u;
}

// Stamps each `newborn` cell of a texel with `first` plus its delay. Only its own invocation may.
fn stamp_delayed(address: vec3u, newborn: vec4u, first: u32, delays: Delays) {
    // One bit for each pair. Words interleave, so that the 64 of them fit in two.
    let pairs = (newborn | (newborn >> vec4u(1u))) & vec4u(0x55555555u);
    var left = pairs.xz | (pairs.yw << vec2u(1u));
    if (left.x | left.y) == 0u {
        return;
    }
    // The test comes last because a software adapter runs the turn that fails it all the same.
    loop {
        let is_west = left.x != 0u;
        let bit = firstTrailingBit(select(left.y, left.x, is_west));
        let lane = select(64u, 0u, is_west) | ((bit & 1u) << 5u) | (bit & 30u);
        left &= left - select(vec2u(0u, 1u), vec2u(1u, 0u), is_west);
        let delay = pair_bits(delays.ones, lane) | (pair_bits(delays.twos, lane) << 1u)
            | (pair_bits(delays.fours, lane) << 2u) | (pair_bits(delays.eights, lane) << 3u);
        let fresh = ((first + delay) & 0xffffu) | ((first << 16u) + (delay & 0xffff0000u));
        let halves = pair_bits(newborn, lane) * 0xffffu;
        store_stamp_pair(address, lane, (load_stamp_pair(address, lane) & ~halves) | (fresh & halves));
        continuing {
            break if (left.x | left.y) == 0u;
        }
    }
}

// Gives age 1 to the `newborn` cells of a texel.
fn stamp_newborn(address: vec3u, newborn: vec4u, now: u32) {
    stamp_delayed(address, newborn, now, Delays());
}
