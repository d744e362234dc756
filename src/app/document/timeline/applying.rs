//! Carries changes out on a timeline's universes, when they are first made and when they are replayed.

use super::Timeline;
use crate::app::document::change::{Change, Moment};
use crate::life::{Edit, PerTwin, Result, Twin, Work};
use crate::scene::twins;
use crate::sim::{Checkpoint, Universe};
use crate::task::Job;

/// Each twin has the universe to go on from, or `None` if it is unchanged. A twin that is missing is dropped.
type Replacements = PerTwin<Option<Universe>>;

/// Work on the cells that may take several frames.
pub(super) struct Editing {
    pub job: Job<(Replacements, Result<()>)>,
    /// Their cells change as the job goes on.
    twins: Vec<Twin>,
    /// If it fails, the timeline stays at this moment.
    before: Moment,
}

impl Timeline {
    pub(super) fn poll_edit(&mut self, seconds: f64) -> Result<()> {
        let Some(Editing { job, twins, before }) = &mut self.editing else { return Ok(()) };
        twins.iter().for_each(|&twin| self.universes.get_mut(twin).note_edit());
        let (Some(outcome), before) = (job.take(seconds), *before) else { return Ok(()) };
        self.editing = None;
        let (replacements, edited) = outcome.inspect_err(|_| {
            self.now = before;
            self.target = None;
        })?;
        self.replace_universes(replacements);
        // An unbounded universe may have had no room for the edit, which is then not left half made.
        if edited.is_err() && self.has_history() {
            let is_new = self.target.is_none();
            self.seek(before)?;
            if is_new {
                self.forget_future();
            }
        }
        edited
    }

    fn replace_universes(&mut self, PerTwin { a, b }: Replacements) {
        a.into_iter().for_each(|a| self.universes.a.take_over(a));
        match (&mut self.universes.b, b) {
            (Some(_), Some(None)) => {}
            (Some(old), Some(Some(new))) => old.take_over(new),
            (old, new) => *old = new.flatten(),
        }
    }

    fn start_editing(
        &mut self,
        label: &str,
        twins: Vec<Twin>,
        run: impl AsyncFnOnce(Work) -> Result<(Replacements, Result<()>)> + 'static,
    ) {
        let job = Job::start(&self.executor, label, Work::default(), run);
        self.editing = Some(Editing { job, twins, before: self.now });
    }

    pub(super) fn restore(&mut self, checkpoints: PerTwin<Checkpoint>) {
        // A universe takes its checkpoint in place if it has the same storage.
        let writer_for = |twin: Twin| {
            let (_, universe) = self.universes.iter().find(|&(own, _)| own == twin)?;
            checkpoints.get(twin).setup.same_storage(universe.setup()).then(|| universe.writer())
        };
        let mut writers = checkpoints.map(|twin, _| writer_for(twin));
        let gpu = self.universes.a.gpu().clone();
        self.start_editing("Rewinding", Vec::new(), async move |_| {
            let mut restored = checkpoints.map(|_, _| None);
            // New memory may be refused, so no cell is touched until all of it has been granted.
            for (twin, checkpoint) in
                checkpoints.iter().filter(|&(twin, _)| writers.get(twin).is_none())
            {
                *restored.get_mut(twin) = Some(Universe::from_checkpoint(&gpu, checkpoint).await?);
            }
            for (twin, checkpoint) in checkpoints.iter() {
                if let Some(writer) = writers.get_mut(twin).take() {
                    *restored.get_mut(twin) = Some(writer.restore(checkpoint)?);
                }
            }
            Ok((restored, Ok(())))
        });
    }

    fn start_edits(&mut self, twins: Vec<Twin>, edits: Vec<Edit>) {
        let mut writers =
            self.universes.map(|twin, universe| twins.contains(&twin).then(|| universe.writer()));
        self.start_editing("Editing", twins.clone(), async move |work| {
            let (mut edited, mut outcome) = (writers.map(|_, _| None), Ok(()));
            let share = 1.0 / twins.len() as f64;
            for (index, twin) in twins.into_iter().enumerate() {
                let Some(writer) = writers.get_mut(twin).take() else { continue };
                let part = work.part(index as f64 * share..(index + 1) as f64 * share);
                let (universe, result) = writer.edit_all(edits.clone(), part).await;
                *edited.get_mut(twin) = Some(universe);
                outcome = outcome.and(result);
            }
            Ok((edited, outcome))
        });
    }

    /// Begins `change`. The caller counts it, and then calls [`Self::poll_edit`].
    pub(super) fn apply(&mut self, twin: Twin, change: Change) -> Result<()> {
        let is_jump =
            matches!(change, Change::Cue(_) | Change::Restart(_) | Change::Split(_) | Change::Keep);
        self.jumps += u64::from(is_jump);
        match change {
            Change::Laws(setup) | Change::TourLaws(setup) => {
                self.universes.get_mut(twin).set_laws(setup)?
            }
            Change::TourClimate(climate) => self.universes.get_mut(twin).set_climate(&climate)?,
            Change::Cue(checkpoint) => self.restore(PerTwin::single(*checkpoint)),
            Change::Edits(edits) => self.start_edits(vec![twin], edits),
            Change::Flip(edit) => self.start_edits(vec![twin], vec![edit]),
            Change::Restart(edits) => {
                self.universes.values_mut().for_each(Universe::restart_count);
                self.start_edits(self.universes.twins().collect(), edits);
            }
            Change::Split(options) => {
                let a = self.universes.a.reader();
                self.start_editing("Making a twin", Vec::new(), async move |work| {
                    let b = twins::make(&a, &options, &work).await?;
                    Ok((PerTwin { a: None, b: Some(Some(b)) }, Ok(())))
                });
            }
            Change::Keep => self.universes.keep(twin),
        }
        Ok(())
    }
}
