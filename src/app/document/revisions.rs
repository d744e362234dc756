//! The revisions of a document's scene, for Undo and Redo.
//! They are kept apart from the timeline, so that rewinding the cells never takes a step away.

use super::change::next_serial;
use crate::scene::Scene;

/// The oldest revisions are dropped beyond this many, since each is a whole copy.
const MAX_REVISIONS: usize = 200;

/// A scene with its earlier and its undone forms.
pub struct Revisions {
    /// Each revision has a serial number. The oldest is first, and there is always at least one.
    all: Vec<(u64, Scene)>,
    current: usize,
}

impl Revisions {
    pub fn new(serial: u64, scene: Scene) -> Self {
        Self { all: vec![(serial, scene)], current: 0 }
    }

    pub fn scene(&self) -> &Scene {
        &self.all[self.current].1
    }

    pub fn serial(&self) -> u64 {
        self.all[self.current].0
    }

    pub fn revise(&mut self, scene: Scene) {
        self.forget_undone();
        self.all.push((next_serial(), scene));
        self.all.drain(..self.all.len().saturating_sub(MAX_REVISIONS));
        self.current = self.all.len() - 1;
    }

    /// Replaces the latest revision, so that Undo takes back a whole caption and not one letter of it.
    pub fn amend(&mut self, scene: Scene) {
        self.undo();
        self.revise(scene);
    }

    pub fn forget_undone(&mut self) {
        self.all.truncate(self.current + 1);
    }

    /// Gives the serial number of the revision that Undo would take back.
    pub fn next_undo(&self) -> Option<u64> {
        (self.current > 0).then(|| self.serial())
    }

    /// Gives the serial number of the revision that Redo would bring back.
    pub fn next_redo(&self) -> Option<u64> {
        self.all.get(self.current + 1).map(|&(serial, _)| serial)
    }

    pub fn undo(&mut self) {
        self.current = self.current.saturating_sub(1);
    }

    pub fn redo(&mut self) {
        self.current = (self.current + 1).min(self.all.len() - 1);
    }
}
