//! The random stream, version 1: every draw is a function of a key and a cell's position.
//!
//! Snapshots name this version, so nothing here may change. `shaders/shared/random.wgsl` is the
//! GPU's counterpart, and `docs/design.md` defines the stream in words.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::chances::{COINS, Chances, SHARES, STEPS_A_TIER, Thresholds};
use super::{Cell, ClimateMap};

pub const STREAM_VERSION: u32 = 1;

/// Each row is cut into runs of this many cells, counted from x = 0, and each run has a [`Site`].
pub const RUN: u32 = 128;

const FIRST_STRIKE_DRAW: u32 = 16;
const FIRST_BIRTH_DRAW: u32 = 512;
const FIRST_BIRTH_SHARE_DRAW: u32 = 1024;
const FIRST_DEATH_SHARE_DRAW: u32 = 1152;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub [u32; 4]);

impl Key {
    /// The key of the step that starts at `generation`.
    pub fn for_step(seed: u64, generation: u64) -> Key {
        Self::draw(seed, 0, generation)
    }

    /// The key of a random edit. The starting soup is edit 0.
    pub fn for_edit(seed: u64, edit: u64) -> Key {
        Self::draw(seed, 1, edit)
    }

    /// The key of the random edit after the `made` so far, which it counts.
    pub fn for_next_edit(seed: u64, made: &mut u64) -> Key {
        *made = made.wrapping_add(1);
        Self::for_edit(seed, *made)
    }

    pub fn for_climate(seed: u64) -> Key {
        Self::draw(seed, 3, 0)
    }

    fn draw(seed: u64, stream: u128, index: u64) -> Key {
        let mut generator = Pcg64::new(seed.into(), stream);
        generator.advance(2 * u128::from(index));
        let (low, high) = (generator.next_u64(), generator.next_u64());
        Key([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    /// A sequential generator, for choices that are made on the CPU alone.
    pub fn generator(self) -> Pcg64 {
        Pcg64::new(self.0.iter().fold(0, |state, &word| state << 32 | u128::from(word)), 2)
    }

    /// Gives the site of a cell's run, and the cell's lane in it. Both wrap round at 32 bits.
    pub fn site_of(self, (x, y): Cell) -> (Site, u32) {
        (self.site(x.div_euclid(RUN.into()) as u32, y as u32), x.rem_euclid(RUN.into()) as u32)
    }

    pub fn site(self, run: u32, y: u32) -> Site {
        let [k0, k1, k2, k3] = self.0;
        let row = mix(y ^ k0);
        let place = mix((run ^ k1).wrapping_add(row));
        Site { start: mix((row ^ k2).wrapping_add(place)), offset: place.wrapping_add(k3) }
    }
}

/// A bijective 32-bit hash; the constants are Chris Wellons's `lowbias32`.
pub(super) fn mix(mut value: u32) -> u32 {
    value = (value ^ value >> 16).wrapping_mul(0x7feb_352d);
    value = (value ^ value >> 15).wrapping_mul(0x846c_a68b);
    value ^ value >> 16
}

/// A numbered sequence of draws that belongs to one run of cells.
#[derive(Clone, Copy)]
pub struct Site {
    start: u32,
    offset: u32,
}

impl Site {
    pub fn draw(self, index: u32) -> u32 {
        mix(self.start.wrapping_add(index.wrapping_mul(0x9e37_79b9))).wrapping_add(self.offset)
    }

    /// Says whether an event falls within the share that a place of this depth has. At depth 0 all do.
    fn is_within_share(self, index: u32, depth: u8) -> bool {
        self.draw(index) >> 1 < SHARES[usize::from(depth)]
    }

    fn draw_63_bits(self, index: u32) -> u64 {
        u64::from(self.draw(index) >> 1) << 32 | u64::from(self.draw(index + 1))
    }
}

/// The draws of every cell in one generation.
pub struct Draws<'a> {
    key: Key,
    climate: Option<&'a ClimateMap>,
    chances: Chances,
    thresholds: Thresholds,
}

impl<'a> Draws<'a> {
    pub fn new(
        seed: u64,
        generation: u64,
        chances: Chances,
        climate: Option<&'a ClimateMap>,
    ) -> Self {
        Self {
            key: Key::for_step(seed, generation),
            climate,
            chances,
            thresholds: chances.thresholds(),
        }
    }

    /// Gives the depths of birth and of death. Only a bounded universe has a climate.
    fn depths_at(&self, (x, y): Cell) -> [u8; 2] {
        self.climate.map_or([0; 2], |map| map.depths_at(x as u32, y as u32))
    }

    pub fn dies_of_age(&self, cell: Cell, age: u16) -> bool {
        let Chances { onset, full, .. } = self.chances;
        if age <= onset || self.thresholds.strike == 0 {
            return false;
        }
        let (site, lane) = self.key.site_of(cell);
        let heads = |coin: u32| site.draw(lane / 32 * COINS + coin) >> (lane % 32) & 1 == 1;
        let first = FIRST_STRIKE_DRAW + 3 * lane;
        (!self.thresholds.screened || (0..COINS).all(heads))
            && site.draw_63_bits(first) < self.thresholds.strike
            && site.draw(first + 2) % u32::from(full - onset) < u32::from(age - onset)
            && site.is_within_share(FIRST_DEATH_SHARE_DRAW + lane, self.depths_at(cell)[1])
    }

    /// Which cells of a run come alive if the rule leaves them dead. The run has `cells` of them.
    pub fn births(&self, run: u32, y: u32, cells: u32) -> [bool; RUN as usize] {
        let site = self.key.site(run, y);
        let tier = self.climate.map_or(0, |map| {
            let [across, down] = map.rulers();
            map.tier_from(across.point_of(run * RUN), down.point_of(y))
        });
        let gaps = &self.thresholds.gaps[usize::from(tier)];
        let mut born = [false; RUN as usize];
        let mut lane = 0;
        for index in (FIRST_BIRTH_DRAW..).step_by(2) {
            let draw = site.draw_63_bits(index);
            lane += gaps.partition_point(|&threshold| threshold <= draw) as u32;
            if lane >= cells {
                break;
            }
            let [depth, _] = self.depths_at(((run * RUN + lane).into(), y.into()));
            born[lane as usize] =
                site.is_within_share(FIRST_BIRTH_SHARE_DRAW + lane, depth - tier * STEPS_A_TIER);
            lane += 1;
        }
        born
    }
}
