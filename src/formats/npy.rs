//! NumPy arrays, alone or in an `.npz` archive. Ours hold ages.

use std::io::{Cursor, Write};

use npyz::half::f16;
use npyz::{DType, Deserialize, NpyFile, TypeChar};

use super::alphabet::{Alphabet, Key, Symbol};
use super::interpretation::{Choice, Interpretation, OF_LISTS, counted, rows_of_cells};
use super::text::read_whole;
use super::{PatternFile, ReadOptions, Sink};
use crate::life::engine::{extent, fold_strips};
use crate::life::errors::quoted;
use crate::life::{
    Context, Engine, Error, ErrorKind, MAX_AGE, Patch, PatternBuilder, Rect, Result, Size, Work,
    error, refuse,
};
use crate::options::file::{Format, Order};
use crate::options::{FileOptions, Options};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
pub(super) const ARCHIVE_MAGIC: &[u8] = b"PK\x03\x04";
const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
/// This is NumPy's own limit.
const MOST_HEADER_BYTES: u32 = 10_000;

fn damaged(why: impl std::fmt::Display) -> Error {
    error!(Malformed, "the NumPy array is damaged: {}", quoted(&why.to_string()))
}

/// npyz makes room for a header of any length, takes twice as long for each bracket that is nested,
/// and multiplies the sides unchecked. An array of numbers has a header that can do none of that harm.
fn check_header(bytes: &[u8]) -> Result<()> {
    let (length, rest) = match bytes[MAGIC.len()..] {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [_, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return Err(damaged("it has no header")),
    };
    let header = rest.get(..length as usize).filter(|_| length <= MOST_HEADER_BYTES);
    let header = header.ok_or_else(|| damaged("its header has an impossible length"))?;
    if header.iter().filter(|byte| b"[({".contains(byte)).count() > 2 {
        refuse!(
            Unsupported,
            "a NumPy array of records is not supported: it must hold plain numbers"
        );
    }
    let numbers = header.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
    let digits =
        numbers.filter(|word| word.first().is_some_and(u8::is_ascii_digit)).map(<[u8]>::len);
    if digits.sum::<usize>() > 15 {
        refuse!(TooLarge, "the NumPy array is too large");
    }
    Ok(())
}

/// An array of two dimensions, once those of length 1 have been left out.
#[derive(Clone, Copy)]
struct Array<'a> {
    bytes: &'a [u8],
    /// The numbers of rows and of columns.
    shape: [u64; 2],
    is_by_columns: bool,
    element: (TypeChar, u64),
}

impl<'a> Array<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self> {
        check_header(bytes)?;
        let file = NpyFile::new(bytes).map_err(damaged)?;
        let DType::Plain(element) = file.dtype() else {
            refuse!(Unsupported, "a NumPy array of records is not supported");
        };
        let mut sides = file.shape().to_vec();
        while let Some(place) =
            sides.iter().rposition(|&side| side == 1).filter(|_| sides.len() > 2)
        {
            sides.remove(if sides[0] == 1 { 0 } else { place });
        }
        let Ok(shape) = <[u64; 2]>::try_from(sides) else {
            refuse!(
                Unsupported,
                "a NumPy array of the shape {:?} is not supported: it must have rows and columns",
                file.shape()
            );
        };
        let is_by_columns = file.order() == npyz::Order::Fortran;
        Ok(Self {
            bytes,
            shape,
            is_by_columns,
            element: (element.type_char(), element.size_field()),
        })
    }

    /// Visits the rows from the top, and each from the left.
    fn visit(self, work: &Work, visit: &mut dyn FnMut([u64; 2], f64)) -> Result<()> {
        match self.element {
            (TypeChar::Bool, 1) => self.visit_as::<bool>(work, visit, f64::from),
            (TypeChar::Uint, 1) => self.visit_as::<u8>(work, visit, f64::from),
            (TypeChar::Uint, 2) => self.visit_as::<u16>(work, visit, f64::from),
            (TypeChar::Uint, 4) => self.visit_as::<u32>(work, visit, f64::from),
            (TypeChar::Uint, 8) => self.visit_as::<u64>(work, visit, |number| number as f64),
            (TypeChar::Int, 1) => self.visit_as::<i8>(work, visit, f64::from),
            (TypeChar::Int, 2) => self.visit_as::<i16>(work, visit, f64::from),
            (TypeChar::Int, 4) => self.visit_as::<i32>(work, visit, f64::from),
            (TypeChar::Int, 8) => self.visit_as::<i64>(work, visit, |number| number as f64),
            (TypeChar::Float, 2) => self.visit_as::<f16>(work, visit, f64::from),
            (TypeChar::Float, 4) => self.visit_as::<f32>(work, visit, f64::from),
            (TypeChar::Float, 8) => self.visit_as::<f64>(work, visit, f64::from),
            (kind, bytes) => refuse!(
                Unsupported,
                "a NumPy array of the type {}{bytes} is not supported: it must hold plain numbers",
                kind.to_str()
            ),
        }
    }

    fn visit_as<T: Deserialize>(
        self,
        work: &Work,
        visit: &mut dyn FnMut([u64; 2], f64),
        number: fn(T) -> f64,
    ) -> Result<()> {
        let mut data =
            NpyFile::new(Cursor::new(self.bytes)).map_err(damaged)?.data::<T>().map_err(damaged)?;
        let [rows, columns] = self.shape;
        for y in (0..rows).take_while(|_| columns > 0) {
            work.report(y, rows)?;
            for x in 0..columns {
                if self.is_by_columns {
                    data.seek_to(x * rows + y).map_err(damaged)?;
                }
                let value = data.next().and_then(|value| value.ok()).map(number);
                let value = value.ok_or_else(|| damaged("its data does not match its shape"))?;
                // A cell that is not a number has been masked out.
                visit([x, y], if value.is_nan() { 0.0 } else { value });
            }
        }
        Ok(())
    }
}

