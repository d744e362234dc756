//! Opens the GPU for a command.

use super::notice;
use crate::gpu::{Gpu, GpuOptions};
use crate::life::Result;

pub async fn open_gpu(adapter: Option<&str>) -> Result<Gpu> {
    Gpu::open(adapter, GpuOptions::from_environment()?).await.inspect(explain_panics)
}

/// wgpu and egui panic on a lost device, in places that offer no error to catch.
pub fn explain_panics(gpu: &Gpu) {
    let (failure, usual_hook) = (gpu.failure_watch(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| match failure.get() {
        Some(why) => {
            notice(format_args!("error: {why}"));
            std::process::exit(1);
        }
        None => usual_hook(panic),
    }));
}
