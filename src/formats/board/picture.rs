//! Rows of cells in any two symbols.

use super::{Board, Form, NO_LIFE};
use crate::formats::binary_grid::{DELIMITERS, is_padding};
use crate::formats::plaintext;
use crate::formats::text::Line;
use crate::life::{PatternBuilder, Result, Work};

pub(super) const EMPTY_LINES: &str = "its empty lines were read as rows of dead cells";

const DEAD: [char; 6] = ['.', '-', '_', '0', '□', '·'];
/// It follows a symbol that is to be drawn as an emoji.
const EMOJI_STYLE: char = '\u{fe0f}';

pub(super) fn could_be_live(symbol: char) -> bool {
    !DEAD.contains(&symbol) && !is_padding(symbol) && symbol != EMOJI_STYLE
}

/// An empty word is a blank one.
pub(super) fn is_one_cell(word: &str) -> bool {
    word.trim_end_matches(EMOJI_STYLE).chars().nth(1).is_none()
        || ["true", "false"].iter().any(|truth| word.eq_ignore_ascii_case(truth))
}

fn is_dead(symbol: &str) -> bool {
    symbol.starts_with(DEAD) || symbol.eq_ignore_ascii_case("false")
}

/// Whether both can stand for life in one picture, as `*` and `O` always have.
fn are_alike(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other) || [one, other].iter().all(|symbol| "*Oo".contains(symbol))
}

/// What lies between two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Nothing,
    Spaces,
    Delimiters,
}

impl Spacing {
    fn of(rows: &[Line<'_>]) -> Self {
        let fits = |spacing: Self| rows.iter().all(|&line| spacing.cells(line).all(is_one_cell));
        if rows.iter().any(|line| line.trimmed().contains(DELIMITERS) || line.text.contains("\t\t"))
            && fits(Self::Delimiters)
        {
            return Self::Delimiters;
        }
        // With only one symbol, the spaces have to be the dead cells.
        let mut words = rows.iter().flat_map(|&line| Self::Spaces.cells(line));
        let has_two_symbols =
            |first: &str| is_dead(first) || words.any(|word| !are_alike(first, word));
        let first = rows.iter().find_map(|&line| Self::Spaces.cells(line).next());
        if fits(Self::Spaces) && first.is_some_and(has_two_symbols) {
            Self::Spaces
        } else {
            Self::Nothing
        }
    }

    /// A blank cell is empty.
    fn cells<'a>(self, line: Line<'a>) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Nothing => {
                Box::new(line.text.matches(|symbol| symbol != EMOJI_STYLE).map(str::trim))
            }
            Self::Spaces => Box::new(line.text.split_whitespace()),
            Self::Delimiters => {
                Box::new(line.text.split(DELIMITERS).map(|field| field.trim_matches(is_padding)))
            }
        }
    }
}

pub struct Picture<'a> {
    rows: &'a [Line<'a>],
    spacing: Spacing,
    /// In the order of their first use, each with how often it is used.
    symbols: Vec<(&'a str, u64)>,
    /// The fewest blanks that any row starts with.
    margin: usize,
    /// The least and the greatest of the rows' lengths, up to their last symbols.
    lengths: [usize; 2],
    /// Rows such as `3.2O` have run counts, as dblife writes them.
    has_counts: bool,
}