pub(super) fn read_archive(bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
    let advice = "it is a zip archive or a workbook: unpack it, or save the sheet as CSV";
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| error!(Unsupported, "{advice}"))?;
    let names: Vec<String> = archive
        .file_names()
        .filter(|name| name.ends_with(".npy"))
        .take(100)
        .map(String::from)
        .collect();
    let mut array_named = |name: &str| {
        read_whole(archive.by_name(name).map_err(damaged)?)
            .map_err(|why| if why.kind() == ErrorKind::TooLarge { why } else { damaged(why) })
    };
    // Scalars such as a seed may be saved beside the board.
    let mut boards = Vec::new();
    for name in &names {
        let array = array_named(name)?;
        if names.len() == 1 || (array.starts_with(MAGIC) && Array::new(&array).is_ok()) {
            boards.push(name);
        }
    }
    boards.sort();
    match boards[..] {
        [name] => {
            let array = array_named(name)?;
            if !array.starts_with(MAGIC) {
                return Err(damaged("it has no header"));
            }
            read(&array, options)
        }
        _ if names.is_empty() => refuse!(Unsupported, "{advice}"),
        _ => {
            let names = Vec::from_iter(names.iter().map(|name| quoted(name))).join(" and ");
            refuse!(
                Unsupported,
                "a NumPy archive of {names} is not supported: it must hold one board, so unpack it"
            )
        }
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
    let array = Array::new(bytes)?;
    let (mut alphabet, mut is_whole_numbers) = (Alphabet::default(), true);
    array.visit(&options.work.part(0.0..0.5), &mut |_, number| {
        alphabet.count(Symbol::Number(number));
        is_whole_numbers &= number.fract() == 0.0 && number.abs() < 2f64.powi(53);
    })?;
    let holds_ages = array.element == (TypeChar::Uint, 2) && options.file.live.is_none();
    let is_of_cells = !alphabet.has_many_symbols() || holds_ages;
    let could_be_positions = array.shape[1] == 2 && is_whole_numbers;
    let is_positions = match options.file.format {
        Some(format) => format.is_positions(),
        None => could_be_positions && (options.file.order.is_some() || !is_of_cells),
    };
    let work = options.work.part(0.5..1.0);
    if is_positions && !could_be_positions {
        return Err(error!(
            Malformed,
            "a NumPy array of positions has two columns of whole numbers"
        )
        .blaming(OF_LISTS));
    } else if is_positions {
        return read_positions(array, options, &work);
    }
    let rule = options.rule_for(&PatternFile::default());
    let keys = match holds_ages {
        true => vec![Key::AllButZero],
        false => alphabet
            .keys(options.file.live, rule, true)
            .context("in the NumPy array")
            .map_err(|why| why.blaming(OF_LISTS))?,
    };
    let [rows, columns] = array.shape;
    let size = Size::checked(columns.into(), rows.into()).context("in the NumPy array")?;
    let (mut cells, mut ages) = (PatternBuilder::default(), Vec::new());
    array.visit(&work, &mut |[x, y], number| {
        cells.add_states(x.into(), y.into(), 1, keys[0].state(Symbol::Number(number)));
        ages.extend((holds_ages && number > 0.0).then(|| (number as u16).min(MAX_AGE)));
    })?;
    let choice = |key: &Key| Choice {
        summary: format!("{}, with {key}", rows_of_cells([columns, rows])),
        options: options.file.or(FileOptions { live: key.as_option(), ..FileOptions::default() }),
    };
    let interpretation = (!holds_ages)
        .then(|| Interpretation { choices: keys.iter().map(choice).collect(), bearing: OF_LISTS });
    let notice = ages
        .iter()
        .any(|&age| age > 1)
        .then(|| "its numbers were read as ages, of at most 32,767".into());
    let file =
        PatternFile { notices: Vec::from_iter(notice), interpretation, ..PatternFile::default() };
    let file = file.with_whole_grid(cells, size)?;
    Ok(PatternFile { pattern: file.pattern.with_ages(ages), ..file })
}

