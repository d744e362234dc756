//! Rows of `.` and `O`: reading them with dblife's run counts, and writing them as `.cells`.

use super::pattern_file::plain_line;
use super::statements::rule_stated_by;
use super::text::Line;
use super::{Notes, Sink};
use crate::life::engine::fold_strips;
use crate::life::{Engine, Patch, PatternBuilder, Rect, Result, Rule, Work};

pub(super) fn is_picture_character(symbol: char) -> bool {
    matches!(symbol, '.' | '*' | 'O' | 'o') || symbol.is_whitespace()
}

/// Adds one row of a picture, starting at (x, y).
pub(super) fn read_row(
    line: Line<'_>,
    mut x: i128,
    y: i128,
    cells: &mut PatternBuilder,
) -> Result<()> {
    const EXPECTED: &str = "a picture: . for a dead cell, O or * for a live one";
    let mut count: Option<(usize, u64)> = None;
    for (at, symbol) in line.text.char_indices() {
        if let Some(digit) = symbol.to_digit(10) {
            let (start, so_far) = count.unwrap_or((at, 0));
            // A leading zero is a 0 typed for an O, not a count.
            if so_far == 0 && digit == 0 {
                return Err(line.unexpected(at, EXPECTED));
            }
            count = Some((start, so_far.saturating_mul(10).saturating_add(digit.into())));
            continue;
        }
        let length = count.take().map_or(1, |(_, count)| count.into());
        match symbol {
            '*' | 'O' | 'o' => cells.add_run(x, y, length),
            _ if is_picture_character(symbol) => {}
            _ => return Err(line.unexpected(at, EXPECTED)),
        }
        x += length;
    }
    count.map_or(Ok(()), |(start, _)| Err(line.unexpected(start, EXPECTED)))
}

pub(super) async fn write<W: Sink>(
    mut out: W,
    engine: &impl Engine,
    notes: &Notes,
    work: &Work,
) -> Result<W> {
    let setup = engine.setup();
    writeln!(out, "!Name: {}", plain_line(notes.name.as_deref().unwrap_or("")))?;
    // The format has no place for a rule. Other programs see a comment; we read it back.
    // The first such line counts, so it also keeps a comment from passing for the rule.
    let has_rival = notes.comments.iter().any(|comment| rule_stated_by(comment).is_some());
    if setup.rule != Rule::CONWAY || has_rival {
        writeln!(out, "!Rule: {}", setup.rule)?;
    }
    for comment in &notes.comments {
        writeln!(out, "! {}", plain_line(comment))?;
    }
    let rect = engine.bounds().await?.map_or(Rect::new(0, 0, 1, 1), |life| setup.rect_of(life));
    write_rows(out, engine, rect, *b".O", work).await
}

/// One line per row of `rect`, with the first symbol for a dead cell and the second for a live one.
pub async fn write_rows<W: Sink>(
    out: W,
    engine: &impl Engine,
    rect: Rect,
    [dead, live]: [u8; 2],
    work: &Work,
) -> Result<W> {
    let write_strip = move |out: &mut W, patch: &Patch| {
        let mut line = vec![b'\n'; rect.width as usize + 1];
        for y in patch.rect.y..patch.rect.bottom() {
            line[..rect.width as usize].fill(dead);
            patch.live_in_row(y).for_each(|x| line[(x - rect.x) as usize] = live);
            out.write_all(&line)?;
        }
        Ok(())
    };
    fold_strips(engine, rect, false, work, out, write_strip).await
}
