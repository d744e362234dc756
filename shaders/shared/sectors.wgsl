// Sectors, which are one texel wide, and the record of which are awake and which hold any life.

// import shared/band

const SECTOR_SHIFT = 6u;
const SECTOR_ROWS = 1 << SECTOR_SHIFT;

// A sector's flags. List n has the bit `LISTED << n`.
const LISTED = 1u;
const OCCUPIED = 4u;

// The most workgroups along x in one dispatch over a list.
const WORKGROUPS_ACROSS = 32768u;

// A pass steps the sectors of one list, and what it stirs up goes on the other.
struct Activity {
    lengths: array<atomic<u32>, 2>,
    occupied: atomic<u32>,
    // Not 0 if a sector on that list reads the ghost border.
    needs_border: array<atomic<u32>, 2>,
    // How many share out the list that is being stepped.
    workgroups: atomic<u32>,
    // Three words a sector: its own flags, and one place in each list.
    sectors: array<array<atomic<u32>, 3>>,
}
@group(0) @binding(6) var<storage, read_write> activity: Activity;

fn sector_at(column: i32, y: i32) -> u32 {
    return u32((y >> SECTOR_SHIFT) * band.columns + column);
}

// The first y of the sector that lies `below` sectors under that of `y`.
fn sector_top(y: i32, below: i32) -> i32 {
    return ((y >> SECTOR_SHIFT) + below) << SECTOR_SHIFT;
}

// If not, neither cell texture has a live or a dying cell there.
fn is_occupied(sector: u32) -> bool {
    return (atomicLoad(&activity.sectors[sector][0]) & OCCUPIED) != 0u;
}

// For half-open corners that lie no more than a sector apart, each way.
fn is_vacant(corners: vec4i) -> bool {
    let columns = vec2i(corners.x, corners.z - 1) >> vec2u(7u);
    return !(is_occupied(sector_at(columns.x, corners.y)) | is_occupied(sector_at(columns.y, corners.y))
        | is_occupied(sector_at(columns.x, corners.w - 1)) | is_occupied(sector_at(columns.y, corners.w - 1)));
}
