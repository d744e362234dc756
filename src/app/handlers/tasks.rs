//! Starting, polling and cancelling tasks.

use crate::app::App;
use crate::app::messages::Deed;
use crate::app::task::Task;
use crate::life::{Result, Work};

/// A task that has the open document to itself. No command can change or replace that document
/// until the task ends, so its deed always lands on the document that it started on.
pub struct Turn {
    pub task: Task<Deed>,
    /// It holds the user's work, so quitting waits for it.
    pub must_finish: bool,
}

impl App {
    /// Starts a save or an edit.
    pub(super) fn start_vital(
        &mut self,
        label: impl Into<String>,
        run: impl AsyncFnOnce(Work) -> Result<Deed> + 'static,
    ) {
        self.turn = Some(Turn { task: Task::new(label, self.new_work(), run), must_finish: true });
    }

    /// Starts what quitting may abandon. `work` is new, or that of the task which this one follows.
    pub(super) fn start(
        &mut self,
        label: impl Into<String>,
        work: Work,
        run: impl AsyncFnOnce(Work) -> Result<Deed> + 'static,
    ) {
        self.turn = Some(Turn { task: Task::new(label, work, run), must_finish: false });
    }

    pub(super) fn start_aside(
        &mut self,
        label: impl Into<String>,
        run: impl AsyncFnOnce(Work) -> Result<Deed> + 'static,
    ) {
        self.side_tasks.push(Task::new(label, self.new_work(), run));
    }

    pub(in crate::app) fn poll_tasks(&mut self, seconds: f64) -> Result<()> {
        let mut outcomes = Vec::new();
        self.side_tasks
            .retain_mut(|task| task.poll(seconds).map(|outcome| outcomes.push(outcome)).is_none());
        outcomes.into_iter().for_each(|outcome| self.conclude(outcome));

        // To the user, a task that a deed has started is the same one going on. It is polled at
        // once, so that nothing else can take the memory that the deed has freed for it.
        let mut unseen_seconds = seconds;
        while let Some(Turn { task, .. }) = &mut self.turn
            && let Some(outcome) = task.poll(unseen_seconds)
        {
            (unseen_seconds, self.turn) = (task.age_seconds, None);
            self.conclude(outcome);
        }
        self.run_waiting();
        Ok(())
    }

    fn conclude(&mut self, outcome: Result<Deed>) {
        let result = outcome.and_then(|deed| deed(self));
        self.report(result);
    }

    /// Stops the first thing that [`Self::progress`] could be showing.
    pub(super) fn cancel(&mut self) -> Result<()> {
        self.stay_open();
        if self.turn.take().is_some() {
            return Ok(());
        }
        if self.playback.goal.take().is_some() || !self.timeline().is_steady() {
            return self.timeline_mut().cancel();
        }
        self.side_tasks.drain(..self.side_tasks.len().min(1));
        Ok(())
    }
}
