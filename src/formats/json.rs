//! JSON: a matrix, a list of rows as text, or a list of positions, by itself or under one key.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::board::{Board, pairs};
use super::text::{Line, lines};
use super::{PatternFile, ReadOptions};
use crate::life::errors::quoted;
use crate::life::{PatternBuilder, Result, Size, error, refuse};

/// A row takes up to sixteen times its text while it is parsed.
const MAX_BYTES: usize = 64 << 20;

/// A list of bare pairs, `[1, 2]` on each line, starts like JSON and is not.
fn starts_at(text: &str) -> bool {
    let text = text.trim_start();
    let is_nested = |rest: &str| rest.trim_start().starts_with(['[', '"']);
    text.strip_prefix(['[', '{']).is_some_and(is_nested)
}

/// The JSON that `text` is, but for comments above it or a Markdown fence round it.
pub(super) fn within(text: &str) -> Option<&str> {
    let is_wrapping =
        |line: Line<'_>| line.is_blank() || line.is_fence() || line.trimmed().starts_with("//");
    let first = lines(text).find(|&line| !is_wrapping(line))?;
    let rest = &text[first.text.as_ptr().addr() - text.as_ptr().addr()..];
    starts_at(rest).then(|| rest.trim_end().trim_end_matches('`'))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|why| error!(Malformed, "it is not JSON that holds a board: {why}"))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<PatternFile> {
    if text.len() > MAX_BYTES {
        refuse!(TooLarge, "it is too large: JSON may take up to 64 MiB");
    }
    let mut file = PatternFile::default();
    let list = if text.trim_start().starts_with('{') {
        read_keys(text, &mut file, options)?
    } else {
        text
    };
    let rows: Vec<&RawValue> = parse(list)?;
    if rows.first().is_some_and(|row| row.get().starts_with('"')) {
        let texts: Vec<String> = parse(list)?;
        let lines: Vec<_> =
            texts.iter().zip(1..).map(|(text, number)| Line { number, text }).collect();
        return Board::read(&lines, true, None, &options.work)?.into_file(file, true);
    }
    read_matrix(&rows, file, options)
}

/// Returns the one value that is a list of rows.
fn read_keys<'a>(text: &'a str, file: &mut PatternFile, options: &ReadOptions) -> Result<&'a str> {
    let (keys, line) = (parse::<BTreeMap<String, &RawValue>>(text)?, Line { number: 1, text });
    if let Some(rule) = keys.get("rule") {
        file.set_rule(line, &parse::<String>(rule.get())?, options)?;
    }
    if let Some(generation) = keys.get("generation") {
        file.set_generation(line, generation.get())?;
    }
    let is_list = |value: &str| value.starts_with('[') && starts_at(value);
    let lists: Vec<_> = keys.iter().filter(|(_, value)| is_list(value.get())).collect();
    let [(key, list)] = lists[..] else {
        refuse!(Malformed, "its JSON must have one list of rows, but has {}", lists.len());
    };
    file.notices.extend(
        (keys.len() > 1).then(|| format!("its cells were read from the key {}", quoted(key))),
    );
    Ok(list.get())
}

fn numbers_in(row: &RawValue, number: usize) -> Result<Vec<i64>> {
    let whole = |value: Value| match value {
        Value::Bool(is_alive) => Some(is_alive.into()),
        value => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64),
    };
    let values = serde_json::from_str::<Vec<Value>>(row.get()).ok();
    (values.and_then(|values| values.into_iter().map(whole).collect()))
        .ok_or_else(|| error!(Malformed, "row {number} of its JSON is not a list of whole numbers"))
}

fn read_matrix(
    rows: &[&RawValue],
    mut file: PatternFile,
    options: &ReadOptions,
) -> Result<PatternFile> {
    let (mut cells, mut positions) = (PatternBuilder::default(), PatternBuilder::default());
    let (mut first_width, mut is_binary) = (None, true);
    for (y, row) in rows.iter().enumerate() {
        options.work.report(y as u64, rows.len() as u64)?;
        let numbers = numbers_in(row, y + 1)?;
        let (width, expected) = (numbers.len(), *first_width.get_or_insert(numbers.len()));
        if width != expected {
            refuse!(
                Malformed,
                "row {} of its JSON has {width} cells, but the first has {expected}",
                y + 1
            );
        }
        is_binary &= numbers.iter().all(|number| (0..=1).contains(number));
        (0..)
            .zip(&numbers)
            .for_each(|(x, &number)| cells.add_run(x, y as i128, (number != 0).into()));
        if let [x, y] = numbers[..] {
            positions.add_run(x.into(), y.into(), 1);
        }
    }
    let width = first_width.unwrap_or(0);
    let notice = match (width, is_binary) {
        (2, false) => {
            file.notices.push(pairs::AS_X_AND_Y.into());
            return file.with_cells(positions);
        }
        (2, true) => Some(pairs::AS_CELLS),
        (_, false) => Some("every number but 0 was read as a live cell"),
        (_, true) => None,
    };
    file.notices.extend(notice.map(String::from));
    file.with_whole_grid(cells, Size::checked(width as u128, rows.len() as u128)?)
}
