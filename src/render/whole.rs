//! Pictures of a whole universe or a zone of one, with every block an exact square of pixels.

use std::io::Write;

use super::{TileGrid, TilePainter, Tiles};
use crate::formats::image::{Image, write_png};
use crate::gpu::Readback;
use crate::life::{Result, Size, Zone, refuse};
use crate::sim::Universe;
use crate::view::range::BINS;
use crate::view::{Range, Scheme, Style, Survey};

/// The most pixels, and the longest side, that image viewers can be expected to open.
const MAX_PIXELS: u64 = 1 << 30;
const MAX_SIDE: u64 = 1 << 17;

/// A picture is painted in pieces no wider than this, so that it can be larger than a texture.
const PIECE_WIDTH: u32 = 4096;
const STRIP_PIXELS: u64 = 1 << 22;

pub struct WholePicture {
    painter: TilePainter,
    blocks: TileGrid,
    pixels_per_block: u32,
    scheme: Scheme,
    style: Style,
}

impl WholePicture {
    pub fn size_of(zone: Zone, block: u32, pixels_per_block: u32) -> Result<Size> {
        let blocks = TileGrid::covering(zone, block).count;
        let [width, height] =
            [blocks.width, blocks.height].map(|side| u64::from(side) * u64::from(pixels_per_block));
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            refuse!(
                TooLarge,
                "a picture of {width} × {height} pixels is too large: raise --block, lower --pixels or give --image-size"
            );
        }
        Ok(Size::new(width as u32, height as u32))
    }

    pub fn new(universe: &Universe, scheme: Scheme, style: Style, pixels_per_block: u32) -> Self {
        Self {
            painter: TilePainter::new(universe.gpu()),
            blocks: TileGrid::covering(universe.setup().arena(), scheme.block),
            pixels_per_block,
            scheme,
            style,
        }
    }

    /// Makes it a picture of `zone`, whatever the arena is.
    pub fn show(&mut self, zone: Zone) -> Result<()> {
        Self::size_of(zone, self.scheme.block, self.pixels_per_block)?;
        self.blocks = TileGrid::covering(zone, self.scheme.block);
        Ok(())
    }

    /// The pieces of each strip.
    fn pieces(&self) -> Vec<Vec<TileGrid>> {
        let TileGrid { origin: [left, top], count: Size { width, height } } = self.blocks;
        let rows = (STRIP_PIXELS / (u64::from(width) * u64::from(self.pixels_per_block).pow(2)))
            .clamp(1, 2048) as u32;
        let piece = |x: u32, y: u32| TileGrid {
            origin: [left + i64::from(x), top + i64::from(y)],
            count: Size::new(PIECE_WIDTH.min(width - x), rows.min(height - y)),
        };
        let strip =
            |y: u32| (0..width).step_by(PIECE_WIDTH as usize).map(|x| piece(x, y)).collect();
        (0..height).step_by(rows as usize).map(strip).collect()
    }

    fn paint(
        &mut self,
        universe: &Universe,
        grid: TileGrid,
        range: Range,
    ) -> Result<Readback<Survey>> {
        self.painter.paint(
            universe,
            Tiles { grid, scheme: self.scheme, style: self.style, range, exact_survey: true },
        )
    }

    pub async fn survey(&mut self, universe: &Universe) -> Result<Survey> {
        let mut bins = vec![0; BINS];
        for grid in self.pieces().concat() {
            let piece = self.paint(universe, grid, Range::FULL)?.await?;
            bins.iter_mut().zip(piece.bins).for_each(|(total, count)| *total += count);
        }
        Ok(Survey { scheme: self.scheme, is_blended: false, bins })
    }

    /// The range for a still. It has no flicker to avoid, so no value is clipped.
    pub async fn still_range(&mut self, universe: &Universe) -> Result<Range> {
        match self.fixed_range(universe) {
            Some(range) => Ok(range),
            None => Ok(self.survey(universe).await?.range(0.0)),
        }
    }

    /// Gives the range, if it does not depend on the values that are present.
    pub fn fixed_range(&self, universe: &Universe) -> Option<Range> {
        match self.style.stretch {
            true => Range::of_old_age(self.scheme, universe.setup().chances),
            false => Some(Range::FULL),
        }
    }

    pub async fn image(&mut self, universe: &Universe, range: Range) -> Result<Image> {
        let mut pixels = Vec::new();
        for pieces in self.pieces() {
            pixels.extend(self.strip(universe, &pieces, range).await?.pixels);
        }
        Ok(Image { size: self.size(), pixels })
    }

    /// Holds only one strip at a time, so the picture may be larger than memory would allow.
    pub async fn write_png(
        &mut self,
        universe: &Universe,
        range: Range,
        out: &mut dyn Write,
        cells: Option<&[u8]>,
    ) -> Result<()> {
        let (size, mut strips) = (self.size(), self.pieces().into_iter());
        let next_strip = async || match strips.next() {
            Some(pieces) => self.strip(universe, &pieces, range).await.map(Some),
            None => Ok(None),
        };
        write_png(out, size, cells, next_strip).await
    }

    pub fn size(&self) -> Size {
        Size::new(
            self.blocks.count.width * self.pixels_per_block,
            self.blocks.count.height * self.pixels_per_block,
        )
    }

    async fn strip(
        &mut self,
        universe: &Universe,
        pieces: &[TileGrid],
        range: Range,
    ) -> Result<Image> {
        let scale = self.pixels_per_block as usize;
        let mut rows = vec![Vec::new(); pieces[0].count.height as usize];
        for &grid in pieces {
            self.paint(universe, grid, range)?;
            let texture = self.painter.colours();
            let colours =
                Readback::of_pixels(universe.gpu(), texture, grid.count, |pixels| pixels).await?;
            for (row, colours) in rows.iter_mut().zip(colours.chunks(grid.count.width as usize)) {
                row.extend(colours.iter().flat_map(|&colour| std::iter::repeat_n(colour, scale)));
            }
        }
        let size = Size::new(self.size().width, (rows.len() * scale) as u32);
        Ok(Image { size, pixels: rows.iter().flat_map(|row| row.repeat(scale)).collect() })
    }
}
