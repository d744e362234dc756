//! Futures that the window polls once a frame, on its own thread.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::platform::LocalFuture;
use crate::life::{Result, Work};

/// Work that ends sooner than this shows no progress bar, which would only flicker.
const UNNOTICED_SECONDS: f64 = 0.2;

/// The result, if it is there. No waker is needed, since frames keep coming until it is.
pub fn poll_once<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub label: String,
    pub fraction: f64,
}

/// Long work with a name. Dropping it cancels it, along with any step that a worker is running.
pub struct Task<T> {
    pub age_seconds: f64,
    label: String,
    work: Work,
    /// `None` once it has ended.
    future: Option<LocalFuture<Result<T>>>,
}

impl<T> Task<T> {
    pub fn new(
        label: impl Into<String>,
        work: Work,
        run: impl AsyncFnOnce(Work) -> Result<T> + 'static,
    ) -> Self {
        let theirs = work.clone();
        let future = Box::pin(async move { run(theirs).await });
        Self { age_seconds: 0.0, label: label.into(), work, future: Some(future) }
    }

    /// Gives the result once. `seconds` have passed since the last poll.
    pub fn poll(&mut self, seconds: f64) -> Option<Result<T>> {
        self.age_seconds += seconds;
        let result = poll_once(self.future.as_mut()?.as_mut())?;
        self.future = None;
        Some(result)
    }

    /// Makes it fail at its next report, for an owner that needs to see it end.
    pub fn cancel(&self) {
        self.work.cancel();
    }

    pub fn progress(&self) -> Option<Progress> {
        (self.age_seconds > UNNOTICED_SECONDS)
            .then(|| Progress { label: self.label.clone(), fraction: self.work.fraction() })
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if self.future.is_some() {
            self.cancel();
        }
    }
}
