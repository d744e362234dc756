//! Cuts a body into records. A record is a row, or some positions.

use std::iter::once;

use super::kinds::{CellMarks, without_note};
use crate::formats::alphabet::Symbol;
use crate::formats::text::{DELIMITERS, Line, Passage};
use crate::life::Result;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const BARS: [char; 3] = ['|', '│', '║'];
/// The form of a body is judged by this many records, and then checked against all of them.
pub const SAMPLE: usize = 1000;

type Records<'a> = Box<dyn Iterator<Item = Line<'a>> + 'a>;

/// What lies round each record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrapping {
    None,
    /// Each row lies between bars, and lines such as `+---+` are drawn between them.
    Frame,
    /// Each record is an innermost pair of brackets, as in the source of a program.
    Brackets,
}

#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub text: Passage<'a>,
    pub wrapping: Wrapping,
    pub marks: CellMarks,
}

fn unframed(text: &str) -> Option<&str> {
    text.trim().strip_prefix(BARS)?.strip_suffix(BARS)
}

fn is_part_of_a_frame(text: &str) -> bool {
    let is_stroke = |c: char| "+-=_:| ".contains(c) || ('─'..='╬').contains(&c);
    let is_under_a_header =
        text.contains("--|") && unframed(text).is_some_and(|row| row.contains('|'));
    text.trim().chars().all(is_stroke) && (unframed(text).is_none() || is_under_a_header)
}

/// Says whether each cell has its own brackets, as in `[ ][X][ ]`.
fn is_boxed(text: &str) -> bool {
    let is_box =
        |part: &str| part.trim().strip_prefix('[').is_some_and(|cell| cell.chars().count() <= 1);
    let mut boxes = text.trim().split_terminator(']');
    boxes.clone().nth(1).is_some() && boxes.all(is_box)
}

impl<'a> Body<'a> {
    pub fn new(text: Passage<'a>, marks: CellMarks) -> Self {
        let bare = Self { text, wrapping: Wrapping::None, marks };
        let sample: Vec<&str> = bare.filled().take(SAMPLE).map(|line| line.text).collect();
        let opens_a_list = |first: &&str| {
            let value = first.rsplit('=').next().unwrap_or(first).trim_start();
            let has_an_opener = value.starts_with(OPENERS)
                || value.trim_end().ends_with(OPENERS)
                || value.contains("([");
            has_an_opener && !is_boxed(value)
        };
        let is_framed = sample.iter().any(|line| unframed(line).is_some())
            && sample.iter().all(|line| unframed(line).is_some() || is_part_of_a_frame(line));
        let wrapping = match sample.first() {
            Some(first) if opens_a_list(first) && text.text.contains(CLOSERS) => Wrapping::Brackets,
            _ if is_framed => Wrapping::Frame,
            _ => Wrapping::None,
        };
        Self { wrapping, ..bare }
    }

    pub fn records(self) -> Records<'a> {
        let lines =
            self.text.lines().filter(move |&line| !self.marks.skips(line)).map(without_note);
        match self.wrapping {
            Wrapping::None => Box::new(lines),
            Wrapping::Frame => Box::new(
                (lines.filter(|line| !is_part_of_a_frame(line.text)))
                    .map(|line| Line { text: unframed(line.text).unwrap_or(line.text), ..line }),
            ),
            Wrapping::Brackets => Box::new(
                self.pieces()
                    .filter(|piece| piece.is_innermost())
                    .flat_map(|piece| strings_or_whole(piece.line)),
            ),
        }
    }

    pub fn filled(self) -> impl Iterator<Item = Line<'a>> {
        self.records().filter(|line| line.has_words())
    }

    /// Gives the records before `line`, and the lines from it on.
    pub fn split_at(self, line: Line<'a>) -> (Self, Passage<'a>) {
        let whole_line = self.text.lines().find(|own| own.number == line.number);
        let (text, rest) = self.text.split_at(whole_line);
        (Self { text, ..self }, rest)
    }

    /// Gives what lies between each bracket and the next.
    fn pieces(self) -> impl Iterator<Item = Piece<'a>> {
        let first = self.text.lines().find(|&line| line.has_words() && !self.marks.skips(line));
        // A declaration such as `int board[3][3] =` has brackets of its own.
        let value = first.and_then(|line| line.text.rsplit('=').next()).unwrap_or(self.text.text);
        let text = &self.text.text[self.text.offset_of(value)..];
        let (mut number, mut before) = (first.map_or(1, |line| line.number), None);
        text.split_inclusive(is_bracket).map(move |part| {
            let after = part.chars().next_back().filter(|&c| is_bracket(c));
            let line = Line { number, text: part.trim_end_matches(is_bracket) };
            number += part.matches('\n').count();
            Piece { line, before: std::mem::replace(&mut before, after), after }
        })
    }

    /// Refuses brackets that do not hold exactly one list of records.
    pub fn check_brackets(self) -> Result<()> {
        let (mut depth, mut has_ended, mut last) = (0i64, false, None);
        for piece in self.pieces().take_while(|_| self.wrapping == Wrapping::Brackets) {
            let is_number = |word: &str| word.parse::<f64>().is_ok();
            if piece.is_innermost() && has_ended {
                return Err(piece.line.error("a second board starts here"));
            } else if !piece.is_innermost() && piece.line.words().any(is_number) {
                return Err(piece.line.error("a number stands outside the brackets of any row"));
            }
            let [before, after] =
                [piece.before, piece.after].map(|c| c.is_some_and(|c| CLOSERS.contains(&c)));
            has_ended |= before && after;
            depth += if after { -1 } else { piece.after.is_some().into() };
            last = Some(piece.line);
        }
        last.filter(|_| depth > 0)
            .map_or(Ok(()), |line| Err(line.error("a bracket is never closed")))
    }

    /// Gives the delimiter of a sheet.
    pub fn delimiter(self) -> Option<char> {
        let bar = (self.wrapping == Wrapping::Frame).then_some('|');
        let is_used = |&delimiter: &char| {
            let has = |line: Line<'_>| line.trimmed().contains(delimiter);
            let has_empty_fields = |line: Line<'_>| delimiter == '\t' && line.text.contains("\t\t");
            self.records().take(SAMPLE).any(|line| has(line) || has_empty_fields(line))
        };
        bar.into_iter().chain(DELIMITERS).find(is_used)
    }

    pub fn is_boxed(self) -> bool {
        self.filled().next().is_some_and(|line| is_boxed(line.text))
    }
}

fn is_bracket(character: char) -> bool {
    OPENERS.contains(&character) || CLOSERS.contains(&character)
}

/// The text between two brackets.
#[derive(Clone, Copy)]
struct Piece<'a> {
    line: Line<'a>,
    before: Option<char>,
    after: Option<char>,
}

impl Piece<'_> {
    fn is_innermost(self) -> bool {
        self.before.is_some_and(|c| OPENERS.contains(&c))
            && self.after.is_some_and(|c| CLOSERS.contains(&c))
    }
}

/// A list such as `['.O.', '..O']` has a record in each string.
fn strings_or_whole(list: Line<'_>) -> Records<'_> {
    let strings = list.text.split(['"', '\'']).skip(1).step_by(2);
    match strings.clone().any(|text| {
        text.chars().nth(1).is_some()
            && !matches!(Symbol::parse(text), Some(Symbol::Number(0.0 | 1.0)))
    }) {
        true => Box::new(strings.map(move |text| Line { text, ..list })),
        false => Box::new(once(Line { text: list.trimmed(), ..list })),
    }
}
