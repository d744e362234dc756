// How the edges join. The numbers match `describe` in src/sim/storage.rs.

// import shared/band

const PLANE = 0u;
const TORUS = 1u;
const KLEIN_X = 2u;
const KLEIN_Y = 3u;
const CROSS_SURFACE = 4u;
const SPHERE = 5u;

// -1 before the universe, 0 within it and 1 past it, on each axis.
fn laps_of(position: vec2i) -> vec2i {
    return vec2i(position >= band.size) - vec2i(position < vec2i(0));
}

fn wrap_once(position: vec2i) -> vec2i {
    return position - laps_of(position) * band.size;
}

// The cell seen at a position at most one universe away. A plane is the caller's to handle.
fn source_of(position: vec2i) -> vec2i {
    let laps = laps_of(position);
    let crossed = laps != vec2i(0);
    let mirrored = -1 - position - band.shift;
    var joined = position;
    switch band.topology {
        case TORUS: { joined += laps.yx * band.shift; }
        case KLEIN_X: { joined.x = select(position.x, mirrored.x, crossed.y); }
        case KLEIN_Y: { joined.y = select(position.y, mirrored.y, crossed.x); }
        case CROSS_SURFACE: { joined = select(position, mirrored, crossed.yx); }
        case SPHERE: {
            // The copy beyond an edge is a quarter turn; beyond a corner, half a turn.
            let quarter = select(vec2i(mirrored.y, position.x), vec2i(position.y, mirrored.x), crossed.x);
            joined = select(select(position, quarter, any(crossed)), mirrored, all(crossed));
        }
        default: {}
    }
    return wrap_once(wrap_once(joined));
}
