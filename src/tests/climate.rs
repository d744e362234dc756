//! Climates: their maps, their rates, and that every kernel follows them exactly.

use std::sync::Arc;

use image::{GrayImage, Luma, LumaA};
use proptest::prelude::*;

use super::support::*;
use crate::formats::OutputFormat;
use crate::formats::snapshot::Extras;
use crate::life::chances::share_at;
use crate::life::climate::{Dab, Depths, Ground, MAX_DABS};
use crate::life::random::Key;
use crate::life::{Chances, Climate, ClimateMap, Edit, Engine, Grid, Setup, Size, Soup, Topology};
use crate::options::{Options, UniverseOptions};
use crate::scene::Scene;
use crate::scene::link::{Link, Recipe};
use crate::scene::source::Source;
use crate::sim::Ensemble;

const CHANCES: Chances = Chances { death: 0.3, onset: 1, full: 4, birth: 0.2 };

fn picture(width: u32, depths: Vec<[u8; 2]>) -> Climate {
    let height = depths.len() as u32 / width;
    Ground::Picture(Arc::new(Depths::from_fn(width, height, |x, y| {
        LumaA(depths[(y * width + x) as usize])
    })))
    .into()
}

fn map_of(climate: &Climate, setup: Setup) -> Arc<ClimateMap> {
    ClimateMap::of(climate, &setup, None).unwrap().unwrap()
}

fn climates() -> impl Strategy<Value = Climate> {
    let depths = prop::collection::vec(prop_oneof![[0..80u8, 0..80u8], any::<[u8; 2]>()], 300);
    let ground = prop_oneof![
        4 => (1..300u32, depths).prop_map(|(width, depths)| picture(width, depths)),
        1 => Just(Climate::continents()),
        1 => Just(Climate::gradient()),
        1 => "[a-z0-9]{1,3}|007|true|1e3|1,2|\"é\"\n#".prop_map(|words| Climate::text(&words).unwrap()),
        1 => Just(Climate::default()),
    ];
    let dab =
        (any::<bool>(), [0..10_001u16, 0..10_001u16], [0..10_001u16, 0..10_001u16], 0..2000u16);
    let dab = dab.prop_map(|(is_fertile, from, to, radius)| Dab { is_fertile, from, to, radius });
    (ground, prop::collection::vec(dab, 0..3))
        .prop_map(|(ground, dabs)| dabs.into_iter().fold(ground, |climate, dab| climate.with(dab)))
}

/// Sets the climate, sows by it, and runs.
fn live_under(engine: &mut impl Engine, climate: &Climate) {
    let setup = *engine.setup();
    engine.change(&Edit::Climate(climate.clone()));
    engine.change(&Edit::fill(
        setup.arena(),
        Soup { key: Key::for_edit(setup.seed, 0), density: 0.4, landscape: true },
    ));
    engine.run(7);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_gpu_equals_the_reference_under_any_climate_and_layout(
        (size, topology) in shapes(),
        climate in climates(),
        death in prop::sample::select(vec![0.05, 0.6]),
        birth in prop::sample::select(vec![0.02, 0.3, 1.0]),
        limits in cramped_limits(),
        shape in prop::sample::select(vec![crate::gpu::KernelShape::Software, crate::gpu::KernelShape::Hardware]),
    ) {
        let setup = Setup { topology, chances: Chances { death, birth, ..CHANCES }, seed: 4, ..Setup::classic(size) };
        let mut grid = Grid::with_setup(setup, 0).unwrap();
        let mut universe = upload(gpu_for_many_cases(shape), &grid, limits);
        live_under(&mut grid, &climate);
        live_under(&mut universe, &climate);
        assert_same(&grid, &universe);
    }

    #[test]
    fn any_climate_survives_a_snapshot_a_scene_and_a_link(climate in climates()) {
        let mut grid = Grid::with_setup(Setup { chances: CHANCES, ..classic(60, 20) }, 0).unwrap();
        live_under(&mut grid, &climate);
        let mut resumed = load(&written(OutputFormat::Snapshot, &grid, &Extras::default())).unwrap();
        grid.run(3);
        resumed.run(3);
        prop_assert!(resumed == grid);

        let options = UniverseOptions::capture(grid.setup()).with_climate(climate.clone());
        let scene = Scene { universe: options.clone(), ..Scene::default() };
        let scene = Scene::parse(&scene.to_text().unwrap()).unwrap();
        prop_assert_eq!(&Source::from_scene(scene, &UniverseOptions::default()).unwrap().plan.climate, &climate);
        let link = Link { recipe: Recipe { options, ..Recipe::default() }, ..Link::default() };
        prop_assert_eq!(Link::parse(&link.query()).unwrap().recipe.source().unwrap().unwrap().plan.climate, climate);
    }
}

