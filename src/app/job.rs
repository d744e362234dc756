//! Long work on another thread, with progress and a way to cancel.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::life::{self, Progress, refuse};

#[derive(Default)]
struct Shared {
    fraction_bits: AtomicU64,
    cancelled: AtomicBool,
}

pub struct Job<T> {
    pub label: String,
    pub started: Instant,
    shared: Arc<Shared>,
    thread: JoinHandle<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(
        label: String,
        work: impl FnOnce(Progress<'_>) -> Result<T> + Send + 'static,
    ) -> Self {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        let progress = move |fraction: f64| -> life::Result<()> {
            theirs.fraction_bits.store(fraction.to_bits(), Ordering::Relaxed);
            if theirs.cancelled.load(Ordering::Relaxed) {
                refuse!("it was cancelled");
            }
            Ok(())
        };
        Self {
            label,
            started: Instant::now(),
            shared,
            thread: std::thread::spawn(move || work(&progress)),
        }
    }

    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.shared.fraction_bits.load(Ordering::Relaxed))
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn join(self) -> Result<T> {
        self.thread.join().map_err(|_| anyhow!("{} stopped unexpectedly", self.label))?
    }
}

/// Reports how much of a file has been read.
pub struct ProgressReader<'a, R> {
    pub inner: R,
    pub length: u64,
    pub done: u64,
    pub progress: Progress<'a>,
}

impl<R: Read> Read for ProgressReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.progress)(self.done as f64 / self.length.max(1) as f64).map_err(io::Error::other)?;
        self.inner.read(buffer).inspect(|&count| self.done += count as u64)
    }
}
