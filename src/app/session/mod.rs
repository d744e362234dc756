//! A session is a document with its viewer, playback and editor. It takes its own commands, and
//! shares only its [`Services`] with any other session.

mod browsing;
pub mod census;
mod climate;
mod command;
mod editing;
pub mod editor;
mod finding;
pub mod inspector;
mod launching;
mod linking;
mod looking;
mod opening;
pub mod playback;
mod queue;
pub mod recovery;
pub mod rehearsal;
mod reseeding;
mod resizing;
mod reworking;
mod running;
mod saving;
mod stamping;
pub mod tour_editing;
mod touring;
mod twins;

use std::rc::Rc;

use self::browsing::Bookmark;
use self::census::CensusTable;
pub use self::command::{Kind, SessionCommand};
use self::editor::Editor;
use self::inspector::Inspector;
use self::launching::Launch;
pub use self::opening::Prepared;
use self::playback::Playback;
use self::queue::Queue;
use self::recovery::Recovery;
use self::rehearsal::Rehearsals;
use self::reseeding::Reseeder;
pub use self::reworking::Rework;
use self::tour_editing::TourEditor;
use super::Purpose;
use super::document::counts::Watching;
use super::document::{Document, Documents, Timeline};
use super::messages::{Notice, Question};
use super::platform::Services;
use super::preview::Preview;
use crate::experiment::measure::Measure;
use crate::formats::FileHandle;
use crate::gpu::Gpu;
use crate::life::{Result, Setup, Size};
use crate::scene::Scene;
use crate::scene::player::TourPlayer;
use crate::sim::Universe;
use crate::task::{Progress, Task};
use crate::viewer::Viewer;

const DEFAULT_HISTORY_BYTES: u64 = 1 << 30;

/// The viewer has this canvas until the UI has said how large the real one is.
const FIRST_CANVAS: Size = Size::new(960, 680);

/// What a session has to say to the window round it.
pub enum Event {
    Notice(Notice),
    Question(Question<Session>),
    /// A file has had to be interpreted, and waits for the user to agree.
    Preview(Box<Preview>),
    FileWanted(Purpose),
    /// A new document has come to the front.
    Opened,
    TourStarted,
    /// The tour's new stop asks the audience for a word.
    WordWanted,
    /// This scene's tour is to be filmed into this file.
    FilmWanted(Box<Scene>, FileHandle),
    /// The tour's new stop asks for this map, or for none.
    StopEntered {
        map: Option<Measure>,
    },
}

/// One universe that the user works on, with the documents that Undo can bring back.
pub struct Session {
    pub documents: Documents,
    pub viewer: Viewer,
    pub playback: Playback,
    pub editor: Editor,
    pub inspector: Inspector,
    pub player: Option<TourPlayer>,
    /// The editor shows for as long as there is one.
    pub tour_editor: Option<TourEditor>,
    pub watching: Watching,
    pub recovery: Recovery,
    /// The census shows for as long as there is one.
    pub census: Option<CensusTable>,
    /// A question or a preview is showing, so the universe has to stay as it is.
    pub(super) is_asking: bool,
    /// The stage hides the panels. A step there does not stop to ask about what Undo can bring back.
    pub is_on_stage: bool,
    /// The tour started on the document with this id.
    tour_home: u64,
    rehearsals: Rehearsals,
    /// The user has switched the lens to the opposite of what a tour's stop asks for.
    is_lens_flipped: bool,
    reseeder: Option<Reseeder>,
    bookmark: Option<Bookmark>,
    launch: Option<Launch>,
    queue: Queue,
    /// Each of these marks some work as saved, once its file is known to have arrived.
    deliveries: Vec<Task<()>>,
    events: Vec<Event>,
    services: Rc<Services>,
}

impl Session {
    pub fn new(first: Prepared, services: Rc<Services>) -> Self {
        let universe = &first.universe;
        // A card with its own memory has little else to do with it.
        let roomy = match universe.gpu().is_discrete() {
            true => universe.layout().checkpoint_bytes() * 2 + (1 << 20),
            false => 0,
        };
        let chosen = services.preferences.borrow().history_mebibytes;
        let budget = chosen.map_or(DEFAULT_HISTORY_BYTES.max(roomy), |mebibytes| mebibytes << 20);
        let notices = first.source.plan.notices.clone();
        let (document, viewer) = first.into_document(&services.executor, FIRST_CANVAS);
        let mut session = Self {
            tour_home: document.id(),
            documents: Documents::new(document, budget),
            viewer,
            playback: Playback::default(),
            editor: Editor::default(),
            inspector: Inspector::default(),
            player: None,
            tour_editor: None,
            rehearsals: Rehearsals::default(),
            watching: Watching::default(),
            recovery: Recovery::default(),
            is_asking: false,
            is_on_stage: false,
            is_lens_flipped: false,
            reseeder: None,
            census: None,
            bookmark: None,
            launch: None,
            queue: Queue::default(),
            deliveries: Vec::new(),
            events: Vec::new(),
            services,
        };
        session.welcome(&notices);
        session
    }

