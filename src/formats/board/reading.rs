//! One way to read a board.

use crate::formats::ReadOptions;
use crate::formats::interpretation::Choice;
use crate::formats::statements::Statements;
use crate::formats::text::Passage;
use crate::life::{Error, ErrorKind, PatternBuilder, Result};
use crate::options::file::Format;

/// What is known of a board apart from its outline.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub statements: &'a Statements,
    pub options: &'a ReadOptions,
    /// The rows are a whole universe, as those under a generation are.
    pub is_whole: bool,
    /// The rows are those of a `.cells` file, in which an empty line is a row by definition.
    pub is_plaintext: bool,
    /// The body is a list from JSON, which a program wrote, so it has no slips.
    pub is_json: bool,
}

impl Known<'_> {
    pub fn format(&self) -> Option<Format> {
        self.options.file.format
    }

    /// Gives the width and the height that the user has asked for.
    pub fn chosen_sides(&self) -> Option<[u64; 2]> {
        self.options.universe.size().map(|size| [size.width.into(), size.height.into()])
    }
}

/// How well a file bears a reading out, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Nothing contradicts the reading, but it has to assume something.
    Weak,
    /// The reading is the usual one for such lines.
    Usual,
    /// A size or a count in the file is exactly that of the body, or its header names the columns.
    Confirmed,
    /// The lines are a rectangle in two symbols, with no numbers above it.
    Plain,
}

pub struct Reading<'a> {
    pub evidence: Evidence,
    pub choice: Choice,
    /// The width and the height, if the board is a whole universe.
    pub universe: Option<[u64; 2]>,
    /// The heading has these numbers too. They may be steps.
    pub unused_numbers: Vec<u64>,
    /// These lines at the end of the body are not read.
    pub left_out: Option<Passage<'a>>,
    /// The rows are as Golly or Senesce writes them.
    pub is_standard: bool,
    pub cells: Box<dyn Fn() -> Result<PatternBuilder> + 'a>,
}

/// Says whether an error is of one reading only, so that another might do.
pub fn is_misreading(why: &Error) -> bool {
    why.kind() == ErrorKind::Malformed
}
