//! Decides when each command runs: at once, or after the job that has the document to itself.

use std::collections::VecDeque;

use super::{Kind, Session, SessionCommand};
use crate::app::messages::{Question, Sequel};
use crate::life::{Chances, Result, Work};
use crate::task::{Job, Progress};

/// The job that has the open document to itself, and the commands that wait for it.
/// Nothing can change or replace the document meanwhile, so a job's sequel lands where the job began.
#[derive(Default)]
pub struct Queue {
    job: Option<Job<Sequel<Session>>>,
    /// The job holds the user's work, so quitting waits for it.
    must_finish: bool,
    waiting: VecDeque<SessionCommand>,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.job.is_none() && self.waiting.is_empty()
    }

    pub fn progress(&self) -> Option<Progress> {
        self.job.as_ref()?.progress()
    }

    /// Drops the waiting commands of each kind that `keeps` refuses.
    pub fn retain(&mut self, keeps: impl Fn(Kind) -> bool) {
        self.waiting.retain(|command| keeps(command.kind()));
    }
}

impl Session {
    /// Runs the command now, or as soon as the document is free for it.
    pub fn send(&mut self, command: SessionCommand) {
        if command.kind() == Kind::Immediate {
            let result = self.execute(command);
            self.report(result);
        } else {
            self.queue.waiting.pop_back_if(|last| command.supersedes(last));
            self.queue.waiting.push_back(command);
        }
        self.run_waiting_commands();
    }

    /// Puts the command ahead of all that wait. It runs once the document is free for it.
    pub(super) fn send_first(&mut self, command: SessionCommand) {
        self.queue.waiting.push_front(command);
    }

    pub fn run_waiting_commands(&mut self) {
        while self.queue.waiting.front().is_some_and(|command| self.is_free_for(command.kind()))
            && let Some(command) = self.queue.waiting.pop_front()
        {
            let result = self.ask_or_execute(command);
            self.report(result);
        }
    }

    /// The commands that were sent behind a declined question may have counted on its answer.
    pub fn drop_waiting_commands(&mut self) {
        self.queue.waiting.clear();
    }

    pub fn has_job(&self) -> bool {
        self.queue.job.is_some()
    }

    /// Says whether the universe has to stay as it is, for a job or for a question.
    fn is_held(&self) -> bool {
        self.has_job() || self.is_asking
    }

    /// Says whether the document may be changed now.
    pub(super) fn is_free(&self) -> bool {
        self.is_free_for(Kind::OnDocument)
    }

    fn is_free_for(&self, kind: Kind) -> bool {
        let timeline = self.timeline();
        let is_ready =
            if kind == Kind::Travels { timeline.can_travel() } else { timeline.is_steady() };
        is_ready && !self.is_held() && !self.playback.is_taking_one_step()
    }

    /// Gives the chances as the sliders should show them, counting a change that is still waiting.
    pub fn chances(&self) -> Chances {
        let waiting = self.queue.waiting.iter().rev().find_map(|command| match command {
            SessionCommand::SetChances(chances) => Some(*chances),
            _ => None,
        });
        waiting.unwrap_or(self.setup().chances)
    }

    /// Asks first wherever the command would cost work that Undo could not bring back.
    fn ask_or_execute(&mut self, command: SessionCommand) -> Result<()> {
        let kind = command.kind();
        let document = self.document();
        let changes_cells = matches!(kind, Kind::Edits | Kind::Wipes);
        if (changes_cells || kind == Kind::Laws) && document.has_unsaved_future() {
            let text = "Changing the past discards the later edits, which have not been saved.";
            self.ask(Question::new(text).choice("Discard them", |session: &mut Self| {
                session.timeline_mut().branch();
                session.execute(command)
            }));
            return Ok(());
        }
        let loses_edits = kind == Kind::Wipes && document.has_unsaved_edits();
        let is_final = changes_cells && !document.timeline.has_history();
        if !is_final || (document.accepts_no_undo && !loses_edits) {
            return self.execute(command);
        }
        let loss = if loses_edits { " Your unsaved edits would be lost." } else { "" };
        let text = format!(
            "This universe is too large for the history budget, so edits cannot be undone.{loss}"
        );
        self.ask(Question::new(text).choice("Edit anyway", |session: &mut Self| {
            session.documents.open_mut().accepts_no_undo = true;
            session.execute(command)
        }));
        Ok(())
    }

    /// Starts a job that quitting may abandon. `work` is new, or that of the job which this one follows.
    pub(super) fn start_job(
        &mut self,
        label: impl Into<String>,
        work: Work,
        run: impl AsyncFnOnce(Work) -> Result<Sequel<Session>> + 'static,
    ) {
        self.queue.job = Some(Job::start(&self.services.executor, label, work, run));
        self.queue.must_finish = false;
    }

    /// Starts a save or an edit, which quitting waits for.
    pub(super) fn start_vital_job(
        &mut self,
        label: impl Into<String>,
        run: impl AsyncFnOnce(Work) -> Result<Sequel<Session>> + 'static,
    ) {
        self.start_job(label, self.services.new_work(), run);
        self.queue.must_finish = true;
    }

    /// Takes in whatever has finished since the last frame, and runs the commands that waited for it.
    pub fn finish_jobs(&mut self, seconds: f64) {
        // Running on would only meet the same failure again.
        let edited = self.timeline_mut().poll(seconds).inspect_err(|_| self.playback.stop());
        self.report(edited);
        // To the user, a job that a sequel has started is the same job going on.
        let mut seconds = seconds;
        while let Some(job) = &mut self.queue.job
            && let Some(outcome) = job.take(seconds)
        {
            seconds = job.age_seconds;
            self.queue.job = None;
            let result = outcome.and_then(|sequel| sequel(self));
            self.report(result);
        }
        self.run_waiting_commands();
    }

    /// Stops the first thing that [`Self::progress`] could be showing, and says whether there was one.
    pub fn cancel(&mut self) -> Result<bool> {
        if self.queue.job.take().is_some() {
            return Ok(true);
        }
        if self.timeline().is_editing() {
            // The rest of a stroke, or a turned selection, belongs to the edit that is taken back.
            self.editor.let_go();
        }
        let was_moving = self.playback.goal.take().is_some() || !self.timeline().is_steady();
        self.timeline_mut().cancel().map(|()| was_moving)
    }

    /// Drops whatever holds none of the user's work, so that the window can close.
    pub fn abandon_what_can_wait(&mut self) {
        self.playback.goal = None;
        self.queue.retain(|kind| kind != Kind::Queued);
        // A save may be waiting behind the job, and must see its result.
        if !self.queue.must_finish && self.queue.waiting.is_empty() {
            self.queue.job = None;
        }
    }
}
