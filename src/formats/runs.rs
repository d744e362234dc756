//! The run-length data that RLE and MCell share.

use super::text::Line;
use crate::life::{PatternBuilder, Result, Rule, refuse};

/// Far beyond any universe, yet small enough that a file full of such counts cannot overflow.
const MAX_COUNT: i128 = 10i128.pow(28);
/// `A` to `X` are the states from 1 on, and a small letter before one adds a multiple of this.
const LETTERS: u16 = 24;
pub const RLE_PREFIX: char = 'p';
pub const MCELL_PREFIX: char = 'a';

/// What the states in a file stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    /// They are those of a rule that has this many.
    Own(u16),
    /// The odd ones are live, and the even ones only mark a dead cell.
    Marked,
    /// All but 0 are live.
    Colours,
}

impl States {
    pub fn of(rule: &Rule) -> Self {
        Self::Own(rule.states)
    }

    fn meaning(self, state: u16) -> Option<u8> {
        match self {
            Self::Own(states) => (state < states).then_some(state as u8),
            Self::Marked => Some(state as u8 % 2),
            Self::Colours => Some(state.min(1) as u8),
        }
    }
}

/// How RLE writes a state: in one letter or two.
pub fn spell(state: u8, rule: &Rule) -> (Option<u8>, u8) {
    let letters = LETTERS as u8;
    match (state, rule.has_dying_states()) {
        (0, false) => (None, b'b'),
        (_, false) => (None, b'o'),
        (0, true) => (None, b'.'),
        (_, true) => {
            let prefix = ((state - 1) / letters).checked_sub(1).map(|laps| RLE_PREFIX as u8 + laps);
            (prefix, b'A' + (state - 1) % letters)
        }
    }
}

pub struct RunDecoder {
    pub cells: PatternBuilder,
    pub states: States,
    /// A `!` has been met.
    pub ended: bool,
    /// A cell, a row's end or a `!` has been met.
    pub has_data: bool,
    /// A marker has been met that would kill the cells beside it.
    pub has_boundary: bool,
    pub most_live_cells: Option<u64>,
    first_prefix: char,
    live_cells: i128,
    x: i128,
    y: i128,
    /// Kept between lines, because a count may be split by a line break.
    count: Option<i128>,
}

impl RunDecoder {
    pub fn new(first_prefix: char) -> Self {
        Self {
            cells: PatternBuilder::default(),
            states: States::Own(2),
            ended: false,
            has_data: false,
            has_boundary: false,
            most_live_cells: None,
            first_prefix,
            live_cells: 0,
            x: 0,
            y: 0,
            count: None,
        }
    }

    /// Decodes `line` from byte `start`. A whole file may be one line, so `report` is told now and
    /// then what is left of it.
    pub fn feed(
        &mut self,
        line: Line<'_>,
        start: usize,
        report: impl Fn(&str) -> Result<()>,
    ) -> Result<()> {
        let mut laps = 0;
        for (at, symbol) in line.text[start..].char_indices() {
            let rest = &line.text[start + at..];
            if at.is_multiple_of(1 << 16) {
                report(rest)?;
            }
            let state = match symbol {
                '0'..='9' => {
                    let digit = i128::from(symbol as u8 - b'0');
                    self.count = Some((self.count.unwrap_or(0) * 10 + digit).min(MAX_COUNT));
                    continue;
                }
                'a'..='y' if self.is_prefix(symbol, &rest[1..]) => {
                    laps = symbol as u16 - self.first_prefix as u16 + 1;
                    continue;
                }
                'b' | '.' => 0,
                'o' | 'x' | 'y' => 1,
                'A'..='X' => {
                    std::mem::take(&mut laps) * LETTERS + u16::from(symbol as u8 - b'A') + 1
                }
                '$' | '!' => {
                    (self.x, self.y) = (0, self.y + self.count.take().unwrap_or(1));
                    (self.has_data, self.ended) = (true, symbol == '!');
                    if self.ended { break } else { continue }
                }
                _ if symbol.is_whitespace() => continue,
                _ => return Err(line.unexpected(start + at, "RLE data: a count, a state, $ or !")),
            };
            self.has_boundary |= self.states == States::Marked && state == 6;
            self.add_run(self.states.meaning(state).ok_or_else(|| {
                line.error_at(rest, format!("found {symbol:?}, but the rule has no state {state}"))
            })?)?;
        }
        Ok(())
    }

    fn is_prefix(&self, symbol: char, after: &str) -> bool {
        self.states != States::Own(2)
            && (self.first_prefix..).take(10).any(|prefix| prefix == symbol)
            && after.starts_with(|next| matches!(next, 'A'..='X'))
    }

    fn add_run(&mut self, state: u8) -> Result<()> {
        let count = self.count.take().unwrap_or(1);
        self.live_cells += if state == 0 { 0 } else { count };
        if let Some(most) = self.most_live_cells.filter(|&most| self.live_cells > most.into()) {
            refuse!(TooLarge, "it has more than {most} live cells");
        }
        self.cells.add_states(self.x, self.y, count, state);
        (self.x, self.has_data) = (self.x + count, true);
        Ok(())
    }
}
