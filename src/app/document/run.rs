//! One run of a universe, from its opening, a Clear or a Fill until the next.

use super::charts::Charts;
use crate::life::Edit;
use crate::scene::start::Start;

/// What is kept of a run however little history there is: its charts and its start.
#[derive(Clone, Default)]
pub struct Run {
    pub charts: Charts,
    start: Option<Start>,
    /// These edits were made at the start. Each has its serial number.
    first_edits: Vec<(u64, Edit)>,
    /// This is the serial number of the first edit that was made after the start.
    later_edit: Option<u64>,
}

impl Run {
    pub fn new(start: Option<Start>) -> Self {
        Self { start, ..Self::default() }
    }

    /// Gives the run of a twin. If that `has_other_cells`, no start leads to them.
    pub fn for_twin(&self, has_other_cells: bool) -> Self {
        let mut run = self.clone();
        run.charts.differences.clear();
        run.start.iter_mut().for_each(|start| start.has_later_edits |= has_other_cells);
        run
    }

    pub fn note(&mut self, serial: u64, generation: u64, edits: &[Edit]) {
        if self.start.as_ref().is_some_and(|start| start.generation == generation) {
            self.first_edits.extend(edits.iter().map(|edit| (serial, edit.clone())));
        } else if edits.iter().any(|edit| !matches!(edit, Edit::Climate(_))) {
            self.later_edit.get_or_insert(serial);
        }
    }

    pub fn forget_after(&mut self, serial: u64, generation: u64) {
        self.charts.forget_after(generation);
        self.first_edits.truncate(self.first_edits.partition_point(|edit| edit.0 <= serial));
        self.later_edit = self.later_edit.filter(|&later| later <= serial);
    }

    /// Gives the start as it was once the edit with this serial number had been made.
    pub fn start_up_to(&self, serial: u64) -> Option<Start> {
        let mut start = self.start.clone()?;
        let made = self.first_edits.iter().take_while(|edit| edit.0 <= serial);
        made.for_each(|(_, edit)| start.add(edit));
        start.has_later_edits |= self.later_edit.is_some_and(|later| later <= serial);
        Some(start)
    }
}
