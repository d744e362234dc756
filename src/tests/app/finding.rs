//! Fitting, going to places, following, turning a selection and reseeding.

use super::rig::Rig;
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::{Axis, Chances, Rect, Setup, Size, Topology, Zone};
use crate::tests::support::*;

fn middle(rig: &Rig) -> [f64; 2] {
    rig.app.session.viewer.viewport().camera.centre.into()
}

fn shows_all_life(rig: &Rig) -> bool {
    let visible = rig.app.session.viewer.visible();
    visible.contains(rig.app.session.setup().zone_of(rig.everything().cells.bounds().unwrap()))
}

#[test]
fn fit_brings_back_the_first_view_of_a_pattern_and_can_keep_up_with_it() {
    let mut rig = Rig::new(classic(8, 8), 0.0);
    rig.fake.write("gun.rle", "x = 36, y = 9, rule = B3/S23:T1152,1152\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");
    rig.use_file(Purpose::Load, "gun.rle");
    let first = rig.app.session.viewer.viewport();
    rig.run_and_glide(Action::Whole);
    assert_eq!(rig.app.session.viewer.visible().size(), rig.app.session.setup().size);
    rig.run_and_glide(Action::Fit);
    assert_eq!(rig.app.session.viewer.viewport(), first);

    rig.run(Action::KeepFitting);
    rig.run_and_glide(SessionCommand::GoToGeneration(600));
    assert!(shows_all_life(&rig) && rig.app.session.viewer.visible().size().height < 260);
    rig.run(SessionCommand::Select(Some(Rect::new(10, 20, 40, 30).into())));
    rig.run_and_glide(Action::Fit);
    assert!(middle(&rig) == [30.0, 35.0] && !rig.app.session.viewer.is_fitting());
}

#[test]
fn the_camera_goes_to_a_cell_to_the_oldest_and_to_the_liveliest_place() {
    let mut rig = Rig::new(classic(900, 700), 0.0);
    rig.run_and_glide(Action::Oldest);
    assert_eq!(
        (rig.notice(), rig.app.session.viewer.visible().size()),
        ("Nothing is alive.", Size::new(900, 700))
    );
    rig.place("Block", (801, 51));
    rig.run(SessionCommand::GoToGeneration(5));
    rig.place("R-pentomino", (100, 600));
    rig.run(SessionCommand::GoToGeneration(40));
    rig.run_and_glide(Action::Oldest);
    assert_eq!(middle(&rig), [800.5, 50.5]);
    rig.run_and_glide(Action::Liveliest);
    assert!((middle(&rig)[0] - 100.0).hypot(middle(&rig)[1] - 600.0) < 16.0);
    for (text, notice) in
        [("(12, 34)", ""), ("12 34", ""), ("900,1", "outside the universe"), ("far", "expected")]
    {
        rig.app.notice = None;
        rig.run(Action::GoTo);
        rig.run_and_glide(Command::Reply(Some(text.into())));
        assert!(middle(&rig) == [12.5, 34.5] && rig.notice().contains(notice), "{text}");
    }
}

#[test]
fn a_followed_glider_stays_in_the_middle_across_every_join() {
    let klein = Topology::Klein { mirrored: Axis::X, shifted: true };
    for topology in [
        Topology::Torus { shift_x: 0, shift_y: 17 },
        Topology::KLEIN,
        klein,
        Topology::CrossSurface,
        Topology::Sphere,
    ] {
        let mut rig = Rig::new(Setup { topology, ..classic(60, 60) }, 0.0);
        rig.place("Glider", (45, 20));
        rig.run_and_glide(Action::FindGlider);
        for generation in [13, 100, 131, 400, 2001, 90] {
            rig.run_and_glide(SessionCommand::GoToGeneration(generation));
            let [x, y] = middle(&rig).map(|part| part as i64);
            let near = (-3..=3).flat_map(|dx| {
                (-3..=3).filter_map(move |dy| topology.source(Size::new(60, 60), x + dx, y + dy))
            });
            let cells = rig.everything().cells;
            assert_eq!(
                near.filter(|&(x, y)| cells.age(x, y) > 0).count(),
                5,
                "{topology:?} at {generation}"
            );
        }
        assert!(rig.app.session.viewer.is_following());
    }
}

