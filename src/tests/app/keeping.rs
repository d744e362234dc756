//! A monkey that makes work it can recognise, and then tries to lose it.
//!
//! Each piece of work is a block in a place of its own, or a step with a caption of its own. In the
//! end the monkey saves whatever Quit and recovery offer, and every piece must then be in some file,
//! unless the monkey undid it, cleared it, kept the other twin, or gave it up in answer to a question.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::fake::RECOVERY_FOLDER;
use super::rig::Rig;
use crate::app::platform::Platform;
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::life::{Chances, Engine, Grid, Size, Work};
use crate::options::{LaunchOptions, UniverseOptions};
use crate::scene::Scene;
use crate::scene::source::Source;
use crate::tests::support::*;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    /// The block's top left lies this far from the middle, where a resize keeps it.
    Block(i64, i64),
    Step(String),
}

#[derive(Clone, Debug)]
enum Move {
    PlaceBlock,
    AddStep,
    Do(Action),
    GoTo(u64),
    Slide(u16),
    Resize(u32),
    OpenScene,
    Save(Purpose),
    LoadLastSaved,
    /// The monkey may save one document on the way out, and then stays.
    StartQuitting {
        saves: bool,
    },
    Crash,
}

fn moves() -> impl Strategy<Value = (Move, bool)> {
    use Action::{Clear, Escape, NextStep, OtherTwin, Redo, Twins, Undo};
    let actions = vec![Undo, Undo, Undo, Redo, Redo, Clear, NextStep, Escape];
    let next = prop_oneof![
        6 => Just(Move::PlaceBlock),
        3 => Just(Move::AddStep),
        7 => prop::sample::select(actions).prop_map(Move::Do),
        3 => prop::sample::select(vec![Twins, Twins, OtherTwin]).prop_map(Move::Do),
        4 => (0..9u64).prop_map(Move::GoTo),
        1 => (1..90u16).prop_map(Move::Slide),
        1 => (44..60u32).prop_map(Move::Resize),
        2 => Just(Move::OpenScene),
        2 => prop::sample::select(vec![Purpose::Save, Purpose::Scene]).prop_map(Move::Save),
        1 => Just(Move::LoadLastSaved),
        1 => any::<bool>().prop_map(|saves| Move::StartQuitting { saves }),
        2 => Just(Move::Crash),
    ];
    (next, any::<bool>())
}

fn empty_scene() -> Box<Scene> {
    Box::new(Scene::parse("name = 'S'\nsize = 44\npaused = true\n[[tour]]\npause = true").unwrap())
}

fn pieces_in(engine: &impl Engine, scene: &Scene) -> BTreeSet<Piece> {
    let Size { width, height } = engine.setup().size;
    let cells = state(engine);
    let blocks = cells.live_cells().map(|(x, y)| {
        let corner = |at: u32, side: u32| (i64::from(at) - i64::from(side / 2)).div_euclid(5) * 5;
        Piece::Block(corner(x, width), corner(y, height))
    });
    blocks.chain(steps_in(scene)).collect()
}

fn steps_in(scene: &Scene) -> BTreeSet<Piece> {
    let captions = scene.tour.iter().map(|step| step.caption.clone());
    captions.filter(|caption| !caption.is_empty()).map(Piece::Step).collect()
}

struct Monkey {
    rig: Rig,
    made: i64,
    /// These pieces must not be lost. Each was last seen in the document with this id.
    owed: BTreeMap<Piece, u64>,
    saved: BTreeSet<Piece>,
    /// These went with a twin that was not kept, or under a step. Rewinding shows them again, but does not take that back.
    dropped: BTreeSet<Piece>,
    /// Clear has removed these, and Redo may do so again.
    cleared: BTreeSet<Piece>,
    last_saved: Option<String>,
}

impl Monkey {
    fn on_screen(&self) -> BTreeSet<Piece> {
        let session = &self.rig.app.session;
        let universes = session.timeline().universes().values();
        universes.flat_map(|universe| pieces_in(universe, session.document().scene())).collect()
    }

    /// The editor may show the tour of another document than the open one. This gives its id too.
    fn in_the_editor(&self) -> (u64, BTreeSet<Piece>) {
        let document = self.rig.app.session.documents.with_the_tour();
        (document.id(), steps_in(document.scene()))
    }

    fn look(&mut self) {
        let id = self.rig.app.session.document().id();
        self.owed
            .extend(self.on_screen().difference(&self.dropped).map(|piece| (piece.clone(), id)));
    }

