//! Scenes and tours.

use super::support::*;
use crate::app::director::Director;
use crate::app::options::Overrides;
use crate::app::plan::Plan;
use crate::app::scene::{Scene, presets};
use crate::app::session::Opened;
use crate::app::tour::{Cue, Tour};
use crate::life::{Chances, Edit, Engine, Size};
use crate::sim::Universe;
use crate::view::Look;

const CANVAS: Size = Size::new(800, 450);

fn open(scene: &Scene) -> Universe {
    Opened::from_plan(gpu(), Plan::from_scene(scene.clone(), &Overrides::default()).unwrap(), None)
        .unwrap()
        .universe
}

fn check_scenes(generations: impl Fn(Size) -> u64) {
    assert!(presets::all().len() >= 10);
    for preset in presets::all() {
        let scene = &preset.scene;
        assert!(
            scene.seed.is_some() && !scene.about.is_empty() && !scene.tour.is_empty(),
            "{}",
            preset.key
        );
        assert_eq!(&Scene::parse(&toml::to_string(scene).unwrap()).unwrap(), scene);
        let mut universe = open(scene);
        universe.advance(generations(scene.size.0)).unwrap();
        assert_eq!(
            universe.census().unwrap().population == 0,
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
fn a_mistake_in_a_scene_names_its_line_and_key() {
    for (line, expected) in [
        ("deth = 0.1", "line 3, key deth: unknown field"),
        ("death = 7", "line 3, key death: \"7\" is not a chance"),
        ("rule = \"B2-a/S12\"", "line 3, key rule:"),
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
    let universe = open(&scene);
    let mut cue = Cue { speed: 60.0, chances: Chances::default() };
    let mut director = Director::new(scene.size.0, CANVAS, Look::default());
    director.start_tour(Tour::of(Some(&scene)), true, &universe, cue).unwrap();
    let mut after = |seconds: f64| {
        for _ in 0..(seconds * 8.0) as u32 {
            cue = director.advance(0.125, &universe, cue).unwrap().unwrap_or(cue);
        }
        let camera = director.viewport().camera;
        (
            director.stop().unwrap().caption.clone(),
            camera.centre,
            camera.pixels_per_cell,
            cue.speed,
            cue.chances.death,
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
    let pentomino = crate::app::library::find("R-pentomino").unwrap().pattern().unwrap();
    universe.apply(&Edit::Paste { pattern: pentomino.into(), at: (2700, 300) }).unwrap();
    let cue = Cue { speed: 60.0, chances: Chances::default() };
    let mut director = Director::new(universe.setup().size, CANVAS, Look::default());
    director.start_tour(Tour::reveal(), false, &universe, cue).unwrap();
    let mut blocks = vec![director.scheme(true).block];
    for index in 1..4 {
        let before = director.viewport().camera.pixels_per_cell;
        director.go_to_stop(index, &universe, cue).unwrap();
        assert!(director.conceals() && !director.caption().unwrap().contains("neighbours"));
        director.advance(10.0, &universe, cue).unwrap();
        assert!(director.viewport().camera.pixels_per_cell > before);
        let visible = director.viewport().visible(universe.setup().size);
        assert_eq!(universe.read(visible, false).unwrap().live_cells().count(), 5);
        blocks.push(director.scheme(true).block);
    }
    assert_eq!(blocks, [43, 5, 1, 1]);
    assert!(!director.conceals() && director.stop().unwrap().lens);
}
