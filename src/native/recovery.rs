//! Where recovery snapshots live. Each has a folder, which its window keeps locked; the system
//! lifts the lock when that window dies, however it does.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::DiskFile;
use crate::app::platform::FileHandle;

const SNAPSHOT: &str = "edits.senesce";

fn claim(folder: &Path) -> io::Result<FileHandle> {
    let lock = File::create(folder.join("lock"))?;
    lock.try_lock()?;
    Ok(DiskFile::in_locked_folder(folder.join(SNAPSHOT), lock))
}

pub fn create(root: &Path) -> io::Result<FileHandle> {
    fs::create_dir_all(root)?;
    claim(&tempfile::Builder::new().prefix("window-").tempdir_in(root)?.keep())
}

/// The newest snapshot whose window has gone. Folders that never got a snapshot are removed.
pub fn abandoned(root: &Path) -> Option<FileHandle> {
    let mut folders: Vec<_> =
        fs::read_dir(root).ok()?.flatten().map(|entry| entry.path()).collect();
    folders.sort_by_key(|folder| {
        fs::metadata(folder.join(SNAPSHOT)).and_then(|file| file.modified()).ok()
    });
    let (mut whole, empty): (Vec<_>, Vec<_>) =
        folders.iter().filter_map(|folder| claim(folder).ok()).partition(|file| file.exists());
    // One that cannot be removed does no harm.
    empty.iter().for_each(|file| drop(file.remove()));
    whole.pop()
}
