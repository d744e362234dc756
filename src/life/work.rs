//! What long work is given: a place to report its progress, and a worker for its heavy steps.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use futures_channel::oneshot;

use super::{Result, error, refuse};

pub type Step = Box<dyn FnOnce() + Send>;

/// Runs steps that need no GPU queue, such as parsing and compressing.
/// By default it runs them on the spot; the desktop gives it threads.
#[derive(Clone, Default)]
pub struct Worker {
    start: Option<Arc<dyn Fn(Step) + Send + Sync>>,
    cores: usize,
}

impl Worker {
    pub fn new(cores: usize, start: impl Fn(Step) + Send + Sync + 'static) -> Self {
        Self { start: Some(Arc::new(start)), cores }
    }

    /// Gives the number of steps that are worth running side by side.
    pub fn cores(&self) -> usize {
        self.cores.max(1)
    }

    pub fn runs_on_the_spot(&self) -> bool {
        self.start.is_none()
    }

    /// Starts `step` at once, whether or not its result is awaited.
    pub fn run<T, F>(&self, step: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce() -> Result<T> + Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let step = move || drop(sender.send(step()));
        match &self.start {
            Some(start) => start(Box::new(step)),
            None => step(),
        }
        async { receiver.await.map_err(|_| error!(Invalid, "the work stopped unexpectedly"))? }
    }
}

type Observer = Box<dyn Fn(f64) -> Result<()> + Send + Sync>;

#[derive(Default)]
struct Progress {
    /// The bits of an `f64`. Those of positive numbers sort as the numbers do.
    fraction: AtomicU64,
    is_cancelled: AtomicBool,
    observer: Option<Observer>,
}

/// A handle on one piece of long work, or on a part of it. By default nobody watches it.
#[derive(Clone)]
pub struct Work {
    pub worker: Worker,
    progress: Arc<Progress>,
    /// The share of the whole that this handle reports on.
    share: Range<f64>,
}

impl Default for Work {
    fn default() -> Self {
        Self::on(Worker::default())
    }
}

impl Work {
    pub fn on(worker: Worker) -> Self {
        Self { worker, progress: Arc::default(), share: 0.0..1.0 }
    }

    /// `observer` is told every report, and stops the work by returning an error.
    pub fn observed(observer: impl Fn(f64) -> Result<()> + Send + Sync + 'static) -> Self {
        let progress = Progress { observer: Some(Box::new(observer)), ..Progress::default() };
        Self { progress: Arc::new(progress), ..Self::default() }
    }

    /// How much of the whole is done. It never falls.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.progress.fraction.load(Ordering::Relaxed))
    }

    /// Makes the next report fail, on whichever thread it is made.
    pub fn cancel(&self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Says that `done` of this part's `total` units are behind us. Fails once cancelled.
    pub fn report(&self, done: u64, total: u64) -> Result<()> {
        if self.progress.is_cancelled.load(Ordering::Relaxed) {
            refuse!(Cancelled, "it was cancelled");
        }
        let fraction = self.of_the_whole((done as f64 / total.max(1) as f64).min(1.0));
        self.progress.fraction.fetch_max(fraction.to_bits(), Ordering::Relaxed);
        self.progress.observer.as_ref().map_or(Ok(()), |observer| observer(self.fraction()))
    }

    fn of_the_whole(&self, fraction: f64) -> f64 {
        self.share.start + (self.share.end - self.share.start) * fraction
    }

    pub fn part(&self, share: Range<f64>) -> Self {
        Self { share: self.of_the_whole(share.start)..self.of_the_whole(share.end), ..self.clone() }
    }

    /// The part that has not been reported yet.
    pub fn remainder(&self) -> Self {
        Self { share: self.fraction().max(self.share.start)..self.share.end, ..self.clone() }
    }

    /// Reports on `bytes` as they are read.
    pub fn reading<R: Read>(&self, bytes: R, length: u64) -> impl Read + use<R> {
        ReportingReader { bytes, done: 0, length, work: self.clone() }
    }
}

struct ReportingReader<R> {
    bytes: R,
    done: u64,
    length: u64,
    work: Work,
}

impl<R: Read> Read for ReportingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.work.report(self.done, self.length).map_err(io::Error::other)?;
        self.bytes.read(buffer).inspect(|&count| self.done += count as u64)
    }
}
