//! A path, as the application sees a file.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::ffmpeg::Video;
use crate::disk::{self, AtomicFile};
use crate::formats::film::{Film, FilmSettings};
use crate::formats::{Draft, File, FileHandle};
use crate::life::Result;

/// A file of the file system.
#[derive(Debug)]
pub struct DiskFile {
    path: PathBuf,
    /// For a file that has a folder to itself: the lock that says the folder is in use.
    folder_lock: Option<std::fs::File>,
}

impl DiskFile {
    pub fn at(path: impl Into<PathBuf>) -> FileHandle {
        Arc::new(Self { path: path.into(), folder_lock: None })
    }

    /// Removing it removes its folder.
    pub(super) fn in_locked_folder(path: PathBuf, lock: std::fs::File) -> FileHandle {
        Arc::new(Self { path, folder_lock: Some(lock) })
    }
}

impl File for DiskFile {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn location(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    fn lasting_location(&self) -> Option<String> {
        let path = std::path::absolute(&self.path).ok().filter(|_| self.folder_lock.is_none())?;
        path.into_os_string().into_string().ok()
    }

    fn with_extension(&self, extension: &str) -> FileHandle {
        Self::at(self.path.with_extension(extension.trim_start_matches('.')))
    }

    fn beside(&self, path: &str) -> FileHandle {
        Self::at(self.path.with_file_name(path))
    }

    fn exists(&self) -> bool {
        self.path.exists()
    }

    fn open(&self) -> Result<(Box<dyn Read + Send>, u64)> {
        let (file, length) = disk::open(&self.path)?;
        Ok((Box::new(file), length))
    }

    fn create(&self) -> Result<Box<dyn Draft>> {
        Ok(AtomicFile::create(&self.path)?)
    }

    fn create_video(&self, settings: &FilmSettings) -> Result<Box<dyn Film>> {
        Ok(Box::new(Video::new(AtomicFile::create(&self.path)?, settings)?))
    }

    fn remove(&self) -> Result<()> {
        let removed: io::Result<()> =
            match self.path.parent().filter(|_| self.folder_lock.is_some()) {
                Some(folder) => super::recovery::remove(folder),
                None => std::fs::remove_file(&self.path),
            };
        Ok(removed?)
    }
}
