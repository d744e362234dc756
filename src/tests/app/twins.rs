//! Twins: that each has the cells of the CPU reference, and that they come back wherever they are kept.

use proptest::prelude::*;

use super::fake::Fake;
use super::links::{browser, copy_link, visit};
use super::rig::{Rig, lively, opened_soup};
use super::tour_editing::saved_scene;
use super::user::User;
use crate::app::{Action, Purpose, SessionCommand};
use crate::gpu::GpuOptions;
use crate::life::{
    Cell, Chances, Climate, Engine, Grid, Patch, PerTwin, Setup, Size, Topology, Twin, Work,
};
use crate::options::{LaunchOptions, UniverseOptions, ViewOptions};
use crate::scene::Scene;
use crate::scene::link::Link;
use crate::scene::tour::Tour;
use crate::sim::layout::Layout;
use crate::tests::support::*;
use crate::ui::film::FilmedTour;
use crate::ui::offscreen::FilmCamera;

type State = (u64, Setup, Patch);

fn state_of(engine: &impl Engine) -> State {
    (engine.generation(), *engine.setup(), state(engine))
}

fn both(rig: &Rig) -> PerTwin<State> {
    rig.app.session.timeline().universes().map(|_, universe| state_of(universe))
}

fn differing(rig: &Rig) -> Option<u64> {
    rig.app.session.document().comparison.count
}

fn go_to(rig: &mut Rig, generation: u64) {
    rig.run(SessionCommand::GoToGeneration(generation));
    rig.assert_no_error();
}

/// Splits at generation 20, changes twin B there, and runs on to 50.
fn part(rig: &mut Rig) {
    go_to(rig, 20);
    rig.run(Action::Twins);
    rig.run(SessionCommand::SetChances(Chances { onset: 3, ..lively().chances }));
    rig.run(SessionCommand::Toggle((7, 8)));
    go_to(rig, 50);
}

#[derive(Clone, Debug)]
enum Move {
    Run(u64),
    Choose(Twin),
    Flip(Cell),
    Slide(Chances),
    Rejoin(Topology),
    Climate(Climate),
}

fn moves() -> impl Strategy<Value = Move> {
    prop_oneof![
        4 => (1..40u64).prop_map(Move::Run),
        2 => prop::sample::select(&Twin::BOTH[..]).prop_map(Move::Choose),
        2 => (0..50i64, 0..30i64).prop_map(Move::Flip),
        // Classic Life takes deep passes, beside a twin that takes one generation at a time.
        2 => prop::sample::select(vec![Chances::default(), lively().chances, Chances { birth: 0.02, ..lively().chances }]).prop_map(Move::Slide),
        1 => prop::sample::select(vec![Topology::TORUS, Topology::KLEIN]).prop_map(Move::Rejoin),
        1 => prop::sample::select(vec![Climate::default(), Climate::gradient()]).prop_map(Move::Climate),
    ]
}

