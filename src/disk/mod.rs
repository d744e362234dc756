//! The file system, for the library, the command line and the native window.

mod atomic_file;

#[cfg(test)]
pub use atomic_file::unless_unsupported;
pub use atomic_file::{AtomicFile, DRAFT_PREFIX, resolve, write};

use std::fs::File;
use std::path::Path;

use crate::formats::snapshot::Extras;
use crate::formats::{Draft, OutputFormat};
use crate::life::{Context, Engine, Result, Work};

/// The file and its length.
pub fn open(path: &Path) -> Result<(File, u64)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

/// Replaces `path` with the universe, or leaves it untouched. Returns the format's warning, if any.
pub async fn save(
    path: &Path,
    format: OutputFormat,
    engine: &impl Engine,
    extras: &Extras,
    work: &Work,
) -> Result<Option<&'static str>> {
    let saving = async {
        let (file, warning) = format.write(AtomicFile::create(path)?, engine, extras, work).await?;
        file.commit().map(|()| warning)
    };
    saving.await.context(cannot_write(path))
}

/// What goes before an error that came from writing `path`.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
