//! Unsaved edits outlive a crash, a kill and a signal.

use super::fake::{Fake, RECOVERY_FOLDER};
use super::rig::{Rig, lively, opened_soup};
use crate::app::{Action, Command, Purpose, Start};
use crate::life::Setup;
use crate::tests::support::*;

fn edited() -> Rig {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(Command::GoToGeneration(9));
    rig.run(Command::Toggle((1, 1)));
    rig
}

fn rest(rig: &mut Rig) {
    rig.until(|app| app.next_frame().is_none());
}

fn restart(Rig { app, fake, .. }: Rig, start: Start) -> Rig {
    drop(app);
    fake.kill();
    let mut rig = Rig::showing(opened_soup(gpu(), classic(20, 20), 0.0), fake);
    rig.app.begin(Start { paused: true, ..start });
    rig
}

fn snapshots(fake: &Fake) -> usize {
    fake.paths().iter().filter(|path| path.starts_with(RECOVERY_FOLDER)).count()
}

#[test]
fn edits_are_offered_after_a_kill_and_stay_unsaved_until_they_are_saved() {
    let mut rig = edited();
    rest(&mut rig);
    let edits = rig.everything();
    for _ in 0..2 {
        rig = restart(rig, Start::default());
        rig.answer("Recover");
        rest(&mut rig);
        assert!(rig.everything() == edits && rig.app.document().is_unsaved());
        assert_eq!((snapshots(&rig.fake), rig.app.preferences.recent_files.len()), (1, 0));
    }
    rig.use_file(Purpose::Save, "mine.senesce");
    rest(&mut rig);
    assert_eq!(rig.fake.paths(), ["mine.senesce"]);
}

#[test]
fn the_universe_runs_on_while_its_snapshot_is_written() {
    let mut rig = edited();
    rig.run(Action::GoStop);
    (0..60).for_each(|_| rig.tick());
    assert!(
        rig.everything().generation > 150
            && snapshots(&rig.fake) == 0
            && rig.app.progress().is_none()
    );
    (0..20).for_each(|_| rig.frame());
    let saved = rig.saved(&rig.fake.paths()[0]);
    rig.run(Command::GoToGeneration(saved.generation));
    assert!(rig.everything() == saved);
}

#[test]
fn a_signal_keeps_the_latest_edit_even_behind_a_question() {
    let mut rig = edited();
    let edits = rig.everything();
    rig.app.send(Action::Quit);
    rig.until(|app| app.question.is_some());
    rig.fake.machine().is_interrupted = true;
    rig.until(|app| app.may_close());
    let mut rig = restart(rig, Start::default());
    rig.answer("Recover");
    assert!(rig.everything() == edits);
}

#[test]
fn edits_that_a_load_has_shelved_are_kept_too() {
    let mut rig = edited();
    rig.load_fixture("snapshots/version-1.senesce");
    rig.run(Command::Toggle((1, 1)));
    rest(&mut rig);
    assert_eq!(snapshots(&rig.fake), 2);
}

#[test]
fn only_discarding_or_undoing_the_edits_removes_their_snapshot() {
    let mut rig = edited();
    rest(&mut rig);
    let mut rig = restart(rig, Start { presents: true, ..Start::default() });
    assert!(rig.app.question.is_none(), "an audience is not shown the offer");
    rig = restart(rig, Start::default());
    rig.answer("Cancel");
    rig = restart(rig, Start::default());
    rig.answer("Discard");
    assert_eq!(snapshots(&rig.fake), 0);

    for way_out in [Action::Undo, Action::Quit] {
        let mut rig = edited();
        rest(&mut rig);
        rig.run(way_out);
        if way_out == Action::Quit {
            rig.answer("Discard them");
        }
        (0..5).for_each(|_| rig.frame());
        assert_eq!(snapshots(&rig.fake), 0);
    }
}

#[test]
fn edits_that_cannot_be_kept_get_one_warning() {
    let large = Rig::new(Setup { ages: false, ..classic(8193, 8192) }, 0.0);
    let unwritable = Rig::new(lively(), 0.3);
    unwritable.fake.machine().unwritable = Some(RECOVERY_FOLDER);
    for (mut rig, cause) in [(large, "8192 × 8192"), (unwritable, "permission denied")] {
        rig.run(Command::Toggle((1, 1)));
        rig.until(|app| app.notice.is_some());
        assert!(rig.notice().contains("would not survive a crash") && rig.notice().contains(cause));
        rest(&mut rig);
        rig.run(Command::Toggle((2, 2)));
        (0..60).for_each(|_| rig.frame());
        assert_eq!(rig.notice(), "");
    }
}
