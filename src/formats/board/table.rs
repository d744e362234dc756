//! Cuts each record of a body into fields.

use std::collections::VecDeque;

use super::body::Body;
use crate::formats::alphabet::EMOJI_STYLE;
use crate::formats::text::{Line, Passage, is_padding};
use crate::life::{Result, Work};

/// A sheet's row takes up to ten times its length while it is split.
const LONGEST_ROW_OF_A_SHEET: usize = 1 << 25;

/// What lies between two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Each character is a cell.
    Packed,
    /// Every second character is a cell, from this one on.
    Alternate(usize),
    /// Each character is a cell, but for spaces and delimiters.
    Loose,
    /// Each word is a cell.
    Words,
    /// Each field is a cell, even an empty one.
    Sheet(char),
    Boxes,
}

impl Spacing {
    pub fn has_empty_fields(self) -> bool {
        matches!(self, Self::Sheet(_) | Self::Boxes)
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub body: Body<'a>,
    pub spacing: Spacing,
}

pub type Fields<'f, 's> = &'f mut dyn Iterator<Item = &'s str>;

impl<'a> Table<'a> {
    /// Visits each record for as long as `visit` says true. A blank field is empty.
    pub fn visit(
        self,
        work: &Work,
        mut visit: impl for<'s> FnMut(Line<'a>, Fields<'_, 's>) -> Result<bool>,
    ) -> Result<()> {
        let mut sheet = None;
        let text = self.body.text;
        for line in self.body.records() {
            work.report(text.offset_of(line.text) as u64, text.text.len() as u64)?;
            let characters = || {
                let kept = line.text.char_indices().filter(|&(_, c)| c != EMOJI_STYLE);
                kept.map(
                    |(at, c)| {
                        if c.is_whitespace() { "" } else { &line.text[at..at + c.len_utf8()] }
                    },
                )
            };
            let goes_on = match self.spacing {
                Spacing::Packed => visit(line, &mut characters()),
                Spacing::Alternate(first) => visit(line, &mut characters().skip(first).step_by(2)),
                Spacing::Loose => visit(line, &mut line.text.matches(|c| !is_padding(c))),
                Spacing::Words => visit(line, &mut line.words().map(unquoted)),
                Spacing::Boxes => {
                    let boxes = line.trimmed().split_terminator(']');
                    visit(
                        line,
                        &mut boxes.map(|cell| cell.trim_start().trim_start_matches('[').trim()),
                    )
                }
                Spacing::Sheet(_) if line.text.trim_matches(' ').is_empty() => {
                    visit(line, &mut None.into_iter())
                }
                Spacing::Sheet(delimiter) => {
                    let sheet = sheet.get_or_insert_with(|| Sheet::new(delimiter));
                    visit(line, &mut sheet.split(line)?.iter().map(unquoted))
                }
            };
            if !goes_on? {
                break;
            }
        }
        Ok(())
    }

    /// Gives the text of a line from its field number `index` on.
    pub fn at_field(self, line: Line<'a>, index: usize, field: &str) -> &'a str {
        let start = match self.spacing {
            Spacing::Sheet(delimiter) => line.text.split(delimiter).nth(index).unwrap_or(line.text),
            _ => field,
        };
        &line.text[Passage::whole(line.text).offset_of(start)..]
    }
}

/// The `csv` crate's reader, which is fed one record at a time.
struct Sheet {
    reader: csv::Reader<VecDeque<u8>>,
    fields: csv::StringRecord,
}

impl Sheet {
    fn new(delimiter: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter as u8);
        Self { reader: builder.from_reader(VecDeque::new()), fields: csv::StringRecord::new() }
    }

    fn split(&mut self, record: Line<'_>) -> Result<&csv::StringRecord> {
        if record.text.len() > LONGEST_ROW_OF_A_SHEET {
            return Err(record.error("a row of a sheet may take up to 32 MiB"));
        }
        // A record in brackets may run over several lines.
        let on_one_line = |byte: u8| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte };
        self.reader.get_mut().extend(record.text.bytes().map(on_one_line).chain([b'\n']));
        self.reader.read_record(&mut self.fields).map_err(|why| record.error(why))?;
        match self.reader.is_done() || self.fields.as_slice().contains('\n') {
            true => Err(record.error("a quote is never closed")),
            false => Ok(&self.fields),
        }
    }
}

fn unquoted(field: &str) -> &str {
    if matches!(field.as_bytes(), [b'!'..=b'~']) {
        return field;
    }
    let field = field.trim();
    let within = |quote: char| field.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or(within('\'')).map_or(field, str::trim)
}
