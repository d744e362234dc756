//! The talk, and what a tour's steps can do.

use super::fake::Fake;
use super::rig::Rig;
use crate::app::scene::{Scene, presets};
use crate::app::source::Source;
use crate::app::viewer::tour::Tour;
use crate::app::{Action, Command, Start};
use crate::life::{Chances, Engine, Overrides, Size, Work};
use crate::tests::support::*;
use crate::ui::fonts;

fn showing(scene: &Scene, size: Option<Size>) -> Rig {
    let source =
        Source::from_scene(scene.clone(), &Overrides { size, ..Overrides::default() }).unwrap();
    Rig::showing(source.open(gpu(), &Work::default()).done(), Fake::default())
}

fn index(rig: &Rig) -> usize {
    rig.app.viewer.touring.as_ref().unwrap().index
}

#[test]
fn the_whole_talk_runs_on_one_key_and_back_on_the_other() {
    let (mut rig, steps) =
        (showing(presets::opener(), Some(Size::new(256, 144))), &presets::opener().tour);
    rig.app.begin(Start { presents: true, ..Start::default() });
    let (home, mut titles) = (rig.app.document().id(), Vec::new());
    for (place, step) in steps.iter().enumerate() {
        assert_eq!((index(&rig), &rig.app.viewer.stop().unwrap().caption), (place, &step.caption));
        assert_eq!(
            rig.app.playback.is_running,
            !step.pause && step.advance.is_none(),
            "{}",
            step.caption
        );
        assert_eq!(
            (rig.app.viewer.fold.is_wanted, rig.app.watched().charts),
            (step.surface == Some(true), step.chart.is_some())
        );
        assert_eq!(rig.app.map.as_ref().map(|map| map.measure), step.map.map(|map| map.0));
        titles.push(rig.app.document().title());
        (0..2).for_each(|_| rig.frame());
        rig.run(Action::NextStep);
    }
    titles.dedup();
    assert_eq!(titles, ["Weather", "Klein bottle", "Glider gun", "Pacemakers", "Weather"]);
    assert!(
        rig.app.document().id() == home && rig.app.shown.stage && !rig.app.document().is_unsaved()
    );

    // Presses that come while a scene is opening wait their turn.
    (1..steps.len()).for_each(|_| rig.app.send(Action::PreviousStep));
    rig.settle();
    rig.assert_no_error();
    assert_eq!((index(&rig), rig.app.document().id()), (0, home));
}

#[test]
fn the_reveal_asks_before_it_answers_and_leaves_the_sliders_alone() {
    let stops = Tour::reveal().stops;
    let question = stops.iter().position(|stop| stop.lens).unwrap();
    assert!(
        !stops[question].answers && stops[question + 1].answers && stops[question].pause == Some(0)
    );
    assert!(
        stops.iter().all(|stop| stop.chances.is_none() && stop.scene.is_none() && !stop.surface)
    );
    assert_eq!((stops[1].look.smooth, stops[1].look.afterglow), (Some(false), Some(0)));

    let mut rig = Rig::new(classic(64, 64), 0.3);
    rig.run(Action::Reveal);
    (0..=question).for_each(|_| rig.run(Action::NextStep));
    let asked = rig.everything();
    rig.run(Action::NextStep);
    assert_eq!(rig.app.timeline().generation(), asked.generation + 1);
    rig.run(Action::PreviousStep);
    assert!(rig.everything() == asked && !rig.app.playback.is_running);
}

#[test]
fn a_step_that_fits_shows_the_whole_universe_wherever_the_last_was() {
    let scene = Scene::parse(
        "name = 'S'\nsize = 400\n[[tour]]\nzoom = 9\ncentre = [5, 5]\n[[tour]]\nzoom = 'fit'",
    )
    .unwrap();
    let mut rig = showing(&scene, None);
    (0..2).for_each(|_| rig.run_and_glide(Action::NextStep));
    assert_eq!(rig.app.viewer.visible(), scene.size.0.rect());
}

#[test]
fn scenes_go_both_ways_and_a_blank_screen_costs_no_step() {
    let mut rig = showing(presets::by_key("offset-torus"), None);
    rig.run(Action::PreviousScene);
    assert_eq!(rig.app.document().title(), "Glider gun");
    for action in [Action::NextStep, Action::Blank, Action::NextStep] {
        assert!(
            rig.app.shown.is_blank
                == (rig.app.viewer.touring.is_some() && action == Action::NextStep)
        );
        rig.run(action);
    }
    assert!(index(&rig) == 0 && !rig.app.shown.is_blank);
}

#[test]
fn views_that_are_added_as_steps_are_toured_guarded_and_saved() {
    let mut rig = Rig::new(classic(200, 200), 0.3);
    let mut views = Vec::new();
    for (caption, factor) in [("\"Far\"\n[[tour]]", 1.5), ("Near → nearer", 4.0)] {
        rig.run(Command::ZoomAbout { pixel: [100.0, 50.0], factor });
        rig.run(Command::SetChances(Chances { death: factor / 10.0, ..Chances::default() }));
        rig.run(Action::AddStep);
        rig.run(Command::Reply(Some(caption.into())));
        views.push((caption, rig.app.viewer.visible(), rig.app.setup().chances));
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
            (rig.app.viewer.caption().unwrap(), rig.app.viewer.visible(), rig.app.setup().chances),
            view
        );
    }
}

#[test]
fn the_gun_in_the_manual_stops_firing_before_its_tour_ends() {
    let manual = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/scenes/old-guns.toml"
    ))
    .unwrap();
    let mut rig = showing(&Scene::parse(&manual).unwrap(), None);
    rig.run(Action::PlayTour);
    rig.until(|app| !app.viewer.is_moving());
    let mut grid =
        crate::life::Grid::with_setup(rig.app.setup().with_chances(Chances::default()), 0).unwrap();
    grid.add(&rig.everything().cells).done();
    // A gun would be back where it was, with a glider more.
    let before = grid.population();
    grid.run(30);
    assert_ne!(grid.population(), before + 5);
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
