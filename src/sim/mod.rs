//! The universe on the GPU. Nothing here waits, starts a thread or opens a file.

mod census;
mod checkpoint;
mod edit;
mod engine;
pub mod layout;
pub mod pacing;
mod region;
mod step;
mod storage;
mod universe;
pub mod yardstick;

pub use census::{AGE_BINS, AgeHistogram};
pub use checkpoint::Checkpoint;
pub use step::Stepping;
pub use universe::Universe;
