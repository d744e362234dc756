//! Making a tour, and that its exact steps show the same cells however they are reached.

use egui::{Key, PointerButton};
use proptest::prelude::*;

use super::rig::{Everything, Rig, lively};
use super::user::User;
use crate::app::session::tour_editing::TourEdit;
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::{Chances, Size, Work};
use crate::options::{UniverseOptions, ViewOptions};
use crate::scene::place::Place;
use crate::scene::tour::Tour;
use crate::scene::{Scene, Step, presets};
use crate::tests::support::*;
use crate::ui::film::FilmedTour;
use crate::ui::offscreen::FilmCamera;

pub fn saved_scene(rig: &mut Rig) -> Scene {
    rig.use_file(Purpose::Scene, "tour.toml");
    if rig.app.modal.question().is_some() {
        rig.answer("Cancel");
    }
    Scene::parse(&String::from_utf8(rig.fake.read("tour.toml")).unwrap()).unwrap()
}

fn edit(rig: &mut Rig, edit: TourEdit) {
    rig.run(SessionCommand::EditTour(edit));
    rig.assert_no_error();
}

fn captions(rig: &Rig) -> String {
    rig.app.session.own_steps().iter().map(|step| step.caption.as_str()).collect()
}

/// Makes steps on a plain run, after a slider has moved, after an edit, and on another universe.
fn rehearsed_tour() -> (Rig, Vec<Everything>) {
    let mut rig = Rig::new(lively(), 0.3);
    rig.place("Glider", (5, 5));
    let mut shown = Vec::new();
    let mut add = |rig: &mut Rig, generation: u64| {
        rig.run(SessionCommand::GoToGeneration(generation));
        shown.push(rig.everything());
        rig.add_step("");
    };
    [0, 40, 25].into_iter().for_each(|generation| add(&mut rig, generation));
    rig.run(SessionCommand::SetChances(Chances { birth: 0.2, ..lively().chances }));
    add(&mut rig, 60);
    rig.place("Block", (20, 9));
    add(&mut rig, 70);
    rig.load_fixture("formats/plain.rle");
    add(&mut rig, 9);
    (rig, shown)
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn exact_steps_show_their_cells_in_any_order(moves in prop::collection::vec((0..6usize, 0..4u8), 14)) {
        let (mut author, shown) = rehearsed_tour();
        let mut reader = Rig::with_scene(&saved_scene(&mut author), UniverseOptions::default());
        for rig in [&mut author, &mut reader] {
            for &(index, meddling) in &moves {
                rig.run(SessionCommand::GoToStep(index));
                if rig.app.modal.question().is_some() {
                    rig.answer("Discard them");
                }
                rig.assert_no_error();
                let expected = &shown[index];
                prop_assert_eq!((rig.everything().generation, rig.app.session.setup().chances), (expected.generation, expected.setup.chances));
                prop_assert!(rig.population() == expected.cells.live_cells().count(), "step {index}");
                prop_assert!(!expected.setup.is_bounded() || rig.everything() == *expected, "step {index}");
                // A presenter runs on, or plays with a slider, before the next click.
                rig.run(SessionCommand::GoToGeneration(expected.generation + 1 + u64::from(meddling)));
                if meddling == 3 && !rig.app.session.document().has_unsaved_future() {
                    rig.run(SessionCommand::SetChances(Chances { death: 0.9, ..expected.setup.chances }));
                }
            }
        }
    }
}

#[test]
fn a_film_has_the_cells_of_each_step() {
    let (mut rig, shown) = rehearsed_tour();
    let (scene, work) = (saved_scene(&mut rig), Work::default());
    let mut universe = scene.clone().universe_at(None, None, gpu(), &work).done();
    let plain = ViewOptions::default();
    let mut film = FilmedTour::new(
        FilmCamera::new(gpu(), None),
        Tour::of(&scene),
        &universe,
        Size::new(160, 90),
        plain,
        plain,
    );
    film.start(&mut universe, &work).done();
    for expected in &shown {
        assert_eq!(
            (universe.generation(), life(&universe).len()),
            (expected.generation, expected.cells.live_cells().count())
        );
        assert!(!expected.setup.is_bounded() || state(&universe) == expected.cells);
        film.advance(&mut universe, 7.0, None, &work).done();
    }
}

