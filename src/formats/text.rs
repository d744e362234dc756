//! Numbered lines, and errors that point into them.

use std::io::{BufReader, Read};

use crate::life::{Error, Result, error, refuse};

/// The most text that one file may hold, after decompression.
pub const MAX_TEXT_BYTES: u64 = 512 << 20;

pub fn decode(bytes: impl Read) -> Result<String> {
    let mut text = String::new();
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes);
    // Given less room than a character needs, the decoder can lose the end of the last one.
    BufReader::new(decoder).take(MAX_TEXT_BYTES + 1).read_to_string(&mut text)?;
    if text.len() as u64 > MAX_TEXT_BYTES {
        refuse!(
            TooLarge,
            "it is too large: it needs more than the 512 MiB of text that a pattern may have"
        );
    }
    Ok(text)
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

    pub fn is_blank(self) -> bool {
        self.trimmed().is_empty()
    }

    pub fn error(self, why: impl std::fmt::Display) -> Error {
        error!(Malformed, "line {}: {why}", self.number)
    }

    /// An error about the character that starts at byte `at`.
    pub fn unexpected(self, at: usize, expected: &str) -> Error {
        let (before, rest) = self.text.split_at(at);
        let found = rest.chars().next().unwrap_or('\n');
        let column = before.chars().count() + 1;
        error!(
            Malformed,
            "line {}, character {column}: found {found:?}, but expected {expected}", self.number
        )
    }
}

/// Lines that end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let pieces =
        text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    pieces.zip(1..).map(|(text, number)| Line { number, text })
}
