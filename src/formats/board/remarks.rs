//! Takes in the lines of words round a board.

use super::candidates::has_credible_heading;
use super::columns::Columns;
use super::kinds::Kind;
use super::outline::Outline;
use super::reading::Known;
use crate::formats::ReadOptions;
use crate::formats::statements::Statements;
use crate::formats::text::{Line, Passage};
use crate::life::{Error, Result, Rule, error};

#[derive(Default)]
pub struct Remarks<'a> {
    pub statements: Statements,
    /// A board under its generation, or one of several, is a whole universe.
    pub has_generation_title: bool,
    /// These are of the remarks that no mark sets apart, which the user is told of.
    first_unmarked: Option<Line<'a>>,
    unmarked: u64,
}

impl<'a> Remarks<'a> {
    pub fn of(text: Passage<'a>, outlines: &[Outline<'a>], options: &ReadOptions) -> Result<Self> {
        let likeliest = outlines.iter().rfind(|outline| has_credible_heading(outline));
        let outline = likeliest.unwrap_or(&outlines[0]);
        let marks = outline.body.marks;
        let is_of_the_list = |line: Line<'a>| {
            outline.columns.is_some()
                && (outline.body.text.holds(line) || Columns::named_by(line).is_some())
        };
        let mut remarks = Self::default();
        let mut titles = 0;
        for line in text.filled_lines() {
            options.reached(line.text, text)?;
            match marks.kind_of(line) {
                Kind::Comment(comment) => {
                    remarks.statements.read_remark(line, comment, true, options)?;
                }
                Kind::Words if !is_of_the_list(line) => {
                    remarks.statements.read_remark(line, line.text, false, options)?;
                    remarks.first_unmarked.get_or_insert(line);
                    remarks.unmarked += 1;
                }
                Kind::Time { label, number, is_comment } => {
                    titles += 1;
                    let is_of_a_later_board =
                        || outline.trailer.holds(line) && marks.finds_data_in(text.after(line));
                    if titles == 1 && label.starts_with("gen") && !is_of_a_later_board() {
                        remarks.statements.state_generation(line, number)?;
                    }
                    remarks.has_generation_title |=
                        titles > 1 || (label == "generation" && !is_comment);
                }
                _ => {}
            }
        }
        Ok(remarks)
    }

    /// Gives the error for a text that has nothing but these.
    pub fn lack_of_a_pattern(&self) -> Error {
        match self.first_unmarked {
            Some(line) => {
                line.error("it has words, but no pattern: neither RLE nor a board of cells")
            }
            None => error!(Malformed, "line 1: it has comments, but no pattern"),
        }
    }

    /// Tells the user which lines were taken for remarks.
    pub fn clause(&self) -> String {
        match (self.first_unmarked.map(|line| line.number), self.unmarked) {
            (None, _) => String::new(),
            (Some(first), 1) => format!(", taking line {first} as a remark"),
            (Some(first), count) => {
                format!(", taking line {first} and {} more as remarks", count - 1)
            }
        }
    }
}

/// Tells the user of a rule that the file states, or only mentions.
pub fn clause_on_the_rule(known: Known<'_>) -> String {
    let statements = known.statements;
    let is_another = |rule: &&String| rule.parse::<Rule>().is_ok_and(|rule| rule != Rule::CONWAY);
    match statements.mentioned_rule.as_ref().filter(is_another) {
        _ if known.is_plaintext || known.options.rule_is_replaced() => String::new(),
        _ if statements.has_rule => format!(", under the rule {}", statements.file.rule),
        Some(rule) => format!(", under Life, though a remark mentions {rule}"),
        None => String::new(),
    }
}
