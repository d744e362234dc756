//! Works out what the numbers above a list of positions are: a size, a count, or neither.

use super::summary::Summary;
use crate::formats::board::heading::{Heading, HeadingSize, Numbers};
use crate::formats::board::reading::Evidence;
use crate::formats::statements::StatedSize;
use crate::formats::text::Line;
use crate::life::{Error, Result};
use crate::options::file::Order;

/// Cells that are further apart than this have no neighbour in common.
const REACH: u64 = 2;
/// Among this many, the first is hardly ever beyond all the others by chance.
const MANY_POSITIONS: u64 = 50;

/// A universe that holds every position.
#[derive(Clone, Copy)]
pub struct Frame {
    /// These are in the order of each position's numbers.
    pub sides: [u64; 2],
    pub order: Order,
    /// Positions count from this number.
    pub origin: i64,
}

impl Frame {
    /// Fits the positions into a size. If the order of either is left open, its reverse is tried too.
    pub fn of(size: StatedSize, order: Option<Order>, summary: &Summary) -> Option<Self> {
        let [first, second] = size.sides;
        let tries = match (size.order, order) {
            (Some(_), Some(order)) => vec![(order.across_first(size.across_first()), order)],
            (Some(own), None) => vec![([first, second], own), ([second, first], own.reversed())],
            (None, order) => {
                let order = order.unwrap_or(Order::Yx);
                vec![([first, second], order), ([second, first], order)]
            }
        };
        let fit =
            |(sides, order)| Some(Self { sides, order, origin: summary.origin_within(sides)? });
        tries.into_iter().find_map(fit)
    }
}

pub struct Roles<'a> {
    /// This line gives this size.
    pub frame: Option<(Frame, Line<'a>)>,
    pub has_count: bool,
    pub unused: Vec<u64>,
    pub evidence: Evidence,
}

impl<'a> Roles<'a> {
    /// `lookalike` is the line of the heading that could be a position, if there is one. It has to be the size.
    pub fn of(
        heading: &Heading<'a>,
        lookalike: Option<&Numbers<'a>>,
        summary: &Summary,
        order: Option<Order>,
    ) -> Result<Self> {
        let (numbers, count) = (heading.numbers(), summary.count);
        let is_only_a_count =
            numbers.last() == Some(&count) && numbers.len() <= 2 && lookalike.is_none();
        let is_sound = |size: &HeadingSize<'a>| {
            let has_count = size.others.contains(&count);
            let most_others = if size.is_square { 2 } else { 4 };
            let may_have_others = size.others.len()
                <= if has_count { most_others } else { usize::from(!size.is_square) };
            let is_the_lookalike = |line: &Numbers<'a>| {
                line.line.number == size.line.number
                    && (line.values.len() == 2 || (has_count && count > 1))
            };
            let has_a_zero = size.others.contains(&0) && count > 0;
            numbers != [count]
                && may_have_others
                && !has_a_zero
                && lookalike.is_none_or(is_the_lookalike)
        };
        let mut sizes = heading.sizes().into_iter().filter(is_sound);
        match sizes.find_map(|size| Some((Frame::of(size.size, order, summary)?, size))) {
            Some((frame, size)) => {
                let ends_with_lookalike = lookalike
                    .zip(heading.lines.last())
                    .is_some_and(|(one, last)| std::ptr::eq(one, last));
                Ok(Self::of_size(frame, size, ends_with_lookalike, summary))
            }
            None if numbers.is_empty() => Ok(Self::sizeless(Vec::new(), false)),
            None if is_only_a_count => {
                Ok(Self::sizeless(numbers[..numbers.len() - 1].into(), true))
            }
            None => Err(misfit(heading, count)),
        }
    }

    fn sizeless(unused: Vec<u64>, has_count: bool) -> Self {
        let evidence = if has_count { Evidence::Confirmed } else { Evidence::Usual };
        Self { frame: None, has_count, unused, evidence }
    }

    fn of_size(
        frame: Frame,
        size: HeadingSize<'a>,
        could_be_a_position: bool,
        summary: &Summary,
    ) -> Self {
        let count_at = size.others.iter().rposition(|&number| number == summary.count);
        let evidence = match (count_at, size.is_square) {
            (None, _) | (_, true) if could_be_a_position => {
                evidence_of_a_lone_size(frame, &size, summary)
            }
            (Some(_), _) => Evidence::Confirmed,
            (None, true) => Evidence::Weak,
            (None, false) => Evidence::Usual,
        };
        let mut unused = size.others;
        let has_count = count_at.map(|place| unused.remove(place)).is_some();
        Self { frame: Some((frame, size.line)), has_count, unused, evidence }
    }
}

/// Says how well a pair does as a size, when it could as well be the first position.
fn evidence_of_a_lone_size(frame: Frame, size: &HeadingSize<'_>, summary: &Summary) -> Evidence {
    let [first, second] = frame.sides;
    let is_far =
        (0..2).any(|axis| frame.sides[axis].abs_diff(summary.most[axis].unsigned_abs()) > REACH);
    let is_round = first == second || (first.is_multiple_of(5) && second.is_multiple_of(5));
    let is_like_a_size = is_far || is_round || summary.count >= MANY_POSITIONS;
    let fits_plainly = frame.origin == 0 && frame.sides == size.size.sides && !size.is_square;
    match fits_plainly {
        // In a list that runs backwards, the greatest position comes first anyway.
        true if is_like_a_size && !summary.is_descending() => Evidence::Confirmed,
        false if !size.is_square && !is_far && !summary.is_ascending() => Evidence::Weak,
        _ => Evidence::Usual,
    }
}

/// The heading has at least one number. The last of four or more has to be the count.
fn misfit(heading: &Heading<'_>, count: u64) -> Error {
    let numbers = heading.numbers();
    let last = numbers[numbers.len() - 1];
    match heading.sizes().first().filter(|_| numbers.len() < 4 || last == count) {
        Some(HeadingSize { size, line, .. }) => {
            line.error(format!("it gives a size of {size}, but lists cells outside that"))
        }
        None => heading.lines[0].line.error(format!("it counts {last} cells, but lists {count}")),
    }
}
