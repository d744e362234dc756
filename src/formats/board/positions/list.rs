//! Goes through a body as a list of positions.

use crate::formats::alphabet::{Symbol, whole_number};
use crate::formats::board::body::{Body, SAMPLE, Wrapping};
use crate::formats::board::columns::Columns;
use crate::formats::board::outline::Outline;
use crate::formats::board::reading::Known;
use crate::formats::board::table::{Fields, Spacing, Table};
use crate::formats::text::{Line, Passage};
use crate::life::{Error, Result, Work, error};
use crate::options::file::{Format, Order};

/// What each record holds.
#[derive(Clone, Copy)]
pub enum Layout {
    Pair,
    /// Any even number of numbers.
    Pairs {
        are_grouped: bool,
    },
    /// A pair and a state.
    Triple,
    Named(Columns),
}

#[derive(Clone, Copy)]
pub struct List<'a> {
    table: Table<'a>,
    pub layout: Layout,
}

/// Gives the numbers of a line, up to `most` of them, if it has nothing else.
fn numbers_in(line: Line<'_>, most: usize) -> Option<Vec<i64>> {
    line.words().take(most).map(whole_number).collect()
}

/// Says whether a line sets its pairs apart, as `1,2 3,4` and `1 2, 3 4` do.
fn has_grouped_pairs(line: Line<'_>) -> bool {
    let (words, commas) = (line.words().count(), line.text.matches(',').count());
    words >= 4 && words.is_multiple_of(2) && (words / 2 - 1..=words / 2).contains(&commas)
}

/// Says whether digits such as `010` or `111 1` could only be meant as cells.
fn is_drawing(body: Body<'_>) -> bool {
    let words = || body.filled().take(SAMPLE).flat_map(|line| line.words().take(SAMPLE));
    let is_made_of = |digits: &str| words().all(|word| word.chars().all(|c| digits.contains(c)));
    let has_leading_zero = || words().any(|word| word.len() > 1 && word.starts_with('0'));
    is_made_of("1") || (is_made_of("01") && has_leading_zero())
}

/// Says whether most records are pairs, and not just of the numbers that cells usually are.
pub fn is_plainly_a_list(body: Body<'_>) -> bool {
    let sample: Vec<Option<Vec<i64>>> =
        body.filled().take(SAMPLE).map(|line| numbers_in(line, 3)).collect();
    let pairs = || sample.iter().flatten().filter(|numbers| numbers.len() == 2);
    let is_within = |cells: [i64; 2]| pairs().flatten().all(|number| cells.contains(number));
    let has_tuples = body.wrapping == Wrapping::Brackets
        && body.text.text.contains('(')
        && !body.text.text.contains("([");
    let is_of_cells = !has_tuples && (is_within([0, 1]) || is_within([-1, 1]));
    2 * pairs().count() > sample.len() && !is_of_cells && !is_drawing(body)
}

impl<'a> List<'a> {
    /// Gives `None` if the body does not start as a list does.
    pub fn of(outline: &Outline<'a>, known: Known<'_>) -> Option<Self> {
        let body = outline.body;
        let words = Table { body, spacing: Spacing::Words };
        let sheet = body
            .delimiter()
            .map_or(words, |delimiter| Table { body, spacing: Spacing::Sheet(delimiter) });
        let first = body.filled().next();
        if let Some(columns) = outline.columns {
            let mut count = columns.count;
            let counted = sheet.visit(&Work::default(), |line, fields| {
                count = if line.has_words() { fields.count() } else { count };
                Ok(!line.has_words())
            });
            // Otherwise the header was a remark that happens to have an x and a y.
            if counted.is_ok() && count == columns.count {
                return Some(Self { table: sheet, layout: Layout::Named(columns) });
            }
        }
        let is_asked_for = known.format().is_some_and(Format::is_positions);
        let layout = match first {
            Some(_) if is_drawing(body) && body.wrapping == Wrapping::None && !is_asked_for => {
                return None;
            }
            Some(line) if has_grouped_pairs(line) => Layout::Pairs { are_grouped: true },
            Some(line) if line.words().count() == 3 => Layout::Triple,
            Some(line) if line.words().nth(2).is_none() => Layout::Pair,
            Some(_) if is_asked_for || body.filled().nth(1).is_none() => {
                Layout::Pairs { are_grouped: false }
            }
            Some(_) => return None,
            None => Layout::Pair,
        };
        Some(Self { table: words, layout })
    }

