//! apgcodes, by which Catagolue names objects: `xq4_153` is the glider.

use super::PatternFile;
use super::interpretation::{Interpretation, OF_TEXT};
use super::text::Passage;
use crate::life::patch::set_bits;
use crate::life::{PatternBuilder, Result, error};

/// Each digit is a column of this many cells, with bit 0 on top.
const STRIP_ROWS: i128 = 5;

/// The digits of a still life, an oscillator or a spaceship.
fn digits_of(text: &str) -> Option<&str> {
    let (kind, digits) = text.split_once('_')?;
    let number = kind.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
    number.parse::<u64>().is_ok().then_some(digits)
}

pub(super) fn is_one(text: &str) -> bool {
    digits_of(text).is_some()
}

/// Reads the first of a list of apgcodes.
pub(super) fn read(text: Passage<'_>) -> Result<PatternFile> {
    let mut lines = text.filled_lines();
    let line = lines.next().ok_or_else(|| error!(Malformed, "it is empty"))?;
    let digits = digits_of(line.trimmed()).ok_or_else(|| {
        line.error("expected the apgcode of a still life, an oscillator or a spaceship")
    })?;
    let mut digits = digits.matches(|_| true);
    let value = |digit: &str| {
        u8::from_str_radix(digit, 36).map_err(|_| {
            line.error_at(
                digit,
                format!("found {digit:?}, but an apgcode has only 0 to 9 and a to z"),
            )
        })
    };
    let (mut cells, mut x, mut top) = (PatternBuilder::default(), 0, 0);
    while let Some(digit) = digits.next() {
        match value(digit)? {
            column @ ..32 => {
                set_bits(column.into()).for_each(|bit| cells.add_run(x, top + i128::from(bit), 1));
                x += 1;
            }
            // w, x and y are runs of empty columns, and z starts the next strip.
            32 => x += 2,
            33 => x += 3,
            34 => {
                let more = digits
                    .next()
                    .ok_or_else(|| line.error("the apgcode is cut short after a y"))?;
                x += 4 + i128::from(value(more)?);
            }
            _ => (x, top) = (0, top + STRIP_ROWS),
        }
    }
    let mut file = PatternFile::default().with_cells(cells)?;
    if file.pattern.population() == 0 {
        return Err(line.error("the apgcode has no live cells"));
    }
    file.notes.set_name(line.text);
    file.interpretation = lines.next().map(|_| {
        let summary = format!("the apgcode on line {}, without those below it", line.number);
        Interpretation::certain(summary, OF_TEXT)
    });
    Ok(file)
}
