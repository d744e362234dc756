//! JSON that holds a board. Its keys are statements, and one of its lists is the body.
//! It is walked and never built, since a tree of its values can take sixty times as much as its text.

use std::fmt;
use std::io::{BufReader, Read};

use json_strip_comments::StripComments;
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::board::columns::{Columns, Role};
use super::interpretation::{Interpretation, OF_LISTS};
use super::statements::{Statements, bare, is_rule_label, rule_stated_by};
use super::text::{Line, Passage};
use super::{PatternFile, ReadOptions, board, quoted, rle};
use crate::life::errors::quoted as in_quotes;
use crate::life::{Context, Result, error, refuse};
use crate::options::file::Format;

/// The text is copied twice as it is read.
const MAX_BYTES: usize = 64 << 20;
const MOST_DEPTH: usize = 4;
const MOST_BODIES: usize = 8;

/// A key that ends with one of these holds the cells.
const BODY_KEYS: [&str; 10] =
    ["board", "grid", "cells", "pattern", "matrix", "data", "rows", "state", "world", "rle"];
const POSITION_KEYS: [&str; 8] =
    ["live", "alive", "livecells", "alivecells", "positions", "coords", "coordinates", "points"];
const COMMENT_KEYS: [&str; 5] = ["comment", "comments", "description", "notes", "author"];

/// Gives what lies within a Markdown fence, if there is one.
fn unfenced(text: Passage<'_>) -> &str {
    let is_above = |line: &Line<'_>| line.trimmed().starts_with("//");
    let fence = text.filled_lines().find(|line| !is_above(line)).filter(|line| line.is_fence());
    fence.map_or(text.text, |fence| text.after(fence).text.trim_end().trim_end_matches('`'))
}

/// Lists in the style of Python or NumPy start as JSON does, but they are boards.
pub(super) fn is_one(text: Passage<'_>) -> bool {
    let text = unfenced(text);
    let plain = || BufReader::new(StripComments::new(text.as_bytes()));
    let bytes = plain().take(1 << 20).bytes().map_while(|byte| byte.ok());
    match Vec::from_iter(bytes.filter(|byte| !byte.is_ascii_whitespace()).take(2))[..] {
        [b'{', b'"'] | [b'[', b'{'] => true,
        [b'[', b'[' | b'"'] => {
            text.len() > MAX_BYTES || serde_json::from_reader::<_, IgnoredAny>(plain()).is_ok()
        }
        _ => false,
    }
}

/// Calls `visit` with each entry of a list or an object. The keys of a list are empty.
fn for_each<'a>(value: &'a str, visit: impl FnMut(&str, &'a str) -> Result<()>) -> Result<()> {
    let mut parser = serde_json::Deserializer::from_str(value);
    let outcome =
        parser.deserialize_any(Entries(visit)).and_then(|outcome| parser.end().map(|()| outcome));
    outcome.map_err(|why| error!(Malformed, "it is not JSON that holds a board: {why}"))?
}

/// After an error of its own it only skips, since the parser must be led to the end.
struct Entries<F>(F);

impl<'a, F: FnMut(&str, &'a str) -> Result<()>> Visitor<'a> for Entries<F> {
    type Value = Result<()>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(
        mut self,
        mut list: A,
    ) -> std::result::Result<Result<()>, A::Error> {
        let mut outcome = Ok(());
        while let Some(value) = list.next_element::<&RawValue>()? {
            outcome = outcome.and_then(|()| self.0("", value.get()));
        }
        Ok(outcome)
    }

    fn visit_map<A: MapAccess<'a>>(
        mut self,
        mut object: A,
    ) -> std::result::Result<Result<()>, A::Error> {
        let mut outcome = Ok(());
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            outcome = outcome.and_then(|()| self.0(&key, value.get()));
        }
        Ok(outcome)
    }
}

/// Gives a string's text, and any other value as it is written.
fn text_of(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

/// Gives the text from a list's first entry on.
fn inside(list: &str) -> &str {
    list.strip_prefix('[').unwrap_or("").trim_start()
}

/// A value that could hold the cells.
struct Body<'a> {
    key: String,
    value: &'a str,
    /// The highest is the likeliest.
    rank: u8,
}

struct Document<'a> {
    text: &'a str,
    statements: Statements,
    bodies: Vec<Body<'a>>,
    options: &'a ReadOptions,
}

