//! The talk, and what a tour's steps can do.

use super::rig::Rig;
use crate::app::{Action, Command, SessionCommand};
use crate::life::{Chances, Engine, Size};
use crate::options::UniverseOptions;
use crate::options::{LaunchOptions, ViewOptions};
use crate::scene::tour::Tour;
use crate::scene::{Scene, presets};
use crate::tests::support::*;
use crate::ui::fonts;

fn showing(scene: &Scene, size: Option<Size>) -> Rig {
    Rig::with_scene(scene, UniverseOptions { size, ..UniverseOptions::default() })
}

fn index(rig: &Rig) -> usize {
    rig.app.session.player.as_ref().unwrap().index()
}

#[test]
fn the_whole_talk_runs_on_one_key_and_back_on_the_other() {
    let (mut rig, steps) =
        (showing(presets::opener(), Some(Size::new(256, 144))), &presets::opener().tour);
    rig.app.launch(
        LaunchOptions { present: Some(true), ..Default::default() },
        ViewOptions::default(),
        Default::default(),
    );
    let (home, mut titles) = (rig.app.session.document().id(), Vec::new());
    for (place, step) in steps.iter().enumerate() {
        assert_eq!((index(&rig), &rig.app.session.stop().unwrap().caption), (place, &step.caption));
        let runs = step.view.paused.map_or(step.staging.generation.is_none(), |paused| !paused);
        assert_eq!(rig.app.session.playback.is_running, runs, "{}", step.caption);
        assert_eq!(
            (rig.app.session.viewer.fold.is_wanted, rig.app.session.watched().charts),
            (step.view.surface == Some(true), step.staging.chart.is_some())
        );
        assert_eq!(rig.app.map().map(|map| map.measure), step.staging.map);
        titles.push(rig.app.session.document().title());
        (0..2).for_each(|_| rig.frame());
        rig.run(Action::NextStep);
    }
    rig.run(Command::Reply(Some("Ada".into())));
    assert_eq!(rig.app.session.universe().climate(), crate::life::Climate::text("Ada").unwrap());
    titles.dedup();
    assert_eq!(
        titles,
        [
            "Planet",
            "Three patterns",
            "One block",
            "Nothing",
            "Planet",
            "Klein bottle",
            "Glider gun",
            "Pacemakers",
            "Planet"
        ]
    );
    assert!(
        rig.app.session.document().id() == home
            && rig.app.session.is_on_stage
            && !rig.app.session.document().is_unsaved()
    );

    // Presses that come while a scene is opening wait their turn.
    (1..steps.len()).for_each(|_| rig.app.send(Action::PreviousStep));
    rig.settle();
    rig.assert_no_error();
    assert_eq!((index(&rig), rig.app.session.document().id()), (0, home));
}

#[test]
fn the_reveal_asks_before_it_answers_and_leaves_the_sliders_alone() {
    let stops = Tour::reveal().stops;
    let question = stops.iter().position(|stop| stop.shows_lens()).unwrap();
    assert!(
        !stops[question].shows_answers()
            && stops[question + 1].shows_answers()
            && stops[question].pause() == Some(0)
    );
    assert!(stops.iter().all(|stop| stop.chances.is_none()
        && stop.place.scene().is_none()
        && stop.view.surface != Some(true)));
    assert_eq!((stops[1].view.smooth, stops[1].view.afterglow), (Some(false), Some(0)));

    let mut rig = Rig::new(classic(64, 64), 0.3);
    rig.run(Action::Reveal);
    (0..=question).for_each(|_| rig.run(Action::NextStep));
    let asked = rig.everything();
    rig.run(Action::NextStep);
    assert_eq!(rig.app.session.timeline().generation(), asked.generation + 1);
    rig.run(Action::PreviousStep);
    assert!(rig.everything() == asked && !rig.app.session.playback.is_running);
}

