//! Recognises a file by its content and hands it to the right reader.

use std::io::{self, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::snapshot::{self, SnapshotReader};
use super::text::{self, Line, MAX_FILE_BYTES, lines};
use super::{
    PatternFile, ReadOptions, apgcode, board, json, life105, macrocell, mcell, npy, plaintext,
    quoted, rle, shades,
};
use crate::life::{Result, error, refuse};

/// How files start that people take for patterns, and what to tell them.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "it is a zip archive or a workbook: unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "it is an Office document: save it as CSV or as plain text"),
    (b"{\\rtf", "it is rich text: save it as plain text"),
    (b"%PDF", "it is a PDF: copy the pattern into a text file"),
    (b"\xff\xd8\xff", "it is a JPEG: save the picture as a PNG, with one pixel a cell"),
    (b"GIF8", "it is a GIF: save the picture as a PNG, with one pixel a cell"),
];

pub enum Input {
    Pattern(Box<PatternFile>),
    /// Only the header has been read so far.
    Snapshot(Box<SnapshotReader>),
}

pub fn open(bytes: impl Read + Send + 'static, options: &ReadOptions) -> Result<Input> {
    let (mut start, mut bytes) = peek(bytes)?;
    if start.starts_with(&[0x1f, 0x8b]) {
        (start, bytes) = peek(Unzipped(MultiGzDecoder::new(bytes)))?;
    }
    if let Some((_, advice)) = FOREIGN.iter().find(|(magic, _)| start.starts_with(magic)) {
        refuse!(Unsupported, "{advice}");
    }
    if start == snapshot::MAGIC {
        return Ok(Input::Snapshot(Box::new(SnapshotReader::new(bytes)?)));
    }
    let file = if start.starts_with(npy::MAGIC) {
        npy::read(&read_whole(bytes)?, options)?
    } else if start.starts_with(shades::PNG_MAGIC) {
        shades::read(&read_whole(bytes)?, options)?
    } else {
        parse(&text::decode(bytes)?, options)?
    };
    Ok(Input::Pattern(Box::new(file)))
}

fn read_whole(bytes: impl Read) -> Result<Vec<u8>> {
    let mut whole = Vec::new();
    if bytes.take(MAX_FILE_BYTES + 1).read_to_end(&mut whole)? as u64 > MAX_FILE_BYTES {
        refuse!(TooLarge, "it is too large: it has more than the 512 MiB that a pattern may have");
    }
    Ok(whole)
}

/// Says that the decompressor's complaints are about the file, and not about the disk.
struct Unzipped<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Unzipped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        self.0.read(buffer).map_err(|why| match why.kind() {
            InvalidData | InvalidInput | UnexpectedEof => {
                io::Error::other(error!(Malformed, "its gzip data is damaged: {why}"))
            }
            _ => why,
        })
    }
}

/// The first few bytes, and a reader that still yields them.
fn peek(mut bytes: impl Read + Send + 'static) -> Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(snapshot::MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(BufReader::new(Cursor::new(start).chain(bytes)))))
}

pub fn parse(text: &str, options: &ReadOptions) -> Result<PatternFile> {
    // DOS editors end a file with Ctrl+Z.
    let text = text.trim_end_matches('\x1a');
    let mut filled = lines(text).filter(|line| !line.is_blank());
    let Some(first) = filled.clone().next() else {
        refuse!(Malformed, "it is empty");
    };
    let opening = first.trimmed();
    if opening.starts_with("#Life") {
        return life105::read(text, options);
    } else if opening.starts_with("#MCell") {
        return mcell::read(text, options);
    } else if opening.starts_with("[M2]") {
        return macrocell::read(text, options);
    } else if apgcode::is_one(opening) && filled.clone().nth(1).is_none() {
        return apgcode::read(first);
    }
    let body = filled.find(|line| !line.trimmed().starts_with('#'));
    let is_picture = |line: Line<'_>| line.trimmed().chars().all(plaintext::is_picture_character);
    if body.is_some_and(rle::is_header) {
        rle::read(text, options)
    } else if opening.starts_with("#P ") && body.is_some_and(is_picture) {
        life105::read(text, options)
    } else if opening.starts_with('!') {
        board::read(text, options)
    } else if quoted::holds_rle(text) {
        quoted::read(text, options)
    } else if let Some(json) = json::within(text) {
        json::read(json, options)
    } else if body.into_iter().chain(filled).any(is_plainly_rle) {
        rle::read(text, options)
    } else {
        board::read(text, options)
    }
}

/// Whether a line could be RLE data and nothing else.
fn is_plainly_rle(line: Line<'_>) -> bool {
    let data = line.text.split_inclusive('!').next().unwrap_or("");
    // Without these marks, dots and counts are dblife's, and 5x12 is a size.
    let is_punctuated = || data.contains(['!', '$']);
    let is_counted =
        || data.contains(|c| matches!(c, '1'..='9')) && !data.contains(['.', 'x', 'y']);
    data.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "boxy.A$!".contains(c))
        && data.contains(['b', 'o', 'x', 'A'])
        && (is_punctuated() || is_counted())
}
