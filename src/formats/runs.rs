//! The run-length data that RLE and MCell share.

use super::text::Line;
use crate::life::{PatternBuilder, Result, refuse};

/// Far beyond any universe, yet small enough that a file full of such counts cannot overflow.
const MAX_COUNT: i128 = 10i128.pow(28);

#[derive(Default)]
pub struct RunDecoder {
    pub cells: PatternBuilder,
    /// LifeHistory has more letters, for where cells have been.
    pub history_states: bool,
    /// A `!` has been met.
    pub ended: bool,
    /// A cell, a row's end or a `!` has been met.
    pub has_data: bool,
    pub most_live_cells: Option<u64>,
    live_cells: i128,
    x: i128,
    y: i128,
    /// Kept between lines, because a count may be split by a line break.
    count: Option<i128>,
}

impl RunDecoder {
    /// Decodes `line` from byte `start`. A whole file may be one line, so `report` is told now and
    /// then what is left of it.
    pub fn feed(
        &mut self,
        line: Line<'_>,
        start: usize,
        report: impl Fn(&str) -> Result<()>,
    ) -> Result<()> {
        for (at, symbol) in line.text[start..].char_indices() {
            if at.is_multiple_of(1 << 16) {
                report(&line.text[start + at..])?;
            }
            if let Some(digit) = symbol.to_digit(10) {
                self.count =
                    Some((self.count.unwrap_or(0) * 10 + i128::from(digit)).min(MAX_COUNT));
                continue;
            }
            if symbol.is_whitespace() {
                continue;
            }
            let count = self.count.take().unwrap_or(1);
            self.has_data = true;
            match (symbol, self.history_states) {
                ('b' | '.', _) | ('B' | 'D' | 'F', true) => self.x += count,
                ('o' | 'A' | 'x' | 'y', _) | ('C' | 'E', true) => {
                    self.live_cells += count;
                    if let Some(most) =
                        self.most_live_cells.filter(|&most| self.live_cells > most.into())
                    {
                        refuse!(TooLarge, "it has more than {most} live cells");
                    }
                    self.cells.add_run(self.x, self.y, count);
                    self.x += count;
                }
                ('$', _) => (self.x, self.y) = (0, self.y + count),
                ('!', _) => {
                    self.ended = true;
                    break;
                }
                _ => return Err(line.unexpected(start + at, "RLE data: a count, b, o, $ or !")),
            }
        }
        Ok(())
    }
}
