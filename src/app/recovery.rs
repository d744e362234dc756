//! Keeps a snapshot of each document with unsaved edits, for the next start to offer.
//!
//! The universe is first copied on the GPU, and the copy is written while the original runs on.

use std::collections::HashMap;

use super::document::{Document, Documents, Edits};
use super::platform::{FileHandle, Platform};
use super::task::Task;
use super::writing::save_universe;
use crate::formats::OutputFormat;
use crate::life::{Error, ErrorKind, Result, Work, refuse};
use crate::sim::Universe;
use crate::view::Camera;

/// A larger universe would take many seconds and hundreds of megabytes after every edit.
const MAX_SIDE: u64 = 8192;

/// From an edit to the start of its snapshot, so that a burst of edits makes one.
const DELAY_SECONDS: f64 = 1.0;

/// How often a snapshot that is being written needs a frame.
const POLL_SECONDS: f64 = 0.03;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    Relaxed,
    /// The program is about to end.
    Now,
    /// The program is about to end, and the user has given the edits up.
    Unwanted,
}

#[derive(Default)]
struct Kept {
    file: Option<FileHandle>,
    /// What was last written, or last failed to be.
    edits: Option<Edits>,
    has_warned: bool,
}

enum Stage {
    Allocating(Task<Universe>),
    /// Waiting for a moment at which the document is whole.
    Ready(Box<Universe>),
    Writing(Task<()>),
}

#[derive(Default)]
pub struct Recovery {
    /// By each document's id.
    kept: HashMap<u64, Kept>,
    under_way: Option<(u64, Stage)>,
    seconds_behind: f64,
}

fn unsaved(documents: &Documents, id: u64) -> Option<&Document> {
    documents.unsaved().map(|(_, document)| document).find(|document| document.id() == id)
}

impl Recovery {
    /// `file` already holds `document`, which was recovered from it.
    pub fn adopt(&mut self, document: &Document, file: FileHandle) {
        let kept =
            Kept { file: Some(file), edits: Some(document.timeline.edits()), has_warned: false };
        self.kept.insert(document.id(), kept);
    }

    /// Frees the copy that is being written, for something that the user is waiting for.
    /// The snapshot starts again later.
    pub fn give_way(&mut self) {
        if let Some(kept) = self.under_way.take().and_then(|(id, _)| self.kept.get_mut(&id)) {
            kept.edits = None;
        }
    }