/// `numpy.argwhere` gives the row first, and a list of points gives x first, so the user has to say.
fn read_positions(array: Array<'_>, options: &ReadOptions, work: &Work) -> Result<PatternFile> {
    let orders = options.file.order.map_or(vec![Order::Yx, Order::Xy], |order| vec![order]);
    let chosen = options.universe.size();
    let (mut cells, mut first, mut fits) = (PatternBuilder::default(), 0, true);
    array.visit(work, &mut |[column, _], number| match column {
        0 => first = number as i128,
        _ => {
            let [x, y] = orders[0].across_first([first, number as i128]);
            fits &= chosen.is_some_and(|size| {
                (0..size.width.into()).contains(&x) && (0..size.height.into()).contains(&y)
            });
            cells.add_run(x, y, 1);
        }
    })?;
    let choice = |order: Order| Choice {
        summary: format!("{} as {}", counted(array.shape[0], "position"), order.names()),
        options: options.file.or(FileOptions {
            format: Some(Format::Positions),
            order: Some(order),
            ..FileOptions::default()
        }),
    };
    let interpretation = Some(Interpretation {
        choices: orders.into_iter().map(choice).collect(),
        bearing: OF_LISTS,
    });
    let file = PatternFile { interpretation, ..PatternFile::default() };
    match chosen.filter(|_| fits) {
        Some(size) => file.with_whole_grid(cells, size),
        None => file.with_cells(cells),
    }
}

/// The data must start at a multiple of 64 bytes, and this leaves room for any shape of ours.
pub const HEADER_BYTES: usize = 128;

/// Starts an array of ages.
pub fn write_header(out: &mut impl Write, shape: &[u64]) -> Result<()> {
    let sides = Vec::from_iter(shape.iter().map(u64::to_string)).join(", ");
    let header = format!("{{'descr': '<u2', 'fortran_order': False, 'shape': ({sides}), }}");
    let length = HEADER_BYTES - MAGIC_AND_VERSION.len() - size_of::<u16>();
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&(length as u16).to_le_bytes())?;
    Ok(writeln!(out, "{header:<0$}", length - 1)?)
}

/// Writes the age of each cell of `rect`, row by row.
pub async fn write_ages<W: Sink>(
    out: W,
    engine: &impl Engine,
    rect: Rect,
    work: &Work,
) -> Result<W> {
    let write_strip = move |out: &mut W, patch: &Patch| {
        let mut row = vec![[0; 2]; rect.width as usize];
        for y in patch.rect.y..patch.rect.bottom() {
            row.fill([0; 2]);
            patch
                .live_in_row(y)
                .for_each(|x| row[(x - rect.x) as usize] = patch.age(x, y).to_le_bytes());
            out.write_all(row.as_flattened())?;
        }
        Ok(())
    };
    fold_strips(engine, rect, true, work, out, write_strip).await
}

pub(super) async fn write<W: Sink>(mut out: W, engine: &impl Engine, work: &Work) -> Result<W> {
    let rect = extent(engine).await?;
    write_header(&mut out, &[rect.height.into(), rect.width.into()])?;
    write_ages(out, engine, rect, work).await
}
