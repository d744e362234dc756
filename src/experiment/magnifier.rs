//! The part of the map of outcomes that fills its sheet.

use glam::DVec2;

/// A member of 128² then shows about as many cells as a close-up does.
const MOST_POWER: f64 = 48.0;

/// Positions count members from the map's bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magnifier {
    /// The whole map has this many members across and up.
    whole: DVec2,
    /// This position is at the bottom left of the sheet.
    corner: DVec2,
    power: f64,
}

impl Magnifier {
    /// Shows all of a map of this shape.
    pub fn over(shape: [usize; 2]) -> Self {
        let whole = DVec2::from(shape.map(|count| count as f64));
        Self { whole, corner: DVec2::ZERO, power: 1.0 }
    }

    pub fn power(self) -> f64 {
        self.power
    }

    pub fn is_in_use(self) -> bool {
        self.power > 1.0
    }

    /// Gives how many members show, across and up.
    pub fn span(self) -> DVec2 {
        self.whole / self.power
    }

    /// `part` goes from 0 to 1 over the sheet, from its bottom left.
    pub fn position_at(self, part: DVec2) -> DVec2 {
        self.corner + part * self.span()
    }

    pub fn part_at(self, position: DVec2) -> DVec2 {
        (position - self.corner) / self.span()
    }

    pub fn centre(self) -> DVec2 {
        self.position_at(DVec2::splat(0.5))
    }

    /// `anchor` stays where it is on the sheet, unless that would show something beyond the map.
    pub fn magnified(self, factor: f64, anchor: DVec2) -> Self {
        let closer = Self { power: (self.power * factor).clamp(1.0, MOST_POWER), ..self };
        closer.moved_by(anchor - closer.position_at(self.part_at(anchor)))
    }

    pub fn moved_by(self, members: DVec2) -> Self {
        Self {
            corner: (self.corner + members).clamp(DVec2::ZERO, self.whole - self.span()),
            ..self
        }
    }
}
