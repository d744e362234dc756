//! Whole universes as 0s and 1s, typed by hand or saved from a spreadsheet.

use super::text::{Line, lines};
use super::{PatternFile, ReadOptions};
use crate::life::{PatternBuilder, Result, Size, Work, refuse};

/// What spreadsheets put between columns.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '"' || DELIMITERS.contains(&symbol)
}

/// Excel's hint at the top of a CSV file.
pub(super) fn is_separator_hint(line: Line<'_>) -> bool {
    line.trimmed().starts_with("sep=")
}

/// `# note` or `#C note`. A row that starts with a spreadsheet's `#N/A` must not pass for one.
fn is_comment(line: &Line<'_>) -> bool {
    line.text.split_whitespace().next().is_some_and(|tag| tag.starts_with('#') && tag.len() <= 2)
}

/// Whether `rows` are meant for 0s and 1s, if perhaps with a mistake among them.
pub(super) fn are_digits(rows: &[Line<'_>]) -> bool {
    let is_binary = |line: &Line<'_>| read_row(*line, true, drop).is_ok();
    let has = |symbols: &[char]| rows.iter().any(|line| line.text.contains(symbols));
    let is_numbers = |line: &Line<'_>| {
        line.text.split(is_padding).all(|word| word.is_empty() || word.parse::<f64>().is_ok())
    };
    if has(&['0']) || has(&DELIMITERS) {
        return rows.iter().any(|line| line.text.contains('1') && is_numbers(line))
            || (has(&['0']) && rows.iter().all(is_binary));
    }
    // Uneven rows of 1s and blanks are a picture.
    let mut widths =
        rows.iter().map(|line| line.text.matches('1').count()).filter(|&ones| ones > 0);
    widths.next().is_some_and(|first| widths.all(|width| width == first))
        && rows.iter().all(is_binary)
}

/// The number of cells in some text, so that a prompt knows when it has enough.
pub fn count_cells(text: &str) -> Result<u64> {
    let mut count = 0;
    lines(text).try_for_each(|line| read_row(line, false, |_| count += 1))?;
    Ok(count)
}

pub fn read(text: &str, options: &ReadOptions) -> Result<PatternFile> {
    let rows = lines(text).filter(|line| !is_comment(line) && !is_separator_hint(*line));
    let (cells, size, notice) = read_rows(rows, options.size, &options.work)?;
    PatternFile { notices: Vec::from_iter(notice), ..PatternFile::default() }
        .with_whole_grid(cells, size)
}

/// With a `size`, the cells are one sequence, and there is a notice if they looked like other rows.
pub(super) fn read_rows<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    size: Option<Size>,
    work: &Work,
) -> Result<(PatternBuilder, Size, Option<String>)> {
    let last_line = rows.clone().last().map_or(0, |line| line.number as u64);
    // A sheet with no 0 anywhere leaves its dead cells blank.
    let blanks_are_dead =
        !rows.clone().any(|line| line.text.contains('0')) || has_scattered_blanks(rows.clone());
    let mut cells = PatternBuilder::default();
    let (mut count, mut height, mut first_width, mut even) = (0u64, 0u64, None, true);
    for line in rows {
        work.report(line.number as u64, last_line)?;
        let row_start = count;
        read_row(line, blanks_are_dead, |alive| {
            let (x, y) = match size {
                Some(size) => (count % u64::from(size.width), count / u64::from(size.width)),
                None => (count - row_start, height),
            };
            cells.add_run(x.into(), y.into(), alive.into());
            count += 1;
        })?;
        let width = count - row_start;
        if width > 0 {
            height += 1;
            let expected = *first_width.get_or_insert(width);
            even &= width == expected;
            if !even && size.is_none() {
                return Err(
                    line.error(format!("this row has {width} cells, but the first has {expected}"))
                );
            }
        }
    }
    let width = first_width.unwrap_or(0);
    let size = match size {
        Some(size) if size.cells() != count => {
            refuse!(
                Malformed,
                "it has {count} cells, but a universe of {size} needs {}",
                size.cells()
            )
        }
        Some(size) => size,
        None => Size::checked(width.into(), height.into())?,
    };
    let notice = (even && width.min(height) > 1 && width != u64::from(size.width))
        .then(|| format!("its {height} rows of {width} cells were read as one sequence of {size}"));
    Ok((cells, size, notice))
}

/// Whether the rows of a sheet have the same columns, but leave different ones blank.
/// Such blanks are cells, unlike a margin, which is blank in every row.
fn has_scattered_blanks<'a>(rows: impl Iterator<Item = Line<'a>>) -> bool {
    let blanks = |line: Line<'a>| {
        line.text.split(DELIMITERS).map(|field| field.trim_matches(is_padding).is_empty())
    };
    let mut filled = rows.filter(|&line| blanks(line).any(|is_blank| !is_blank));
    let Some(first) = filled.next() else {
        return false;
    };
    let (columns, mut is_scattered) = (blanks(first).count(), false);
    let has_one_cell_a_column = |line: Line<'a>| {
        let mut fields = line.text.split(DELIMITERS).map(|field| field.trim_matches(is_padding));
        fields.all(|field| field.len() <= 1 || field.contains(['.', 'e', 'E']))
    };
    let is_a_sheet = has_one_cell_a_column(first)
        && filled.all(|line| {
            is_scattered |= blanks(line).ne(blanks(first));
            blanks(line).count() == columns
        });
    is_a_sheet && is_scattered
}

fn read_row(line: Line<'_>, blanks_are_dead: bool, mut cell: impl FnMut(bool)) -> Result<()> {
    let has_columns = line.text.contains(DELIMITERS);
    let (mut field_start, mut gap, mut has_cells) = (0, None, false);
    for field in line.text.split(DELIMITERS) {
        let value = field.trim_matches(is_padding);
        if value.is_empty() && has_columns && blanks_are_dead {
            cell(false);
        } else if value.is_empty() {
            // Tabs also serve to line columns up, so only a comma or semicolon marks a gap.
            let after = &line.text[field_start + field.len()..];
            if has_cells && after.starts_with([',', ';']) {
                gap = gap.or(Some(field_start + field.len()));
            }
        } else if let Some(at) = gap {
            return Err(line.unexpected(at, "0 or 1 in every column"));
        } else {
            read_field(line, field_start, field, &mut cell)?;
            has_cells = true;
        }
        field_start += field.len() + 1;
    }
    Ok(())
}

fn read_field(
    line: Line<'_>,
    start: usize,
    field: &str,
    cell: &mut impl FnMut(bool),
) -> Result<()> {
    let mut word_start = start;
    for piece in field.split_inclusive(is_padding) {
        let word = piece.trim_end_matches(is_padding);
        // NumPy, pandas and spreadsheets write 1.0, 1.000e+00 or 1E+00.
        let is_decimal = matches!(word.as_bytes(), [b'0' | b'1', b'.' | b'e' | b'E', ..]);
        match is_decimal.then(|| word.parse::<f64>()) {
            Some(Ok(value)) if value == 0.0 || value == 1.0 => cell(value == 1.0),
            _ => {
                for (at, symbol) in word.char_indices() {
                    match symbol {
                        '0' | '1' => cell(symbol == '1'),
                        _ => return Err(line.unexpected(word_start + at, "0 or 1")),
                    }
                }
            }
        }
        word_start += piece.len();
    }
    Ok(())
}