    /// Lets go of the open document's pieces, apart from those that are `kept`.
    fn give_up(&mut self, kept: &BTreeSet<Piece>) {
        let id = self.rig.app.session.document().id();
        self.owed.retain(|piece, &mut owner| owner != id || kept.contains(piece));
    }

    fn read_files(&mut self) {
        let paths = self.rig.fake.paths().into_iter();
        for path in paths.filter(|path| !path.starts_with(RECOVERY_FOLDER)) {
            let file = self.rig.fake.file_named(&path);
            let work = Work::default();
            let mut source =
                Source::from_file(file, &crate::formats::ReadOptions::default()).unwrap();
            let mut grid = Grid::with_setup(source.plan.setup, source.plan.generation).unwrap();
            source.plan.populate(&mut grid, &work).done();
            let scene = source.fitted_scene();
            self.saved.extend(pieces_in(&grid, &scene));
            let twins = scene.tour.iter().map(|step| &step.twins).chain([&scene.twins]);
            for snapshot in twins.filter_map(|twins| twins.snapshot.as_ref()) {
                self.saved.extend(pieces_in(&load(snapshot).unwrap(), &scene));
            }
        }
    }

    /// Gives any prompt a new name, so that no file replaces another.
    fn finish_saving(&mut self) {
        if let Some(extension) = self.rig.app.modal.prompt().map(|prompt| prompt.extensions[0]) {
            let path =
                format!("{}{extension}", self.rig.fake.paths().len() + self.made as usize * 100);
            self.rig.run(Command::TypePath(path.clone()));
            self.rig.run(Command::ConfirmPath);
            self.last_saved = Some(path);
        }
        self.read_files();
    }

    fn make(&mut self, next: &Move) {
        self.made += 1;
        let rig = &mut self.rig;
        let size = rig.app.session.setup().size;
        match *next {
            // Undo can reach the small universe of a fresh start, where the blocks would collide.
            Move::PlaceBlock if size.height != 44 => {}
            Move::PlaceBlock => {
                let centre = |slot: i64, side: u32| i64::from(side / 2) + 5 * (slot - 4) + 1;
                rig.place(
                    "Block",
                    (centre(self.made % 8, size.width), centre(self.made / 8, size.height)),
                );
            }
            Move::AddStep => rig.add_step(&self.made.to_string()),
            Move::Do(action) => rig.run(action),
            Move::GoTo(generation) => rig.run(SessionCommand::GoToGeneration(generation)),
            Move::Slide(onset) => {
                rig.run(SessionCommand::SetChances(Chances { onset, ..Chances::default() }))
            }
            Move::Resize(width) => rig.run(SessionCommand::Reshape(classic(width, 44))),
            Move::OpenScene => rig.run(SessionCommand::OpenScene(empty_scene())),
            Move::Save(Purpose::Scene) => rig.run(Action::SaveScene),
            Move::Save(_) => rig.run(Action::SaveAs),
            Move::LoadLastSaved => {
                self.last_saved.iter().for_each(|path| rig.use_file(Purpose::Load, path))
            }
            Move::StartQuitting { .. } | Move::Crash => {}
        }
    }

    /// Makes a move, and answers any question that it raises with yes or no.
    fn play(&mut self, next: &Move, agrees: bool) {
        let universe = self.rig.app.session.timeline().serial();
        let mut before = self.on_screen();
        let (tour, earlier_steps) = self.in_the_editor();
        self.make(next);
        self.finish_saving();
        let mut was_done = true;
        let mut drops_work = matches!(next, Move::Do(Action::Twins));
        (0..2).for_each(|_| self.rig.frame());
        while self.rig.app.modal.question().is_some() {
            let drops = |words: &str| self.rig.question().contains(words);
            if agrees && (drops("drops twin B") || drops("replaces the edits")) {
                // The step may have brought another document forward.
                before = self.on_screen();
                drops_work = true;
            }
            if agrees && self.rig.question().contains("discards the later edits") {
                self.give_up(&self.on_screen());
            }
            was_done = agrees;
            self.rig.run(Command::Answer(agrees.then_some(0)));
            self.finish_saving();
        }
        let gone: BTreeSet<Piece> = before.difference(&self.on_screen()).cloned().collect();
        match next {
            Move::Do(Action::Clear) => self.cleared.extend(gone.iter().cloned()),
            Move::Do(Action::Redo) => {
                self.owed.retain(|piece, _| !(gone.contains(piece) && self.cleared.contains(piece)))
            }
            _ => {}
        }
        let takes_back = matches!(next, Move::Do(Action::Undo | Action::Clear)) && was_done;
        if takes_back && self.rig.app.session.timeline().serial() == universe {
            self.give_up(&self.on_screen());
        }
        let (edited_tour, steps) = self.in_the_editor();
        if matches!(next, Move::Do(Action::Undo)) && edited_tour == tour {
            self.owed.retain(|piece, _| !earlier_steps.contains(piece) || steps.contains(piece));
        }
        if drops_work {
            self.dropped.extend(gone);
            self.owed.retain(|piece, _| !self.dropped.contains(piece));
        }
        if let Move::StartQuitting { saves } = *next
            && self.rig.app.session.documents.unsaved().count() > 1
        {
            self.rig.app.send(Action::Quit);
            self.rig.answer(if saves { "Save them" } else { "Cancel" });
            self.finish_saving();
            self.rig.run(Command::Cancel);
            self.rig.run(Command::Answer(None));
        }
        self.rig.app.session.playback.stop();
        self.rig.settle();
        self.rig.assert_no_error();
        self.look();
        // A snapshot starts a second after an edit, and only then is the edit safe from a crash.
        self.rig.until(|app| !app.session.is_writing());
    }

