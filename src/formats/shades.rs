//! A PNG as a starting picture: each pixel is a cell, and the rarer of light and dark is live.

use std::io::Cursor;

use super::text::MAX_FILE_BYTES;
use super::{PatternFile, ReadOptions};
use crate::life::{PatternBuilder, Result, Size, error, refuse};

pub(super) const PNG_MAGIC: &[u8] = b"\x89PNG";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shade {
    Dark,
    Light,
    Transparent,
}

impl Shade {
    fn of(pixel: &[u8]) -> Self {
        let (grey, alpha) = match *pixel {
            [red, green, blue, ref alpha @ ..] => (
                (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000,
                alpha,
            ),
            [grey, ref alpha @ ..] => (grey.into(), alpha),
            [] => (0, pixel),
        };
        match (grey, alpha) {
            (_, [0..128]) => Self::Transparent,
            (..128, _) => Self::Dark,
            _ => Self::Light,
        }
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
    let damaged = |why: png::DecodingError| error!(Malformed, "the PNG is damaged: {why}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let size = Size::checked(reader.info().width.into(), reader.info().height.into())?;
    let Some(length) = reader.output_buffer_size().filter(|&bytes| bytes as u64 <= MAX_FILE_BYTES)
    else {
        refuse!(TooLarge, "the picture is too large: its {size} pixels take more than 512 MiB");
    };
    let mut pixels = vec![0; length];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    if Size::new(frame.width, frame.height) != size {
        refuse!(Malformed, "the PNG is damaged: its first frame is not the whole picture");
    }
    let shades = || pixels.chunks(frame.color_type.samples()).map(Shade::of);
    let mut counts = [0u64; 3];
    shades().for_each(|shade| counts[shade as usize] += 1);
    let (live, name) = match counts {
        // What is drawn on nothing is live, however much there is of it.
        [_, 0, transparent] if transparent > 0 => (Shade::Dark, "dark"),
        [0, _, transparent] if transparent > 0 => (Shade::Light, "light"),
        [dark, light, _] if dark <= light => (Shade::Dark, "dark"),
        _ => (Shade::Light, "light"),
    };
    let mut cells = PatternBuilder::default();
    for ((x, y), shade) in size.rect().positions().zip(shades()) {
        if x == 0 {
            options.work.report(y.into(), size.height.into())?;
        }
        cells.add_run(x.into(), y.into(), (shade == live).into());
    }
    let notice = format!(
        "each pixel was read as a cell, and the {} {name} ones as live",
        counts[live as usize]
    );
    PatternFile { notices: vec![notice], ..PatternFile::default() }.with_whole_grid(cells, size)
}
