//! Pictures of a whole universe, with every block an exact square of pixels.

use super::Wait;
use crate::formats::image::Image;
use crate::gpu::Readback;
use crate::life::{Result, Size, refuse};
use crate::render::{TileGrid, TileJob, TilePainter};
use crate::sim::Universe;
use crate::view::range::BINS;
use crate::view::{Look, Range, Scheme, Survey};

/// The most pixels, and the longest side, that image viewers can be expected to open.
const MAX_PIXELS: u64 = 1 << 30;
const MAX_SIDE: u64 = 1 << 17;

/// A picture is painted in pieces no wider than this, so that it can be larger than a texture.
const PIECE_WIDTH: u32 = 4096;
const STRIP_PIXELS: u64 = 1 << 22;

pub struct WholePicture {
    painter: TilePainter,
    blocks: Size,
    pixels_per_block: u32,
    scheme: Scheme,
    look: Look,
}

impl WholePicture {
    pub fn size_of(universe: Size, block: u32, pixels_per_block: u32) -> Result<Size> {
        let blocks = TileGrid::whole(universe, block).count;
        let [width, height] =
            [blocks.width, blocks.height].map(|side| u64::from(side) * u64::from(pixels_per_block));
        if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
            refuse!(
                "a picture of {width} × {height} pixels is too large: raise --block, lower --pixels or give --image-size"
            );
        }
        Ok(Size::new(width as u32, height as u32))
    }

    pub fn new(universe: &Universe, look: Look, block: u32, pixels_per_block: u32) -> Self {
        Self {
            painter: TilePainter::new(universe.gpu()),
            blocks: TileGrid::whole(universe.setup().size, block).count,
            pixels_per_block,
            scheme: look.scheme_for_block(block, universe.setup().ages),
            look,
        }
    }

    /// The pieces of each strip.
    fn pieces(&self) -> Vec<Vec<TileGrid>> {
        let Size { width, height } = self.blocks;
        let rows = (STRIP_PIXELS / (u64::from(width) * u64::from(self.pixels_per_block).pow(2)))
            .clamp(1, 2048) as u32;
        let piece = |x: u32, y: u32| TileGrid {
            origin: [x as i32, y as i32],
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
            TileJob { grid, scheme: self.scheme, look: self.look, range, exact_survey: true },
        )
    }

    pub fn survey(&mut self, universe: &Universe) -> Result<Survey> {
        let mut bins = vec![0; BINS];
        for grid in self.pieces().concat() {
            let piece = self.paint(universe, grid, Range::FULL)?.wait()?;
            bins.iter_mut().zip(piece.bins).for_each(|(total, count)| *total += count);
        }
        Ok(Survey { scheme: self.scheme, bins })
    }

    /// Full-width strips, top first, each made only when it is asked for.
    pub fn strips(
        &mut self,
        universe: &Universe,
        range: Range,
    ) -> impl Iterator<Item = Result<Image>> {
        self.pieces().into_iter().map(move |pieces| {
            let scale = self.pixels_per_block as usize;
            let mut rows = vec![Vec::new(); pieces[0].count.height as usize];
            for grid in pieces {
                self.paint(universe, grid, range)?;
                let gpu = universe.gpu();
                let colours = Readback::of_pixels(
                    gpu,
                    gpu.encoder("still"),
                    self.painter.colours(),
                    grid.count,
                )
                .wait()?;
                for (row, colours) in rows.iter_mut().zip(colours.chunks(grid.count.width as usize))
                {
                    row.extend(
                        colours.iter().flat_map(|&colour| std::iter::repeat_n(colour, scale)),
                    );
                }
            }
            let size =
                Size::new(self.blocks.width * self.pixels_per_block, (rows.len() * scale) as u32);
            Ok(Image { size, pixels: rows.iter().flat_map(|row| row.repeat(scale)).collect() })
        })
    }
}
