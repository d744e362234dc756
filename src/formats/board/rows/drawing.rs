//! Rows whose spacing and symbols are understood, but which have no place in a universe yet.

use super::labels::Labels;
use super::shape::{Form, Shape};
use super::slips;
use super::survey::{Survey, spacings, suits};
use crate::formats::alphabet::{Key, Symbol};
use crate::formats::board::body::{Body, Wrapping};
use crate::formats::board::heading::Heading;
use crate::formats::board::reading::{Known, is_misreading};
use crate::formats::board::table::{Spacing, Table};
use crate::formats::text::Line;
use crate::life::Result;
use crate::options::file::Format;

/// Fewer rows than these, between empty lines, are not a board of their own.
const FEWEST_ROWS_OF_A_BOARD: u64 = 3;
/// Fewer cells than these fall in every second column by chance.
const FEWEST_SPACED_CELLS: u64 = 4;

#[derive(Clone)]
pub struct Drawing<'a> {
    pub survey: Survey<'a>,
    pub key: Key,
    /// Another symbol could as well be the live one.
    pub is_key_in_doubt: bool,
    pub shape: Shape,
    pub labels: Labels,
    /// This format asks for this drawing, where the same symbols make another too.
    pub format: Option<Format>,
}

impl<'a> Drawing<'a> {
    /// Gives each drawing that a body could be, under the first spacing that makes sense of it.
    pub fn all_in(body: Body<'a>, heading: &Heading<'a>, known: Known<'a>) -> Result<Vec<Self>> {
        let mut errors = Vec::new();
        for table in spacings(body).map(|spacing| Table { body, spacing }) {
            let unlabelled = || Self::of(table, Labels::default(), known);
            match Self::labelled(table, known).map_or_else(unlabelled, Ok) {
                Ok(drawings) => {
                    let with_rival = |drawing: Self| drawing.with_rival(heading, known);
                    return Ok(drawings.into_iter().flat_map(with_rival).collect());
                }
                Err(why) if is_misreading(&why) => errors.push((suits(table), why)),
                Err(why) => return Err(why),
            }
        }
        let likeliest = errors.iter().position(|&(suits, _)| suits).unwrap_or(0);
        Err(errors.swap_remove(likeliest).1)
    }

    /// Counting numbers are labels if they lie along two edges, or if the cells have no such numbers.
    fn labelled(table: Table<'a>, known: Known<'a>) -> Option<Vec<Self>> {
        let labels = Labels::of(table).ok().filter(|labels| labels.are_any() && !known.is_json)?;
        let drawings = Self::of(labels.below_top(table), labels, known).ok()?;
        let Survey { alphabet, filled, .. } = &drawings[0].survey;
        let has_no_such_numbers = alphabet.is_binary() || !alphabet.is_numeric();
        (*filled > 0 && (has_no_such_numbers || (labels.top && labels.left))).then_some(drawings)
    }

    /// Gives a drawing for each symbol that could be the live one.
    fn of(table: Table<'a>, labels: Labels, known: Known<'a>) -> Result<Vec<Self>> {
        let live = known.options.file.live;
        let rule = known.options.rule_for(&known.statements.file);
        let survey = Survey::of(table, labels.left.into(), known.options)?;
        if live.is_none() {
            slips::check(&survey, rule, known)?;
        }
        let is_solid = survey.is_rectangular() && !survey.is_one_packed_row();
        let keys = survey.alphabet.keys(live, rule, is_solid).map_err(|why| survey.error(why))?;
        let is_key_in_doubt = keys.len() > 1;
        let drawing = |key: Key| {
            let shape = match Shape::of(&survey, &key, known.is_whole) {
                Ok(shape) if known.is_json => shape.with_every_record(&survey),
                // 0s and 1s in rows of any lengths can still fill a size that the user has chosen.
                Err(_)
                    if known.chosen_sides().is_some()
                        && survey.is_typed_digits()
                        && !survey.has_inner_blanks =>
                {
                    Shape::of_sequence(&survey)
                }
                shape => shape?,
            };
            Ok(Self { survey: survey.clone(), key, is_key_in_doubt, shape, labels, format: None })
        };
        keys.into_iter().map(drawing).collect()
    }

