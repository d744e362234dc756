//! Unsaved edits outlive a crash, a kill and a signal.

use super::fake::{Fake, RECOVERY_FOLDER};
use super::rig::{Rig, lively};
use crate::app::{Action, Purpose, SessionCommand};
use crate::life::Setup;
use crate::options::LaunchOptions;
use crate::tests::support::*;

fn edited() -> Rig {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(SessionCommand::GoToGeneration(9));
    rig.run(SessionCommand::Toggle((1, 1)));
    rig
}

fn snapshots(fake: &Fake) -> usize {
    fake.paths().iter().filter(|path| path.starts_with(RECOVERY_FOLDER)).count()
}

#[test]
fn edits_are_offered_after_a_kill_and_stay_unsaved_until_they_are_saved() {
    let mut rig = edited();
    rig.rest();
    let edits = rig.everything();
    for _ in 0..2 {
        rig = rig.restarted(LaunchOptions::default());
        rig.answer("Recover");
        rig.rest();
        assert!(rig.everything() == edits && rig.app.session.document().is_unsaved());
        assert_eq!((snapshots(&rig.fake), rig.app.preferences().recent_files.len()), (1, 0));
    }
    rig.use_file(Purpose::Save, "mine.senesce");
    rig.rest();
    assert_eq!(rig.fake.paths(), ["mine.senesce"]);
}

#[test]
fn the_universe_runs_on_while_its_snapshot_is_written() {
    let mut rig = edited();
    rig.run(crate::app::SessionCommand::SetSpeed(60.0));
    rig.run(Action::GoStop);
    (0..60).for_each(|_| rig.tick());
    assert!(
        rig.everything().generation > 150
            && snapshots(&rig.fake) == 0
            && rig.app.progress().is_none()
    );
    (0..20).for_each(|_| rig.frame());
    let saved = rig.saved(&rig.fake.paths()[0]);
    rig.run(SessionCommand::GoToGeneration(saved.generation));
    assert!(rig.everything() == saved);
}

#[test]
fn a_signal_keeps_the_latest_edit_even_behind_a_question() {
    let mut rig = edited();
    let edits = rig.everything();
    rig.app.send(Action::Quit);
    rig.until(|app| app.modal.question().is_some());
    rig.fake.machine().is_interrupted = true;
    rig.until(|app| app.may_close());
    let mut rig = rig.restarted(LaunchOptions::default());
    rig.answer("Recover");
    assert!(rig.everything() == edits);
}

#[test]
fn edits_that_a_load_has_shelved_are_kept_too() {
    let mut rig = edited();
    rig.load_fixture("snapshots/version-1.senesce");
    rig.run(SessionCommand::Toggle((1, 1)));
    rig.rest();
    assert_eq!(snapshots(&rig.fake), 2);
}

#[test]
fn only_discarding_or_undoing_the_edits_removes_their_snapshot() {
    let mut rig = edited();
    rig.rest();
    let mut rig = rig.restarted(LaunchOptions { present: Some(true), ..LaunchOptions::default() });
    assert!(rig.app.modal.question().is_none(), "an audience is not shown the offer");
    rig = rig.restarted(LaunchOptions::default());
    rig.answer("Cancel");
    rig = rig.restarted(LaunchOptions::default());
    rig.answer("Discard");
    assert_eq!(snapshots(&rig.fake), 0);

    for way_out in [Action::Undo, Action::Quit] {
        let mut rig = edited();
        rig.rest();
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
        rig.run(SessionCommand::Toggle((1, 1)));
        rig.until(|app| app.notice.is_some());
        assert!(rig.notice().contains("would not survive a crash") && rig.notice().contains(cause));
        rig.rest();
        rig.run(SessionCommand::Toggle((2, 2)));
        (0..60).for_each(|_| rig.frame());
        assert_eq!(rig.notice(), "");
    }
}

#[test]
fn undo_after_recovering_keeps_the_work_and_its_snapshot() {
    let mut rig = edited();
    rig.rest();
    let work = rig.everything();
    let mut rig = rig.restarted(LaunchOptions::default());
    rig.answer("Recover");
    rig.run(Action::Undo);
    // Even an edit to the universe that Undo went back to leaves the recovered one to Redo.
    rig.run(SessionCommand::Toggle((1, 1)));
    rig.rest();
    assert_eq!((rig.population(), snapshots(&rig.fake)), (1, 2));
    rig.run(Action::Redo);
    assert!(rig.everything() == work);
}

#[test]
fn the_question_names_the_universe_and_the_time_and_damage_hides_nothing() {
    let mut rig = edited();
    rig.use_file(Purpose::Save, "mine.senesce");
    rig.run(SessionCommand::Toggle((2, 2)));
    rig.rest();
    let work = rig.everything();
    let whole = rig.fake.read(&format!("{RECOVERY_FOLDER}001.senesce"));
    rig.fake.write(&format!("{RECOVERY_FOLDER}002.senesce"), &whole[..whole.len() - 30]);
    rig.fake.write(&format!("{RECOVERY_FOLDER}003.senesce"), &whole[..30]);

    let mut rig = rig.restarted(LaunchOptions::default());
    assert!(rig.question().starts_with("The edits from 1 hour ago cannot be recovered"));
    rig.answer("Cancel");
    rig.answer("Recover");
    rig.until(|app| app.modal.question().is_some());
    assert!(rig.notice().contains("damaged"), "{}", rig.notice());
    assert!(rig.question().contains("mine.senesce (50 × 30, generation 9), from 3 hours ago"));
    rig.answer("Recover");
    assert!(rig.everything() == work);
    assert_eq!(snapshots(&rig.fake), 3);
}
