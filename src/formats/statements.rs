//! What a board's remarks, or the keys of its JSON, say about it: its name, rule, size and generation.

use std::fmt;

use super::pattern_file::parse_position;
use super::text::{Line, is_padding};
use super::{PatternFile, ReadOptions};
use crate::life::Result;
use crate::life::suffix::RuleAndBounds;
use crate::options::file::Order;

/// A longer label comes before any that it starts with.
const RULE_LABELS: [&str; 5] = ["rulestring", "rulename", "ruleset", "rules", "rule"];
const SIZE_LABELS: [&str; 6] = ["size", "gridsize", "boardsize", "worldsize", "dimensions", "dims"];

/// Two sides, in the order in which the file gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatedSize {
    pub sides: [u64; 2],
    /// The file says which side is which.
    pub order: Option<Order>,
}

impl StatedSize {
    /// Gives the width and the height. Unless the file says otherwise, rows come first.
    pub fn across_first(self) -> [u64; 2] {
        self.order.unwrap_or(Order::Yx).across_first(self.sides)
    }
}

impl fmt::Display for StatedSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} by {}", self.sides[0], self.sides[1])
    }
}

/// The first statement of each kind counts.
#[derive(Default)]
pub struct Statements {
    pub file: PatternFile,
    pub has_rule: bool,
    pub has_generation: bool,
    /// A remark spells this rule, but does not say that it is the board's.
    pub mentioned_rule: Option<String>,
    size: Option<StatedSize>,
    width: Option<u64>,
    height: Option<u64>,
    /// The sides were called rows and columns, and so positions will be too.
    speaks_of_rows: bool,
    birth: Option<String>,
    survival: Option<String>,
    states: Option<u64>,
}