fn has_counts(rows: &[Line<'_>]) -> bool {
    let has = |is_wanted: fn(char) -> bool| rows.iter().any(|line| line.text.contains(is_wanted));
    has(|symbol| matches!(symbol, '1'..='9'))
        && has(|symbol| matches!(symbol, '2'..='9' | '.'))
        && has(|symbol| "*Oo".contains(symbol))
        && !has(|symbol| !symbol.is_ascii_digit() && !plaintext::is_picture_character(symbol))
}

impl<'a> Picture<'a> {
    /// Rows that are known to be whole have a symbol for each cell, and so no counts.
    pub fn of(rows: &'a [Line<'a>], is_whole: bool, work: &Work) -> Result<Self> {
        let (spacing, has_counts) = (Spacing::of(rows), !is_whole && has_counts(rows));
        let (margin, lengths) = (usize::MAX, [usize::MAX, 0]);
        let mut picture = Self { rows, spacing, symbols: Vec::new(), margin, lengths, has_counts };
        for (index, &line) in
            rows.iter().enumerate().filter(|(_, line)| !has_counts && !line.is_blank())
        {
            work.report((rows.len() + index) as u64, 4 * rows.len() as u64)?;
            let mut length = 0;
            for (x, symbol) in
                spacing.cells(line).enumerate().filter(|(_, symbol)| !symbol.is_empty())
            {
                picture.count(line, symbol)?;
                (picture.margin, length) = (picture.margin.min(x), x + 1);
            }
            picture.lengths = [picture.lengths[0].min(length), picture.lengths[1].max(length)];
        }
        Ok(picture)
    }

    fn count(&mut self, line: Line<'_>, symbol: &'a str) -> Result<()> {
        if let Some((_, uses)) = self.symbols.iter_mut().find(|(known, _)| *known == symbol) {
            *uses += 1;
            return Ok(());
        }
        self.symbols.push((symbol, 1));
        match self.symbols[..] {
            [(first, _), (second, _), _, ..] if !self.has_one_kind_of_each() => Err(line.error_at(
                symbol,
                format!(
                    "a board has two symbols, but {symbol:?} comes after {first:?} and {second:?}"
                ),
            )),
            _ => Ok(()),
        }
    }

    /// Whether there is at most one symbol for the dead, and one kind for the living.
    fn has_one_kind_of_each(&self) -> bool {
        let (dead, live): (Vec<&str>, Vec<&str>) =
            self.symbols.iter().map(|&(symbol, _)| symbol).partition(|symbol| is_dead(symbol));
        dead.len() <= 1 && live.windows(2).all(|pair| are_alike(pair[0], pair[1]))
    }

    /// The dead symbol, which is empty if it is a blank, and a notice if that is a guess.
    fn dead_symbol(&self) -> Result<(&'a str, Option<String>)> {
        let filled: Vec<_> = self.rows.iter().filter(|line| !line.is_blank()).collect();
        let uses: u64 = self.symbols.iter().map(|&(_, uses)| uses).sum();
        let is_solid = filled.len() > 1
            && uses == (filled.len() * (self.lengths[1].saturating_sub(self.margin))) as u64;
        let known = self.symbols.iter().map(|&(symbol, _)| symbol).find(|symbol| is_dead(symbol));
        let is_plain = self.has_one_kind_of_each();
        match self.symbols[..] {
            [one, other] if (known.is_some() && !is_plain) || (known.is_none() && is_solid) => {
                // Beside a dot, a zero is an O. Otherwise life is the rarer.
                let mut both = [other, one];
                both.sort_by_key(|&(symbol, uses)| (symbol != "0", uses));
                let [(live, _), (dead, _)] = both;
                Ok((
                    dead,
                    Some(format!("{live:?} was read as a live cell, and {dead:?} as a dead one")),
                ))
            }
            [(only, _)] if known.is_none() && filled.len() == 1 && !"*Oo#".contains(only) => {
                Err(filled[0]
                    .error(format!("one row of {only:?} is too little to be read as a board")))
            }
            [(one, _), (other, _)] if !is_plain => Err(filled[0].error(format!(
                "it is no board: it has {one:?} and {other:?}, but no rows of equal length"
            ))),
            _ => Ok((known.unwrap_or(""), None)),
        }
    }

    /// In rows that are known to be whole, an empty line is only a gap.
    pub fn board(&self, is_whole: bool, work: &Work) -> Result<Board> {
        let (dead, guess) = self.dead_symbol()?;
        let (is_sheet, mut notices) = (self.spacing == Spacing::Delimiters, Vec::from_iter(guess));
        let blanks_are_dead = dead.is_empty() && !is_sheet && !self.has_counts;
        let margin = if blanks_are_dead || is_sheet { 0 } else { self.margin };
        let (mut cells, mut width, mut height, mut y) = (PatternBuilder::default(), 0, 0, 0u64);
        let (mut live_columns, mut has_gaps) = ([0u64; 2], false);
        for (index, &line) in self.rows.iter().enumerate() {
            work.report((self.rows.len() + index) as u64, 2 * self.rows.len() as u64)?;
            if line.is_blank() && !(is_sheet && line.text.contains('\t')) {
                y += u64::from(blanks_are_dead || !(is_sheet || is_whole || y == 0));
                continue;
            }
            if self.has_counts {
                plaintext::read_row(line, 0, y.into(), &mut cells)?;
            }
            for (x, symbol) in (0u64..).zip(self.spacing.cells(line).skip(margin)) {
                if !symbol.is_empty() && symbol != dead {
                    cells.add_run(x.into(), y.into(), 1);
                    live_columns[x as usize % 2] += 1;
                }
                width = if is_sheet || blanks_are_dead || !symbol.is_empty() {
                    width.max(x + 1)
                } else {
                    width
                };
            }
            (has_gaps, height, y) = (has_gaps || y > height, y + 1, y + 1);
        }
        if has_gaps && !dead.is_empty() && self.lengths[0] == self.lengths[1] {
            notices.push(EMPTY_LINES.into());
        }
        match live_columns {
            [0, 0] if !self.has_counts => notices.push(NO_LIFE.into()),
            [0, live] | [live, 0] if blanks_are_dead && live > 3 => {
                notices.push(
                    "its blanks were read as dead cells, and not as spaces between cells".into(),
                );
            }
            _ => {}
        }
        let form = match (is_sheet, blanks_are_dead) {
            (true, _) => Form::Grid,
            (_, true) => Form::Blanks { spare_rows: y - height },
            _ => Form::Picture,
        };
        Ok(Board { cells, width, height, form, notices })
    }
}
