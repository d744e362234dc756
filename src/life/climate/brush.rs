//! The brush that paints fertile or barren ground.

use glam::DVec2;

use super::{Climate, Depths};
use crate::life::{Cell, Size};

/// Every dab is painted again whenever a climate is fitted to a universe, so there is a limit to them.
pub const MAX_DABS: usize = 1500;

/// A dab measures each side of the universe in this many parts.
const PARTS: f64 = 10_000.0;

/// The paint is solid within this share of the radius, and ends as far outside it.
const SOLID_SHARE: f64 = 0.75;

/// One straight piece of a stroke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dab {
    pub is_fertile: bool,
    pub from: [u16; 2],
    pub to: [u16; 2],
    /// This is in parts of the longer side.
    pub radius: u16,
}

impl Dab {
    /// Makes the dab of a brush that is `diameter` cells wide.
    pub fn between(from: Cell, to: Cell, diameter: u32, is_fertile: bool, universe: Size) -> Self {
        let in_parts = |(x, y): Cell| {
            let share = (DVec2::new(x as f64, y as f64) + 0.5) / universe.sides();
            share.to_array().map(|share| (share.clamp(0.0, 1.0) * PARTS).round() as u16)
        };
        let radius = f64::from(diameter) / 2.0 / universe.sides().max_element() * PARTS;
        Self {
            is_fertile,
            from: in_parts(from),
            to: in_parts(to),
            radius: radius.ceil().min(PARTS) as u16,
        }
    }

    /// It covers at least the points that it passes through, however fine it is.
    pub(super) fn paint(self, depths: &mut Depths) {
        let size = Size::new(depths.width(), depths.height());
        let [from, to] = [self.from, self.to]
            .map(|[x, y]| DVec2::new(x.into(), y.into()) / PARTS * size.sides());
        let radius = (f64::from(self.radius) / PARTS * size.sides().max_element()).max(1.0);
        let (solid, outer) = (radius * SOLID_SHARE, radius * (2.0 - SOLID_SHARE));
        let corner = |at: DVec2| (at.x as i64, at.y as i64);
        let reached = size.clip(corner(from.min(to) - outer), corner(from.max(to) + outer + 1.0));
        let line = to - from;
        for (x, y) in reached.positions() {
            let offset = DVec2::new(x.into(), y.into()) + 0.5 - from;
            let along =
                (offset.dot(line) / line.length_squared().max(f64::EPSILON)).clamp(0.0, 1.0);
            let fading =
                (((offset - line * along).length() - solid) / (outer - solid) * 255.0) as u8;
            let [birth, death] = &mut depths[(x, y)].0;
            if self.is_fertile {
                *birth = fading.min(*birth);
            } else {
                *birth = (!fading).max(*birth);
                *death = fading.min(*death);
            }
        }
    }
}

impl Climate {
    pub(crate) fn with(&self, dab: Dab) -> Self {
        Self { ground: self.ground.clone(), dabs: self.dabs.iter().copied().chain([dab]).collect() }
    }
}
