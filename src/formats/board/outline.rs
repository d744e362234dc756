//! The places at which a text could be cut into a preamble, a body and a trailer.

use super::body::Body;
use super::columns::Columns;
use super::heading::Heading;
use super::kinds::{CellMarks, Kind, MARKS};
use crate::formats::alphabet::Symbol;
use crate::formats::text::{Line, Passage};
use crate::life::{Result, refuse};

const MOST_PREAMBLE_LINES: usize = 100_000;

#[derive(Clone)]
pub struct Outline<'a> {
    pub heading: Heading<'a>,
    /// A line of the preamble names these.
    pub columns: Option<Columns>,
    pub body: Body<'a>,
    /// This starts with the first line of words below the body.
    pub trailer: Passage<'a>,
}

impl<'a> Outline<'a> {
    /// Gives the outline of a text that is all body.
    pub fn of_body(text: Passage<'a>, columns: Option<Columns>) -> Self {
        let (body, trailer) = text.split_at(None);
        Self {
            heading: Heading::default(),
            columns,
            body: Body::new(body, CellMarks(&MARKS)),
            trailer,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_none() && self.body.records().all(Line::is_blank)
    }
}

/// Gives an outline for each line that could be the first of the body, from the top. There is at least one.
pub fn outlines(text: Passage<'_>, marks: CellMarks) -> Result<Vec<Outline<'_>>> {
    let mut outlines: Vec<Outline<'_>> = Vec::new();
    let mut heading = Heading::default();
    let (mut columns, mut previous, mut banner) = (None, None, None);
    let mut lines = text.lines().filter(|line| line.has_words()).peekable();
    for _ in 0..MOST_PREAMBLE_LINES {
        let line = lines.next();
        let neighbours = [previous, lines.peek().copied()];
        if let Some(named) = line.and_then(Columns::named_by) {
            columns = Some(named);
        } else if line.is_some_and(|line| is_banner(line, neighbours, banner, marks)) {
            banner = line.map(Line::trimmed);
        } else if line
            .is_none_or(|line| is_entry(line, columns) || marks.kind_of(line) == Kind::Data)
        {
            let rest = previous.map_or(text, |previous| text.after(previous));
            // A body that starts within the last one ends where that did, which saves going through it again.
            let last =
                outlines.last().filter(|last| line.is_some_and(|line| last.body.text.holds(line)));
            let end = last.map_or_else(
                || end_of_body(rest, columns, marks),
                |last| last.trailer.lines().next(),
            );
            let (body, trailer) = rest.split_at(end);
            outlines.push(Outline {
                heading: heading.clone(),
                columns,
                body: Body::new(body, marks),
                trailer,
            });
            if !line.is_some_and(|line| !is_entry(line, columns) && heading.add(line)) {
                return Ok(outlines);
            }
        }
        previous = line;
    }
    refuse!(
        TooLarge,
        "it is too large: it has more than {MOST_PREAMBLE_LINES} lines of words above any cells"
    )
}

/// Says whether a line of nothing but marks belongs to the comments beside it.
/// It does if it opens them, closes them as they were `opened`, or is too short for the rows below.
fn is_banner(
    line: Line<'_>,
    neighbours: [Option<Line<'_>>; 2],
    opened: Option<&str>,
    marks: CellMarks,
) -> bool {
    let text = line.trimmed();
    let Some(mark) = MARKS.into_iter().find(|&mark| text.chars().all(|c| c == mark)) else {
        return false;
    };
    let is_comment = |other: Line<'_>| other.trimmed().starts_with(mark) && marks.skips(other);
    let [follows_comment, leads_comment] = neighbours.map(|other| other.is_some_and(is_comment));
    let is_untrimmed_row = |row: Line<'_>| {
        row.length() > 1 && row.trimmed().ends_with(|c| Symbol::of(c).is_always_dead())
    };
    let is_too_short = text.len() == 1 && neighbours[1].is_some_and(is_untrimmed_row);
    leads_comment || (follows_comment && (opened == Some(text) || is_too_short))
}

fn is_entry(line: Line<'_>, columns: Option<Columns>) -> bool {
    columns.is_some_and(|columns| columns.could_have(line)) && !line.trimmed().starts_with("# ")
}

/// Gives the first line of words, or the title of the next board.
fn end_of_body(rest: Passage<'_>, columns: Option<Columns>, marks: CellMarks) -> Option<Line<'_>> {
    rest.lines().find(|&line| match marks.kind_of(line) {
        Kind::Words => !is_entry(line, columns),
        kind => matches!(kind, Kind::Time { .. }),
    })
}