/// Gives a label without the case and the punctuation that people vary.
pub fn bare(label: &str) -> String {
    label.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

pub fn is_rule_label(label: &str) -> bool {
    RULE_LABELS.contains(&label)
}

/// Gives the one or two numbers of a value such as `8`, `[8, 13]` or `8x13`.
fn sides_in(value: &str) -> Option<[u64; 2]> {
    let is_separator = |c: char| is_padding(c) || "xX×[]()".contains(c);
    let words = value.split(is_separator).filter(|word| !word.is_empty()).take(3);
    match words.map(|word| word.parse().ok()).collect::<Option<Vec<u64>>>()?[..] {
        [side] => Some([side; 2]),
        [first, second] => Some([first, second]),
        _ => None,
    }
}

/// Gives the digits of a value such as `[2, 3]` or `23`.
fn counts_in(value: &str) -> Option<String> {
    let is_counts = value.chars().all(|c| c.is_ascii_digit() || is_padding(c) || "[]".contains(c));
    (is_counts && value.matches('[').count() <= 1)
        .then(|| value.chars().filter(char::is_ascii_digit).take(16).collect())
}

/// Says whether a word is a rule by its look alone, as `B36/S23` is.
fn spells_a_rule(word: &str) -> bool {
    let has = |letters: [char; 2]| word.contains(letters);
    word.starts_with(['B', 'b', 'S', 's'])
        && (has(['B', 'b']) && has(['S', 's']) && word.contains(|c: char| c.is_ascii_digit()))
        && word.parse::<RuleAndBounds>().is_ok()
}

fn rule_among_words(text: &str) -> Option<&str> {
    let words = text.split_whitespace().take(100);
    words.map(|word| word.trim_matches(['(', ')', ',', '.', '"'])).find(|word| spells_a_rule(word))
}

/// Says whether a line is a rule and nothing else.
pub fn is_bare_rule(text: &str) -> bool {
    let word = text.trim_matches(is_padding);
    let is_digits = |half: &str| (1..=9).contains(&half.len()) && half.parse::<u32>().is_ok();
    let has_no_letters = word.split_once('/').is_some_and(|(s, b)| is_digits(s) && is_digits(b));
    word.len() < 100
        && (spells_a_rule(word) || (has_no_letters && word.parse::<RuleAndBounds>().is_ok()))
}

/// Gives the rule that a remark such as `Rule: HighLife` states, be it one that we know or not.
pub fn rule_stated_by(remark: &str) -> Option<&str> {
    let remark = remark.trim_matches(is_padding);
    if remark.len() < 100 && spells_a_rule(remark) {
        return Some(remark);
    }
    let after = |label: &&str| {
        let (start, rest) = remark.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    };
    let rest =
        RULE_LABELS.iter().find_map(after).filter(|rest| !rest.starts_with(char::is_alphabetic))?;
    let is_labelled = rest.trim_start().starts_with([':', '=', ',', ';']);
    let value = rest.trim_start_matches(|c| is_padding(c) || ":=".contains(c));
    // `senesce run` goes on to the seed.
    let value = value.split(", seed").next()?.trim_end_matches(['.', ':']);
    let words: Vec<&str> = value.split_whitespace().take(3).collect();
    let is_a_name = words.len() == 1 || (words.len() == 2 && value.starts_with(char::is_uppercase));
    let is_spelled = words.first()?.contains('/');
    match rule_among_words(value) {
        _ if value.parse::<RuleAndBounds>().is_ok() => Some(value),
        Some(word) if is_labelled || is_spelled => Some(word),
        _ => (is_spelled || (is_labelled && is_a_name)).then_some(value),
    }
}

impl Statements {
    pub fn size(&self) -> Option<StatedSize> {
        let order = if self.speaks_of_rows { Order::Yx } else { Order::Xy };
        let sides = self.width.zip(self.height).map(|sides| order.across_first(sides.into()));
        sides.map(|sides| StatedSize { sides, order: Some(order) }).or(self.size)
    }

    pub fn state_rule(&mut self, line: Line<'_>, rule: &str, options: &ReadOptions) -> Result<()> {
        if !std::mem::replace(&mut self.has_rule, true) {
            self.file.set_rule(line, rule, options)?;
        }
        Ok(())
    }

    pub fn state_generation(&mut self, line: Line<'_>, generation: &str) -> Result<()> {
        if !std::mem::replace(&mut self.has_generation, true) {
            self.file.set_generation(line, generation)?;
        }
        Ok(())
    }

    /// Takes in a side, a size or a part of a rule, and says whether it was one. `label` is [`bare`].
    pub fn state_numbers(&mut self, label: &str, value: &str) -> bool {
        let number = value.trim_matches(is_padding).parse::<u64>().ok();
        let ends_with = |ending: &str| label.ends_with(ending) && !label.starts_with("cell");
        let is_size = SIZE_LABELS.contains(&label);
        match (label, sides_in(value), counts_in(value)) {
            _ if number.is_some()
                && (label == "w" || ["width", "cols", "columns"].into_iter().any(ends_with)) =>
            {
                self.width = self.width.or(number);
            }
            _ if number.is_some()
                && (label == "h" || ["height", "rows"].into_iter().any(ends_with)) =>
            {
                self.height = self.height.or(number);
                self.speaks_of_rows = ends_with("rows");
            }
            (_, Some(sides), _) if is_size || label == "shape" => {
                let order = Some(if is_size { Order::Xy } else { Order::Yx });
                self.size = self.size.or(Some(StatedSize { sides, order }));
            }
            ("b" | "birth" | "births" | "born", _, Some(counts)) => self.birth = Some(counts),
            ("s" | "survival" | "survive" | "survives" | "stay", _, Some(counts)) => {
                self.survival = Some(counts);
            }
            ("states", ..) if number.is_some() => self.states = number,
            _ => return false,
        }
        true
    }

    /// Makes a rule of the counts for birth and survival, if both have been given.
    pub fn join_counts(&mut self, line: Line<'_>, options: &ReadOptions) -> Result<()> {
        let (Some(birth), Some(survival)) = (&self.birth, &self.survival) else { return Ok(()) };
        self.state_rule(
            line,
            &format!("B{birth}/S{survival}/{}", self.states.unwrap_or(2)),
            options,
        )
    }

    /// Takes in the words of one line. A comment's sizes may be of anything, so they are not used.
    pub fn read_remark(
        &mut self,
        line: Line<'_>,
        remark: &str,
        is_comment: bool,
        options: &ReadOptions,
    ) -> Result<()> {
        let after_tag = |tags: &[&str]| {
            let text = line.trimmed();
            tags.iter().find_map(|tag| text.strip_prefix(tag)?.strip_prefix([' ', '\t']))
        };
        let remark = after_tag(&["#C", "#c", "#D", "#O"]).unwrap_or(remark);
        let is_position = |text: &&str| parse_position(text).is_some();
        let rule = (after_tag(&["#R", "#r"]).filter(|text| !is_position(text)))
            .or(rule_stated_by(remark))
            .or((!is_comment && is_bare_rule(remark)).then(|| remark.trim_matches(is_padding)));
        let name = after_tag(&["#N"]).or(remark.trim_start().strip_prefix("Name:"));
        let is_of_the_rule =
            || ["birth", "born", "surviv"].iter().any(|label| bare(remark).starts_with(label));
        if let Some(rule) = rule.filter(|_| !self.has_rule) {
            return self.state_rule(line, rule, options);
        } else if let Some(name) = name.filter(|_| self.file.notes.name.is_none()) {
            self.file.notes.set_name(name);
        } else if (is_comment && !is_of_the_rule()) || !self.state_labelled_numbers(remark) {
            self.mentioned_rule =
                self.mentioned_rule.take().or(rule_among_words(remark).map(String::from));
            self.file.notes.add_comment(remark);
        }
        self.join_counts(line, options)
    }

    /// This is for `size: 8 x 13`, and for `rows = 8, columns = 13`.
    fn state_labelled_numbers(&mut self, remark: &str) -> bool {
        let is_separator = |c: char| is_padding(c) || ":=".contains(c);
        let label_end = remark.find(|c: char| c.is_ascii_digit() || c == '[').unwrap_or(0);
        let (label, value) = remark.split_at(label_end);
        let words: Vec<&str> =
            remark.split(is_separator).filter(|word| !word.is_empty()).take(5).collect();
        self.state_numbers(&bare(label), value)
            || (words.len() == 4
                && words.chunks(2).all(|pair| self.state_numbers(&bare(pair[0]), pair[1])))
    }
}
