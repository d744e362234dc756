//! Tells the words round a board from its rows.

use super::{pairs, picture, sides_in};
use crate::formats::binary_grid::{DELIMITERS, is_padding, is_separator_hint};
use crate::formats::text::Line;
use crate::formats::{PatternFile, ReadOptions};
use crate::life::{Result, refuse};

/// Two different letters side by side, among more symbols than a board has.
fn is_prose(line: Line<'_>) -> bool {
    let letters = || line.text.chars().map(|symbol| symbol.to_ascii_lowercase());
    let spells =
        |(one, next): (char, char)| one.is_alphabetic() && next.is_alphabetic() && one != next;
    let mut seen = Vec::new();
    let is_third = |symbol: char| {
        if !seen.contains(&symbol) {
            seen.push(symbol);
        }
        seen.len() == 3
    };
    letters().zip(letters().skip(1)).any(spells)
        && letters().filter(|&symbol| picture::could_be_live(symbol)).any(is_third)
        && !line.text.split(is_padding).all(picture::is_one_cell)
        && !is_spreadsheet_row(line)
        && pairs::order_named_by(line).is_none()
}

/// One of its cells may be an error, such as `#N/A`, which must not pass for a remark.
fn is_spreadsheet_row(line: Line<'_>) -> bool {
    let has_no_spaces = !line.trimmed().replace(", ", ",").contains(' ');
    has_no_spaces && line.text.split(DELIMITERS).any(|field| matches!(field.trim(), "0" | "1"))
}

/// A sheet's row with a note beside it, which must not pass for a remark either.
fn has_cells_beside_words(line: Line<'_>) -> bool {
    let fields = line.text.split(DELIMITERS).map(|field| field.trim_matches(is_padding));
    fields.filter(|field| !field.is_empty() && picture::is_one_cell(field)).count() >= 3
}

/// Whether the live cells must be the #s, since the other lines have none.
fn hashes_are_cells(lines: &[Line<'_>]) -> bool {
    let is_row = |line: &&Line<'_>| {
        !line.is_blank()
            && !line.trimmed().starts_with(['#', '!', '/'])
            && !line.is_fence()
            && !is_prose(**line)
    };
    let rows = lines.iter().filter(is_row).enumerate();
    let mut rows = rows.skip_while(|&(index, line)| index < 2 && sides_in(*line).is_some());
    !rows.any(|(_, line)| {
        line.text.contains(|symbol| symbol != '#' && picture::could_be_live(symbol))
    })
}

/// What follows the mark that makes a line a comment.
fn comment_in<'a>(line: Line<'a>, hashes_are_cells: bool) -> Option<&'a str> {
    let text = line.trimmed();
    let Some(rest) = text.strip_prefix('#') else {
        return text.strip_prefix('!').or(text.strip_prefix("//"));
    };
    let has_words = rest.contains(|symbol: char| symbol.is_alphanumeric() && symbol != '0');
    let is_tagged = rest.split(char::is_whitespace).next().is_some_and(|tag| tag.len() <= 1);
    let is_comment = match hashes_are_cells {
        true => (has_words && is_tagged) || is_prose(line),
        false => is_tagged || !is_spreadsheet_row(line),
    };
    is_comment.then_some(rest)
}

/// What follows `label` in a line such as `Generation 6:` or `Rule = B36/S23`.
fn value_of<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (start, rest) = text.trim().split_at_checked(label.len())?;
    let value = rest.trim_start_matches([':', '=', '#', ' ', '\t']).trim_end_matches([':', '.']);
    (start.eq_ignore_ascii_case(label) && !rest.starts_with(char::is_alphabetic)).then_some(value)
}

fn generation_in(line: Line<'_>) -> Option<&str> {
    let is_number =
        |text: &&str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || c == ',');
    value_of(line.text, "generation").filter(is_number)
}

/// A dblife cursor movement such as `7k3h@!`.
fn is_dblife_command(line: Line<'_>) -> bool {
    let moves = line.trimmed().strip_suffix("@!");
    moves.is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjkl".contains(c)))
}

fn read_remark(
    line: Line<'_>,
    remark: &str,
    file: &mut PatternFile,
    options: &ReadOptions,
) -> Result<()> {
    // A .cells comment that only starts like a rule is written with a space, and stays text.
    let spelled =
        value_of(remark, "rule").filter(|rule| rule.contains('/') || rule.starts_with("MAP"));
    let rule =
        remark.strip_prefix("Rule:").or(spelled.filter(|_| !line.trimmed().starts_with('!')));
    if let Some(name) =
        remark.trim_start().strip_prefix("Name:").filter(|_| file.notes.name.is_none())
    {
        file.notes.set_name(name);
    } else if let Some(rule) = rule {
        // `senesce run` goes on to the seed.
        file.set_rule(line, rule.split(", seed").next().unwrap_or(rule), options)?;
    } else {
        file.notes.add_comment(remark);
    }
    Ok(())
}

/// Puts what the remarks say into `file`. Returns the other lines, and whether a generation stood over them.
pub fn set_aside<'a>(
    lines: Vec<Line<'a>>,
    file: &mut PatternFile,
    options: &ReadOptions,
) -> Result<(Vec<Line<'a>>, bool)> {
    let (hashes_are_cells, mut rows) = (hashes_are_cells(&lines), Vec::new());
    let (mut has_title, mut has_rows, mut has_more_boards) = (false, false, false);
    let (mut first_words, mut words_after_rows) = (None, None::<Line<'_>>);
    for (index, &line) in lines.iter().enumerate() {
        options.work.report(index as u64, 4 * lines.len() as u64)?;
        let is_filled = !line.text.chars().all(is_padding);
        if is_dblife_command(line) || is_separator_hint(line) || line.is_fence() {
        } else if let Some(comment) = comment_in(line, hashes_are_cells) {
            read_remark(line, comment, file, options)?;
        } else if let Some(generation) = generation_in(line) {
            has_more_boards |= has_rows && has_title;
            if !std::mem::replace(&mut has_title, true) {
                file.set_generation(line, generation)?;
            }
        } else if is_prose(line) && has_cells_beside_words(line) {
            return Err(line.error("this row has words beside its cells"));
        } else if is_prose(line) {
            if !has_rows {
                // A sheet's empty rows above its title are not the board's.
                rows.clear();
            }
            read_remark(line, line.text, file, options)?;
            first_words = first_words.or(Some(line));
            words_after_rows = words_after_rows.or(has_rows.then_some(line));
            let beside = if has_rows { lines.get(index - 1) } else { lines.get(index + 1) };
            if beside.is_some_and(|&other| !other.is_blank() && !is_prose(other))
                && file.notices.is_empty()
            {
                file.notices
                    .push(format!("line {} was read as a remark, and not as cells", line.number));
            }
        } else if let Some(words) = words_after_rows.filter(|_| is_filled && !has_more_boards) {
            return Err(words.error("it has words between the rows of its board"));
        } else if !has_more_boards && words_after_rows.is_none() {
            has_rows |= is_filled;
            rows.push(line);
        }
    }
    if has_more_boards {
        file.notices.push("it shows several generations, and the first was read".into());
    }
    match first_words {
        _ if has_rows => Ok((rows, has_title)),
        Some(words) => {
            Err(words.error("it has words, but no pattern: neither RLE nor a board of cells"))
        }
        None if rows.iter().any(|line| !line.is_blank()) => Ok((rows, has_title)),
        None => refuse!(Malformed, "line 1: it has comments, but no pattern"),
    }
}
