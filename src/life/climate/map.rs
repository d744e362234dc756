//! A climate as it lies over one universe. `shaders/shared/climate.wgsl` reads it in the same way.

use std::sync::Arc;

use image::LumaA;
use image::imageops::{self, FilterType};

use super::{
    Climate, Dab, Depths, Ground, MAX_DABS, STEPS_A_DECADE, continents, depths_of, map_size,
    with_long_side,
};
use crate::life::chances::{STEPS_A_TIER, share_at};
use crate::life::lettering::Lettering;
use crate::life::random::RUN;
use crate::life::{Chances, Result, Setup, Size, Topology, error};

/// The gradient's birth spans three powers of ten. Its death spans all four.
pub const GRADIENT_BIRTH_DEPTH: u8 = 3 * STEPS_A_DECADE;

/// Words fill this share of a side.
const WORDS_SHARE: f64 = 0.86;

/// Finds the point of a map that a cell lies on, along one axis, without dividing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruler {
    /// One cell spans this many points, in units of 2 to the power of minus `shift`.
    pub step: u32,
    pub shift: u32,
}

impl Ruler {
    fn new(points: u32, cells: u32) -> Self {
        let shift = points.leading_zeros() - 1;
        Self { step: (points << shift) / cells, shift }
    }

    pub fn point_of(self, cell: u32) -> u32 {
        (cell * self.step + self.step / 2) >> self.shift
    }
}

/// What a map depends on besides its climate.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Fit {
    size: Size,
    topology: Topology,
    seed: u64,
}

impl Fit {
    fn of(&Setup { size, topology, seed, .. }: &Setup) -> Self {
        Self { size, topology, seed }
    }
}

/// The depths of birth and of death at every place of one universe.
#[derive(Clone, PartialEq)]
pub struct ClimateMap {
    pub climate: Climate,
    pub depths: Depths,
    fit: Fit,
}

impl std::fmt::Debug for ClimateMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.climate.fmt(f)
    }
}

fn gradient(Size { width, height }: Size) -> Depths {
    let along = |place: u32, side: u32, deepest: u8| {
        ((2 * place + 1) * (u32::from(deepest) + 1) / (2 * side)) as u8
    };
    Depths::from_fn(width, height, |x, y| {
        LumaA([along(y, height, GRADIENT_BIRTH_DEPTH), !along(x, width, u8::MAX)])
    })
}

impl ClimateMap {
    /// Gives `None` for an even climate. Whatever still holds of the `earlier` map is not worked out again.
    pub fn of(
        climate: &Climate,
        setup: &Setup,
        earlier: Option<&Arc<Self>>,
    ) -> Result<Option<Arc<Self>>> {
        if climate.is_even() {
            return Ok(None);
        } else if !setup.is_bounded() {
            let error =
                error!(Usage, "a climate needs a finite universe: choose a bounded topology");
            return Err(error.blaming(&["topology", "climate", "climate-text"]));
        }
        let fit = Fit::of(setup);
        let leads_to_it = |map: &&Arc<Self>| {
            map.fit == fit
                && map.climate.ground == climate.ground
                && climate.dabs.starts_with(&map.climate.dabs)
        };
        let mut map = match earlier.filter(leads_to_it) {
            Some(map) if map.climate.dabs.len() == climate.dabs.len() => {
                return Ok(Some(map.clone()));
            }
            Some(map) => Self::clone(map),
            None => Self::unpainted(&climate.ground, fit)?,
        };
        climate.dabs[map.climate.dabs.len()..].iter().for_each(|&dab| map.paint(dab));
        Ok(Some(Arc::new(Self { climate: climate.clone(), ..map })))
    }

    fn unpainted(ground: &Ground, fit: Fit) -> Result<Self> {
        let size = map_size(fit.size);
        let depths = match ground {
            Ground::Even => Depths::new(1, 1),
            Ground::Continents => continents::depths(fit.size, fit.topology, fit.seed),
            Ground::Gradient => gradient(size),
            Ground::Words(words) => {
                depths_of(&Lettering::filling(words, size)?.draw(size, WORDS_SHARE))
            }
            Ground::Picture(depths) => Depths::clone(depths),
        };
        Ok(Self { climate: ground.clone().into(), depths, fit })
    }

    /// A picture of another size or shape is first given the universe's, so that the brush is round.
    fn paint(&mut self, dab: Dab) {
        let Size { width, height } = map_size(self.fit.size);
        if self.depths.dimensions() != (width, height) {
            let across = Ruler::new(self.depths.width(), width);
            let down = Ruler::new(self.depths.height(), height);
            self.depths = Depths::from_fn(width, height, |x, y| {
                self.depths[(across.point_of(x), down.point_of(y))]
            });
        }
        dab.paint(&mut self.depths);
    }

    /// Gives the climate with one more dab. When it has too many, they first become a picture.
    pub fn climate_with(&self, dab: Dab) -> Climate {
        match self.climate.dabs.len() < MAX_DABS {
            true => self.climate.with(dab),
            false => Climate::from(Ground::Picture(Arc::new(self.depths.clone()))).with(dab),
        }
    }

    /// Gives a climate that looks like this one from afar, and takes few bytes.
    pub fn coarsened(&self, side: u32) -> Climate {
        const TONES: u8 = 16;
        let Size { width, height } = with_long_side(self.fit.size, side);
        let mut depths = imageops::resize(&self.depths, width, height, FilterType::Triangle);
        depths.iter_mut().for_each(|depth| *depth = *depth / TONES * (TONES + 1));
        Ground::Picture(Arc::new(depths)).into()
    }

    /// Gives the rulers across and down.
    pub fn rulers(&self) -> [Ruler; 2] {
        let Size { width, height } = self.fit.size;
        [Ruler::new(self.depths.width(), width), Ruler::new(self.depths.height(), height)]
    }

    /// Gives the depths of birth and of death at a cell.
    pub fn depths_at(&self, x: u32, y: u32) -> [u8; 2] {
        let [across, down] = self.rulers();
        self.depths[(across.point_of(x), down.point_of(y))].0
    }

    /// Gives the tier of the run that starts on this point: that of the most fertile point which it could reach.
    pub fn tier_from(&self, x: u32, y: u32) -> u8 {
        let [Ruler { step, shift }, _] = self.rulers();
        let reach = ((u64::from(RUN - 1) * u64::from(step)) >> shift) as u32 + 1;
        let points = x..=(x + reach).min(self.depths.width() - 1);
        points.map(|x| self.depths[(x, y)].0[0]).min().unwrap_or(0) / STEPS_A_TIER
    }

    /// Gives what the sliders' `chances` come to at a cell.
    pub fn chances_at(&self, chances: Chances, x: u32, y: u32) -> Chances {
        let [birth, death] = self.depths_at(x, y).map(share_at);
        Chances { birth: chances.birth * birth, death: chances.death * death, ..chances }
    }

    /// Gives what they come to on average.
    pub fn mean_chances(&self, chances: Chances) -> Chances {
        let mean = |channel: usize| {
            let total: f64 = self.depths.pixels().map(|point| share_at(point.0[channel])).sum();
            total / self.depths.pixels().len() as f64
        };
        Chances { birth: chances.birth * mean(0), death: chances.death * mean(1), ..chances }
    }
}
