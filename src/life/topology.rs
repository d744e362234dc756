//! How the edges of a universe join. The joins are Golly's.

use std::str::FromStr;

use glam::DVec2;

use super::{Error, Result, Size, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Plane,
    /// Crossing the bottom edge adds `shift_x` to x; crossing the right edge adds `shift_y` to y.
    Torus {
        shift_x: i32,
        shift_y: i32,
    },
    /// One pair of edges reverses the `mirrored` coordinate, and may move it by one cell.
    Klein {
        mirrored: Axis,
        shifted: bool,
    },
    CrossSurface,
    Sphere,
    /// A plane with no edges.
    Unbounded,
    /// It has no end `along` one axis. The other is `girth` cells long, between a join or two walls.
    Tube {
        along: Axis,
        girth: u32,
        is_joined: bool,
    },
}

impl Topology {
    pub const TORUS: Topology = Topology::Torus { shift_x: 0, shift_y: 0 };
    pub const KLEIN: Topology = Topology::Klein { mirrored: Axis::Y, shifted: false };
    pub const BOUNDED_KINDS: [Topology; 5] =
        [Self::TORUS, Self::Plane, Self::KLEIN, Self::CrossSurface, Self::Sphere];

    /// Lists those that can be chosen by name. A tube needs its girth, and so a suffix.
    pub fn kinds() -> impl Iterator<Item = Topology> {
        Self::BOUNDED_KINDS.into_iter().chain([Self::Unbounded])
    }

    /// Says whether x has no end, and whether y has none.
    pub fn open_axes(self) -> [bool; 2] {
        match self {
            Self::Unbounded => [true; 2],
            Self::Tube { along, .. } => [along == Axis::X, along == Axis::Y],
            _ => [false; 2],
        }
    }

    pub fn is_bounded(self) -> bool {
        self.open_axes() == [false; 2]
    }

    /// Gives `size` with a tube's own girth.
    pub fn fit(self, size: Size) -> Size {
        match self {
            Self::Tube { along: Axis::X, girth, .. } => Size { height: girth, ..size },
            Self::Tube { along: Axis::Y, girth, .. } => Size { width: girth, ..size },
            _ => size,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Torus { .. } => "torus",
            Self::Klein { .. } => "klein",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
            Self::Unbounded => "unbounded",
            Self::Tube { .. } => "tube",
        }
    }

