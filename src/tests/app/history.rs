//! Undo and rewinding give back exactly what was there.

use proptest::prelude::*;

use super::rig::{Rig, lively};
use crate::app::document::charts::{Charts, Sample};
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::ending::Ending;
use crate::life::{Chances, Pattern, Setup, Size};
use crate::tests::support::*;

#[derive(Clone, Debug)]
enum Move {
    Run(u64),
    Slide(f64, f64),
    Edit(Vec<Command>),
}

fn moves(with_restarts: bool) -> impl Strategy<Value = Vec<Move>> {
    let cell = || (0..20i64, 0..20i64);
    fn edit(command: impl Into<Command>) -> Move {
        Move::Edit(vec![command.into()])
    }
    let restart = prop_oneof![
        Just(edit(Action::Clear)),
        Just(edit(Action::Fill)),
        (70..200u32).prop_map(move |width| edit(SessionCommand::Reshape(Setup {
            size: Size::new(width, 31),
            seed: width.into(),
            ..lively()
        }))),
    ];
    let next_move = prop_oneof![
        4 => (1..45u64).prop_map(Move::Run),
        2 => (0.01..0.5, 0.001..0.05).prop_map(|(death, birth)| Move::Slide(death, birth)),
        1 => cell().prop_map(move |cell| edit(SessionCommand::Toggle(cell))),
        1 => Just(edit(Action::Random)),
        1 => (cell(), cell()).prop_map(|(cell, to)| Move::Edit([SessionCommand::BeginStroke { cell, erase: false }, SessionCommand::ContinueStroke(to), SessionCommand::EndStroke].map(Command::from).into())),
        2 => restart.prop_map(move |next_move| if with_restarts { next_move } else { Move::Run(1) }),
    ];
    prop::collection::vec(next_move, 1..9)
}

fn perform(rig: &mut Rig, next_move: &Move) {
    match next_move {
        Move::Run(generations) => rig.run(SessionCommand::GoToGeneration(
            rig.app.session.timeline().generation() + generations,
        )),
        &Move::Slide(death, birth) => {
            rig.run(SessionCommand::SetChances(Chances { death, birth, ..lively().chances }))
        }
        Move::Edit(commands) => commands.iter().for_each(|command| rig.run(command.clone())),
    }
    rig.run(Command::Answer(Some(0)));
    rig.assert_no_error();
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn undo_and_redo_are_exact(moves in moves(true)) {
        let mut rig = Rig::new(lively(), 0.3);
        let mut before_edits = Vec::new();
        for next_move in &moves {
            let (before, moment) = (rig.everything(), rig.app.session.timeline().edits());
            perform(&mut rig, next_move);
            if matches!(next_move, Move::Edit(_)) && rig.app.session.timeline().edits() != moment {
                before_edits.push(before);
            }
        }
        let mut left = Vec::new();
        for expected in before_edits.iter().rev() {
            left.push(rig.everything());
            rig.run(Action::Undo);
            prop_assert!(rig.everything() == *expected);
        }
        prop_assert!(!rig.app.session.documents.can_undo());
        for expected in left.iter().rev() {
            rig.run(Action::Redo);
            prop_assert!(rig.everything() == *expected);
        }
    }

    #[test]
    fn rewinding_is_exact_however_few_checkpoints_fit(moves in moves(false), checkpoints in 2..6u64, visits: [prop::sample::Index; 4]) {
        let mut rig = Rig::new(lively(), 0.3);
        let budget = checkpoints * rig.app.session.universe().layout().checkpoint_bytes();
        rig.app.session.documents.set_budget(budget);
        let mut seen = std::collections::BTreeMap::from([(0, rig.everything())]);
        for next_move in &moves {
            perform(&mut rig, next_move);
            seen.insert(rig.app.session.timeline().generation(), rig.everything());
            prop_assert!(rig.app.session.documents.history_bytes() <= budget);
        }
        let seen: Vec<_> = seen.into_iter().collect();
        for (generation, expected) in visits.map(|visit| visit.get(&seen)) {
            rig.run(SessionCommand::GoToGeneration(*generation));
            prop_assert!(rig.everything() == *expected);
        }
    }
}

#[test]
fn editing_the_past_discards_the_future() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(SessionCommand::GoToGeneration(40));
    rig.run(Action::StepBack);
    assert_eq!(
        (rig.app.session.timeline().generation(), rig.app.session.timeline().range()),
        (39, 0..=40)
    );
    rig.run(SessionCommand::Toggle((1, 1)));
    assert_eq!(rig.app.session.timeline().range(), 0..=39);
}

#[test]
fn running_on_from_an_undo_does_not_redo() {
    let mut rig = Rig::new(classic(30, 30), 0.0);
    rig.run(Action::Fill);
    rig.run(Action::Undo);
    rig.run(Action::Step);
    assert_eq!(
        (rig.app.session.document().counts().population, rig.app.session.documents.can_redo()),
        (Some(0), false)
    );
}

#[test]
fn without_history_an_edit_is_announced_first() {
    let mut rig = Rig::new(classic(30, 30), 0.0);
    rig.run(SessionCommand::SetHistoryBudget { mebibytes: 0 });
    rig.run(SessionCommand::Toggle((1, 1)));
    assert!(rig.question().contains("cannot be undone"));
    rig.answer("Edit anyway");
    rig.run(SessionCommand::Toggle((2, 2)));
    assert_eq!(rig.app.session.document().counts().population, Some(2));
    rig.run(Action::Clear);
    assert!(rig.question().contains("unsaved edits"));
    rig.answer("Cancel");

    rig.load_fixture("formats/plain.rle");
    rig.run(Action::Undo);
    assert_eq!(rig.population(), 2, "no budget is too small to keep unsaved edits through a Load");
}

