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

struct Ages { total: u32, oldest: u32 }

// Sums up the ages of the `alive` cells of a texel.
fn ages_of(column: i32, row: i32, alive: vec4u, now: u32) -> Ages {
    var left = alive;
    var ages = Ages();
    if !any_cells(left) {
        return ages;
    }
    let address = stamp_address(column, row);
    loop {
        let lane = first_lane(left);
        left ^= at_lane(1u, lane);
        let age = load_age(address, lane, now);
        ages = Ages(ages.total + age, max(ages.oldest, age));
        continuing {
            break if !any_cells(left);
        }
    }
    return ages;
}

fn pair_with_age(pair: u32, lane: u32, now: u32, age: u32) -> u32 {
    return insertBits(pair, now + 1u - age, (lane & 1u) * 16u, 16u);
}

// Each half of `stamped` is all ones or all zeros, and says whether that cell gets its half of `fresh`.
fn restamp_pair(address: vec3u, lane: u32, stamped: u32, fresh: u32) {
    store_stamp_pair(address, lane, (load_stamp_pair(address, lane) & ~stamped) | (fresh & stamped));
}

// Stamps the `newborn` cells of a texel with `now`. Only the texel's own invocation may.
fn stamp_newborn(address: vec3u, newborn: vec4u, now: u32) {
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
        let pair = (word_of(newborn, i32(lane >> 5u)) >> (lane & 31u)) & 3u;
        restamp_pair(address, lane, ((pair * 0x8001u) & 0x10001u) * 0xffffu, (now & 0xffffu) * 0x10001u);
        continuing {
            break if (left.x | left.y) == 0u;
        }
    }
}

// A number from 0 to 15 for each cell of a texel, as four bit planes.
struct Delays { ones: vec4u, twos: vec4u, fours: vec4u, eights: vec4u }

// In a woven texel a pair is one bit of the first two words, or of the last two.
// This gives its cells at the foot of each half of a word.
fn woven_pair(woven: vec4u, is_first: bool, bit: u32) -> u32 {
    let cells = (select(woven.zw, woven.xy, is_first) >> vec2u(bit)) & vec2u(1u);
    return cells.x | (cells.y << 16u);
}

// Stamps each `newborn` cell of a woven texel with `first` plus its delay.
fn stamp_woven(address: vec3u, newborn: vec4u, first: u32, delays: Delays) {
    var left = newborn.xz | newborn.yw;
    if (left.x | left.y) == 0u {
        return;
    }
    loop {
        let is_first = left.x != 0u;
        let bit = firstTrailingBit(select(left.y, left.x, is_first));
        left &= left - select(vec2u(0u, 1u), vec2u(1u, 0u), is_first);
        let delay = woven_pair(delays.ones, is_first, bit) | (woven_pair(delays.twos, is_first, bit) << 1u)
            | (woven_pair(delays.fours, is_first, bit) << 2u) | (woven_pair(delays.eights, is_first, bit) << 3u);
        let fresh = ((first + delay) & 0xffffu) | ((first << 16u) + (delay & 0xffff0000u));
        restamp_pair(address, 4u * bit + select(2u, 0u, is_first), woven_pair(newborn, is_first, bit) * 0xffffu, fresh);
        continuing {
            break if (left.x | left.y) == 0u;
        }
    }
}
