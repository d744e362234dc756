// Fills the ghost border, so that the step kernels know nothing of topology or of other bands.
// `gather_rim` copies the edges of every band into one buffer, and `fill_border` draws on that.

// import shared/band
// import shared/topology

struct BorderJob { depth: i32 }
@group(1) @binding(0) var<uniform> bound_job: BorderJob;
var<private> job: BorderJob;

// Two entries per row of the universe: the first plane of its last texel, then its 16 westmost and
// 16 eastmost cells. After those, each band's first and last `job.depth` rows. An ensemble has all this for each member.
@group(0) @binding(4) var<storage, read_write> rim: array<vec4u>;

fn rim_ends_of(y: i32) -> i32 {
    return i32(member) * (2 * band.size.y + 2 * GHOST * band.columns) + 2 * y;
}

fn rim_row_start(band_index: i32, slot: i32) -> i32 {
    return rim_ends_of(band.size.y) + (band_index * 2 * job.depth + slot) * band.columns;
}

// The first invocations take a row each, and the rest share out the texels of the top and bottom
// edges. The depth is a power of two.
fn edge_slot(index: i32) -> i32 {
    return (index - band.rows) & (2 * job.depth - 1);
}

fn edge_column(index: i32) -> i32 {
    return (index - band.rows) >> u32(firstTrailingBit(2 * job.depth));
}

@compute @workgroup_size(64)
fn gather_rim(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    member = id.y;
    let index = i32(id.x);
    let width = band.size.x;
    if index < band.rows {
        let last = band.columns - 1;
        let west = load_texel(0, index).x;
        let east = load_word(max(width - GHOST, 0), index);
        rim[rim_ends_of(band.top + index)] = load_plane(0u, last, index) & span_mask(last, 0, width);
        rim[rim_ends_of(band.top + index) + 1] = vec4u(west & 0xffffu, east & 0xffffu, 0u, 0u);
    } else if edge_column(index) < band.columns {
        let slot = edge_slot(index);
        let column = edge_column(index);
        let row = select(band.rows - 2 * job.depth + slot, slot, slot < job.depth);
        rim[rim_row_start(band.index, slot) + column] = load_texel(column, row);
    }
}

// Row `y` lies within `job.depth` rows of the universe's edge or of this band's.
fn rim_row_of(y: i32) -> i32 {
    if y < job.depth {
        return rim_row_start(0, y);
    }
    if y >= band.size.y - job.depth {
        return rim_row_start(band.count - 1, y - band.size.y + 2 * job.depth);
    }
    if y < band.top {
        return rim_row_start(band.index - 1, y - band.top + 2 * job.depth);
    }
    return rim_row_start(band.index + 1, y - band.top - band.rows);
}

fn rim_word(x: i32, y: i32) -> u32 {
    let start = rim_row_of(y);
    let word = x >> 5u;
    let low = word_of(rim[start + (word >> 2u)], word);
    let high = word_of(rim[start + min((word + 1) >> 2u, band.columns - 1)], word + 1);
    return funnel(low, high, u32(x & 31));
}

fn is_walled_off(position: vec2i) -> bool {
    return band.topology == PLANE && any(laps_of(position) != vec2i(0));
}

// A cell within 16 columns of either side.
fn side_cell(cell: vec2i) -> u32 {
    let ends = rim[rim_ends_of(cell.y) + 1];
    return select(ends.y >> u32((cell.x - band.size.x + GHOST) & 31), ends.x >> u32(cell.x & 31), cell.x < GHOST) & 1u;
}

fn ghost_cell(position: vec2i) -> u32 {
    if is_walled_off(position) {
        return 0u;
    }
    let cell = source_of(position);
    if cell.x < GHOST || cell.x >= band.size.x - GHOST {
        return side_cell(cell);
    }
    return rim_word(cell.x, cell.y) & 1u;
}

