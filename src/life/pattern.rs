//! A sparse set of cells, as read from a file or copied from a selection.

use std::iter::repeat;

use super::geometry::MAX_SIDE;
use super::objects::Cells;
use super::patch::set_bits;
use super::{Cell, Lattice, Patch, Rect, Result, Size, Turning, refuse};

/// 1 GiB of words, which holds a solid 65,536 × 65,536 cells.
pub const MAX_WORDS: usize = 1 << 26;

/// 64 cells of one row, not all dead.
#[derive(Clone, Copy, Debug)]
struct Word {
    y: i32,
    x: i32,
    cells: u64,
}

/// Cells side by side that are all in one dying state. It is as large as a word, and counts as one.
#[derive(Clone, Copy, Debug)]
struct DyingRun {
    y: i32,
    x: i32,
    length: u32,
    state: u8,
}

impl DyingRun {
    fn rect(&self, at: (u32, u32)) -> Rect {
        Rect::new(at.0 + self.x as u32, at.1 + self.y as u32, self.length, 1)
    }
}

/// Live and dying cells, positioned relative to the smallest box round them.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    size: Size,
    /// Sorted by row, then by column.
    words: Vec<Word>,
    /// Sorted by row.
    dying: Vec<DyingRun>,
    /// One for each live cell, in their order. With none, all are newborn.
    ages: Vec<u16>,
}

impl Pattern {
    #[cfg(test)]
    pub fn from_cells(cells: impl IntoIterator<Item = (u32, u32)>) -> Result<Pattern> {
        let mut builder = PatternBuilder::default();
        for (x, y) in cells {
            builder.add_run(x.into(), y.into(), 1);
        }
        Ok(builder.finish()?.0)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.cells.count_ones())).sum()
    }

    /// The number of cells that are alive or dying.
    pub fn occupied(&self) -> u64 {
        self.population() + self.dying.iter().map(|run| u64::from(run.length)).sum::<u64>()
    }

    /// The fewest that a rule can have, if it is to hold every cell.
    pub fn states(&self) -> u16 {
        self.dying.iter().map(|run| u16::from(run.state) + 1).max().unwrap_or(2)
    }

    /// `ages` has one for each live cell, row by row.
    pub fn with_ages(self, ages: Vec<u16>) -> Self {
        Self { ages, ..self }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.dying[..]) + size_of_val(&self.ages[..])
    }

    /// Every live cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32)> {
        self.words.iter().flat_map(|word| {
            set_bits(word.cells).map(|bit| ((word.x + bit as i32) as u32, word.y as u32))
        })
    }

    /// Every cell that is not dead, with its state. The live ones come first.
    pub fn cells_and_states(&self) -> impl Iterator<Item = ((u32, u32), u8)> {
        let run_cells = |run: &DyingRun| run.rect((0, 0)).positions().zip(repeat(run.state));
        self.cells().zip(repeat(1)).chain(self.dying.iter().flat_map(run_cells))
    }

    /// Lists its cells, with its top left at `at`.
    pub fn to_cells(&self, (left, top): Cell) -> Cells {
        let placed =
            |((x, y), state): ((u32, u32), u8)| ((left + i64::from(x), top + i64::from(y)), state);
        self.cells_and_states().map(placed).collect()
    }

    /// Gives the pattern of `cells`, which have their states, and the position of its top left.
    pub fn of(cells: impl IntoIterator<Item = (Cell, u8)>) -> Result<(Pattern, Cell)> {
        let mut builder = PatternBuilder::default();
        for ((x, y), state) in cells {
            builder.add_states(x.into(), y.into(), 1, state);
        }
        builder.finish().map(|(pattern, (x, y))| (pattern, (x as i64, y as i64)))
    }

    /// Its live cells are then newborn.
    pub fn turned(&self, turning: Turning, lattice: Lattice) -> Result<Pattern> {
        let turned = |((x, y), state): ((u32, u32), u8)| {
            (turning.apply(lattice, (x.into(), y.into())), state)
        };
        Ok(Self::of(self.cells_and_states().map(turned))?.0)
    }

    /// The pattern with its top left at `at`, as dense strips that leave out empty space.
    pub fn patches(&self, at: (u32, u32)) -> impl Iterator<Item = Patch> {
        let rows = self.size.rect().strip_height() as i32;
        self.live_patches(at, rows).chain(self.dying_patches(at, rows))
    }

    fn dying_patches(&self, at: (u32, u32), rows: i32) -> impl Iterator<Item = Patch> {
        self.dying.chunk_by(move |a, b| a.y / rows == b.y / rows).map(move |runs| {
            let rect = runs.iter().map(|run| run.rect(at)).reduce(Rect::union);
            let mut patch = Patch::empty(rect.unwrap_or_default(), false);
            for run in runs {
                run.rect(at).positions().for_each(|(x, y)| patch.set_dying(x, y, run.state));
            }
            patch
        })
    }

    fn live_patches(&self, at: (u32, u32), rows: i32) -> impl Iterator<Item = Patch> {
        let mut ages = self.ages.iter();
        self.words.chunk_by(move |a, b| a.y / rows == b.y / rows).map(move |words| {
            let place = |word: &Word| {
                let skipped = word.cells.trailing_zeros();
                let cells = word.cells >> skipped;
                let x = at.0 + (word.x + skipped as i32) as u32;
                (Rect::new(x, at.1 + word.y as u32, cells.ilog2() + 1, 1), cells)
            };
            let rect = words.iter().map(|word| place(word).0).reduce(Rect::union);
            let mut patch = Patch::empty(rect.unwrap_or_default(), false);
            for (rect, cells) in words.iter().map(place) {
                patch.set_word(rect.x, rect.y, cells);
            }
            if self.ages.is_empty() {
                return patch;
            }
            let mut aged = Patch::empty(patch.rect, true);
            patch.live_cells().zip(&mut ages).for_each(|((x, y), &age)| aged.set_alive(x, y, age));
            aged
        })
    }
}

