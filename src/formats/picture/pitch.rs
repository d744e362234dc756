//! Finds how many pixels a cell takes, from the places at which a picture's shade changes.

use super::colours::Shades;
use crate::formats::interpretation::OF_PICTURES;
use crate::life::{Result, Size, error};

/// Cells in a margin, or between grid lines, are looked for at these pitches.
const UNALIGNED_PIXELS: std::ops::RangeInclusive<u32> = 4..=256;
/// This many edges, each way, do not keep to such a pitch by chance.
const FEWEST_UNALIGNED_EDGES: usize = 4;

/// A lattice of cells over a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pitch {
    pub pixels: u32,
    /// The pixel at the middle of the first cell.
    first: [u32; 2],
}

impl Pitch {
    fn from_the_corner(pixels: u32) -> Self {
        Self { pixels, first: [pixels / 2; 2] }
    }

    pub fn size(self, picture: Size) -> Size {
        let cells = |side: u32, first: u32| side.saturating_sub(first).div_ceil(self.pixels);
        Size::new(cells(picture.width, self.first[0]), cells(picture.height, self.first[1]))
    }

    pub fn centre(self, x: u32, y: u32) -> [u32; 2] {
        [self.first[0] + x * self.pixels, self.first[1] + y * self.pixels]
    }

    /// Lists the cells whose shade is not that of the first.
    fn figure(self, shades: &Shades) -> impl Iterator<Item = (u32, u32)> {
        let cells = self.size(shades.size()).rect().positions();
        cells.filter(move |&(x, y)| shades.at(self.centre(x, y)) != shades.at(self.first))
    }

    /// Says whether two such cells of the same shade lie side by side.
    fn has_a_pair(self, shades: &Shades) -> bool {
        let at = |x: u32, y: u32| shades.at(self.centre(x, y));
        self.figure(shades).any(|(x, y)| {
            (x > 0 && at(x - 1, y) == at(x, y)) || (y > 0 && at(x, y - 1) == at(x, y))
        })
    }
}

/// The columns, and the rows, that differ from the one before. Each comes with how many of its pixels do.
pub struct Edges([Vec<(u32, u64)>; 2]);

fn greatest_common_divisor(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

impl Edges {
    pub fn of(shades: &Shades) -> Self {
        let Size { width, height } = shades.size();
        let mut changes = [vec![0; width as usize], vec![0; height as usize]];
        for (x, y) in shades.size().rect().positions() {
            let shade = shades.at([x, y]);
            changes[0][x as usize] += u64::from(x > 0 && shades.at([x - 1, y]) != shade);
            changes[1][y as usize] += u64::from(y > 0 && shades.at([x, y - 1]) != shade);
        }
        Self(changes.map(|changes| (0..).zip(changes).filter(|&(_, count)| count > 0).collect()))
    }

    /// Gives the pitch that was `chosen`, or else each that the picture could have.
    pub fn pitches(
        &self,
        shades: &Shades,
        chosen: Option<u32>,
        is_lossy: bool,
    ) -> Result<Vec<Pitch>> {
        let size = shades.size();
        let Some(pixels) = chosen else { return Ok(self.likely_pitches(shades, is_lossy)) };
        if pixels > size.width.min(size.height) {
            let why =
                error!(Usage, "a cell of {pixels} pixels does not fit in a picture of {size}");
            return Err(why.blaming(OF_PICTURES));
        }
        // A grid may have one more line than it has cells.
        let is_aligned = [size.width, size.height].iter().all(|side| side % pixels <= pixels / 4);
        let fitted = self.fitted(pixels).filter(|_| !is_aligned);
        Ok(vec![fitted.unwrap_or(Pitch::from_the_corner(pixels))])
    }

    fn likely_pitches(&self, shades: &Shades, is_lossy: bool) -> Vec<Pitch> {
        let Size { width, height } = shades.size();
        let single = Pitch::from_the_corner(1);
        let edges = self.0.iter().flatten().map(|&(place, _)| place);
        let aligned =
            Pitch::from_the_corner(edges.chain([width, height]).fold(0, greatest_common_divisor));
        let [fewest, most] =
            [self.0[0].len().min(self.0[1].len()), self.0[0].len().max(self.0[1].len())];
        match aligned.pixels {
            _ if most == 0 => vec![single],
            // Lone cells of two pixels would die at once, so they are blocks.
            2 if !aligned.has_a_pair(shades) => vec![single],
            // One rectangle could be a blinker or a slab.
            2.. if most <= 2 => vec![aligned, single],
            2.. => vec![aligned],
            _ if fewest < FEWEST_UNALIGNED_EDGES => vec![single],
            _ => {
                let mut fitting = UNALIGNED_PIXELS.rev().filter_map(|pixels| self.fitted(pixels));
                let fitted = fitting.find(|pitch| pitch.figure(shades).next().is_some());
                let blurred =
                    || self.blurred(greatest_common_divisor(width, height)).filter(|_| is_lossy);
                vec![fitted.or_else(blurred).unwrap_or(single)]
            }
        }
    }

    /// Fits cells that divide `side` to edges of which compression has moved a few.
    fn blurred(&self, side: u32) -> Option<Pitch> {
        let changes_at = |pixels: u32| -> u64 {
            let edges = self.0.iter().flatten().filter(|(place, _)| place.is_multiple_of(pixels));
            edges.map(|&(_, count)| count).sum()
        };
        let mut divisors = (3..=side).rev().filter(|&pixels| side.is_multiple_of(pixels));
        divisors
            .find(|&pixels| 4 * changes_at(pixels) >= 3 * changes_at(1))
            .map(Pitch::from_the_corner)
    }

    /// Fits cells to edges that fall at one place in each, or at the two sides of a thin line.
    fn fitted(&self, pixels: u32) -> Option<Pitch> {
        let middle = |edges: &Vec<(u32, u64)>| {
            let start = edges.first()?.0 % pixels;
            let mut offsets = edges
                .iter()
                .map(|(edge, _)| (edge + pixels - start) % pixels)
                .filter(|&offset| offset > 0);
            let other = offsets.next().unwrap_or(0);
            let (from, inside) =
                if other > pixels / 2 { (0, other) } else { (other, pixels - other) };
            let is_thin = pixels - inside <= pixels.div_ceil(5);
            (is_thin && offsets.all(|offset| offset == other))
                .then_some((start + from + inside / 2) % pixels)
        };
        Some(Pitch { pixels, first: [middle(&self.0[0])?, middle(&self.0[1])?] })
    }
}
