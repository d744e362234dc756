//! The universe on the GPU. Nothing here waits, starts a thread or opens a file.

mod band;
pub mod capacity;
mod census;
mod checkpoint;
mod edit;
pub mod layout;
pub mod pacing;
mod region;
mod step;
mod universe;
pub mod yardstick;

pub use census::{AGE_BINS, AgeHistogram};
pub use checkpoint::Checkpoint;
pub use universe::Universe;