// Up to 32 cells from (x, y) rightwards, one at a time, leaving out any beyond the pass's reach.
fn ghost_cells(x: i32, y: i32, count: i32) -> u32 {
    var word = 0u;
    for (var at = max(x, -job.depth); at < min(x + count, band.size.x + job.depth); at++) {
        word |= ghost_cell(vec2i(at, y)) << u32(at - x);
    }
    return word;
}

fn ghost_word(x: i32, y: i32) -> u32 {
    if x >= 0 && x + 32 <= band.size.x {
        if is_walled_off(vec2i(x, y)) {
            return 0u;
        }
        // Nearly every word comes whole from one row, forwards or mirrored.
        let first = source_of(vec2i(x, y));
        let stride = source_of(vec2i(x + 1, y)) - first;
        let last = source_of(vec2i(x + 31, y));
        if stride.y == 0 && abs(stride.x) == 1 && all(last == first + 31 * stride) {
            let word = rim_word(min(first.x, last.x), first.y);
            return select(reverseBits(word), word, stride.x == 1);
        }
        // On a sphere it comes from one column.
        if stride.x == 0 && band.topology == SPHERE {
            var word = 0u;
            for (var bit = 0; bit < 32; bit++) {
                word |= side_cell(first + bit * stride) << u32(bit);
            }
            return word;
        }
    }
    return ghost_cells(x, y, 32);
}

fn fill_row_ends(row: i32) {
    let y = band.top + row;
    let width = band.size.x;
    var west = 0u;
    var east = 0u;
    if band.topology == SPHERE {
        // The sides are the top and bottom rows, turned.
        for (var out = 0; out < job.depth; out++) {
            let top = rim[rim_row_start(0, out) + (y >> 7u)];
            let bottom = rim[rim_row_start(band.count - 1, 2 * job.depth - 1 - out) + (y >> 7u)];
            west |= ((word_of(top, y >> 5u) >> u32(y & 31)) & 1u) << u32(GHOST - 1 - out);
            east |= ((word_of(bottom, y >> 5u) >> u32(y & 31)) & 1u) << u32(out);
        }
    } else if width < GHOST {
        west = ghost_cells(-GHOST, y, GHOST);
        east = ghost_cells(width, y, GHOST);
    } else if band.topology != PLANE {
        west = rim[rim_ends_of(source_of(vec2i(-1, y)).y) + 1].y;
        east = rim[rim_ends_of(source_of(vec2i(width, y)).y) + 1].x;
    }
    // A width that ends inside a texel puts the east border in that same texel.
    let last = band.columns - 1;
    store_plane(0u, -1, row, vec4u(0u, 0u, 0u, west << 16u));
    store_plane(0u, last, row, rim[rim_ends_of(y)] | spread(east, width - last * 128));
    store_plane(0u, last + 1, row, spread(east, width - last * 128 - 128));
}

fn fill_edge_texel(index: i32) {
    let slot = edge_slot(index);
    let column = edge_column(index) - 1;
    let row = select(band.rows, 0, slot < job.depth) + slot - job.depth;
    if column > band.columns {
        return;
    }
    var texel = vec4u(0u);
    for (var word = 0; word < 4; word++) {
        texel |= at_lane(ghost_word(column * 128 + word * 32, band.top + row), u32(word * 32));
    }
    store_plane(0u, column, row, texel);
}

@compute @workgroup_size(64)
fn fill_border(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    let index = i32(id.x);
    if index < band.rows {
        fill_row_ends(index);
    } else {
        fill_edge_texel(index);
    }
}

// An ensemble has as many row ends as texels, and a software adapter runs both sides of a branch.
// So the two halves of `fill_border` are kernels of their own.
@compute @workgroup_size(64)
fn fill_members_ends(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    member = id.y;
    if i32(id.x) < band.rows {
        fill_row_ends(i32(id.x));
    }
}

@compute @workgroup_size(8)
fn fill_members_edges(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    job = bound_job;
    member = id.y;
    fill_edge_texel(band.rows + i32(id.x));
}
