//! A sparse set of live cells, as read from a file or copied from a selection.

use super::geometry::MAX_SIDE;
use super::patch::set_bits;
use super::{Patch, Rect, Result, Size, refuse};

/// 1 GiB of words, which holds a solid 65,536 × 65,536 cells.
pub const MAX_WORDS: usize = 1 << 26;

/// 64 cells of one row, not all dead.
#[derive(Clone, Copy, Debug)]
struct Word {
    y: i32,
    x: i32,
    cells: u64,
}

/// Live cells, positioned relative to the smallest box round them.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    size: Size,
    /// Sorted by row, then by column.
    words: Vec<Word>,
}

impl Pattern {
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

    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    /// Every live cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32)> {
        self.words.iter().flat_map(|word| {
            set_bits(word.cells).map(|bit| ((word.x + bit as i32) as u32, word.y as u32))
        })
    }

    /// A quarter turn clockwise.
    pub fn rotated(&self) -> Result<Pattern> {
        Self::from_cells(self.cells().map(|(x, y)| (self.size.height - 1 - y, x)))
    }

    /// The pattern with its top left at `at`, as dense strips that leave out empty space.
    pub fn patches(&self, at: (u32, u32)) -> impl Iterator<Item = Patch> {
        let rows = self.size.rect().strip_height() as i32;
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
            patch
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
        let full = self.words.len() == MAX_WORDS;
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
        Ok((Pattern { size, words: self.words }, min))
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
