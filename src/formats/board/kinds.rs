//! Tells a line of words from a line that could be cells.

use crate::formats::alphabet::{EMOJI_STYLE, Symbol, whole_number};
use crate::formats::statements::is_bare_rule;
use crate::formats::text::{DELIMITERS, Line, Passage, is_padding};

/// Each of these starts a comment, unless it is a cell.
pub const MARKS: [char; 3] = ['#', '!', '%'];
/// The label of a board that is one of several.
const TIME_LABELS: [&str; 9] =
    ["generation", "gen", "board", "step", "iteration", "turn", "tick", "round", "frame"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    /// The line says nothing, as a Markdown fence does.
    Noise,
    /// These words follow a mark.
    Comment(&'a str),
    Words,
    /// The line is such as `Generation 6:`.
    Time {
        label: &'static str,
        number: &'a str,
        is_comment: bool,
    },
    /// Any other line has to be accounted for. It may be blank.
    Data,
}

/// The marks that are taken for cells, on a line that has no words.
#[derive(Clone, Copy, PartialEq)]
pub struct CellMarks(pub &'static [char]);

impl CellMarks {
    pub fn kind_of(self, line: Line<'_>) -> Kind<'_> {
        if is_plainly_data(line) {
            return Kind::Data;
        }
        let comment = self.comment_in(line);
        let may_be_time = !line.trimmed().starts_with('!');
        if is_noise(line) {
            Kind::Noise
        } else if let Some((label, number)) = time_in(line.text).filter(|_| may_be_time) {
            Kind::Time { label, number, is_comment: comment.is_some() }
        } else if let Some(comment) = comment {
            Kind::Comment(comment)
        } else if is_words(without_note(line)) {
            Kind::Words
        } else {
            Kind::Data
        }
    }

    /// Says whether a line between the rows of a body is passed over.
    pub fn skips(self, line: Line<'_>) -> bool {
        !is_plainly_data(line) && (self.comment_in(line).is_some() || is_noise(line))
    }

    pub fn finds_data_in(self, text: Passage<'_>) -> bool {
        text.lines().any(|line| line.has_words() && self.kind_of(line) == Kind::Data)
    }

    fn comment_in(self, line: Line<'_>) -> Option<&str> {
        let text = line.trimmed();
        let rest = text.strip_prefix(MARKS).or(text.strip_prefix("//"))?;
        let is_cells = text.starts_with(self.0) && could_be_cells(line);
        // A sheet's row may start with an error, such as `#N/A`.
        let is_error = text.starts_with('#') && is_row_of_a_sheet(line, |number| number >= 0);
        (!is_cells && !is_error).then_some(rest)
    }
}

/// Most lines of a large board pass this test, which is much quicker than the others.
fn is_plainly_data(line: Line<'_>) -> bool {
    line.text.bytes().all(|byte| {
        matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b',' | b'.' | b'-' | b'O' | b'*' | b'[' | b']')
    })
}

/// This is a fence, Excel's hint of its delimiter, or a dblife cursor movement such as `7k3h@!`.
fn is_noise(line: Line<'_>) -> bool {
    let is_move = |c: char| c.is_ascii_digit() || "hjkl".contains(c);
    let text = line.trimmed();
    line.is_fence()
        || text.starts_with("sep=")
        || text
            .strip_suffix("@!")
            .is_some_and(|moves| !moves.is_empty() && moves.chars().all(is_move))
}

fn time_in(text: &str) -> Option<(&'static str, &str)> {
    let text = text.trim_matches(|c: char| is_padding(c) || "#%/=-*:.[]".contains(c));
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic())?);
    let label = TIME_LABELS.into_iter().find(|label| label.eq_ignore_ascii_case(word))?;
    let number = rest.trim_start_matches([':', '=', '#', '.', ' ', '\t']);
    number.chars().all(|c| c.is_ascii_digit() || c == ',').then_some((label, number))
}

/// Says whether there are more than `most` different characters.
pub fn has_more_than(most: usize, mut characters: impl Iterator<Item = char>) -> bool {
    let mut seen = Vec::new();
    characters.any(|character| {
        if !seen.contains(&character) {
            seen.push(character);
        }
        seen.len() > most
    })
}

/// Says whether two different letters stand side by side, among more symbols than a board has.
fn is_prose(text: &str) -> bool {
    let lower = || text.chars().map(|character| character.to_ascii_lowercase());
    let spells =
        |(one, next): (char, char)| one.is_alphabetic() && next.is_alphabetic() && one != next;
    let could_be_live =
        |&c: &char| !is_padding(c) && c != EMOJI_STYLE && !Symbol::of(c).is_always_dead();
    text.contains(char::is_alphabetic)
        && has_more_than(2, lower().filter(could_be_live))
        && lower().zip(lower().skip(1)).any(spells)
}

/// This is for a line that starts with a mark.
pub fn could_be_cells(line: Line<'_>) -> bool {
    let text = line.trimmed();
    let is_a_drawing =
        || !text.contains(|c: char| c.is_whitespace() || c.is_ascii_digit()) && !is_prose(text);
    !has_more_than(2, text.chars().filter(|&c| !is_padding(c))) || is_a_drawing()
}

/// Says whether a line without spaces has a field that is a number, of the kind that `is_wanted`.
fn is_row_of_a_sheet(line: Line<'_>, is_wanted: fn(i64) -> bool) -> bool {
    let has_no_spaces = !line.trimmed().replace(", ", ",").contains(' ');
    has_no_spaces
        && line.text.split(DELIMITERS).filter_map(|field| whole_number(field.trim())).any(is_wanted)
}

/// Words with cells beside them are no remark, since the cells would be lost with it.
fn has_cells(line: Line<'_>) -> bool {
    let is_separator = |c: char| DELIMITERS.contains(&c) || "[]{}()|".contains(c);
    let fields = || line.text.split(is_separator).map(|field| field.trim_matches(is_padding));
    let is_cell = |field: &&str| Symbol::parse(field).is_some_and(|symbol| symbol != Symbol::Blank);
    let starts_a_list = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let mut lists =
        line.trimmed().strip_prefix('[').into_iter().chain(line.text.split("[[").skip(1));
    let is_nested_list =
        (line.text.contains("],") || line.text.contains("]]")) && lists.any(starts_a_list);
    let is_declaration = line.text.contains('=') && line.trimmed().ends_with(['[', '{']);
    let is_digit = |word: &&str| matches!(*word, "0" | "1");
    line.words().all(|word| Symbol::parse(word.trim_matches(['[', ']'])).is_some())
        || fields().filter(is_cell).nth(2).is_some()
        || line.words().filter(is_digit).nth(2).is_some()
        || (fields().take(2).all(|field| whole_number(field).is_some())
            && fields().nth(2).is_some())
        || is_row_of_a_sheet(line, |number| matches!(number, 0 | 1))
        || is_nested_list
        || is_declaration
}

fn is_words(line: Line<'_>) -> bool {
    is_bare_rule(line.text) || (is_prose(line.text) && !has_cells(line))
}

/// Drops the comment from a line such as `5 7 # rows and columns`.
pub fn without_note(line: Line<'_>) -> Line<'_> {
    if !line.text.bytes().any(|byte| byte == b'#' || byte == b'/') {
        return line;
    }
    let start =
        [" # ", "\t# ", " //", "\t//"].into_iter().filter_map(|mark| line.text.rfind(mark)).min();
    match start.map(|start| line.text.split_at(start)) {
        Some((text, note)) if is_prose(note) && !is_prose(text) && !text.trim().is_empty() => {
            Line { text, ..line }
        }
        _ => line,
    }
}
