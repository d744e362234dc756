//! The application's state, and what happens to it in one frame.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::Command;
use super::document::counts::Watching;
use super::document::{Document, Documents, Timeline};
use super::editor::Editor;
use super::experiment::map::OutcomeMap;
use super::handlers::{Closing, Still, Turn};
use super::inspector::Inspector;
use super::messages::{Deed, Notice, Question, Request};
use super::platform::{Abilities, Platform};
use super::playback::{Demands, Playback};
use super::preferences::Preferences;
use super::prompt::Prompt;
use super::recording::Recording;
use super::recovery::Recovery;
use super::reseeding::Reseeder;
use super::source::Opened;
use super::start::Starting;
use super::task::{Progress, Task};
use super::viewer::Viewer;
use crate::gpu::Gpu;
use crate::life::{Result, Setup, Size, Work};
use crate::view::View;

const DEFAULT_HISTORY_BYTES: u64 = 1 << 30;

/// Until the UI has said how large the canvas is.
const FIRST_CANVAS: Size = Size::new(960, 680);

/// Which optional parts of the window are showing.
#[derive(Default)]
pub struct Shown {
    pub stage: bool,
    pub stage_sliders: bool,
    pub lens: bool,
    pub library: bool,
    pub gallery: bool,
    pub help: bool,
    /// The screen is black, so that the hall looks at the speaker.
    pub is_blank: bool,
    /// Nothing shows but the picture and its captions.
    pub is_embedded: bool,
}

/// The UI is given only `&App`: it reads the fields, and calls [`App::send`].
pub struct App {
    pub documents: Documents,
    pub playback: Playback,
    pub viewer: Viewer,
    pub editor: Editor,
    pub shown: Shown,
    pub watching: Watching,
    pub preferences: Preferences,
    pub notice: Option<Notice>,
    pub question: Option<Question>,
    pub prompt: Option<Prompt>,
    pub request: Option<Request>,
    pub inspector: Inspector,
    /// While it is open, it is shown and run in place of the document.
    pub map: Option<OutcomeMap>,
    pub recording: Option<Recording>,
    pub platform: Box<dyn Platform>,
    pub abilities: Abilities,
    pub(super) pixels_per_point: f64,
    pub(super) since_slider_seconds: f64,
    pub(super) inbox: RefCell<Vec<Command>>,
    /// Commands that have to wait for the document to be free.
    pub(super) waiting: VecDeque<Command>,
    /// The task that has the open document to itself.
    pub(super) turn: Option<Turn>,
    /// Tasks that need no universe, such as writing a picture that has already been taken.
    pub(super) side_tasks: Vec<Task<Deed>>,
    pub(super) still: Still,
    pub(super) recovery: Recovery,
    pub(super) reseeder: Option<Reseeder>,
    pub(super) starting: Option<Starting>,
    pub(super) closing: Closing,
}

impl App {
    /// A scene starts as it says, and anything else starts stopped.
    pub fn new(
        opened: Opened,
        preferences: Preferences,
        platform: Box<dyn Platform>,
    ) -> Result<Self> {
        let universe = &opened.universe;
        // A card with its own memory has little else to do with it.
        let roomy = if universe.gpu().is_discrete() {
            universe.layout().checkpoint_bytes() * 2 + (1 << 20)
        } else {
            0
        };
        let budget = preferences
            .history_mebibytes
            .map_or(DEFAULT_HISTORY_BYTES.max(roomy), |mebibytes| mebibytes << 20);
        let notices = opened.source.plan.notices.clone();
        let mut app = Self {
            viewer: Viewer::opening(universe, &opened.source, FIRST_CANVAS)?,
            documents: Documents::new(Document::new(opened), budget),
            playback: Playback::default(),
            editor: Editor::default(),
            shown: Shown::default(),
            watching: Watching::default(),
            preferences,
            notice: None,
            question: None,
            prompt: None,
            request: None,
            inspector: Inspector::default(),
            map: None,
            recording: None,
            abilities: platform.abilities(),
            platform,
            pixels_per_point: 1.0,
            since_slider_seconds: f64::INFINITY,
            inbox: RefCell::default(),
            waiting: VecDeque::new(),
            turn: None,
            side_tasks: Vec::new(),
            still: Still::None,
            recovery: Recovery::default(),
            reseeder: None,
            starting: None,
            closing: Closing::No,
        };
        app.welcome(&notices);
        Ok(app)
    }

    pub fn document(&self) -> &Document {
        self.documents.open()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.document().timeline
    }

