//! Choosing and painting a climate in the window.

use image::{GrayImage, ImageFormat, Luma};

use super::rig::{Rig, lively};
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::climate::Ground;
use crate::life::{Chances, Climate, Engine, Setup};
use crate::options::UniverseOptions;
use crate::scene::Scene;
use crate::tests::support::*;

fn climate(rig: &Rig) -> Climate {
    rig.app.session.universe().climate()
}

fn birth_at(rig: &Rig, x: u32, y: u32) -> f64 {
    let session = &rig.app.session;
    session.universe().climate_map().unwrap().chances_at(session.setup().chances, x, y).birth
}

fn paint(rig: &mut Rig, tool: Action, from: (i64, i64), to: (i64, i64)) {
    rig.run(tool);
    rig.run(SessionCommand::BeginStroke { cell: from, erase: false });
    rig.run(SessionCommand::ContinueStroke(to));
    rig.run(SessionCommand::EndStroke);
}

fn ramp_as_png() -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    GrayImage::from_fn(64, 64, |x, _| Luma([4 * x as u8]))
        .write_to(&mut png, ImageFormat::Png)
        .unwrap();
    png.into_inner()
}

#[test]
fn a_stroke_sows_and_is_undone_and_rewound_like_any_edit() {
    let chances = Chances { birth: 2e-4, ..lively().chances };
    let mut rig = Rig::new(Setup { chances, ..classic(300, 200) }, 0.0);
    rig.run(SessionCommand::GoToGeneration(5));
    let before = rig.everything();
    paint(&mut rig, Action::PaintFertile, (50, 100), (250, 100));
    assert!(rig.population() > 500 && rig.app.session.document().is_unsaved());
    // The rest of the ground has the chance that it had.
    assert!(
        birth_at(&rig, 150, 100) == 0.04 && (birth_at(&rig, 150, 10) / 2e-4 - 1.0).abs() < 0.03
    );

    rig.run(SessionCommand::GoToGeneration(12));
    paint(&mut rig, Action::PaintBarren, (150, 20), (150, 180));
    rig.run(SessionCommand::GoToGeneration(20));
    let (end, painted) = (rig.everything(), climate(&rig));
    assert!(birth_at(&rig, 150, 100) < 5e-6);
    rig.run(SessionCommand::GoToGeneration(2));
    assert!(climate(&rig).is_even());
    rig.run(SessionCommand::GoToGeneration(20));
    assert!(rig.everything() == end && climate(&rig) == painted);

    rig.run(Action::Undo);
    assert_eq!(birth_at(&rig, 150, 100), 0.04);
    rig.run(Action::Undo);
    assert!(rig.everything() == before && climate(&rig).is_even());
}

#[test]
fn a_chosen_climate_shows_at_once_and_its_scene_is_only_settings() {
    let mut rig = Rig::new(classic(300, 200), 0.3);
    rig.run(SessionCommand::GoToGeneration(4));
    let before = rig.everything();
    rig.run(Action::ClimateWords);
    rig.run(Command::Reply(Some("生".into())));
    assert!(rig.notice().contains("U+751F") && rig.app.modal.is_dialog());
    rig.run(Command::Reply(Some("Hi".into())));
    let start = rig.everything();
    assert_eq!((start.generation, start.setup.chances), (0, Ground::Even.usual_chances()));
    assert!(rig.population() > 1000 && start.cells.live_cells().all(|(x, _)| x > 16));

    rig.use_file(Purpose::Scene, "hi.toml");
    let text = String::from_utf8(rig.fake.read("hi.toml")).unwrap();
    assert!(text.contains("climate-text = \"Hi\"") && !text.contains("[[pattern]]"), "{text}");
    assert!(
        Rig::with_scene(&Scene::parse(&text).unwrap(), UniverseOptions::default()).everything()
            == start
    );
    rig.run(Action::Undo);
    assert!(rig.everything() == before && climate(&rig).is_even());
}

#[test]
fn a_dropped_photograph_is_offered_as_the_climate_and_keeps_its_shape() {
    let mut rig = Rig::new(classic(400, 100), 0.3);
    rig.fake.write("photo.png", ramp_as_png());
    rig.use_file(Purpose::Load, "photo.png");
    rig.answer("Make it the climate");
    let births = [100, 170, 245, 300].map(|x| birth_at(&rig, x, 50));
    assert!(
        births[0] == births[3] && births[0] < births[1] && births[1] * 100.0 < births[2],
        "{births:?}"
    );

    let shown = climate(&rig);
    rig.use_file(Purpose::Save, "photo.senesce");
    rig.run(Action::NoClimate);
    rig.use_file(Purpose::Load, "photo.senesce");
    assert_eq!(climate(&rig), shown);
}

#[test]
fn a_tour_changes_the_climate_and_leaves_the_scenes_own() {
    let mut rig = Rig::new(classic(20, 20), 0.0);
    rig.fake.write("ramp.png", ramp_as_png());
    let steps = "[[tour]]\n[[tour]]\nclimate-text = 'A'\n[[tour]]\n[[tour]]\nclimate = 'none'";
    rig.fake.write(
        "tour.toml",
        format!("name = 'S'\nsize = 64\nclimate = 'ramp.png'\n{steps}").into_bytes(),
    );
    rig.use_file(Purpose::Load, "tour.toml");
    let (own, words) = (climate(&rig), Climate::text("A").unwrap());
    for expected in [&own, &words, &words, &Climate::default()] {
        rig.run(Action::NextStep);
        assert_eq!(climate(&rig), *expected);
    }
    assert!(!own.is_even() && !rig.app.session.document().is_unsaved());
    rig.use_file(Purpose::Scene, "again.toml");
    let saved = Scene::parse(&String::from_utf8(rig.fake.read("again.toml")).unwrap()).unwrap();
    assert_eq!(saved.universe.asked_climate().unwrap(), Some(own));
}

#[test]
fn an_unbounded_universe_is_offered_edges_for_a_climate() {
    let mut rig = Rig::new(unbounded("B3/S23"), 0.0);
    rig.run(Action::Continents);
    rig.answer("Fix the size");
    assert!(rig.app.session.setup().is_bounded() && climate(&rig) == Climate::continents());
}