#[test]
fn a_step_that_fits_shows_the_whole_universe_wherever_the_last_was() {
    let scene = Scene::parse(
        "name = 'S'\nsize = 400\n[[tour]]\nzoom = 9\ncentre = [5, 5]\n[[tour]]\nzoom = 'fit'",
    )
    .unwrap();
    let mut rig = showing(&scene, None);
    (0..2).for_each(|_| rig.run_and_glide(Action::NextStep));
    assert_eq!(rig.app.session.viewer.visible(), scene.setup().unwrap().space());
}

#[test]
fn scenes_go_both_ways_and_a_blank_screen_costs_no_step() {
    let mut rig = showing(presets::by_key("offset-torus"), None);
    rig.run(Action::PreviousScene);
    assert_eq!(rig.app.session.document().title(), "Glider gun");
    for action in [Action::NextStep, Action::Blank, Action::NextStep] {
        assert!(
            rig.app.modal.is_blank()
                == (rig.app.session.player.is_some() && action == Action::NextStep)
        );
        rig.run(action);
    }
    assert!(index(&rig) == 0 && !rig.app.modal.is_blank());
}

#[test]
fn views_that_are_added_as_steps_are_toured_guarded_and_saved() {
    let mut rig = Rig::new(classic(200, 200), 0.3);
    let mut views = Vec::new();
    for (caption, factor) in [("\"Far\"\n[[tour]]", 1.5), ("Near → nearer", 4.0)] {
        rig.run(SessionCommand::ZoomAbout { pixel: [100.0, 50.0].into(), factor });
        rig.run(SessionCommand::SetChances(Chances { death: factor / 10.0, ..Chances::default() }));
        rig.add_step(caption);
        views.push((caption, rig.app.session.viewer.visible(), rig.app.session.setup().chances));
    }
    rig.app.send(Action::Quit);
    rig.answer("Save them");
    rig.run(Command::TypePath("mine.toml".into()));
    rig.run(Command::ConfirmPath);
    rig.until(|app| app.may_close());

    let mut rig = showing(
        &Scene::parse(&String::from_utf8(rig.fake.read("mine.toml")).unwrap()).unwrap(),
        None,
    );
    for view in views {
        rig.run_and_glide(Action::NextStep);
        assert_eq!(
            (
                rig.app.session.caption().unwrap(),
                rig.app.session.viewer.visible(),
                rig.app.session.setup().chances
            ),
            view
        );
    }
}

#[test]
fn the_gun_in_the_manual_stops_firing_before_its_tour_ends() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/presenting.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let example = manual.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
    let mut rig = showing(&Scene::parse(example).unwrap(), None);
    // A gun that is whole is back where it was after its period.
    let gun = rig.everything().cells;
    let is_whole = |rig: &Rig| {
        let setup = rig.app.session.setup().with_chances(Chances::default());
        let mut grid = crate::life::Grid::with_setup(setup, 0).unwrap();
        grid.add(&rig.everything().cells).done();
        (0..30).any(|_| {
            grid.step();
            gun.live_cells().all(|(x, y)| grid.age(x, y) > 0)
        })
    };
    rig.run(Action::PlayTour);
    rig.until(|app| app.session.player.as_ref().unwrap().index() == 1);
    assert!(is_whole(&rig) && rig.app.session.timeline().generation() > 300);
    rig.until(|app| !app.session.is_view_moving());
    assert!(!is_whole(&rig));
}

#[test]
fn arrows_need_no_system_font_and_what_no_font_has_is_reported() {
    let complaint = |caption: &str| {
        fonts::proofread(
            &Scene::parse(&format!("name = 'S'\nsize = 9\n[[tour]]\ncaption = '{caption}'"))
                .unwrap(),
            None,
        )
    };
    assert_eq!(complaint("a → b ≤ é × 2"), None);
    assert!(complaint("生命").unwrap().contains("U+547D, U+751F"));
    assert!(presets::all().iter().all(|preset| fonts::proofread(&preset.scene, None).is_none()));
}
