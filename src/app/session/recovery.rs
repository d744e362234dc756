//! Keeps a snapshot of each document with unsaved work, for the next start to offer.
//!
//! The universe is first copied on the GPU, and the copy is written while the original runs on.

use std::collections::HashMap;

use super::Session;
use crate::app::document::{Document, Documents, Edits, Viewpoint};
use crate::app::platform::Services;
use crate::formats::file::save_universe;
use crate::formats::{FileHandle, OutputFormat};
use crate::life::{Error, ErrorKind, PerTwin, Result, refuse};
use crate::sim::Universe;
use crate::task::{Job, Task};

/// A larger universe would take many seconds and hundreds of megabytes after every edit.
const MAX_SIDE: u64 = 8192;
/// A snapshot starts this long after an edit, so that a burst of edits makes only one.
const DELAY_SECONDS: f64 = 1.0;
/// A snapshot that is under way needs a frame this often.
const POLL_SECONDS: f64 = 0.03;

/// How soon snapshots are needed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Urgency {
    #[default]
    Relaxed,
    /// The program is about to end, or may do at any moment.
    Now,
    /// The program is about to end, and the user has given the work up.
    Unwanted,
}

/// The state of a document's cells and tour.
#[derive(Clone, Copy)]
struct Version {
    edits: Edits,
    scene: u64,
}

impl Version {
    fn of(document: &Document) -> Self {
        Self { edits: document.timeline.edits(), scene: document.scene_serial() }
    }

    /// Rewinding does not outdate a snapshot, since a new one would lack the later edits.
    fn covers(self, now: Self) -> bool {
        self.scene == now.scene
            && self.edits.last == now.edits.last
            && self.edits.present >= now.edits.present
    }
}

/// One document's snapshot.
#[derive(Default)]
struct Kept {
    file: Option<FileHandle>,
    /// This file has edits that have been rewound past, and stays until `file` has them too.
    file_of_the_future: Option<FileHandle>,
    /// This was last written, or last failed to be.
    version: Option<Version>,
    has_warned: bool,
}

/// How far a snapshot has got.
enum Phase {
    Allocating(Task<Result<PerTwin<Universe>>>),
    /// The copy waits for a moment at which the document is whole.
    Ready(Box<PerTwin<Universe>>),
    Writing(Job<()>),
}

/// The recovery snapshots of one session.
#[derive(Default)]
pub struct Recovery {
    pub urgency: Urgency,
    /// The key here, and in `under_way`, is a document's id.
    kept: HashMap<u64, Kept>,
    under_way: Option<(u64, Phase)>,
    seconds_behind: f64,
}

/// A file that will not go is merely offered once more.
fn remove(file: Option<FileHandle>) {
    drop(file.map(|file| file.remove()));
}

impl Recovery {
    /// `file` already holds `document`, which was recovered from it.
    pub fn adopt(&mut self, document: &Document, file: FileHandle) {
        let kept =
            Kept { file: Some(file), version: Some(Version::of(document)), ..Kept::default() };
        self.kept.insert(document.id(), kept);
    }

    /// Frees the copy that is being written, for something that the user is waiting for.
    /// The snapshot starts again later.
    pub fn give_way(&mut self) {
        if let Some(kept) = self.under_way.take().and_then(|(id, _)| self.kept.get_mut(&id)) {
            kept.version = None;
        }
    }

