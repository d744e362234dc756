//! The bytes of a snapshot's rows, before they are compressed.

use std::io::Read;

use super::{damaged, read_exactly};
use crate::life::patch::set_bits;
use crate::life::{Cell, MAX_AGE, Patch, Rect, Result, Setup, Size, error};

pub fn bytes_of(patch: &Patch, has_dying_states: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    for y in patch.rect.y..patch.rect.bottom() {
        let cells = patch.row(y).iter().flat_map(|word| word.to_le_bytes());
        bytes.extend(cells.take(patch.rect.width.div_ceil(8) as usize));
        if patch.ages.is_some() {
            bytes.extend(patch.live_in_row(y).flat_map(|x| patch.age(x, y).to_le_bytes()));
        }
        if has_dying_states {
            let states = (patch.rect.x..patch.rect.right()).map(|x| patch.state(x, y));
            bytes.extend(states.filter(|&state| state != 1));
        }
    }
    bytes
}

/// Reads the rows of the `saved` universe, for an arena of the `target` size.
#[derive(Clone, Copy)]
pub struct RowReader {
    pub saved: Setup,
    target: Size,
    /// The saved top left goes to this place in the arena.
    offset: Cell,
}

impl RowReader {
    pub fn new(saved: Setup, target: &Setup) -> Self {
        let (x, y) = saved.arena().moved(target.shift_for(saved.arena())).corner();
        Self { saved, target: target.size, offset: (x - target.origin.0, y - target.origin.1) }
    }

    /// `strip` is the next rows of `body`, as the saved universe numbers them.
    pub fn read(self, body: &mut dyn Read, strip: Rect) -> Result<Patch> {
        let (dx, dy) = self.offset;
        let corner = (dx, i64::from(strip.y) + dy);
        let far_corner = (dx + i64::from(strip.width), i64::from(strip.bottom()) + dy);
        let mut patch = Patch::empty(self.target.clip(corner, far_corner), self.saved.ages);
        let row_bytes = strip.width.div_ceil(8) as usize;
        let mut cells = vec![[0; 8]; row_bytes.div_ceil(8)];
        for y in strip.y..strip.bottom() {
            read_exactly(body, &mut cells.as_flattened_mut()[..row_bytes])?;
            let words = Vec::from_iter(cells.iter().copied().map(u64::from_le_bytes));
            self.read_live_cells(body, &words, y, &mut patch)?;
            if self.saved.rule.has_dying_states() {
                self.read_dying_cells(body, &words, y, &mut patch)?;
            }
        }
        Ok(patch)
    }

    fn placed(self, x: u32, y: u32) -> Result<(u32, u32)> {
        let Self { saved: Setup { size, .. }, target, offset: (dx, dy) } = self;
        let (placed_x, placed_y) = (i64::from(x) + dx, i64::from(y) + dy);
        if x >= size.width {
            Err(damaged("it holds an impossible cell"))
        } else if !target.contains(placed_x, placed_y) {
            Err(error!(TooLarge, "the snapshot needs {size} cells: {target} would drop some"))
        } else {
            Ok((placed_x as u32, placed_y as u32))
        }
    }

    fn read_live_cells(
        self,
        body: &mut dyn Read,
        words: &[u64],
        y: u32,
        patch: &mut Patch,
    ) -> Result<()> {
        let mut ages = [[0; 2]; 64];
        for (&word, x) in words.iter().zip((0..).step_by(64)).filter(|&(&word, _)| word != 0) {
            let first = word.trailing_zeros();
            self.placed(x + word.ilog2(), y)?;
            let (left, y) = self.placed(x + first, y)?;
            if !self.saved.ages {
                patch.set_word(left, y, word >> first);
                continue;
            }
            read_exactly(body, ages[..word.count_ones() as usize].as_flattened_mut())?;
            for (bit, age) in
                set_bits(word >> first).zip(ages.iter().copied().map(u16::from_le_bytes))
            {
                if !(1..=MAX_AGE).contains(&age) {
                    return Err(damaged("it holds an impossible cell"));
                }
                patch.set_alive(left + bit, y, age);
            }
        }
        Ok(())
    }

    fn read_dying_cells(
        self,
        body: &mut dyn Read,
        words: &[u64],
        y: u32,
        patch: &mut Patch,
    ) -> Result<()> {
        let population: u32 = words.iter().map(|word| word.count_ones()).sum();
        let mut states = vec![0; (self.saved.size.width - population) as usize];
        read_exactly(body, &mut states)?;
        let not_alive =
            (0..self.saved.size.width).filter(|x| words[*x as usize / 64] >> (x % 64) & 1 == 0);
        for (x, &state) in not_alive.zip(&states).filter(|&(_, &state)| state != 0) {
            if !(2..self.saved.rule.states).contains(&state.into()) {
                return Err(damaged("it holds an impossible cell"));
            }
            let (x, y) = self.placed(x, y)?;
            patch.set_dying(x, y, state);
        }
        Ok(())
    }
}
