//! Splits the pixels of a picture into dark ones and light ones.

use image::{DynamicImage, GenericImageView};

use crate::life::{Context, Patch, Result, Size, Work};
use crate::view::palette::BACKGROUND;

/// A colour that fills this share of a picture is one of its two, and not just part of a photograph.
const FLAT_SHARE: u64 = 4;
/// Our own background cannot fill this share by chance.
const BACKGROUND_SHARE: u64 = 256;

type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Dark,
    Light,
}

impl Shade {
    pub const BOTH: [Self; 2] = [Self::Dark, Self::Light];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }
}

fn luma([red, green, blue]: Colour) -> u32 {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)
}

fn distance(one: Colour, other: Colour) -> u32 {
    (0..3).map(|channel| one[channel].abs_diff(other[channel]).into()).max().unwrap_or(0)
}

/// Where the line between dark and light is drawn.
#[derive(Clone, Copy)]
enum Split {
    /// Whatever lies further than `reach` from a flat colour has the other shade, in any hue.
    Round {
        colour: Colour,
        reach: u32,
        shade: Shade,
    },
    AtLuma(u32),
}

impl Split {
    fn shade_of(self, colour: Colour) -> Shade {
        match self {
            Self::Round { colour: flat, reach, shade } if distance(colour, flat) <= reach => shade,
            Self::Round { shade, .. } => Shade::BOTH[1 - shade as usize],
            Self::AtLuma(middle) => Shade::BOTH[usize::from(luma(colour) > middle)],
        }
    }
}

/// Calls `visit` with each pixel that is not transparent.
fn for_each_pixel(
    picture: &DynamicImage,
    work: &Work,
    mut visit: impl FnMut(u32, u32, Colour),
) -> Result<()> {
    for y in 0..picture.height() {
        work.report(y.into(), picture.height().into())?;
        for x in 0..picture.width() {
            let [red, green, blue, alpha] = picture.get_pixel(x, y).0;
            if alpha >= 128 {
                visit(x, y, [red, green, blue]);
            }
        }
    }
    Ok(())
}

/// A shade for each pixel that is not transparent.
pub struct Shades {
    by_shade: [Patch; 2],
    /// The picture is on our own background, so whatever differs from that is a cell.
    is_ours: bool,
}

impl Shades {
    pub fn of(picture: &DynamicImage, work: &Work) -> Result<Self> {
        let size = Size::checked(picture.width().into(), picture.height().into())
            .context("the picture")?;
        // Colours are counted in coarse bins, so that a JPEG's noise does not scatter a flat one.
        let mut bins = vec![(0u64, [0; 3]); 1 << 12];
        let (mut background, mut lumas) = (0, [u32::MAX, 0]);
        for_each_pixel(picture, &work.part(0.0..0.25), |_, _, colour| {
            let bin = colour.iter().fold(0, |bin, &channel| bin << 4 | usize::from(channel >> 4));
            bins[bin] = (bins[bin].0 + 1, colour);
            background += u64::from(colour == BACKGROUND);
            lumas = [lumas[0].min(luma(colour)), lumas[1].max(luma(colour))];
        })?;
        let drawn: u64 = bins.iter().map(|&(count, _)| count).sum();
        let (count, commonest) = bins.into_iter().max().unwrap_or_default();
        let is_ours = background > 0 && background * BACKGROUND_SHARE >= drawn;
        let split = if is_ours {
            Split::Round { colour: BACKGROUND, reach: 0, shade: Shade::Dark }
        } else if count * FLAT_SHARE >= drawn {
            Self::split_round(commonest, picture, &work.part(0.25..0.5))?
        } else {
            Split::AtLuma(lumas[0].midpoint(lumas[1]))
        };
        let mut by_shade = [(); 2].map(|()| Patch::empty(size.rect(), false));
        for_each_pixel(picture, &work.part(0.5..0.75), |x, y, colour| {
            by_shade[split.shade_of(colour) as usize].set_alive(x, y, 1);
        })?;
        Ok(Self { by_shade, is_ours })
    }

    /// Draws the line halfway from `colour` to the one that is least like it.
    fn split_round(colour: Colour, picture: &DynamicImage, work: &Work) -> Result<Split> {
        let mut furthest = (0, colour);
        for_each_pixel(picture, work, |_, _, other| {
            furthest = furthest.max((distance(colour, other), other))
        })?;
        let other = if furthest.0 == 0 { [128; 3] } else { furthest.1 };
        let shade = Shade::BOTH[usize::from((luma(colour), colour) > (luma(other), other))];
        Ok(Split::Round { colour, reach: furthest.0 / 2, shade })
    }

    pub fn size(&self) -> Size {
        self.by_shade[0].rect.size()
    }

    pub fn at(&self, [x, y]: [u32; 2]) -> Option<Shade> {
        Shade::BOTH.into_iter().find(|&shade| self.by_shade[shade as usize].age(x, y) > 0)
    }

    pub fn known_live(&self) -> Option<Shade> {
        self.is_ours.then_some(Shade::Light)
    }
}
