//! The camera, kept in `f64` so that the far corner of a huge universe is as steady as the near.

use glam::DVec2;
use strum::{Display, EnumString};

use crate::life::{Lattice, Size, Zone};

pub const MAX_PIXELS_PER_CELL: f64 = 256.0;
/// The largest block is then two pixels wide.
const LEAST_PIXELS_PER_CELL: f64 = 2.0 / super::look::MAX_BLOCK as f64;

/// Where the view is, and how close.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The position in the middle of the canvas, in cells.
    pub centre: DVec2,
    pub pixels_per_cell: f64,
}

/// A zoom that means the same on any canvas.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Zoom {
    /// The whole universe, with a margin.
    Fit,
    /// The universe covers the canvas.
    Fill,
    /// Blocks of 5 × 5 cells.
    Blocks,
    Pixel,
    Close,
    /// This many cells from the top of the canvas to the bottom.
    #[strum(disabled)]
    Rows(f64),
}

/// A place to point the camera at.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Centre {
    Middle,
    /// Wherever most is going on, near where the camera already is.
    Lively,
    Oldest,
    /// A small spaceship near where the camera already is. The camera then follows it.
    Glider,
    #[strum(disabled)]
    At(DVec2),
}

impl Zoom {
    pub fn pixels_per_cell(self, universe: Size, canvas: Size, lattice: Lattice) -> f64 {
        let scale = match self {
            Self::Fit => (canvas.sides() / lattice.extent(universe)).min_element() * 0.96,
            Self::Fill => (lattice.span(canvas) / universe.sides()).max_element(),
            Self::Blocks => super::look::BLOCK_PIXELS / 5.0,
            Self::Pixel => 1.0,
            Self::Close => (f64::from(canvas.height) / 18.0).round().max(8.0),
            Self::Rows(rows) => f64::from(canvas.height) / rows,
        };
        scale.min(MAX_PIXELS_PER_CELL)
    }
}

impl Camera {
    /// Changes the scale while the cell at `anchor` stays where it is on screen.
    pub fn zoomed_about(self, anchor: DVec2, pixels_per_cell: f64) -> Self {
        let shrink = self.pixels_per_cell / pixels_per_cell;
        Self { centre: anchor + (self.centre - anchor) * shrink, pixels_per_cell }
    }

    /// Whether the two are too near for an eye to tell apart.
    pub fn is_like(self, other: Camera) -> bool {
        self.centre.distance(other.centre) * self.pixels_per_cell < 0.5
            && (self.pixels_per_cell / other.pixels_per_cell - 1.0).abs() < 0.002
    }

    /// Part of the way to `target`. The zoom changes at a steady rate and the one point that both
    /// cameras show at the same pixel stays still, so that the move reads as a single dive.
    pub fn toward(self, target: Camera, part: f64) -> Self {
        if part >= 1.0 {
            return target;
        }
        let ratio = self.pixels_per_cell / target.pixels_per_cell;
        let travelled = if (ratio - 1.0).abs() < 1e-6 {
            part
        } else {
            (1.0 - ratio.powf(part)) / (1.0 - ratio)
        };
        Self {
            centre: self.centre + (target.centre - self.centre) * travelled,
            pixels_per_cell: self.pixels_per_cell / ratio.powf(part),
        }
    }
}

/// A camera on a canvas of a given size in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub camera: Camera,
    pub canvas: Size,
    pub lattice: Lattice,
}

impl Viewport {
    pub fn centred(zoom: Zoom, universe: Size, canvas: Size, lattice: Lattice) -> Self {
        let pixels_per_cell = zoom.pixels_per_cell(universe, canvas, lattice);
        Self {
            camera: Camera { centre: universe.rect().middle(), pixels_per_cell },
            canvas,
            lattice,
        }
    }

    /// The pixels a cell that `zoom` comes to on this canvas.
    pub fn scale_for(self, zoom: Zoom, universe: Size) -> f64 {
        zoom.pixels_per_cell(universe, self.canvas, self.lattice)
    }

    /// `camera`, with the universe kept in sight, and not absurdly small or large.
    pub fn confine(self, camera: Camera, space: Zone) -> Camera {
        let smallest =
            (self.scale_for(Zoom::Fit, space.size()) / 3.0).clamp(LEAST_PIXELS_PER_CELL, 0.5);
        let [top_left, bottom_right] = space.corners();
        Camera {
            centre: camera.centre.clamp(top_left, bottom_right),
            pixels_per_cell: camera.pixels_per_cell.clamp(smallest, MAX_PIXELS_PER_CELL),
        }
    }

    /// `camera`, moved so that it shows nothing beyond the edges, as far as its scale allows.
    pub fn keep_within(self, camera: Camera, universe: Size) -> Camera {
        let span = self.lattice.span(self.canvas) / camera.pixels_per_cell;
        let margin = span.min(universe.sides()) / 2.0;
        Camera { centre: camera.centre.clamp(margin, universe.sides() - margin), ..camera }
    }

    /// The pixel at which cell (0, 0) starts. It is whole, so that whole zooms are sharp.
    fn origin(self) -> DVec2 {
        let centre = self.lattice.place_of(self.camera.centre);
        (self.canvas.sides() / 2.0 - centre * self.camera.pixels_per_cell).round()
    }

    pub fn pixel_from_cell(self, cell: DVec2) -> DVec2 {
        self.origin() + self.lattice.place_of(cell) * self.camera.pixels_per_cell
    }

    pub fn cell_from_pixel(self, pixel: DVec2) -> DVec2 {
        self.lattice.position_at((pixel - self.origin()) / self.camera.pixels_per_cell)
    }

    /// The positions at the canvas's top left and bottom right, between which all the others lie.
    pub fn corners(self) -> [DVec2; 2] {
        [DVec2::ZERO, self.canvas.sides()].map(|pixel| self.cell_from_pixel(pixel))
    }

    /// The positions of which any part shows.
    pub fn visible(self) -> Zone {
        let [min, max] = self.corners();
        Zone::spanning([0, 1].map(|axis| [min[axis].floor() as i64, max[axis].ceil() as i64]))
    }
}
