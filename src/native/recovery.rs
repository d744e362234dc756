//! Where recovery snapshots live. Each has a folder, which its window keeps locked. The system
//! lifts the lock when that window dies, however it does.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::DiskFile;
use crate::app::platform::Abandoned;
use crate::disk::DRAFT_PREFIX;
use crate::formats::FileHandle;

const FOLDER_PREFIX: &str = "window-";
const SNAPSHOT: &str = "edits.senesce";
const LOCK: &str = "lock";

fn claim(folder: &Path) -> io::Result<FileHandle> {
    let lock = File::create(folder.join(LOCK))?;
    lock.try_lock()?;
    Ok(DiskFile::in_locked_folder(folder.join(SNAPSHOT), lock))
}

pub fn create(root: &Path) -> io::Result<FileHandle> {
    fs::create_dir_all(root)?;
    claim(&tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(root)?.keep())
}

/// Removes what we have put in a snapshot's folder, and then the folder if nothing else is in it.
pub fn remove(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if name == SNAPSHOT || name == LOCK || name.to_string_lossy().starts_with(DRAFT_PREFIX) {
            fs::remove_file(entry.path())?;
        }
    }
    match fs::remove_dir(folder) {
        Err(why) if why.kind() == io::ErrorKind::DirectoryNotEmpty => Ok(()),
        removed => removed,
    }
}

/// Claims the snapshots whose windows have gone, and tidies up after windows that never wrote one.
pub fn claim_abandoned(root: &Path) -> Vec<Abandoned> {
    let mut abandoned = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let folder = entry.path();
        let is_ours = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
            && folder.join(LOCK).exists();
        match fs::metadata(folder.join(SNAPSHOT)) {
            Ok(snapshot) => {
                let age = snapshot.modified().ok().and_then(|time| time.elapsed().ok());
                let age_seconds = age.unwrap_or_default().as_secs_f64();
                abandoned.extend(claim(&folder).map(|file| Abandoned { file, age_seconds }));
            }
            // A folder that cannot be removed does no harm.
            Err(why) if is_ours && why.kind() == io::ErrorKind::NotFound => {
                drop(claim(&folder).map(|file| file.remove()));
            }
            Err(_) => {}
        }
    }
    abandoned
}
