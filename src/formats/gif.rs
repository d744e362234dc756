//! Animated GIF, whose table of colours follows the palette.

use std::io;

use super::Draft;
use super::film::Film;
use super::image::Image;
use crate::life::{Error, Result, Size, refuse};
use crate::view::Palette;

/// A GIF that is being written.
pub struct Gif {
    encoder: gif::Encoder<Box<dyn Draft>>,
    /// The file has one table, for the first palette. A frame in another carries its own.
    first_palette: Palette,
    palette: Palette,
    colours: Vec<[u8; 3]>,
    /// The nearest palette entry to each colour of six bits a channel, found on first use.
    nearest: Vec<Option<u8>>,
    fps: u64,
    frames: u64,
}

impl Gif {
    pub fn new(file: Box<dyn Draft>, size: Size, fps: u32, palette: Palette) -> Result<Self> {
        // Browsers slow any frame shorter than two hundredths of a second right down.
        if fps > 50 {
            refuse!(Invalid, "a GIF plays at most 50 frames a second, not {fps}");
        }
        let (Ok(width), Ok(height)) = (size.width.try_into(), size.height.try_into()) else {
            refuse!(TooLarge, "a GIF can be at most 65535 pixels a side, not {size}");
        };
        let colours = palette.film_colours();
        let mut encoder =
            gif::Encoder::new(file, width, height, colours.as_flattened()).map_err(unwritten)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(unwritten)?;
        Ok(Self {
            encoder,
            first_palette: palette,
            palette,
            colours,
            nearest: vec![None; 1 << 18],
            fps: fps.into(),
            frames: 0,
        })
    }
}

impl Film for Gif {
    fn push(&mut self, frame: &Image, palette: Palette) -> Result<()> {
        if palette != self.palette {
            self.palette = palette;
            self.colours = palette.film_colours();
            self.nearest.fill(None);
        }
        let indices = frame.pixels.iter().map(|&[r, g, b, _]| {
            let slot = usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2);
            *self.nearest[slot].get_or_insert_with(|| {
                let distance = |colour: &[u8; 3]| -> u32 {
                    colour
                        .iter()
                        .zip([r, g, b])
                        .map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2))
                        .sum()
                };
                (0..self.colours.len())
                    .min_by_key(|&index| distance(&self.colours[index]))
                    .unwrap_or(0) as u8
            })
        });
        let Size { width, height } = frame.size;
        let mut frame = gif::Frame::from_indexed_pixels(
            width as u16,
            height as u16,
            indices.collect::<Vec<u8>>(),
            None,
        );
        frame.palette = (palette != self.first_palette).then(|| self.colours.concat());
        // Delays are whole hundredths; rounding the running total keeps the film's length right.
        frame.delay = ((self.frames + 1) * 100 / self.fps - self.frames * 100 / self.fps) as u16;
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(unwritten)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.encoder.into_inner().map_err(unwritten)?.commit()
    }
}

fn unwritten(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
