//! What is saved, where, and what Quit says about the rest.

use super::rig::{Rig, lively};
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::Size;
use crate::options::UniverseOptions;
use crate::scene::Scene;
use crate::tests::support::*;

#[test]
fn quit_names_the_edits_that_a_load_replaced_and_offers_to_save_them() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.use_file(Purpose::Save, "first.senesce");
    rig.run(SessionCommand::Toggle((1, 1)));
    let edits = rig.everything();
    rig.load_fixture("snapshots/version-1.senesce");
    rig.run(Action::Save);
    rig.app.send(Action::Quit);
    rig.until(|app| app.modal.question().is_some());
    assert_eq!(rig.question(), "The edits to first.senesce have not been saved.");
    rig.answer("Save them");
    rig.until(|app| app.may_close());
    assert!(rig.saved("first.senesce") == edits);
}

#[test]
fn a_save_that_fails_on_the_way_out_keeps_the_window_open() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.use_file(Purpose::Save, "first.senesce");
    rig.run(SessionCommand::Toggle((1, 1)));
    rig.fake.machine().unwritable = Some("first");
    rig.app.send(Action::Quit);
    rig.answer("Save them");
    rig.until(|app| app.modal.question().is_some());
    assert!(rig.notice().contains("cannot write first.senesce") && !rig.app.may_close());
}

#[test]
fn exporting_charts_warns_about_both_files_and_writes_whichever_it_can() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.fake.write("run.ages.csv", "mine");
    for action in [Action::Charts, Action::Step, Action::ExportCharts] {
        rig.run(action);
    }
    rig.run(Command::TypePath("run".into()));
    assert_eq!(rig.app.modal.prompt().unwrap().replaced, ["run.ages.csv"]);
    rig.fake.machine().unwritable = Some("run.csv");
    rig.run(Command::ConfirmPath);
    assert!(
        rig.notice().contains("cannot write run.csv")
            && rig.fake.read("run.ages.csv").starts_with(b"from_age")
    );
}

#[test]
fn a_picture_is_of_the_moment_that_its_key_was_pressed() {
    let [at_once, later] = [0, 7].map(|generations| {
        let mut rig = Rig::new(lively(), 0.3);
        rig.run(SessionCommand::SetCanvas { pixels: Size::new(64, 48), pixels_per_point: 1.0 });
        rig.app.send(Action::SavePicture);
        rig.until(|app| app.modal.prompt().is_some());
        rig.run(SessionCommand::GoToGeneration(generations));
        rig.run(Command::ConfirmPath);
        rig.fake.read("universe.png")
    });
    assert!(at_once == later);
}

#[test]
fn save_does_not_suggest_a_folder_that_cannot_be_written() {
    for (unwritable, suggestion) in
        [(None, "formats/plain.senesce"), (Some("formats/"), "plain.senesce")]
    {
        let mut rig = Rig::new(lively(), 0.3);
        rig.load_fixture("formats/plain.rle");
        rig.fake.machine().unwritable = unwritable;
        rig.run(Action::Save);
        assert_eq!(rig.app.modal.prompt().unwrap().text, suggestion);
    }
}

#[test]
fn browse_says_so_where_there_is_no_dialog() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(Action::Load);
    rig.run(Command::Browse);
    rig.frame();
    assert!(rig.app.modal.prompt().unwrap().dialog_gave_nothing);
}

#[test]
fn a_snapshot_remembers_that_it_was_stopped() {
    for is_running in [false, true] {
        let mut rig = Rig::new(lively(), 0.3);
        rig.app.session.playback.is_running = is_running;
        rig.use_file(Purpose::Save, "run.senesce");
        let plan = plan_of(&rig.fake.read("run.senesce"), &UniverseOptions::default()).unwrap();
        assert_eq!(plan.extras.paused, !is_running);
    }
}

#[test]
fn a_scene_that_lost_its_ages_is_toured_and_saved_without_death() {
    let scene =
        Scene::parse("name = 'S'\nsize = 40\ndensity = 30\n[[tour]]\ndeath = 0.5\nbirth = 0.25")
            .unwrap();
    let mut rig =
        Rig::with_scene(&scene, UniverseOptions { ages: Some(false), ..Default::default() });
    rig.run(Action::NextStep);
    rig.until(|app| app.session.setup().chances.birth == 0.25);
    rig.use_file(Purpose::Scene, "mine.toml");
    rig.use_file(Purpose::Load, "mine.toml");
    rig.assert_no_error();
    assert!(rig.app.session.document().title() == "mine.toml" && !rig.app.session.setup().ages);
}

#[test]
fn saves_that_are_asked_for_together_are_not_all_made() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.use_file(Purpose::Save, "mine.senesce");
    let mut frames_for = |presses: u32| {
        (0..presses).for_each(|_| rig.app.send(Action::Save));
        std::iter::repeat_with(|| {
            rig.frame();
            rig.app.is_busy()
        })
        .take_while(|&is_busy| is_busy)
        .count()
    };
    assert!(frames_for(30) < 6 * frames_for(1));
}
