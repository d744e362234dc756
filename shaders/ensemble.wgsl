// Many small universes side by side. An invocation's y is its member, and its x is a strip of that.

// import shared/band
// import shared/fates
// import shared/stamps
// import shared/stepping
// import shared/strips

struct EnsembleJob {
    members: u32,
    strip_rows: i32,
    // Where this generation starts in the ledger.
    first_entry: u32,
    // The generation that the textures hold, modulo 2^16.
    now: u32,
}
@group(1) @binding(0) var<uniform> job: EnsembleJob;

// For each generation and member: the key that leads to it, and what it comes to.
struct LedgerEntry {
    key: vec4u,
    population: atomic<u32>,
    ages_low: atomic<u32>,
    ages_high: atomic<u32>,
    has_dying_cells: atomic<u32>,
}
@group(1) @binding(1) var<storage, read_write> ledger: array<LedgerEntry>;

fn strip_of_member(id: vec2u) -> Strip {
    let strips_down = quotient(vec2i(i32(id.x)), band.columns).x;
    let top = strips_down * job.strip_rows;
    let bottom = select(0, min(top + job.strip_rows, band.rows), id.y < job.members);
    return Strip(i32(id.x) - strips_down * band.columns, top, bottom);
}

@compute @workgroup_size(8, 8)
fn step_members(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    if CLIMATE {
        rulers = climate.rulers;
    }
    member = id.y;
    let strip = strip_of_member(id.xy);
    if strip.top < strip.bottom {
        var draws = chance_tables[member].draws;
        draws.key = ledger[job.first_entry + member].key;
        draws.now = job.now;
        let figures = step_strip(draws, strip);
        atomicAdd(&ledger[job.first_entry + member].population, figures.population);
        if figures.dying != 0u {
            atomicStore(&ledger[job.first_entry + member].has_dying_cells, 1u);
        }
    }
}

@compute @workgroup_size(8, 8)
fn sum_members_ages(@builtin(global_invocation_id) id: vec3u) {
    band = bound_band;
    member = id.y;
    let strip = strip_of_member(id.xy);
    let inside = span_mask(strip.column, 0, band.size.x);
    let now = job.now;
    var sum = 0u;
    for (var row = strip.top; row < strip.bottom; row++) {
        sum += ages_of(strip.column, row, load_texel(strip.column, row) & inside, now).total;
    }
    if sum != 0u {
        let before = atomicAdd(&ledger[job.first_entry + member].ages_low, sum);
        atomicAdd(&ledger[job.first_entry + member].ages_high, u32(before + sum < before));
    }
}
