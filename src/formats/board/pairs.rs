//! Lists of the live cells' positions.

use super::NO_LIFE;
use crate::formats::PatternFile;
use crate::formats::binary_grid::is_padding;
use crate::formats::text::Line;
use crate::life::{PatternBuilder, Result, Size, Work};

pub const AS_CELLS: &str = "its rows of two numbers were read as cells, and not as positions";
pub const AS_X_AND_Y: &str = "its pairs of numbers were read as x and y";

/// A size, a number of steps and a count.
const MOST_LEADING_NUMBERS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Order {
    AcrossFirst,
    DownFirst,
}

fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    let is_separator = |symbol: char| is_padding(symbol) || "()[]".contains(symbol);
    line.text.split(is_separator).filter(|word| !word.is_empty())
}

/// For a header such as `x,y` or `row col`.
pub(super) fn order_named_by(line: Line<'_>) -> Option<Order> {
    let names: Vec<String> = words(line).take(3).map(str::to_ascii_lowercase).collect();
    let is_across = |name: &str| ["x", "j", "c", "col", "column"].contains(&name);
    let is_down = |name: &str| ["y", "i", "r", "row"].contains(&name);
    match &names[..] {
        [first, second] if is_across(first) && is_down(second) => Some(Order::AcrossFirst),
        [first, second] if is_down(first) && is_across(second) => Some(Order::DownFirst),
        _ => None,
    }
}

/// NumPy and spreadsheets write 3 as 3.0 or 3e+00.
fn whole_number(word: &str) -> Option<i64> {
    let decimal = || word.parse().ok().filter(|number: &f64| number.fract() == 0.0);
    word.parse().ok().or_else(|| decimal().map(|number| number as i64))
}

fn numbers_in(line: Line<'_>) -> Option<Vec<i64>> {
    words(line).take(MOST_LEADING_NUMBERS + 1).map(whole_number).collect()
}

fn is_filled(line: &Line<'_>) -> bool {
    words(*line).next().is_some()
}

fn pair_in(line: Line<'_>) -> Option<[i64; 2]> {
    numbers_in(line)?.try_into().ok()
}

/// Whether most of it is pairs, so that whatever else it holds is a heading or a mistake.
pub(super) fn is_list(rows: &[Line<'_>]) -> bool {
    let filled = || rows.iter().copied().filter(is_filled);
    let is_pair = |line: Line<'_>| pair_in(line).is_some();
    let pairs = filled().filter(|&line| is_pair(line)).count();
    // A lone number is a heading only above a pair. Elsewhere it may be a row, such as 101.
    let is_heading = |&(index, line): &(usize, Line<'_>)| {
        numbers_in(line).is_some_and(|numbers| numbers.len() == 1)
            && filled().skip(index).any(is_pair)
    };
    let headings = filled().take(MOST_LEADING_NUMBERS).enumerate().filter(is_heading).count();
    filled().next().and_then(order_named_by).is_some() || 2 * pairs > filled().count() - headings
}

pub(super) fn read(rows: &[Line<'_>], mut file: PatternFile, work: &Work) -> Result<PatternFile> {
    let filled: Vec<Line<'_>> = rows.iter().copied().filter(is_filled).collect();
    let (first, named) = (filled[0], order_named_by(filled[0]));
    // The heading ends with the last of the first few lines that is not a pair.
    let is_heading = |line: &Line<'_>| numbers_in(*line).is_some_and(|numbers| numbers.len() != 2);
    let heading = match named {
        Some(_) => 1,
        None => filled
            .iter()
            .take(MOST_LEADING_NUMBERS)
            .rposition(is_heading)
            .map_or(0, |last| last + 1),
    };
    let mut leading: Vec<i64> =
        filled[..heading].iter().copied().filter_map(numbers_in).flatten().collect();
    let pair = |(index, &line): (usize, &Line<'_>)| {
        work.report(index as u64, filled.len() as u64)?;
        pair_in(line)
            .ok_or_else(|| line.error("a list of positions has two whole numbers on each line"))
    };
    let mut pairs: Vec<[i64; 2]> =
        filled[heading..].iter().enumerate().map(pair).collect::<Result<_>>()?;
    if heading == 0 && pairs.len() > 1 && fit_within(&pairs[1..], pairs[0], 0) {
        leading = pairs.remove(0).into();
    }
    let count = pairs.len() as i64;
    file.notices.extend((count == 0).then(|| NO_LIFE.into()));
    let sides = match leading[..] {
        [] => None,
        [only] if only == count => None,
        [side] => Some([side; 2]),
        [rows, columns] | [rows, columns, _] => Some([rows, columns]),
        [rows, columns, _, stated] if stated == count => Some([rows, columns]),
        [.., stated] => {
            return Err(first.error(format!("it counts {stated} cells, but lists {count}")));
        }
    };
    if let Some(sides) = sides {
        return read_under_size(first, sides, &pairs, file);
    }
    file.notices.extend(named.is_none().then(|| AS_X_AND_Y.into()));
    file.with_cells(cells_at(&pairs, named.unwrap_or(Order::AcrossFirst), 0))
}

/// Whether all lie within `sides`, when they are counted from `first`.
fn fit_within(pairs: &[[i64; 2]], sides: [i64; 2], first: i64) -> bool {
    let fits = |position: i64, side: i64| position >= first && position - first < side;
    pairs.iter().all(|&[one, other]| fits(one, sides[0]) && fits(other, sides[1]))
}

fn read_under_size(
    heading: Line<'_>,
    [one, other]: [i64; 2],
    pairs: &[[i64; 2]],
    mut file: PatternFile,
) -> Result<PatternFile> {
    let readings = [([one, other], 0), ([one, other], 1), ([other, one], 0), ([other, one], 1)];
    let fits =
        |&(sides, first): &([i64; 2], i64)| one.min(other) > 0 && fit_within(pairs, sides, first);
    let ([rows, columns], first) = readings.into_iter().find(fits).ok_or_else(|| {
        heading.error(format!("it gives a size of {one} by {other}, but lists cells outside that"))
    })?;
    file.notices.push(format!(
        "it was read as {rows} rows of {columns} cells, and its pairs as row and column, from {first}"
    ));
    let size = Size::checked(columns as u128, rows as u128)?;
    file.with_whole_grid(cells_at(pairs, Order::DownFirst, first), size)
}

fn cells_at(pairs: &[[i64; 2]], order: Order, first: i64) -> PatternBuilder {
    let mut cells = PatternBuilder::default();
    for &[one, other] in pairs {
        let (x, y) = match order {
            Order::AcrossFirst => (one, other),
            Order::DownFirst => (other, one),
        };
        cells.add_run((x - first).into(), (y - first).into(), 1);
    }
    cells
}
