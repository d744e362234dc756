// Weaving reorders the 128 cells of a texel, so that cell 4i + k becomes bit i of word k.
// A cell's neighbours are then at the same bit of other words, and only the two ends need a shift.

struct Pair { first: vec2u, second: vec2u }

// Each word is cut into fields of twice `width` bits, whose lower halves `mask` picks out.
// The first words get all the lower halves, and the second words all the upper ones.
fn sort_halves(first: vec2u, second: vec2u, mask: u32, width: u32) -> Pair {
    let lower = vec2u(mask);
    return Pair(
        (first & lower) | ((second << vec2u(width)) & ~lower),
        ((first >> vec2u(width)) & lower) | (second & ~lower),
    );
}

fn sort_far_words(texel: vec4u, mask: u32, width: u32) -> vec4u {
    let sorted = sort_halves(texel.xy, texel.zw, mask, width);
    return vec4u(sorted.first, sorted.second);
}

fn sort_near_words(texel: vec4u, mask: u32, width: u32) -> vec4u {
    return sort_far_words(texel.xzyw, mask, width).xzyw;
}

// A cell's place is a number of seven bits. Each step exchanges one of the two that name
// its word with one of the five that name its bit, and together they rotate the number by two.
fn weave(texel: vec4u) -> vec4u {
    var cells = sort_far_words(texel, 0x0000ffffu, 16u);
    cells = sort_near_words(cells, 0x00ff00ffu, 8u);
    cells = sort_far_words(cells, 0x0f0f0f0fu, 4u);
    cells = sort_near_words(cells, 0x33333333u, 2u);
    return sort_far_words(cells, 0x55555555u, 1u).xzyw;
}

// Each step of `weave` is its own inverse.
fn unweave(woven: vec4u) -> vec4u {
    var cells = sort_far_words(woven.xzyw, 0x55555555u, 1u);
    cells = sort_near_words(cells, 0x33333333u, 2u);
    cells = sort_far_words(cells, 0x0f0f0f0fu, 4u);
    cells = sort_near_words(cells, 0x00ff00ffu, 8u);
    return sort_far_words(cells, 0x0000ffffu, 16u);
}
