//! The lines above a body that have no words: a size, a count, a number of steps, or a title.

use super::kinds::without_note;
use crate::formats::alphabet::{Symbol, whole_number};
use crate::formats::statements::StatedSize;
use crate::formats::text::{Line, is_padding};
use crate::options::file::Order;

/// A number of cases, a number of steps, a size, and a count or an offset.
const MOST_NUMBERS: usize = 6;
const MOST_TITLES: usize = 2;
const LONGEST_LINE: usize = 200;

/// A line that has only numbers.
#[derive(Clone)]
pub struct Numbers<'a> {
    pub line: Line<'a>,
    pub values: Vec<u64>,
    /// It is written as `14x9`, which gives the width first.
    is_product: bool,
}

impl<'a> Numbers<'a> {
    pub fn of(line: Line<'a>) -> Option<Self> {
        let is_times = |character: char| "xX×".contains(character);
        let words =
            line.text.split(|c| is_padding(c) || is_times(c)).filter(|word| !word.is_empty());
        let value = |word: &str| Symbol::parse(word).and(whole_number(word)?.try_into().ok());
        let values: Vec<u64> = words.take(LONGEST_LINE).map(value).collect::<Option<_>>()?;
        let times = line.text.matches(is_times).count();
        let is_sound = (times == 0 && !values.is_empty()) || (times == 1 && values.len() >= 2);
        is_sound.then_some(Self { line, values, is_product: times == 1 })
    }

    /// Says whether the line is written as a position would be.
    pub fn has_fields(&self, count: usize) -> bool {
        self.values.len() == count && !self.is_product
    }
}

#[derive(Clone, Default)]
pub struct Heading<'a> {
    pub lines: Vec<Numbers<'a>>,
    /// These lines are not numbers. A reading leaves them out only if they cannot be cells.
    pub titles: Vec<Line<'a>>,
}

/// One way in which a heading gives a size.
#[derive(Clone)]
pub struct HeadingSize<'a> {
    pub size: StatedSize,
    pub line: Line<'a>,
    /// One number gives both sides.
    pub is_square: bool,
    /// These are the heading's other numbers.
    pub others: Vec<u64>,
}

impl<'a> Heading<'a> {
    /// Says whether the heading can go on with this line.
    pub fn add(&mut self, line: Line<'a>) -> bool {
        let line = without_note(line);
        if line.text.len() > LONGEST_LINE {
            return false;
        }
        match Numbers::of(line) {
            Some(numbers) => self.lines.push(numbers),
            None => self.titles.push(line),
        }
        self.numbers().len() <= MOST_NUMBERS && self.titles.len() <= MOST_TITLES
    }

    pub fn numbers(&self) -> Vec<u64> {
        self.lines.iter().flat_map(|line| line.values.clone()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.titles.is_empty()
    }

    pub fn has_numbers(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Lists the sizes, the likeliest first: two numbers on a line of their own, any two
    /// neighbours, and then each number as a square.
    pub fn sizes(&self) -> Vec<HeadingSize<'a>> {
        let numbers = self.numbers();
        let owners: Vec<&Numbers<'a>> =
            self.lines.iter().flat_map(|line| vec![line; line.values.len()]).collect();
        let size = |first: usize, last: usize| HeadingSize {
            size: StatedSize {
                sides: [numbers[first], numbers[last]],
                order: owners[first].is_product.then_some(Order::Xy),
            },
            line: owners[first].line,
            is_square: first == last,
            others: [&numbers[..first], &numbers[last + 1..]].concat(),
        };
        let is_own_line = |first: usize| {
            owners[first].values.len() == 2 && std::ptr::eq(owners[first], owners[first + 1])
        };
        let belong_together = |&first: &usize| {
            let [one, next] = [owners[first], owners[first + 1]];
            std::ptr::eq(one, next) || one.values.len() + next.values.len() == 2
        };
        let mut pairs: Vec<usize> =
            (0..numbers.len().saturating_sub(1)).filter(belong_together).collect();
        pairs.sort_by_key(|&first| !is_own_line(first));
        let squares = (0..numbers.len())
            .filter(|&index| !owners[index].is_product)
            .map(|index| size(index, index));
        let sizes = pairs.into_iter().map(|first| size(first, first + 1)).chain(squares);
        sizes.filter(|found| !found.size.sides.contains(&0)).collect()
    }
}
