//! The window on an unbounded plane, where growth has to go unnoticed.

use super::fake::Fake;
use super::rig::{Rig, opened_soup};
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::gpu::quirks::Quirks;
use crate::gpu::{Gpu, GpuOptions};
use crate::life::ending::Ending;
use crate::life::{Chances, Engine, Setup, Size, Topology, Zone};
use crate::tests::support::*;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn rig_on(gpu: &Gpu, text: &str) -> Rig {
    let mut rig = Rig::showing(opened_soup(gpu, classic(8, 8), 0.0), Fake::default());
    rig.fake.write("pattern.rle", text);
    rig.use_file(Purpose::Load, "pattern.rle");
    rig
}

fn alive(rig: &Rig) -> Vec<(i64, i64)> {
    life(rig.app.session.universe()).into_keys().collect()
}

#[test]
fn history_the_camera_and_the_selection_carry_on_across_arenas() {
    let late = private_gpu(with_quirks(Quirks { lateness: 2, ..Quirks::default() }));
    let mut rig = rig_on(&late, GLIDER);
    let selection = Zone::spanning([[-5, 5], [-5, 5]]);
    rig.run(SessionCommand::Select(Some(selection)));
    let (viewport, first_arena) =
        (rig.app.session.viewer.viewport(), rig.app.session.setup().arena());
    let mut unbroken = universe(unbounded("B3/S23"));
    unbroken.change(&paste("Glider", (0, 0)));
    let mut seen = Vec::new();
    for (generation, cell) in [(40, (-2500, 3)), (2500, (-40, 900))] {
        rig.run(SessionCommand::GoToGeneration(generation));
        unbroken.run(generation - unbroken.generation());
        rig.place("Block", cell);
        unbroken.change(&paste("Block", (cell.0 - 1, cell.1 - 1)));
        assert!(life(rig.app.session.universe()) == life(&unbroken));
        seen.push((generation, life(&unbroken)));
    }
    assert!(!first_arena.contains(rig.app.session.setup().arena()));
    assert_eq!(
        (rig.app.session.viewer.viewport(), rig.app.session.editor.selection),
        (viewport, Some(selection))
    );
    for (generation, cells) in [&seen[0], &seen[1], &seen[0]] {
        rig.run(SessionCommand::GoToGeneration(*generation));
        assert!(life(rig.app.session.universe()) == *cells, "generation {generation}");
    }
    rig.run(Action::Undo);
    rig.run(Action::Undo);
    assert_eq!((alive(&rig).len(), rig.app.session.timeline().generation()), (5, 40));
    rig.assert_no_error();
}

#[test]
fn a_glider_is_followed_and_called_a_spaceship() {
    let mut rig = rig_on(gpu(), GLIDER);
    rig.run(Action::Follow);
    rig.run_and_glide(SessionCommand::GoToGeneration(6000));
    assert!(rig.app.session.viewer.is_following());
    assert!(rig.app.session.viewer.viewport().camera.centre.distance([1501.5; 2].into()) < 1.5);
    let (ending, generation) = rig.app.session.document().counts().ending.unwrap();
    let words = ending.in_words(generation, |number| number.to_string());
    assert_eq!(words, "Settled at generation 0, as a spaceship with period 4 and a step of (1, 1)");
}

#[test]
fn the_window_can_stop_at_the_published_lifespan() {
    let mut rig = rig_on(gpu(), "x = 3, y = 3\nb2o$2o$bo!");
    rig.run(SessionCommand::StopAtEnding(true));
    rig.run(SessionCommand::GoToGeneration(5000));
    let session = &rig.app.session;
    assert!(matches!(session.document().counts().ending, Some((Ending::Settled(_), 1103))));
    assert_eq!((session.timeline().generation(), alive(&rig).len()), (1103, 116));
}

#[test]
fn with_no_more_memory_an_edit_is_refused_and_a_run_stops() {
    let gpu = private_gpu(GpuOptions { memory_bytes: Some(24 << 20), ..GpuOptions::default() });
    let mut rig = rig_on(&gpu, "x = 3, y = 3\nb2o$2o$bo!");
    let before = alive(&rig);
    rig.run(SessionCommand::Toggle((90_000, -90_000)));
    assert!(rig.notice().contains("cannot grow") && alive(&rig) == before, "{}", rig.notice());
    assert!(!rig.app.session.document().is_unsaved());
    rig.run(Command::DismissNotice);
    rig.run(SessionCommand::GoToGeneration(50_000));
    assert!(rig.notice().contains("cannot grow") && alive(&rig).len() == 116, "{}", rig.notice());
    rig.use_file(Purpose::Save, "end.rle");
    assert_eq!(life(&load(&rig.fake.read("end.rle")).unwrap()).len(), 116);
}

