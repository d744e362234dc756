//! Boards as people type them: remarks, perhaps a size, and then rows of cells or a list of positions.

pub mod pairs;
mod picture;
mod remarks;

use self::picture::Picture;
use super::text::{Line, lines};
use super::{PatternFile, ReadOptions, binary_grid};
use crate::life::{PatternBuilder, Result, Size, Work};

/// Lines are held in memory. Only a sequence of 0s and 1s has reason to take more of them.
const MAX_LINES: usize = 1 << 24;

const NO_LIFE: &str = "it has no live cells";

/// Rows of cells, in whatever symbols.
pub struct Board {
    cells: PatternBuilder,
    width: u64,
    height: u64,
    form: Form,
    notices: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Digits or a sheet, in which every cell has its place.
    Grid,
    /// The dead cells at the end of a row may be left out.
    Picture,
    /// Dead cells are blank, so this many lines after the last live cell may be rows too.
    Blanks { spare_rows: u64 },
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<PatternFile> {
    let all: Vec<Line<'_>> = lines(text).take(MAX_LINES + 1).collect();
    if all.len() > MAX_LINES {
        return binary_grid::read(text, options);
    }
    let mut file = PatternFile::default();
    let (rows, has_title) = remarks::set_aside(all, &mut file, options)?;
    let mut misfit = None;
    for (heading, sides, body) in stated_sizes(&rows) {
        match Board::read(body, true, None, &options.work)
            .and_then(|board| board.sized(heading, sides))
        {
            Ok(board) => return board.into_file(file, true),
            // A line of 0s and 1s that is not the size is a row.
            Err(why) if !is_binary(heading) => misfit = misfit.or(Some(why)),
            Err(_) => {}
        }
    }
    let is_a_list = pairs::is_list(&rows);
    if is_a_list && !rows.iter().copied().all(is_binary) {
        return pairs::read(&rows, file, &options.work);
    } else if let Some(why) = misfit {
        return Err(why);
    } else if is_a_list {
        file.notices.push(pairs::AS_CELLS.into());
    }
    let mut board = Board::read(&rows, has_title, options.size, &options.work)?;
    // In a .cells file an empty line is a row by definition.
    board
        .notices
        .retain(|notice| notice != picture::EMPTY_LINES || !text.trim_start().starts_with('!'));
    let has_the_size = options.size.is_some_and(|size| board.grow_to_own_shape(size));
    let is_whole = has_title || has_the_size || board.form == Form::Grid;
    board.into_file(file, is_whole)
}

fn is_binary(line: Line<'_>) -> bool {
    line.text.chars().all(|symbol| matches!(symbol, '0' | '1') || binary_grid::is_padding(symbol))
}

/// The one or two numbers of a line such as `8 13`, `8,13` or `8x13`.
fn sides_in(line: Line<'_>) -> Option<Vec<u64>> {
    let is_separator = |symbol: char| binary_grid::is_padding(symbol) || "xX×".contains(symbol);
    let words = line.text.split(is_separator).filter(|word| !word.is_empty()).take(3);
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    let sides: Vec<u64> = words.map(side).collect::<Option<_>>()?;
    (1..=2).contains(&sides.len()).then_some(sides)
}

/// Each way in which the first lines could give a size: that line, the sides, and the rows that are left.
fn stated_sizes<'a, 'b>(rows: &'b [Line<'a>]) -> Vec<(Line<'a>, [u64; 2], &'b [Line<'a>])> {
    let rows = &rows[rows.iter().take_while(|line| line.is_blank()).count()..];
    let sides = |index: usize| rows.get(index).copied().and_then(sides_in).unwrap_or_default();
    match (&sides(0)[..], &sides(1)[..]) {
        (&[first, second], _) => vec![(rows[0], [first, second], &rows[1..])],
        (&[first], &[second]) => {
            vec![(rows[0], [first, second], &rows[2..]), (rows[0], [first; 2], &rows[1..])]
        }
        (&[side], _) => vec![(rows[0], [side; 2], &rows[1..])],
        _ => Vec::new(),
    }
}

impl Board {
    /// In rows that are known to be whole, an empty line is only a gap. Digits are one sequence if there is a `size`.
    pub fn read(
        rows: &[Line<'_>],
        is_whole: bool,
        size: Option<Size>,
        work: &Work,
    ) -> Result<Self> {
        if !binary_grid::are_digits(rows) {
            return Picture::of(rows, is_whole, work)?.board(is_whole, work);
        }
        let (cells, size, notice) = binary_grid::read_rows(rows.iter().copied(), size, work)?;
        let (width, height) = (size.width.into(), size.height.into());
        Ok(Self { cells, width, height, form: Form::Grid, notices: Vec::from_iter(notice) })
    }

    /// `sides` are rows and then columns, or the reverse where only that fits.
    fn sized(mut self, heading: Line<'_>, [first, second]: [u64; 2]) -> Result<Self> {
        let Self { width, height, form, .. } = self;
        let shapes = [(second, first), (first, second)];
        let has_room = |&(columns, rows): &(u64, u64)| match form {
            Form::Grid => false,
            Form::Picture => width <= columns && height == rows,
            Form::Blanks { .. } => width <= columns && (1..=rows).contains(&height),
        };
        if !shapes.contains(&(width, height)) {
            (self.width, self.height) = shapes.into_iter().find(has_room).ok_or_else(|| {
                heading.error(format!(
                    "it gives a size of {first} by {second}, but {height} rows of {width} cells follow"
                ))
            })?;
            self.notices.push(format!(
                "its size was read as {} rows of {} cells, and those that it leaves out as dead",
                self.height, self.width
            ));
        }
        Ok(self)
    }

    /// Whether it is drawn at `size`, but for blanks that an editor may have trimmed.
    fn grow_to_own_shape(&mut self, size: Size) -> bool {
        let (width, height) = (u64::from(size.width), u64::from(size.height));
        let is_own = match self.form {
            Form::Blanks { spare_rows } => {
                self.width <= width && (self.height..=self.height + spare_rows).contains(&height)
            }
            Form::Grid | Form::Picture => (self.width, self.height) == (width, height),
        };
        if is_own {
            (self.width, self.height) = (width, height);
        }
        is_own
    }

    pub fn into_file(self, mut file: PatternFile, is_whole: bool) -> Result<PatternFile> {
        file.notices.extend(self.notices);
        match is_whole {
            true => file
                .with_whole_grid(self.cells, Size::checked(self.width.into(), self.height.into())?),
            false => file.with_cells(self.cells),
        }
    }
}
