//! A file in a browser: bytes that came from the user, or that go to a download or to recovery.

use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;

use super::page::Contents;
use super::{mailbox, page};
use crate::formats::film::{Film, FilmSettings};
use crate::formats::{Draft, File, FileHandle};
use crate::life::{Result, refuse};

#[derive(Clone, Debug)]
pub struct BrowserFile {
    name: String,
    /// Outside our own memory, which can grow but never shrink.
    bytes: Option<js_sys::Uint8Array>,
    /// It lives in the browser's storage. Any other file is written as a download.
    is_for_recovery: bool,
}

impl BrowserFile {
    pub fn to_download(name: &str) -> FileHandle {
        Arc::new(Self { name: name.into(), bytes: None, is_for_recovery: false })
    }

    pub fn opened(contents: &Contents) -> FileHandle {
        Arc::new(Self {
            name: contents.name(),
            bytes: Some(contents.bytes()),
            is_for_recovery: false,
        })
    }

    pub fn for_recovery(name: String, bytes: Option<js_sys::Uint8Array>) -> FileHandle {
        Arc::new(Self { name, bytes, is_for_recovery: true })
    }
}

impl File for BrowserFile {
    fn name(&self) -> String {
        if self.is_for_recovery { "the recovery snapshot".into() } else { self.name.clone() }
    }

    fn location(&self) -> String {
        self.name()
    }

    fn lasting_location(&self) -> Option<String> {
        None
    }

    fn with_extension(&self, extension: &str) -> FileHandle {
        let stem = self.name.rsplit_once('.').map_or(self.name.as_str(), |(stem, _)| stem);
        Self::to_download(&format!("{stem}{extension}"))
    }

    /// A page sees no folder, so the file cannot be opened.
    fn beside(&self, path: &str) -> FileHandle {
        Self::to_download(path)
    }

    /// A download never replaces anything.
    fn exists(&self) -> bool {
        false
    }

    fn open(&self) -> Result<(Box<dyn Read + Send>, u64)> {
        let bytes = self.bytes.as_ref().ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        Ok((Box::new(Cursor::new(bytes.to_vec())), bytes.length().into()))
    }

    fn create(&self) -> Result<Box<dyn Draft>> {
        Ok(Box::new(BrowserDraft { file: self.clone(), bytes: Vec::new() }))
    }

    fn create_video(&self, _: &FilmSettings) -> Result<Box<dyn Film>> {
        refuse!(Unsupported, "a browser can record only a .gif")
    }

    fn remove(&self) -> Result<()> {
        mailbox::watch(
            "cannot remove the recovery snapshot",
            page::remove_snapshot(self.name.clone()),
        );
        Ok(())
    }
}

struct BrowserDraft {
    file: BrowserFile,
    bytes: Vec<u8>,
}

impl Write for BrowserDraft {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        // Left to grow by itself, a vector that finds no room ends the program.
        let no_room = |_| {
            io::Error::new(io::ErrorKind::OutOfMemory, "it is too large for a browser's memory")
        };
        self.bytes.try_reserve(buffer.len()).map_err(no_room)?;
        self.bytes.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for BrowserDraft {
    fn commit(self: Box<Self>) -> Result<()> {
        let Self { file, bytes } = *self;
        if !file.is_for_recovery {
            return page::download(&file.name, &bytes).map_err(page::refusal);
        }
        mailbox::watch(
            "These edits would not survive a crash, so save them",
            page::keep_snapshot(file.name, bytes),
        );
        Ok(())
    }
}
