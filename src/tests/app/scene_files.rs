//! Save scene saves the universe that was set up, and the tour is part of the document.

use proptest::prelude::*;

use super::rig::{Rig, lively};
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::{Chances, Rect, Setup, Size};
use crate::options::{LaunchOptions, UniverseOptions};
use crate::scene::{Scene, presets};
use crate::tests::support::*;

fn saved_scene(rig: &Rig, path: &str) -> Scene {
    Scene::parse(&String::from_utf8(rig.fake.read(path)).unwrap()).unwrap()
}

fn reopened(rig: &Rig, path: &str) -> Rig {
    Rig::with_scene(&saved_scene(rig, path), UniverseOptions::default())
}

fn two_guns() -> Rig {
    let mut rig = Rig::new(classic(160, 90), 0.0);
    rig.place("Gosper glider gun", (30, 20));
    rig.place("Gosper glider gun", (100, 20));
    rig
}

#[test]
fn guns_that_have_been_run_are_saved_as_guns() {
    let mut rig = two_guns();
    let start = rig.everything();
    rig.run(SessionCommand::GoToGeneration(400));
    rig.use_file(Purpose::Scene, "guns.toml");
    assert!(reopened(&rig, "guns.toml").everything() == start);
    assert!(!rig.app.session.document().is_unsaved() && rig.question().is_empty());
    assert_eq!(saved_scene(&rig, "guns.toml").name, "guns");
}

#[test]
fn a_later_edit_stays_unsaved_and_a_snapshot_is_offered_for_it() {
    let mut rig = two_guns();
    let start = rig.everything();
    rig.run(SessionCommand::GoToGeneration(300));
    rig.place("Block", (80, 80));
    rig.add_step("A block");
    rig.use_file(Purpose::Scene, "guns.toml");
    assert!(rig.question().contains("edits after generation 0 are still not saved"));
    assert!(rig.app.session.document().is_unsaved());
    rig.answer("Save a snapshot");
    rig.run(Command::ConfirmPath);
    assert!(!rig.app.session.document().is_unsaved());

    // The snapshot holds everything, so the scene can be saved again from it alone.
    rig.rest();
    let present = rig.everything();
    let mut rig = rig.restarted(LaunchOptions::default());
    rig.use_file(Purpose::Load, "guns.senesce");
    assert!(rig.everything() == present && rig.captions() == ["A block"]);
    rig.use_file(Purpose::Scene, "again.toml");
    assert!(reopened(&rig, "again.toml").everything() == start);
}

#[test]
fn a_preset_is_saved_with_its_name_its_overrides_and_exact_blocks() {
    let options = UniverseOptions {
        size: Some(Size::new(64, 48)),
        density: Some(0.1),
        landscape: Some(true),
        cells: Some(30),
        ..UniverseOptions::default()
    };
    let mut rig = Rig::with_scene(presets::by_key("classic"), options.clone());
    let start = rig.everything();
    rig.run(Action::Exact);
    rig.run(SessionCommand::GoToGeneration(50));
    rig.use_file(Purpose::Scene, "mine.toml");
    let scene = saved_scene(&rig, "mine.toml");
    assert_eq!(scene.name, presets::by_key("classic").name);
    assert!(scene.universe.random_cells() == options.random_cells() && scene.patterns.is_empty());
    let other = reopened(&rig, "mine.toml");
    assert!(other.everything() == start && !other.app.session.view().style.is_blended());
}

