//! Scenes and tours.

use super::fake::Fake;
use super::rig::Rig;
use crate::app::{Action, SessionCommand};
use crate::life::{Chances, Edit, Engine, Size, Work};
use crate::options::UniverseOptions;
use crate::options::{LaunchOptions, ViewOptions};
use crate::scene::opener;
use crate::scene::player::{Controls, TourPlayer};
use crate::scene::source::{Opened, Source};
use crate::scene::tour::Tour;
use crate::scene::{Scene, presets};
use crate::task::Executor;
use crate::tests::support::*;
use crate::viewer::Viewer;

const CANVAS: Size = Size::new(800, 450);

fn open(scene: &Scene) -> Opened {
    Source::from_scene(scene.clone(), &UniverseOptions::default())
        .unwrap()
        .open(gpu(), &Work::default())
        .done()
}

fn check_scenes(generations: impl Fn(Size) -> u64) {
    assert!(presets::all().len() >= 10);
    for preset in presets::all() {
        let scene = &preset.scene;
        assert!(
            scene.universe.seed.is_some() && !scene.about.is_empty() && !scene.tour.is_empty(),
            "{}",
            preset.key
        );
        assert_eq!(&Scene::parse(&scene.to_text().unwrap()).unwrap(), scene);
        let thumbnail = crate::formats::image::read_png(preset.thumbnail).unwrap();
        assert_eq!(thumbnail.size, Size::new(192, 108));
        let mut universe = open(scene).universe;
        universe.run(generations(scene.setup().unwrap().size));
        assert_eq!(
            universe.totals().done().population == 0,
            preset.key == "classroom",
            "{}",
            preset.key
        );
    }
}

#[test]
fn every_scene_parses_and_runs() {
    check_scenes(|size| if size.cells() < 100_000 { 1000 } else { 10 });
}

#[test]
#[ignore = "slow: scripts/test --slow"]
fn every_scene_is_alive_at_generation_1000() {
    check_scenes(|_| 1000);
}

#[test]
#[ignore = "slow: scripts/test --slow"]
fn the_weather_keeps_its_clouds_and_answers_to_either_slider() {
    let mut universe = open(presets::by_key("weather")).universe;
    universe.run(10_000);
    let mut counts =
        crate::render::TilePainter::new(gpu()).request_counts(&universe, 128).unwrap().done();
    counts.sort_unstable();
    assert!(counts[counts.len() * 9 / 10] > 8 * counts[counts.len() / 10], "{counts:?}");
    let (start, usual) = (universe.checkpoint().unwrap().0, universe.setup().chances);
    let mut population = |chances: Chances| {
        universe.restore(&start).unwrap();
        universe.set_laws(universe.setup().with_chances(chances)).unwrap();
        universe.run(1000);
        universe.totals().done().population as f64
    };
    let unnudged = population(usual);
    assert!(population(Chances { death: usual.death / 5.0, ..usual }) > 1.25 * unnudged);
    assert!(population(Chances { birth: usual.birth / 4.0, ..usual }) < 0.8 * unnudged);
}

#[test]
fn a_mistake_in_a_scene_names_its_line_and_key() {
    for (line, expected) in [
        ("deth = 0.1", "line 3, key deth: unknown field"),
        ("death = 7", "line 3, key death: \"7\" is not a chance"),
        ("rule = \"WireWorld\"", "line 3, key rule:"),
        ("onset = \"old\"", "line 3, key onset:"),
        ("onset = 5000", "line 3, key onset: onset (5000) must be below full"),
        ("shift = [1, 1]", "line 3, key shift:"),
        ("topology = \"sphere\"", "line 3, key topology: a sphere must be square"),
        ("density = 0.3", "line 3, key density: a density of 0.3 is ambiguous"),
        ("seed = ", "line 3, key seed:"),
        (
            "[[pattern]]\nname = \"Unicorn\"",
            "line 3, key [[pattern]]: the library has no pattern named \"Unicorn\"",
        ),
        ("[[tour]]\nzoom = \"near\"", "line 4, key zoom:"),
        ("[[tour]]\nscene = \"nowhere\"", "line 4, key scene: there is no preset"),
        ("[[tour]]\nscene = \"crystals\"\nonset = 130", "line 3, key [[tour]]: onset"),
        ("[[tour]]\nslider = \"volume\"", "line 4, key slider:"),
        ("afterglow = -1", "line 3, key afterglow:"),
        ("[[tour]]\n[[tour]]\nfull = 3", "line 4, key [[tour]]: onset"),
    ] {
        let error = Scene::parse(&format!("name = \"Mine\"\nsize = \"20x10\"\n{line}\n"))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(expected), "{line:?} gave {error:?}");
    }
}

