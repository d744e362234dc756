//! Run-length encoded patterns, with Golly's extensions.

use std::io::Write;

use super::pattern_file::{Anchor, parse_position, plain_line};
use super::runs::{self, RLE_PREFIX, RunDecoder, States};
use super::text::{Line, Passage};
use super::{Notes, PatternFile, ReadOptions, Sink};
use crate::life::engine::{fold_strips, occupied_bounds};
use crate::life::rule::has_markers;
use crate::life::suffix::RuleAndBounds;
use crate::life::{Engine, Patch, Rect, Result, Rule, Work, Zone, refuse};

const LINE_LENGTH: usize = 70;

pub(super) fn is_header(line: Line<'_>) -> bool {
    line.trimmed().strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Says whether a line has only the characters of two-state data, as far as any `!`.
pub(super) fn could_be_data(line: &str) -> bool {
    let mut data = line.chars().take_while(|&c| c != '!');
    data.all(|c| c.is_ascii_digit() || c.is_whitespace() || "boxy.A$".contains(c))
}

/// Says whether a line could be RLE data and nothing else.
pub(super) fn is_plainly_data(line: &str) -> bool {
    let data = line.split_inclusive('!').next().unwrap_or("");
    // Without these marks, dots and counts are dblife's, and 5x12 is a size.
    let is_punctuated = || data.contains(['!', '$']);
    let is_counted =
        || data.contains(|c| matches!(c, '1'..='9')) && !data.contains(['.', 'x', 'y']);
    could_be_data(data) && data.contains(['b', 'o', 'x', 'A']) && (is_punctuated() || is_counted())
}

pub fn read(text: Passage<'_>, options: &ReadOptions) -> Result<PatternFile> {
    let mut file = PatternFile::default();
    let mut decoder = RunDecoder::new(RLE_PREFIX);
    decoder.most_live_cells = options.most_live_cells;
    let (mut position, mut header_size, mut rule) = (None, None, None);
    let mut at_start = true;
    let mut filled = text.filled_lines().peekable();
    let (mut last_line, mut early_data) = (0, None);
    while let Some(line) = filled.next_if(|&line| {
        line.trimmed().starts_with('#') || (header_size.is_none() && is_header(line))
    }) {
        let content = line.trimmed();
        last_line = line.number;
        // Golly honours these lines only before any other.
        at_start &= content.starts_with("#CXRLE");
        if at_start {
            position = read_extensions(line, &mut file)?.or(position);
        } else if let Some(spelling) = rule_in_comment(content) {
            rule = rule.or(Some((line, spelling)));
        } else if let Some(comment) = content.strip_prefix('#') {
            read_comment(comment, &mut file.notes);
        } else {
            let end = end_of_header(line);
            early_data = Some((line, end));
            let (size, spelling) = read_header(Line { text: &line.text[..end], ..line })?;
            header_size = Some(size);
            rule = spelling.map(|spelling| (line, spelling)).or(rule);
        }
    }
    if let Some((line, spelling)) = rule {
        file.set_rule(line, spelling, options)?;
        decoder.states =
            if has_markers(spelling) { States::Marked } else { States::of(&file.rule) };
    }
    let data = filled.filter(|line| !line.trimmed().starts_with('#')).map(|line| (line, 0));
    for (line, start) in early_data.into_iter().chain(data) {
        decoder.feed(line, start, |rest| options.reached(rest, text))?;
        last_line = line.number;
        if decoder.ended {
            break;
        }
    }
    if !decoder.has_data && header_size != Some((0, 0)) {
        refuse!(Malformed, "line {last_line}: the file ends before any cells");
    }
    file.anchor = match (position, header_size) {
        (Some((x, y)), _) => Anchor::Golly(x, y),
        (None, Some((width, height))) => Anchor::Header(width, height),
        (None, None) => Anchor::Golly(0, 0),
    };
    if decoder.has_boundary {
        file.notices.push(
            "its boundary cells were read as dead, so it may evolve otherwise in Golly".into(),
        );
    }
    let mut file = file.with_cells(decoder.cells)?;
    let rows_read = file.offset.1 + i128::from(file.pattern.size().height);
    if !decoder.ended && header_size.is_some_and(|(_, height)| rows_read < height) {
        file.notices.push("the data has no closing ! and ends early: it may be cut short".into());
    }
    Ok(file)
}

/// Reads `#CXRLE Pos=x,y Gen=n`, and returns the position.
fn read_extensions(line: Line<'_>, file: &mut PatternFile) -> Result<Option<(i128, i128)>> {
    let mut position = None;
    let joined = line.text.replace(" =", "=").replace("= ", "=").replace(", ", ",");
    for field in joined.split_whitespace() {
        if let Some(text) = field.strip_prefix("Pos=") {
            position = Some(parse_position(text).ok_or_else(|| line.error("Pos must be x,y"))?);
        } else if let Some(text) = field.strip_prefix("Gen=") {
            file.set_generation(line, text)?;
        }
    }
    Ok(position)
}

/// `#R` more often gives a position.
fn rule_in_comment(line: &str) -> Option<&str> {
    let is_rule = |text: &&str| parse_position(text).is_none();
    let stated = || {
        line.strip_prefix("#R ")
            .filter(is_rule)
            .filter(|text| text.parse::<RuleAndBounds>().is_ok() || text.contains('/'))
    };
    line.strip_prefix("#r ").or_else(stated)
}

fn read_comment(comment: &str, notes: &mut Notes) {
    let (tag, rest) = comment.split_once(char::is_whitespace).unwrap_or((comment, ""));
    match tag {
        "N" => notes.set_name(rest),
        "C" | "c" | "D" | "O" => notes.add_comment(rest),
        "P" | "R" | "CXRLE" => {}
        _ => notes.add_comment(comment),
    }
}

/// Where the data starts, in a file whose line ends have become spaces. A rule may hold spaces too.
fn end_of_header(line: Line<'_>) -> usize {
    const MOST_SPACES: usize = 40;
    let Some(in_the_data) = line.text.find(['$', '!']) else {
        return line.text.len();
    };
    let spaces = line.text[..in_the_data].match_indices(char::is_whitespace).take(MOST_SPACES);
    let rule_before =
        |end: usize| Some((end, read_header(Line { text: &line.text[..end], ..line }).ok()?.1));
    let ends: Vec<(usize, Option<&str>)> = spaces.filter_map(|(end, _)| rule_before(end)).collect();
    let is_known = |rule: &str| rule.parse::<RuleAndBounds>().is_ok();
    (ends.iter().rfind(|(_, rule)| rule.is_some_and(is_known)))
        .or(ends.iter().find(|(_, rule)| rule.is_some()))
        .or(ends.first())
        .map_or(line.text.len(), |&(end, _)| end)
}

/// The size and the rule of `x = 3, y = 3, rule = B3/S23`.
fn read_header(line: Line<'_>) -> Result<((i128, i128), Option<&str>)> {
    let malformed = || line.error("the header must read: x = 3, y = 3, rule = B3/S23");
    let rule_at = line.text.to_ascii_lowercase().find("rule").unwrap_or(line.text.len());
    let (sizes, rule) = line.text.split_at(rule_at);
    // XLife goes on to an offset, as in `h = -3, v = -2`.
    let sizes = sizes.split(['h', 'v']).next().unwrap_or(sizes);
    let sizes = sizes.replace(['x', 'X', 'y', 'Y', '='], " ");
    let mut numbers =
        sizes.split(|c: char| c == ',' || c.is_whitespace()).filter(|n| !n.is_empty());
    let mut number = || numbers.next().map(|text| text.parse::<i128>().map_err(|_| malformed()));
    let (Some(width), Some(height), None) = (number(), number(), number()) else {
        return Err(malformed());
    };
    let rule = match rule.split_once('=') {
        Some((_, spelling)) => Some(spelling.trim()).filter(|spelling| !spelling.is_empty()),
        None if rule.is_empty() => None,
        None => return Err(malformed()),
    };
    Ok(((width?, height?), rule))
}

/// Writes the whole universe, with its topology, position and generation.
pub(super) async fn write<W: Sink>(
    mut out: W,
    engine: &impl Engine,
    notes: &Notes,
    work: &Work,
) -> Result<W> {
    let setup = engine.setup();
    let life = engine.bounds().await?.unwrap_or_default();
    // Golly's (0, 0) is the middle of any axis that has ends.
    let (dx, dy) = setup.shift_for(Zone::default());
    let (x, y) = (life.left - dx, life.top - dy);
    match engine.generation() {
        0 => writeln!(out, "#CXRLE Pos={x},{y}")?,
        generation => writeln!(out, "#CXRLE Pos={x},{y} Gen={generation}")?,
    }
    if let Some(name) = &notes.name {
        writeln!(out, "#N {}", plain_line(name))?;
    }
    for comment in &notes.comments {
        writeln!(out, "#C {}", plain_line(comment))?;
    }
    write_body(out, engine, setup.rect_of(life), &setup.rule_with_suffix().to_string(), work).await
}

/// The cells of `zone` as free-standing RLE, and where they lie.
pub async fn excerpt(engine: &impl Engine, zone: Zone, work: &Work) -> Result<(String, Zone)> {
    let rect = engine.setup().rect_of(zone);
    let bounds = occupied_bounds(engine, rect, &work.part(0.0..0.3)).await?.unwrap_or_default();
    let rule = engine.setup().rule.to_string();
    let text = write_body(Vec::new(), engine, bounds, &rule, &work.part(0.3..1.0)).await?;
    Ok((String::from_utf8_lossy(&text).into_owned(), engine.setup().zone_of(bounds)))
}

async fn write_body<W: Sink>(
    mut out: W,
    engine: &impl Engine,
    bounds: Rect,
    rule: &str,
    work: &Work,
) -> Result<W> {
    writeln!(out, "x = {}, y = {}, rule = {rule}", bounds.width, bounds.height)?;
    let encoder =
        RunEncoder { out, rule: engine.setup().rule, line: Vec::new(), last_row: bounds.y };
    let mut encoder =
        fold_strips(engine, bounds, false, work, encoder, RunEncoder::push_strip).await?;
    encoder.push(1, (None, b'!'))?;
    encoder.end_line()?;
    Ok(encoder.out)
}

struct RunEncoder<W> {
    out: W,
    rule: Rule,
    line: Vec<u8>,
    last_row: u32,
}

impl<W: Write> RunEncoder<W> {
    fn push_strip(&mut self, patch: &Patch) -> Result<()> {
        for y in patch.rect.y..patch.rect.bottom() {
            let mut cells = patch.occupied_in_row(y).map(|x| (x, patch.state(x, y))).peekable();
            let mut cursor = patch.rect.x;
            while let Some((start, state)) = cells.next() {
                let mut end = start + 1;
                while cells.next_if_eq(&(end, state)).is_some() {
                    end += 1;
                }
                self.push(y - self.last_row, (None, b'$'))?;
                self.push(start - cursor, runs::spell(0, &self.rule))?;
                self.push(end - start, runs::spell(state, &self.rule))?;
                (cursor, self.last_row) = (end, y);
            }
        }
        Ok(())
    }

    fn push(&mut self, count: u32, (prefix, symbol): (Option<u8>, u8)) -> Result<()> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() + 1,
        };
        if self.line.len() + digits as usize + usize::from(prefix.is_some()) >= LINE_LENGTH {
            self.end_line()?;
        }
        self.line
            .extend((0..digits).rev().map(|place| b'0' + (count / 10u32.pow(place) % 10) as u8));
        self.line.extend(prefix);
        self.line.push(symbol);
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
