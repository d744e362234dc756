//! Building with patterns: the ghost, the selection, the census and the next file.

use egui::Key;

use super::rig::Rig;
use super::user::User;
use crate::app::session::Rework;
use crate::app::{Action, Purpose, SessionCommand};
use crate::life::{Cell, Chances, Zone};
use crate::scene::library;
use crate::tests::support::*;
use crate::view::range::{ONSET_POSITION, value_of_age};
use crate::view::{Quantity, Range, Scheme};

fn alive(rig: &Rig) -> Vec<Cell> {
    life(rig.app.session.universe()).into_keys().collect()
}

fn pick_up(rig: &mut Rig, name: &str) {
    rig.run(SessionCommand::PickUp(library::find(name).unwrap().pattern().unwrap().into()));
}

#[test]
fn the_ghost_stays_until_escape_and_advances_as_the_pattern_would() {
    let mut rig = Rig::new(classic(60, 60), 0.0);
    pick_up(&mut rig, "Glider");
    rig.run(SessionCommand::Place((10, 10)));
    rig.run(SessionCommand::GoToGeneration(7));
    (0..7).for_each(|_| rig.run(Action::Advance));
    rig.run(SessionCommand::Place((40, 10)));
    let cells = alive(&rig);
    assert!(cells[..5].iter().map(|&(x, y)| (x + 30, y)).eq(cells[5..].iter().copied()));
    rig.run(Action::Escape);
    rig.run(SessionCommand::Place((20, 40)));
    assert_eq!(alive(&rig), cells);
}

#[test]
fn a_selection_is_nudged_over_other_cells_and_leaves_them_and_every_age_alone() {
    let mut rig = Rig::new(classic(40, 20), 0.0);
    rig.place("Beehive", (20, 10));
    rig.run(SessionCommand::GoToGeneration(5));
    rig.place("Block", (11, 10));
    rig.run(SessionCommand::GoToGeneration(8));
    let before = life(rig.app.session.universe());
    rig.run(Action::Select);
    rig.run(SessionCommand::Select(Some(Zone::spanning([[9, 13], [8, 12]]))));
    (0..20).for_each(|_| rig.run(Action::PanRight));
    let moved = before.iter().map(|(&(x, y), &cell)| ((if x < 15 { x + 20 } else { x }, y), cell));
    assert!(life(rig.app.session.universe()) == moved.collect());
    // It stops at an edge.
    rig.run(SessionCommand::Rework(Rework::Move((100, -100))));
    assert_eq!(rig.app.session.editor.selection, Some(Zone::spanning([[36, 40], [0, 4]])));
    (0..21).for_each(|_| rig.run(Action::Undo));
    assert!(life(rig.app.session.universe()) == before);
}

#[test]
fn only_the_selection_is_advanced_and_it_grows_to_hold_its_cells() {
    let mut rig = Rig::new(classic(40, 20), 0.0);
    rig.place("Blinker", (10, 10));
    rig.place("Blinker", (30, 10));
    rig.run(SessionCommand::Select(Some(Zone::spanning([[9, 12], [10, 11]]))));
    rig.run(Action::Advance);
    assert_eq!(alive(&rig), [(10, 9), (10, 10), (10, 11), (29, 10), (30, 10), (31, 10)]);
    assert_eq!(rig.app.session.editor.selection, Some(Zone::spanning([[9, 12], [9, 12]])));
    assert_eq!(rig.app.session.timeline().generation(), 0);
}

#[test]
fn a_selection_is_dragged_by_the_pointer_and_nudged_by_the_arrows() {
    let mut user = User::with(classic(40, 40), 0.0);
    user.drag((5, 5), (5, 5));
    user.click("Select");
    user.drag((4, 4), (7, 6));
    user.until(|app| app.session.inspector.selected_population() == Some(1));
    user.drag((6, 6), (26, 16));
    user.0.key_press(Key::ArrowUp);
    user.settle();
    assert_eq!(user.cells(), [(25, 14)]);
    assert_eq!(user.app().session.editor.selection, Some(Zone::spanning([[24, 28], [13, 16]])));
}

#[test]
fn the_rarest_object_is_two_clicks_away() {
    let mut user = User::with(classic(300, 200), 0.0);
    for (name, cell) in [("Block", (20, 20)), ("Block", (70, 150)), ("Toad", (250, 30))] {
        user.app()
            .send(SessionCommand::PickUp(library::find(name).unwrap().pattern().unwrap().into()));
        user.app().send(SessionCommand::Place(cell));
        user.app().send(Action::Escape);
        user.settle();
    }
    let table = user.click("Census").session.census.as_ref().unwrap();
    assert_eq!(Vec::from_iter(table.rows.iter().map(|row| row.name.as_str())), ["Toad", "Block"]);
    for (label, place) in
        [("Toad: 1", [250.0, 30.0]), ("Block: 2", [20.0, 20.0]), ("Block: 2", [70.0, 150.0])]
    {
        let camera = user.click(label).session.viewer.viewport().camera;
        assert!(camera.centre.distance(place.into()) < 1.0, "{label}: {camera:?}");
    }
    user.press(Action::Step);
    assert_eq!(user.click("Count again").session.census.as_ref().unwrap().generation, 1);
}

#[test]
fn one_key_goes_through_a_folder_and_past_a_file_that_does_not_open() {
    let mut rig = Rig::new(classic(8, 8), 0.0);
    for (path, text) in [
        ("ships/a.rle", "x = 1, y = 1\no!"),
        ("ships/B.rle", "x = 1, y = 1, rule = WireWorld\no!"),
        ("ships/c.cells", "!Name: c\nOO"),
        ("ships/b.lua", "print(1)"),
        ("ships/more/d.rle", "3o!"),
    ] {
        rig.fake.write(path, text);
    }
    rig.use_file(Purpose::Load, "ships/a.rle");
    assert!(!rig.app.session.view().style.is_blended());
    let actions = [Action::NextFile, Action::NextFile, Action::NextFile, Action::PreviousFile];
    let titles = actions.map(|action| {
        rig.run(action);
        (rig.app.session.document().title(), rig.notice().contains("B.rle"))
    });
    let expected = [("a.rle", true), ("c.cells", false), ("a.rle", false), ("c.cells", false)];
    assert_eq!(titles, expected.map(|(title, is_refused)| (title.to_owned(), is_refused)));
}

#[test]
fn under_old_age_the_onset_and_the_full_age_have_fixed_colours() {
    let cells = Scheme { block: 1, quantity: Quantity::Age };
    for (onset, full) in [(200, 1000), (120, 121), (2, 32_767)] {
        let range =
            Range::of_old_age(cells, Chances { death: 0.1, onset, full, birth: 0.0 }).unwrap();
        let positions = [1, onset, full].map(|age| range.position_of(value_of_age(age)));
        assert_eq!(positions, [0.0, ONSET_POSITION, 1.0]);
    }
    assert_eq!(Range::of_old_age(cells, Chances::default()), None);
}