#[test]
fn the_lens_and_an_ensemble_follow_the_climate() {
    let setup = Setup { chances: CHANCES, ..classic(200, 40) };
    let (mut grid, mut universe) = (Grid::with_setup(setup, 0).unwrap(), universe(setup));
    live_under(&mut grid, &Climate::gradient());
    live_under(&mut universe, &Climate::gradient());
    let mut outlooks = Vec::new();
    grid.foresee(|_, outlook| outlooks.push(outlook));
    assert!(universe.request_outlooks(setup.size.rect()).done() == outlooks);

    let mut ensemble = Ensemble::new(gpu(), &[setup; 2], 7).done();
    (0..2).for_each(|member| ensemble.set_member(member, &universe));
    ensemble.step(5, false).done();
    grid.run(5);
    assert_same(&grid, &ensemble.member(1, setup).done());
}

#[test]
fn full_shares_everywhere_give_the_history_of_no_climate() {
    assert_eq!(Ground::of_picture(&GrayImage::from_pixel(3000, 2, Luma([255]))), Ground::Even);
    let setup = Setup { chances: CHANCES, ..classic(300, 30) };
    let (mut plain, mut under_a_map) = both_engines(setup, 0.3);
    under_a_map.change(&Edit::Climate(picture(3, vec![[0; 2]; 6])));
    plain.run(9);
    under_a_map.run(9);
    assert_same(&plain, &under_a_map);
}

#[test]
fn each_place_has_its_share_of_the_births_and_the_deaths() {
    assert!((share_at(64) - 0.1).abs() < 1e-6 && (share_at(192) - 1e-3).abs() < 1e-6);
    let depths = [0, 7, 64, 100, 150];
    let climate = picture(5, depths.map(|depth| [depth; 2]).into());
    for (density, chances) in [
        (0.0, Chances { death: 0.0, ..CHANCES }),
        (1.0, Chances { birth: 0.0, onset: 0, full: 1, ..CHANCES }),
    ] {
        let setup = Setup { rule: "B/S012345678".parse().unwrap(), chances, ..classic(1000, 1000) };
        let mut universe = soup_universe(setup, density);
        universe.change(&Edit::Climate(climate.clone()));
        universe.run(1);
        for (place, depth) in (0..).zip(depths) {
            let alive = universe
                .request_totals(crate::life::Rect::new(200 * place, 0, 200, 1000), false)
                .done()
                .population;
            let changed = (alive as f64 - density * 200_000.0).abs();
            let expected = 200_000.0 * (chances.birth + chances.death) * share_at(depth);
            assert!(
                (changed - expected).abs() < 4.0 * expected.sqrt(),
                "{changed}, not {expected}, at depth {depth}"
            );
        }
    }
}

#[test]
fn continents_carry_on_across_every_join() {
    let joined = [
        Topology::TORUS,
        Topology::Torus { shift_x: 300, shift_y: 0 },
        Topology::KLEIN,
        Topology::CrossSurface,
        Topology::Sphere,
    ];
    for topology in joined {
        let size = Size::new(1024, 1024);
        let map =
            map_of(&Climate::continents(), Setup { topology, seed: 2, ..Setup::classic(size) });
        let depth = |x: i64, y: i64| {
            topology.source(size, x, y).map(|(x, y)| map.depths_at(x, y)[0]).unwrap()
        };
        let jump = |line: i64| {
            let jumps = (0..1024).map(|at| {
                u32::from(depth(at, line).abs_diff(depth(at, line - 1)))
                    + u32::from(depth(line, at).abs_diff(depth(line - 1, at)))
            });
            jumps.sum::<u32>()
        };
        let steepest_inside = (1..1024).step_by(16).map(jump).max().unwrap();
        assert!(
            jump(0) <= steepest_inside * 3 / 2,
            "{topology:?}: {} beside {steepest_inside}",
            jump(0)
        );
    }
}