    pub fn body(self) -> Body<'a> {
        self.table.body
    }

    pub fn named_order(self) -> Option<Order> {
        if let Layout::Named(columns) = self.layout { Some(columns.order()) } else { None }
    }

    /// Programs end their input with a line such as `0` or `-1 -1`, which is no position.
    pub fn without_end_mark(self) -> (Self, Option<Passage<'a>>) {
        let body = self.body();
        let last = body.text.text.trim_end().rsplit(['\n', '\r']).next().unwrap_or("");
        let is_mark = match Vec::from_iter(Line { number: 0, text: last }.words().take(3))[..] {
            ["0" | "-1"] => true,
            ["-1", "-1"] => body.text.text.matches('-').count() == 2,
            _ => false,
        };
        let may_have_one = is_mark && body.wrapping == Wrapping::None;
        let Some(mark) = may_have_one.then(|| body.filled().skip(1).last()).flatten() else {
            return (self, None);
        };
        let (body, rest) = body.split_at(mark);
        (Self { table: Table { body, ..self.table }, ..self }, Some(rest))
    }

    /// Visits each position as the file orders its numbers, with its state. Of several generations, it
    /// visits the first. It stops at a record that holds no positions, and gives that.
    pub fn visit(
        self,
        work: &Work,
        mut visit: impl FnMut([i64; 2], Symbol),
    ) -> Result<Option<Line<'a>>> {
        let (mut stop, mut first_time) = (None, None);
        self.table.visit(work, |line, fields| {
            if line.has_words() && self.read(fields, &mut first_time, &mut visit).is_none() {
                stop = Some(line);
            }
            Ok(stop.is_none())
        })?;
        Ok(stop)
    }

    /// Gives `None` if the fields of a record are not laid out as they should be.
    fn read(
        self,
        fields: Fields<'_, '_>,
        first_time: &mut Option<String>,
        visit: &mut impl FnMut([i64; 2], Symbol),
    ) -> Option<()> {
        let pair = |first: &str, second: &str| Some([whole_number(first)?, whole_number(second)?]);
        let (position, state, is_first_time) = match self.layout {
            Layout::Pair => (pair(fields.next()?, fields.next()?)?, Symbol::ONE, true),
            Layout::Triple => {
                (pair(fields.next()?, fields.next()?)?, Symbol::parse(fields.next()?)?, true)
            }
            Layout::Pairs { .. } => {
                while let Some(first) = fields.next() {
                    visit(pair(first, fields.next()?)?, Symbol::ONE);
                }
                return Some(());
            }
            Layout::Named(Columns { across, down, state, time, count }) => {
                let fields: Vec<&str> = fields.take(count).collect();
                let position = pair(fields.get(across.min(down))?, fields.get(across.max(down))?)?;
                let state =
                    state.map_or(Some(Symbol::ONE), |state| Symbol::parse(fields.get(state)?))?;
                let time = time.and_then(|time| fields.get(time).copied()).unwrap_or("");
                (position, state, first_time.get_or_insert_with(|| time.into()) == time)
            }
        };
        let extra_fields = fields.filter(|field| !field.is_empty()).count();
        if extra_fields == 0 && is_first_time {
            visit(position, state);
        }
        (extra_fields == 0).then_some(())
    }
}

pub fn error_at(line: Option<Line<'_>>, layout: Layout) -> Error {
    let state = if matches!(layout, Layout::Triple) { " and a state" } else { "" };
    let number = line.map_or(1, |line| line.number);
    error!(
        Malformed,
        "line {number}: a list of positions has two whole numbers{state} on each line"
    )
}