#[test]
fn spontaneous_birth_offers_to_fix_the_size_where_it_is() {
    let mut rig = rig_on(gpu(), GLIDER);
    rig.run(SessionCommand::GoToGeneration(8));
    let on_screen = |rig: &Rig| {
        rig.app.session.viewer.viewport().pixel_from_cell(Zone::of_cell(alive(rig)[0]).middle())
    };
    let (pixel, chances) = (on_screen(&rig), Chances { birth: 1e-9, ..Chances::default() });
    rig.run(SessionCommand::SetChances(chances));
    rig.answer("Cancel");
    assert!(rig.app.session.setup().chances.birth == 0.0 && !rig.app.session.setup().is_bounded());
    rig.run(SessionCommand::SetChances(chances));
    rig.answer("Fix the size");
    let setup = rig.app.session.setup();
    assert_eq!((setup.topology, setup.chances), (Topology::TORUS, chances));
    assert!(on_screen(&rig).distance(pixel) < 1.5);
    rig.run(Action::Undo);
    assert_eq!((rig.app.session.setup().topology, alive(&rig).len()), (Topology::Unbounded, 5));
}

#[test]
fn a_bounded_universe_loses_its_edges_and_keeps_its_positions() {
    let mut rig = Rig::new(classic(30, 30), 0.0);
    rig.place("Glider", (20, 20));
    let before = alive(&rig);
    rig.run(SessionCommand::Reshape(Setup { topology: Topology::Unbounded, ..classic(30, 30) }));
    rig.run(SessionCommand::GoToGeneration(400));
    assert_eq!(alive(&rig), Vec::from_iter(before.iter().map(|(x, y)| (x + 100, y + 100))));
    rig.run(SessionCommand::Reshape(Setup::classic(Size::new(3, 3))));
    assert_eq!((rig.question(), alive(&rig).len()), ("", 5));
}

#[test]
fn a_scene_and_a_snapshot_bring_back_what_was_built_far_away() {
    let mut rig = rig_on(gpu(), GLIDER);
    rig.place("Blinker", (-1800, -70));
    let start = alive(&rig);
    rig.run(SessionCommand::GoToGeneration(90));
    rig.run_and_glide(Action::Whole);
    let (end, view) = (life(rig.app.session.universe()), rig.app.session.viewer.visible());
    rig.use_file(Purpose::Scene, "far.toml");
    rig.use_file(Purpose::Save, "far.senesce");
    assert!(
        String::from_utf8(rig.fake.read("far.toml")).unwrap().contains("topology = \"unbounded\"")
    );
    rig.use_file(Purpose::Load, "far.toml");
    assert_eq!((alive(&rig), rig.app.session.viewer.visible()), (start, view));
    rig.use_file(Purpose::Load, "far.senesce");
    assert!(life(rig.app.session.universe()) == end && rig.app.session.viewer.visible() == view);
    rig.assert_no_error();
}

#[test]
fn a_link_keeps_the_plane_unbounded() {
    let mut rig = rig_on(gpu(), "#CXRLE Pos=-40,7\nx = 3, y = 3\nbo$2bo$3o!");
    rig.run(SessionCommand::Do(Action::CopyLink));
    let text = rig.fake.machine().clipboard.clone().unwrap();
    let source = crate::scene::link::Link::parse(text.split('\'').nth(1).unwrap())
        .unwrap()
        .recipe
        .source()
        .unwrap()
        .unwrap();
    let grid = grid_of(source.plan).unwrap();
    assert!(!grid.setup().is_bounded() && life(&grid) == life(rig.app.session.universe()));
}

#[test]
fn every_action_can_be_taken_and_taken_back() {
    let mut rig = rig_on(gpu(), GLIDER);
    let start = alive(&rig);
    let leaves = [
        Action::Quit,
        Action::Undo,
        Action::NextScene,
        Action::PreviousScene,
        Action::Map,
        Action::Blank,
    ];
    for &action in Action::ALL.iter().filter(|action| !leaves.contains(action)) {
        rig.run(SessionCommand::Select(Some(Zone::spanning([[-2, 6], [-2, 6]]))));
        rig.run(action);
        (0..3).for_each(|_| rig.frame());
        rig.app.session.end_tour();
        rig.app.session.playback.stop();
        [Command::ClosePrompt, Command::Reply(None)]
            .into_iter()
            .for_each(|command| rig.run(command));
        rig.assert_no_error();
        while rig.app.session.documents.can_undo() && rig.app.session.document().is_unsaved() {
            rig.run(Action::Undo);
        }
        rig.run(Action::Reset);
        assert_eq!(alive(&rig), start, "{action:?}");
    }
}