    pub(super) fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.documents.open_mut().timeline
    }

    pub fn setup(&self) -> Setup {
        self.document().setup()
    }

    pub fn gpu(&self) -> &Gpu {
        self.document().universe().gpu()
    }

    pub fn view(&self) -> View {
        self.viewer.view(&self.setup(), self.preferences.style())
    }

    /// Whether what is on screen, the map or the document, is running.
    pub fn is_running(&self) -> bool {
        self.map.as_ref().map_or(self.playback.is_running, |map| !map.is_paused)
    }

    /// What the user has asked for, and what a tour's step needs.
    pub fn watched(&self) -> Watching {
        let has_chart = self.viewer.stop().is_some_and(|stop| stop.chart.is_some());
        Watching { charts: self.watching.charts || has_chart, ..self.watching }
    }

    pub(super) fn new_work(&self) -> Work {
        Work::on(self.platform.worker())
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::remark(text));
    }

    /// Shows the error, if there is one.
    pub(super) fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.notice = Some(Notice::error(error))).ok()
    }

    /// What is taking a while, and how far it has got.
    pub fn progress(&self) -> Option<Progress> {
        let turn = self.turn.as_ref().and_then(|turn| turn.task.progress());
        turn.or_else(|| self.timeline().progress())
            .or_else(|| self.playback.progress(self.timeline().generation()))
            .or_else(|| self.side_tasks.iter().find_map(Task::progress))
    }

    /// Whether something that was asked for has yet to be finished.
    pub fn is_busy(&self) -> bool {
        let is_waiting = !(self.inbox.borrow().is_empty() && self.waiting.is_empty());
        let has_tasks = self.turn.is_some() || !self.side_tasks.is_empty();
        is_waiting || has_tasks || !self.timeline().is_steady() || self.playback.goal.is_some()
    }

    /// The seconds until the next frame is needed, if one is.
    pub fn next_frame(&self) -> Option<f64> {
        let document = self.document();
        let has_work = self.is_busy()
            || self.viewer.is_moving()
            || self.closing != Closing::No
            || (self.viewer.fold.turns_by_itself() && self.playback.is_running)
            || self.inspector.is_waiting()
            || self.map.as_ref().is_some_and(OutcomeMap::is_busy)
            || document.counts.is_waiting(document.universe(), self.watched());
        let has_work_regardless = self.recording.is_some()
            || !self.side_tasks.is_empty()
            || !self.inbox.borrow().is_empty()
            || self.wanted_picture().is_some();
        let is_asking = self.question.is_some();
        let deadlines = [
            (has_work_regardless || (has_work && !is_asking)).then_some(0.0),
            self.playback.next_due().filter(|_| !is_asking && self.map.is_none()),
            self.recovery.next_due(&self.documents),
            self.prompt.as_ref().and_then(Prompt::next_due),
            self.notice
                .as_ref()
                .map(|notice| notice.seconds_left)
                .filter(|seconds| seconds.is_finite()),
        ];
        deadlines.into_iter().flatten().reduce(f64::min)
    }

    /// Moves everything on by one frame. It never waits.
    pub fn tick(&mut self, seconds: f64) {
        self.since_slider_seconds += seconds;
        self.notice.take_if(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left <= 0.0
        });
        self.obey();
        // One part's failure must not hold the others up.
        let parts: [fn(&mut Self, f64) -> Result<()>; 13] = [
            |app, _| app.gpu().poll(),
            |app, seconds| app.timeline_mut().poll(seconds),
            Self::poll_tasks,
            |app, _| app.poll_prompt(),
            Self::poll_recording,
            |app, _| app.poll_closing(),
            Self::poll_recovery,
            Self::play,
            // After stepping, so that a spaceship that is being followed stays in the middle.
            Self::move_viewer,
            Self::poll_inspector,
            Self::poll_reseeding,
            Self::poll_map,
            |app, _| app.poll_start(),
        ];
        for part in parts {
            let result = part(self, seconds);
            self.report(result);
        }
    }

    /// In place of [`Self::tick`], while nobody can see: files are written, and nothing else moves.
    /// Says whether it needs calling again.
    #[cfg_attr(not(test), allow(dead_code, reason = "only a browser's tab is ever hidden"))]
    pub fn rest(&mut self) -> bool {
        // A hidden tab may be thrown away at any moment, so recovery does not wait for more edits.
        let (seconds, recovery_seconds) = (0.0, f64::INFINITY);
        self.obey();
        let result = (self.gpu().poll())
            .and(self.timeline_mut().poll(seconds))
            .and(self.poll_tasks(seconds))
            .and(self.poll_recovery(recovery_seconds));
        self.report(result);
        let has_tasks =
            self.turn.is_some() || !self.side_tasks.is_empty() || self.timeline().is_editing();
        has_tasks || self.recovery.next_due(&self.documents).is_some()
    }

    fn play(&mut self, seconds: f64) -> Result<()> {
        if self.is_held() {
            return Ok(());
        }
        let watching = self.watched();
        let Self { documents, playback, .. } = self;
        let Document { timeline, counts, .. } = documents.open_mut();
        let is_moving = playback.is_running || playback.goal.is_some();
        if let Some(generation) = counts.update(timeline, watching, seconds, is_moving)?
            && watching.ending
        {
            playback.stop();
            self.run(Command::GoToGeneration(generation));
        }
        if let Some(news) = self.documents.open_mut().counts.edge_news.take() {
            self.tell(news);
        }
        let demands =
            Demands { watching, calm: self.preferences.calm, is_hidden: self.map.is_some() };
        self.playback
            .advance(self.documents.open_mut(), seconds, demands)
            .inspect_err(|_| self.playback.stop())
    }
}
