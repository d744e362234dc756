//! Undo and rewinding give back exactly what was there.

use proptest::prelude::*;

use super::support::*;
use crate::app::{Action, Command, PathPurpose, Session};
use crate::blocking::wait_idle;
use crate::life::stability::Ending;
use crate::life::{Chances, Patch, Pattern, Setup, Size};

fn run(session: &mut Session, command: impl Into<Command>) {
    session.run(command);
    settle(session);
}

fn settle(session: &mut Session) {
    while session.question.is_none()
        && (session.is_busy() || session.monitor.is_waiting(session.world.universe()))
    {
        session.tick(0.05);
        wait_idle(gpu()).unwrap();
    }
}

fn everything(session: &Session) -> (u64, Setup, Patch) {
    (session.world.universe().generation(), session.world.setup(), state(session.world.universe()))
}

fn lively() -> Setup {
    Setup { chances: Chances { death: 0.3, onset: 1, full: 6, birth: 0.01 }, ..classic(50, 30) }
}

#[derive(Clone, Debug)]
enum Deed {
    Run(u64),
    Slide(f64, f64),
    Edit(Vec<Command>),
}

fn deeds(with_restarts: bool) -> impl Strategy<Value = Vec<Deed>> {
    let cell = || (0..20i64, 0..20i64);
    let edit = |command: Command| Deed::Edit(vec![command]);
    let restart = prop_oneof![
        Just(edit(Action::Clear.into())),
        Just(edit(Action::Fill.into())),
        (70..200u32).prop_map(move |width| edit(Command::Reshape(Setup {
            size: Size::new(width, 31),
            seed: width.into(),
            ..lively()
        }))),
    ];
    let deed = prop_oneof![
        4 => (1..45u64).prop_map(Deed::Run),
        2 => (0.01..0.5, 0.001..0.05).prop_map(|(death, birth)| Deed::Slide(death, birth)),
        1 => cell().prop_map(move |cell| edit(Command::Toggle(cell))),
        1 => Just(edit(Action::Random.into())),
        1 => (cell(), cell()).prop_map(|(cell, to)| Deed::Edit(vec![Command::BeginStroke { cell, erase: false }, Command::ContinueStroke(to), Command::EndStroke])),
        2 => restart.prop_map(move |deed| if with_restarts { deed } else { Deed::Run(1) }),
    ];
    prop::collection::vec(deed, 1..10)
}

fn perform(session: &mut Session, deed: &Deed) {
    match deed {
        Deed::Run(generations) => {
            run(session, Command::GoToGeneration(session.world.generation() + generations))
        }
        &Deed::Slide(death, birth) => {
            run(session, Command::SetChances(Chances { death, birth, ..lively().chances }))
        }
        Deed::Edit(commands) => commands.iter().for_each(|command| run(session, command.clone())),
    }
    session.answer(true);
    settle(session);
    assert!(session.notice.as_ref().is_none_or(|notice| !notice.is_error));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn undo_and_redo_are_exact(deeds in deeds(true)) {
        let mut session = session_of(lively(), 0.3);
        let mut before_edits = Vec::new();
        for deed in &deeds {
            let (before, moment) = (everything(&session), session.world.destination());
            perform(&mut session, deed);
            if matches!(deed, Deed::Edit(_)) && session.world.destination() != moment {
                before_edits.push(before);
            }
        }
        let mut left = Vec::new();
        for expected in before_edits.iter().rev() {
            left.push(everything(&session));
            run(&mut session, Action::Undo);
            prop_assert!(everything(&session) == *expected);
        }
        prop_assert!(!session.can(Action::Undo));
        for expected in left.iter().rev() {
            run(&mut session, Action::Redo);
            prop_assert!(everything(&session) == *expected);
        }
    }

    #[test]
    fn rewinding_is_exact_however_few_checkpoints_fit(deeds in deeds(false), checkpoints in 2..6u64, visits: [prop::sample::Index; 4]) {
        let mut session = session_of(lively(), 0.3);
        let budget = checkpoints * session.world.universe().layout().checkpoint_bytes();
        session.world.set_budget(budget);
        let mut seen = std::collections::BTreeMap::from([(0, everything(&session))]);
        for deed in &deeds {
            perform(&mut session, deed);
            seen.insert(session.world.generation(), everything(&session));
            prop_assert!(session.world.history_bytes() <= budget);
        }
        let seen: Vec<_> = seen.into_iter().collect();
        for (generation, expected) in visits.map(|visit| visit.get(&seen)) {
            run(&mut session, Command::GoToGeneration(*generation));
            prop_assert!(everything(&session) == *expected);
        }
    }
}

