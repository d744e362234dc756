//! Pictures in memory, and PNG.

use std::io::{self, Write};

use crate::life::engine::at_once;
use crate::life::{Result, Size};

/// The case of these letters says that the chunk is optional and private, and that an editor which
/// changes the pixels must drop it.
const CELLS_CHUNK: [u8; 4] = *b"seNS";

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

    pub(crate) fn write_png(self, out: &mut dyn Write, cells: Option<&[u8]>) -> Result<()> {
        let (size, mut whole) = (self.size, Some(self));
        at_once(write_png(out, size, cells, async || Ok(whole.take())))
    }
}

/// For our own PNGs, which are opaque.
pub fn read_png(bytes: &[u8]) -> Result<Image> {
    let picture = image::load_from_memory(bytes).map_err(io::Error::other)?.into_rgba8();
    let size = Size::new(picture.width(), picture.height());
    Ok(Image { size, pixels: picture.pixels().map(|pixel| pixel.0).collect() })
}

/// Gives the cells that a PNG of ours holds beside its pixels, as gzipped RLE.
pub fn cells_within(png: &[u8]) -> Option<&[u8]> {
    let mut rest = png.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    loop {
        let (length, chunk) = rest.split_first_chunk::<4>()?;
        let (name, chunk) = chunk.split_first_chunk::<4>()?;
        let (data, after) = chunk.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        if *name == CELLS_CHUNK {
            return Some(data);
        }
        rest = after.get(size_of::<u32>()..)?;
    }
}

/// Writes a picture that arrives as full-width strips, top first. `cells` are gzipped RLE.
pub async fn write_png(
    out: &mut dyn Write,
    size: Size,
    cells: Option<&[u8]>,
    mut next_strip: impl AsyncFnMut() -> Result<Option<Image>>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::other)?;
    if let Some(cells) = cells {
        writer.write_chunk(png::chunk::ChunkType(CELLS_CHUNK), cells).map_err(io::Error::other)?;
    }
    let mut stream = writer.stream_writer().map_err(io::Error::other)?;
    while let Some(strip) = next_strip().await? {
        let rgb: Vec<u8> = strip.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        stream.write_all(&rgb)?;
    }
    stream.finish().map_err(io::Error::other)?;
    Ok(writer.finish().map_err(io::Error::other)?)
}
