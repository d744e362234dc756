//! Recognises a file by its content and hands it to the right reader.

use std::io::{self, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::pattern_file::parse_position;
use super::snapshot::{self, SnapshotReader};
use super::text::{self, Line, Passage, read_whole};
use super::{
    PatternFile, ReadOptions, apgcode, board, image, json, life105, macrocell, mcell, npy, picture,
    plaintext, quoted, rle,
};
use crate::life::{Result, error, refuse};
use crate::options::FileOptions;
use crate::options::file::Format;

/// How files start that people take for patterns, and what to tell them.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"\xd0\xcf\x11\xe0", "it is an Office document: save it as CSV or as plain text"),
    (b"{\\rtf", "it is rich text: save it as plain text"),
    (b"%PDF", "it is a PDF: copy the pattern into a text file"),
    (b"II*\0", "it is a TIFF: save the picture as a PNG"),
    (b"MM\0*", "it is a TIFF: save the picture as a PNG"),
    (b"RIFF", "it is a WebP picture, or a sound or a film: save a picture as a PNG"),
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
    if start.starts_with(snapshot::MAGIC) {
        return Ok(Input::Snapshot(Box::new(SnapshotReader::new(bytes)?)));
    }
    let file = if start.starts_with(npy::MAGIC) {
        npy::read(&read_whole(bytes)?, options)?
    } else if start.starts_with(npy::ARCHIVE_MAGIC) {
        npy::read_archive(&read_whole(bytes)?, options)?
    } else if picture::starts_one(&start) {
        read_picture(&read_whole(bytes)?, options)?
    } else {
        parse(&text::decode(bytes)?, options)?
    };
    Ok(Input::Pattern(Box::new(file.settled(options)?)))
}

/// A picture of ours may hold its cells. An option that says how to read pixels passes them by.
fn read_picture(bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
    match image::cells_within(bytes).filter(|_| options.file == FileOptions::default()) {
        Some(gzip) => {
            let text = text::decode(Unzipped(MultiGzDecoder::new(gzip)))?;
            rle::read(Passage::whole(&text), options)
        }
        None => picture::read(bytes, options),
    }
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

/// Gives enough of the first bytes for any header, and a reader that still yields them.
fn peek(mut bytes: impl Read + Send + 'static) -> Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(4096).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(BufReader::new(Cursor::new(start).chain(bytes)))))
}

pub fn parse(text: &str, options: &ReadOptions) -> Result<PatternFile> {
    // DOS editors end a file with Ctrl+Z.
    let whole = Passage::whole(text.trim_end_matches('\x1a'));
    let text = whole.skipping(options.file.skip_lines.unwrap_or(0) as usize);
    let Some(first) = text.filled_lines().next() else {
        let is_skipped = whole.filled_lines().next().is_some();
        refuse!(
            Malformed,
            "it is empty{}",
            if is_skipped { " below the skipped lines" } else { "" }
        );
    };
    let recognised = recognise(text, first);
    let file = match options.file.format.or(recognised) {
        Some(Format::Life) => life105::read(text, options),
        Some(Format::Mcell) => mcell::read(text, options),
        Some(Format::Macrocell) => macrocell::read(text, options),
        Some(Format::Apgcode) => apgcode::read(text),
        Some(Format::Rle) if is_quoted(text) => quoted::read(text, options),
        Some(Format::Rle) => rle::read(text, options),
        Some(Format::Json) => json::read(text, options),
        // JSON holds rows or positions too.
        _ if recognised == Some(Format::Json) => json::read(text, options),
        _ => board::read(text, options),
    };
    file?.settled(options)
}

fn is_comment(line: &Line<'_>) -> bool {
    line.trimmed().starts_with('#')
}

/// Gives the format that a text announces. A board announces none.
fn recognise(text: Passage<'_>, first: Line<'_>) -> Option<Format> {
    let opening = first.trimmed();
    let mut comments = text.filled_lines().take_while(is_comment);
    let mut others = text.filled_lines().filter(|line| !is_comment(line));
    let body = others.clone().next();
    let is_picture = |line: Line<'_>| line.text.chars().all(plaintext::is_picture_character);
    let starts_a_block = |line: Line<'_>| {
        line.trimmed().strip_prefix("#P ").is_some_and(|corner| parse_position(corner).is_some())
    };
    let has_rle = |line: Line<'_>| rle::is_plainly_data(line.text) || quoted::has_data(line.text);
    if life105::version_in(opening).is_some() {
        Some(Format::Life)
    } else if opening.starts_with("#MCell") {
        Some(Format::Mcell)
    } else if opening.starts_with("[M2]") {
        Some(Format::Macrocell)
    } else if text.filled_lines().all(|line| apgcode::is_one(line.trimmed())) {
        Some(Format::Apgcode)
    } else if body.is_some_and(rle::is_header) {
        Some(Format::Rle)
    } else if body.is_some_and(is_picture) && comments.any(starts_a_block) {
        Some(Format::Life)
    } else if opening.starts_with('!') {
        None
    } else if json::is_one(text) {
        Some(Format::Json)
    } else {
        let has_its_letters =
            ['b', 'o', 'x', 'A'].into_iter().any(|letter| text.text.contains(letter));
        (has_its_letters && (quoted::has_header(text.text) || others.any(has_rle)))
            .then_some(Format::Rle)
    }
}

/// Says whether anything but comments comes before a text's RLE.
fn is_quoted(text: Passage<'_>) -> bool {
    let first = text.filled_lines().find(|line| !is_comment(line));
    !first.is_some_and(rle::is_header)
        && (quoted::has_header(text.text)
            || first.is_some_and(|line| !rle::could_be_data(line.text)))
}
