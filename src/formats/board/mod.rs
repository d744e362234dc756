//! Boards that people and other programs write. They share one grammar:
//!
//! ```text
//! board    = preamble, body, trailer
//! preamble = remarks, and a heading of numbers: a size, a count, steps
//! body     = rows of cells, or positions
//! trailer  = remarks, and whatever follows a board that is complete
//! ```
//!
//! A text is read in four steps:
//!
//! 1. [`outline`] finds each line at which the body could start.
//! 2. [`remarks`] takes in what the lines of words state, such as the rule.
//! 3. [`rows`] and [`positions`] each read every outline, and check it against its heading.
//! 4. [`choosing`] opens the best reading. If others are as good and give other cells, the user has to choose.

mod body;
mod candidates;
mod choosing;
pub mod columns;
mod heading;
mod kinds;
mod marks;
mod outline;
mod positions;
mod reading;
mod remarks;
mod rows;
mod table;

use self::candidates::candidates;
use self::choosing::choose;
use self::columns::Columns;
use self::outline::{Outline, outlines};
use self::reading::{Known, is_misreading};
use self::remarks::{Remarks, clause_on_the_rule};
use super::interpretation::{Bearing, OF_LISTS, OF_TEXT};
use super::statements::Statements;
use super::text::{Passage, is_padding};
use super::{PatternFile, ReadOptions};
use crate::life::Result;

pub(super) fn read(text: Passage<'_>, options: &ReadOptions) -> Result<PatternFile> {
    let is_plaintext = marks::is_plaintext(text);
    let outlines = outlines(text, marks::cell_marks(text, is_plaintext))?;
    let remarks = Remarks::of(text, &outlines, options)?;
    if outlines[0].is_empty() {
        return Err(remarks.lack_of_a_pattern());
    }
    let known = Known {
        statements: &remarks.statements,
        options,
        is_whole: remarks.has_generation_title,
        is_plaintext,
        is_json: false,
    };
    let clauses = remarks.clause() + &clause_on_the_rule(known);
    read_outlines(outlines, known, &clauses, OF_TEXT)
}

/// Reads a list from JSON, which has been written out with one entry on each line.
/// `clause` tells the user where in the JSON it was.
pub(super) fn read_list(
    list: &str,
    columns: Option<Columns>,
    statements: &Statements,
    clause: &str,
    options: &ReadOptions,
) -> Result<PatternFile> {
    let known = Known { statements, options, is_whole: true, is_plaintext: false, is_json: true };
    let outline = Outline::of_body(Passage::whole(list), columns);
    let clauses = clause.to_owned() + &clause_on_the_rule(known);
    read_outlines(vec![outline], known, &clauses, OF_LISTS)
}

/// An error that other options might mend blames those of `bearing`.
fn read_outlines<'a>(
    outlines: Vec<Outline<'a>>,
    known: Known<'a>,
    clauses: &str,
    bearing: Bearing,
) -> Result<PatternFile> {
    let file = candidates(outlines, known).and_then(|found| choose(found, known, clauses, bearing));
    file.map_err(|why| if is_misreading(&why) { why.blaming(bearing) } else { why })
}

/// Counts the cells of a line that has only 0s and 1s, so that a prompt knows when it has enough.
pub fn count_digits(line: &str) -> Option<u64> {
    let mut digits = line.chars().filter(|&character| !is_padding(character));
    digits.try_fold(0, |count, digit| matches!(digit, '0' | '1').then_some(count + 1))
}
