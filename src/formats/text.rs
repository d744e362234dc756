//! Numbered lines, and errors that point into them.

use std::io::{BufReader, Read};

use crate::life::{Error, Result, error, refuse};

/// The most that one pattern file may hold, after decompression.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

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

    pub fn is_fence(self) -> bool {
        self.trimmed().starts_with("```")
    }

    pub fn is_blank(self) -> bool {
        self.trimmed().is_empty()
    }

    pub fn error(self, why: impl std::fmt::Display) -> Error {
        error!(Malformed, "line {}: {why}", self.number)
    }

    /// An error about `part`, which is a slice of its text.
    pub fn error_at(self, part: &str, why: impl std::fmt::Display) -> Error {
        let before = &self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()];
        error!(Malformed, "line {}, character {}: {why}", self.number, before.chars().count() + 1)
    }

    /// An error about the character that starts at byte `at`.
    pub fn unexpected(self, at: usize, expected: &str) -> Error {
        let rest = &self.text[at..];
        let found = rest.chars().next().unwrap_or('\n');
        self.error_at(rest, format!("found {found:?}, but expected {expected}"))
    }
}

/// Lines that end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let pieces =
        text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    pieces.zip(1..).map(|(text, number)| Line { number, text })
}