fn with_laws(grid: &Grid, setup: Setup) -> Grid {
    let mut changed = Grid::with_setup(setup, grid.generation()).unwrap();
    changed.set_climate(&grid.climate()).unwrap();
    changed.add(&state(grid)).done();
    changed
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn each_twin_follows_the_reference_and_both_are_rewound(moves in prop::collection::vec(moves(), 4..14), has_charts: bool) {
        let mut rig = Rig::new(lively(), 0.3);
        rig.app.session.watching.charts = has_charts;
        go_to(&mut rig, 9);
        rig.run(Action::Difference);
        let mut grids = [(); 2].map(|()| soup_grid(lively(), 0.3));
        grids.iter_mut().for_each(|grid| grid.run(9));
        let (mut chosen, mut seen) = (Twin::B, std::collections::BTreeMap::new());
        for next in moves {
            let grid = &mut grids[chosen as usize];
            let setup = *grid.setup();
            match next {
                Move::Run(generations) => {
                    grids.iter_mut().for_each(|grid| grid.run(generations));
                    go_to(&mut rig, grids[0].generation());
                }
                Move::Choose(twin) => {
                    chosen = twin;
                    rig.run(SessionCommand::ChooseTwin(twin));
                }
                Move::Flip(cell) => {
                    let (x, y) = (cell.0 as u32, cell.1 as u32);
                    if grid.is_alive(x, y) { grid.kill(x, y) } else { grid.set_alive(x, y) }
                    rig.run(SessionCommand::Toggle(cell));
                }
                Move::Slide(chances) => {
                    *grid = with_laws(grid, Setup { chances, ..setup });
                    rig.run(SessionCommand::SetChances(chances));
                }
                Move::Rejoin(topology) => {
                    *grid = with_laws(grid, Setup { topology, ..setup });
                    rig.run(SessionCommand::Reshape(*grid.setup()));
                }
                Move::Climate(climate) => {
                    grid.set_climate(&climate).unwrap();
                    rig.run(SessionCommand::SetClimate(climate));
                }
            }
            let expected = PerTwin { a: state_of(&grids[0]), b: Some(state_of(&grids[1])) };
            prop_assert!(both(&rig) == expected);
            let differs = |&(x, y): &(u32, u32)| grids[0].is_alive(x, y) != grids[1].is_alive(x, y);
            let cells = Vec::from_iter(setup.size.rect().positions().filter(differs));
            let picture = rig.app.session.document().comparison.picture.as_ref().unwrap();
            prop_assert_eq!(differing(&rig), Some(cells.len() as u64));
            prop_assert_eq!(Vec::from_iter(state(picture).live_cells()), cells);
            seen.insert(grids[0].generation(), expected);
        }
        for (&generation, expected) in seen.iter().rev() {
            go_to(&mut rig, 3);
            prop_assert!(!rig.app.session.has_twins());
            go_to(&mut rig, generation);
            prop_assert!(both(&rig) == *expected);
        }
    }
}

#[test]
fn twins_that_are_left_alone_never_differ() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(Action::Difference);
    go_to(&mut rig, 700);
    rig.run(Action::Fill);
    go_to(&mut rig, 100);
    let differences = &rig.app.session.timeline().charts().b.unwrap().differences;
    assert!(
        rig.population() > 0
            && differences.len() > 1
            && differences.iter().all(|&(_, cells)| cells == 0)
    );
}

#[test]
fn twins_stay_level_when_a_pass_takes_several_frames() {
    let setup = Setup { ages: false, ..classic(4096, 2048) };
    let mut rig = Rig::new(setup, 0.3);
    rig.run(Action::Twins);
    rig.run(SessionCommand::SetChances(Chances { birth: 1e-3, ..Chances::default() }));
    // At this speed a frame is short, and the first guess of the adapter's rate leaves no time for a pass.
    rig.run(SessionCommand::SetSpeed(60.0));
    rig.app.send(Action::GoStop);
    let mut has_paused_in_a_pass = false;
    while rig.app.session.timeline().generation() < 3 {
        rig.frame();
        let twins = rig.app.session.timeline().universes().both().unwrap();
        assert_eq!(twins[0].generation(), twins[1].generation());
        has_paused_in_a_pass |= twins[1].is_mid_pass();
    }
    let mut alone = soup_universe(setup, 0.3);
    alone.run(rig.app.session.timeline().generation());
    assert!(both(&rig).a == state_of(&alone));
    assert!(has_paused_in_a_pass || !gpu().is_software());
}

#[test]
fn either_twin_is_kept_and_undo_brings_the_other_back() {
    for (action, kept) in
        [(Action::KeepA, Twin::A), (Action::KeepB, Twin::B), (Action::Twins, Twin::B)]
    {
        let mut rig = Rig::new(lively(), 0.3);
        part(&mut rig);
        let twins = both(&rig);
        rig.run(action);
        assert!(both(&rig) == PerTwin::single(twins.get(kept).clone()));
        assert_eq!(saved_scene(&mut rig).setup().unwrap().chances, twins.get(kept).1.chances);
        go_to(&mut rig, 80);
        rig.run(Action::Undo);
        assert!(both(&rig) == twins);
        rig.run(Action::Reset);
        assert_eq!((both(&rig).a.0, differing(&rig)), (20, Some(1)));
        (0..2).for_each(|_| rig.run(Action::Undo));
        assert!(!rig.app.session.has_twins());
    }
}

