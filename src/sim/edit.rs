//! Changing and reading rectangles of cells. The cost follows the rectangle, not the universe.

use std::ops::Range;

use super::Universe;
use super::region::rows_within;
use crate::gpu::jobs::{PaintJob, Region};
use crate::gpu::{Batch, Readback, kernels};
use crate::life::soup::Landscape;
use crate::life::{Area, Edit, Ink, Patch, Rect, Result, Rule, Setup, Soup, Work};

/// A software adapter draws with the cores that it paints with, so it takes smaller pieces.
const SOFTWARE_PIECE_CELLS: u64 = 1 << 22;

/// Twin of `PAINTED_ROWS` in `shaders/paint.wgsl`.
const PAINTED_ROWS: u32 = 8;

/// Where a patch's parts lie among the words of a buffer: the live cells first, and then these.
struct PatchWords {
    dying: Range<usize>,
    ages: Range<usize>,
}

impl PatchWords {
    fn new(rect: Rect, rule: &Rule, with_ages: bool) -> Self {
        let plane = rect.width.div_ceil(32) as usize * rect.height as usize;
        let planes = if rule.has_dying_states() { rule.planes() as usize } else { 0 };
        let dying = plane..plane * (1 + planes);
        Self { ages: dying.end..dying.end + if with_ages { plane * 16 } else { 0 }, dying }
    }

    fn decode(&self, rect: Rect, with_ages: bool, words: &[u32]) -> Patch {
        let bits = words[..self.dying.start].to_vec();
        let planes = words[self.dying.clone()].chunks(bits.len().max(1));
        let mut dying: Vec<_> = planes.map(<[u32]>::to_vec).collect();
        while dying.pop_if(|plane| plane.iter().all(|&word| word == 0)).is_some() {}
        let ages = with_ages.then(|| bytemuck::cast_slice(&words[self.ages.clone()]).to_vec());
        Patch { rect, bits, ages, dying }
    }
}

impl Universe {
    /// A large edit goes in pieces, each after the GPU has finished the one before, so that frames
    /// can be drawn in between. An edit of one piece is done at the first poll.
    pub async fn edit(&mut self, edit: &Edit, work: &Work) -> Result<()> {
        match edit {
            Edit::Paint { area, soup, ink } => {
                let bounds = area.bounds();
                let cells =
                    if self.gpu.is_software() { SOFTWARE_PIECE_CELLS } else { kernels::PER_CELL };
                for piece in bounds.cut_every(rows_within(cells, bounds.width)) {
                    self.take_turn(piece.y - bounds.y, bounds.height, work).await?;
                    self.paint(area, piece, *soup, *ink);
                }
            }
            Edit::Paste { pattern, at } => {
                for patch in pattern.patches(*at) {
                    self.take_turn(patch.rect.y - at.1, pattern.size().height, work).await?;
                    self.add_patch(&patch);
                }
            }
        }
        self.gpu.check()
    }

    /// As [`Self::edit`], for a future that outlives this borrow. Until that future ends, call
    /// [`Self::note_edit`] in each frame and change the universe in no other way.
    pub fn edit_across_frames(
        &mut self,
        edits: Vec<Edit>,
        work: Work,
    ) -> impl Future<Output = Result<()>> + use<> {
        let mut universe = self.alias();
        async move {
            let share = 1.0 / edits.len() as f64;
            for (index, edit) in edits.iter().enumerate() {
                let start = index as f64 * share;
                universe.edit(edit, &work.part(start..start + share)).await?;
            }
            Ok(())
        }
    }

    async fn take_turn(&self, rows_done: u32, rows: u32, work: &Work) -> Result<()> {
        if rows_done > 0 {
            self.gpu.finished().await?;
        }
        work.report(rows_done.into(), rows.into())
    }

