//! Words or a picture that can become cells at any size.

use image::GrayImage;
use image::imageops::{self, FilterType};

use super::lettering::Lettering;
use super::{Pattern, PatternBuilder, Result, Size, refuse};

/// A stencil is scaled while a slider moves, so it stays small enough to be made in a frame or two.
const MOST_CELLS: f64 = 2e6;
const LONGEST_SIDE: f64 = 4096.0;

#[derive(Debug)]
pub enum Stencil {
    Words(Lettering),
    /// Its light pixels are the live ones.
    Picture(GrayImage),
}

impl Stencil {
    /// Whatever differs from the picture's rim is live, whether it is light on dark or dark on light.
    pub fn of_picture(mut picture: GrayImage) -> Self {
        let (width, height) = picture.dimensions();
        let (darkest, lightest) =
            picture.iter().fold((u8::MAX, 0), |(low, high), &grey| (low.min(grey), high.max(grey)));
        let middle = darkest.midpoint(lightest);
        let rim = picture
            .enumerate_pixels()
            .filter(|&(x, y, _)| x == 0 || y == 0 || x + 1 == width || y + 1 == height);
        let has_light_rim =
            rim.map(|(.., grey)| if grey.0[0] > middle { 1 } else { -1 }).sum::<i64>() > 0
                && darkest < lightest;
        picture
            .iter_mut()
            .for_each(|grey| *grey = if (*grey > middle) != has_light_rim { u8::MAX } else { 0 });
        let shrink = (f64::from(width) * f64::from(height) / MOST_CELLS).sqrt().max(1.0);
        let side = |pixels: u32| ((f64::from(pixels) / shrink) as u32).max(1);
        Self::Picture(if shrink > 1.0 {
            imageops::thumbnail(&picture, side(width), side(height))
        } else {
            picture
        })
    }

    /// Gives the width for a height of 1.
    pub fn aspect(&self) -> f64 {
        match self {
            Self::Words(lettering) => lettering.aspect(),
            Self::Picture(picture) => f64::from(picture.width()) / f64::from(picture.height()),
        }
    }

    pub fn tallest_in(&self, room: Size) -> u32 {
        let room = room.sides().min(glam::DVec2::splat(LONGEST_SIDE));
        let tallest = (room.x / self.aspect()).min(room.y).min((MOST_CELLS / self.aspect()).sqrt());
        (tallest as u32).max(1)
    }

    pub fn pattern(&self, height: u32) -> Result<Pattern> {
        let size = Size::new(
            ((f64::from(height) * self.aspect()) as u32).clamp(1, LONGEST_SIDE as u32),
            height,
        );
        let picture = match self {
            Self::Words(lettering) => lettering.draw(size, 1.0),
            Self::Picture(picture) => {
                imageops::resize(picture, size.width, size.height, FilterType::Triangle)
            }
        };
        let mut cells = PatternBuilder::default();
        let live = picture.enumerate_pixels().filter(|(.., grey)| grey.0[0] >= 128);
        live.for_each(|(x, y, _)| cells.add_run(x.into(), y.into(), 1));
        let (pattern, _) = cells.finish()?;
        if pattern.occupied() == 0 {
            refuse!(
                Invalid,
                "nothing is left of it at a height of {height} cells: zoom out, or use a larger universe"
            );
        }
        Ok(pattern)
    }
}