fn first_moves() -> impl Strategy<Value = Vec<SessionCommand>> {
    let cell = || (0..30i64, 0..20i64);
    let reshape =
        (20..70u32, 0..2u64, any::<bool>(), prop::sample::select(vec!["Life", "345/2/4"]));
    let actions = vec![Action::Fill, Action::Clear, Action::Random, Action::Undo, Action::Redo];
    let moves = prop_oneof![
        3 => cell().prop_map(|cell| vec![SessionCommand::Toggle(cell)]),
        3 => prop::sample::select(actions).prop_map(|action| vec![SessionCommand::Do(action)]),
        2 => cell().prop_map(|cell| vec![SessionCommand::PasteText("bo$2bo$3o!".into()), SessionCommand::Place(cell)]),
        1 => (cell(), cell()).prop_map(|(cell, to)| vec![SessionCommand::BeginStroke { cell, erase: false }, SessionCommand::ContinueStroke(to)]),
        1 => Just(vec![SessionCommand::Select(Some(Rect::new(2, 3, 9, 7).into())), SessionCommand::Do(Action::Rotate)]),
        2 => reshape.prop_map(|(width, seed, ages, rule)| {
            let setup = Setup { seed, ages, rule: rule.parse().unwrap(), ..classic(width, 30) };
            vec![SessionCommand::Reshape(setup)]
        }),
    ];
    prop::collection::vec(moves, 0..6).prop_map(|moves| moves.concat())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_done_at_generation_0_is_what_the_scene_opens_with(
        moves in first_moves(),
        cells in prop::option::of(1..20u64),
        has_history in prop::bool::weighted(0.8),
        crashes: bool,
    ) {
        let text = "name = 'S'\nsize = '50x30'\ndensity = 20\npaused = true\n[[pattern]]\nname = 'Glider'";
        let mut rig = Rig::with_scene(&Scene::parse(text).unwrap(), UniverseOptions { cells, ..Default::default() });
        if !has_history {
            rig.run(SessionCommand::SetHistoryBudget { mebibytes: 0 });
        }
        for command in moves {
            rig.run(command);
            rig.run(Command::Answer(Some(0)));
        }
        let start = rig.everything();
        rig.run(SessionCommand::GoToGeneration(9));
        rig.add_step("One");
        if crashes {
            rig.rest();
            rig = rig.restarted(LaunchOptions::default());
            rig.answer("Recover");
        }
        rig.use_file(Purpose::Scene, "mine.toml");
        rig.assert_no_error();
        let other = reopened(&rig, "mine.toml");
        prop_assert!(other.everything() == start && other.captions() == ["One"]);
        prop_assert!(!rig.app.session.document().is_unsaved());
    }
}

#[test]
fn a_snapshot_of_an_earlier_release_is_saved_from_the_cells_that_it_opened_with() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.load_fixture("snapshots/version-1.senesce");
    let opened = rig.everything();
    rig.run(SessionCommand::GoToGeneration(60));
    rig.use_file(Purpose::Scene, "mine.toml");
    assert!(rig.notice().contains("generation 25"));
    assert_eq!(reopened(&rig, "mine.toml").everything().cells.bits, opened.cells.bits);
}

#[test]
fn steps_and_edits_are_undone_in_the_order_in_which_they_were_made() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.load_fixture("scenes/old-guns.toml");
    rig.run(Action::GoStop);
    rig.add_step("Third");
    rig.run(Action::Step);
    rig.place("Block", (200, 100));
    rig.add_step("Fourth");
    // Rewinding takes no step away, and does not change what Undo takes back.
    rig.run(Action::Reset);
    let state = |rig: &Rig| {
        let document = rig.app.session.document();
        (rig.captions().len(), document.has_unsaved_edits(), document.is_unsaved())
    };
    let states = [(4, true, true), (3, true, true), (3, false, true), (2, false, false)];
    for (place, action) in [1, 2, 3]
        .map(|place| (place, Action::Undo))
        .into_iter()
        .chain([2, 1, 0].map(|place| (place, Action::Redo)))
    {
        rig.run(action);
        assert_eq!(state(&rig), states[place], "{action:?}");
    }
    rig.app.send(Action::Quit);
    rig.until(|app| app.modal.question().is_some());
    assert!(rig.question().contains("old-guns.toml"));
}

#[test]
fn steps_stay_on_their_cells_through_resizes() {
    let text = "name = 'S'\nsize = 100\npaused = true\n[[pattern]]\nname = 'Block'\nat = [20, 30]\n\
                [[tour]]\nzoom = 10\ncentre = [21, 31]";
    let mut rig = Rig::with_scene(&Scene::parse(text).unwrap(), UniverseOptions::default());
    rig.run(SessionCommand::Reshape(classic(200, 140)));
    rig.run_and_glide(Action::NextStep);
    rig.add_step("Between two resizes");
    rig.run(SessionCommand::Reshape(classic(301, 100)));
    rig.use_file(Purpose::Scene, "mine.toml");
    for mut rig in [reopened(&rig, "mine.toml"), rig] {
        for _ in 0..2 {
            rig.run_and_glide(Action::NextStep);
            let block = rig.everything().cells.bounds().unwrap();
            assert_eq!(rig.app.session.viewer.viewport().camera.centre, block.middle());
        }
    }
}

