//! The window under rules other than Life-like ones.

use super::rig::Rig;
use super::user::User;
use crate::app::{Action, Purpose, SessionCommand};
use crate::life::ending::Ending;
use crate::life::{Fate, Rect, Setup};
use crate::tests::support::*;
use crate::ui::overlay::lens_key;

fn dying_cells(rig: &Rig) -> usize {
    rig.everything().cells.dying_cells().count()
}

#[test]
fn a_rule_is_picked_by_its_name_and_undone() {
    let mut user = User::with(classic(64, 64), 0.3);
    let before = user.cells();
    user.click("Size, rule and topology");
    user.click("Pick");
    assert!(user.shows("Mirek Wójtowicz"));
    user.node("Star Wars 345/2/4").scroll_to_me();
    user.settle();
    assert_eq!(user.click("Star Wars 345/2/4").session.setup().rule, star_wars());
    assert!(user.cells() == before && user.shows("Star Wars (345/2/4)"));
    assert_eq!(user.enter("Rule", "highlife").session.setup().rule.to_string(), "B36/S23");
    user.click("Undo");
    assert_eq!(user.app().session.setup().rule, star_wars());
}

#[test]
fn an_edit_among_hexagons_lands_under_the_pointer() {
    let mut user = User::with(under("B2/S34H:T24,24"), 0.0);
    let (middle, east) = (user.point((20, 3)), user.point((21, 3)));
    let width = east.x - middle.x;
    assert!((user.point((20, 4)).x - middle.x + width / 2.0).abs() < 1.0);
    // The hexagon's tip reaches into the next row's strip.
    let tip = middle + egui::vec2(0.0, 0.52 * width);
    user.drag_points(egui::PointerButton::Primary, tip, tip);
    assert_eq!(user.cells(), [(20, 3)]);
}

#[test]
fn rewinding_undoing_and_turning_keep_the_dying_cells() {
    let mut rig = Rig::new(under("345/2/4:T50,30"), 0.3);
    rig.run(SessionCommand::GoToGeneration(7));
    let seventh = rig.everything();
    assert!(dying_cells(&rig) > 10);
    rig.run(SessionCommand::GoToGeneration(30));
    rig.run(SessionCommand::GoToGeneration(7));
    assert!(rig.everything() == seventh);

    rig.run(SessionCommand::Select(Some(Rect::new(5, 5, 20, 20).into())));
    rig.run(Action::Rotate);
    let turned = rig.everything().cells;
    assert!(
        Rect::new(0, 0, 20, 20)
            .positions()
            .all(|(x, y)| turned.state(24 - y, 5 + x) == seventh.cells.state(5 + x, 5 + y))
    );
    rig.run(Action::Undo);
    rig.run(SessionCommand::Reshape(Setup { rule: "Life".parse().unwrap(), ..seventh.setup }));
    assert_eq!(dying_cells(&rig), 0);
    rig.run(Action::Undo);
    assert!(rig.everything() == seventh);
}

#[test]
fn the_window_waits_for_the_last_dying_cell() {
    let mut rig = Rig::new(under("/3/9:T50,30"), 0.0);
    rig.run(SessionCommand::Toggle((4, 4)));
    rig.app.session.watching.ending = true;
    rig.app.send(Action::GoStop);
    rig.until(|app| app.session.document().counts().ending.is_some());
    rig.settle();
    assert_eq!(rig.app.session.document().counts().ending, Some((Ending::Extinct, 8)));
}

#[test]
fn a_format_without_dying_states_says_so() {
    let mut rig = Rig::new(under("345/2/4:T50,30"), 0.3);
    rig.run(SessionCommand::GoToGeneration(3));
    rig.use_file(Purpose::Save, "a.cells");
    assert!(rig.notice().contains("cannot hold dying cells"), "{}", rig.notice());
}

#[test]
fn the_lens_explains_the_rule_in_force() {
    let key = |rule: &str| {
        let entries = lens_key::entries(&rule.parse().unwrap(), &[Fate::Survives]);
        Vec::from_iter(entries.into_iter().map(|(_, text)| text)).join("; ")
    };
    assert_eq!(
        key("Life"),
        "Stays alive: 2 or 3 neighbours; Dies: any other number; Is born: 3 neighbours"
    );
    assert!(key("tlife").contains("3 neighbours, or 2 or 4 in some arrangements (2-i, 4q)"));
    assert!(key("B2/S34H").contains("3 or 4 of its 6 neighbours"));
    assert!(key("/2/3").contains("Stays alive: never; Dies: always; Is born: 2 neighbours; Dying"));
}