    /// Its name in prose, which tells a shifted join from a plain one.
    pub fn description(self) -> &'static str {
        match (self, self.shift() != (0, 0)) {
            (Self::Torus { .. }, true) => "offset torus",
            (Self::Klein { .. }, true) => "offset Klein bottle",
            (Self::Klein { .. }, false) => "Klein bottle",
            (Self::Unbounded, _) => "unbounded plane",
            _ => self.name(),
        }
    }

    pub fn shift(self) -> (i32, i32) {
        match self {
            Self::Torus { shift_x, shift_y } => (shift_x, shift_y),
            Self::Klein { mirrored: Axis::X, shifted } => (shifted.into(), 0),
            Self::Klein { mirrored: Axis::Y, shifted } => (0, shifted.into()),
            _ => (0, 0),
        }
    }

    /// This kind of topology with the given offset, in its canonical form for `size`.
    pub fn joined(self, size: Size, (x, y): (i64, i64)) -> Result<Topology> {
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        match self {
            Self::Torus { .. } if x != 0 && y != 0 => {
                refuse!(Invalid, "a torus can be shifted along x or along y, but not both")
            }
            Self::Torus { .. } => {
                Ok(Self::Torus { shift_x: (x % width) as i32, shift_y: (y % height) as i32 })
            }
            Self::Klein { mirrored, .. } => {
                let (along, across, side, axis) = match mirrored {
                    Axis::X => (x, y, width, "x"),
                    Axis::Y => (y, x, height, "y"),
                };
                if across != 0 {
                    refuse!(
                        Invalid,
                        "this Klein bottle can be shifted only along {axis}, its twisted side"
                    );
                }
                Ok(Self::Klein { mirrored, shifted: side % 2 == 0 && along % side != 0 })
            }
            _ if (x, y) != (0, 0) && !self.is_bounded() => {
                refuse!(Invalid, "an unbounded universe cannot be shifted")
            }
            _ if (x, y) != (0, 0) => refuse!(Invalid, "a {} cannot be shifted", self.name()),
            Self::Sphere if width != height => {
                refuse!(Invalid, "a sphere must be square, not {size}")
            }
            _ => Ok(self),
        }
    }

    /// The same join on a universe of another size.
    pub fn resized(self, size: Size) -> Result<Topology> {
        let (x, y) = self.shift();
        self.joined(size, (x.into(), y.into()))
    }

    /// The cell seen at a place up to one arena away, or `None` beyond an edge that has no join.
    pub fn source(self, size: Size, x: i64, y: i64) -> Option<(u32, u32)> {
        if size.contains(x, y) {
            return Some((x as u32, y as u32));
        }
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        let (laps_x, laps_y) = (x.div_euclid(width), y.div_euclid(height));
        let mirror = |value: i64, laps: i64, shifted: bool| {
            if laps % 2 == 0 { value } else { -1 - value - i64::from(shifted) }
        };
        let (x, y) = match self {
            Self::Tube { along: Axis::X, is_joined: true, .. } if laps_x == 0 => (x, y),
            Self::Tube { along: Axis::Y, is_joined: true, .. } if laps_y == 0 => (x, y),
            Self::Plane | Self::Unbounded | Self::Tube { .. } => return None,
            Self::Torus { shift_x, shift_y } => {
                (x + laps_y * i64::from(shift_x), y + laps_x * i64::from(shift_y))
            }
            Self::Klein { mirrored: Axis::X, shifted } => (mirror(x, laps_y, shifted), y),
            Self::Klein { mirrored: Axis::Y, shifted } => (x, mirror(y, laps_x, shifted)),
            Self::CrossSurface => (mirror(x, laps_y, false), mirror(y, laps_x, false)),
            Self::Sphere if laps_x == 0 => (-1 - y, x),
            Self::Sphere if laps_y == 0 => (y, -1 - x),
            Self::Sphere => (-1 - x, -1 - y),
        };
        Some((x.rem_euclid(width) as u32, y.rem_euclid(height) as u32))
    }
}

/// A place that moves in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub place: DVec2,
    pub velocity: DVec2,
}

impl Topology {
    /// `motion` as it goes on inside the universe, if it has strayed up to one universe outside.
    /// `None` beyond a plane's edge.
    pub fn carry(self, size: Size, Motion { place, velocity }: Motion) -> Option<Motion> {
        let cell = place.floor().to_array().map(|part| part as i64);
        let sides = [size.width, size.height].map(i64::from);
        let source = |[x, y]: [i64; 2]| self.source(size, x, y).map(<[u32; 2]>::from);
        let arrival = source(cell)?;
        // Where a step along each axis leads there, seen from a neighbour in the same copy.
        let heading = |axis: usize| {
            let (mut next, step) =
                (cell, if cell[axis].rem_euclid(sides[axis]) == 0 { 1 } else { -1 });
            next[axis] += step;
            let next = source(next).unwrap_or(arrival);
            [0, 1].map(|part| match (i64::from(next[part]) - i64::from(arrival[part])) * step {
                // An offset can put the two on opposite sides.
                far if far.abs() > 1 => -far.signum() as f64,
                near => near as f64,
            })
        };
        let [across, down] = [0, 1].map(heading).map(DVec2::from);
        let turned = |vector: DVec2| vector.x * across + vector.y * down;
        let within = turned(place - place.floor() - 0.5);
        let corner = DVec2::from(arrival.map(f64::from));
        Some(Motion { place: corner + 0.5 + within, velocity: turned(velocity) })
    }
}

impl FromStr for Topology {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::kinds().find(|kind| kind.name().eq_ignore_ascii_case(text)) {
            Some(kind) => Ok(kind),
            None => refuse!(
                Invalid,
                "{text:?} is not a topology: choose {}",
                Vec::from_iter(Self::kinds().map(Self::name)).join(", ")
            ),
        }
    }
}