    /// Adds any other drawing that the same symbols could be, as far as the format allows.
    fn with_rival(self, heading: &Heading<'a>, known: Known<'a>) -> Vec<Self> {
        match known.format() {
            Some(Format::FirstBoard) => return vec![self.first_board(known).unwrap_or(self)],
            Some(Format::SpacedRows) => return vec![self.spaced(known).unwrap_or(self)],
            Some(_) => return vec![self],
            None => {}
        }
        let has_a_size = heading.has_numbers() || known.chosen_sides().is_some();
        let rival = match self.spaced(known) {
            // A program that prints only 1s has printed a full board.
            Some(full) if full.shape.form == Form::Grid => return vec![full],
            _ if known.is_plaintext => None,
            Some(spaced) if self.survey.symbols >= FEWEST_SPACED_CELLS => Some(spaced),
            _ if self.has_equal_boards() && !has_a_size && !known.is_json => {
                self.first_board(known)
            }
            _ => None,
        };
        [Some(self), rival].into_iter().flatten().collect()
    }

    /// Says whether empty lines cut the rows into equal rectangles.
    fn has_equal_boards(&self) -> bool {
        let Survey { runs, written, filled, .. } = self.survey;
        let is_even = self.shape.is_even() && self.survey.is_rectangular() && written == filled;
        is_even && runs.is_one_number() && runs.least() >= FEWEST_ROWS_OF_A_BOARD
    }

    fn first_board(&self, known: Known<'a>) -> Option<Self> {
        let table = self.survey.table;
        let body = table.body.split_at(self.survey.second_run?).0;
        self.redrawn(Table { body, ..table }, Format::FirstBoard, known)
    }

    /// Where dead cells are blank and every second column is, the spaces may lie between the cells.
    fn spaced(&self, known: Known<'a>) -> Option<Self> {
        let Survey { table, by_parity, columns, .. } = self.survey;
        if table.spacing != Spacing::Packed
            || self.shape.form != Form::Blanks
            || columns.is_one_number()
        {
            return None;
        }
        let parity = (0..2).find(|&parity| by_parity[1 - parity] == 0)?;
        self.redrawn(
            Table { spacing: Spacing::Alternate(parity), ..table },
            Format::SpacedRows,
            known,
        )
    }

    fn redrawn(&self, table: Table<'a>, format: Format, known: Known<'a>) -> Option<Self> {
        let drawings = Self::of(table, self.labels, known).ok()?;
        let drawing = drawings.into_iter().find(|drawing| drawing.key == self.key)?;
        Some(Self { format: Some(format), ..drawing })
    }

    /// Says whether a line is made only of the rows' symbols.
    pub fn has_the_symbols_of(&self, line: Line<'_>) -> bool {
        symbols_of(line).all(|symbol| self.survey.alphabet.has(symbol))
    }

    /// A title has few of the rows' symbols, and is not laid out as they are.
    pub fn could_have_as_a_row(&self, title: Line<'_>) -> bool {
        let Survey { alphabet, first, .. } = &self.survey;
        let shared = symbols_of(title).filter(|&symbol| alphabet.has(symbol)).count();
        let has_a_cell = title.words().filter_map(Symbol::parse).any(|symbol| alphabet.has(symbol));
        let is_an_underline =
            symbols_of(title).all(|symbol| matches!(symbol, Symbol::Mark('-' | '=')));
        let is_as_long = first.is_some_and(|row| row.length() == title.length());
        has_a_cell || 2 * shared >= symbols_of(title).count() || (is_as_long && !is_an_underline)
    }

    /// Says whether the cells are numbers such as ages, which a heading or a list could be mistaken for.
    pub fn has_many_numbers(&self) -> bool {
        self.survey.alphabet.has_many_symbols() && self.survey.alphabet.is_numeric()
    }

    /// Golly writes dots with `O`s or stars, and Senesce also writes equal rows of 0s and 1s.
    pub fn is_standard(&self) -> bool {
        let Survey { alphabet, table, first, .. } = &self.survey;
        let is_drawn_with =
            |live: char| alphabet.is_within(&[Symbol::Mark('.'), Symbol::Mark(live)]);
        let is_grid = alphabet.is_binary() && self.shape.form == Form::Grid;
        let is_bare = table.body.wrapping == Wrapping::None
            && !table.spacing.has_empty_fields()
            && self.format.is_none();
        let is_unspaced = first.is_some_and(|line| line.words().nth(1).is_none());
        is_bare && is_unspaced && (is_grid || is_drawn_with('O') || is_drawn_with('*'))
    }
}

fn symbols_of(line: Line<'_>) -> impl Iterator<Item = Symbol> {
    line.words().flat_map(str::chars).map(Symbol::of)
}
