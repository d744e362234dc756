// Each place's share of the chances. Counterpart of src/life/climate/map.rs.
// import shared/random

const STEPS_A_TIER = 16u;
// A tier is a quarter of a power of ten.
const HALVINGS_A_TIER = 0.830482;

// The point of a cell is its position times `step`, shifted down by `shift`.
struct Rulers {
    step: vec2u,
    shift: vec2u,
    // The points in a row of the map.
    width: u32,
    padding: u32,
}

struct Climate {
    rulers: Rulers,
    // The share of a chance that each depth has, out of 2^31.
    shares: array<u32, 256>,
    // From the lowest byte: the depths of birth and of death, and the tier of a run that starts here.
    points: array<u32>,
}

@group(1) @binding(2) var<storage> climate: Climate;

// A kernel that has a climate starts by copying these, as it does `band`.
var<private> rulers: Rulers;

struct Place { birth_depth: u32, death_depth: u32, tier: u32 }

// The cell must lie inside the universe.
fn place_at(cell: vec2u) -> Place {
    let point = (cell * rulers.step + (rulers.step >> vec2u(1u))) >> rulers.shift;
    let word = climate.points[point.y * rulers.width + point.x];
    return Place(word & 255u, (word >> 8u) & 255u, word >> 16u);
}

fn is_within_share(site: Site, index: u32, depth: u32) -> bool {
    return (draw(site, index) >> 1u) < climate.shares[depth & 255u];
}
