//! A picture as shades of grey, for a climate.

use std::io::Read;

use image::{GrayImage, Luma};

use super::{decode, explained, starts_one};
use crate::formats::image::cells_within;
use crate::formats::text::MAX_FILE_BYTES;
use crate::life::{Result, refuse};

/// A picture is a photograph if no two of its sixteen tones make up this share of it.
const TWO_TONES_SHARE: f64 = 0.7;

/// A picture that has been read for its brightness.
pub struct Greys {
    pub pixels: GrayImage,
    /// It has many tones, and so is unlikely to be meant as cells.
    pub is_photograph: bool,
}

impl Greys {
    /// What is transparent is black, unless all that is drawn is dark: it then stands on white.
    pub fn read(bytes: impl Read) -> Result<Self> {
        let mut bytes = bytes.take(MAX_FILE_BYTES);
        let mut file = Vec::new();
        bytes.by_ref().take(1 << 12).read_to_end(&mut file)?;
        if !starts_one(&file) {
            refuse!(Unsupported, "it is not a picture: use a PNG, JPEG, GIF, BMP, PBM or PGM");
        }
        bytes.read_to_end(&mut file)?;
        let picture = decode(&file).map_err(explained)?.into_luma_alpha8();
        let is_dark = picture.pixels().all(|pixel| pixel.0[0] < 64 || pixel.0[1] < 128);
        let ground = if is_dark { 255 } else { 0 };
        let pixels = GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
            let [grey, opacity] = picture[(x, y)].0.map(u16::from);
            Luma([((grey * opacity + ground * (255 - opacity)) / 255) as u8])
        });
        let mut tones = [0u64; 16];
        pixels.iter().for_each(|&grey| tones[usize::from(grey / 16)] += 1);
        tones.sort_unstable();
        let has_many_tones =
            ((tones[14] + tones[15]) as f64) < TWO_TONES_SHARE * pixels.len() as f64;
        Ok(Self { pixels, is_photograph: has_many_tones && cells_within(&file).is_none() })
    }
}
