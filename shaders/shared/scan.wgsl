// Shares a region out in strips as tall as a sector, and leaves out those that are known to be vacant.

// import shared/region
// import shared/sectors

// An invocation's column, and the ys from `top` to `bottom`, which may be none.
struct Scan { column: i32, top: i32, bottom: i32 }

fn scan_of(region: Region, id: vec2u) -> Scan {
    let texel = region_texel(region, id * vec2u(1u, u32(SECTOR_ROWS)));
    let bottom = min(texel.y + SECTOR_ROWS, region.bottom);
    if beyond_region(region, texel) || (region.is_mapped != 0u && is_vacant(vec4i(texel.x * 128, texel.y, texel.x * 128 + 1, bottom))) {
        return Scan();
    }
    return Scan(texel.x, texel.y, bottom);
}
