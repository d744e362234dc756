//! apgcodes, by which Catagolue names objects: `xq4_153` is the glider.

use super::PatternFile;
use super::interpretation::{Interpretation, OF_TEXT};
use super::text::Passage;
use crate::life::objects::{Cells, Kind, Object};
use crate::life::patch::set_bits;
use crate::life::{PatternBuilder, Result, Size, error};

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

/// Gives the digits of `cells`, which must all be alive.
fn digits_for(cells: &Cells) -> String {
    const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
    let bounds = cells.bounds().unwrap_or_default();
    let Size { width, height } = bounds.size();
    let mut strips = vec![vec![0; width as usize]; height.div_ceil(STRIP_ROWS as u32) as usize];
    for (x, y) in cells.positions() {
        let row = (y - bounds.top) as usize;
        strips[row / STRIP_ROWS as usize][(x - bounds.left) as usize] |=
            1 << (row % STRIP_ROWS as usize);
    }
    let spell_strip = |columns: &Vec<usize>| {
        let mut text = String::new();
        let mut gap = 0;
        for &column in columns {
            if column == 0 {
                gap += 1;
                continue;
            }
            while gap > 0 {
                let run = gap.min(3 + DIGITS.len());
                match run {
                    1..=3 => text.push(['0', 'w', 'x'][run - 1]),
                    _ => text.extend(['y', DIGITS[run - 4].into()]),
                }
                gap -= run;
            }
            text.push(DIGITS[column].into());
        }
        text
    };
    Vec::from_iter(strips.iter().map(spell_strip)).join("z")
}

/// Gives the object's code: of all its phases and orientations, the shortest and then the first.
/// Catagolue has other codes for dying cells, which are not written.
pub fn of(object: &Object) -> Option<String> {
    let digits = object.appearances().map(|cells| digits_for(&cells));
    let digits = digits.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?;
    let prefix = match object.kind() {
        Kind::StillLife => format!("xs{}", object.cells().len()),
        Kind::Oscillator => format!("xp{}", object.period()),
        Kind::Spaceship => format!("xq{}", object.period()),
    };
    (!object.rule.has_dying_states()).then(|| format!("{prefix}_{digits}"))
}