    pub fn document(&self) -> &Document {
        self.documents.open()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.document().timeline
    }

    fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.documents.open_mut().timeline
    }

    pub fn universe(&self) -> &Universe {
        self.document().universe()
    }

    pub fn setup(&self) -> Setup {
        self.document().setup()
    }

    pub fn gpu(&self) -> &Gpu {
        self.universe().gpu()
    }

    pub fn reseeds(&self) -> bool {
        self.reseeder.is_some()
    }

    /// Gives what the user has asked to have watched, and what a tour's stop needs.
    pub fn watched(&self) -> Watching {
        let has_chart = self.stop().is_some_and(|stop| stop.staging.chart.is_some());
        Watching { charts: self.watching.charts || has_chart, ..self.watching }
    }

    /// Says whether the population and the charts have yet to catch up with the cells.
    pub fn is_counting(&self) -> bool {
        let Document { timeline, counts, comparison, .. } = self.document();
        let mut twins = counts.iter().zip(timeline.universes().values());
        twins.any(|(counts, universe)| counts.is_waiting(universe, self.watched()))
            || comparison.is_waiting(timeline, self.watching.difference)
    }

    /// Says whether the camera or a tour is on the move.
    pub fn is_view_moving(&self) -> bool {
        self.viewer.is_moving() || self.player.as_ref().is_some_and(TourPlayer::is_moving)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.events.push(Event::Notice(Notice::remark(text)));
    }

    /// Shows the error, if there is one.
    fn report(&mut self, result: Result<()>) {
        self.events.extend(result.err().map(|error| Event::Notice(Notice::error(&error))));
    }

    fn ask(&mut self, question: Question<Session>) {
        self.is_asking = true;
        self.events.push(Event::Question(question));
    }

    /// Says what is taking a while, and how far it has got.
    pub fn progress(&self) -> Option<Progress> {
        (self.queue.progress())
            .or_else(|| self.timeline().progress())
            .or_else(|| self.playback.progress(self.timeline().generation()))
    }

    /// Says whether something that was asked for has yet to be finished.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
            || !self.timeline().is_steady()
            || self.playback.goal.is_some()
            || self.launch.is_some()
    }

    /// Says whether ending the program now would cut a file or an edit short.
    pub fn is_writing(&self) -> bool {
        self.has_job()
            || self.timeline().is_editing()
            || self.recovery.next_due(&self.documents).is_some()
    }

    /// Gives the seconds until the session next needs a frame, if it does.
    pub fn next_frame(&self, is_shown: bool) -> Option<f64> {
        let sways = self.viewer.fold.turns_by_itself() && self.playback.is_running;
        let has_work = self.is_busy()
            || self.is_view_moving()
            || self.is_counting()
            || sways
            || self.rehearsals.is_under_way();
        let own = if has_work { Some(0.0) } else { self.playback.next_due().filter(|_| is_shown) };
        let deadlines = [own.filter(|_| !self.is_asking), self.recovery.next_due(&self.documents)];
        deadlines.into_iter().flatten().reduce(f64::min)
    }

    /// Moves the universe and the camera on by one frame. A universe that is not shown does not run.
    pub fn advance(&mut self, seconds: f64, is_shown: bool) {
        self.keep_for_recovery(seconds);
        // One part's failure must not hold the others up.
        let played = self.play(seconds, is_shown);
        self.report(played);
        // The camera moves after the step, so that a spaceship that is followed stays in the middle.
        let parts = [Self::compare_twins, Self::move_camera, Self::advance_tour, Self::inspect];
        let reseeding = is_shown.then_some(Self::reseed_when_due as fn(&mut Self, f64) -> _);
        for part in parts.into_iter().chain(reseeding) {
            let result = part(self, seconds);
            self.report(result);
        }
        let launched = self.continue_launch();
        self.report(launched);
    }
}
