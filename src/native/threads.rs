//! A worker that gives each step a thread.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::life::Worker;

#[derive(Clone, Default)]
pub struct Threads(Arc<Mutex<Vec<JoinHandle<()>>>>);

impl Threads {
    pub fn worker(&self) -> Worker {
        let threads = self.0.clone();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Worker::new(cores, move |step| {
            let mut threads = threads.lock().unwrap_or_else(PoisonError::into_inner);
            threads.retain(|thread| !thread.is_finished());
            threads.push(std::thread::spawn(step));
        })
    }

    /// Whether no step is running.
    pub fn is_idle(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().all(JoinHandle::is_finished)
    }
}
