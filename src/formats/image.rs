//! Pictures in memory, and PNG.

use std::io::{self, Write};

use crate::life::{Result, Size};

/// Opaque sRGB pixels, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub size: Size,
    pub pixels: Vec<[u8; 4]>,
}

/// Writes a picture that arrives as full-width strips, top first.
pub fn write_png(
    out: &mut dyn Write,
    size: Size,
    strips: impl IntoIterator<Item = Result<Image>>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    let mut stream = writer.stream_writer().map_err(io::Error::other)?;
    for strip in strips {
        let rgb: Vec<u8> = strip?.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        stream.write_all(&rgb)?;
    }
    stream.finish().map_err(io::Error::other)?;
    Ok(writer.finish().map_err(io::Error::other)?)
}
