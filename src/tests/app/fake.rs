//! A platform in memory, whose worker moves only when it is told to.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Cursor, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};

use futures_channel::oneshot;

use crate::app::platform::{Abandoned, Abilities, PendingCopy, Platform};
use crate::formats::film::{Film, FilmSettings};
use crate::formats::{Draft, File, FileHandle};
use crate::life::refuse;
use crate::life::work::Step;
use crate::life::{Result, Worker};
use crate::task::LocalFuture;

pub const RECOVERY_FOLDER: &str = "recovery/";

#[derive(Default)]
pub struct Machine {
    pub files: BTreeMap<String, Vec<u8>>,
    /// Nothing whose path starts with this can be written.
    pub unwritable: Option<&'static str>,
    pub clipboard: Option<String>,
    pub copies_begun: u32,
    pub refuses_copies: bool,
    /// While this is set, files are not known to have arrived. Unsetting it confirms them all.
    pub deliveries: Option<Vec<oneshot::Sender<()>>>,
    pub is_interrupted: bool,
    /// Makes it a browser.
    pub address: Option<String>,
    steps: VecDeque<Step>,
    /// The recovery files that the running window holds.
    claimed: Vec<String>,
    recovery_files_made: u32,
}

#[derive(Clone, Default)]
pub struct Fake(Arc<Mutex<Machine>>);

impl Fake {
    pub fn machine(&self) -> MutexGuard<'_, Machine> {
        self.0.lock().unwrap()
    }

    /// Runs the steps that the worker has been given so far.
    pub fn work(&self) {
        let steps = std::mem::take(&mut self.machine().steps);
        steps.into_iter().for_each(|step| step());
    }

    /// What a kill does: only the files are left.
    pub fn kill(&self) {
        let steps = std::mem::take(&mut self.machine().steps);
        drop(steps);
        self.machine().claimed.clear();
        self.machine().is_interrupted = false;
    }

    pub fn paths(&self) -> Vec<String> {
        self.machine().files.keys().cloned().collect()
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        self.machine().files[path].clone()
    }

    pub fn write(&self, path: &str, bytes: impl Into<Vec<u8>>) -> FileHandle {
        self.machine().files.insert(path.into(), bytes.into());
        self.file_named(path)
    }

    fn claim(&self, path: String) -> FileHandle {
        self.machine().claimed.push(path.clone());
        self.file_named(&path)
    }
}

impl Platform for Fake {
    fn abilities(&self) -> Abilities {
        self.machine().address.clone().map_or(Abilities::DESKTOP, Abilities::of_page)
    }

    fn worker(&self) -> Worker {
        let fake = self.clone();
        Worker::new(2, move |step| fake.machine().steps.push_back(step))
    }

    /// The rig has frames whether or not they are asked for.
    fn frame_requester(&self) -> Box<dyn Fn() + Send + Sync> {
        Box::new(|| {})
    }

    fn file_named(&self, path: &str) -> FileHandle {
        Arc::new(FakeFile { fake: self.clone(), path: path.into() })
    }

    fn list_folder(&self, folder: &str) -> LocalFuture<Vec<String>> {
        let name =
            |path: String| Some(path.strip_prefix(folder)?.split_inclusive('/').next()?.to_owned());
        let mut names: Vec<String> = self.paths().into_iter().filter_map(name).collect();
        names.dedup();
        Box::pin(std::future::ready(names))
    }

    /// This machine has no dialog.
    fn choose_file(&self, _: &str, _: Option<&str>) -> LocalFuture<Option<FileHandle>> {
        Box::pin(std::future::ready(None))
    }

    fn begin_copy(&self) -> PendingCopy {
        self.machine().copies_begun += 1;
        let fake = self.clone();
        Box::new(|text| {
            Box::pin(async move {
                if fake.machine().refuses_copies {
                    refuse!(Unsupported, "the browser did not allow the copy");
                }
                fake.machine().clipboard = Some(text);
                Ok(())
            })
        })
    }

    fn delivery_of(&self, _: &FileHandle) -> LocalFuture<()> {
        let (sender, receiver) = oneshot::channel();
        self.machine()
            .deliveries
            .iter_mut()
            .zip([sender])
            .for_each(|(held, sender)| held.push(sender));
        Box::pin(async { receiver.await.unwrap_or_default() })
    }

    fn request_paste(&self) {}

    fn is_interrupted(&self) -> bool {
        self.machine().is_interrupted
    }

    fn new_recovery_file(&self) -> Result<FileHandle> {
        self.machine().recovery_files_made += 1;
        let number = self.machine().recovery_files_made;
        Ok(self.claim(format!("{RECOVERY_FOLDER}{number:03}.senesce")))
    }

    /// Each file is an hour older than the next.
    fn claim_abandoned(&self) -> Vec<Abandoned> {
        let is_abandoned = |path: &String| {
            path.starts_with(RECOVERY_FOLDER) && !self.machine().claimed.contains(path)
        };
        let paths: Vec<String> = self.paths().into_iter().rev().filter(is_abandoned).collect();
        let abandoned = |(hours, path)| Abandoned {
            file: self.claim(path),
            age_seconds: 3600.0 * f64::from(hours),
        };
        (1..).zip(paths).map(abandoned).collect()
    }
}

#[derive(Clone)]
struct FakeFile {
    fake: Fake,
    path: String,
}

impl std::fmt::Debug for FakeFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

impl File for FakeFile {
    fn name(&self) -> String {
        self.path.rsplit('/').next().unwrap().into()
    }

    fn location(&self) -> String {
        self.path.clone()
    }

    fn lasting_location(&self) -> Option<String> {
        Some(self.path.clone()).filter(|path| !path.starts_with(RECOVERY_FOLDER))
    }

    fn with_extension(&self, extension: &str) -> FileHandle {
        let stem = self.path.rsplit_once('.').map_or(&*self.path, |(stem, _)| stem);
        self.fake.file_named(&format!("{stem}{extension}"))
    }

    fn beside(&self, path: &str) -> FileHandle {
        self.fake.file_named(path)
    }

    fn exists(&self) -> bool {
        self.fake.machine().files.contains_key(&self.path)
    }

    fn open(&self) -> Result<(Box<dyn Read + Send>, u64)> {
        let bytes = self.fake.machine().files.get(&self.path).cloned();
        let bytes = bytes.ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let length = bytes.len() as u64;
        Ok((Box::new(Cursor::new(bytes)), length))
    }

    fn create(&self) -> Result<Box<dyn Draft>> {
        if self.fake.machine().unwritable.is_some_and(|start| self.path.starts_with(start)) {
            return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
        }
        Ok(Box::new(FakeDraft { file: self.clone(), bytes: Vec::new() }))
    }

    fn create_video(&self, _: &FilmSettings) -> Result<Box<dyn Film>> {
        refuse!(Unsupported, "this machine has no encoder")
    }

    fn remove(&self) -> Result<()> {
        self.fake.machine().files.remove(&self.path);
        Ok(())
    }
}

struct FakeDraft {
    file: FakeFile,
    bytes: Vec<u8>,
}

impl Write for FakeDraft {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.bytes.write(buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for FakeDraft {
    fn commit(self: Box<Self>) -> Result<()> {
        self.file.fake.write(&self.file.path, self.bytes);
        Ok(())
    }
}
