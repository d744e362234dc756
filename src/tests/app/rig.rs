//! The application on the fake platform, a frame at a time.

use super::fake::Fake;
use crate::app::platform::Platform;
use crate::app::preferences::Preferences;
use crate::app::session::Prepared;
use crate::app::{App, Command, Purpose, SessionCommand};
use crate::formats::plan::Plan;
use crate::gpu::Gpu;
use crate::life::{Chances, Patch, Setup, Work};
use crate::options::UniverseOptions;
use crate::options::{LaunchOptions, ViewOptions};
use crate::render::{OFFSCREEN_FORMAT, Picture};
use crate::scene::source::{Opened, Source};
use crate::scene::{Scene, library};
use crate::tests::support::*;

pub const FRAME_SECONDS: f64 = 0.05;

/// Small, and with much that chance decides.
pub fn lively() -> Setup {
    Setup { chances: Chances { death: 0.3, onset: 1, full: 6, birth: 0.01 }, ..classic(50, 30) }
}

pub fn opened_soup(gpu: &Gpu, setup: Setup, density: f64) -> Opened {
    let mut plan = Plan::new(setup, &UniverseOptions::default()).unwrap();
    plan.add_soup(density, false);
    Source::from(plan).open(gpu, &Work::default()).done()
}

pub fn prepared(opened: Opened) -> Prepared {
    Prepared::new(opened, &Work::default()).done()
}

/// All that there is to a universe.
#[derive(Clone, Debug, PartialEq)]
pub struct Everything {
    pub generation: u64,
    pub setup: Setup,
    pub cells: Patch,
}

pub struct Rig {
    pub app: App,
    pub fake: Fake,
    picture: Option<Picture>,
}

impl Rig {
    pub fn new(setup: Setup, density: f64) -> Self {
        Self::showing(opened_soup(gpu(), setup, density), Fake::default())
    }

    pub fn showing(opened: Opened, fake: Fake) -> Self {
        let app = App::new(prepared(opened), Preferences::default(), Box::new(fake.clone()));
        Self { app, fake, picture: None }
    }

    pub fn with_scene(scene: &Scene, options: UniverseOptions) -> Self {
        let source = Source::from_scene(scene.clone(), &options).unwrap();
        Self::showing(source.open(gpu(), &Work::default()).done(), Fake::default())
    }

    /// Kills the program, and starts it again on an empty universe with the same files.
    pub fn restarted(self, options: LaunchOptions) -> Self {
        let Self { app, fake, .. } = self;
        drop(app);
        fake.kill();
        let mut rig = Self::showing(opened_soup(gpu(), classic(20, 20), 0.0), fake);
        rig.app.launch(
            options,
            ViewOptions { paused: Some(true), ..ViewOptions::default() },
            Default::default(),
        );
        rig
    }

    /// Runs until no frame is needed, by when the recovery snapshots are up to date.
    pub fn rest(&mut self) {
        self.app.obey();
        self.until(|app| app.next_frame().is_none());
    }

    pub fn add_step(&mut self, caption: &str) {
        self.run(crate::app::Action::AddStep);
        self.run(Command::Reply(Some(caption.into())));
    }

    pub fn captions(&self) -> Vec<String> {
        self.app.session.document().scene().tour.iter().map(|step| step.caption.clone()).collect()
    }

    /// A frame in which the worker gets nothing done.
    pub fn tick(&mut self) {
        let app = &mut self.app;
        app.tick(FRAME_SECONDS);
        if app.wanted_picture().is_some() {
            let picture =
                self.picture.get_or_insert_with(|| Picture::new(app.gpu(), OFFSCREEN_FORMAT));
            let frame = picture.frame(app.session.universe(), app.session.view(), 0.0).unwrap();
            app.accept_picture(frame.capture(app.session.viewer.viewport(), |_| {}));
        }
        // The device's own poll, which does not count as a frame for results that come late.
        let _ = app.gpu().device.poll(wgpu::PollType::wait_indefinitely());
    }

    pub fn frame(&mut self) {
        self.tick();
        self.fake.work();
    }

    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&App) -> bool) {
        for _ in 0..5000 {
            if is_done(&self.app) {
                return;
            }
            self.frame();
        }
        panic!("it never got there; the notice is {:?}", self.notice());
    }

    /// Until everything is done, or a question needs an answer.
    #[track_caller]
    pub fn settle(&mut self) {
        self.app.obey();
        self.until(|app| {
            let is_counting = app.session.is_counting();
            app.modal.is_asking()
                || !(app.is_busy() || (is_counting && !app.session.playback.is_running))
        });
    }

    #[track_caller]
    pub fn run(&mut self, command: impl Into<Command>) {
        self.app.send(command);
        self.settle();
    }

    /// Also until the camera has come to rest.
    #[track_caller]
    pub fn run_and_glide(&mut self, command: impl Into<Command>) {
        self.run(command);
        self.frame();
        self.until(|app| !app.session.is_view_moving());
    }

    /// Puts a pattern of the library in the universe, centred on `cell`.
    pub fn place(&mut self, name: &str, cell: (i64, i64)) {
        self.run(SessionCommand::PickUp(library::find(name).unwrap().pattern().unwrap().into()));
        self.run(SessionCommand::Place(cell));
        self.app.session.editor.held = None;
    }

    pub fn file_command(&self, purpose: Purpose, path: &str) -> Command {
        Command::UseFile(purpose, self.fake.file_named(path))
    }

    #[track_caller]
    pub fn use_file(&mut self, purpose: Purpose, path: &str) {
        self.run(self.file_command(purpose, path));
    }

    #[track_caller]
    pub fn load_fixture(&mut self, name: &str) {
        self.fake.write(name, std::fs::read(fixture(name)).unwrap());
        self.use_file(Purpose::Load, name);
    }

    pub fn question(&self) -> &str {
        self.app.modal.question().map_or("", |question| &question.text)
    }

    #[track_caller]
    pub fn answer(&mut self, label: &str) {
        self.until(|app| app.modal.question().is_some());
        let choices = &self.app.modal.question().unwrap().choices;
        let choice = choices.iter().position(|choice| choice.label == label);
        assert!(choice.is_some() || label == "Cancel", "{:?} has no {label}", self.question());
        self.run(Command::Answer(choice));
    }

    pub fn notice(&self) -> &str {
        self.app.notice.as_ref().map_or("", |notice| &notice.text)
    }

    #[track_caller]
    pub fn assert_no_error(&self) {
        assert!(
            self.app.notice.as_ref().is_none_or(|notice| !notice.is_error),
            "{}",
            self.notice()
        );
    }

    pub fn everything(&self) -> Everything {
        let universe = self.app.session.universe();
        Everything {
            generation: universe.generation(),
            setup: *universe.setup(),
            cells: state(universe),
        }
    }

    /// What a snapshot on the fake disk holds.
    pub fn saved(&self, path: &str) -> Everything {
        let grid = load(&self.fake.read(path)).unwrap();
        Everything {
            generation: grid.generation(),
            setup: *crate::life::Engine::setup(&grid),
            cells: state(&grid),
        }
    }

    pub fn population(&self) -> usize {
        self.everything().cells.live_cells().count()
    }
}
