//! Gathers every reading of every outline.

use super::body::SAMPLE;
use super::kinds::Kind;
use super::outline::Outline;
use super::reading::{Evidence, Known, Reading, is_misreading};
use super::{positions, rows};
use crate::life::{ErrorKind, Result, refuse};
use crate::options::file::Format;

/// A reading, with the outline that it is of.
pub struct Candidate<'a> {
    pub reading: Reading<'a>,
    pub outline: Outline<'a>,
    /// The trailer has lines that could be cells.
    pub has_later_board: bool,
}

impl Candidate<'_> {
    pub fn accounts_for_every_line(&self) -> bool {
        !self.has_later_board && self.reading.left_out.is_none()
    }
}

/// Gives at least one candidate, or else the error of the likeliest outline.
pub fn candidates<'a>(outlines: Vec<Outline<'a>>, known: Known<'a>) -> Result<Vec<Candidate<'a>>> {
    let mut found = Vec::new();
    let mut likeliest_error = None;
    for outline in outlines.iter().filter(|outline| suits_the_format(outline, known)) {
        match candidates_of(outline, known) {
            Ok(candidates) => found.extend(candidates),
            Err(why) if why.kind() == ErrorKind::TooLarge && found.is_empty() => return Err(why),
            Err(why) if why.kind() == ErrorKind::Cancelled => return Err(why),
            Err(why) if likeliest_error.is_none() || has_credible_heading(outline) => {
                likeliest_error = Some(why);
            }
            Err(_) => {}
        }
        let cannot_be_beaten = |found: &Candidate<'_>| {
            found.reading.evidence == Evidence::Plain && found.accounts_for_every_line()
        };
        if found.iter().any(cannot_be_beaten) {
            break;
        }
    }
    match likeliest_error {
        _ if !found.is_empty() => Ok(found),
        Some(why) => Err(why),
        None => refuse!(Malformed, "line 1: it gives no size"),
    }
}

fn suits_the_format(outline: &Outline<'_>, known: Known<'_>) -> bool {
    match known.format() {
        Some(Format::Digits) => outline.heading.is_empty(),
        Some(format) if format.is_sized() && !known.is_json => outline.heading.has_numbers(),
        _ => true,
    }
}

/// Says whether a heading is so unlike the body that an error below it is the real one.
pub fn has_credible_heading(outline: &Outline<'_>) -> bool {
    let heading = &outline.heading;
    let Some(last) = heading.lines.last().filter(|_| heading.titles.is_empty()) else {
        return false;
    };
    if positions::is_plainly_a_list(outline.body) {
        return !last.has_fields(2);
    }
    let is_row_of_numbers = |fields: usize| fields > 2 && last.has_fields(fields);
    let fields = outline.body.filled().next().map(|row| row.words().count());
    last.line.text.contains(|c| matches!(c, '2'..='9'))
        && fields.is_some_and(|n| !is_row_of_numbers(n))
}

fn candidates_of<'a>(outline: &Outline<'a>, known: Known<'a>) -> Result<Vec<Candidate<'a>>> {
    let mut readings = readings_of(outline, known)?;
    let Outline { body, trailer, .. } = *outline;
    let has_later_board = body.marks.finds_data_in(trailer);
    // More cells may follow only under a title of their own, or after a board that is known to be complete.
    let is_title = |line| matches!(body.marks.kind_of(line), Kind::Time { .. });
    if has_later_board && !trailer.filled_lines().take(4).any(is_title) {
        readings.retain(|reading| reading.evidence == Evidence::Confirmed);
    }
    if let Some(words) = trailer.lines().next().filter(|_| readings.is_empty()) {
        return Err(words.error("it has words between the rows of its board"));
    }
    let candidate = |reading| Candidate { reading, outline: outline.clone(), has_later_board };
    Ok(readings.into_iter().map(candidate).collect())
}

/// Gives at least one reading, or the reason why there is none.
fn readings_of<'a>(outline: &Outline<'a>, known: Known<'a>) -> Result<Vec<Reading<'a>>> {
    outline.body.check_brackets()?;
    let (as_rows, as_positions) =
        (|| rows::readings(outline, known), || positions::readings(outline, known));
    match known.format() {
        Some(format) if format.is_rows() => return as_rows(),
        Some(format) if format.is_positions() => return as_positions(),
        _ if positions::are_certain(outline, known) => return as_positions(),
        _ => {}
    }
    let has_a_zero =
        || outline.body.filled().take(SAMPLE).any(|line| line.words().any(|word| word == "0"));
    match (as_rows(), as_positions()) {
        (_, Ok(positions)) if known.options.file.order.is_some() => Ok(positions),
        (Ok(rows), Ok(positions)) => Ok(rows.into_iter().chain(positions).collect()),
        (_, Err(why)) if !is_misreading(&why) => Err(why),
        // Rows with a slip in them can pass for a list, so one that is only possible does not stand in.
        (Err(why), Ok(positions)) if positions[0].evidence == Evidence::Weak && has_a_zero() => {
            Err(why)
        }
        (Err(_), Ok(positions)) => Ok(positions),
        (rows, Err(_)) => rows,
    }
}
