//! The readings of a body as the positions of live cells.

mod list;
mod roles;
mod summary;

use std::collections::HashSet;

pub use self::list::is_plainly_a_list;
use self::list::{Layout, List};
use self::roles::{Frame, Roles};
use self::summary::Summary;
use super::body::Wrapping;
use super::heading::{Heading, Numbers};
use super::outline::Outline;
use super::reading::{Evidence, Known, Reading};
use crate::formats::alphabet::{Key, whole_number};
use crate::formats::interpretation::{Choice, counted, rows_of_cells};
use crate::formats::statements::StatedSize;
use crate::formats::text::Line;
use crate::life::{PatternBuilder, Result, Work, refuse};
use crate::options::FileOptions;
use crate::options::file::{Format, Order};

/// Each is remembered while the list is read.
const MOST_WITH_STATES: usize = 10_000_000;

/// Says whether the body could not be rows.
pub fn are_certain(outline: &Outline<'_>, known: Known<'_>) -> bool {
    let is_named = List::of(outline, known).is_some_and(|list| list.named_order().is_some());
    is_named || (is_plainly_a_list(outline.body) && known.options.file.live.is_none())
}

/// Gives at least one reading, or the reason why there is none.
pub fn readings<'a>(outline: &Outline<'a>, known: Known<'a>) -> Result<Vec<Reading<'a>>> {
    let not_a_list = || list::error_at(outline.body.filled().next(), Layout::Pair);
    let (list, end_mark) = List::of(outline, known).ok_or_else(not_a_list)?.without_end_mark();
    let lookalike = lookalike_in(&outline.heading, list)?;
    let mut summary = Summary::default();
    let stop = list.visit(&known.options.work, |position, state| summary.add(position, state))?;
    let order = known.options.file.order.or(list.named_order());
    let roles = Roles::of(&outline.heading, lookalike, &summary, order);
    // Something else may follow the positions only if they have been counted.
    let is_counted = roles.as_ref().is_ok_and(|roles| roles.has_count);
    if stop.is_some() && (!is_counted || list.body().wrapping == Wrapping::Brackets) {
        return Err(list::error_at(stop, list.layout));
    }
    let roles = roles?;
    let evidence =
        evidence_for(list, &summary, &roles, &outline.heading, known).ok_or_else(not_a_list)?;
    let frame =
        roles.frame.map(|(frame, _)| frame).or(frame_from_elsewhere(order, &summary, known));
    let placing = Placing {
        list,
        order: frame.map(|frame| frame.order).or(order).unwrap_or(Order::Xy),
        frame,
    };
    let format =
        if outline.heading.has_numbers() { Format::SizedPositions } else { Format::Positions };
    let rule = known.options.rule_for(&known.statements.file);
    let keys = summary.states.keys(known.options.file.live, rule, summary.is_complete())?;
    let is_key_in_doubt = keys.len() > 1;
    let reading = |key: Key| {
        let live = key.as_option().filter(|_| is_key_in_doubt);
        let options = FileOptions { format: Some(format), live, ..FileOptions::default() };
        Reading {
            evidence,
            choice: Choice { summary: placing.describe(&summary, &roles, &key), options },
            universe: frame.map(|frame| frame.order.across_first(frame.sides)),
            unused_numbers: roles.unused.clone(),
            left_out: stop.map(|line| list.body().split_at(line).1).or(end_mark),
            is_standard: false,
            cells: Box::new(move || placing.cells(&key, &known.options.work)),
        }
    };
    Ok(keys.into_iter().map(reading).collect())
}

/// Gives the heading's line that could be a position. Only a size may be such a line, so there cannot be two.
fn lookalike_in<'a, 'b>(
    heading: &'b Heading<'a>,
    list: List<'a>,
) -> Result<Option<&'b Numbers<'a>>> {
    let has_a_number = |line: &&Line<'a>| line.words().any(|word| whole_number(word).is_some());
    let fields = if matches!(list.layout, Layout::Triple) { 3 } else { 2 };
    let is_named = list.named_order().is_some();
    let mut lookalikes = heading.lines.iter().filter(|line| line.has_fields(fields) && !is_named);
    let first = lookalikes.next();
    match heading.titles.iter().find(has_a_number).or(lookalikes.next().map(|second| &second.line))
    {
        Some(&line) => Err(list::error_at(Some(line), list.layout)),
        None => Ok(first),
    }
}

