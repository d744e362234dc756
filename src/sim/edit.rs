//! Changing and reading rectangles of cells. The cost follows the rectangle, not the universe.

use std::ops::Range;

use super::region::rows_within;
use super::{Checkpoint, Universe};
use crate::gpu::jobs::{PaintJob, Region};
use crate::gpu::{Batch, Readback, kernels};
use crate::life::soup::Landscape;
use crate::life::{
    Area, Cell, Edit, Engine, Ink, Patch, Rect, Result, Rule, Setup, Soup, Work, Zone,
};

/// A software adapter draws with the cores that it paints with, so it takes smaller pieces.
const SOFTWARE_PIECE_CELLS: u64 = 1 << 22;

/// Counterpart of `PAINTED_ROWS` in `shaders/paint.wgsl`.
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

/// A handle through which a task edits a universe's cells.
pub struct Writer(Universe);

impl Writer {
    /// Gives the universe to [take over](Universe::take_over) from, which may have moved to another arena.
    pub async fn edit_all(mut self, edits: Vec<Edit>, work: Work) -> (Universe, Result<()>) {
        let share = 1.0 / edits.len() as f64;
        for (index, edit) in edits.iter().enumerate() {
            let start = index as f64 * share;
            if let Err(why) = self.0.edit(edit, &work.part(start..start + share)).await {
                return (self.0, Err(why));
            }
        }
        (self.0, Ok(()))
    }

    pub fn restore(mut self, checkpoint: &Checkpoint) -> Result<Universe> {
        self.0.restore(checkpoint).map(|()| self.0)
    }
}

impl Universe {
    /// A large edit goes in pieces, each after the GPU has finished the one before, so that frames
    /// can be drawn in between. An edit of one piece is done at the first poll.
    pub async fn edit(&mut self, edit: &Edit, work: &Work) -> Result<()> {
        self.hold_zone(edit.sown_zone().unwrap_or_default()).await?;
        match edit {
            Edit::Climate(climate) => self.set_climate(climate)?,
            Edit::Paint { area, soup, ink } => {
                let bounds = self.setup.rect_of(area.bounds());
                let cells =
                    if self.gpu.is_software() { SOFTWARE_PIECE_CELLS } else { kernels::PER_CELL };
                for piece in bounds.cut_every(rows_within(cells, bounds.width)) {
                    self.take_turn(piece.y - bounds.y, bounds.height, work).await?;
                    self.paint(area, piece, *soup, *ink);
                }
            }
            Edit::Paste { pattern, at } => {
                let Rect { x, y, .. } = self.setup.rect_of(Zone::of_cell(*at));
                for patch in pattern.patches((x, y)) {
                    self.take_turn(patch.rect.y - y, pattern.size().height, work).await?;
                    self.add_patch(&patch);
                }
            }
        }
        self.gpu.check()
    }

    /// Gives a handle through which a task may edit the cells. Until that task ends, call
    /// [`Self::note_edit`] in each frame and change the universe in no other way.
    pub fn writer(&self) -> Writer {
        Writer(self.alias())
    }

    async fn take_turn(&self, rows_done: u32, rows: u32, work: &Work) -> Result<()> {
        if rows_done > 0 {
            self.gpu.finished().await?;
        }
        work.report(rows_done.into(), rows.into())
    }

    /// A new universe with these cells and ages, with `shift` added to their positions.
    /// Those that do not fit are cropped, and the climate is stretched if there are edges to stretch it to.
    pub async fn resized(&self, setup: Setup, shift: Cell, work: &Work) -> Result<Universe> {
        let mut new = Universe::new(&self.gpu, setup, self.generation).await?;
        if setup.is_bounded() {
            new.set_climate(&self.climate())?;
        }
        let life = self.bounds().await?.unwrap_or_default();
        let moved = setup.space().clip(life.moved(shift));
        new.hold_zone(moved).await?;
        let kept = self.setup.rect_of(moved.moved((-shift.0, -shift.1)));
        let with_ages = setup.ages && self.setup.ages;
        for strip in kept.strips() {
            self.take_turn(strip.y - kept.y, kept.height, work).await?;
            let rect = new.setup.rect_of(self.setup.zone_of(strip).moved(shift));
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
            Area::Zone(_) => self.batch(),
            Area::Spans { .. } => {
                let span_in_arena = |y: i64| {
                    let Range { start, end } = area.span(y);
                    let row = self.setup.rect_of(Zone::spanning([[start, end], [y, y + 1]]));
                    [row.x, row.right()]
                };
                let rows = self.setup.zone_of(piece);
                let spans = Vec::from_iter((rows.top..rows.bottom).map(span_in_arena));
                let buffer = self.gpu.storage("spans", size_of_val(&spans[..]) as u64);
                self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&spans));
                self.batch_over(&buffer)
            }
        };
        let landscape = Landscape::of(&self.setup);
        let kernel = match soup.landscape && self.climate.is_some() {
            true => kernels::PAINT.with(&[("CLIMATE", 1)]),
            false => kernels::PAINT,
        };
        self.dispatch_over(&mut batch, &kernel, piece, self.front, |region| {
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

    /// Gives the edit that kills `cell` if it is alive now, and otherwise brings it to life.
    pub fn request_flip(&self, cell: Cell) -> impl Future<Output = Result<Edit>> + use<> {
        let zone = Zone::of_cell(cell);
        let patch = self.request_patch(self.setup.rect_of(zone), false);
        async move {
            let ink =
                if patch.await?.live_cells().next().is_some() { Ink::Erase } else { Ink::Add };
            Ok(Edit::Paint { area: Area::Zone(zone), soup: Soup::SOLID, ink })
        }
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
        self.reach = self.reach.including(self.setup.zone_of(rect), self.generation);
        self.submit(batch);
        self.note_edit();
    }
}