#[test]
fn a_twin_that_does_not_fit_changes_nothing() {
    let setup = classic(512, 512);
    let bytes = Layout::new(&setup, real_limits()).unwrap().bytes();
    let gpu =
        private_gpu(GpuOptions { memory_bytes: Some(bytes * 5 / 2), ..GpuOptions::default() });
    let mut rig = Rig::showing(opened_soup(&gpu, setup, 0.3), Fake::default());
    go_to(&mut rig, 8);
    go_to(&mut rig, 5);
    let before = both(&rig);
    rig.run(Action::Twins);
    assert!(
        rig.notice().contains("annot make a twin") && rig.notice().contains("GPU memory"),
        "{}",
        rig.notice()
    );
    assert!(
        both(&rig) == before
            && rig.app.session.timeline().range() == (0..=8)
            && !rig.app.session.documents.can_undo()
    );
}

#[test]
fn one_twin_takes_a_rule_with_more_states_and_both_take_a_size() {
    let mut rig = Rig::new(lively(), 0.3);
    part(&mut rig);
    let before = both(&rig);
    rig.run(SessionCommand::Reshape(Setup { rule: star_wars(), ..lively() }));
    assert!(both(&rig).a == before.a && differing(&rig).is_some());
    rig.run(SessionCommand::Reshape(Setup { size: Size::new(70, 40), ..rig.app.session.setup() }));
    let laws =
        both(&rig).map(|_, (_, setup, _)| (setup.size, setup.rule.states, setup.chances.onset));
    assert_eq!(laws, PerTwin { a: (Size::new(70, 40), 2, 1), b: Some((Size::new(70, 40), 4, 3)) });
    (0..2).for_each(|_| rig.run(Action::Undo));
    assert!(both(&rig) == before);
}

#[test]
fn unbounded_twins_grow_apart() {
    let mut rig = visit("rle=bo$3bo$2o2b3o!&twin-flip=0,0&difference&paused&generations=900");
    rig.assert_no_error();
    let mut alone = visit("rle=bo$3bo$2o2b3o!&paused&generations=900");
    alone.settle();
    let [a, b] = rig.app.session.timeline().universes().both().unwrap().map(life);
    assert!(a == life(alone.app.session.universe()));
    let alone_in = |own: &std::collections::BTreeMap<Cell, _>,
                    other: &std::collections::BTreeMap<Cell, _>| {
        own.keys().filter(|cell| !other.contains_key(cell)).count() as u64
    };
    assert_eq!(differing(&rig), Some(alone_in(&a, &b) + alone_in(&b, &a)));
    rig.run(Action::KeepB);
    assert!(life(rig.app.session.universe()) == b);
}

#[test]
fn a_link_holds_twins_with_their_history() {
    let mut rig = visit("size=50x30&seed=5&death=0.3&onset=1&full=6&birth=0.01&paused");
    part(&mut rig);
    rig.run(Action::Difference);
    let link = copy_link(&mut rig);
    assert!(
        link.contains("twin-at=20&twin-flip=7,8&twin-onset=3") && !rig.notice().contains("Twin B"),
        "{link}"
    );
    let visitor = visit(&link);
    assert!(
        both(&visitor) == both(&rig)
            && visitor.app.session.shows_difference()
            && !visitor.app.session.document().is_unsaved()
    );

    rig.run(SessionCommand::Reshape(Setup {
        topology: Topology::KLEIN,
        ..rig.app.session.setup()
    }));
    let link = copy_link(&mut rig);
    assert!(rig.notice().contains("not its own history"));
    assert_eq!(both(&visit(&link)).map(|_, state| state.1), both(&rig).map(|_, state| state.1));

    let mut rig = Rig::showing(opened_soup(gpu(), lively(), 0.3), browser());
    let link = Link::parse("twin-flip=50,0").unwrap();
    rig.app.launch(link.launch, link.view, link.twins);
    rig.settle();
    assert!(rig.notice().contains("no cell (50, 0)") && !rig.app.session.has_twins());
}

