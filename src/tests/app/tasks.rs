//! Every kind of task, interrupted in every way at every frame of its life.

use super::fake::Fake;
use super::rig::{Everything, Rig, lively, opened_soup};
use crate::app::{Action, Command, Purpose, SessionCommand};
use crate::gpu::quirks::Quirks;
use crate::life::{Chances, Rect, Setup, Size};
use crate::scene::Scene;
use crate::tests::support::*;

const SLID: Chances = Chances { death: 0.125, onset: 3, full: 4, birth: 0.25 };

#[derive(Clone, Copy, Debug, PartialEq)]
enum Job {
    Save(&'static str),
    SaveScene,
    SavePicture,
    FinishFilm,
    ExportCharts,
    Load(&'static str),
    OpenScene,
    PasteUniverse,
    Resize,
    Cut,
    Toggle,
    AddRandom,
    RunTo,
}

const JOBS: [Job; 15] = [
    Job::Save("out.senesce"),
    Job::Save("out.rle.gz"),
    Job::SaveScene,
    Job::SavePicture,
    Job::FinishFilm,
    Job::ExportCharts,
    Job::Load("snapshots/version-1.senesce"),
    Job::Load("formats/cxrle-bounded.rle"),
    Job::OpenScene,
    Job::PasteUniverse,
    Job::Resize,
    Job::Cut,
    Job::Toggle,
    Job::AddRandom,
    Job::RunTo,
];

impl Job {
    fn opens_a_document(self) -> bool {
        matches!(self, Self::Load(_) | Self::OpenScene | Self::PasteUniverse)
    }

    fn writes_a_file(self) -> bool {
        use Job::*;
        matches!(self, Save(_) | SaveScene | SavePicture | FinishFilm | ExportCharts)
    }

    /// A universe with an unsaved edit, on which this job has just been started.
    fn start(self) -> (Rig, Everything) {
        let mut rig = Rig::new(lively(), 0.3);
        rig.run(SessionCommand::SetCanvas { pixels: Size::new(64, 48), pixels_per_point: 1.0 });
        rig.run(SessionCommand::Toggle((1, 1)));
        let before = rig.everything();
        let command = self.prepare(&mut rig);
        rig.app.send(command);
        rig.app.obey();
        assert!(rig.app.is_busy(), "{self:?}");
        (rig, before)
    }

    fn prepare(self, rig: &mut Rig) -> Command {
        match self {
            Self::Save(path) => rig.file_command(Purpose::Save, path),
            Self::SaveScene => rig.file_command(Purpose::Scene, "out.toml"),
            Self::ExportCharts => rig.file_command(Purpose::Charts, "out.csv"),
            Self::SavePicture => {
                rig.app.send(Action::SavePicture);
                rig.until(|app| app.modal.prompt().is_some());
                rig.run(Command::TypePath("out.png".into()));
                Command::ConfirmPath
            }
            Self::FinishFilm => {
                rig.use_file(Purpose::Film, "out.gif");
                (0..3).for_each(|_| rig.frame());
                Action::Record.into()
            }
            Self::Load(name) => Command::UseFile(
                Purpose::Load,
                rig.fake.write(name, std::fs::read(fixture(name)).unwrap()),
            ),
            Self::OpenScene => SessionCommand::OpenScene(Box::new(
                Scene::parse("name = 'S'\nsize = 40\ndensity = 30\npaused = true").unwrap(),
            ))
            .into(),
            Self::PasteUniverse => {
                SessionCommand::PasteText("x = 1, y = 1, rule = B3/S23:P9,7\no!".into()).into()
            }
            Self::Resize => {
                SessionCommand::Reshape(Setup { size: Size::new(140, 33), ..lively() }).into()
            }
            Self::Cut => {
                rig.run(SessionCommand::Select(Some(Rect::new(0, 0, 20, 20).into())));
                Action::Cut.into()
            }
            Self::Toggle => SessionCommand::Toggle((2, 2)).into(),
            Self::AddRandom => Action::Random.into(),
            Self::RunTo => SessionCommand::GoToGeneration(600).into(),
        }
    }
}

fn outputs(rig: &Rig) -> Vec<(String, Vec<u8>)> {
    let paths = rig.fake.paths().into_iter().filter(|path| path.starts_with("out."));
    paths.map(|path| (path.clone(), rig.fake.read(&path))).collect()
}

/// What a job comes to when it is left alone.
struct Outcome {
    job: Job,
    before: Everything,
    after: Everything,
    outputs: Vec<(String, Vec<u8>)>,
}

/// Calls `interrupt` on each job at each of its frames.
fn during_every_job(interrupt: impl Fn(&mut Rig, &Outcome)) {
    for job in JOBS {
        let (mut rig, before) = job.start();
        rig.settle();
        rig.assert_no_error();
        let outcome = Outcome { job, before, after: rig.everything(), outputs: outputs(&rig) };
        assert_eq!(job.writes_a_file(), !outcome.outputs.is_empty(), "{job:?}");
        assert_eq!(job.writes_a_file(), outcome.after == outcome.before, "{job:?}");
        for frames in 0..12 {
            let (mut rig, _) = job.start();
            (0..frames).for_each(|_| rig.frame());
            if !rig.app.is_busy() {
                break;
            }
            interrupt(&mut rig, &outcome);
            rig.assert_no_error();
        }
    }
}

#[test]
fn resizing_the_window_changes_no_result() {
    during_every_job(|rig, Outcome { job, after, outputs: expected, .. }| {
        rig.run(SessionCommand::SetCanvas { pixels: Size::new(333, 222), pixels_per_point: 2.0 });
        assert!(rig.everything().cells == after.cells && outputs(rig) == *expected, "{job:?}");
        assert_eq!(rig.app.session.viewer.viewport().canvas, Size::new(333, 222));
    });
}

#[test]
fn a_slider_lands_on_its_own_document_and_in_no_file_that_was_begun() {
    during_every_job(|rig, Outcome { job, after, outputs: expected, .. }| {
        rig.run(SessionCommand::SetChances(SLID));
        let chances = if job.opens_a_document() { after.setup.chances } else { SLID };
        assert_eq!(rig.app.session.setup().chances, chances, "{job:?}");
        assert!(outputs(rig) == *expected, "{job:?}");
    });
}

#[test]
fn cancel_stops_it_and_leaves_nothing_half_done() {
    during_every_job(|rig, Outcome { job, before, outputs: whole, .. }| {
        rig.run(Command::Cancel);
        (0..5).for_each(|_| rig.frame());
        if *job == Job::RunTo {
            assert!(rig.everything().generation < 600);
        } else {
            assert!(rig.everything() == *before, "{job:?}");
        }
        // A file that had already been renamed into place stays.
        assert!(outputs(rig).iter().all(|output| whole.contains(output)), "{job:?}");
        assert!(rig.app.session.document().is_unsaved() && rig.fake.machine().clipboard.is_none());
    });
}

#[test]
fn quit_finishes_every_file_and_asks_about_every_edit() {
    during_every_job(|rig, Outcome { job, outputs: expected, .. }| {
        rig.app.send(Action::Quit);
        rig.until(|app| app.modal.question().is_some() || app.may_close());
        assert!(outputs(rig) == *expected, "{job:?}");
        if !matches!(job, Job::Save(_) | Job::SaveScene) {
            assert!(rig.question().contains("have not been saved"), "{job:?}");
            rig.answer("Discard them");
            rig.until(|app| app.may_close());
        }
        assert!(rig.app.may_close(), "{job:?}");
    });
}

#[test]
fn frames_go_on_while_the_worker_is_stuck_and_progress_only_rises() {
    let mut rig = Rig::new(classic(4096, 4100), 0.3);
    rig.use_file(Purpose::Save, "large.senesce");
    for purpose in [Purpose::Save, Purpose::Load] {
        rig.app.send(rig.file_command(purpose, "large.senesce"));
        (0..20).for_each(|_| rig.tick());
        let mut fractions = Vec::new();
        while rig.app.is_busy() && fractions.len() < 1000 {
            fractions.push(rig.app.progress().unwrap().fraction);
            rig.frame();
        }
        assert!(
            fractions.is_sorted()
                && fractions[0] == 0.0
                && fractions.iter().any(|part| (0.3..0.9).contains(part))
        );
        assert!(fractions[fractions.len() - 1] > 0.9, "{purpose:?}: {fractions:?}");
    }
}

/// An empty universe whose edits take a frame for each piece. A prompt GPU might finish several in one.
fn rig_with_slow_edits(width: u32, height: u32) -> Rig {
    let gpu = private_gpu(with_quirks(Quirks { lateness: 1, ..Quirks::default() }));
    let setup = Setup { ages: false, ..classic(width, height) };
    Rig::showing(opened_soup(&gpu, setup, 0.0), Fake::default())
}

#[test]
fn a_large_fill_takes_several_frames_and_can_be_taken_back() {
    let mut rig = rig_with_slow_edits(16_384, 8200);
    rig.app.send(Action::Fill);
    rig.frame();
    assert!(rig.app.session.timeline().is_editing());
    rig.run(Command::Cancel);
    assert_eq!(rig.app.session.document().counts().population, Some(0));
}

#[test]
fn a_large_turn_that_is_cancelled_pastes_nothing() {
    let mut rig = rig_with_slow_edits(4096, 4096);
    rig.place("Glider", (20, 20));
    let before = rig.everything();
    rig.run(Action::SelectAll);
    rig.app.send(Action::Rotate);
    rig.until(|app| app.session.timeline().is_editing());
    rig.run(Command::Cancel);
    assert!(rig.everything() == before);
}
