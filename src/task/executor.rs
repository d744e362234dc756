//! The executor that polls every task once a frame.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use super::LocalFuture;

/// The waker of every task. Waking it asks for a frame.
struct FrameRequest {
    is_pending: AtomicBool,
    ask_for_frame: Box<dyn Fn() + Send + Sync>,
}

impl Wake for FrameRequest {
    fn wake(self: Arc<Self>) {
        if !self.is_pending.swap(true, Ordering::AcqRel) {
            (self.ask_for_frame)();
        }
    }
}

enum State<T> {
    Running(LocalFuture<T>),
    /// The result is here until the task's owner takes it.
    Finished(Option<T>),
}

/// A task as the executor sees it, whatever its result is.
trait Resume {
    /// Polls the future once, and says whether it is still running.
    fn resume(&self, waker: &Waker) -> bool;
}

impl<T> Resume for RefCell<State<T>> {
    fn resume(&self, waker: &Waker) -> bool {
        let mut state = self.borrow_mut();
        let State::Running(future) = &mut *state else { return false };
        let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(waker)) else {
            return true;
        };
        *state = State::Finished(Some(result));
        false
    }
}

/// A future that an [`Executor`] is running. Dropping the task drops the future at once.
pub struct Task<T>(Rc<RefCell<State<T>>>);

impl<T> Task<T> {
    /// Gives the result once, when the future has finished.
    pub fn take(&mut self) -> Option<T> {
        match &mut *self.0.borrow_mut() {
            State::Running(_) => None,
            State::Finished(result) => result.take(),
        }
    }

    /// Takes the result of the task in `slot`, and empties the slot, if that task has finished.
    pub fn take_from(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_mut()?.take()?;
        *slot = None;
        Some(result)
    }
}

/// Runs tasks. A clone is a handle on the same executor.
#[derive(Clone)]
pub struct Executor {
    running: Rc<RefCell<Vec<Weak<dyn Resume>>>>,
    frame_request: Arc<FrameRequest>,
}

impl Default for Executor {
    /// Makes an executor for an owner that does not sleep between frames.
    fn default() -> Self {
        Self::new(Box::new(|| {}))
    }
}

impl Executor {
    /// `ask_for_frame` may be called from any thread.
    pub fn new(ask_for_frame: Box<dyn Fn() + Send + Sync>) -> Self {
        let frame_request = FrameRequest { is_pending: AtomicBool::new(false), ask_for_frame };
        Self { running: Rc::default(), frame_request: Arc::new(frame_request) }
    }

    /// Starts `future` at once, so a future that never waits has finished on return.
    pub fn spawn<T: 'static>(&self, future: impl Future<Output = T> + 'static) -> Task<T> {
        let state = Rc::new(RefCell::new(State::Running(Box::pin(future))));
        if state.resume(&self.frame_request.clone().into()) {
            self.running.borrow_mut().push(Rc::downgrade(&state) as Weak<dyn Resume>);
        } else {
            self.ask_for_frame();
        }
        Task(state)
    }

    /// Polls every task once. Call it at the start of each frame.
    pub fn run(&self) {
        self.frame_request.is_pending.store(false, Ordering::Release);
        let waker = self.frame_request.clone().into();
        let mut tasks = self.running.take();
        tasks.retain(|task| task.upgrade().is_some_and(|task| task.resume(&waker)));
        self.running.borrow_mut().splice(..0, tasks);
    }

    pub fn ask_for_frame(&self) {
        self.frame_request.wake_by_ref();
    }

    /// Says whether a frame has been asked for since the last one began.
    pub fn wants_frame(&self) -> bool {
        self.frame_request.is_pending.load(Ordering::Acquire)
    }
}
