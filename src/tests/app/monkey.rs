//! Random commands at random moments, after which Undo must still lead back exactly.

use proptest::prelude::*;

use super::rig::{Rig, lively};
use crate::app::platform::Platform;
use crate::app::session::Rework;
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::{Chances, Rect, Setup, Size, Topology};
use crate::tests::support::*;

/// These open large scenes or run much, which is slow, or they end the test.
const LEFT_OUT: [Action; 5] =
    [Action::Quit, Action::NextScene, Action::PreviousScene, Action::LargeStep, Action::Map];

#[derive(Clone, Debug)]
enum Move {
    Send(Command),
    UseFile(Purpose, &'static str),
    Frames(u8),
}

fn moves() -> impl Strategy<Value = Move> {
    let cell = || (-2..60i64, -2..40i64);
    let actions: Vec<Action> =
        Action::ALL.iter().copied().filter(|action| !LEFT_OUT.contains(action)).collect();
    let travels = vec![Action::Undo, Action::Redo, Action::Step, Action::StepBack, Action::GoStop];
    let command = prop_oneof![
        8 => prop::sample::select(actions).prop_map(Command::Do),
        6 => prop::sample::select(travels).prop_map(Command::Do),
        2 => cell().prop_map(|value| SessionCommand::Toggle(value).into()),
        1 => (cell(), any::<bool>()).prop_map(|(cell, erase)| SessionCommand::BeginStroke { cell, erase }.into()),
        2 => cell().prop_map(|value| SessionCommand::ContinueStroke(value).into()),
        1 => Just(SessionCommand::EndStroke.into()),
        1 => cell().prop_map(|value| SessionCommand::Place(value).into()),
        1 => cell().prop_map(|shift| SessionCommand::Rework(Rework::Move(shift)).into()),
        1 => (0..70u32, 0..30u32).prop_map(|(x, y)| SessionCommand::Select(Some(Rect::new(x, y, 9, 9).into())).into()),
        1 => prop::sample::select(vec!["bo$2bo$3o!", "#*#\n##*\n*#*"]).prop_map(|text| SessionCommand::PasteText(text.into()).into()),
        2 => prop::sample::select(vec![Command::AcceptPreview, Command::ClosePreview]),
        2 => (0.01..0.5, 0.001..0.05).prop_map(|(death, birth)| SessionCommand::SetChances(Chances { death, birth, ..lively().chances }).into()),
        1 => (prop::sample::select(vec![20, 50, 130]), prop::sample::select(vec![Topology::Plane, Topology::TORUS])).prop_map(|(width, topology)| {
            SessionCommand::Reshape(Setup { size: Size::new(width, 30), topology, ..lively() }).into()
        }),
        2 => (0..70u64).prop_map(|value| SessionCommand::GoToGeneration(value).into()),
        2 => prop::option::of(Just(0)).prop_map(Command::Answer),
        1 => Just(Command::Cancel),
        // A prompt takes every key until it is closed.
        3 => Just(Command::ClosePrompt),
        3 => prop::option::of(Just("3, 4".to_owned())).prop_map(Command::Reply),
    ];
    prop_oneof![
        12 => command.prop_map(Move::Send),
        1 => prop::sample::select(vec![Purpose::Save, Purpose::Load]).prop_map(|purpose| Move::UseFile(purpose, "a.senesce")),
        6 => (1..5u8).prop_map(Move::Frames),
    ]
}

fn come_to_rest(rig: &mut Rig) {
    rig.app.session.end_tour();
    rig.settle();
    while rig.app.modal.is_asking() {
        rig.run(Command::Answer(None));
        rig.run(Command::ClosePreview);
    }
    rig.run(Command::ClosePrompt);
    rig.run(Command::Reply(None));
    if rig.app.modal.is_blank() {
        rig.run(Action::Blank);
    }
    rig.app.session.playback.stop();
    rig.settle();
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn undo_leads_back_from_any_commands(moves in prop::collection::vec(moves(), 10..70)) {
        let mut rig = Rig::new(lively(), 0.3);
        rig.use_file(Purpose::Save, "a.senesce");
        // Only edits are undone, so one comes first: before it, nothing has been run or slid.
        let start = rig.everything();
        rig.run(Action::Fill);
        let opened = rig.app.session.timeline().serial();
        let mut may_have_left_the_fill = false;
        for next in moves {
            match next {
                Move::Send(command) => rig.app.send(command),
                Move::UseFile(purpose, path) => rig.app.send(Command::UseFile(purpose, rig.fake.file_named(path))),
                Move::Frames(count) => (0..count).for_each(|_| {
                    rig.frame();
                    may_have_left_the_fill |= !rig.app.session.documents.can_undo();
                }),
            }
            rig.app.obey();
            may_have_left_the_fill |= !rig.app.session.documents.can_undo();
        }
        come_to_rest(&mut rig);
        prop_assert!(rig.app.gpu().check().is_ok());

        let mut path = vec![(rig.everything(), rig.captions())];
        while rig.app.session.documents.can_undo() {
            rig.run(Action::Undo);
            path.push((rig.everything(), rig.captions()));
        }
        prop_assert_eq!(rig.app.session.timeline().serial(), opened);
        prop_assert!(may_have_left_the_fill || path.len() == 1 || path[path.len() - 1].0 == start);
        for expected in path.iter().rev().skip(1) {
            rig.run(Action::Redo);
            prop_assert!((rig.everything(), rig.captions()) == *expected);
        }
    }
}