#[test]
fn saving_changes_none_of_the_steps_that_a_scene_came_with() {
    let text =
        "name = 'S'\nsize = 100\nzoom = 50\n[[tour]]\n[[tour]]\nzoom = 9\ndeath = 0.5\nglide = 0";
    let mut rig = Rig::with_scene(&Scene::parse(text).unwrap(), UniverseOptions::default());
    let seen = |rig: &mut Rig| {
        rig.run_and_glide(Action::NextStep);
        (rig.app.session.viewer.visible(), rig.app.session.setup().chances)
    };
    let before = [seen(&mut rig), seen(&mut rig)];
    rig.run(SessionCommand::SetChances(Chances { birth: 0.25, ..rig.app.session.chances() }));
    rig.add_step("Third");
    rig.use_file(Purpose::Scene, "mine.toml");
    // The user moved the birth slider, and only the tour moved the other.
    let chances = saved_scene(&rig, "mine.toml").setup().unwrap().chances;
    assert_eq!(chances, Chances { birth: 0.25, ..Chances::default() });
    let mut other = reopened(&rig, "mine.toml");
    assert_eq!([seen(&mut other), seen(&mut other)], before);
}

#[test]
fn changing_the_past_asks_before_it_discards_unsaved_edits() {
    let slide = SessionCommand::SetChances(Chances { birth: 0.5, ..Chances::default() });
    for change in [SessionCommand::Toggle((1, 1)), SessionCommand::Do(Action::Clear), slide] {
        let mut rig = Rig::new(classic(30, 30), 0.0);
        rig.run(SessionCommand::GoToGeneration(20));
        rig.place("Block", (9, 9));
        rig.run(Action::Reset);
        rig.run(change);
        assert!(rig.question().contains("discards the later edits"));
        rig.answer("Cancel");
        rig.run(SessionCommand::GoToGeneration(20));
        assert_eq!(rig.population(), 4);
    }
}

#[test]
fn a_scene_has_limits_on_its_patterns_its_steps_and_its_captions() {
    let huge = format!("[[pattern]]\nrle = '{}!'\n", "16000o$".repeat(16_000));
    let turned = format!("[[pattern]]\nturns = 1\nrle = '{}!'\n", "8000o$".repeat(8000));
    for (tables, cause) in [
        (huge.repeat(6), "line 5, key [[pattern]]: a scene's patterns may have at most"),
        (turned, "a scene's patterns may have at most"),
        ("[[tour]]\n".repeat(10_001), "at most 10000 steps"),
        ("[[tour]]\n".repeat(1_000_000), "the scene is too large"),
        (format!("[[tour]]\ncaption = '{}'", "a".repeat(5000)), "at most 4096 characters"),
        (format!("rule = '{}'", "x".repeat(100_000)), "key rule"),
    ] {
        let error =
            Scene::parse(&format!("name = 'S'\nsize = 16384\n{tables}")).unwrap_err().to_string();
        assert!(error.contains(cause) && error.len() < 1000, "{error:.300}");
    }
}

#[test]
fn what_each_release_saved_opens_whole() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.load_fixture("scenes/saved-with-steps.toml");
    rig.assert_no_error();
    assert_eq!(
        (rig.population(), rig.captions()),
        (36, vec!["Far".into(), "Near \"here\"".into()])
    );
    (0..2).for_each(|_| rig.run_and_glide(Action::NextStep));
    assert!(!rig.app.session.playback.is_running && rig.app.session.shows_lens());

    rig.load_fixture("snapshots/version-2-with-scene.senesce");
    assert_eq!((rig.everything().generation, rig.captions().len()), (400, 3));
    rig.use_file(Purpose::Scene, "guns.toml");
    assert_eq!(reopened(&rig, "guns.toml").population(), 72);
}
