//! Golly's canonical spelling of a rule.

use std::fmt;

use super::{Block, Neighbourhood, Rule, Verdict, hensel};

pub const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The characters in a MAP's table.
pub fn map_length(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.size()).div_ceil(6)
}

/// A block's place in a MAP's table, which leaves out the cells that do not count.
pub fn map_entry(neighbourhood: Neighbourhood, block: Block) -> usize {
    let counts = |&offset: &(i64, i64)| offset == (0, 0) || neighbourhood.cells().has(offset);
    let cells = Block::OFFSETS.into_iter().filter(counts);
    cells.fold(0, |entry, offset| entry << 1 | usize::from(block.has(offset)))
}

impl Rule {
    /// The counts that keep a live cell alive, or that give birth to a dead one: `2-i34q`.
    pub fn terms(&self, is_alive: bool) -> impl Iterator<Item = String> {
        self.verdicts(is_alive).zip(0..).filter_map(move |(verdict, count)| match verdict {
            Verdict::Never => None,
            Verdict::Always => Some(count.to_string()),
            Verdict::Sometimes => Some(format!("{count}{}", self.letters(count, is_alive))),
        })
    }

    /// Those that are picked or, if it is shorter, those that are left out. A MAP has none.
    fn letters(&self, count: u8, is_alive: bool) -> String {
        let [picked, left_out] = [true, false].map(|lives| {
            (hensel::letters(count, is_alive))
                .filter(|&(_, block)| !self.is_map && self.lives(block) == lives)
                .map(|(letter, _)| letter)
                .collect::<String>()
        });
        if left_out.len() + 1 < picked.len() { format!("-{left_out}") } else { picked }
    }

    fn map(&self) -> String {
        let mut values = vec![0; map_length(self.neighbourhood)];
        for block in Block::all().filter(|&block| self.lives(block)) {
            let entry = map_entry(self.neighbourhood, block);
            values[entry / 6] |= 32 >> (entry % 6);
        }
        values.into_iter().map(|value| &BASE64[value..=value]).collect()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [birth, survival] =
            [false, true].map(|is_alive| String::from_iter(self.terms(is_alive)));
        let ending = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        match (self.is_map, self.states) {
            (true, 2) => write!(f, "MAP{}", self.map()),
            (true, states) => write!(f, "MAP{}/{states}", self.map()),
            (false, 2) => write!(f, "B{birth}/S{survival}{ending}"),
            (false, states) => write!(f, "{survival}/{birth}/{states}{ending}"),
        }
    }
}
