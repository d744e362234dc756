//! Device plumbing: choosing an adapter, compiling kernels, submitting work and reading it back.

pub mod adapters;
mod batch;
mod device;
pub mod jobs;
pub mod kernels;
mod layouts;
pub mod memory;
mod pipelines;
#[cfg(test)]
pub mod quirks;
mod readback;
mod resources;
pub mod shaders;
pub mod specialising;
mod submissions;
mod timer;
pub mod wait;

pub use batch::{Batch, Extent};
#[cfg(test)]
pub use batch::{HEAVIEST_DISPATCH, WIDEST_DISPATCH};
pub use device::{Gpu, GpuOptions, KernelShape};
pub use kernels::{Kernel, Variant};
pub use layouts::bind;
pub use readback::Readback;
pub use resources::{Buffer, Texture};
pub use timer::Stopwatch;
