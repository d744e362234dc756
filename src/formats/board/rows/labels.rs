//! The numbers or letters along the top and the left of a sheet, as pandas and R write them.

use crate::formats::alphabet::whole_number;
use crate::formats::board::body::SAMPLE;
use crate::formats::board::table::{Spacing, Table};
use crate::life::{Result, Work};

/// Fewer labels than these could be cells with a slip among them, unless both edges have labels.
const FEWEST_ALONE: usize = 4;
const FEWEST_TOGETHER: usize = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Labels {
    pub top: bool,
    pub left: bool,
}

/// Gives 7 for `7` and for `V7`, and a letter's place in the alphabet.
fn ordinal(label: &str) -> Option<u64> {
    let number = whole_number(label.trim_start_matches(char::is_alphabetic))
        .and_then(|number| number.try_into().ok());
    number.or_else(|| {
        u64::from_str_radix(label, 36).ok().filter(|_| label.len() == 1).map(|n| n - 10)
    })
}

/// One label in a long edge may be missing.
fn counts_up(ordinals: &[Option<u64>]) -> bool {
    let counts_from = |first: u64| {
        let known =
            (first..).zip(ordinals).filter_map(|(expected, &found)| Some(found? == expected));
        let missing = ordinals.len() - known.clone().count();
        known.into_iter().all(|is_right| is_right)
            && missing <= usize::from(ordinals.len() > FEWEST_ALONE)
    };
    !ordinals.is_empty() && (counts_from(0) || counts_from(1))
}

impl Labels {
    pub fn of(table: Table<'_>) -> Result<Self> {
        if !matches!(table.spacing, Spacing::Sheet(_) | Spacing::Words) {
            return Ok(Self::default());
        }
        let (mut top, mut left, mut has_empty_corner) = (Vec::new(), Vec::new(), false);
        let is_lettered = table.body.filled().next().is_some_and(|line| {
            line.words().all(|word| word.starts_with(char::is_uppercase) && ordinal(word).is_some())
        });
        table.visit(&Work::default(), |line, fields| {
            let mut fields = fields.peekable();
            if line.has_words() {
                left.push(fields.peek().copied().and_then(ordinal));
            }
            if line.has_words() && left.len() == 1 {
                has_empty_corner = fields.peek() == Some(&"");
                // Letters come to an end at Z.
                let labels = Vec::from_iter(fields.take(26));
                let end =
                    labels.iter().rposition(|label| !label.is_empty()).map_or(0, |last| last + 1);
                top = labels[..end].iter().copied().map(ordinal).collect();
            }
            Ok(left.len() < SAMPLE)
        })?;
        let across = top.get(usize::from(top.first() == Some(&None))..).unwrap_or_default();
        let below = left.get(1..).unwrap_or_default();
        let is_cornered = has_empty_corner
            && (is_lettered || [across, below].iter().all(|edge| edge.first() == Some(&Some(0))));
        // Where spaces part the columns, an empty corner makes the top one word shorter.
        let counts = Vec::from_iter(table.body.filled().take(2).map(|line| line.words().count()));
        let has_corner = has_empty_corner || matches!(counts[..], [top, next] if top + 1 == next);
        let is_long = |edge: &[Option<u64>]| edge.len() >= FEWEST_TOGETHER;
        let has_both = counts_up(across)
            && counts_up(below)
            && (is_cornered || (is_long(across) && (has_corner || is_long(below))));
        let is_alone = |edge: &[Option<u64>]| counts_up(edge) && edge.len() >= FEWEST_ALONE;
        let top = has_both || is_alone(across) || (is_lettered && counts_up(across));
        let left = has_both || (!top && is_alone(&left));
        Ok(Self { top, left })
    }

    pub fn are_any(self) -> bool {
        self.top || self.left
    }

    /// Gives the table without its top labels.
    pub fn below_top(self, table: Table<'_>) -> Table<'_> {
        let mut below = table;
        if let Some(first) = table.body.filled().next().filter(|_| self.top) {
            below.body.text = table.body.split_at(first).1.skipping(1);
        }
        below
    }
}