    fn crash(mut self, recovers: bool) -> Self {
        self.rig = self.rig.restarted(LaunchOptions::default());
        while self.rig.app.modal.question().is_some() {
            self.rig.answer(if recovers { "Recover" } else { "Cancel" });
            self.rig.frame();
            self.look();
        }
        if self.rig.app.session.setup().size.height != 44 {
            self.rig.run(SessionCommand::OpenScene(empty_scene()));
        }
        self
    }

    fn save_everything_and_quit(&mut self) {
        self.rig.app.send(Action::Quit);
        for _ in 0..100 {
            self.rig.until(|app| app.modal.question().is_some() || app.may_close());
            if self.rig.app.may_close() {
                return;
            }
            self.made += 1;
            self.rig.run(Command::Answer(Some(0)));
            self.finish_saving();
        }
        panic!("it keeps asking: {}", self.rig.question());
    }
}

/// Each move comes with the answer to any question that it raises.
fn assert_nothing_is_lost(moves: &[(Move, bool)]) {
    let mut monkey = Monkey {
        rig: Rig::with_scene(&empty_scene(), UniverseOptions::default()),
        made: 0,
        owed: BTreeMap::new(),
        saved: BTreeSet::new(),
        dropped: BTreeSet::new(),
        cleared: BTreeSet::new(),
        last_saved: None,
    };
    for (next, agrees) in moves {
        match next {
            Move::Crash => monkey = monkey.crash(*agrees),
            _ => monkey.play(next, *agrees),
        }
    }
    monkey.save_everything_and_quit();
    // Whatever was declined after a crash is still on offer.
    monkey = monkey.crash(true);
    monkey.save_everything_and_quit();
    let lost: Vec<_> = monkey.owed.keys().filter(|piece| !monkey.saved.contains(piece)).collect();
    assert!(lost.is_empty(), "{lost:?}");
    assert!(monkey.rig.fake.paths().iter().all(|path| !path.starts_with(RECOVERY_FOLDER)));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 150, ..seeded(120) })]

    #[test]
    fn no_work_is_lost_without_the_users_word(moves in prop::collection::vec(moves(), 5..40)) {
        assert_nothing_is_lost(&moves);
    }
}

#[test]
fn undo_keeps_a_resized_document_whose_earlier_form_has_gone() {
    use Action::{NextStep, Redo, Undo};
    use Move::{AddStep, Do, OpenScene, PlaceBlock, Resize};
    let moves =
        [AddStep, OpenScene, PlaceBlock, Resize(45), Do(NextStep), PlaceBlock, Do(Redo), Do(Undo)];
    assert_nothing_is_lost(&moves.map(|next| (next, false)));
}

#[test]
fn a_scene_does_not_count_as_saving_a_twins_edit_that_was_rewound_past() {
    use Move::{Do, GoTo, PlaceBlock, Save};
    let (twins, save) = (Do(Action::Twins), Save(Purpose::Scene));
    let beside_a = [twins.clone(), GoTo(1), PlaceBlock, GoTo(0), save.clone()];
    assert_nothing_is_lost(&beside_a.map(|next| (next, false)));
    let kept_alone = [GoTo(2), twins.clone(), twins, PlaceBlock, GoTo(0), save];
    assert_nothing_is_lost(&kept_alone.map(|next| (next, false)));
}