/// Collects cells in any order and at any distance. Past the limits it only tracks the extent,
/// so that the refusal costs no more memory and can name the size needed.
#[derive(Default)]
pub struct PatternBuilder {
    /// What `words` are relative to: the word of the first cell.
    base: (i128, i128),
    /// Half-open corners.
    extent: Option<[(i128, i128); 2]>,
    words: Vec<Word>,
    dying: Vec<DyingRun>,
    overflowed: bool,
}

impl PatternBuilder {
    /// Adds `length` live cells from (x, y) rightwards.
    pub fn add_run(&mut self, x: i128, y: i128, length: i128) {
        if length <= 0 || !self.grow(x, y, x + length) {
            return;
        }
        let (mut x, y) = ((x - self.base.0) as i32, (y - self.base.1) as i32);
        let end = x + length as i32;
        while x < end && !self.overflowed {
            let count = (end - x).min(64 - (x & 63));
            self.push(Word { y, x: x & !63, cells: u64::MAX >> (64 - count) << (x & 63) });
            x += count;
        }
    }

    /// Adds `length` cells in any `state`. A dying one must not be added twice.
    pub fn add_states(&mut self, x: i128, y: i128, length: i128, state: u8) {
        if state == 1 {
            self.add_run(x, y, length);
        } else if state > 1 && length > 0 && self.grow(x, y, x + length) {
            let (x, y) = ((x - self.base.0) as i32, (y - self.base.1) as i32);
            self.dying.push(DyingRun { y, x, length: length as u32, state });
            self.overflowed = self.is_full();
        }
    }

    fn is_full(&self) -> bool {
        self.words.len() + self.dying.len() >= MAX_WORDS
    }

    /// Adds the set bits of `cells`, from an x that is a multiple of 64.
    pub fn add_word(&mut self, x: i128, y: i128, cells: u64) {
        if cells != 0
            && self.grow(
                x + i128::from(cells.trailing_zeros()),
                y,
                x + i128::from(cells.ilog2() + 1),
            )
        {
            self.push(Word { y: (y - self.base.1) as i32, x: (x - self.base.0) as i32, cells });
        }
    }

    fn grow(&mut self, left: i128, y: i128, right: i128) -> bool {
        if self.extent.is_none() {
            self.base = (left & !63, y);
        }
        let [min, max] = self.extent.get_or_insert([(left, y), (right, y + 1)]);
        *min = (min.0.min(left), min.1.min(y));
        *max = (max.0.max(right), max.1.max(y + 1));
        self.overflowed |= (max.0 - min.0).max(max.1 - min.1) > MAX_SIDE.into();
        !self.overflowed
    }

    fn push(&mut self, word: Word) {
        let full = self.is_full();
        match self.words.last_mut() {
            Some(last) if (last.y, last.x) == (word.y, word.x) => last.cells |= word.cells,
            _ if full => self.overflowed = true,
            _ => self.words.push(word),
        }
    }

    /// The pattern, and where its top left lies in the coordinates that were given.
    pub fn finish(mut self) -> Result<(Pattern, (i128, i128))> {
        let Some([min, max]) = self.extent else {
            return Ok((Pattern::default(), (0, 0)));
        };
        let (width, height) = ((max.0 - min.0) as u128, (max.1 - min.1) as u128);
        let size = check_extent(width, height, self.overflowed)?;
        self.words.sort_unstable_by_key(|word| (word.y, word.x));
        self.words.dedup_by(|later, kept| {
            let same = (later.y, later.x) == (kept.y, kept.x);
            if same {
                kept.cells |= later.cells;
            }
            same
        });
        for word in &mut self.words {
            word.x -= (min.0 - self.base.0) as i32;
            word.y -= (min.1 - self.base.1) as i32;
        }
        self.dying.sort_unstable_by_key(|run| (run.y, run.x));
        for run in &mut self.dying {
            run.x -= (min.0 - self.base.0) as i32;
            run.y -= (min.1 - self.base.1) as i32;
        }
        Ok((Pattern { size, words: self.words, dying: self.dying, ages: Vec::new() }, min))
    }
}

/// Refuses a pattern that is too wide or too tall, or that has more than [`MAX_WORDS`].
pub fn check_extent(width: u128, height: u128, too_many_words: bool) -> Result<Size> {
    if width.max(height) > MAX_SIDE.into() {
        refuse!(
            TooLarge,
            "the pattern is too large: it needs {width} × {height} cells, \
             and a side can be at most {MAX_SIDE}"
        );
    }
    if too_many_words {
        refuse!(
            TooLarge,
            "the pattern is too large: its {width} × {height} cells need more than the \
             1 GiB that a pattern may take"
        );
    }
    Ok(Size::new(width as u32, height as u32))
}