#[test]
fn the_next_step_is_ready_before_the_click_and_a_long_jump_can_be_cancelled() {
    let steps = "[[tour]]\ngeneration = 0\n[[tour]]\ngeneration = 3000\n[[tour]]\ngeneration = 1_000_000_000_000";
    let scene = Scene::parse(&format!("name = 'S'\nsize = 40\nbirth = 0.01\n{steps}")).unwrap();
    let mut rig = Rig::with_scene(&scene, UniverseOptions::default());
    rig.run(Action::NextStep);
    rig.rest();
    rig.app.send(Action::NextStep);
    (0..2).for_each(|_| rig.tick());
    assert_eq!(rig.everything().generation, 3000);
    assert_eq!(*rig.app.session.timeline().range().start(), 0);

    rig.app.send(Action::NextStep);
    rig.until(|app| {
        app.progress().is_some_and(|progress| progress.label.starts_with("Going to generation"))
    });
    rig.run(Command::Cancel);
    assert_eq!(
        (rig.everything().generation, rig.app.session.player.as_ref().unwrap().index()),
        (3000, 1)
    );
}

#[test]
fn every_change_to_the_tour_is_undone_by_itself() {
    let mut rig = Rig::new(classic(60, 60), 0.3);
    ["a", "b", "c"].into_iter().for_each(|caption| rig.add_step(caption));
    edit(&mut rig, TourEdit::Move { from: 2, to: 0 });
    edit(&mut rig, TourEdit::Duplicate(1));
    edit(&mut rig, TourEdit::Delete(3));
    for caption in ["x", "xy"] {
        let like =
            Box::new(Step { caption: caption.into(), ..rig.app.session.own_steps()[0].clone() });
        edit(&mut rig, TourEdit::Rewrite { index: 0, like, field: "caption" });
    }
    rig.run(Action::Step);
    edit(&mut rig, TourEdit::Update { index: 1, map: None });
    let generation = |rig: &Rig| rig.app.session.own_steps()[1].staging.generation;
    assert_eq!((captions(&rig).as_str(), generation(&rig)), ("xyaa", Some(1)));
    for expected in ["xyaa", "caa", "caab", "cab", "abc", "ab"] {
        rig.run(Action::Undo);
        assert_eq!((captions(&rig).as_str(), generation(&rig)), (expected, Some(0)));
    }
}

#[test]
fn a_new_tour_starts_empty_and_a_copy_of_the_talk_has_its_stops() {
    let options = UniverseOptions { size: Some(Size::new(256, 144)), ..UniverseOptions::default() };
    let mut rig = Rig::with_scene(presets::opener(), options);
    rig.add_step("mine");
    assert_eq!(captions(&rig), "mine");
    rig.run(Action::Undo);
    edit(&mut rig, TourEdit::CopyBuiltIn);
    let shown = |scene: &Scene| {
        let stops = Tour::of(scene).stops.into_iter();
        Vec::from_iter(stops.map(|stop| {
            (stop.place, stop.caption, stop.marks, stop.view, stop.chances, stop.climate)
        }))
    };
    assert_eq!(shown(&saved_scene(&mut rig)), shown(presets::opener()));
}

#[test]
fn the_talk_shows_a_block_die_of_age_and_a_cell_spring_from_nothing() {
    let stops = Tour::of(presets::opener()).stops;
    let at = |name: &str, later: u64| {
        let is_it = |stop: &&crate::scene::tour::Stop| matches!(&stop.place, Place::Own(own) if own.name == name);
        let stop = stops.iter().rfind(is_it).unwrap();
        let generation = stop.staging.generation.map(|generation| generation + later);
        stop.place
            .scene()
            .unwrap()
            .clone()
            .universe_at(generation, None, gpu(), &Work::default())
            .done()
    };
    assert_eq!(step_and_tally(&mut at("One block", 0)).died_of_age, 2);
    assert!(life(&at("One block", 2)).is_empty());
    assert_eq!(Vec::from_iter(life(&at("Nothing", 0))), [((6, 6), (1, 1))]);
    assert_eq!(life(&at("Three patterns", 1000)).len(), 12);
    assert!((270.0..=300.0).contains(&Tour::of(presets::opener()).seconds()));
}

#[test]
fn a_scene_with_exact_steps_and_a_snapshot_opens_whole() {
    let mut rig = Rig::new(classic(20, 20), 0.0);
    rig.load_fixture("scenes/exact-steps.toml");
    for (index, generation, population) in [(4, 400, 367), (2, 200, 156), (0, 0, 72)] {
        rig.run(SessionCommand::GoToStep(index));
        assert_eq!((rig.everything().generation, rig.population()), (generation, population));
    }
    let step = &rig.app.session.document().scene().tour[2];
    assert_eq!((step.notes.as_str(), step.marks[0].radius), ("Watch the tip", 7.0));
}

