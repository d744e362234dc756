//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::cannot_write;
use crate::formats::Draft;
use crate::life::{Context, Result};

/// The name of every unfinished file starts with this.
pub const DRAFT_PREFIX: &str = ".senesce-";

/// More links in a row than this are a loop.
const MAX_LINKS: usize = 40;

/// Written beside its target, which it replaces only when it is committed.
pub struct AtomicFile {
    target: PathBuf,
    // Kept apart from its path, which `tempfile` would otherwise put into every error.
    draft: BufWriter<File>,
    draft_path: TempPath,
}

/// Where writing to `path` would put a file, through any links, whether or not it exists yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            let why = format!("the folder {} does not exist", folder.display());
            return Err(io::Error::new(io::ErrorKind::NotFound, why));
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            // `canonicalize` would fail on Windows drives that are not volumes, such as Dokan's and ImDisk's.
            Err(_) => return std::path::absolute(path),
        }
    }
    Err(io::Error::other("it is a loop of links"))
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Box<Self>> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is a folder or a device, not a file").into());
        }
        if existing.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only").into());
        }
        let target = resolve(path)?;
        // Opened the ordinary way, so that it gets the permissions of any new file.
        let (draft, draft_path) = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(target.parent().unwrap_or(&target), |draft| File::create_new(draft))?
            .into_parts();
        if let Some(old) = existing {
            draft.set_permissions(old.permissions())?;
        }
        Ok(Box::new(Self { target, draft: BufWriter::new(draft), draft_path }))
    }

    /// Where the draft lies, for a program that writes it by name.
    pub fn draft_path(&self) -> &Path {
        &self.draft_path
    }
}

/// A disk that cannot be told to flush has still taken the file. An SMB share on macOS is one.
pub fn unless_unsupported(flushed: io::Result<()>) -> io::Result<()> {
    /// `std` gives this error no kind of its own.
    const MACOS_ENOTSUP: i32 = 45;
    match flushed {
        Err(why)
            if why.kind() == io::ErrorKind::Unsupported
                || why.raw_os_error() == Some(MACOS_ENOTSUP) =>
        {
            Ok(())
        }
        flushed => flushed,
    }
}

impl Draft for AtomicFile {
    fn commit(self: Box<Self>) -> Result<()> {
        // The draft is closed at the end of this statement, before it is renamed.
        unless_unsupported(self.draft.into_inner().map_err(|why| why.into_error())?.sync_all())?;
        Ok(self.draft_path.persist(&self.target).map_err(|why| why.error)?)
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

impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.draft.seek(position)
    }
}

/// Replaces `path` with what `fill` writes, or leaves it untouched.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let written =
        AtomicFile::create(path).and_then(|mut file| fill(&mut file).and_then(|()| file.commit()));
    written.context(cannot_write(path))
}
