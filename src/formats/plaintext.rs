//! Pictures in text: `.cells` files, dblife with its run counts, and bare pictures.

use std::io::Write;

use super::document::plain_line;
use super::text::{Line, lines};
use super::{Document, Notes, ReadOptions};
use crate::life::engine::{for_each_strip, live_bounds};
use crate::life::{Engine, PatternBuilder, Progress, Rect, Result, Rule, refuse};

pub(super) fn is_picture_character(symbol: char) -> bool {
    matches!(symbol, '.' | '*' | 'O' | 'o') || symbol.is_whitespace()
}

pub(super) fn read(text: &str, options: ReadOptions) -> Result<Document> {
    let mut document = Document::default();
    let mut cells = PatternBuilder::default();
    let (mut y, mut has_rows) = (0, false);
    for line in lines(text) {
        if let Some(comment) = line.trimmed().strip_prefix(['!', '#']) {
            if let Some(name) = comment.trim_start().strip_prefix("Name:")
                && document.notes.name.is_none()
            {
                document.notes.set_name(name);
            } else if let Some(rule) = comment.strip_prefix("Rule:") {
                document.set_rule(line, rule, options)?;
            } else {
                document.notes.add_comment(comment);
            }
        } else if !is_dblife_command(line) {
            read_row(line, 0, y, &mut cells)?;
            has_rows |= !line.is_blank();
            y += 1;
        }
    }
    if !has_rows {
        refuse!("line 1: it has comments, but no pattern");
    }
    document.with_cells(cells)
}

/// A cursor movement such as `7k3h@!`.
fn is_dblife_command(line: Line<'_>) -> bool {
    let moves = line.trimmed().strip_suffix("@!");
    moves.is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjkl".contains(c)))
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

pub(super) fn write(
    out: &mut dyn Write,
    engine: &dyn Engine,
    notes: &Notes,
    progress: Progress<'_>,
) -> Result<()> {
    let setup = engine.setup();
    writeln!(out, "!Name: {}", plain_line(notes.name.as_deref().unwrap_or("")))?;
    // The format has no place for a rule. Other programs see a comment; we read it back.
    if setup.rule != Rule::CONWAY {
        writeln!(out, "!Rule: {}", setup.rule)?;
    }
    for comment in &notes.comments {
        writeln!(out, "! {}", plain_line(comment))?;
    }
    let bounds = live_bounds(engine, setup.size.rect(), &|done| progress(done * 0.1))?;
    let rect = bounds.unwrap_or(Rect::new(0, 0, 1, 1));
    write_rows(out, engine, rect, *b".O", &|done| progress(0.1 + done * 0.9))
}

/// One line per row of `rect`, with the first symbol for a dead cell and the second for a live one.
pub fn write_rows(
    out: &mut dyn Write,
    engine: &dyn Engine,
    rect: Rect,
    [dead, live]: [u8; 2],
    progress: Progress<'_>,
) -> Result<()> {
    let mut line = vec![b'\n'; rect.width as usize + 1];
    for_each_strip(engine, rect, false, progress, |block| {
        for y in block.rect.y..block.rect.bottom() {
            line[..rect.width as usize].fill(dead);
            block.live_in_row(y).for_each(|x| line[(x - rect.x) as usize] = live);
            out.write_all(&line)?;
        }
        Ok(())
    })
}
