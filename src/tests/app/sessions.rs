//! Sessions side by side, and the executor that they share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use futures_channel::oneshot;

use super::fake::Fake;
use super::rig::{FRAME_SECONDS, lively, opened_soup, prepared};
use crate::app::platform::Services;
use crate::app::preferences::Preferences;
use crate::app::{Action, Session, SessionCommand};
use crate::task::{Executor, Latest};
use crate::tests::support::*;

#[test]
fn two_sessions_take_their_own_commands() {
    let fake = Fake::default();
    let services = Services::new(Box::new(fake.clone()), Preferences::default());
    let open = || Session::new(prepared(opened_soup(gpu(), lively(), 0.3)), services.clone());
    let mut sessions = [open(), open()];
    sessions[0].send(SessionCommand::GoToGeneration(20));
    sessions[1].send(SessionCommand::Toggle((1, 1)));
    sessions[1].send(SessionCommand::Do(Action::Step));
    while sessions.iter().any(Session::is_busy) {
        gpu().finished().done();
        services.executor.run();
        for session in &mut sessions {
            session.finish_jobs(FRAME_SECONDS);
            session.advance(FRAME_SECONDS, true);
        }
        fake.work();
    }
    let mut grid = soup_grid(lively(), 0.3);
    grid.run(20);
    assert_same(&grid, sessions[0].universe());
    let states =
        sessions.map(|session| (session.timeline().generation(), session.document().is_unsaved()));
    assert_eq!(states, [(20, false), (1, true)]);
}

#[test]
fn a_task_asks_for_a_frame_only_when_it_can_go_on() {
    let frames = Arc::new(AtomicU32::new(0));
    let counter = frames.clone();
    let executor = Executor::new(Box::new(move || _ = counter.fetch_add(1, Ordering::Relaxed)));
    let (sender, receiver) = oneshot::channel();
    let mut task = executor.spawn(receiver);
    executor.run();
    assert!(!executor.wants_frame() && task.take().is_none());
    sender.send(7).unwrap();
    assert!(executor.wants_frame() && frames.load(Ordering::Relaxed) == 1);
    executor.run();
    assert_eq!(task.take(), Some(Ok(7)));

    let (sender, receiver) = oneshot::channel::<()>();
    drop(executor.spawn(receiver));
    assert!(sender.is_canceled());
}

#[test]
fn only_the_latest_key_is_asked_about() {
    let executor = Executor::default();
    let mut latest = Latest::default();
    let mut senders = Vec::new();
    let mut update = |key: u32, answers: bool| {
        let ask = || {
            let (sender, receiver) = oneshot::channel::<()>();
            senders.push(sender);
            async move { Ok(receiver.await.map_or(10 * key, |()| 0)) }
        };
        latest.update(&executor, key, ask).unwrap();
        if answers {
            senders.clear();
        }
        executor.run();
        latest.answer().copied()
    };
    let answers = [update(1, false), update(2, true), update(3, true), update(3, false)];
    assert_eq!(answers, [None, None, Some(10), Some(30)]);
}
