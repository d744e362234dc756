//! How a body's rows lie in a universe, and whether they bear out a stated size.

use super::survey::Survey;
use crate::formats::alphabet::{Key, Symbol};
use crate::formats::board::body::Wrapping;
use crate::formats::board::table::Spacing;
use crate::life::{PatternBuilder, Result, Work, error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Every cell has its place, as in a sheet or in rows of numbers. Such rows are a whole universe.
    Grid,
    /// Rows of marks, which are all as long.
    Picture,
    /// The dead cells at the end of a row may be left out.
    Ragged,
    /// Dead cells are blank, so any number of them may be left out.
    Blanks,
}

/// The records that count as rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counted {
    Filled,
    /// A sheet's row counts though all its fields are empty.
    Written,
    /// Every record counts, from this one on.
    From(u64),
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub form: Form,
    pub width: u64,
    pub height: u64,
    counted: Counted,
    /// This many columns at the left are not cells.
    margin: u64,
    /// The cells are one sequence, which is cut into rows of `width`.
    pub is_sequence: bool,
}

impl Shape {
    /// In rows that are known to be whole, an empty line is only a gap.
    pub fn of(survey: &Survey<'_>, key: &Key, is_whole: bool) -> Result<Self> {
        let is_dead = |symbol: Symbol| key.state(symbol) == 0;
        let has_dead = survey.alphabet.symbols().any(is_dead)
            || (survey.alphabet.has(Symbol::ZERO) && is_dead(Symbol::ZERO));
        let is_sheet = survey.table.spacing.has_empty_fields();
        let is_numeric = survey.alphabet.is_numeric();
        let is_bracketed = survey.table.body.wrapping == Wrapping::Brackets;
        let has_blank_cells =
            !has_dead || (survey.fields.is_one_number() && survey.has_scattered_blanks);
        // Rows of nothing but 1s are a grid only if they leave no room for a blank.
        let is_full =
            is_numeric && survey.columns.least() == 0 && survey.spanned() == survey.filled;
        let is_even = survey.is_rectangular() && survey.filled > 0 && (has_dead || is_full);
        // Numbers and sheets are written by programs, which leave out every last dead cell or none.
        let has_plain_cells = !is_numeric || survey.alphabet.is_binary() || *key == Key::States;
        let is_trimmed = has_plain_cells
            && !is_bracketed
            && !survey.has_inner_blanks
            && !survey.endings.iter().copied().any(is_dead);
        let from_the_first = Counted::From(survey.filled_records.least());
        Ok(if is_sheet && has_blank_cells {
            Self::with_blanks(survey, Form::Grid, Counted::Written, survey.written)
        } else if is_even && (is_sheet || is_numeric || is_bracketed) {
            Self::tight(survey, Form::Grid, Counted::Filled)
        } else if is_even {
            Self::tight(
                survey,
                Form::Picture,
                if is_whole { Counted::Filled } else { from_the_first },
            )
        } else if !has_dead && survey.table.spacing != Spacing::Words {
            Self::with_blanks(
                survey,
                Form::Blanks,
                Counted::From(0),
                survey.written_records.most() + 1,
            )
        } else if has_dead && (is_trimmed || !(is_numeric || is_sheet)) {
            Self::tight(survey, Form::Ragged, from_the_first)
        } else {
            let blanks =
                || survey.error(error!(Malformed, "its rows have blanks among their cells"));
            return Err(survey.unevenness.clone().unwrap_or_else(blanks));
        })
    }

    /// Gives a shape that reaches only as far as the symbols do.
    fn tight(survey: &Survey<'_>, form: Form, counted: Counted) -> Self {
        let margin = survey.columns.least();
        let height = if counted == Counted::Filled { survey.filled } else { survey.spanned() };
        Self {
            form,
            width: survey.lengths.most() - margin,
            height,
            counted,
            margin,
            is_sequence: false,
        }
    }

    /// Gives a shape in which every blank is a cell.
    fn with_blanks(survey: &Survey<'_>, form: Form, counted: Counted, height: u64) -> Self {
        Self {
            form,
            width: survey.written_fields.most(),
            height,
            counted,
            margin: 0,
            is_sequence: false,
        }
    }

    /// Says whether every row has all its cells.
    pub fn is_even(self) -> bool {
        matches!(self.form, Form::Grid | Form::Picture)
    }

    /// Counts every record as a row, even an empty one at either end.
    pub fn with_every_record(self, survey: &Survey<'_>) -> Self {
        match self.form {
            Form::Ragged | Form::Blanks => {
                Self { height: survey.records, counted: Counted::From(0), ..self }
            }
            Form::Grid | Form::Picture => self,
        }
    }

