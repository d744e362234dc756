//! The open document, and those that Undo and Redo can bring back.
//!
//! A Load or a resize puts the old document on the shelf, whole. Shelved documents count against
//! the history budget, except that one with unsaved edits always stays.

use super::{Document, Retraced};
use crate::life::Result;

/// This keeps a talk with many changes of scene from filling the GPU with them.
const MAX_SHELVED: usize = 8;

/// The documents of one session.
pub struct Documents {
    /// The oldest is first, and there is always at least one.
    all: Vec<Document>,
    open: usize,
    budget: u64,
    /// The tour of the document with this id is being edited, so that document stays.
    pub pinned: Option<u64>,
}

impl Documents {
    pub fn new(first: Document, budget: u64) -> Self {
        let mut documents = Self { all: vec![first], open: 0, budget, pinned: None };
        documents.fit_budget();
        documents
    }

    pub fn open(&self) -> &Document {
        &self.all[self.open]
    }

    pub fn open_mut(&mut self) -> &mut Document {
        &mut self.all[self.open]
    }

    /// Gives the document whose tour is being edited, and otherwise the open one.
    pub fn with_the_tour(&self) -> &Document {
        &self.all[self.place_with_the_tour()]
    }

    pub fn with_the_tour_mut(&mut self) -> &mut Document {
        let place = self.place_with_the_tour();
        &mut self.all[place]
    }

    pub fn place_with_the_tour(&self) -> usize {
        let pinned = self.pinned.filter(|&id| id != self.open().id());
        pinned.and_then(|id| self.place_of(id)).unwrap_or(self.open)
    }

    pub fn budget(&self) -> u64 {
        self.budget
    }

    pub fn set_budget(&mut self, bytes: u64) {
        self.budget = bytes;
        self.fit_budget();
    }

    /// Gives the memory that history and the shelf take together.
    pub fn history_bytes(&self) -> u64 {
        self.all.iter().map(Document::bytes).sum::<u64>() - self.open().timeline.universes().bytes()
    }

    pub fn replace(&mut self, new: Document) {
        self.forget_undone();
        self.open += 1;
        self.all.insert(self.open, new);
        self.fit_budget();
    }

    /// Says whether the open document could stay on the shelf beside one with checkpoints of this size.
    pub fn can_shelve_beside(&self, checkpoint_bytes: u64) -> bool {
        let open = self.open();
        open.timeline.universes().bytes() + open.timeline.least_history_bytes() + checkpoint_bytes
            <= self.budget
    }

    /// Call before a change: there is then nothing for Redo to return to.
    pub fn forget_undone(&mut self) {
        self.open_mut().forget_undone();
        let undone: Vec<usize> =
            self.spare().into_iter().filter(|&index| index > self.open).collect();
        if !undone.is_empty() {
            self.remove(&undone);
            self.fit_budget();
        }
    }

    pub fn can_undo(&self) -> bool {
        self.open().can_undo()
            || self.open > 0
            || self.with_the_tour().revisions.next_undo().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.open().can_redo()
            || self.open + 1 < self.all.len()
            || self.with_the_tour().revisions.next_redo().is_some()
    }

    pub fn undo(&mut self) -> Result<Retraced> {
        // The tour may be edited while one of its steps shows another universe.
        let latest_here = self.open().timeline.next_undo().unwrap_or(self.open().timeline.serial());
        if self.with_the_tour().revisions.next_undo() > Some(latest_here) {
            self.with_the_tour_mut().revisions.undo();
            return Ok(Retraced::Tour);
        }
        if self.open().can_undo() || self.open == 0 {
            return self.open_mut().undo();
        }
        self.open_mut().is_undone = true;
        self.bring_forward(self.open - 1);
        Ok(Retraced::Document)
    }

    pub fn redo(&mut self) -> Result<Retraced> {
        if !self.open().can_redo() && self.with_the_tour().revisions.next_redo().is_some() {
            self.with_the_tour_mut().revisions.redo();
            return Ok(Retraced::Tour);
        }
        if self.open().can_redo() || self.open + 1 == self.all.len() {
            return self.open_mut().redo();
        }
        self.bring_forward(self.open + 1);
        Ok(Retraced::Document)
    }

    pub fn open_place(&self) -> usize {
        self.open
    }

    /// Finds the newest form of a document that has not been undone, so that a tour can return to it.
    pub fn place_of(&self, id: u64) -> Option<usize> {
        self.all.iter().rposition(|document| document.id() == id && !document.is_undone)
    }