#[test]
fn a_snapshot_a_scene_and_a_recovery_hold_both_twins() {
    let mut rig = Rig::new(lively(), 0.3);
    part(&mut rig);
    let twins = both(&rig);
    rig.rest();
    let mut rig = rig.restarted(LaunchOptions::default());
    rig.answer("Recover");
    assert!(both(&rig) == twins);
    rig.use_file(Purpose::Save, "b.rle");
    assert!(rig.notice().contains("only twin B"), "{}", rig.notice());
    rig.use_file(Purpose::Save, "both.senesce");
    assert!(!rig.app.session.document().is_unsaved());
    go_to(&mut rig, 60);
    rig.use_file(Purpose::Load, "both.senesce");
    assert!(both(&rig) == twins && !rig.app.session.document().is_unsaved());

    let mut rig = Rig::new(lively(), 0.3);
    part(&mut rig);
    rig.use_file(Purpose::Scene, "both.toml");
    assert!(!rig.app.session.document().is_unsaved());
    rig.use_file(Purpose::Load, "both.toml");
    go_to(&mut rig, 50);
    assert!(both(&rig) == twins);
}

#[test]
fn the_fixtures_with_twins_open_whole() {
    let mut rig = Rig::new(classic(20, 20), 0.0);
    let mut found = Vec::new();
    for name in ["scenes/twins.toml", "snapshots/twins.senesce"] {
        rig.load_fixture(name);
        go_to(&mut rig, 300);
        found.push((
            both(&rig).map(|_, state| (state.1.chances.onset, state.2.live_cells().count())),
            differing(&rig),
        ));
    }
    assert_eq!(found, [(PerTwin { a: (40, 266), b: Some((20, 393)) }, Some(557)); 2]);
}

#[test]
fn twin_bs_edits_outlast_a_resize_in_a_step_and_on_screen() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.add_step("");
    rig.run(Action::Twins);
    rig.place("Glider", (30, 10));
    let shown = both(&rig);
    rig.add_step("");
    let size = rig.app.session.setup().size;
    let larger = Setup { size: Size::new(size.width + 8, size.height), ..rig.app.session.setup() };
    rig.run(SessionCommand::Reshape(larger));
    assert_eq!(rig.app.session.setup().size, larger.size);

    rig.run(SessionCommand::GoToStep(0));
    assert!(rig.question().contains("drops twin B"));
    rig.answer("Cancel");
    rig.run(SessionCommand::GoToStep(1));
    rig.assert_no_error();
    assert!(both(&rig) == shown);
}

#[test]
fn giving_up_later_edits_for_a_step_does_not_give_up_twin_b() {
    let mut rig = Rig::new(lively(), 0.3);
    go_to(&mut rig, 8);
    rig.add_step("");
    go_to(&mut rig, 2);
    rig.run(Action::Twins);
    rig.place("Glider", (30, 10));
    go_to(&mut rig, 6);
    rig.place("Block", (10, 10));
    go_to(&mut rig, 4);
    let shown = both(&rig);

    rig.run(SessionCommand::GoToStep(0));
    assert!(rig.question().contains("discards the later edits"));
    rig.answer("Discard them");
    assert!(rig.question().contains("drops twin B"));
    rig.answer("Cancel");
    assert!(both(&rig) == shown);
}