/// A size that is stated in words, or chosen by the user, is used only if the positions fit it.
fn frame_from_elsewhere(
    order: Option<Order>,
    summary: &Summary,
    known: Known<'_>,
) -> Option<Frame> {
    let stated = known.statements.size().and_then(|size| Frame::of(size, order, summary));
    let chosen = known.chosen_sides().map(|sides| StatedSize { sides, order: Some(Order::Xy) });
    stated.or_else(|| Frame::of(chosen?, order.or(Some(Order::Xy)), summary))
}

/// Gives `None` for numbers that nobody would mean as positions.
fn evidence_for(
    list: List<'_>,
    summary: &Summary,
    roles: &Roles<'_>,
    heading: &Heading<'_>,
    known: Known<'_>,
) -> Option<Evidence> {
    let is_asked_for =
        known.format().is_some_and(Format::is_positions) || known.options.file.order.is_some();
    match list.layout {
        Layout::Named(_) => Some(Evidence::Confirmed),
        _ if summary.count == 0 => {
            (heading.lines.len() == 2 && heading.numbers().len() == 3 && roles.has_count)
                .then_some(Evidence::Weak)
        }
        _ if is_asked_for => Some(roles.evidence),
        Layout::Pair if is_plainly_a_list(list.body()) => Some(roles.evidence),
        // What is left is pairs of 0s and 1s, or of 1s and -1s. They are rows unless something says otherwise.
        Layout::Pair if summary.count > 4 => None,
        Layout::Pair if roles.has_count => Some(roles.evidence),
        Layout::Pair => {
            let is_bracketed = list.body().wrapping == Wrapping::Brackets && !known.is_json;
            let has_a_size = heading.has_numbers() || known.statements.size().is_some();
            (is_bracketed || has_a_size).then_some(roles.evidence.min(Evidence::Usual))
        }
        _ if summary.is_binary()
            || summary.states.symbols().all(|state| state.is_always_dead()) =>
        {
            None
        }
        _ if roles.has_count => Some(roles.evidence),
        Layout::Pairs { are_grouped: true } => Some(roles.evidence),
        Layout::Triple if summary.states.is_all_live() && summary.count >= 3 => {
            Some(roles.evidence)
        }
        Layout::Triple if summary.is_complete() && summary.count >= 4 => Some(roles.evidence),
        Layout::Pairs { .. } | Layout::Triple => Some(Evidence::Weak),
    }
}

/// Where a list's positions go.
#[derive(Clone, Copy)]
struct Placing<'a> {
    list: List<'a>,
    order: Order,
    frame: Option<Frame>,
}

impl Placing<'_> {
    fn describe(self, summary: &Summary, roles: &Roles<'_>, key: &Key) -> String {
        let universe = self.frame.map(|Frame { sides, order, origin }| {
            format!(", counted from {origin} in {}", rows_of_cells(order.across_first(sides)))
        });
        let has_times =
            matches!(self.list.layout, Layout::Named(columns) if columns.time.is_some());
        let clauses = [
            universe,
            roles.frame.map(|(_, line)| format!(", as line {} says", line.number)),
            summary.has_several_states().then(|| format!(", with {key}")),
            has_times.then(|| ", of its first generation".into()),
        ];
        let clauses: String = clauses.into_iter().flatten().collect();
        format!("{} as {}{clauses}", counted(summary.count, "position"), self.order.names())
    }

    fn cells(self, key: &Key, work: &Work) -> Result<PatternBuilder> {
        let origin = i128::from(self.frame.map_or(0, |frame| frame.origin));
        let mut cells = PatternBuilder::default();
        // A live cell may be listed twice, but two states of one cell would mix.
        let (mut with_states, mut repeat) = (HashSet::new(), None);
        self.list.visit(work, |position, symbol| {
            if *key == Key::States
                && with_states.len() <= MOST_WITH_STATES
                && !with_states.insert(position)
            {
                repeat = Some(position);
            }
            let [x, y] =
                self.order.across_first(position).map(|number| i128::from(number) - origin);
            cells.add_states(x, y, 1, key.state(symbol));
        })?;
        if let Some([first, second]) = repeat {
            refuse!(Malformed, "it gives the cell at {first}, {second} two states");
        } else if with_states.len() > MOST_WITH_STATES {
            refuse!(
                TooLarge,
                "it is too large: a list may give states to {MOST_WITH_STATES} cells"
            );
        }
        Ok(cells)
    }
}
