//! Files that appear whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::life::{Error, Result};

/// Written beside its target, which it replaces only on [`Self::commit`].
pub struct AtomicFile {
    target: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

fn cannot_write(path: &Path, why: impl std::fmt::Display) -> Error {
    Error(format!("cannot write {}: {why}", path.display()))
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        // Resolving links first replaces the file that a link names, not the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(cannot_write(path, "it is a folder or a device, not a file"));
        }
        if existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(cannot_write(path, "it is read-only"));
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(cannot_write(
                path,
                format!("the folder {} does not exist", folder.display()),
            ));
        }
        // Opened the ordinary way, so that it gets the permissions of any new file.
        let draft = tempfile::Builder::new()
            .prefix(".senesce-")
            .make_in(folder, |draft| fs::File::create_new(draft))
            .map_err(|why| cannot_write(path, why))?;
        if let Some(old) = existing {
            draft
                .as_file()
                .set_permissions(old.permissions())
                .map_err(|why| cannot_write(path, why))?;
        }
        Ok(Self { target, draft: BufWriter::new(draft) })
    }

    /// Where the draft lies, for a program that writes it by name.
    pub fn draft_path(&self) -> &Path {
        self.draft.get_ref().path()
    }

    pub fn commit(self) -> Result<()> {
        let Self { target, draft } = self;
        let draft = draft.into_inner().map_err(|why| cannot_write(&target, why.error()))?;
        draft.as_file().sync_all().map_err(|why| cannot_write(&target, why))?;
        draft.persist(&target).map_err(|why| cannot_write(&target, why.error))?;
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.draft.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// Replaces `path` with what `fill` writes, or leaves it untouched.
pub fn write<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut file = AtomicFile::create(path)?;
    let result = fill(&mut file).map_err(|why| cannot_write(path, why))?;
    file.commit()?;
    Ok(result)
}
