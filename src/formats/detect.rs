//! Recognises a file by its content and hands it to the right reader.

use std::io::{self, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::snapshot::{self, SnapshotReader};
use super::text::{self, Line, lines};
use super::{PatternFile, ReadOptions, binary_grid, life105, macrocell, mcell, plaintext, rle};
use crate::life::{Result, error, refuse};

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
    if start.starts_with(b"PK\x03\x04") {
        refuse!(
            Unsupported,
            "it is a zip archive or a workbook: unpack it, or save the sheet as CSV"
        );
    }
    if start == snapshot::MAGIC {
        return Ok(Input::Snapshot(Box::new(SnapshotReader::new(bytes)?)));
    }
    Ok(Input::Pattern(Box::new(parse(&text::decode(bytes)?, options)?)))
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
    } else if opening.starts_with('!') {
        return plaintext::read(text, options);
    }
    let Some(body) = filled.find(|line| !line.trimmed().starts_with('#')) else {
        refuse!(Malformed, "line {}: it has comments, but no pattern", first.number);
    };
    let mut data = std::iter::once(body).chain(filled);
    let is_picture = |line: Line<'_>| line.trimmed().chars().all(plaintext::is_picture_character);
    if rle::is_header(body) {
        rle::read(text, options)
    } else if opening.starts_with("#P ") && is_picture(body) {
        life105::read(text, options)
    } else if binary_grid::starts_at(body) && !data.clone().any(is_plainly_rle) {
        binary_grid::read(text, options)
    } else if is_picture(body) && !data.clone().any(is_plainly_rle) {
        plaintext::read(text, options)
    } else if opening.starts_with('#') || data.any(is_plainly_rle) {
        rle::read(text, options)
    } else {
        let foreign = body.text.find(|c: char| !"01 \t,;".contains(c)).unwrap_or(0);
        Err(body
            .unexpected(foreign, "a pattern: RLE, plaintext, Life 1.05, macrocell or a 0/1 grid"))
    }
}

/// Whether a line could be RLE data and nothing else.
fn is_plainly_rle(line: Line<'_>) -> bool {
    let data = line.text.split_inclusive('!').next().unwrap_or("");
    data.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "bo$!".contains(c))
        && data.contains(['b', 'o'])
        && data.contains(|c: char| c.is_ascii_digit() || c == '!' || c == '$')
}
