//! Pictures in memory, and PNG.

use std::io::{self, Write};

use crate::life::engine::at_once;
use crate::life::{Result, Size};

/// A picture, as opaque sRGB pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub(crate) size: Size,
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Image {
    /// The number of pixels across.
    pub fn width(&self) -> u32 {
        self.size.width
    }

    /// The number of pixels down.
    pub fn height(&self) -> u32 {
        self.size.height
    }

    /// Red, green, blue and alpha, row by row from the top left.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    pub(crate) fn write_png(self, out: &mut dyn Write) -> Result<()> {
        let (size, mut whole) = (self.size, Some(self));
        at_once(write_png(out, size, async || Ok(whole.take())))
    }
}

/// For our own PNGs, which are in colour and opaque.
pub fn read_png(bytes: &[u8]) -> Result<Image> {
    let mut decoder = png::Decoder::new(io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(io::Error::other)?;
    let size = Size::new(reader.info().width, reader.info().height);
    let mut pixels = vec![[0; 4]; size.cells() as usize];
    reader.next_frame(pixels.as_flattened_mut()).map_err(io::Error::other)?;
    Ok(Image { size, pixels })
}

/// Writes a picture that arrives as full-width strips, top first.
pub async fn write_png(
    out: &mut dyn Write,
    size: Size,
    mut next_strip: impl AsyncFnMut() -> Result<Option<Image>>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    let mut stream = writer.stream_writer().map_err(io::Error::other)?;
    while let Some(strip) = next_strip().await? {
        let rgb: Vec<u8> = strip.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        stream.write_all(&rgb)?;
    }
    stream.finish().map_err(io::Error::other)?;
    Ok(writer.finish().map_err(io::Error::other)?)
}
