//! A dense rectangle of cells: what goes in and out of an engine.

use super::{Rect, Rule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub rect: Rect,
    /// Rows of [`Self::words_per_row`] words; bit 0 of a row's first word is its leftmost cell.
    pub bits: Vec<u32>,
    /// One age per bit of `bits`, 0 where dead. Without them, every live cell has age 1.
    pub ages: Option<Vec<u16>>,
    /// Laid out as `bits` is, plane n holds bit n of each dying cell's state. The last is not empty.
    pub dying: Vec<Vec<u32>>,
}

impl Patch {
    pub fn empty(rect: Rect, with_ages: bool) -> Self {
        let words = rect.width.div_ceil(32) as usize * rect.height as usize;
        let ages = with_ages.then(|| vec![0; words * 32]);
        Self { rect, bits: vec![0; words], ages, dying: Vec::new() }
    }

    pub fn words_per_row(&self) -> usize {
        self.rect.width.div_ceil(32) as usize
    }

    fn bit_index(&self, x: u32, y: u32) -> usize {
        (y - self.rect.y) as usize * self.words_per_row() * 32 + (x - self.rect.x) as usize
    }

    /// Positions here and below are the universe's, not the patch's.
    pub fn age(&self, x: u32, y: u32) -> u16 {
        let index = self.bit_index(x, y);
        match &self.ages {
            Some(ages) => ages[index],
            None => (self.bits[index / 32] >> (index % 32) & 1) as u16,
        }
    }

    pub fn set_alive(&mut self, x: u32, y: u32, age: u16) {
        let index = self.bit_index(x, y);
        self.bits[index / 32] |= 1 << (index % 32);
        if let Some(ages) = &mut self.ages {
            ages[index] = age;
        }
    }

    /// 0 for a dead cell, 1 for a live one, and more for one that is dying.
    pub fn state(&self, x: u32, y: u32) -> u8 {
        let index = self.bit_index(x, y);
        let bit = |plane: &Vec<u32>| (plane[index / 32] >> (index % 32) & 1) as u8;
        bit(&self.bits) | self.dying.iter().rfold(0, |state, plane| state << 1 | bit(plane))
    }

    /// The cell must be dead so far, and `state` at least 2.
    pub fn set_dying(&mut self, x: u32, y: u32, state: u8) {
        let (index, words) = (self.bit_index(x, y), self.bits.len());
        self.dying.resize_with(self.dying.len().max(state.ilog2() as usize + 1), || vec![0; words]);
        for bit in set_bits(state.into()) {
            self.dying[bit as usize][index / 32] |= 1 << (index % 32);
        }
    }

    /// Every plane that `rule` has, end to end, without the cells whose state it lacks.
    pub fn dying_under(&self, rule: &Rule) -> Vec<u32> {
        let word =
            |plane: usize, index: usize| self.dying.get(plane).map_or(0, |words| words[index]);
        let is_below_the_states = |index: usize| {
            (0..=8).fold(0, |below, plane| match rule.states >> plane & 1 {
                1 => below | !word(plane, index),
                _ => below & !word(plane, index),
            })
        };
        let kept: Vec<u32> = (0..self.bits.len()).map(is_below_the_states).collect();
        let plane =
            |plane| kept.iter().enumerate().map(move |(index, kept)| word(plane, index) & kept);
        (0..rule.planes() as usize).flat_map(plane).collect()
    }

    /// Sets up to 64 cells of a patch without ages, from (x, y) rightwards. All must lie inside.
    pub fn set_word(&mut self, x: u32, y: u32, cells: u64) {
        let index = self.bit_index(x, y);
        let mut shifted = u128::from(cells) << (index % 32);
        for word in &mut self.bits[index / 32..] {
            if shifted == 0 {
                break;
            }
            *word |= shifted as u32;
            shifted >>= 32;
        }
    }

    pub fn row(&self, y: u32) -> &[u32] {
        &self.bits[self.bit_index(self.rect.x, y) / 32..][..self.words_per_row()]
    }

    /// The x of each live cell of a row, ascending.
    pub fn live_in_row(&self, y: u32) -> impl Iterator<Item = u32> {
        positions_in(self.row(y).iter().copied(), self.rect.x)
    }

    pub fn live_cells(&self) -> impl Iterator<Item = (u32, u32)> {
        (self.rect.y..self.rect.bottom()).flat_map(|y| self.live_in_row(y).map(move |x| (x, y)))
    }

    /// The words of a row, with a bit for each cell that is dying.
    fn dying_row(&self, y: u32) -> impl Iterator<Item = u32> {
        let first = self.bit_index(self.rect.x, y) / 32;
        (first..first + self.words_per_row())
            .map(|index| self.dying.iter().fold(0, |word, plane| word | plane[index]))
    }

    fn occupied_row(&self, y: u32) -> impl Iterator<Item = u32> {
        self.dying_row(y).zip(self.row(y)).map(|(dying, live)| dying | live)
    }

    /// The x of each cell of a row that is alive or dying, ascending.
    pub fn occupied_in_row(&self, y: u32) -> impl Iterator<Item = u32> {
        positions_in(self.occupied_row(y), self.rect.x)
    }

    /// Each with its state, row by row.
    pub fn dying_cells(&self) -> impl Iterator<Item = ((u32, u32), u8)> {
        (self.rect.y..self.rect.bottom()).flat_map(move |y| {
            positions_in(self.dying_row(y), self.rect.x).map(move |x| ((x, y), self.state(x, y)))
        })
    }

    /// Every cell that is not dead, with its state. The live ones come first.
    pub fn cells_and_states(&self) -> impl Iterator<Item = ((u32, u32), u8)> {
        let dying = (!self.dying.is_empty()).then(|| self.dying_cells());
        self.live_cells().map(|cell| (cell, 1)).chain(dying.into_iter().flatten())
    }

    /// The smallest rectangle round the cells that are alive or dying.
    pub fn bounds(&self) -> Option<Rect> {
        let row_bounds = |y: u32| {
            let words = self.occupied_row(y).zip((self.rect.x..).step_by(32));
            let (last, start) = words.filter(|&(word, _)| word != 0).last()?;
            let left = self.occupied_in_row(y).next()?;
            Some(Rect::new(left, y, start + last.ilog2() + 1 - left, 1))
        };
        (self.rect.y..self.rect.bottom()).filter_map(row_bounds).reduce(Rect::union)
    }
}

/// The x of each set bit in a row of words that starts at `left`.
fn positions_in(words: impl Iterator<Item = u32>, left: u32) -> impl Iterator<Item = u32> {
    let starts = (left..).step_by(32);
    words.zip(starts).flat_map(|(word, x)| set_bits(word.into()).map(move |bit| x + bit))
}

/// The index of each set bit, ascending.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
