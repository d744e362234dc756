//! Random fills, flat or with a landscape of varying density.

use super::random::{Key, RUN};
use super::{Cell, ClimateMap, Result, Setup, Size, refuse};

pub const DEFAULT_DENSITY: f64 = 0.35;
/// Where there are no edges, the landscape repeats at this size, so that it is the same in every arena.
const UNBOUNDED_LANDSCAPE: Size = Size::new(1024, 1024);

/// A landscape leaves ground of this depth empty. Counterpart of `BARREN_DEPTH` in `shaders/paint.wgsl`.
const BARREN_DEPTH: u32 = 192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    pub key: Key,
    /// The chance that a cell is chosen; the mean chance in a landscape.
    pub density: f64,
    /// Vary the chance from nothing to nearly three times `density`, with features of every size.
    /// Under a climate, let it fall from `density` on the most fertile ground to nothing on barren.
    pub landscape: bool,
}

impl Soup {
    /// Every cell.
    pub const SOLID: Soup = Soup { key: Key([0; 4]), density: 1.0, landscape: false };

    /// Compared with a 31-bit draw.
    pub fn threshold(self) -> u32 {
        (self.density * f64::from(1u32 << 31)) as u32
    }

    pub fn chooses(self, setup: &Setup, climate: Option<&ClimateMap>, cell: Cell) -> bool {
        let mut threshold = self.threshold();
        if self.landscape {
            let (x, y) = (cell.0 as u32, cell.1 as u32);
            let level = match climate {
                Some(map) => {
                    let [depth, _] = map.depths_at(x / 8 * 8, y / 8 * 8);
                    BARREN_DEPTH.saturating_sub(depth.into()) * 128 / BARREN_DEPTH
                }
                None => Landscape::of(setup).level(self.key, x, y),
            };
            threshold = ((threshold >> 8) * level).min(1 << 30) * 2;
        }
        let (site, lane) = self.key.site_of(cell);
        site.draw(lane) >> 1 < threshold
    }
}

/// Octaves of value noise on lattices that wrap, so that a torus shows no seam.
#[derive(Clone, Copy)]
pub struct Landscape {
    /// The share of the universe that one cell spans, in units of 2⁻³².
    pub step: [u32; 2],
    /// Lattice points across the universe in the coarsest octave.
    pub points: [u32; 2],
    pub octaves: u32,
}

impl Landscape {
    pub fn of(setup: &Setup) -> Self {
        let size = if setup.is_bounded() { setup.size } else { UNBOUNDED_LANDSCAPE };
        let longest = size.width.max(size.height);
        let sides = [size.width, size.height];
        Self {
            step: sides.map(|side| u32::MAX / side),
            points: sides.map(|side| (side * 7).div_ceil(longest)),
            // The finest lattice is 32 to 64 cells wide: Life itself blurs anything smaller.
            octaves: ((longest / 7 / 32).max(1).ilog2() + 1).min(9),
        }
    }

    /// The density in 128ths of the mean, constant over tiles of 8 × 8 cells. Both the empty
    /// lowlands and the overcrowded peaks die at once, which leaves life along the contours.
    fn level(self, key: Key, x: u32, y: u32) -> u32 {
        let mut total = 0;
        let mut weight = 64;
        for octave in 0..self.octaves {
            let [(x0, x1, across), (y0, y1, down)] = [(x, 0), (y, 1)].map(|(cell, axis)| {
                let points = self.points[axis] << octave;
                let position = ((cell / 8 * 8).wrapping_mul(self.step[axis]) >> 12) * points;
                (position >> 20, ((position >> 20) + 1) % points, position >> 12 & 255)
            });
            let height = |x: u32, y: u32| key.site(x, y).draw(RUN + octave) >> 24;
            let blend = |from: u32, to: u32, part: u32| (from * (256 - part) + to * part) >> 8;
            let top = blend(height(x0, y0), height(x1, y0), across);
            let bottom = blend(height(x0, y1), height(x1, y1), across);
            total += weight * (blend(top, bottom, down) as i32 - 127);
            weight = weight * 3 / 4;
        }
        (64 + (total >> 4)).clamp(0, 360) as u32
    }
}

/// Reads a percentage, `30` or `30%`, as a fraction.
pub fn parse_density(text: &str) -> Result<f64> {
    let text = text.trim();
    match text.strip_suffix('%').unwrap_or(text).trim_end().parse::<f64>() {
        Ok(bare) if bare > 0.0 && bare < 1.0 && !text.ends_with('%') => refuse!(
            Invalid,
            "a density of {text} is ambiguous: write {text}% or {}%",
            (bare * 1e8).round() / 1e6
        ),
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent / 100.0),
        _ => refuse!(Invalid, "{text:?} is not a density from 0 to 100 percent"),
    }
}

/// Gives the percentage that was typed for a density.
pub fn percent_of(density: f64) -> f64 {
    let short = (density * 1e14).round() / 1e12;
    if short / 100.0 == density { short } else { density * 100.0 }
}