impl<'a> Document<'a> {
    /// Gives the line on which a value starts, for errors about it.
    fn line_of(&self, value: &'a str) -> Line<'a> {
        let before = &self.text[..Passage::whole(self.text).offset_of(value)];
        Line { number: before.matches('\n').count() + 1, text: value }
    }

    fn read_object(&mut self, object: &'a str, depth: usize) -> Result<()> {
        for_each(object, |key, value| {
            self.options.reached(value, Passage::whole(self.text))?;
            let label = bare(key);
            let notes = &mut self.statements.file.notes;
            match value.as_bytes()[0] {
                b'n' => {}
                _ if is_rule_label(&label) && !self.statements.has_rule => {
                    self.read_rule(value, depth)?
                }
                b'{' if depth < MOST_DEPTH => self.read_object(value, depth + 1)?,
                b'[' if COMMENT_KEYS.contains(&label.as_str()) => for_each(value, |_, comment| {
                    notes.add_comment(&text_of(comment));
                    Ok(())
                })?,
                b'"' if COMMENT_KEYS.contains(&label.as_str()) => {
                    notes.add_comment(&text_of(value))
                }
                b'"' if ["name", "title"].contains(&label.as_str()) && notes.name.is_none() => {
                    notes.set_name(&text_of(value))
                }
                _ if label == "generation" && depth == 0 && !self.statements.has_generation => {
                    self.statements.state_generation(self.line_of(value), &text_of(value))?;
                }
                _ if value.len() < 100
                    && self.statements.state_numbers(&label, &text_of(value)) => {}
                _ => self.consider(key, &label, value),
            }
            Ok(())
        })
    }

    /// A rule may also be an object with counts for birth and survival, or with a name.
    fn read_rule(&mut self, value: &'a str, depth: usize) -> Result<()> {
        let mut spelling = text_of(value);
        if spelling.trim().is_empty() {
            return Ok(());
        }
        let line = self.line_of(value);
        if value.starts_with('{') && depth < MOST_DEPTH {
            for_each(value, |key, part| {
                if !self.statements.state_numbers(&bare(key), &text_of(part))
                    && part.starts_with('"')
                {
                    spelling = text_of(part);
                }
                Ok(())
            })?;
            self.statements.join_counts(line, self.options)?;
        }
        let remark = format!("rule: {spelling}");
        self.statements.state_rule(line, rule_stated_by(&remark).unwrap_or(&spelling), self.options)
    }

    fn consider(&mut self, key: &str, label: &str, value: &'a str) {
        let is_named =
            BODY_KEYS.iter().any(|name| label.ends_with(name)) || POSITION_KEYS.contains(&label);
        let is_rle = || quoted::has_header(value) || value.contains(['$', '!']);
        let rank = match (value.as_bytes()[0], inside(value).bytes().next(), is_named) {
            (b'[', Some(b'[' | b'{' | b'"'), true) => 4,
            (b'[', Some(b'['), false) => 3,
            (b'"', _, true) if is_rle() || value.contains("\\n") => 2,
            (b'"', _, false) if quoted::has_header(value) => 2,
            (b'[', _, true) => 2,
            (b'[', Some(b'{' | b'"'), false) => 1,
            _ => return,
        };
        self.bodies.retain(|body| body.rank >= rank);
        if self.bodies.iter().all(|body| body.rank == rank) && self.bodies.len() < MOST_BODIES {
            self.bodies.push(Body { key: key.into(), value, rank });
        }
    }
}

pub(super) fn read(text: Passage<'_>, options: &ReadOptions) -> Result<PatternFile> {
    if text.text.len() > MAX_BYTES {
        refuse!(TooLarge, "it is too large: JSON may take up to 64 MiB");
    }
    let mut plain = unfenced(text).to_owned();
    json_strip_comments::strip(&mut plain)
        .map_err(|_| error!(Malformed, "its JSON ends within a comment or a string"))?;
    let mut document =
        Document { text: &plain, statements: Statements::default(), bodies: Vec::new(), options };
    let root = plain.trim();
    if !root.starts_with('{') {
        return read_body(root, "", &document.statements, options)
            .context("in its JSON, whose entries count as lines");
    }
    document.read_object(root, 0)?;
    document.statements.join_counts(document.line_of(root), options)?;
    let keys = Vec::from_iter(document.bodies.iter().map(|body| in_quotes(&body.key)));
    let [Body { key, value, .. }] = &document.bodies[..] else {
        let found = if keys.is_empty() { "none".into() } else { keys.join(" and ") };
        refuse!(Malformed, "its JSON must have one list of rows or of positions, but has {found}");
    };
    read_body(value, key, &document.statements, options)
        .context(format_args!("in the JSON key {}, whose entries count as lines", keys[0]))
}

fn read_body(
    value: &str,
    key: &str,
    statements: &Statements,
    options: &ReadOptions,
) -> Result<PatternFile> {
    let mut remarks = if key.is_empty() {
        ", from JSON".into()
    } else {
        format!(", from the JSON key {}", in_quotes(key))
    };
    let mut value = value;
    if inside(inside(value)).starts_with('[') {
        let mut first = None;
        for_each(value, |_, board| {
            first.get_or_insert(board);
            Ok(())
        })?;
        (value, remarks) = (first.unwrap_or(value), remarks + ", of which it is the first board");
    }
    if inside(inside(value)).starts_with(['[', '{']) {
        refuse!(Malformed, "line 1: a row holds lists or objects, and not cells");
    }
    let (list, columns) = match (value.as_bytes().first(), inside(value).bytes().next()) {
        (Some(b'"'), _) if value.contains(['$', '=', '!']) => {
            return read_rle(&text_of(value), &remarks, statements, options);
        }
        (Some(b'"'), _) => (text_of(value), None),
        (_, Some(b'{')) => objects_as_lines(value)?,
        (_, Some(b'[' | b'"')) => (entries_as_lines(value)?, None),
        _ => (for_each(value, |_, _| Ok(())).map(|()| value.into())?, None),
    };
    let mut options = options.clone();
    let is_pair = |line: Line<'_>| line.text.split(',').count() == 2;
    let holds_pairs = Passage::whole(&list).lines().next().is_some_and(is_pair);
    if holds_pairs && POSITION_KEYS.contains(&bare(key).as_str()) {
        options.file.format.get_or_insert(Format::Positions);
    }
    let columns =
        columns.or_else(|| inside(value).starts_with(']').then(|| columns_named("x,y")).flatten());
    let list = if inside(value).starts_with(']') { "" } else { &list };
    board::read_list(list, columns, statements, &remarks, &options)
}

/// The keys beside the RLE say what it leaves out.
fn read_rle(
    text: &str,
    remarks: &str,
    statements: &Statements,
    options: &ReadOptions,
) -> Result<PatternFile> {
    let header = match statements.has_rule && !quoted::has_header(text) {
        true => format!("x = 0, y = 0, rule = {}\n", statements.file.rule),
        false => String::new(),
    };
    let file = rle::read(Passage::whole(&(header + text)), options)?;
    let interpretation = Some(Interpretation::certain(format!("RLE{remarks}"), OF_LISTS));
    let PatternFile { notes, generation, .. } = statements.file.clone();
    Ok(PatternFile { notes, generation: generation.max(file.generation), interpretation, ..file })
}

fn entries_as_lines(list: &str) -> Result<String> {
    let mut lines = String::new();
    for_each(list, |_, entry| {
        lines += &text_of(entry).replace(['\n', '\r'], " ");
        lines.push('\n');
        Ok(())
    })?;
    Ok(lines)
}

fn columns_named(header: &str) -> Option<Columns> {
    Columns::named_by(Line { number: 0, text: header })
}

/// Writes each object as a row with a column for each role.
fn objects_as_lines(list: &str) -> Result<(String, Option<Columns>)> {
    let (mut lines, mut number, mut has_times) = (String::new(), 0, false);
    for_each(list, |_, object| {
        let mut fields = [None, None, Some("1"), Some("")];
        for_each(object, |key, value| {
            if let Some(role) = Role::named(key).filter(|_| !value.starts_with(['[', '{'])) {
                fields[role as usize] = Some(value);
                has_times |= role == Role::Time;
            }
            Ok(())
        })?;
        number += 1;
        let fields: Vec<&str> = (fields.into_iter().collect::<Option<_>>()).ok_or_else(|| {
            error!(Malformed, "line {number}: this object has no x and y, and no row and column")
        })?;
        lines += &(fields.join(",") + "\n");
        Ok(())
    })?;
    Ok((lines, columns_named(if has_times { "x,y,state,time" } else { "x,y,state," })))
}