    /// A document whose snapshot lacks some of its edits.
    fn behind<'a>(&self, documents: &'a Documents) -> Option<&'a Document> {
        let ids = documents.unsaved().map(|(_, document)| document.id());
        ids.filter_map(|id| unsaved(documents, id)).find(|document| {
            self.kept.get(&document.id()).and_then(|kept| kept.edits)
                != Some(document.timeline.edits())
        })
    }

    pub fn next_due(&self, documents: &Documents) -> Option<f64> {
        match self.under_way {
            Some(_) => Some(POLL_SECONDS),
            None if self.kept.keys().any(|&id| unsaved(documents, id).is_none()) => Some(0.0),
            None => self.behind(documents).map(|_| (DELAY_SECONDS - self.seconds_behind).max(0.0)),
        }
    }

    /// Whether the program may end now, with every snapshot either up to date or gone.
    pub fn is_settled(&self, documents: &Documents, keeps_edits: bool) -> bool {
        if keeps_edits {
            self.next_due(documents).is_none()
        } else {
            self.under_way.is_none() && self.kept.is_empty()
        }
    }

    /// `camera` is the open document's. Returns what the user should be told, if anything.
    pub fn poll(
        &mut self,
        documents: &Documents,
        camera: Camera,
        urgency: Urgency,
        platform: &dyn Platform,
        seconds: f64,
    ) -> Option<String> {
        let wanted = |id: u64| unsaved(documents, id).filter(|_| urgency != Urgency::Unwanted);
        if let Some((id, stage)) = self.under_way.take() {
            let is_open = id == documents.open().id();
            let camera = wanted(id)
                .and_then(|document| document.last_view)
                .filter(|_| !is_open)
                .map_or(camera, |view| view.0);
            return match self.advance(stage, wanted(id), camera, platform) {
                Ok(stage) => {
                    self.under_way = stage.map(|stage| (id, stage));
                    None
                }
                Err(error) => self.give_up(wanted(id)?, &error),
            };
        }
        // Only between writes, or one that was just ending could bring the file back.
        for (_, kept) in self.kept.extract_if(|&id, _| wanted(id).is_none()) {
            // A file that will not go is merely offered once more.
            let _ = kept.file.map(|file| file.remove());
        }
        let document = self.behind(documents).filter(|_| urgency != Urgency::Unwanted)?;
        self.seconds_behind += seconds;
        if self.seconds_behind < DELAY_SECONDS && urgency == Urgency::Relaxed {
            return None;
        }
        self.seconds_behind = 0.0;
        let (gpu, setup) = (document.universe().gpu().clone(), document.setup());
        let task = Task::new("Recovery", Work::default(), async move |_| {
            if setup.size.cells() > MAX_SIDE * MAX_SIDE {
                refuse!(TooLarge, "the universe has more than {MAX_SIDE} × {MAX_SIDE} cells");
            }
            Universe::new(&gpu, setup, 0).await
        });
        self.under_way = Some((document.id(), Stage::Allocating(task)));
        None
    }

    /// `document` is `None` once its snapshot is no longer wanted. Returns the stage that follows.
    fn advance(
        &mut self,
        stage: Stage,
        document: Option<&Document>,
        camera: Camera,
        platform: &dyn Platform,
    ) -> Result<Option<Stage>> {
        Ok(match (stage, document) {
            (Stage::Writing(mut task), _) => {
                if document.is_none() {
                    task.cancel();
                }
                task.poll(0.0).transpose()?.is_none().then_some(Stage::Writing(task))
            }
            (_, None) => None,
            (Stage::Allocating(mut task), _) => Some(
                task.poll(0.0)
                    .transpose()?
                    .map_or(Stage::Allocating(task), |copy| Stage::Ready(Box::new(copy))),
            ),
            (Stage::Ready(copy), Some(document))
                if !copy.setup().same_storage(&document.setup()) =>
            {
                None
            }
            (Stage::Ready(copy), Some(document)) if !document.timeline.is_steady() => {
                Some(Stage::Ready(copy))
            }
            (Stage::Ready(copy), Some(document)) => {
                Some(Stage::Writing(self.start_writing(*copy, document, camera, platform)?))
            }
        })
    }

    fn start_writing(
        &mut self,
        mut copy: Universe,
        document: &Document,
        camera: Camera,
        platform: &dyn Platform,
    ) -> Result<Task<()>> {
        copy.copy_from(document.universe())?;
        let mut extras = document.extras(camera, true);
        extras.notes.name.get_or_insert_with(|| document.title());
        let kept = self.kept.entry(document.id()).or_default();
        let file = kept.file.clone().map_or_else(|| platform.new_recovery_file(), Ok)?;
        (kept.file, kept.edits) = (Some(file.clone()), Some(document.timeline.edits()));
        Ok(Task::new("Recovery", Work::on(platform.worker()), async move |work| {
            save_universe(&file, OutputFormat::Snapshot, &copy, &extras, &work).await.map(drop)
        }))
    }

    /// The next edit brings another try, but no second warning.
    fn give_up(&mut self, document: &Document, error: &Error) -> Option<String> {
        let kept = self.kept.entry(document.id()).or_default();
        // A write that was cancelled and then wanted again has simply not happened yet.
        kept.edits = (error.kind() != ErrorKind::Cancelled).then(|| document.timeline.edits());
        (kept.edits.is_some() && !std::mem::replace(&mut kept.has_warned, true))
            .then(|| format!("These edits would not survive a crash, so save them: {error}."))
    }
}
