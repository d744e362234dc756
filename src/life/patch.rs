//! A dense rectangle of cells: what goes in and out of an engine.

use super::Rect;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub rect: Rect,
    /// Rows of [`Self::words_per_row`] words; bit 0 of a row's first word is its leftmost cell.
    pub bits: Vec<u32>,
    /// One age per bit of `bits`, 0 where dead. Without them, every live cell has age 1.
    pub ages: Option<Vec<u16>>,
}

impl Patch {
    pub fn empty(rect: Rect, with_ages: bool) -> Self {
        let words = rect.width.div_ceil(32) as usize * rect.height as usize;
        Self { rect, bits: vec![0; words], ages: with_ages.then(|| vec![0; words * 32]) }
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
        let starts = (self.rect.x..).step_by(32);
        self.row(y)
            .iter()
            .zip(starts)
            .flat_map(|(&word, x)| set_bits(word.into()).map(move |bit| x + bit))
    }

    pub fn live_cells(&self) -> impl Iterator<Item = (u32, u32)> {
        (self.rect.y..self.rect.bottom()).flat_map(|y| self.live_in_row(y).map(move |x| (x, y)))
    }

    /// The smallest rectangle round the live cells.
    pub fn live_bounds(&self) -> Option<Rect> {
        let row_bounds = |y: u32| {
            let row = self.row(y);
            let last = row.iter().rposition(|&word| word != 0)?;
            let right = self.rect.x + last as u32 * 32 + row[last].ilog2() + 1;
            let left = self.live_in_row(y).next()?;
            Some(Rect::new(left, y, right - left, 1))
        };
        (self.rect.y..self.rect.bottom()).filter_map(row_bounds).reduce(Rect::union)
    }
}

/// The index of each set bit, ascending.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
