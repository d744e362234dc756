//! The universe's shape in space: a flat sheet that folds until its joined edges meet.
//!
//! x is to the right, y is down and z is towards the viewer. Lengths are in cells.

use std::f64::consts::{PI, TAU};

use super::{Viewport, Zoom};
use crate::life::{Axis, Size, Topology};

/// The squares along each side of the mesh.
pub const DIVISIONS: u32 = 128;
/// The viewer's distance, in radii.
const DISTANCE: f64 = 4.0;

type Point = [f64; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// From 0 for flat to 1 for closed.
    pub fold: f64,
    /// Radians about the screen's vertical, and then about its horizontal.
    pub turn: [f64; 2],
}

pub struct Vertex {
    /// On the sheet, from 0 to 1 each way.
    pub place: [f64; 2],
    pub pixel: [f64; 2],
    /// From the viewer, as a share of the distance to the shape's middle.
    pub distance: f64,
    pub normal: Point,
}

/// 0 up to `start`, 1 from `end`, and easing in between.
fn stage(fold: f64, start: f64, end: f64) -> f64 {
    let part = ((fold - start) / (end - start)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

fn mix(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

/// A sheet that is rolled into a tube, which is then bent until its ends meet.
struct Tube {
    /// The sheet's y runs along it.
    is_upright: bool,
    length: f64,
    girth: f64,
    curl: f64,
    bend: f64,
}

impl Tube {
    fn new(size: Size, is_upright: bool, fold: f64) -> Self {
        let [length, girth] = Self::order(is_upright, [size.width, size.height]).map(f64::from);
        // Neither is ever quite 0, which would make a radius infinite.
        let [curl, bend] =
            [stage(fold, 0.0, 0.55), stage(fold, 0.4, 1.0)].map(|part| part.max(1e-6));
        Self { is_upright, length, girth, curl, bend }
    }

    /// From x and y to along and around, or back.
    fn order<T>(is_upright: bool, [first, second]: [T; 2]) -> [T; 2] {
        if is_upright { [second, first] } else { [first, second] }
    }

    /// The point that lies `around` a spine which has reached `at`, heading at `angle`.
    fn point(&self, at: [f64; 2], angle: f64, around: f64, folded_radius: f64) -> Point {
        let radius = mix(self.girth / TAU, folded_radius, self.bend);
        let (sine, cosine) = ((around - 0.5) * TAU * self.curl).sin_cos();
        let (across, height) =
            (radius * sine / self.curl, radius * ((cosine - 1.0) / self.curl + 1.0));
        let [x, y] = Self::order(
            self.is_upright,
            [at[0] - across * angle.sin(), at[1] + across * angle.cos()],
        );
        [x, y, height]
    }

    /// `offsets` are the join's along x and y, as shares of the sides.
    fn torus(&self, place: [f64; 2], offsets: [f64; 2]) -> Point {
        let [[along, around], [slide, twist]] =
            [place, offsets].map(|pair| Self::order(self.is_upright, pair));
        let (along, around) =
            (along + around * slide * self.bend, around + along * twist * self.bend);
        let (radius, angle) = (self.length / TAU / self.bend, (along - 0.5) * TAU * self.bend);
        // A ring must have a hole, and a tube must be thick enough to see.
        let thickness = (self.girth / self.length).clamp(0.2, 0.48) * self.length / TAU;
        self.point([radius * angle.sin(), radius * (1.0 - angle.cos())], angle, around, thickness)
    }
}

/// Gregorio Franzoni's bottle, a little stouter: a tube whose spine ends where it began, heading back.
struct Bottle {
    tube: Tube,
    /// At each division: where the spine has got to, its heading, and the tube's final radius.
    spine: Vec<([f64; 2], f64, f64)>,
    /// Half of the join's offset, as a share of the girth.
    lead: f64,
}

impl Bottle {
    fn new(tube: Tube, lead: f64) -> Self {
        let unit = tube.length / 11.0;
        let curve =
            |t: f64| [4.2 * t.sin(), 3.7 * t.sin().powi(2) * t.cos()].map(|value| value * unit);
        // On the way back the heading passes half a turn, where `atan2` would jump.
        let chord = |from: f64, to: f64| {
            let [dx, dy] = [0, 1].map(|axis| curve(to)[axis] - curve(from)[axis]);
            let angle = dy.atan2(dx);
            (dx.hypot(dy), if dx < 0.0 && angle > 0.0 { angle - TAU } else { angle })
        };
        let (step, mut at) = (PI / f64::from(DIVISIONS), [0.0; 2]);
        let spine = (0..=DIVISIONS).map(|index| {
            let t = f64::from(index) * step;
            let radius = (0.52 - (2.0 * t - PI) * (t * (PI - t)).max(0.0).sqrt() / 8.2) * unit;
            let node = (at, chord(t - 1e-6, t + 1e-6).1 * tube.bend, radius);
            let (length, angle) = chord(t, t + step);
            let (length, angle) =
                (mix(tube.length / f64::from(DIVISIONS), length, tube.bend), angle * tube.bend);
            at = [at[0] + length * angle.cos(), at[1] + length * angle.sin()];
            node
        });
        Self { spine: spine.collect(), tube, lead }
    }

    fn point(&self, place: [f64; 2]) -> Point {
        let [along, around] = Tube::order(self.tube.is_upright, place);
        let (at, angle, radius) = self.spine[(along * f64::from(DIVISIONS)).round() as usize];
        self.tube.point(at, angle, around + self.lead * self.tube.bend, radius)
    }
}

/// Of radius 1. The poles are the two corners at which joined edges meet, and areas are kept.
fn sphere([u, v]: [f64; 2]) -> Point {
    let width = 1.0 - (u + v - 1.0).abs();
    let longitude = PI * (u - v) / width.max(1e-12);
    let height = (1.0 - width * width).copysign(u + v - 1.0);
    let ring = (1.0 - height * height).sqrt();
    let across = ring * longitude.sin();
    [(height + across) / 2f64.sqrt(), (height - across) / 2f64.sqrt(), ring * longitude.cos()]
}

/// The sheet becomes a hemisphere, and then a function that is even joins opposite points of its rim.
fn cross_cap(place: [f64; 2]) -> Point {
    let [u, v] = place.map(|share| 2.0 * share - 1.0);
    let (x, y) = (u * (1.0 - v * v / 2.0).sqrt(), v * (1.0 - u * u / 2.0).sqrt());
    let radius = x.hypot(y).max(1e-12);
    let (ring, z) = (radius * PI / 2.0).sin_cos();
    let (x, y) = (x / radius * ring, y / radius * ring);
    [2.0 * x * z, 2.0 * y * z, z * z - x * x]
}

/// Takes each place on the sheet to its point in space. A bottle knows only the mesh's divisions along its spine.
pub fn shape(size: Size, topology: Topology, fold: f64) -> Box<dyn Fn([f64; 2]) -> Point> {
    let sides = [size.width, size.height].map(f64::from);
    let flat =
        move |[u, v]: [f64; 2]| [u * sides[0] - sides[0] / 2.0, v * sides[1] - sides[1] / 2.0, 0.0];
    let wrapping = |closed: fn([f64; 2]) -> Point| {
        let (radius, part) = ((sides[0] * sides[1]).sqrt() / 3.0, stage(fold, 0.0, 1.0));
        Box::new(move |place| {
            let (flat, closed) = (flat(place), closed(place));
            [0, 1, 2].map(|axis| mix(flat[axis], closed[axis] * radius, part))
        })
    };
    let shift: [i32; 2] = topology.shift().into();
    // The shorter way round.
    let offsets =
        [0, 1].map(|axis| f64::from(shift[axis]) / sides[axis]).map(|share| share - share.round());
    match topology {
        Topology::Plane => Box::new(flat),
        Topology::Sphere => wrapping(sphere),
        Topology::CrossSurface => wrapping(cross_cap),
        Topology::Torus { .. } => {
            let tube = Tube::new(size, size.height > size.width, fold);
            Box::new(move |place| tube.torus(place, offsets))
        }
        Topology::Klein { mirrored, .. } => {
            let tube = Tube::new(size, mirrored == Axis::X, fold);
            let bottle = Bottle::new(tube, (offsets[0] + offsets[1]) / 2.0);
            Box::new(move |place| bottle.point(place))
        }
    }
}

/// The turn that shows a shape best, and its radius in shorter sides of the canvas at the zoom that fits.
fn presentation(topology: Topology) -> ([f64; 2], f64) {
    match topology {
        Topology::Torus { .. } | Topology::Plane => ([0.0, -0.85], 0.52),
        Topology::Klein { .. } => ([0.3, 0.25], 0.62),
        Topology::CrossSurface => ([0.5, -1.9], 0.47),
        Topology::Sphere => ([0.7, -0.2], 0.44),
    }
}

fn turned([x, y, z]: Point, [yaw, pitch]: [f64; 2]) -> Point {
    let (y, z) = (y * pitch.cos() + z * pitch.sin(), z * pitch.cos() - y * pitch.sin());
    [x * yaw.cos() + z * yaw.sin(), y, z * yaw.cos() - x * yaw.sin()]
}

/// Moves the middle of the box round `points` to the origin, and returns their radius.
fn centre(points: &mut [Point]) -> f64 {
    for axis in 0..3 {
        let values = points.iter().map(|point| point[axis]);
        let middle =
            (values.clone().fold(f64::MAX, f64::min) + values.fold(f64::MIN, f64::max)) / 2.0;
        points.iter_mut().for_each(|point| point[axis] -= middle);
    }
    points.iter().map(|[x, y, z]| x * x + y * y + z * z).fold(0.0, f64::max).sqrt()
}

/// Of no particular length or side.
fn normal_at(points: &[Point], column: u32, row: u32) -> Point {
    let at = |column: u32, row: u32| {
        points[(row.min(DIVISIONS) * (DIVISIONS + 1) + column.min(DIVISIONS)) as usize]
    };
    let span = |from: Point, to: Point| [0, 1, 2].map(|axis| to[axis] - from[axis]);
    let across = span(at(column.saturating_sub(1), row), at(column + 1, row));
    let down = span(at(column, row.saturating_sub(1)), at(column, row + 1));
    let normal = [(1, 2), (2, 0), (0, 1)].map(|(a, b)| across[a] * down[b] - across[b] * down[a]);
    let length = normal.iter().map(|part| part * part).sum::<f64>().sqrt().max(1e-30);
    normal.map(|part| part / length)
}

/// Row by row, with one more each way than there are divisions. Unfolded, it lies where the flat picture does.
pub fn mesh(
    size: Size,
    topology: Topology,
    Pose { fold, turn }: Pose,
    viewport: Viewport,
) -> Vec<Vertex> {
    let corners = Size::new(DIVISIONS + 1, DIVISIONS + 1).rect();
    let place = |corner: (u32, u32)| {
        <[u32; 2]>::from(corner).map(|index| f64::from(index) / f64::from(DIVISIONS))
    };
    let mut points: Vec<Point> =
        corners.positions().map(place).map(shape(size, topology, fold)).collect();
    let (radius, part) = (centre(&mut points), stage(fold, 0.0, 1.0));
    let (resting_turn, share) = presentation(topology);
    for turn in [resting_turn, turn] {
        points.iter_mut().for_each(|point| *point = turned(*point, turn.map(|angle| angle * part)));
    }

    let Viewport { camera, canvas, lattice } = viewport;
    let wanted =
        share * f64::from(canvas.width.min(canvas.height)) / viewport.scale_for(Zoom::Fit, size);
    let scale = mix(1.0, wanted / radius, part) * camera.pixels_per_cell;
    let middle = viewport.pixel_from_cell(size.rect().middle());
    let vertex = |(corner, &[x, y, z]): ((u32, u32), &Point)| {
        let distance = 1.0 - z / (DISTANCE * radius);
        // A slanted sheet straightens as it folds, so that its edges can meet.
        let flat = lattice.place_of([x, y]);
        let [x, y] = [mix(flat[0], x, part), mix(flat[1], y, part)];
        Vertex {
            place: place(corner),
            pixel: [middle[0] + x * scale / distance, middle[1] + y * scale / distance],
            distance,
            normal: normal_at(&points, corner.0, corner.1),
        }
    };
    corners.positions().zip(&points).map(vertex).collect()
}
