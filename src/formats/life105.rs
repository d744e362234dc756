//! Life 1.05 (blocks of picture rows) and Life 1.06 (one position a line).

use super::pattern_file::parse_position;
use super::text::Passage;
use super::{PatternFile, ReadOptions, plaintext};
use crate::life::errors::quoted;
use crate::life::{PatternBuilder, Result};
use crate::options::file::Order;

/// Gives what follows `#Life`, in any case.
pub(super) fn version_in(line: &str) -> Option<&str> {
    let (tag, version) = line.split_at_checked("#Life".len())?;
    let is_version = |version: &&str| tag == "#Life" || version.starts_with("1.0");
    Some(version.trim()).filter(|_| tag.eq_ignore_ascii_case("#Life")).filter(is_version)
}

pub(super) fn read(text: Passage<'_>, options: &ReadOptions) -> Result<PatternFile> {
    let mut file = PatternFile::default();
    let mut cells = PatternBuilder::default();
    let first_data = text.filled_lines().find(|line| !line.trimmed().starts_with('#'));
    let mut lists_positions = first_data.is_some_and(|line| parse_position(line.text).is_some());
    let (mut x, mut y) = (0, 0);
    for line in text.filled_lines() {
        options.reached(line.text, text)?;
        let content = line.trimmed();
        let position = |text: &str| {
            parse_position(text).ok_or_else(|| {
                line.error(format!(
                    "expected two whole numbers, x and y, but found {}",
                    quoted(text)
                ))
            })
        };
        if let Some(version) = version_in(content) {
            lists_positions = version == "1.06";
        } else if let Some(corner) = content.strip_prefix("#P") {
            (x, y) = if corner.is_empty() { (0, 0) } else { position(corner)? };
        } else if let Some(rule) = content.strip_prefix("#R") {
            file.set_rule(line, rule, options)?;
        } else if let Some(comment) = content.strip_prefix("#D").or(content.strip_prefix("#C")) {
            file.notes.add_comment(comment);
        } else if content.starts_with('#') {
            // `#N` only says that the rule is Conway's, which is the default.
        } else if lists_positions {
            let order = options.file.order.unwrap_or(Order::Xy);
            let [x, y] = order.across_first(position(content)?.into());
            cells.add_run(x, y, 1);
        } else {
            plaintext::read_row(line, x, y, &mut cells)?;
            y += 1;
        }
    }
    file.with_cells(cells)
}
