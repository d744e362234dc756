//! What the pointer does must not depend on how its events fall into frames.

use eframe::App as _;
use egui::{Event, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase};

use super::map::is_at_rest;
use super::user::User;
use crate::app::Action;
use crate::app::session::editor::Tool;
use crate::life::Rect;
use crate::tests::support::*;

const FRAME_SECONDS: f64 = 2.0;

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn click(pos: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(pos), button(pos, true), button(pos, false)]
}

fn drag(from: Pos2, to: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
}

/// As eframe reports it in a browser.
fn tap(pos: Pos2) -> Vec<Event> {
    let touch = |phase| Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(0),
        phase,
        pos,
        force: None,
    };
    vec![
        button(pos, true),
        touch(TouchPhase::Start),
        button(pos, false),
        Event::PointerGone,
        touch(TouchPhase::End),
    ]
}

/// Delivers `events` so many to a slow frame, and goes on until none can still be waiting.
fn deliver(user: &mut User, events: &[Event], per_frame: usize) {
    let mut arrivals = events.chunks(per_frame);
    let ctx = user.0.ctx.clone();
    for _ in events {
        let mut input = user.0.input().clone();
        input.events = arrivals.next().unwrap_or_default().to_vec();
        input.time = Some(ctx.input(|input| input.time) + FRAME_SECONDS);
        user.0.state_mut().raw_input_hook(&ctx, &mut input);
        *user.0.input_mut() = input;
        user.0.step();
    }
    user.0.input_mut().time = None;
    user.settle();
}

/// From one event a frame to all of them at once.
fn for_each_pace(check: impl Fn(&mut User, usize)) {
    for per_frame in [1, 2, 3, usize::MAX] {
        check(&mut User::sized(classic(64, 64), 0.0, [1280.0, 720.0]), per_frame);
    }
}

#[test]
fn clicks_and_taps_toggle_the_cells_under_them() {
    for_each_pace(|user, per_frame| {
        let events = [
            click(user.point((10, 10))),
            click(user.point((20, 20))),
            vec![Event::PointerMoved(user.point((25, 25)))],
            tap(user.point((30, 30))),
            tap(user.point((40, 40))),
        ];
        deliver(user, &events.concat(), per_frame);
        assert_eq!(user.cells(), [(10, 10), (20, 20), (30, 30), (40, 40)], "{per_frame} a frame");
    });
}

#[test]
fn clicks_press_a_button_and_move_a_slider() {
    for_each_pace(|user, per_frame| {
        user.click("Random 50");
        user.press(Action::LargeStep);
        let events = [
            click(user.node("Timeline").rect().center()),
            click(user.node("Step").rect().center()),
        ];
        deliver(user, &events.concat(), per_frame);
        assert_eq!(user.app().session.timeline().generation(), 51, "{per_frame} a frame");
    });
}

#[test]
fn a_drag_pans_all_the_way_and_toggles_nothing() {
    for_each_pace(|user, per_frame| {
        let (from, to) = (user.point((30, 30)), user.point((35, 30)));
        deliver(user, &drag(from, to), per_frame);
        assert!(user.point((30, 30)).distance(to) < 1.0, "{per_frame} a frame");
        assert_eq!(user.cells(), []);
    });
}

#[test]
fn a_drag_selects_from_its_start_to_its_end() {
    for_each_pace(|user, per_frame| {
        assert_eq!(user.press(crate::app::Action::Select).session.editor.tool, Tool::Select);
        let events = drag(user.point((10, 10)), user.point((14, 12)));
        deliver(user, &events, per_frame);
        let wanted = Rect { x: 10, y: 10, width: 5, height: 3 };
        assert_eq!(user.app().session.editor.selection, Some(wanted.into()), "{per_frame} a frame");
    });
}

#[test]
fn a_double_click_opens_a_member_of_the_map() {
    for_each_pace(|user, per_frame| {
        [Action::Map, Action::GoStop].into_iter().for_each(|action| user.app().send(action));
        user.settle();
        user.until(is_at_rest);
        user.0.step();
        let pos = user.node("The map").rect().center();
        deliver(user, &[true, false, true, false].map(|pressed| button(pos, pressed)), per_frame);
        assert!(user.app().map().is_none(), "{per_frame} a frame");
    });
}