#[test]
fn undoing_a_load_brings_back_the_earlier_file_too() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.use_file(Purpose::Save, "mine.senesce");
    let mine = rig.everything();
    rig.load_fixture("snapshots/version-1.senesce");
    assert_eq!(
        (rig.app.session.document().title().as_str(), rig.app.session.timeline().generation()),
        ("version-1.senesce", 25)
    );
    rig.run(Action::Undo);
    assert!(rig.app.session.document().title() == "mine.senesce" && rig.everything() == mine);
}

#[test]
fn a_failed_load_or_resize_leaves_the_universe_untouched() {
    let mut rig = Rig::new(lively(), 0.3);
    let before = rig.everything();
    for (command, message) in [
        (Command::UseFile(Purpose::Load, rig.fake.write("prose.txt", "Dear Sir")), "line 1"),
        (
            SessionCommand::Reshape(Setup { size: Size::new(900_000, 900_000), ..lively() }).into(),
            "The largest universe that fits",
        ),
    ] {
        rig.run(command);
        assert!(rig.notice().contains(message) && rig.everything() == before);
    }
}

#[test]
fn a_run_can_stop_at_the_first_repeat() {
    let mut rig = Rig::new(classic(8, 8), 0.0);
    rig.run(SessionCommand::PickUp(
        Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap().into(),
    ));
    rig.run(SessionCommand::Place((4, 4)));
    (rig.app.session.watching.ending, rig.app.session.playback.speed) = (true, f64::INFINITY);
    rig.app.send(Action::GoStop);
    rig.frame();
    rig.until(|app| !app.session.playback.is_running);
    rig.settle();
    assert_eq!(
        (rig.app.session.document().counts().ending, rig.app.session.universe().generation()),
        (Some((Ending::Stable { period: 32 }, 32)), 32)
    );
}

#[test]
fn a_generation_that_takes_several_frames_comes_out_the_same() {
    let setup = Setup { size: Size::new(3000, 3000), ..lively() };
    let (mut rig, mut unbroken) = (Rig::new(setup, 0.1), soup_universe(setup, 0.1));
    rig.app.send(Action::GoStop);
    rig.frame();
    assert!(
        rig.app.session.universe().is_mid_pass() && rig.app.session.timeline().generation() == 0
    );
    rig.run(SessionCommand::GoToGeneration(3));
    unbroken.step(3);
    assert!(state(rig.app.session.universe()) == state(&unbroken));
}

#[test]
fn a_mostly_sleeping_universe_is_run_edited_and_rewound_exactly() {
    let setup = classic(1024, 1024);
    let gun = std::sync::Arc::new(
        crate::scene::library::find("Gosper glider gun").unwrap().pattern().unwrap(),
    );
    let (mut rig, mut unskipped) = (Rig::new(setup, 0.0), universe(setup));
    unskipped.set_skipping(crate::sim::Skipping::Never);
    let mut seen = Vec::new();
    for (cell, generation) in [((1000, 1010), 101), ((130, 60), 203), ((500, 500), 260)] {
        rig.run(SessionCommand::PickUp(gun.clone()));
        rig.run(SessionCommand::Place(cell));
        let at = rig.app.session.editor.held_zone(cell, setup.space()).unwrap().corner();
        unskipped.change(&crate::life::Edit::Paste { pattern: gun.clone(), at });
        for generation in [generation - 30, generation] {
            rig.run(Action::Calm);
            rig.run(SessionCommand::GoToGeneration(generation));
            unskipped.step(generation - unskipped.generation());
            assert!(rig.everything().cells == state(&unskipped), "{generation}");
        }
        seen.push(rig.everything());
        assert!(rig.app.session.universe().is_mapped());
    }
    for earlier in seen[..2].iter().rev() {
        rig.run(Action::Undo);
        assert!(rig.everything() == *earlier);
    }
}

#[test]
fn charts_keep_a_bounded_number_of_samples() {
    let mut charts = Charts::default();
    for generation in 1..=100_000 {
        charts.add(Sample { generation, tally: Default::default(), chances: Chances::default() });
    }
    assert!((1000..=2048).contains(&charts.samples.len()));
    assert!(charts.samples.iter().map(|sample| sample.generation).eq((64..=100_000).step_by(64)));
}

#[test]
fn charts_are_sampled_evenly_at_any_speed_and_keep_the_run_before() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(Action::Charts);
    rig.run(SessionCommand::SetSpeed(f64::INFINITY));
    rig.app.send(Action::GoStop);
    rig.until(|app| app.session.timeline().charts().a.samples.len() > 100);
    rig.run(Action::GoStop);
    let samples = rig.app.session.timeline().charts().a.samples.clone();
    assert!(samples.windows(2).all(|pair| pair[1].generation == pair[0].generation + 1));
    rig.run(Action::Fill);
    assert_eq!(rig.app.session.timeline().earlier_charts().unwrap().samples, samples);
}

#[test]
fn undoing_a_clear_brings_back_the_charts_of_its_run() {
    let mut rig = Rig::new(lively(), 0.3);
    rig.run(Action::Charts);
    (0..5).for_each(|_| rig.run(Action::Step));
    let before = rig.app.session.timeline().charts().a.samples.clone();
    rig.run(Action::Clear);
    (0..2).for_each(|_| rig.run(Action::Step));
    assert_eq!((before.len(), rig.app.session.timeline().charts().a.samples.len()), (5, 2));
    rig.run(Action::Undo);
    assert_eq!(rig.app.session.timeline().charts().a.samples, before);
}
