// One generation of the whole model for one texel: the rule, old age and spontaneous birth.

// import shared/band
// import shared/circuit
// import shared/climate
// import shared/random
// import shared/rings
// import shared/stamps

override AGES: bool = false;
override OLD_AGE: bool = false;
override SPONTANEOUS: bool = false;
override CLIMATE: bool = false;
// The climate varies death too.
override DEATH_CLIMATE: bool = false;

const FIRST_STRIKE_DRAW = 16u;
const FIRST_BIRTH_DRAW = 512u;
const FIRST_BIRTH_SHARE_DRAW = 1024u;
const FIRST_DEATH_SHARE_DRAW = 1152u;

struct Draws {
    key: vec4u,
    strike: vec2u,
    screened: u32,
    onset: u32,
    ramp: u32,
    // The generation being left, modulo 2^16.
    now: u32,
    // The chance of birth, roughly. It says where in `gaps` to look, and decides nothing.
    birth: f32,
    padding: u32,
}

// The chances of one universe, or of one member.
struct ChanceTable {
    // Without its key and its generation. Only an ensemble reads it from here.
    draws: Draws,
    // Cumulative 64-bit thresholds for the gap to the next spontaneous birth: 128 for each of 16 tiers.
    gaps: array<vec2u, 2048>,
}
@group(0) @binding(5) var<storage> chance_tables: array<ChanceTable>;

struct CountedRow { cells: vec4u, a: Across, b: Across, c: Across, d: Across }

struct Fates { by_rule: vec4u, aged: vec4u, sprung: vec4u, next: vec4u }

fn count_row(column: i32, row: i32) -> CountedRow {
    let ring = load_live_ring(column, row);
    let own = ring.cells;
    return CountedRow(
        own,
        look_across(ring.halo, own.x, own.y),
        look_across(own.x, own.y, own.z),
        look_across(own.y, own.z, own.w),
        look_across(own.z, own.w, ring.halo),
    );
}

// Four coin tosses for each of 32 cells leave one in sixteen to be looked at singly.
fn all_heads(site: Site, first: u32) -> u32 {
    return draw(site, first) & draw(site, first + 1u) & draw(site, first + 2u) & draw(site, first + 3u);
}

// Those of the `kept` cells that old age strikes at. Their ages then decide.
fn struck_cells(draws: Draws, site: Site, kept: vec4u) -> vec4u {
    var at_risk = kept;
    if draws.screened != 0u {
        at_risk &= vec4u(all_heads(site, 0u), all_heads(site, 4u), all_heads(site, 8u), all_heads(site, 12u));
    }
    var struck = vec4u(0u);
    // With no cell at risk, the one turn finds a lane beyond the texel and strikes nothing.
    loop {
        let lane = first_lane(at_risk);
        let cell = at_lane(1u, lane);
        at_risk &= ~cell;
        struck |= select(vec4u(0u), cell, is_below(draw_63_bits(site, FIRST_STRIKE_DRAW + 3u * lane), draws.strike));
        continuing {
            break if !any_cells(at_risk);
        }
    }
    return struck;
}

// Only the struck have their stamps loaded, since nothing else here touches memory.
fn deaths_by_age(draws: Draws, site: Site, column: i32, row: i32, kept: vec4u) -> vec4u {
    var struck = struck_cells(draws, site, kept);
    var dying = vec4u(0u);
    if !any_cells(struck) {
        return dying;
    }
    loop {
        let lane = first_lane(struck);
        let cell = at_lane(1u, lane);
        struck ^= cell;
        let age = load_age(stamp_address(column, row), lane, draws.now);
        var dies = draws.onset + draw(site, FIRST_STRIKE_DRAW + 3u * lane + 2u) % draws.ramp < age;
        if DEATH_CLIMATE {
            let place = place_at(vec2u(u32(column) * 128u + lane, u32(band.top + row)));
            dies &= is_within_share(site, FIRST_DEATH_SHARE_DRAW + lane, place.death_depth);
        }
        dying |= select(vec4u(0u), cell, dies);
        continuing {
            break if !any_cells(struck);
        }
    }
    return dying;
}