    /// Finds the document with this id, if it needs a snapshot.
    fn wanted<'a>(&self, documents: &'a Documents, id: u64) -> Option<&'a Document> {
        let mut unsaved = documents.unsaved().map(|(_, document)| document);
        unsaved.find(|document| document.id() == id).filter(|_| self.urgency != Urgency::Unwanted)
    }

    /// Finds a document whose snapshot lacks some of its work.
    fn behind<'a>(&self, documents: &'a Documents) -> Option<&'a Document> {
        let ids = documents.unsaved().map(|(_, document)| document.id());
        ids.filter_map(|id| self.wanted(documents, id)).find(|document| {
            let written = self.kept.get(&document.id()).and_then(|kept| kept.version);
            written.is_none_or(|written| !written.covers(Version::of(document)))
        })
    }

    fn unwanted(&self, documents: &Documents) -> Option<u64> {
        self.kept.keys().copied().find(|&id| self.wanted(documents, id).is_none())
    }

    /// Gives the seconds until there is something to do. `None` means that every snapshot is up to date.
    pub fn next_due(&self, documents: &Documents) -> Option<f64> {
        if self.under_way.is_some() {
            Some(POLL_SECONDS)
        } else if self.unwanted(documents).is_some() {
            Some(0.0)
        } else {
            self.behind(documents).map(|_| (DELAY_SECONDS - self.seconds_behind).max(0.0))
        }
    }

    fn start_when_due(&mut self, documents: &Documents, services: &Services, seconds: f64) {
        // Files are removed only between writes, or a write that was just ending could bring one back.
        while let Some(kept) = self.unwanted(documents).and_then(|id| self.kept.remove(&id)) {
            remove(kept.file);
            remove(kept.file_of_the_future);
        }
        for kept in self.kept.values_mut() {
            if kept.version.is_some_and(|version| version.edits.present == version.edits.last) {
                remove(kept.file_of_the_future.take());
            }
        }
        let Some(document) = self.behind(documents) else { return };
        self.seconds_behind += seconds;
        if self.seconds_behind < DELAY_SECONDS && self.urgency == Urgency::Relaxed {
            return;
        }
        self.seconds_behind = 0.0;
        let gpu = document.universe().gpu().clone();
        let setups = document.timeline.universes().map(|_, universe| *universe.setup());
        let allocation = services.executor.spawn(async move {
            if setups.values().any(|setup| setup.size.cells() > MAX_SIDE * MAX_SIDE) {
                refuse!(TooLarge, "the universe has more than {MAX_SIDE} × {MAX_SIDE} cells");
            }
            let mut copies = PerTwin::single(Universe::new(&gpu, setups.a, 0).await?);
            if let Some(setup) = setups.b {
                copies.b = Some(Universe::new(&gpu, setup, 0).await?);
            }
            Ok(copies)
        });
        self.under_way = Some((document.id(), Phase::Allocating(allocation)));
    }

    /// `wanted` is `None` once the snapshot is no longer needed. Returns the phase that follows.
    fn advance(
        &mut self,
        phase: Phase,
        wanted: Option<(&Document, Viewpoint)>,
        services: &Services,
    ) -> Result<Option<Phase>> {
        Ok(match (phase, wanted) {
            (Phase::Writing(mut job), _) => {
                if wanted.is_none() {
                    job.cancel();
                }
                job.take(0.0).transpose()?.is_none().then_some(Phase::Writing(job))
            }
            (_, None) => None,
            (Phase::Allocating(mut task), _) => Some(match task.take().transpose()? {
                Some(copy) => Phase::Ready(Box::new(copy)),
                None => Phase::Allocating(task),
            }),
            (Phase::Ready(copy), Some((document, viewpoint))) => {
                let originals = document.timeline.universes();
                let fits = |(twin, copy): (_, &Universe)| {
                    copy.setup().same_storage(originals.get(twin).setup())
                };
                if copy.are_twins() != originals.are_twins() || !copy.iter().all(fits) {
                    None
                } else if document.timeline.is_steady() {
                    Some(Phase::Writing(self.write(*copy, document, viewpoint, services)?))
                } else {
                    Some(Phase::Ready(copy))
                }
            }
        })
    }

    fn write(
        &mut self,
        mut copies: PerTwin<Universe>,
        document: &Document,
        viewpoint: Viewpoint,
        services: &Services,
    ) -> Result<Job<()>> {
        for (copy, original) in copies.values_mut().zip(document.timeline.universes().values()) {
            copy.copy_from(original)?;
        }
        let mut draft = document.draft(viewpoint.view);
        let mut extras = document.extras(viewpoint.camera, true);
        extras.notes.name.get_or_insert_with(|| document.title());
        let kept = self.kept.entry(document.id()).or_default();
        let edits = document.timeline.edits();
        if edits.present != edits.last && kept.file_of_the_future.is_none() {
            kept.file_of_the_future = kept.file.take();
        }
        let file = kept.file.clone().map_or_else(|| services.platform.new_recovery_file(), Ok)?;
        kept.file = Some(file.clone());
        kept.version = Some(Version::of(document));
        Ok(Job::start(&services.executor, "Recovery", services.new_work(), async move |work| {
            draft.hold_twin(copies.b.as_ref(), false, &work).await?;
            let extras = draft.into_extras(extras, copies.a.gpu(), &work).await?;
            save_universe(&file, OutputFormat::Snapshot, &copies.a, &extras, &work).await.map(drop)
        }))
    }

    /// The next edit brings another try, but no second warning. Returns the warning, if one is due.
    fn give_up(&mut self, document: &Document, error: &Error) -> Option<String> {
        let kept = self.kept.entry(document.id()).or_default();
        // A write that was cancelled and then wanted again has simply not happened yet.
        if error.kind() == ErrorKind::Cancelled {
            kept.version = None;
            return None;
        }
        kept.version = Some(Version::of(document));
        let had_warned = std::mem::replace(&mut kept.has_warned, true);
        (!had_warned)
            .then(|| format!("These edits would not survive a crash, so save them: {error}."))
    }
}

impl Session {
    /// Moves the recovery snapshots on. `seconds` have passed since the last call.
    pub fn keep_for_recovery(&mut self, seconds: f64) {
        let Some((id, phase)) = self.recovery.under_way.take() else {
            return self.recovery.start_when_due(&self.documents, &self.services, seconds);
        };
        let document = self.recovery.wanted(&self.documents, id);
        let shelved = document.filter(|document| !std::ptr::eq(*document, self.document()));
        let viewpoint =
            shelved.and_then(|document| document.last_viewpoint).unwrap_or(self.viewpoint());
        let wanted = document.map(|document| (document, viewpoint));
        match self.recovery.advance(phase, wanted, &self.services) {
            Ok(phase) => self.recovery.under_way = phase.map(|phase| (id, phase)),
            Err(error) => {
                let warning = document.and_then(|document| self.recovery.give_up(document, &error));
                warning.into_iter().for_each(|warning| self.tell(warning));
            }
        }
    }
}
