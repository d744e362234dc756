//! Device plumbing: choosing an adapter, compiling kernels, submitting work and reading it back.

mod adapters;
mod batch;
mod context;
pub mod kernels;
mod layouts;
mod readback;
mod timer;

pub use adapters::{describe, usable_adapters};
pub use batch::Batch;
pub use context::Gpu;
pub use kernels::Kernel;
pub use layouts::bind;
pub use readback::Readback;
pub use timer::Stopwatch;
