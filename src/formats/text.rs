//! Numbered lines, and errors that point into them.

use std::io::{BufReader, Read};

use crate::life::{Error, Result, error, refuse};

/// The most that one pattern file may hold, after decompression.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

pub fn read_whole(bytes: impl Read) -> Result<Vec<u8>> {
    let mut whole = Vec::new();
    if bytes.take(MAX_FILE_BYTES + 1).read_to_end(&mut whole)? as u64 > MAX_FILE_BYTES {
        refuse!(TooLarge, "it is too large: it has more than the 512 MiB that a pattern may have");
    }
    Ok(whole)
}

pub fn decode(bytes: impl Read) -> Result<String> {
    let mut text = String::new();
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes);
    // Given less room than a character needs, the decoder can lose the end of the last one.
    BufReader::new(decoder).take(MAX_FILE_BYTES + 1).read_to_string(&mut text)?;
    if text.len() as u64 > MAX_FILE_BYTES {
        refuse!(
            TooLarge,
            "it is too large: it needs more than the 512 MiB of text that a pattern may have"
        );
    }
    Ok(text)
}

/// Spreadsheets put these between columns. One that comes earlier may have a later one in its fields.
pub const DELIMITERS: [char; 3] = ['\t', ';', ','];

pub fn is_padding(character: char) -> bool {
    matches!(character, '"' | ';' | ',') || character.is_whitespace()
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn trimmed(self) -> &'a str {
        self.text.trim()
    }

    /// Counts its characters, without the spaces round them.
    pub fn length(self) -> usize {
        self.trimmed().chars().count()
    }

    pub fn is_fence(self) -> bool {
        self.trimmed().starts_with("```")
    }

    pub fn is_blank(self) -> bool {
        self.trimmed().is_empty()
    }

    /// Gives what lies between spaces, delimiters and quotes.
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text.split(is_padding).filter(|word| !word.is_empty())
    }

    /// A sheet's empty row has none, though it is not blank.
    pub fn has_words(self) -> bool {
        self.words().next().is_some()
    }

    pub fn error(self, why: impl std::fmt::Display) -> Error {
        error!(Malformed, "line {}: {why}", self.number)
    }

    /// An error about `part`, which is a slice of its text.
    pub fn error_at(self, part: &str, why: impl std::fmt::Display) -> Error {
        let before = &self.text[..Passage::whole(self.text).offset_of(part)];
        error!(Malformed, "line {}, character {}: {why}", self.number, before.chars().count() + 1)
    }

    /// An error about the character that starts at byte `at`.
    pub fn unexpected(self, at: usize, expected: &str) -> Error {
        let rest = &self.text[at..];
        let found = rest.chars().next().unwrap_or('\n');
        self.error_at(rest, format!("found {found:?}, but expected {expected}"))
    }
}

/// Whole lines of a file, which keep their numbers.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    first_line: usize,
}

impl<'a> Passage<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, first_line: 1 }
    }

    /// Lines end in LF, CRLF or CR.
    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let pieces = self.text.split_terminator('\n');
        let pieces = pieces.flat_map(|line| line.trim_end_matches('\r').split('\r'));
        pieces.zip(self.first_line..).map(|(text, number)| Line { number, text })
    }

    pub fn filled_lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.lines().filter(|line| !line.is_blank())
    }

    /// Counts the bytes before `part`, which is a slice of its text.
    pub fn offset_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn holds(self, line: Line<'_>) -> bool {
        self.text.as_bytes().as_ptr_range().contains(&line.text.as_ptr())
    }

    /// Gives the lines before `line`, and the rest. With no line, the rest is empty.
    pub fn split_at(self, line: Option<Line<'a>>) -> (Self, Self) {
        let offset = line.map_or(self.text.len(), |line| self.offset_of(line.text));
        let (before, rest) = self.text.split_at(offset);
        let first_line = line.map_or(self.first_line, |line| line.number);
        (Self { text: before, ..self }, Self { text: rest, first_line })
    }

    pub fn after(self, line: Line<'a>) -> Self {
        self.split_at(Some(line)).1.skipping(1)
    }

    pub fn skipping(self, lines: usize) -> Self {
        self.split_at(self.lines().nth(lines)).1
    }
}
