//! Futures that run between frames, on the thread that draws them.

mod executor;
mod job;
mod latest;

use std::pin::Pin;

pub use self::executor::{Executor, Task};
pub use self::job::{Job, Progress};
pub use self::latest::Latest;

/// A future that stays on one thread.
pub type LocalFuture<T> = Pin<Box<dyn Future<Output = T>>>;
