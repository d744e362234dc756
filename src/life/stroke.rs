//! The cells that a round brush covers as it moves in a straight line.

use glam::DVec2;

use super::{Area, Cell, Lattice, Zone};

/// A brush of `diameter` cells dragged between two cells, clipped to `space`.
pub fn stroke(space: Zone, lattice: Lattice, from: Cell, to: Cell, diameter: u32) -> Area {
    let (upper, lower) = if from.1 <= to.1 { (from, to) } else { (to, from) };
    let radius = f64::from(diameter) / 2.0;
    let reach = (radius / lattice.row_height()) as i64;
    let rows = (upper.1 - reach).max(space.top)..(lower.1 + reach + 1).min(space.bottom);
    let spans = rows.clone().map(|y| {
        // The widest cover of a row is a concave function of the brush's own row.
        let covered = |centre: i64, side: f64| {
            let (left, right) = line_span(upper, lower, centre);
            let DVec2 { x: aside, y: down } =
                lattice.place_of(DVec2::new(0.0, (y - centre) as f64));
            let half = (radius * radius - down * down).max(0.0).sqrt();
            if side < 0.0 { half - (left - aside) } else { half + (right - aside) }
        };
        let centres = ((y - reach).max(upper.1), (y + reach).min(lower.1));
        let left = -peak(centres, |centre| covered(centre, -1.0));
        let right = peak(centres, |centre| covered(centre, 1.0));
        let left = (left.ceil() as i64).clamp(space.left, space.right);
        [left, (right.floor() as i64 + 1).clamp(left, space.right)]
    });
    Area::Spans { top: rows.start, spans: spans.collect() }
}

/// Where the line between two cell centres enters and leaves row `y`, drawn in by half a cell
/// on each side so that a brush of one cell adds exactly that back.
fn line_span(upper: Cell, lower: Cell, y: i64) -> (f64, f64) {
    let (x0, x1, rise) = (upper.0 as f64, lower.0 as f64, (lower.1 - upper.1) as f64);
    if rise == 0.0 {
        return (x0.min(x1), x0.max(x1));
    }
    let x_at = |down: f64| x0 + (x1 - x0) * (down / rise).clamp(0.0, 1.0);
    let down = (y - upper.1) as f64;
    let (enter, leave, middle) = (x_at(down - 0.5), x_at(down + 0.5), x_at(down));
    ((enter.min(leave) + 0.5).min(middle), (enter.max(leave) - 0.5).max(middle))
}

/// The greatest value of a concave function on an inclusive range.
fn peak((mut low, mut high): (i64, i64), value: impl Fn(i64) -> f64) -> f64 {
    while low < high {
        let middle = low + (high - low) / 2;
        if value(middle) < value(middle + 1) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    value(low)
}
