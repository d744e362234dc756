//! The first thirty seconds: hints, the pace, and a screen that is worked with fingers.

use egui::{Event, Modifiers, PointerButton, Pos2, Role, TouchPhase, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::rig::{Rig, lively};
use super::user::User;
use crate::app::hints::Hint;
use crate::app::{Action, SessionCommand};
use crate::life::{Chances, Size};
use crate::options::UniverseOptions;
use crate::scene::presets;
use crate::tests::support::*;

#[test]
fn each_hint_goes_once_it_is_done() {
    let options = UniverseOptions { size: Some(Size::new(768, 432)), ..UniverseOptions::default() };
    let mut rig = Rig::with_scene(presets::opener(), options);
    rig.run(Action::GoStop);
    assert_eq!(rig.app.hint(), Some(Hint::ZoomIn));
    rig.run_and_glide(Action::ZoomClose);
    assert_eq!(rig.app.hint(), Some(Hint::Paint));
    rig.run(Action::PaintFertile);
    rig.run(SessionCommand::BeginStroke { cell: (9, 9), erase: false });
    assert_eq!(rig.app.hint(), Some(Hint::Slide));
    rig.run(SessionCommand::SetChances(Chances { birth: 0.003, ..rig.app.session.chances() }));
    assert_eq!(rig.app.hint(), Some(Hint::SeeTheTalk));
    rig.run(Action::NextStep);
    rig.run(Action::Escape);
    assert_eq!(rig.app.hint(), None);
    assert_eq!(Rig::new(classic(64, 64), 0.3).app.hint(), None);
}

#[test]
fn the_speed_follows_the_zoom_until_it_is_set() {
    let mut rig = Rig::new(classic(1000, 1000), 0.0);
    let mut speed_after = |command: SessionCommand| {
        rig.run_and_glide(command);
        rig.frame();
        rig.app.session.playback.speed
    };
    assert_eq!(speed_after(SessionCommand::Do(Action::Whole)), 120.0);
    assert_eq!(speed_after(SessionCommand::Do(Action::ZoomClose)), 4.0);
    assert_eq!(speed_after(SessionCommand::SetSpeed(33.0)), 33.0);
    assert_eq!(speed_after(SessionCommand::Do(Action::Whole)), 33.0);
    assert_eq!(speed_after(SessionCommand::LetSpeedFollowZoom), 120.0);
}

#[test]
fn from_afar_a_click_zooms_in_and_draw_leaves_a_broad_line() {
    let mut user = User::with(classic(4000, 4000), 0.0);
    user.press(Action::Draw);
    user.drag((1000, 2000), (3000, 2000));
    assert!(user.cells().len() > 20_000);
    user.press(Action::Move);
    let before = user.app().session.points_per_cell();
    user.drag((1000, 1000), (1000, 1000));
    assert_eq!(user.app().session.points_per_cell(), 4.0 * before);
}

fn swipe(user: &mut User, from: Pos2, by: egui::Vec2) {
    let touch = |phase, pos| Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(0),
        phase,
        pos,
        force: None,
    };
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let mut frame = |events: Vec<Event>| {
        user.0.input_mut().events.extend(events);
        user.0.step();
    };
    frame(vec![Event::PointerMoved(from), button(from, true), touch(TouchPhase::Start, from)]);
    for point in (1..=8).map(|eighths| from + by * eighths as f32 / 8.0) {
        frame(vec![Event::PointerMoved(point), touch(TouchPhase::Move, point)]);
    }
    frame(vec![button(from + by, false), touch(TouchPhase::End, from + by), Event::PointerGone]);
    user.settle();
}

#[test]
fn under_a_finger_controls_are_tall_and_scrolling_moves_no_slider() {
    let mut user = User::sized(lively(), 0.3, [900.0, 500.0]);
    swipe(&mut user, Pos2::new(800.0, 40.0), vec2(1.0, 0.0));
    let is_control = |role: Role| {
        matches!(role, Role::Button | Role::Slider | Role::SpinButton | Role::CheckBox)
    };
    for node in user.0.query_all_by(|node| is_control(node.role())) {
        assert!(node.rect().height() >= 44.0, "{:?}", node.accesskit_node().label());
    }
    let slider =
        |user: &User| user.0.get_by_role_and_label(Role::Slider, "Spontaneous birth").rect();
    let before = slider(&user);
    swipe(&mut user, before.left_center() + vec2(30.0, 0.0), vec2(12.0, -80.0));
    assert_eq!(user.app().session.chances(), lively().chances);
    assert!(slider(&user).top() < before.top() - 50.0);
    let handle = slider(&user).center();
    swipe(&mut user, handle, vec2(-80.0, 5.0));
    assert!(user.app().session.chances().birth < 1e-4);
}