fn fraction_of(chance: vec2u) -> f32 {
    return f32(chance.y) * 0x1p-31 + f32(chance.x >> 1u) * 0x1p-62;
}

// The chance of a birth among so many cells is no more than their chances added up.
// The slack is far more than rounding can lose.
fn might_give_birth(chance: vec2u, birth: f32, cells: u32) -> bool {
    return fraction_of(chance) <= f32(cells) * birth * 1.001 + 1e-16;
}

// Gives minus the logarithm of 1 - `chance`, which for a small chance would round to 0.
fn hazard_of(chance: f32) -> f32 {
    return select(-log(max(1.0 - chance, 1e-8)), chance * (1.0 + chance * 0.5), chance < 0.01);
}

// How many cells pass before the birth that `chance` gives, or 128 if it gives none.
// A guess is nearly always right, and the table then makes it exact.
fn gap_for(tier: u32, chance: vec2u, hazard: f32) -> u32 {
    var gap = u32(min(hazard_of(fraction_of(chance)) / hazard, 128.0));
    var is_exact = false;
    loop {
        let is_too_long = is_below(chance, chance_tables[member].gaps[tier * 128u + max(gap, 1u) - 1u]) & (gap > 0u);
        let is_too_short = !is_below(chance, chance_tables[member].gaps[tier * 128u + min(gap, 127u)]) & (gap < 128u);
        gap = gap + u32(is_too_short) - u32(is_too_long);
        is_exact = !(is_too_short | is_too_long);
        continuing {
            break if is_exact;
        }
    }
    return gap;
}

// Under a climate the run draws at the chance of its tier, and each cell then keeps its own share of that.
fn spontaneous_births(draws: Draws, site: Site, first_cell: vec2u) -> vec4u {
    var tier = 0u;
    var birth = draws.birth;
    if CLIMATE {
        tier = place_at(first_cell).tier;
        birth *= exp2(-f32(tier) * HALVINGS_A_TIER);
    }
    var born = vec4u(0u);
    var lane = 0u;
    var index = FIRST_BIRTH_DRAW;
    var chance = draw_63_bits(site, index);
    if !might_give_birth(chance, birth, 128u) {
        return born;
    }
    let hazard = max(hazard_of(birth), 1e-30);
    loop {
        lane += gap_for(tier, chance, hazard);
        var is_born = true;
        if CLIMATE {
            let place = place_at(vec2u(min(first_cell.x + lane, u32(band.size.x - 1)), first_cell.y));
            is_born = is_within_share(site, FIRST_BIRTH_SHARE_DRAW + lane, place.birth_depth - tier * STEPS_A_TIER);
        }
        // A lane beyond the texel sets no bit.
        born |= at_lane(u32(is_born), lane);
        continuing {
            lane++;
            index += 2u;
            chance = draw_63_bits(site, index);
            break if lane >= 128u || !might_give_birth(chance, birth, 128u - lane);
        }
    }
    return born;
}

fn fates_of(draws: Draws, column: i32, row: i32, above: CountedRow, level: CountedRow, below: CountedRow) -> Fates {
    // Nothing can bring a dying cell to life.
    let eligible = span_mask(column, 0, band.size.x) & ~load_dying(column, row);
    let alive = level.cells;
    let by_rule = eligible & vec4u(
        apply_rule(above.a, level.a, below.a),
        apply_rule(above.b, level.b, below.b),
        apply_rule(above.c, level.c, below.c),
        apply_rule(above.d, level.d, below.d),
    );
    let position = position_of(column, band.top + row);
    let site = site_of(draws.key, position.x, position.y);
    var aged = vec4u(0u);
    var sprung = vec4u(0u);
    if OLD_AGE {
        aged = deaths_by_age(draws, site, column, row, alive & by_rule);
    }
    if SPONTANEOUS {
        sprung = spontaneous_births(draws, site, position * vec2u(128u, 1u)) & eligible & ~alive & ~by_rule;
    }
    return Fates(by_rule, aged, sprung, (by_rule & ~aged) | sprung);
}
