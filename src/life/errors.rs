//! The error that every layer returns.

use std::{fmt, io};

/// A message may repeat what a file says, and a file may say megabytes.
const MAX_MESSAGE_CHARACTERS: usize = 600;
const MAX_QUOTED_CHARACTERS: usize = 60;

/// Cuts the middle out of a text that has more than `most` characters.
fn shortened(text: &str, most: usize) -> String {
    let head = text.char_indices().nth(most / 2);
    let tail = text.char_indices().nth_back(most / 2 - 1);
    match head.zip(tail) {
        Some(((head, _), (tail, _))) if head < tail => {
            format!("{}…{}", &text[..head], &text[tail..])
        }
        _ => text.into(),
    }
}

/// Puts the user's text in quotes for a message, escaped and cut to a readable length.
pub fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, MAX_QUOTED_CHARACTERS))
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is misspelled or out of range.
    Invalid,
    /// A request contradicts itself.
    Usage,
    /// A file is not in the format that it seems to be, or is damaged.
    Malformed,
    /// A rule or a file needs something that this version does not have.
    Unsupported,
    /// Something is beyond a fixed limit.
    TooLarge,
    /// The GPU has no room.
    OutOfMemory,
    /// There is no usable GPU, or it has stopped working.
    Gpu,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The work was stopped on request.
    Cancelled,
}

/// Why something could not be done. It displays as a sentence that can be shown to a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    settings: &'static [&'static str],
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            message: shortened(&message.to_string(), MAX_MESSAGE_CHARACTERS),
            settings: &[],
        }
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn is_lack_of_room(&self) -> bool {
        matches!(self.kind, ErrorKind::TooLarge | ErrorKind::OutOfMemory)
    }

    /// The settings that disagree, named as options and scene keys name them, the likeliest first.
    pub(crate) fn settings(&self) -> &'static [&'static str] {
        self.settings
    }

    pub(crate) fn blaming(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    pub(crate) fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Puts where it happened before what happened.
    pub(crate) fn within(self, context: impl fmt::Display) -> Self {
        let context = shortened(&context.to_string(), MAX_MESSAGE_CHARACTERS);
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // One of ours comes back wrapped when it has passed through a reader or a writer.
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io(error.kind()), error))
    }
}

pub trait Context<T> {
    /// Puts where an error happened before what happened.
    fn context(self, context: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for std::result::Result<T, E> {
    fn context(self, context: impl fmt::Display) -> Result<T> {
        self.map_err(|error| error.into().within(context))
    }
}

/// An [`Error`] of the named kind, with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)*) => {
        $crate::life::Error::new($crate::life::ErrorKind::$kind, format_args!($($message)*))
    };
}

/// Returns early with an [`error!`].
macro_rules! refuse {
    ($($error:tt)*) => {
        return Err($crate::life::error!($($error)*))
    };
}
pub(crate) use {error, refuse};