    pub fn sides(self) -> [u64; 2] {
        [self.width, self.height]
    }

    pub fn with_sides(self, [width, height]: [u64; 2]) -> Self {
        Self { width, height, ..self }
    }

    /// Gives the shape if the rows are of exactly this size, with or without their empty lines.
    pub fn exactly(self, survey: &Survey<'_>, sides @ [width, height]: [u64; 2]) -> Option<Self> {
        let is_drawn = matches!(self.form, Form::Picture | Form::Ragged);
        let first = Counted::From(survey.filled_records.least());
        let counted = match self.form {
            Form::Blanks
                if (survey.filled_records.most() + 1..=survey.records).contains(&height) =>
            {
                self.counted
            }
            _ if height == self.height => self.counted,
            _ if is_drawn && height == survey.filled => Counted::Filled,
            _ if is_drawn && height == survey.spanned() => first,
            _ => return None,
        };
        (width == self.width).then_some(Self { counted, ..self.with_sides(sides) })
    }

    /// Gives the shape if the rows leave out only dead cells to make up this size.
    pub fn within(self, survey: &Survey<'_>, sides @ [width, height]: [u64; 2]) -> Option<Self> {
        let has_its_rows =
            self.exactly(survey, [self.width, height]).filter(|_| self.width <= width);
        let has_room = survey.lengths.most() - self.margin <= width;
        let fitted = match self.form {
            Form::Grid => None,
            Form::Picture => has_its_rows,
            Form::Ragged => has_its_rows.or((has_room && self.height <= height).then_some(self)),
            Form::Blanks => {
                (has_room && survey.filled > 0 && survey.filled_records.most() < height)
                    .then_some(self)
            }
        };
        fitted.map(|shape| shape.with_sides(sides))
    }

    /// Gives the shape if the rows are drawn at this size, but for blanks that an editor may have trimmed.
    pub fn drawn_at(self, survey: &Survey<'_>, sides @ [width, height]: [u64; 2]) -> Option<Self> {
        let is_trimmed = self.form == Form::Blanks && self.width <= width;
        let own_width = if is_trimmed { self.width } else { width };
        self.exactly(survey, [own_width, height]).map(|shape| shape.with_sides(sides))
    }

    /// Counts the cells of the rows as one sequence.
    pub fn sequence_length(self, survey: &Survey<'_>) -> u64 {
        if self.counted == Counted::Written { self.width * self.height } else { survey.symbols }
    }

    /// Gives the shape if the cells, as one sequence, exactly fill this size.
    pub fn cut_into(self, survey: &Survey<'_>, sides @ [width, height]: [u64; 2]) -> Option<Self> {
        let has_every_cell =
            self.form != Form::Blanks || (!survey.has_inner_blanks && survey.columns.least() == 0);
        let fills_it =
            has_every_cell && Some(self.sequence_length(survey)) == width.checked_mul(height);
        fills_it.then_some(Self { is_sequence: true, form: Form::Grid, ..self.with_sides(sides) })
    }

    /// Gives the shape of any rows of 0s and 1s, to be made into a sequence.
    pub fn of_sequence(survey: &Survey<'_>) -> Self {
        let (width, height) = (survey.symbols, 1);
        Self {
            form: Form::Grid,
            width,
            height,
            counted: Counted::Filled,
            margin: 0,
            is_sequence: true,
        }
    }

    /// Gives the cells, with the first at `corner`.
    pub fn cells(
        self,
        survey: &Survey<'_>,
        key: &Key,
        corner: [u64; 2],
        work: &Work,
    ) -> Result<PatternBuilder> {
        let mut cells = PatternBuilder::default();
        let (mut records, mut y, mut place) = (0, 0, 0);
        let blanks_count = self.counted == Counted::Written;
        survey.table.visit(work, |_, fields| {
            let (mut is_written, mut is_filled) = (false, false);
            for (x, field) in (0..).zip(fields.skip(survey.labels + self.margin as usize)) {
                let symbol = Symbol::parse(field).unwrap_or(Symbol::Blank);
                let at = if self.is_sequence {
                    [place % self.width, place / self.width]
                } else {
                    [x, y]
                };
                let [x, y] = [0, 1].map(|axis| i128::from(corner[axis] + at[axis]));
                cells.add_states(x, y, 1, key.state(symbol));
                (is_written, is_filled) = (true, is_filled || symbol != Symbol::Blank);
                place += u64::from(blanks_count || symbol != Symbol::Blank);
            }
            y += u64::from(match self.counted {
                Counted::Filled => is_filled,
                Counted::Written => is_written,
                Counted::From(first) => records >= first,
            });
            records += 1;
            Ok(true)
        })?;
        Ok(cells)
    }
}
