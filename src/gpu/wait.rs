//! The only place that blocks, for the command line and for programs that use the library.

use std::cell::Cell;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake};
use std::thread::{self, Thread};
use std::time::Duration;

use super::Gpu;
use super::device::WeakGpu;

/// Far longer than any submission that we make, even in software.
const TIMEOUT: Duration = Duration::from_secs(300);

thread_local! {
    /// What the future that was polled last on this thread is waiting for.
    static AWAITED: Cell<Option<(WeakGpu, wgpu::SubmissionIndex)>> = const { Cell::new(None) };
}

pub(super) fn note_awaited(gpu: &Gpu, submission: &wgpu::SubmissionIndex) {
    AWAITED.set(Some((gpu.downgrade(), submission.clone())));
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// Runs a future to its end on this thread, which sleeps while the GPU works.
///
/// Senesce's futures run on any executor, but others keep polling the GPU and so occupy a core.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let (mut future, waker) = (pin!(future), Arc::new(Unpark(thread::current())).into());
    loop {
        AWAITED.set(None);
        if let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return result;
        }
        match AWAITED.take().and_then(|(gpu, submission)| Some((gpu.upgrade()?, submission))) {
            Some((gpu, submission)) => {
                let how = wgpu::PollType::Wait {
                    submission_index: Some(submission),
                    timeout: Some(TIMEOUT),
                };
                // The device keeps any failure, and the future reports it at the next poll.
                let _ = gpu.poll_device(how).and_then(|()| gpu.poll());
            }
            None => thread::park(),
        }
    }
}
