//! Where cells lie in the plane, in units of a cell's width.

use glam::DVec2;

use super::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
    /// Each row starts half a cell left of the one above, so that the six neighbours that a
    /// hexagonal rule counts are the six nearest. A rectangle of cells is then a parallelogram.
    Hexagonal,
}

impl Lattice {
    /// How far each row lies to the left of the one above.
    pub fn slant(self) -> f64 {
        match self {
            Self::Square => 0.0,
            Self::Hexagonal => 0.5,
        }
    }

    pub fn row_height(self) -> f64 {
        (1.0 - self.slant().powi(2)).sqrt()
    }

    pub fn place_of(self, DVec2 { x, y }: DVec2) -> DVec2 {
        DVec2::new(x - y * self.slant(), y * self.row_height())
    }

    /// The reverse of [`Self::place_of`].
    pub fn position_at(self, place: DVec2) -> DVec2 {
        let y = place.y / self.row_height();
        DVec2::new(place.x + y * self.slant(), y)
    }

    /// The cell whose middle is nearest. Counterpart of `hexagon_at` in `shaders/canvas.wgsl`.
    pub fn cell_at(self, DVec2 { x, y }: DVec2) -> (i64, i64) {
        if self == Self::Square {
            return (x.floor() as i64, y.floor() as i64);
        }
        let nearest_in = |row: f64| {
            let column = (x - (y - row - 0.5) * self.slant()).floor();
            let offset = self.place_of(DVec2::new(x - column - 0.5, y - row - 0.5));
            (offset.length(), (column as i64, row as i64))
        };
        let [upper, lower] = [y - 0.5, y + 0.5].map(|y| nearest_in(y.floor()));
        if upper.0 <= lower.0 { upper.1 } else { lower.1 }
    }

    /// The width and height of the upright box round `cells`.
    pub fn extent(self, cells: Size) -> DVec2 {
        let DVec2 { x: width, y: height } = cells.sides();
        DVec2::new(width + height * self.slant(), height * self.row_height())
    }

    /// The columns and rows that it takes to cover an upright box.
    pub fn span(self, upright: Size) -> DVec2 {
        self.position_at(upright.sides())
    }
}

/// The moves that leave a lattice as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// A quarter of a turn, or a sixth among hexagons.
    Clockwise,
    LeftRight,
    TopBottom,
}

impl Turning {
    /// Where a cell goes, while (0, 0) stays.
    pub fn apply(self, lattice: Lattice, (x, y): (i64, i64)) -> (i64, i64) {
        match (lattice, self) {
            (Lattice::Square, Self::Clockwise) => (-y, x),
            (Lattice::Square, Self::LeftRight) => (-x, y),
            (Lattice::Square, Self::TopBottom) => (x, -y),
            (Lattice::Hexagonal, Self::Clockwise) => (x - y, x),
            (Lattice::Hexagonal, Self::LeftRight) => (y - x, y),
            (Lattice::Hexagonal, Self::TopBottom) => (x - y, -y),
        }
    }
}
