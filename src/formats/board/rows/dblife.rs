//! Rows of dots and `O`s with run counts, such as `3.2O`, as David Bell's dblife writes them.

use crate::formats::board::outline::Outline;
use crate::formats::board::reading::{Evidence, Known, Reading};
use crate::formats::interpretation::Choice;
use crate::formats::plaintext::{is_picture_character, read_row};
use crate::life::{PatternBuilder, Result};
use crate::options::FileOptions;
use crate::options::file::Format;

/// Gives `None` unless the body has counts. Rows that are known to be whole never do.
pub fn reading<'a>(outline: &Outline<'a>, known: Known<'a>) -> Option<Result<Reading<'a>>> {
    let body = outline.body;
    let has =
        |is_wanted: fn(char) -> bool| body.records().any(|line| line.text.contains(is_wanted));
    let starts_with_cells = body.filled().next()?.text.contains(['.', '*', 'O', 'o']);
    let is_free = !known.is_whole && outline.heading.is_empty();
    let has_counts = (is_free && starts_with_cells && known.options.file.live.is_none())
        && has(|c| matches!(c, '1'..='9'))
        && !has(|c| !c.is_ascii_digit() && !is_picture_character(c))
        && has(|c| matches!(c, '2'..='9' | '.'))
        && has(|c| "*Oo".contains(c));
    let cells = move || {
        let mut cells = PatternBuilder::default();
        for (y, line) in (0..).zip(body.records()) {
            known.options.reached(line.text, body.text)?;
            read_row(line, 0, y, &mut cells)?;
        }
        Ok(cells)
    };
    let options = FileOptions { format: Some(Format::Rows), ..FileOptions::default() };
    has_counts.then(|| {
        cells().map(|_| Reading {
            evidence: Evidence::Usual,
            choice: Choice { summary: "rows with run counts".into(), options },
            universe: None,
            unused_numbers: Vec::new(),
            left_out: None,
            is_standard: true,
            cells: Box::new(cells),
        })
    })
}