#[test]
fn a_tour_hits_its_waypoints() {
    let scene = Scene::parse(
        "name = 'Tour'\nsize = 400\n\
         [[tour]]\ncaption = 'One'\nzoom = 90\ncentre = [100, 50]\nspeed = 10\nglide = 0\nhold = 1\n\
         [[tour]]\ncaption = 'Two'\nzoom = 9\ncentre = [300, 350]\nspeed = 2\ndeath = 0.5\nglide = 2\nhold = 1",
    )
    .unwrap();
    let universe = open(&scene).universe;
    let mut controls = Controls { is_running: true, speed: 60.0, chances: Chances::default() };
    let mut viewer = Viewer::new(&Executor::default(), universe.setup(), CANVAS);
    let mut player = TourPlayer::new(Tour::of(&scene), true, &viewer);
    player.enter(0, &mut viewer, &universe, &mut controls);
    let mut after = |seconds: f64| {
        for _ in 0..(seconds * 8.0) as u32 {
            viewer.advance(0.125, &universe).unwrap();
            if let Some(index) = player.advance(0.125, &viewer, &mut controls) {
                player.enter(index, &mut viewer, &universe, &mut controls);
            }
        }
        let camera = viewer.viewport().camera;
        (
            player.caption().to_owned(),
            camera.centre.to_array(),
            camera.pixels_per_cell,
            controls.speed,
            controls.chances.death,
        )
    };
    assert_eq!(after(0.5), ("One".into(), [100.0, 50.0], 5.0, 10.0, 0.0));
    let (_, centre, scale, speed, death) = after(1.5);
    assert!(
        (100.0..300.0).contains(&centre[0])
            && (10.0..25.0).contains(&scale)
            && (3.0..6.0).contains(&speed)
            && death == 0.25
    );
    assert_eq!(after(9.0), ("Two".into(), [300.0, 350.0], 50.0, 2.0, 0.5));
}

#[test]
fn the_reveal_closes_in_on_life_and_keeps_its_secret_until_then() {
    let mut universe = universe(classic(3000, 2000));
    let pentomino = crate::scene::library::find("R-pentomino").unwrap().pattern().unwrap();
    universe.change(&Edit::Paste { pattern: pentomino.into(), at: (2700, 300) });
    let mut controls = Controls { is_running: true, speed: 60.0, chances: Chances::default() };
    let mut viewer = Viewer::new(&Executor::default(), universe.setup(), CANVAS);
    let mut player = TourPlayer::new(Tour::reveal(), false, &viewer);
    player.enter(0, &mut viewer, &universe, &mut controls);
    viewer.finish_searching(&universe).done();
    let block =
        |viewer: &Viewer| viewer.view(universe.setup(), ViewOptions::default()).scheme.block;
    let mut blocks = vec![block(&viewer)];
    for index in 1..5 {
        let before = viewer.viewport().camera.pixels_per_cell;
        player.enter(index, &mut viewer, &universe, &mut controls);
        assert!(player.conceals() && !player.caption().contains("neighbours"));
        viewer.finish_searching(&universe).done();
        viewer.advance(10.0, &universe).unwrap();
        player.advance(10.0, &viewer, &mut controls);
        assert!(viewer.viewport().camera.pixels_per_cell > before);
        let visible = universe.setup().rect_of(viewer.visible());
        assert_eq!(universe.read(visible, false).done().live_cells().count(), 5);
        blocks.push(block(&viewer));
    }
    assert_eq!(blocks, [12, 5, 1, 1, 1]);
    assert!(!player.conceals() && player.stop().shows_lens());
}

fn gliding() -> Rig {
    let tour = "[[tour]]\ncaption = 'One'\n[[tour]]\ndeath = 0.5\nspeed = 2\nglide = 2";
    let scene = Scene::parse(&format!("name = 'T'\nsize = 40\n{tour}")).unwrap();
    let mut rig = Rig::showing(open(&scene), Fake::default());
    rig.run(Action::NextStep);
    rig.run(Action::NextStep);
    rig.until(|app| app.session.setup().chances.death > 0.01);
    rig
}

#[test]
fn a_slider_that_is_moved_during_a_glide_stays_where_it_was_put() {
    let (mut rig, chances) = (gliding(), Chances { death: 0.001, ..Chances::default() });
    rig.run(SessionCommand::SetChances(chances));
    rig.run(SessionCommand::SetSpeed(7.0));
    rig.until(|app| !app.session.is_view_moving());
    assert_eq!((rig.app.session.setup().chances, rig.app.session.playback.speed), (chances, 7.0));
}

#[test]
fn a_glide_does_not_spill_into_a_file_that_is_loaded_meanwhile() {
    let mut rig = gliding();
    rig.load_fixture("formats/plain.rle");
    (0..50).for_each(|_| rig.frame());
    assert_eq!(rig.app.session.setup().chances, Chances::default());
}

#[test]
fn a_bare_launch_runs_the_opening_scene_and_present_conceals_it() {
    for presents in [false, true] {
        let opened = opener::first_universe(gpu(), None, &Work::default()).done();
        let mut rig = Rig::showing(opened, Fake::default());
        rig.app.launch(
            LaunchOptions { present: Some(presents), ..Default::default() },
            ViewOptions::default(),
            Default::default(),
        );
        rig.until(|app| {
            app.session.timeline().generation() > 1
                && app.session.document().counts().population > Some(0)
        });
        assert_eq!(rig.app.session.document().title(), "Planet");
        assert_eq!((rig.app.session.is_on_stage, rig.app.session.conceals()), (presents, presents));
    }
}

#[test]
fn the_lens_zooms_in_by_points_and_not_by_pixels() {
    for (pixels_per_point, zooms) in [(1.0, false), (2.0, true)] {
        let mut rig = Rig::new(classic(64, 64), 0.3);
        rig.run(SessionCommand::SetCanvas { pixels: Size::new(1200, 1200), pixels_per_point });
        rig.run(Action::Lens);
        assert_eq!(rig.app.session.is_view_moving(), zooms);
    }
}