#[test]
fn the_window_names_what_is_pointed_at_and_lets_go_of_a_glider_that_crashes() {
    let mut rig = Rig::new(Setup { topology: Topology::Plane, ..classic(60, 60) }, 0.0);
    rig.place("Glider", (40, 40));
    rig.place("Toad", (10, 10));
    rig.run(SessionCommand::Point { twin: Default::default(), cell: Some((10, 10)), block: None });
    rig.until(|app| app.session.inspector.description() == Some("Toad: oscillator, period 2"));
    rig.run(Action::Follow);
    assert!(rig.notice().contains("Only a spaceship") && !rig.app.session.viewer.is_following());
    rig.run(SessionCommand::Point { twin: Default::default(), cell: Some((43, 40)), block: None });
    rig.run(Action::WhatIsThis);
    assert_eq!(rig.notice(), "Glider: spaceship, period 4, speed c/4 diagonal.");
    rig.run(Action::Follow);
    rig.run(SessionCommand::ZoomAbout { pixel: [0.0; 2].into(), factor: 1.5 });
    assert!(rig.app.session.viewer.is_following());
    rig.run(Action::GoStop);
    rig.until(|app| !app.session.viewer.is_following());
    assert!(
        rig.notice().contains("run into something")
            && (70..140).contains(&rig.app.session.timeline().generation())
    );
}

#[test]
fn a_selection_is_turned_in_place_and_undone_in_one_step() {
    let mut rig = Rig::new(classic(30, 12), 0.0);
    [(10, 5), (14, 5), (14, 6), (12, 7)]
        .into_iter()
        .for_each(|cell| rig.run(SessionCommand::Toggle(cell)));
    let (cells, start) = (
        |rig: &Rig| rig.everything().cells.live_cells().collect::<Vec<_>>(),
        Zone::from(Rect::new(10, 5, 5, 2)),
    );
    let before = cells(&rig);
    for (action, expected) in [
        (Action::FlipLeftRight, [(10, 5), (14, 5), (10, 6), (12, 7)]),
        (Action::FlipTopBottom, [(14, 5), (10, 6), (14, 6), (12, 7)]),
        (Action::Rotate, [(12, 4), (12, 7), (11, 8), (12, 8)]),
    ] {
        rig.run(SessionCommand::Select(Some(start)));
        rig.run(action);
        assert_eq!(cells(&rig), expected);
        rig.run(Action::Undo);
        assert_eq!(cells(&rig), before);
    }
    rig.run(SessionCommand::Select(Some(start)));
    (0..4).for_each(|_| rig.run(Action::Rotate));
    assert_eq!(rig.app.session.editor.selection, Some(start));
    rig.run(Action::SelectAll);
    rig.run(Action::Rotate);
    assert!(rig.notice().contains("needs 12 × 30 cells"));
}

#[test]
fn a_universe_that_dies_or_settles_is_reseeded_and_a_living_one_is_not() {
    let aging = Chances { death: 1e-9, ..Chances::default() };
    for (chances, density, is_reseeded) in [
        (Chances::default(), 0.0, true),
        (aging, 0.3, true),
        (Chances { birth: 1e-9, ..aging }, 0.0, false),
    ] {
        let mut rig = Rig::new(Setup { chances, ..classic(24, 24) }, density);
        rig.run(SessionCommand::ZoomAbout { pixel: [9.0; 2].into(), factor: 2.0 });
        let viewport = rig.app.session.viewer.viewport();
        for command in [
            SessionCommand::Reseed(true).into(),
            SessionCommand::SetSpeed(600.0).into(),
            Command::Do(Action::GoStop),
        ] {
            rig.run(command);
        }
        (0..220).for_each(|_| rig.frame());
        assert_eq!(rig.app.session.setup().seed > 0, is_reseeded);
        assert!(
            rig.app.session.playback.is_running && rig.app.session.documents.unsaved().count() == 0
        );
        assert_eq!(
            (
                rig.app.session.viewer.viewport(),
                rig.app.session.playback.speed,
                rig.app.session.setup().chances
            ),
            (viewport, 600.0, chances)
        );
    }
}

#[test]
fn the_path_prompt_lists_completes_and_enters_folders() {
    let mut rig = Rig::new(classic(8, 8), 0.0);
    for path in ["Ships/glider.rle", "Ships/glíder 2.rle", "Ships/.hidden", "notes.txt"] {
        rig.fake.write(path, "bo$2bo$3o!");
    }
    rig.run(Action::Load);
    let mut after = |command: Command| {
        rig.run(command);
        rig.frame();
        let prompt = rig.app.modal.prompt().unwrap();
        format!("{} | {}", prompt.text, prompt.folder.matches().collect::<Vec<_>>().join(" "))
    };
    assert_eq!(after(Command::CompletePath), " | Ships/ notes.txt");
    assert_eq!(after(Command::TypePath("ships".into())), "ships | Ships/");
    assert_eq!(after(Command::ConfirmPath), "Ships/ | glider.rle glíder 2.rle");
    assert_eq!(after(Command::CompletePath), "Ships/gl | glider.rle glíder 2.rle");
    after(Command::TypePath("Ships/GLI".into()));
    assert_eq!(after(Command::CompletePath), "Ships/glider.rle | glider.rle");
    rig.run(Command::ConfirmPath);
    assert_eq!(rig.population(), 5);
}
