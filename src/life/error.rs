//! The error that every layer below the application returns.

/// Why something could not be done, as a sentence that can be shown to a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

pub type Result<T> = std::result::Result<T, Error>;

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

/// Returns early with a formatted [`Error`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::life::Error(format!($($message)*)).into())
    };
}
pub(crate) use refuse;
