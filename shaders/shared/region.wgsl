// A rectangle of cells, already cut to the rows of one band.
struct Region {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
    // The top of the whole rectangle, from which rows of data are counted.
    first_y: i32,
    // The generation modulo 2^16.
    now: u32,
    // The rows of the whole rectangle.
    height: i32,
    with_ages: u32,
    // The flags of the sectors are up to date.
    is_mapped: u32,
    // WGSL wants a struct within a uniform to fill a multiple of 16 bytes.
    padding_0: u32,
    padding_1: u32,
    padding_2: u32,
}

// The texel column and the y of an invocation.
fn region_texel(region: Region, id: vec2u) -> vec2i {
    return vec2i(region.left >> 7u, region.top) + vec2i(id);
}

fn beyond_region(region: Region, texel: vec2i) -> bool {
    return texel.x * 128 >= region.right || texel.y >= region.bottom;
}
