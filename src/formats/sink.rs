//! Where writers put their bytes.

use std::io::Write;

use crate::life::Result;

/// A writer that can be handed to a worker and back.
pub trait Sink: Write + Send + 'static {}

impl<W: Write + Send + 'static> Sink for W {}

/// The next contents of a file. Dropped without a commit, it leaves the file as it was.
pub trait Draft: Sink {
    fn commit(self: Box<Self>) -> Result<()>;
}
