//! Device plumbing: choosing an adapter, compiling kernels, submitting work and reading it back.

pub mod adapters;
mod batch;
mod device;
pub mod jobs;
pub mod kernels;
mod layouts;
pub mod memory;
mod pipelines;
mod readback;
mod resources;
pub mod shaders;
mod submissions;
mod timer;
pub mod wait;

#[cfg(test)]
pub use batch::WIDEST_DISPATCH;
pub use batch::{Batch, Extent};
pub use device::{Gpu, GpuOptions, KernelShape};
pub use kernels::{Kernel, Variant};
pub use layouts::bind;
pub use readback::Readback;
pub use resources::{Buffer, Texture};
pub use timer::Stopwatch;
