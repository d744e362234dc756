//! Life 1.05 (blocks of picture rows) and Life 1.06 (one position a line).

use super::pattern_file::parse_position;
use super::text::lines;
use super::{PatternFile, ReadOptions, plaintext};
use crate::life::errors::quoted;
use crate::life::{PatternBuilder, Result};

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<PatternFile> {
    let mut file = PatternFile::default();
    let mut cells = PatternBuilder::default();
    let mut lists_positions = false;
    let (mut x, mut y) = (0, 0);
    for line in lines(text).filter(|line| !line.is_blank()) {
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
        if let Some(version) = content.strip_prefix("#Life") {
            lists_positions = version.trim() == "1.06";
        } else if let Some(corner) = content.strip_prefix("#P") {
            (x, y) = if corner.is_empty() { (0, 0) } else { position(corner)? };
        } else if let Some(rule) = content.strip_prefix("#R") {
            file.set_rule(line, rule, options)?;
        } else if let Some(comment) = content.strip_prefix("#D").or(content.strip_prefix("#C")) {
            file.notes.add_comment(comment);
        } else if content.starts_with('#') {
            // `#N` only says that the rule is Conway's, which is the default.
        } else if lists_positions {
            let (x, y) = position(content)?;
            cells.add_run(x, y, 1);
        } else {
            plaintext::read_row(line, x, y, &mut cells)?;
            y += 1;
        }
    }
    file.with_cells(cells)
}
