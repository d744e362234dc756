//! The only place that blocks on the GPU.

use std::time::Duration;

use crate::gpu::{Gpu, Readback};
use crate::life::{Error, Result};

/// Far longer than any submission that we make, even in software.
const TIMEOUT: Duration = Duration::from_secs(300);

fn wait_for(gpu: &Gpu, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
    gpu.check()?;
    let polled = gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: Some(TIMEOUT) });
    gpu.check()?;
    polled.map(drop).map_err(|why| Error(format!("the GPU stopped responding: {why}")))
}

/// Waits for everything that has been submitted.
pub fn wait_idle(gpu: &Gpu) -> Result<()> {
    wait_for(gpu, None)
}

pub trait Wait<T> {
    fn wait(self) -> Result<T>;
}

impl<T> Wait<T> for Readback<T> {
    fn wait(self) -> Result<T> {
        loop {
            wait_for(&self.gpu, Some(self.submission.clone()))?;
            // Another thread's poll may have taken the callback without having run it yet.
            match self.arrived()? {
                Some(result) => return Ok(result),
                None => std::thread::yield_now(),
            }
        }
    }
}