#[test]
fn the_strip_is_worked_with_the_pointer_and_films_its_tour() {
    let mut user = User::with(classic(64, 64), 0.3);
    user.press(Action::EditTour);
    for caption in ["one", "two"] {
        user.click("Add this view");
        user.0.event(egui::Event::Text(caption.into()));
        user.0.key_press(Key::Enter);
        user.settle();
        user.enter("Glide", "0");
        user.enter("Hold", "0.2");
        user.press(Action::Step);
    }
    assert_eq!(user.click("Step 1").session.timeline().generation(), 0);
    user.enter("Notes", "slowly");
    user.click("Mark");
    user.drag((30, 30), (34, 30));
    let (from, to) = (user.node("Step 1").rect().center(), user.node("Step 2").rect().center());
    user.drag_points(PointerButton::Primary, from, to);
    let step = &user.app().session.own_steps()[1];
    assert_eq!(
        (step.caption.as_str(), step.notes.as_str(), step.marks[0].radius),
        ("one", "slowly", 4.0)
    );

    let folder = tempfile::tempdir().unwrap();
    user.click("Film this tour");
    user.enter("Path", folder.path().join("tour.gif").to_str().unwrap());
    assert!(std::fs::read(folder.path().join("tour.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn the_stage_takes_the_keys_of_slide_tools_and_a_click_there_changes_nothing() {
    let mut user = User::with(classic(64, 64), 0.0);
    for _ in 0..4 {
        user.app()
            .send(SessionCommand::EditTour(TourEdit::Add { caption: String::new(), map: None }));
        user.settle();
    }
    user.press(Action::Draw);
    user.press(Action::Stage);
    for (key, index) in [
        (Key::ArrowRight, 0),
        (Key::Space, 1),
        (Key::ArrowDown, 2),
        (Key::ArrowLeft, 1),
        (Key::End, 3),
        (Key::ArrowUp, 2),
        (Key::Home, 0),
    ] {
        user.0.key_press(key);
        user.settle();
        assert_eq!(user.app().session.player.as_ref().unwrap().index(), index, "{key:?}");
    }
    user.drag((9, 9), (9, 9));
    assert!(user.cells().is_empty());
    user.press(Action::Draw);
    user.drag((9, 9), (9, 9));
    assert_eq!(user.cells(), [(9, 9)]);
}

#[test]
fn words_and_a_logo_are_scaled_and_placed_as_cells() {
    let mut rig = Rig::new(classic(300, 200), 0.0);
    rig.run(Action::StampWords);
    rig.run(Command::Reply(Some("HI".into())));
    rig.run(SessionCommand::ScaleStencil(40));
    assert_eq!(rig.app.session.editor.held.as_ref().unwrap().size().height, 40);

    let logo = image::GrayImage::from_fn(40, 20, |x, y| {
        image::Luma([if (10..30).contains(&x) && (5..15).contains(&y) { 30 } else { 240 }])
    });
    let mut png = std::io::Cursor::new(Vec::new());
    logo.write_to(&mut png, image::ImageFormat::Png).unwrap();
    rig.fake.write("logo.png", png.into_inner());
    rig.use_file(Purpose::Stamp, "logo.png");
    rig.run(SessionCommand::ScaleStencil(20));
    rig.run(SessionCommand::Place((100, 100)));
    assert_eq!(rig.population(), 200);
    rig.run(SessionCommand::ScaleStencil(u32::MAX));
    assert_eq!(rig.app.session.editor.stencil.as_ref().unwrap().1, 150);
}

#[test]
fn a_step_asks_before_it_replaces_later_edits_except_on_the_stage_and_undo_brings_them_back() {
    for is_on_stage in [false, true] {
        let mut rig = Rig::new(classic(64, 64), 0.0);
        rig.run(SessionCommand::GoToGeneration(3));
        rig.add_step("");
        rig.place("Block", (9, 9));
        let population = |rig: &Rig| state(rig.app.session.universe()).live_cells().count();
        if is_on_stage {
            rig.run(Action::Stage);
        }
        rig.run(SessionCommand::GoToStep(0));
        if !is_on_stage {
            assert_eq!(population(&rig), 4);
            rig.answer("Discard them");
        }
        assert_eq!(population(&rig), 0);
        rig.run(Action::Undo);
        assert_eq!(population(&rig), 4);
    }
}