    pub fn with_id(&self, id: u64) -> Option<&Document> {
        self.place_of(id).map(|place| &self.all[place])
    }

    pub fn bring_forward(&mut self, place: usize) {
        self.open = place;
        self.open_mut().is_undone = false;
        self.fit_budget();
    }

    /// Lists the documents that hold work which is saved nowhere, with their places. The open one is first.
    pub fn unsaved(&self) -> impl Iterator<Item = (usize, &Document)> {
        let order = (0..=self.open).rev().chain(self.open + 1..self.all.len());
        order.map(|place| (place, &self.all[place])).filter(|&(place, document)| {
            // What a document was before a resize is only history. Undoing the opening of a
            // document gives up only that, and none of the work that is still in it.
            let is_newest = self.place_of(document.id()) == Some(place);
            let holds_work = document.has_own_work() || self.lacks_earlier_form_of(document);
            let is_wanted = is_newest || (document.is_undone && holds_work);
            is_wanted && document.is_unsaved()
        })
    }

    /// Says whether what a document was before its resize has gone, so that it alone has the work from then.
    fn lacks_earlier_form_of(&self, document: &Document) -> bool {
        let is_gone = |serial: u64| self.all.iter().all(|other| other.timeline.serial() != serial);
        document.resized_from.is_some_and(is_gone)
    }

    /// Lists the places of the shelved documents that may go, the least missed first.
    fn spare(&self) -> Vec<usize> {
        let shelved = (0..self.open).chain((self.open + 1..self.all.len()).rev());
        let shelved = shelved.filter(|&index| index != self.place_with_the_tour());
        shelved.filter(|&index| self.unsaved().all(|(unsaved, _)| unsaved != index)).collect()
    }

    fn spare_bytes(&self) -> u64 {
        self.spare().into_iter().map(|index| self.all[index].bytes()).sum()
    }

    fn remove(&mut self, places: &[usize]) {
        let all = std::mem::take(&mut self.all).into_iter().enumerate();
        let kept = all.filter(|(place, _)| !places.contains(place));
        self.all = kept.map(|(_, document)| document).collect();
        self.open -= places.iter().filter(|&&place| place < self.open).count();
    }

    /// The shelf gets half of the budget, or more for the sake of one document.
    fn fit_budget(&mut self) {
        let needed = self.open().timeline.universes().checkpoint_bytes();
        while let spare @ [oldest, ..] = &self.spare()[..] {
            let bytes = self.spare_bytes();
            let is_crowded = bytes > self.budget / 2 || bytes + needed > self.budget;
            if is_crowded && spare.iter().any(|&index| self.all[index].timeline.thin()) {
                continue;
            }
            if spare.len() <= if is_crowded { 1 } else { MAX_SHELVED }
                && bytes + needed <= self.budget
            {
                break;
            }
            self.remove(&[*oldest]);
        }
        let left = self.budget.saturating_sub(self.spare_bytes());
        self.open_mut().timeline.set_budget(left);
    }

    /// Gives up history, but no unsaved edit, until the GPU has room for `bytes`. If that would
    /// not be enough, it gives up nothing.
    pub fn make_room(&mut self, bytes: u64) {
        let gpu = self.open().universe().gpu().clone();
        if gpu.free_memory(bytes) + self.spare_bytes() + self.open().timeline.spare_history_bytes()
            < bytes
        {
            return;
        }
        while gpu.free_memory(bytes) < bytes {
            match self.spare().first() {
                Some(&oldest) => self.remove(&[oldest]),
                None if self.open_mut().timeline.thin() => {}
                None => break,
            }
        }
    }

    /// Lists the shelved documents whose unsaved edits are all that keeps `bytes` from fitting.
    pub fn in_the_way_of(&self, bytes: u64) -> Vec<&Document> {
        let shelved: Vec<&Document> = self
            .unsaved()
            .filter(|&(index, _)| index != self.open)
            .map(|(_, document)| document)
            .collect();
        let timeline = &self.open().timeline;
        let room = timeline.universe().gpu().free_memory(bytes)
            + self.spare_bytes()
            + timeline.spare_history_bytes();
        let held: u64 = shelved.iter().map(|document| document.bytes()).sum();
        if room < bytes && bytes <= room + held { shelved } else { Vec::new() }
    }

    pub fn clear_shelf(&mut self) {
        self.remove(&Vec::from_iter((0..self.all.len()).filter(|&index| index != self.open)));
    }
}
