//! The GPU for callers that can wait. A browser build would replace this layer.

mod engine;
pub mod still;
mod wait;

pub use engine::{new_universe, resized};
pub use wait::{Wait, wait_idle};
