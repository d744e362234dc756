//! What a list of positions comes to.

use crate::formats::alphabet::{Alphabet, Symbol};

/// A column of more different marks than these holds no states.
const MOST_STATES: usize = 64;

/// What a list holds, with each position's numbers in the file's order.
#[derive(Default)]
pub struct Summary {
    pub count: u64,
    pub least: [i64; 2],
    pub most: [i64; 2],
    pub states: Alphabet,
    /// These say whether any position fails to follow the last, and whether any does, by each number in turn.
    falls: [bool; 2],
    rises: [bool; 2],
    last: [i64; 2],
}

impl Summary {
    pub fn add(&mut self, position @ [first, second]: [i64; 2], state: Symbol) {
        if self.count == 0 {
            (self.least, self.most, self.last) = (position, position, position);
        }
        let orderings =
            [position.cmp(&self.last), [second, first].cmp(&[self.last[1], self.last[0]])];
        for axis in 0..2 {
            self.least[axis] = self.least[axis].min(position[axis]);
            self.most[axis] = self.most[axis].max(position[axis]);
            self.falls[axis] |= orderings[axis].is_le() && self.count > 0;
            self.rises[axis] |= orderings[axis].is_gt();
        }
        if state != Symbol::Blank && self.states.symbols().nth(MOST_STATES).is_none() {
            self.states.count(state);
        }
        (self.count, self.last) = (self.count + 1, position);
    }

    pub fn has_several_states(&self) -> bool {
        self.states.symbols().nth(1).is_some()
    }

    pub fn is_binary(&self) -> bool {
        self.least.iter().chain(&self.most).all(|number| (0..=1).contains(number))
    }

    /// Fewer than three positions are in order by chance.
    pub fn is_ascending(&self) -> bool {
        self.count >= 3 && self.falls.contains(&false)
    }

    pub fn is_descending(&self) -> bool {
        self.count >= 3 && self.rises.contains(&false)
    }

    /// Says whether the list has every cell of its box in order, as one with dead cells does.
    pub fn is_complete(&self) -> bool {
        let side = |axis: usize| u128::from(self.most[axis].abs_diff(self.least[axis])) + 1;
        side(0).checked_mul(side(1)) == Some(self.count.into()) && self.falls.contains(&false)
    }

    /// Gives the number that positions count from, if they all lie within `sides`.
    pub fn origin_within(&self, sides: [u64; 2]) -> Option<i64> {
        let fits = |origin: i64, axis: usize| {
            self.least[axis] >= origin && self.most[axis].abs_diff(origin) < sides[axis]
        };
        [0, 1].into_iter().find(|&origin| self.count == 0 || (fits(origin, 0) && fits(origin, 1)))
    }
}
