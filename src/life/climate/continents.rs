//! Land and sea from a seed. The heights are fractal noise, and the same in every universe of one shape.

use image::LumaA;

use super::{Depths, MAP_SIDE, with_long_side};
use crate::life::random::Key;
use crate::life::{Size, Topology};

/// The coarsest noise has its points 2 to this power apart.
const COARSEST: u32 = 8;

/// Each finer octave keeps this many 16ths of the one before's height.
const ROUGHNESS: i32 = 10;

/// Near an edge, the heights pass over to those of the other side within this many points.
const BLEND: u32 = 64;

/// The depth of birth against the share of all places that lie lower, in thousandths.
/// At the usual chances, life is on the line between boiling and dying out at a depth of about 170.
const PROFILE: [(usize, i32); 7] =
    [(0, 255), (440, 255), (520, 175), (600, 125), (650, 70), (850, 30), (1000, 0)];

/// Heights in rows.
struct Relief {
    size: Size,
    heights: Vec<i32>,
}

impl Relief {
    fn of(size: Size, height_at: impl FnMut((u32, u32)) -> i32) -> Self {
        Self { size, heights: size.rect().positions().map(height_at).collect() }
    }

    fn at(&self, x: u32, y: u32) -> i32 {
        self.heights[(y * self.size.width + x) as usize]
    }

    /// Makes noise by doubling a coarse relief again and again, and roughening it each time.
    fn fractal(size: Size, key: Key) -> Self {
        let size_at =
            |octave: u32| Size::new((size.width >> octave) + 4, (size.height >> octave) + 4);
        let mut relief = Self::of(size_at(COARSEST + 1), |_| 0);
        let mut weight = 1 << 10;
        for octave in (0..=COARSEST).rev() {
            relief = Self::of(size_at(octave), |(x, y)| {
                let noise = (key.site(x, y).draw(octave) >> 24) as i32 - 128;
                relief.doubled_at(x, y) + noise * weight
            });
            weight = weight * ROUGHNESS / 16;
        }
        relief
    }

    /// Weights of three to one round off every corner, so that the lattice does not show.
    fn doubled_at(&self, x: u32, y: u32) -> i32 {
        let near_and_far = |place: u32| [place.div_ceil(2), place / 2 + 1 - place % 2];
        let ([near_x, far_x], [near_y, far_y]) = (near_and_far(x), near_and_far(y));
        let along = |y: u32| 3 * self.at(near_x, y) + self.at(far_x, y);
        (3 * along(near_y) + along(far_y)) / 16
    }

    /// Folds whatever lies beyond an edge back in where the topology says, which makes the joins seamless.
    fn folded(size: Size, topology: Topology, key: Key) -> Self {
        let margins = [size.width, size.height].map(|side| BLEND.min(side / 2 + 1));
        let wide = Size::new(size.width + 2 * margins[0], size.height + 2 * margins[1]);
        let plain = Self::fractal(wide, key);
        let ramp = |place: u32, side: u32, margin: u32| {
            i64::from((place + 1).min(side - place).min(2 * margin))
        };
        let mut sums = vec![(0, 0); size.cells() as usize];
        for (x, y) in wide.rect().positions() {
            let [outer_x, outer_y] = [(x, margins[0]), (y, margins[1])]
                .map(|(place, margin)| i64::from(place) - i64::from(margin));
            let Some((inner_x, inner_y)) = topology.source(size, outer_x, outer_y) else {
                continue;
            };
            let weight = ramp(x, wide.width, margins[0]) * ramp(y, wide.height, margins[1]);
            let (heights, squared_weights) = &mut sums[(inner_y * size.width + inner_x) as usize];
            *heights += weight * i64::from(plain.at(x, y));
            *squared_weights += weight * weight;
        }
        // Dividing by the sum of the weights would flatten the land along the joins.
        let height =
            |(heights, squared_weights): (i64, i64)| (heights / squared_weights.isqrt()) as i32;
        Self { size, heights: sums.into_iter().map(height).collect() }
    }
}

/// Gives the joins of `universe` at the scale of its map.
fn scaled(topology: Topology, universe: Size, map: Size) -> Topology {
    let scale = |shift: i32, points: u32, cells: u32| {
        (i64::from(shift) * i64::from(points) / i64::from(cells)) as i32
    };
    match topology {
        Topology::Torus { shift_x, shift_y } => Topology::Torus {
            shift_x: scale(shift_x, map.width, universe.width),
            shift_y: scale(shift_y, map.height, universe.height),
        },
        other => other,
    }
}

pub fn depths(universe: Size, topology: Topology, seed: u64) -> Depths {
    let size = with_long_side(universe, MAP_SIDE);
    let relief = Relief::folded(size, scaled(topology, universe, size), Key::for_climate(seed));
    // Going by rank gives every seed the same share of land.
    let mut sample: Vec<i32> = relief.heights.iter().copied().step_by(13).collect();
    sample.sort_unstable();
    let profile = PROFILE.map(|(lower, depth)| (sample[lower * (sample.len() - 1) / 1000], depth));
    Depths::from_fn(size.width, size.height, |x, y| {
        let height = relief.at(x, y);
        let above =
            profile.partition_point(|&(level, _)| level < height).clamp(1, PROFILE.len() - 1);
        let ((low, from), (high, to)) = (profile[above - 1], profile[above]);
        let depth = from + (to - from) * (height.clamp(low, high) - low) / (high - low).max(1);
        LumaA([depth as u8, 0])
    })
}
