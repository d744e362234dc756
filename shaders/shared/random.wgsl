// The random stream. Counterpart of src/life/random.rs: nothing here may change a result.

struct Site { start: u32, offset: u32 }

fn scramble(input: u32) -> u32 {
    var value = (input ^ (input >> 16u)) * 0x7feb352du;
    value = (value ^ (value >> 15u)) * 0x846ca68bu;
    return value ^ (value >> 16u);
}

fn site_of(key: vec4u, run: u32, y: u32) -> Site {
    let row = scramble(y ^ key.x);
    let place = scramble((run ^ key.y) + row);
    return Site(scramble((row ^ key.z) + place), place + key.w);
}

fn draw(site: Site, index: u32) -> u32 {
    return scramble(site.start + index * 0x9e3779b9u) + site.offset;
}

// The low word first, as in every 64-bit number here.
fn draw_63_bits(site: Site, index: u32) -> vec2u {
    return vec2u(draw(site, index + 1u), draw(site, index) >> 1u);
}

fn is_below(a: vec2u, b: vec2u) -> bool {
    return a.y < b.y || (a.y == b.y && a.x < b.x);
}
