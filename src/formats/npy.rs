//! NumPy arrays. Ours hold ages, and anybody else's is live wherever it is not 0.

use super::{PatternFile, ReadOptions, Sink};
use crate::life::engine::fold_strips;
use crate::life::errors::quoted;
use crate::life::{Engine, MAX_AGE, Patch, PatternBuilder, Result, Size, Work, error, refuse};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";

/// An array's header and its data.
fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MAGIC)? {
        [1, _, a, b, rest @ ..] => ([*a, *b, 0, 0], rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => ([*a, *b, *c, *d], rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(u32::from_le_bytes(length) as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

/// What the header, which is a Python dictionary, has for `key` between two marks.
fn value_in<'a>(header: &'a str, key: &str, [open, close]: [char; 2]) -> Option<&'a str> {
    let (_, rest) = header.split_once(key)?.1.split_once(':')?;
    Some(rest.trim_start().strip_prefix(open)?.split_once(close)?.0)
}

/// The type of an array's elements.
#[derive(Clone, Copy)]
struct Element {
    kind: u8,
    bytes: usize,
    is_big_endian: bool,
}

impl Element {
    fn named(name: &str) -> Option<Self> {
        let &[order, kind @ (b'b' | b'i' | b'u' | b'f'), bytes @ (b'1' | b'2' | b'4' | b'8')] =
            name.as_bytes()
        else {
            return None;
        };
        Some(Self { kind, bytes: usize::from(bytes - b'0'), is_big_endian: order == b'>' })
    }

    /// Its bits, but for a float's sign, so that -0.0 is 0 too.
    fn bits(self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        if self.kind == b'f' { bits & !(1 << (8 * self.bytes - 1)) } else { bits }
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
    let damaged = |why: &str| error!(Malformed, "the NumPy array is damaged: {why}");
    let (header, data) = split(bytes).ok_or_else(|| damaged("it has no header"))?;
    let name = value_in(header, "descr", ['\'', '\'']).unwrap_or("");
    let Some(element) = Element::named(name) else {
        refuse!(
            Unsupported,
            "a NumPy array of the type {} is not supported: it must hold plain numbers",
            quoted(name)
        );
    };
    let shape = value_in(header, "shape", ['(', ')']).ok_or_else(|| damaged("it has no shape"))?;
    let sides: Option<Vec<u128>> = shape.split(',').map(|side| side.trim().parse().ok()).collect();
    let Some(&[height, width]) = sides.as_deref() else {
        refuse!(
            Unsupported,
            "a NumPy array of the shape {} is not supported: it must have rows and columns",
            quoted(shape)
        );
    };
    let size = Size::checked(width, height)?;
    if data.len() as u64 != size.cells() * element.bytes as u64 {
        return Err(damaged("its data does not match its shape"));
    }
    let strides = if header.contains("True") { [size.height, 1] } else { [1, size.width] };
    let holds_ages = (element.kind, element.bytes) == (b'u', 2);
    let (mut cells, mut ages, mut seen) = (PatternBuilder::default(), Vec::new(), [u64::MAX, 0]);
    for (x, y) in size.rect().positions() {
        if x == 0 {
            options.work.report(y.into(), size.height.into())?;
        }
        let index = (x * strides[0] + y * strides[1]) as usize;
        let value = element.bits(&data[index * element.bytes..][..element.bytes]);
        if value != 0 {
            cells.add_run(x.into(), y.into(), 1);
            ages.extend(holds_ages.then_some(value.min(MAX_AGE.into()) as u16));
            seen = [seen[0].min(value), seen[1].max(value)];
        }
    }
    let notice = match (holds_ages, seen) {
        (true, [_, oldest]) if oldest > MAX_AGE.into() => {
            Some("its numbers were read as ages, of at most 32,767")
        }
        (true, [_, oldest]) if oldest > 1 => Some("its numbers were read as ages"),
        (false, [least, most]) if least < most => {
            Some("every number but 0 was read as a live cell")
        }
        _ => None,
    };
    let file =
        PatternFile { notices: Vec::from_iter(notice.map(String::from)), ..PatternFile::default() };
    let file = file.with_whole_grid(cells, size)?;
    Ok(PatternFile { pattern: file.pattern.with_ages(ages), ..file })
}

pub(super) async fn write<W: Sink>(mut out: W, engine: &impl Engine, work: &Work) -> Result<W> {
    let size = engine.setup().size;
    let header = format!(
        "{{'descr': '<u2', 'fortran_order': False, 'shape': ({}, {}), }}",
        size.height, size.width
    );
    // The data must start at a multiple of 64 bytes.
    let preamble = MAGIC_AND_VERSION.len() + 2;
    let padded = (preamble + header.len() + 1).next_multiple_of(64) - preamble;
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&(padded as u16).to_le_bytes())?;
    writeln!(out, "{header:<0$}", padded - 1)?;
    let write_strip = move |out: &mut W, patch: &Patch| {
        let mut row = vec![[0; 2]; size.width as usize];
        for y in patch.rect.y..patch.rect.bottom() {
            row.fill([0; 2]);
            patch.live_in_row(y).for_each(|x| row[x as usize] = patch.age(x, y).to_le_bytes());
            out.write_all(row.as_flattened())?;
        }
        Ok(())
    };
    fold_strips(engine, size.rect(), true, work, out, write_strip).await
}
