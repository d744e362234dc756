//! Chooses between the readings of a board, and says what was chosen.

use std::cmp::Reverse;

use super::candidates::Candidate;
use super::kinds::Kind;
use super::outline::Outline;
use super::reading::Known;
use crate::formats::PatternFile;
use crate::formats::interpretation::{Bearing, Choice, Interpretation};
use crate::formats::text::Line;
use crate::life::{Result, Size};
use crate::options::{FileOptions, Options};

/// Reads the best of some candidates. Those that are as good, and give other cells, become choices.
/// `clauses` say what else there is to know of how the file was read.
pub fn choose(
    mut candidates: Vec<Candidate<'_>>,
    known: Known<'_>,
    clauses: &str,
    bearing: Bearing,
) -> Result<PatternFile> {
    let best = candidates.iter().map(|candidate| rank(candidate, known)).max();
    candidates.retain(|candidate| Some(rank(candidate, known)) == best);
    let mut file = build(&candidates[0], known)?;
    let mut choices = vec![choice_of(&candidates[0], known, clauses)];
    // Of two readings that no option tells apart, the one with the shorter heading stands.
    candidates.dedup_by_key(|candidate| candidate.reading.choice.options);
    for rival in &candidates[1..] {
        let other = build(rival, known)?;
        let is_in_place = other.offset == file.offset || rival.reading.universe.is_none();
        if !is_in_place || !other.pattern.cells_and_states().eq(file.pattern.cells_and_states()) {
            choices.push(choice_of(rival, known, clauses));
        }
    }
    let is_unaided = clauses.is_empty() && known.options.file == FileOptions::default();
    if is_standard(&candidates[0]) && is_unaided && choices.len() == 1 {
        file.notices.extend((file.pattern.occupied() == 0).then(|| "it has no live cells".into()));
    } else {
        file.interpretation = Some(Interpretation { choices, bearing });
    }
    Ok(file)
}

/// The greatest is the best. Each part counts only where those before it are equal.
fn rank(candidate: &Candidate<'_>, known: Known<'_>) -> impl Ord + use<> {
    let Candidate { reading, outline: Outline { heading, .. }, .. } = candidate;
    let is_as_asked =
        known.format().is_some_and(|format| format.is_sized() == heading.has_numbers());
    let unused = reading.unused_numbers.len() + heading.titles.len();
    (is_as_asked, candidate.accounts_for_every_line(), reading.evidence, Reverse(unused))
}

fn is_standard(candidate: &Candidate<'_>) -> bool {
    candidate.reading.is_standard
        && candidate.accounts_for_every_line()
        && candidate.outline.heading.is_empty()
}

fn build(Candidate { reading, .. }: &Candidate<'_>, known: Known<'_>) -> Result<PatternFile> {
    let file = known.statements.file.clone();
    let Some([width, height]) = reading.universe else {
        return file.with_cells((reading.cells)()?);
    };
    let size = Size::checked(width.into(), height.into())?;
    file.with_whole_grid((reading.cells)()?, size)
}

/// Adds to a reading's summary whatever the reading does not use, so that nothing is dropped in silence.
fn choice_of(candidate: &Candidate<'_>, known: Known<'_>, clauses: &str) -> Choice {
    let Candidate { reading, outline, has_later_board } = candidate;
    let numbers = reading.unused_numbers.iter().map(|number| format!("the number {number}"));
    let titles = outline.heading.titles.iter().map(|line| format!("line {}", line.number));
    let from = |line: Line<'_>| match outline.body.marks.kind_of(line) {
        Kind::Time { .. } => {
            format!("the rest of its several generations, from line {}", line.number)
        }
        _ => format!("everything from line {}", line.number),
    };
    let rest = reading.left_out.or(has_later_board.then_some(outline.trailer));
    let rest = rest.and_then(|rest| rest.filled_lines().next()).map(from);
    let unused = Vec::from_iter(numbers.chain(titles).chain(rest)).join(" and ");
    let without = if unused.is_empty() { "" } else { ", without " };
    Choice {
        summary: format!("{}{without}{unused}{clauses}", reading.choice.summary),
        options: known.options.file.or(reading.choice.options),
    }
}
