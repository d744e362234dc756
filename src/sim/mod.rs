//! The universe on the GPU. Nothing here waits, starts a thread or opens a file.

mod activity;
mod border;
mod checkpoint;
mod climate;
mod copying;
pub mod difference;
mod edit;
mod engine;
mod ensemble;
mod growth;
pub mod layout;
mod ledger;
mod lockstep;
pub mod pacing;
mod passes;
mod region;
mod running;
mod step;
mod stepper;
mod storage;
mod strides;
mod tiling;
mod totals;
mod universe;
pub mod yardstick;

pub use activity::Skipping;
pub use checkpoint::Checkpoint;
pub use ensemble::Ensemble;
pub use growth::Arena;
pub use stepper::{Allowance, Stepper};
pub use strides::Stride;
pub use totals::{AGE_BINS, AgeHistogram};
pub use universe::Universe;
