//! The universe's shape in space: a flat sheet that folds until its joined edges meet.
//!
//! x is to the right, y is down and z is towards the viewer. Lengths are in cells.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::{Viewport, Zoom};
use crate::life::{Axis, Size, Topology};

/// The squares along each side of the mesh.
pub const DIVISIONS: u32 = 128;
/// The viewer's distance, in radii.
const DISTANCE: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// From 0 for flat to 1 for closed.
    pub fold: f64,
    /// Radians about the screen's vertical, and then about its horizontal.
    pub turn: DVec2,
}

pub struct Vertex {
    /// On the sheet, from 0 to 1 each way.
    pub place: [f64; 2],
    pub pixel: DVec2,
    /// From the viewer, as a share of the distance to the shape's middle.
    pub distance: f64,
    pub normal: DVec3,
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
    fn point(&self, at: [f64; 2], angle: f64, around: f64, folded_radius: f64) -> DVec3 {
        let radius = mix(self.girth / TAU, folded_radius, self.bend);
        let (sine, cosine) = ((around - 0.5) * TAU * self.curl).sin_cos();
        let (across, height) =
            (radius * sine / self.curl, radius * ((cosine - 1.0) / self.curl + 1.0));
        let [x, y] = Self::order(
            self.is_upright,
            [at[0] - across * angle.sin(), at[1] + across * angle.cos()],
        );
        DVec3::new(x, y, height)
    }

    /// `offsets` are the join's along x and y, as shares of the sides.
    fn torus(&self, place: [f64; 2], offsets: [f64; 2]) -> DVec3 {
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

    fn point(&self, place: [f64; 2]) -> DVec3 {
        let [along, around] = Tube::order(self.tube.is_upright, place);
        let (at, angle, radius) = self.spine[(along * f64::from(DIVISIONS)).round() as usize];
        self.tube.point(at, angle, around + self.lead * self.tube.bend, radius)
    }
}

/// Of radius 1. The poles are the two corners at which joined edges meet, and areas are kept.
fn sphere([u, v]: [f64; 2]) -> DVec3 {
    let width = 1.0 - (u + v - 1.0).abs();
    let longitude = PI * (u - v) / width.max(1e-12);
    let height = (1.0 - width * width).copysign(u + v - 1.0);
    let ring = (1.0 - height * height).sqrt();
    let across = ring * longitude.sin();
    let diagonal = DVec2::new(height + across, height - across) / 2f64.sqrt();
    diagonal.extend(ring * longitude.cos())
}

/// The sheet becomes a hemisphere, and then a function that is even joins opposite points of its rim.
fn cross_cap(place: [f64; 2]) -> DVec3 {
    let [u, v] = place.map(|share| 2.0 * share - 1.0);
    let (x, y) = (u * (1.0 - v * v / 2.0).sqrt(), v * (1.0 - u * u / 2.0).sqrt());
    let radius = x.hypot(y).max(1e-12);
    let (ring, z) = (radius * PI / 2.0).sin_cos();
    let (x, y) = (x / radius * ring, y / radius * ring);
    DVec3::new(2.0 * x * z, 2.0 * y * z, z * z - x * x)
}

/// Takes each place on the sheet to its point in space. A bottle knows only the mesh's divisions along its spine.
pub fn shape(size: Size, topology: Topology, fold: f64) -> Box<dyn Fn([f64; 2]) -> DVec3> {
    let sides = size.sides();
    let flat = move |place: [f64; 2]| (DVec2::from(place) * sides - sides / 2.0).extend(0.0);
    let wrapping = |closed: fn([f64; 2]) -> DVec3| {
        let (radius, part) = ((sides[0] * sides[1]).sqrt() / 3.0, stage(fold, 0.0, 1.0));
        Box::new(move |place| flat(place).lerp(closed(place) * radius, part))
    };
    let shift: [i32; 2] = topology.shift().into();
    // The shorter way round.
    let offsets =
        [0, 1].map(|axis| f64::from(shift[axis]) / sides[axis]).map(|share| share - share.round());
    match topology {
        Topology::Plane | Topology::Unbounded | Topology::Tube { .. } => Box::new(flat),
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
        Topology::Torus { .. } | Topology::Plane | Topology::Unbounded | Topology::Tube { .. } => {
            ([0.0, -0.85], 0.52)
        }
        Topology::Klein { .. } => ([0.3, 0.25], 0.62),
        Topology::CrossSurface => ([0.5, -1.9], 0.47),
        Topology::Sphere => ([0.7, -0.2], 0.44),
    }
}

fn turned(point: DVec3, turn: DVec2) -> DVec3 {
    point.rotate_x(-turn.y).rotate_y(turn.x)
}

/// Moves the middle of the box round `points` to the origin, and returns their radius.
fn centre(points: &mut [DVec3]) -> f64 {
    let least = points.iter().copied().fold(DVec3::MAX, DVec3::min);
    let most = points.iter().copied().fold(DVec3::MIN, DVec3::max);
    points.iter_mut().for_each(|point| *point -= least.midpoint(most));
    points.iter().map(|point| point.length()).fold(0.0, f64::max)
}

/// The normal may point to either side of the sheet.
fn normal_at(points: &[DVec3], column: u32, row: u32) -> DVec3 {
    let at = |column: u32, row: u32| {
        points[(row.min(DIVISIONS) * (DIVISIONS + 1) + column.min(DIVISIONS)) as usize]
    };
    let across = at(column + 1, row) - at(column.saturating_sub(1), row);
    let down = at(column, row + 1) - at(column, row.saturating_sub(1));
    across.cross(down).normalize_or_zero()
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
    let mut points: Vec<DVec3> =
        corners.positions().map(place).map(shape(size, topology, fold)).collect();
    let (radius, part) = (centre(&mut points), stage(fold, 0.0, 1.0));
    let (resting_turn, share) = presentation(topology);
    for turn in [resting_turn.into(), turn] {
        points.iter_mut().for_each(|point| *point = turned(*point, turn * part));
    }

    let Viewport { camera, canvas, lattice } = viewport;
    let wanted =
        share * f64::from(canvas.width.min(canvas.height)) / viewport.scale_for(Zoom::Fit, size);
    let scale = mix(1.0, wanted / radius, part) * camera.pixels_per_cell;
    let middle = viewport.pixel_from_cell(size.rect().middle());
    let vertex = |(corner, point): ((u32, u32), &DVec3)| {
        let distance = 1.0 - point.z / (DISTANCE * radius);
        // A slanted sheet straightens as it folds, so that its edges can meet.
        let offset = lattice.place_of(point.truncate()).lerp(point.truncate(), part);
        Vertex {
            place: place(corner),
            pixel: middle + offset * scale / distance,
            distance,
            normal: normal_at(&points, corner.0, corner.1),
        }
    };
    corners.positions().zip(&points).map(vertex).collect()
}