    /// A new universe with these cells and ages, centred. Those that do not fit are cropped.
    pub async fn resized(&self, setup: Setup, work: &Work) -> Result<Universe> {
        let mut new = Universe::new(&self.gpu, setup, self.generation).await?;
        let (dx, dy) = setup.size.centre(self.setup.size);
        let (kept, with_ages) =
            (self.setup.size.kept_in(setup.size), setup.ages && self.setup.ages);
        for strip in kept.strips() {
            self.take_turn(strip.y - kept.y, kept.height, work).await?;
            let (x, y) = ((i64::from(strip.x) + dx) as u32, (i64::from(strip.y) + dy) as u32);
            let rect = Rect { x, y, ..strip };
            if setup.rule.states == self.setup.rule.states {
                new.add_from(self.read_into_batch(strip, with_ages), rect, with_ages);
            } else {
                // The planes differ, so the cells go by way of the CPU.
                new.add_patch(&Patch { rect, ..self.request_patch(strip, with_ages).await? });
            }
        }
        Ok(new)
    }

    /// Paints the rows of `area` that `piece` covers.
    fn paint(&mut self, area: &Area, piece: Rect, soup: Soup, ink: Ink) {
        let mut batch = match area {
            Area::Rect(_) => self.batch(),
            Area::Spans { top, spans } => {
                let spans = &spans[(piece.y - top) as usize..][..piece.height as usize];
                let buffer = self.gpu.storage("spans", size_of_val(spans) as u64);
                self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(spans));
                self.batch_over(&buffer)
            }
        };
        let landscape = Landscape::new(self.setup.size);
        self.dispatch_over(&mut batch, &kernels::PAINT, piece, self.front, |region| {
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
            (
                job,
                [
                    region.texels()[0],
                    region.bottom.div_ceil(PAINTED_ROWS) - region.top / PAINTED_ROWS,
                ],
            )
        });
        self.finish_edit(batch, piece);
    }

    /// As [`crate::life::Engine::add`], but without waiting.
    pub fn add_patch(&mut self, patch: &Patch) {
        let (ages, rule) = (patch.ages.as_deref().filter(|_| self.setup.ages), &self.setup.rule);
        let words = PatchWords::new(patch.rect, rule, ages.is_some());
        let buffer = self.gpu.storage("patch", words.ages.end as u64 * 4);
        let write =
            |word: usize, bytes| self.gpu.queue.write_buffer(&buffer, word as u64 * 4, bytes);
        write(0, bytemuck::cast_slice(&patch.bits));
        let dying = if rule.has_dying_states() { patch.dying_under(rule) } else { Vec::new() };
        write(words.dying.start, bytemuck::cast_slice(&dying));
        write(words.ages.start, bytemuck::cast_slice(ages.unwrap_or_default()));
        self.add_from(self.batch_over(&buffer), patch.rect, ages.is_some());
    }

    /// `rect` must be no larger than one of [`Rect::strips`].
    pub fn request_patch(&self, rect: Rect, with_ages: bool) -> Readback<Patch> {
        let with_ages = with_ages && self.setup.ages;
        let parts = PatchWords::new(rect, &self.setup.rule, with_ages);
        let batch = self.read_into_batch(rect, with_ages);
        batch.read(parts.ages.end, move |words| parts.decode(rect, with_ages, words))
    }

    fn read_into_batch(&self, rect: Rect, with_ages: bool) -> Batch {
        let words = PatchWords::new(rect, &self.setup.rule, with_ages).ages.end;
        let mut batch = self.batch_filling("patch", words as u64 * 4);
        self.dispatch_over(&mut batch, &kernels::READ_PATCH, rect, self.front, |region| {
            (
                Region { with_ages: with_ages.into(), ..region },
                [rect.width.div_ceil(32), region.rows()],
            )
        });
        batch
    }

    fn add_from(&mut self, mut batch: Batch, rect: Rect, with_ages: bool) {
        self.dispatch_over(&mut batch, &kernels::ADD_PATCH, rect, self.front, |region| {
            (Region { with_ages: with_ages.into(), ..region }, region.texels())
        });
        self.finish_edit(batch, rect);
    }

    fn finish_edit(&mut self, mut batch: Batch, rect: Rect) {
        self.dispatch_over(&mut batch, &kernels::COPY_BACK, rect, 1 - self.front, |region| {
            (region, region.texels())
        });
        self.wake_edited(&mut batch, rect);
        self.submit(batch);
        self.note_edit();
    }
}
