//! Tasks that last long enough for the user to watch them and cancel them.

use super::{Executor, Task};
use crate::life::{Result, Work};

/// A job that ends sooner than this shows no progress bar, which would only flicker.
const UNNOTICED_SECONDS: f64 = 0.2;

/// What a progress bar shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub label: String,
    pub fraction: f64,
}

/// A task with a label and progress. Dropping it also cancels any step that a worker is running.
pub struct Job<T> {
    pub age_seconds: f64,
    label: String,
    work: Work,
    /// This is `None` once the result has been taken.
    task: Option<Task<Result<T>>>,
}

impl<T: 'static> Job<T> {
    pub fn start(
        executor: &Executor,
        label: impl Into<String>,
        work: Work,
        run: impl AsyncFnOnce(Work) -> Result<T> + 'static,
    ) -> Self {
        let task_work = work.clone();
        let task = executor.spawn(async move { run(task_work).await });
        Self { age_seconds: 0.0, label: label.into(), work, task: Some(task) }
    }

    /// Gives the result once. `seconds` have passed since the last call.
    pub fn take(&mut self, seconds: f64) -> Option<Result<T>> {
        self.age_seconds += seconds;
        Task::take_from(&mut self.task)
    }

    /// Makes the job fail at its next report, for an owner that needs to see it end.
    pub fn cancel(&self) {
        self.work.cancel();
    }

    pub fn progress(&self) -> Option<Progress> {
        (self.age_seconds > UNNOTICED_SECONDS)
            .then(|| Progress { label: self.label.clone(), fraction: self.work.fraction() })
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        // A finished job may have handed its work on to the job that follows it.
        if self.task.is_some() {
            self.work.cancel();
        }
    }
}