#[test]
fn a_new_seed_or_size_gives_the_map_that_it_would_have_from_the_start() {
    let setup = Setup { chances: CHANCES, ..classic(90, 50) };
    let mut universe = universe(setup);
    universe.set_climate(&Climate::continents()).unwrap();
    let reseeded = Setup { seed: 9, ..setup };
    universe.set_laws(reseeded).unwrap();
    assert_eq!(universe.climate_map(), Some(&map_of(&Climate::continents(), reseeded)));
    assert_ne!(universe.climate_map(), Some(&map_of(&Climate::continents(), setup)));
    let wider = Setup { size: Size::new(200, 50), ..reseeded };
    let resized = universe.resized(wider, (0, 0), &Default::default()).done();
    assert_eq!(resized.climate_map(), Some(&map_of(&Climate::continents(), wider)));
}

#[test]
fn painting_goes_on_unchanged_past_the_limit_on_dabs() {
    let setup = classic(64, 48);
    let dab = |index: usize| {
        let cell = ((index * 7 % 64) as i64, (index * 5 % 48) as i64);
        Dab::between(cell, (cell.0 + 2, cell.1), 3, index.is_multiple_of(2), setup.size)
    };
    let full = (0..MAX_DABS).map(dab).fold(Climate::gradient(), |climate, dab| climate.with(dab));
    let flattened = map_of(&full, setup).climate_with(dab(MAX_DABS));
    assert_eq!(flattened.dabs.len(), 1);
    assert!(map_of(&flattened, setup).depths == map_of(&full.with(dab(MAX_DABS)), setup).depths);
}

#[test]
fn a_climate_brings_its_chances_only_where_none_are_given() {
    let chances = |query: &str| {
        Link::parse(query).unwrap().recipe.source().unwrap().unwrap().plan.setup.chances
    };
    let usual = Ground::Continents.usual_chances();
    assert_eq!(chances("climate=continents"), usual);
    assert_eq!(chances("climate=continents&birth=0.5"), Chances { birth: 0.5, ..usual });
    assert_eq!(chances("climate=continents&no-ages").death, 0.0);
    assert_eq!(chances("climate=continents&onset=400").full, 1000);
    assert_eq!(chances("climate=none"), Chances::default());
    assert_eq!(chances("preset=weather&climate=continents").birth, 8e-5);
}

#[test]
fn a_bad_climate_is_refused_by_name() {
    for (query, cause) in [
        ("climate=continents&topology=unbounded", "finite universe"),
        ("climate=continents&climate-text=a", "together"),
        ("climate=photo.jpg", "no picture can be fetched"),
        ("climate=map:AAAA", "damaged"),
        ("climate-text=+", "some words"),
        ("climate-text=生", "U+751F"),
        ("climate-strokes=f1,2,3", "a stroke such as"),
    ] {
        let error =
            Link::parse(query).and_then(|link| link.recipe.source()).err().unwrap().to_string();
        assert!(error.contains(cause), "{query}: {error}");
    }
    assert!(UniverseOptions::default().set("climate-text", &"a".repeat(121)).is_err());
}

/// Snapshots, scenes and links hold only a climate's name. If a value here changes, old runs no longer resume.
#[test]
fn the_maps_and_their_draws_are_frozen() {
    let setup = Setup { chances: CHANCES, seed: 11, ..classic(500, 200) };
    let dab = Dab::between((20, 20), (300, 90), 40, false, setup.size);
    let climates = [
        Climate::continents(),
        Climate::gradient().with(dab),
        Climate::text("Life goes on").unwrap(),
    ];
    let checksums = climates.map(|climate| {
        let mut grid = Grid::with_setup(setup, 0).unwrap();
        live_under(&mut grid, &climate);
        let mut crc = flate2::Crc::new();
        crc.update(&grid.climate_map().unwrap().depths);
        crc.update(grid.to_string().as_bytes());
        crc.sum()
    });
    assert_eq!(checksums, [2_153_234_460, 3_793_772_970, 3_903_835_263]);
}

#[test]
#[ignore = "slow: scripts/test --slow"]
fn the_opening_scene_keeps_its_continents() {
    let source =
        Source::from_scene(crate::scene::presets::opener().clone(), &UniverseOptions::default());
    let mut universe = source.unwrap().open(gpu(), &Default::default()).done().universe;
    universe.run(6000);
    let Size { width, height } = universe.setup().size;
    let parts = Size::new(4, 4).rect().positions().map(|(x, y)| {
        let part = crate::life::Rect::new(x * width / 4, y * height / 4, width / 4, height / 4);
        universe.request_totals(part, false).done().population as f64
    });
    let parts = Vec::from_iter(parts);
    let mean = parts.iter().sum::<f64>() / 16.0;
    let deviation = (parts.iter().map(|part| (part - mean).powi(2)).sum::<f64>() / 16.0).sqrt();
    assert!(deviation > mean / 2.0, "{deviation} beside {mean}");
}
