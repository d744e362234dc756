//! The map of outcomes, and the lists and scales that experiments are made of.

use egui::PointerButton;
use glam::DVec2;
use proptest::prelude::*;

use super::rig::{Rig, lively};
use super::user::User;
use crate::app::{Action, App, Command, Purpose, SessionCommand};
use crate::experiment::magnifier::Magnifier;
use crate::experiment::map::{MapCommand, SHAPE};
use crate::experiment::measure::Measure;
use crate::experiment::member::{Outcome, Parameter};
use crate::experiment::scale::Scale;
use crate::experiment::series::Series;
use crate::life::Chances;
use crate::tests::support::*;

fn has_reached(app: &App, generation: u64) -> bool {
    app.map().unwrap().outcomes().first().is_some_and(|first| first.generation >= generation)
}

pub fn is_at_rest(app: &App) -> bool {
    !app.map().unwrap().is_busy()
}

fn paused_map(rig: &mut Rig) -> Vec<Outcome> {
    rig.app.send(Action::Map);
    rig.app.obey();
    rig.until(|app| has_reached(app, 10));
    rig.run(Action::GoStop);
    rig.until(is_at_rest);
    rig.app.map().unwrap().outcomes().to_vec()
}

#[test]
fn a_series_is_a_list_of_values_and_ranges() {
    let values = |parameter, text| Series::parse(parameter, text).unwrap().0;
    assert_eq!(values(Parameter::Birth, "0, 1e-5..1e-2:4,1%"), [0.0, 1e-5, 1e-4, 1e-3, 0.01]);
    assert_eq!(values(Parameter::Onset, "0..100:3"), [0.0, 50.0, 100.0]);
    assert_eq!(values(Parameter::Full, "1..2:9"), [1.0, 2.0]);
    assert_eq!(values(Parameter::Density, "50..10:3,0.5%"), [50.0, 30.0, 10.0, 0.5]);
    for (text, cause) in [
        ("0..1:4", "never reach 0"),
        ("0.1..1", "number of values"),
        ("0.1..1:99999999999", "number of values"),
    ] {
        assert!(
            Series::parse(Parameter::Death, text).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_value_reads_back_as_it_is_spelled(parameter in prop::sample::select(Parameter::ALL.to_vec()), part in 0.0..1.0f64) {
        let value = parameter.rounded(parameter.between(if parameter.is_chance() { [1e-8, 1.0] } else { [1.0, 99.0] }, part), 6);
        prop_assert_eq!(Series::parse(parameter, &parameter.spell(value)).unwrap().0, [value]);
    }

    #[test]
    fn a_zoomed_scale_keeps_each_value_in_its_place(zooms in prop::collection::vec([0.0..9.0, 0.0..9.0], 0..4)) {
        let scale = zooms.into_iter().fold(Scale::usual(Parameter::Death, 9), Scale::zoomed);
        for (index, value) in scale.values().into_iter().enumerate() {
            prop_assert!((0.0..=1.0).contains(&value));
            prop_assert_eq!(scale.position_of(value).map(|position| position as usize), Some(index), "{:?}", scale);
        }
    }

    #[test]
    fn the_magnifier_stays_on_the_map_and_closes_in_on_its_anchor(
        moves in prop::collection::vec((0.2..5.0, [0.0..1.0, 0.0..1.0], [-3.0..3.0, -3.0..3.0]), 1..12),
    ) {
        let mut magnifier = Magnifier::over(SHAPE);
        for (factor, part, members) in moves {
            let anchor = magnifier.position_at(part.into());
            magnifier = magnifier.magnified(factor, anchor);
            prop_assert!(factor < 1.0 || magnifier.part_at(anchor).distance(part.into()) < 1e-9);
            magnifier = magnifier.moved_by(members.into());
            let [first, end] = [DVec2::ZERO, DVec2::ONE].map(|part| magnifier.position_at(part));
            prop_assert!(first.min_element() >= 0.0 && end.x < 9.0 + 1e-9 && end.y < 7.0 + 1e-9);
        }
    }
}

#[test]
fn the_map_leaves_the_universe_alone_until_a_member_is_chosen() {
    let mut rig = Rig::new(lively(), 0.3);
    let before = rig.everything();
    let outcomes = paused_map(&mut rig);
    let shared = Chances { death: 0.0, birth: 0.0, ..lively().chances };
    assert_eq!((outcomes.len(), outcomes[0].member.setup.chances), (SHAPE[0] * SHAPE[1], shared));
    assert!(rig.everything() == before);

    rig.use_file(Purpose::Map, "map.csv");
    let table = String::from_utf8(rig.fake.read("map.csv")).unwrap();
    assert!(table.starts_with(Outcome::CSV_HEADING) && table.ends_with(&outcomes[62].csv_row()));

    rig.run(Command::ChooseMember(Box::new(outcomes[40].member)));
    assert_eq!(rig.app.session.chances(), outcomes[40].member.setup.chances);
    assert!(
        rig.everything().cells == before.cells && rig.app.map().unwrap().outcomes() == outcomes
    );
}

#[test]
fn an_opened_member_is_that_very_universe_with_its_history() {
    let mut rig = Rig::new(lively(), 0.3);
    let chosen = paused_map(&mut rig)[40];
    let ensemble = &rig.app.map().unwrap().running().unwrap().group.ensemble;
    let member = ensemble.member(40, chosen.member.setup).done();
    rig.run(SessionCommand::OpenMember(Box::new(chosen)));
    rig.assert_no_error();
    assert_same(&member, rig.app.session.universe());
    assert!(rig.app.map().is_none() && rig.population() as u64 == chosen.population);

    rig.run(SessionCommand::GoToGeneration(0));
    assert_same(&soup_grid(chosen.member.setup, 0.3), rig.app.session.universe());
}

#[test]
fn another_setting_can_take_an_axis() {
    let mut rig = Rig::new(lively(), 0.3);
    paused_map(&mut rig);
    rig.run(Command::Map(MapCommand::SetAxis(1, Parameter::Density)));
    rig.frame();
    rig.until(is_at_rest);
    let outcomes = rig.app.map().unwrap().outcomes();
    for row in [0, SHAPE[1] - 1].map(|row| outcomes[row * SHAPE[0]]) {
        assert_eq!(
            row.population,
            soup_grid(row.member.setup, row.member.density().unwrap()).population()
        );
        assert_eq!(row.member.setup.chances.birth, lively().chances.birth);
    }
    assert!(outcomes[0].population * 5 < outcomes[62].population);
}

#[test]
fn the_pointer_chooses_zooms_and_opens() {
    let mut user = User::sized(lively(), 0.3, [1000.0, 700.0]);
    // Paused from the start, so that the window comes to rest.
    [Action::Map, Action::GoStop].into_iter().for_each(|action| user.app().send(action));
    user.settle();
    assert_eq!(user.click("Mean density").map().unwrap().measure, Measure::Density);
    user.until(is_at_rest);
    let area = user.node("The map").rect();
    let place = |x: f32, y: f32| {
        area.lerp_inside(egui::vec2(x / SHAPE[0] as f32, 1.0 - y / SHAPE[1] as f32))
    };

    user.drag_points(PointerButton::Primary, place(8.5, 0.5), place(8.5, 0.5));
    user.0.run_steps(6);
    assert_eq!(
        user.app().session.chances(),
        Chances { death: 1.0, birth: 0.0, ..lively().chances }
    );

    user.drag_points(PointerButton::Primary, place(4.5, 1.5), place(6.5, 3.5));
    let deaths = user.app().map().unwrap().scales[0].values();
    assert_eq!([deaths[0], deaths[8]], [0.01, 0.1]);

    user.until(is_at_rest);
    user.0.step();
    for pressed in [true, false, true, false] {
        let (pos, modifiers) = (place(0.5, 0.5), egui::Modifiers::NONE);
        user.0.input_mut().events.push(egui::Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        });
        user.0.step();
    }
    user.settle();
    assert_eq!(
        (user.app().map().is_none(), user.app().session.setup().chances.death),
        (true, 0.01)
    );
}

#[test]
fn the_wheel_and_the_keys_magnify_the_map_and_leave_its_members_alone() {
    let mut user = User::sized(lively(), 0.3, [1000.0, 700.0]);
    [Action::Map, Action::GoStop].into_iter().for_each(|action| user.app().send(action));
    user.settle();
    user.until(is_at_rest);
    let (camera, outcomes) =
        (user.app().session.view().viewport.camera, user.app().map().unwrap().outcomes().to_vec());
    let area = user.node("The map").rect();
    let magnifier = |user: &User| user.app().map().unwrap().magnifier;

    // This is the middle of the member at the bottom right.
    let point = area.lerp_inside(egui::vec2(8.5 / 9.0, 6.5 / 7.0));
    user.0.event(egui::Event::PointerMoved(point));
    user.0.event(egui::Event::Zoom(8.0));
    user.settle();
    assert_eq!(magnifier(&user).power(), 8.0);
    user.drag_points(PointerButton::Primary, area.center(), area.center());
    user.0.run_steps(6);
    assert_eq!(user.app().session.chances(), outcomes[8].member.setup.chances);

    let before = magnifier(&user).centre();
    user.drag_points(PointerButton::Primary, area.left_center() + egui::vec2(9.0, 0.0), point);
    assert!(magnifier(&user).centre().x < before.x && magnifier(&user).centre().y > before.y);
    user.press(Action::ZoomIn);
    assert_eq!(magnifier(&user).power(), 16.0);
    assert!(user.app().map().unwrap().outcomes() == outcomes);
    assert_eq!(user.app().session.view().viewport.camera, camera);

    assert!(!user.click("Zoom out").map().unwrap().is_zoomed());
}

#[test]
fn a_pointer_left_on_the_map_covers_neither_a_dialog_nor_the_stage() {
    const FIGURES: &str = "A click moves the sliders here";
    let mut user = User::sized(lively(), 0.3, [1000.0, 700.0]);
    [Action::Map, Action::GoStop].into_iter().for_each(|action| user.app().send(action));
    user.settle();
    user.until(is_at_rest);
    user.0.event(egui::Event::PointerMoved(user.node("The map").rect().center()));
    user.0.run_steps(30);
    assert!(user.shows(FIGURES));
    user.app().send(Action::ExportMap);
    user.settle();
    assert!(!user.shows(FIGURES));
    user.click("Cancel");
    user.press(Action::Stage);
    user.0.event(egui::Event::PointerMoved(user.node("The map").rect().center()));
    user.0.run_steps(4);
    assert!(user.shows(FIGURES));
    user.0.run_steps(30);
    assert!(!user.shows(FIGURES));
}