#[test]
fn steps_hold_twins_in_the_window_and_in_a_film() {
    let mut rig = Rig::new(lively(), 0.3);
    let mut shown = Vec::new();
    let mut add = |rig: &mut Rig| {
        shown.push(both(rig));
        rig.add_step("");
    };
    go_to(&mut rig, 10);
    add(&mut rig);
    part(&mut rig);
    add(&mut rig);
    // No options say this, so the step has to hold twin B itself.
    rig.place("Glider", (30, 10));
    rig.run(Action::Difference);
    add(&mut rig);
    let scene = saved_scene(&mut rig);
    assert_eq!((scene.tour[1].twins.at, scene.tour[2].twins.snapshot.is_some()), (Some(20), true));

    let mut reader = Rig::with_scene(&scene, UniverseOptions::default());
    for rig in [&mut reader, &mut rig] {
        for index in [1, 0, 2, 1, 2, 0] {
            rig.run(SessionCommand::GoToStep(index));
            while rig.app.modal.question().is_some() {
                rig.answer("Discard them");
            }
            rig.assert_no_error();
            assert!(both(rig) == shown[index], "step {index}");
            assert_eq!(rig.app.session.shows_difference(), index == 2);
        }
    }

    let (work, plain) = (Work::default(), ViewOptions::default());
    let mut universe = scene.clone().universe_at(None, None, gpu(), &work).done();
    let mut film = FilmedTour::new(
        FilmCamera::new(gpu(), None),
        Tour::of(&scene),
        &universe,
        Size::new(320, 180),
        plain,
        plain,
    );
    film.start(&mut universe, &work).done();
    for expected in &shown {
        film.shoot(&universe, 0.0).done();
        assert!(PerTwin { a: state_of(&universe), b: film.twin().map(state_of) } == *expected);
        film.advance(&mut universe, 7.0, None, &work).done();
    }
}

#[test]
fn twins_run_on_through_steps_that_ask_for_the_same() {
    let steps = "[[tour]]\ntwin-death = 1\n[[tour]]\ntwin-death = 1\ndifference = true\n[[tour]]";
    let scene = Scene::parse(&format!(
        "name = 'S'\nsize = 40\ndensity = 30\nonset = 1\nfull = 3\npaused = true\n{steps}"
    ))
    .unwrap();
    let mut rig = Rig::with_scene(&scene, UniverseOptions::default());
    rig.run(Action::NextStep);
    go_to(&mut rig, 30);
    let twins = both(&rig);
    rig.run(Action::NextStep);
    assert!(both(&rig) == twins && differing(&rig) > Some(0));
    rig.run(Action::NextStep);
    assert!(both(&rig) == PerTwin::single(twins.a) && !rig.app.session.document().is_unsaved());
    let refused =
        Scene::parse("name = 'S'\nsize = 40\n[[tour]]\ntwin-topology = 'unbounded'").unwrap_err();
    assert!(refused.to_string().contains("line 3"), "{refused}");
}

#[test]
fn a_click_chooses_a_twin_and_the_next_flips_its_cell() {
    let mut user = User::with(classic(40, 40), 0.0);
    user.click("Charts");
    user.click("Twins");
    let room = user.node("The universe").rect();
    let in_a = room.lerp_inside(egui::vec2(0.25, 0.25));
    let live = |user: &User| {
        user.app().session.timeline().universes().map(|_, universe| life(universe).len())
    };
    user.drag_points(egui::PointerButton::Primary, in_a, in_a);
    assert_eq!(
        (user.app().session.timeline().chosen(), live(&user)),
        (Twin::A, PerTwin { a: 0, b: Some(0) })
    );
    user.drag_points(egui::PointerButton::Primary, in_a, in_a);
    assert_eq!(live(&user), PerTwin { a: 1, b: Some(0) });

    user.press(Action::Step);
    user.until(|app| !app.session.is_counting());
    let folder = tempfile::tempdir().unwrap();
    user.click("Picture");
    user.enter("Path", folder.path().join("charts.svg").to_str().unwrap());
    let svg = std::fs::read_to_string(folder.path().join("charts.svg")).unwrap();
    assert!(
        ["Twin B", "Cells in which the twins differ", "40 × 40"]
            .iter()
            .all(|text| svg.contains(text))
    );
}
