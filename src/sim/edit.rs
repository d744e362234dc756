//! Changing and reading rectangles of cells. The cost follows the rectangle, not the universe.

use super::region::Region;
use super::universe::{Spare, Universe};
use crate::gpu::{Batch, Kernel, Readback};
use crate::life::soup::Landscape;
use crate::life::{Area, Block, Edit, Ink, Rect, Soup};

/// Twin of `Job` in `shaders/paint.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct PaintJob {
    region: Region,
    key: [u32; 4],
    threshold: u32,
    ink: u32,
    has_spans: u32,
    octaves: u32,
    landscape_step: [u32; 2],
    landscape_points: [u32; 2],
}

/// The words of a block's bits, and of those together with its ages.
fn block_words(rect: Rect, with_ages: bool) -> (usize, usize) {
    let bits = rect.width.div_ceil(32) as usize * rect.height as usize;
    (bits, if with_ages { bits * 17 } else { bits })
}

impl Universe {
    pub fn edit(&mut self, edit: &Edit) {
        match edit {
            Edit::Paint { area, soup, ink } => self.paint(area, *soup, *ink),
            Edit::Paste { pattern, at } => {
                pattern.blocks(*at).for_each(|block| self.add_block(&block))
            }
        }
    }

    /// Kills every cell and returns to generation 0.
    pub fn restart(&mut self) {
        self.edit(&Edit::clear(self.setup.size.rect()));
        self.generation = 0;
    }

    fn paint(&mut self, area: &Area, soup: Soup, ink: Ink) {
        let mut batch = match area {
            Area::Rect(_) => self.batch(),
            Area::Spans { spans, .. } => {
                let buffer = self.gpu.storage("spans", size_of_val(spans.as_slice()) as u64);
                self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(spans));
                Batch::new(&self.gpu, &buffer)
            }
        };
        let landscape = Landscape::new(self.setup.size);
        for (band, region) in self.regions(area.bounds()) {
            let job = PaintJob {
                region,
                key: soup.key.0,
                threshold: soup.threshold(),
                ink: ink as u32,
                has_spans: matches!(area, Area::Spans { .. }).into(),
                octaves: if soup.landscape { landscape.octaves } else { 0 },
                landscape_step: landscape.step,
                landscape_points: landscape.points,
            };
            batch.dispatch(Kernel::Paint, &[], &band.groups[self.front], &job, region.texels());
        }
        self.finish_edit(batch, area.bounds());
    }

    /// Adds the live cells of `block`. Cells that are already alive keep their age.
    pub fn add_block(&mut self, block: &Block) {
        let ages = block.ages.as_deref().filter(|_| self.setup.ages);
        let (bits, words) = block_words(block.rect, ages.is_some());
        let buffer = self.gpu.storage("block", words as u64 * 4);
        self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&block.bits));
        if let Some(ages) = ages {
            self.gpu.queue.write_buffer(&buffer, bits as u64 * 4, bytemuck::cast_slice(ages));
        }
        self.add_from(Batch::new(&self.gpu, &buffer), block.rect, ages.is_some());
    }

    /// Adds one strip of another universe, with its top left at `to`, without leaving the GPU.
    pub fn add_strip_of(&mut self, source: &Universe, strip: Rect, to: (u32, u32)) {
        let with_ages = self.setup.ages && source.setup.ages;
        let target = Rect::new(to.0, to.1, strip.width, strip.height);
        self.add_from(source.read_into_batch(strip, with_ages), target, with_ages);
    }

    /// `rect` must be no larger than one of [`Rect::strips`].
    pub fn request_block(&self, rect: Rect, with_ages: bool) -> Readback<Block> {
        let with_ages = with_ages && self.setup.ages;
        let (bits, words) = block_words(rect, with_ages);
        self.read_into_batch(rect, with_ages).read(words, move |words| Block {
            rect,
            bits: words[..bits].to_vec(),
            ages: with_ages.then(|| bytemuck::cast_slice(&words[bits..]).to_vec()),
        })
    }

    fn read_into_batch(&self, rect: Rect, with_ages: bool) -> Batch {
        let (_, words) = block_words(rect, with_ages);
        let mut batch = Batch::new(&self.gpu, &self.gpu.storage("block", words as u64 * 4));
        for (band, region) in self.regions(rect) {
            let invocations = [rect.width.div_ceil(32), region.rows()];
            batch.dispatch(
                Kernel::ReadBlock,
                &[],
                &band.groups[self.front],
                &region.with_ages(with_ages),
                invocations,
            );
        }
        batch
    }

    fn add_from(&mut self, mut batch: Batch, rect: Rect, with_ages: bool) {
        for (band, region) in self.regions(rect) {
            batch.dispatch(
                Kernel::AddBlock,
                &[],
                &band.groups[self.front],
                &region.with_ages(with_ages),
                region.texels(),
            );
        }
        self.finish_edit(batch, rect);
    }

    fn finish_edit(&mut self, mut batch: Batch, rect: Rect) {
        for (band, region) in self.regions(rect) {
            batch.dispatch(
                Kernel::CopyBack,
                &[],
                &band.groups[1 - self.front],
                &region,
                region.texels(),
            );
        }
        batch.submit();
        self.changed(Spare::Nothing);
    }
}
