//! The camera, kept in `f64` so that the far corner of a huge universe is as steady as the near.

use crate::life::{Lattice, Rect, Size};

pub const MAX_PIXELS_PER_CELL: f64 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The position in the middle of the canvas, in cells.
    pub centre: [f64; 2],
    pub pixels_per_cell: f64,
}

/// A zoom that means the same on any canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    Rows(f64),
}

impl Zoom {
    pub fn pixels_per_cell(self, universe: Size, canvas: Size, lattice: Lattice) -> f64 {
        let ([width, height], [columns, rows]) = (lattice.extent(universe), lattice.span(canvas));
        let scale = match self {
            Self::Fit => {
                (f64::from(canvas.width) / width).min(f64::from(canvas.height) / height) * 0.96
            }
            Self::Fill => {
                (columns / f64::from(universe.width)).max(rows / f64::from(universe.height))
            }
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
    pub fn zoomed_about(self, anchor: [f64; 2], pixels_per_cell: f64) -> Self {
        let shrink = self.pixels_per_cell / pixels_per_cell;
        Self {
            centre: [0, 1].map(|axis| anchor[axis] + (self.centre[axis] - anchor[axis]) * shrink),
            pixels_per_cell,
        }
    }

    /// Whether the two are too near for an eye to tell apart.
    pub fn is_like(self, other: Camera) -> bool {
        let pixels = |axis: usize| (self.centre[axis] - other.centre[axis]) * self.pixels_per_cell;
        pixels(0).hypot(pixels(1)) < 0.5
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
            centre: [0, 1].map(|axis| {
                self.centre[axis] + (target.centre[axis] - self.centre[axis]) * travelled
            }),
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
    pub fn confine(self, camera: Camera, universe: Size) -> Camera {
        let smallest = (self.scale_for(Zoom::Fit, universe) / 3.0).min(0.5);
        let sides = [universe.width, universe.height];
        Camera {
            centre: [0, 1].map(|axis| camera.centre[axis].clamp(0.0, sides[axis].into())),
            pixels_per_cell: camera.pixels_per_cell.clamp(smallest, MAX_PIXELS_PER_CELL),
        }
    }

    /// `camera`, moved so that it shows nothing beyond the edges, as far as its scale allows.
    pub fn keep_within(self, camera: Camera, universe: Size) -> Camera {
        let (sides, span) = ([universe.width, universe.height], self.lattice.span(self.canvas));
        let centre = [0, 1].map(|axis| {
            let cells = f64::from(sides[axis]);
            let margin = (span[axis] / camera.pixels_per_cell).min(cells) / 2.0;
            camera.centre[axis].clamp(margin, cells - margin)
        });
        Camera { centre, ..camera }
    }

    /// The pixel at which cell (0, 0) starts. It is whole, so that whole zooms are sharp.
    fn origin(self) -> [f64; 2] {
        let sides = [self.canvas.width, self.canvas.height];
        let centre = self.lattice.place_of(self.camera.centre);
        [0, 1].map(|axis| {
            (f64::from(sides[axis]) / 2.0 - centre[axis] * self.camera.pixels_per_cell).round()
        })
    }

    pub fn pixel_from_cell(self, cell: [f64; 2]) -> [f64; 2] {
        let (origin, place) = (self.origin(), self.lattice.place_of(cell));
        [0, 1].map(|axis| origin[axis] + place[axis] * self.camera.pixels_per_cell)
    }

    pub fn cell_from_pixel(self, pixel: [f64; 2]) -> [f64; 2] {
        let (origin, scale) = (self.origin(), self.camera.pixels_per_cell);
        self.lattice.position_at([0, 1].map(|axis| (pixel[axis] - origin[axis]) / scale))
    }

    /// The positions at the canvas's top left and bottom right, between which all the others lie.
    pub fn corners(self) -> [[f64; 2]; 2] {
        [[0.0; 2], [self.canvas.width.into(), self.canvas.height.into()]]
            .map(|pixel| self.cell_from_pixel(pixel))
    }

    /// The cells of the universe of which any part shows.
    pub fn visible(self, universe: Size) -> Rect {
        let [min, max] = self.corners();
        universe.clip(
            (min[0].floor() as i64, min[1].floor() as i64),
            (max[0].ceil() as i64, max[1].ceil() as i64),
        )
    }
}
