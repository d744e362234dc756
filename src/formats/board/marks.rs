//! Decides whether `#`, `!` and `%` are cells in a text, or only ever start its comments.

use super::heading::Numbers;
use super::kinds::{CellMarks, Kind, MARKS, could_be_cells, has_more_than};
use crate::formats::text::{Line, Passage};

/// A `.cells` file starts with a comment after `!`. So does a board whose live cells are `!`.
pub fn is_plaintext(text: Passage<'_>) -> bool {
    let first = text.filled_lines().next();
    let Some(first) = first.filter(|line| line.trimmed().starts_with('!')) else { return false };
    let has_it_as_a_cell = |line: Line<'_>| line.text.contains('!') && !CellMarks(&[]).skips(line);
    let is_a_row = could_be_cells(first)
        && (first.text.contains('.') || text.filled_lines().any(has_it_as_a_cell));
    !is_a_row
}

/// A line that starts with a mark and has no words is a row. The exception is where the other rows
/// have two symbols of their own, and no such line is like them.
pub fn cell_marks(text: Passage<'_>, is_plaintext: bool) -> CellMarks {
    let marks = CellMarks(if is_plaintext { &['#', '%'] } else { &MARKS });
    let is_marked = |line: Line<'_>| line.trimmed().starts_with(marks.0);
    let doubtful = || text.filled_lines().filter(|&line| is_marked(line) && could_be_cells(line));
    let is_other_row = |&line: &Line<'_>| !is_marked(line) && marks.kind_of(line) == Kind::Data;
    let others = || text.filled_lines().filter(is_other_row);
    if doubtful().next().is_none() || others().any(|row| row.text.contains(marks.0)) {
        return marks;
    }
    let heading = others().take(2).take_while(|&line| Numbers::of(line).is_some()).count();
    let symbols = others().skip(heading).flat_map(|row| row.words().flat_map(str::chars));
    let row_length = others().last().map(Line::length);
    let is_like_a_row = |line: Line<'_>| {
        Some(line.length()) == row_length && has_more_than(1, line.trimmed().chars())
    };
    if has_more_than(1, symbols) && !doubtful().any(is_like_a_row) { CellMarks(&[]) } else { marks }
}