#[test]
fn editing_the_past_discards_the_future() {
    let mut session = session_of(lively(), 0.3);
    run(&mut session, Command::GoToGeneration(40));
    run(&mut session, Action::StepBack);
    assert_eq!((session.world.generation(), session.world.timeline()), (39, 0..=40));
    run(&mut session, Command::Toggle((1, 1)));
    assert_eq!(session.world.timeline(), 0..=39);
}

#[test]
fn running_on_from_an_undo_does_not_redo() {
    let mut session = session_of(classic(30, 30), 0.0);
    run(&mut session, Action::Fill);
    run(&mut session, Action::Undo);
    run(&mut session, Action::Step);
    assert_eq!((session.monitor.population, session.can(Action::Redo)), (Some(0), false));
}

#[test]
fn without_history_an_edit_is_announced_first() {
    let mut session = session_of(classic(30, 30), 0.0);
    run(&mut session, Command::SetHistoryBudget { mebibytes: 0 });
    run(&mut session, Command::Toggle((1, 1)));
    assert!(session.question.as_ref().unwrap().text.contains("cannot be undone"));
    session.answer(true);
    run(&mut session, Command::Toggle((2, 2)));
    assert_eq!(session.monitor.population, Some(2));
    run(&mut session, Action::Clear);
    assert!(session.question.as_ref().unwrap().text.contains("unsaved edits"));
    session.answer(false);
    run(&mut session, Command::UsePath(PathPurpose::Load, fixture("formats/plain.rle")));
    assert_eq!(session.question.as_ref().unwrap().agree_label, "Load anyway");
    session.answer(false);
    assert_eq!(state(session.world.universe()).live_cells().count(), 2);
}

#[test]
fn undoing_a_load_brings_back_the_earlier_file_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = session_of(lively(), 0.3);
    run(&mut session, Command::UsePath(PathPurpose::Save, folder.path().join("mine.senesce")));
    let mine = everything(&session);
    run(&mut session, Command::UsePath(PathPurpose::Load, fixture("snapshots/version-1.senesce")));
    assert_eq!(
        (session.identity().title().as_str(), session.world.generation()),
        ("version-1.senesce", 25)
    );
    run(&mut session, Action::Undo);
    assert!(session.identity().title() == "mine.senesce" && everything(&session) == mine);
}

#[test]
fn a_failed_load_or_resize_leaves_the_universe_untouched() {
    let mut session = session_of(lively(), 0.3);
    let before = everything(&session);
    for (command, message) in [
        (Command::UsePath(PathPurpose::Load, fixture("formats/expected.tsv")), "line 1"),
        (
            Command::Reshape(Setup { size: Size::new(900_000, 900_000), ..lively() }),
            "The largest universe that fits",
        ),
    ] {
        run(&mut session, command);
        assert!(
            session.notice.as_ref().unwrap().text.contains(message)
                && everything(&session) == before
        );
    }
}

#[test]
fn the_session_can_stop_at_the_first_repeat() {
    let mut session = session_of(classic(8, 8), 0.0);
    run(
        &mut session,
        Command::PickUp(Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap()),
    );
    run(&mut session, Command::Place((4, 4)));
    (session.monitor.stops_at_ending, session.runner.speed) = (true, f64::INFINITY);
    session.run(Action::GoStop);
    while session.runner.is_running {
        session.tick(0.05);
    }
    settle(&mut session);
    assert_eq!(
        (session.monitor.ending, session.world.universe().generation()),
        (Some((Ending::Stable { period: 32 }, 32)), 32)
    );
}

#[test]
fn a_generation_that_takes_several_frames_comes_out_the_same() {
    let setup = Setup { size: Size::new(3000, 3000), ..lively() };
    let (mut session, mut unbroken) = (session_of(setup, 0.1), soup_universe(setup, 0.1));
    session.run(Action::GoStop);
    session.tick(0.05);
    assert!(session.world.universe().is_mid_pass() && session.world.generation() == 0);
    run(&mut session, Command::GoToGeneration(3));
    unbroken.step(3);
    assert!(state(session.world.universe()) == state(&unbroken));
}

#[test]
fn charts_keep_a_bounded_number_of_samples() {
    let mut charts = crate::app::charts::Charts::default();
    for generation in 1..=100_000 {
        charts.add(crate::app::charts::Sample {
            generation,
            tally: Default::default(),
            chances: Chances::default(),
        });
    }
    assert!((1000..=2048).contains(&charts.samples.len()));
    assert_eq!(
        [charts.samples[0], charts.samples[charts.samples.len() - 1]]
            .map(|sample| sample.generation),
        [1, 100_000]
    );
}
