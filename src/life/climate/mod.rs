//! A climate gives each place its share of the chances of spontaneous birth and of old-age death.
//!
//! A [`Climate`] is what was asked for, and suits a universe of any size. A [`ClimateMap`] is what it
//! comes to in one universe. Snapshots hold only the first, so the way from one to the other may not change.

mod brush;
mod continents;
mod map;
mod spelling;

use std::fmt;
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{GrayImage, ImageBuffer, LumaA};

pub use self::brush::{Dab, MAX_DABS};
pub use self::map::{ClimateMap, GRADIENT_BIRTH_DEPTH};
use super::errors::quoted;
use super::lettering::Lettering;
use super::{Chances, Result, Size};

/// No map has a longer side.
pub const MAP_SIDE: u32 = 1024;

/// A place's *depth* says how far its chance lies below the slider's. This many steps make a factor of ten.
pub const STEPS_A_DECADE: u8 = 64;

/// Each point has the depth of birth, and then that of death.
pub type Depths = ImageBuffer<LumaA<u8>, Vec<u8>>;

/// A climate before anything is painted on it.
#[derive(Clone, Default, PartialEq)]
pub enum Ground {
    /// Every place has the full chances.
    #[default]
    Even,
    Continents,
    Gradient,
    Words(Arc<str>),
    Picture(Arc<Depths>),
}

/// Each place's share of [`Chances::birth`] and [`Chances::death`], stretched over a whole universe.
///
/// The shares run from 1 down to about 1/10,000. By default every place has the full chances.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Climate {
    pub(crate) ground: Ground,
    pub(crate) dabs: Arc<[Dab]>,
}

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.40}", self.to_string())
    }
}

impl From<Ground> for Climate {
    fn from(ground: Ground) -> Self {
        Self { ground, dabs: Arc::default() }
    }
}

impl Ground {
    pub fn of_words(words: &str) -> Result<Self> {
        Lettering::of(words).map(|_| Self::Words(words.into()))
    }

    /// White has the full chance of birth, and black the least. Death is the same everywhere.
    pub fn of_picture(picture: &GrayImage) -> Self {
        if picture.pixels().all(|pixel| pixel.0 == [u8::MAX]) {
            return Self::Even;
        }
        let Size { width, height } = map_size(Size::new(picture.width(), picture.height()));
        let is_small = (width, height) == picture.dimensions();
        let shrunk = (!is_small).then(|| imageops::thumbnail(picture, width, height));
        Self::Picture(Arc::new(depths_of(shrunk.as_ref().unwrap_or(picture))))
    }

    /// Gives the ground on which every place has this share of the chance of birth.
    pub fn with_share(share: f64) -> Self {
        let depth = (-share.log10() * f64::from(STEPS_A_DECADE)).round() as u8;
        Self::Picture(Arc::new(Depths::from_pixel(1, 1, LumaA([depth, 0]))))
    }

    /// Gives a picture the shape of `universe`, by adding barren ground beside it, so that it is not distorted.
    pub fn framed_for(self, universe: Size) -> Self {
        let Self::Picture(depths) = self else { return self };
        let frame = map_size(universe);
        let sides = Size::new(depths.width(), depths.height()).sides();
        let inner = (sides * (frame.sides() / sides).min_element()).round();
        let inner = Size::new((inner.x as u32).max(1), (inner.y as u32).max(1));
        let mut framed = Depths::from_pixel(frame.width, frame.height, LumaA([u8::MAX, 0]));
        let (x, y) = frame.centre(inner);
        let scaled = imageops::resize(&*depths, inner.width, inner.height, FilterType::Triangle);
        imageops::replace(&mut framed, &scaled, x, y);
        Self::Picture(Arc::new(framed))
    }

    /// Gives the chances that show this ground well.
    pub fn usual_chances(&self) -> Chances {
        let (death, birth) = match self {
            Self::Gradient => (1.0 / 16.0, 3e-3),
            // The tones of a photograph need every density that Life can hold.
            Self::Picture(_) => (0.05, 0.25),
            Self::Even | Self::Continents | Self::Words(_) => (0.05, 0.04),
        };
        Chances { death, onset: 50, full: 300, birth }
    }

    /// Gives a size that suits it, where none has been asked for.
    pub fn usual_size(&self) -> Size {
        const LONG_SIDE: u32 = 2048;
        match self {
            Self::Picture(depths) => {
                with_long_side(Size::new(depths.width(), depths.height()), LONG_SIDE)
            }
            _ => Size::new(LONG_SIDE, LONG_SIDE * 9 / 16),
        }
    }
}

impl Climate {
    /// Names it in a few words, for a label.
    pub(crate) fn in_words(&self) -> String {
        let ground = match &self.ground {
            Ground::Even if self.dabs.is_empty() => "no climate".into(),
            Ground::Even => "an even climate".into(),
            Ground::Continents => "continents".into(),
            Ground::Gradient => "a gradient".into(),
            Ground::Words(words) => format!("the climate {}", quoted(words)),
            Ground::Picture(_) => "a picture as the climate".into(),
        };
        if self.dabs.is_empty() { ground } else { ground + ", painted on" }
    }

    /// Fertile land in barren seas. It follows the universe's seed, and carries on across its joins.
    pub fn continents() -> Self {
        Ground::Continents.into()
    }

    /// Death rises from left to right, and birth from bottom to top.
    pub fn gradient() -> Self {
        Ground::Gradient.into()
    }

    /// Fertile letters on barren ground. Fails if the built-in font lacks one of them.
    pub fn text(words: &str) -> Result<Self> {
        Ground::of_words(words).map(Self::from)
    }

    pub(crate) fn is_even(&self) -> bool {
        self.ground == Ground::Even && self.dabs.is_empty()
    }

    /// Gives the memory that it does not share with the climate that it was painted on.
    pub(crate) fn bytes(&self) -> u64 {
        match &self.ground {
            Ground::Picture(depths) if self.dabs.is_empty() => depths.len() as u64,
            _ => size_of_val(&*self.dabs) as u64,
        }
    }
}

fn depths_of(picture: &GrayImage) -> Depths {
    Depths::from_fn(picture.width(), picture.height(), |x, y| LumaA([!picture[(x, y)].0[0], 0]))
}

fn with_long_side(size: Size, side: u32) -> Size {
    let longest = u64::from(size.width.max(size.height));
    let scaled = |own: u32| (u64::from(own) * u64::from(side) / longest).max(1) as u32;
    Size::new(scaled(size.width), scaled(size.height))
}

/// Gives the size of a map with the shape of `size`, and no more points than that has.
fn map_size(size: Size) -> Size {
    with_long_side(size, size.width.max(size.height).min(MAP_SIDE))
}
