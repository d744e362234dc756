//! How a file was understood, where its form does not settle that.

use super::{PatternFile, ReadOptions};
use crate::life::{Error, Result, error};
use crate::options::{FileOptions, Options};

/// The names of the options that bear on one kind of file. Its errors blame them too.
pub type Bearing = &'static [&'static str];

pub const OF_TEXT: Bearing = &["format", "live", "order", "skip-lines"];
pub const OF_LISTS: Bearing = &["format", "live", "order"];
pub const OF_PICTURES: Bearing = &["live", "cell-pixels"];

/// One way to read a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// This follows the words "read as".
    pub summary: String,
    /// These options ask for it.
    pub options: FileOptions,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Interpretation {
    /// The first is the one that was used. Any others fit the file as well, and give other cells.
    pub choices: Vec<Choice>,
    pub bearing: Bearing,
}

impl Interpretation {
    pub fn certain(summary: String, bearing: Bearing) -> Self {
        Self { choices: vec![Choice { summary, options: FileOptions::default() }], bearing }
    }

    pub fn summary(&self) -> &str {
        &self.choices[0].summary
    }

    pub fn is_in_doubt(&self) -> bool {
        self.choices.len() > 1
    }

    /// Names each choice, with those of its options that tell it from the others.
    fn doubt(&self) -> Error {
        let named = self.choices.iter().map(|choice| {
            let differences =
                self.choices.iter().map(|to| choice.options.differing_from(to.options));
            let deciding = differences.fold(FileOptions::default(), Options::or);
            format!("as {} ({})", choice.summary, as_arguments(deciding))
        });
        let list = Vec::from_iter(named).join(", or ");
        error!(Invalid, "it can be read in several ways, so say which: {list}")
            .blaming(self.bearing)
    }
}

/// Spells options so that they can be pasted into a shell.
fn as_arguments(options: FileOptions) -> String {
    let argument = |(name, value): (&str, String)| {
        let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || "-,".contains(c));
        match is_plain {
            true => format!("--{name} {value}"),
            false => format!("--{name} '{}'", value.replace('\'', r"'\''")),
        }
    };
    Vec::from_iter(options.spelled().into_iter().map(argument)).join(" ")
}

/// Says whether other options might open the file that gave this error.
pub fn might_be_read_otherwise(error: &Error) -> bool {
    [OF_TEXT, OF_LISTS, OF_PICTURES].contains(&error.settings())
}

impl PatternFile {
    /// Refuses a file that is in doubt, unless the user will be shown the choices.
    pub(super) fn settled(self, options: &ReadOptions) -> Result<Self> {
        match &self.interpretation {
            Some(found) if found.is_in_doubt() && !options.is_previewed => Err(found.doubt()),
            _ => Ok(self),
        }
    }

    /// Says in one line how the file was read, if it had to be interpreted.
    pub fn how_it_was_read(&self) -> Option<String> {
        let summary = self.interpretation.as_ref()?.summary();
        let population = match self.pattern.population() {
            0 => "no live cells".into(),
            count => counted(count, "live cell"),
        };
        Some(format!("it was read as {summary}: {population}"))
    }
}

/// Writes "1 row" or "2 rows".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Spells a width and a height so that they cannot be taken for each other.
pub fn rows_of_cells([width, height]: [u64; 2]) -> String {
    format!("{} of {}", counted(height, "row"), counted(width, "cell"))
}
