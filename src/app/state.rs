//! The application's state, and what happens to it in one frame.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::closing::Closing;
use super::exports::Exports;
use super::messages::Notice;
use super::platform::{Abandoned, Abilities, Platform, Services};
use super::preferences::Preferences;
use super::session::Prepared;
use super::{Command, Modal, Session};
use crate::experiment::map::OutcomeMap;
use crate::gpu::Gpu;
use crate::life::{Result, Size};
use crate::options::{LaunchOptions, TwinOptions, ViewOptions};
use crate::task::Progress;

/// What fills the centre of the window.
pub enum MainView {
    Universe,
    /// The session's universe waits while the map is open.
    Map(Box<OutcomeMap>),
}

/// Which optional parts of the window are showing. None of them is modal.
#[derive(Default)]
pub struct Shown {
    pub stage_sliders: bool,
    /// These are the speaker's notes and clock.
    pub notes: bool,
    pub library: bool,
    pub gallery: bool,
    pub help: bool,
    pub about: bool,
    /// The screen is worked with fingers.
    pub is_touched: bool,
    /// Nothing shows but the picture and its captions.
    pub is_embedded: bool,
    /// The universes take this many pixels together, once the UI has laid them out.
    pub room: Option<Size>,
}

/// The UI is given only `&App`: it reads the fields, and calls [`App::send`].
pub struct App {
    pub session: Session,
    pub main_view: MainView,
    pub modal: Modal,
    pub shown: Shown,
    pub notice: Option<Notice>,
    pub exports: Exports,
    pub services: Rc<Services>,
    pub(super) inbox: RefCell<Vec<Command>>,
    /// These recovery snapshots have yet to be offered, the newest last.
    pub(super) offers: Vec<Abandoned>,
    pub(super) closing: Closing,
}

impl App {
    /// A scene starts as it says, and anything else starts stopped.
    pub fn new(first: Prepared, preferences: Preferences, platform: Box<dyn Platform>) -> Self {
        let services = Services::new(platform, preferences);
        let mut app = Self {
            session: Session::new(first, services.clone()),
            main_view: MainView::Universe,
            modal: Modal::None,
            shown: Shown::default(),
            notice: None,
            exports: Exports::default(),
            services,
            inbox: RefCell::default(),
            offers: Vec::new(),
            closing: Closing::No,
        };
        app.hear_session();
        app
    }

    /// Does what the command line or a link has asked for. Call it once, before the first frame.
    pub fn launch(&mut self, options: LaunchOptions, view: ViewOptions, twins: TwinOptions) {
        self.session.is_on_stage = options.presents();
        self.shown.is_embedded = options.is_embedded();
        if options.offers_recovery() {
            self.start_offers();
        }
        self.session.launch(options, view, twins);
        self.hear_session();
    }

    pub fn gpu(&self) -> &Gpu {
        self.session.gpu()
    }

    pub fn abilities(&self) -> &Abilities {
        &self.services.abilities
    }

    pub fn preferences(&self) -> Ref<'_, Preferences> {
        self.services.preferences.borrow()
    }

    pub fn map(&self) -> Option<&OutcomeMap> {
        match &self.main_view {
            MainView::Map(map) => Some(map),
            MainView::Universe => None,
        }
    }

    /// Says whether what is on screen is running, be it the map or the universe.
    pub fn is_running(&self) -> bool {
        self.map().map_or(self.session.playback.is_moving(), |map| !map.is_paused)
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::remark(text));
    }

    /// Shows the error, if there is one.
    pub(super) fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.notice = Some(Notice::error(&error));
        }
    }

    /// Says what is taking a while, and how far it has got.
    pub fn progress(&self) -> Option<Progress> {
        self.session.progress().or_else(|| self.exports.progress())
    }

    /// Says whether something that was asked for has yet to be finished.
    pub fn is_busy(&self) -> bool {
        !self.inbox.borrow().is_empty() || self.session.is_busy() || self.exports.is_writing()
    }

    /// Gives the seconds until the next frame is needed, if one is.
    pub fn next_frame(&self) -> Option<f64> {
        let is_asking = self.modal.is_asking();
        let has_work = self.services.executor.wants_frame()
            || !self.inbox.borrow().is_empty()
            || self.exports.wants_frame()
            || (!is_asking && self.closing != Closing::No)
            || (!is_asking && self.map().is_some_and(OutcomeMap::is_busy));
        let deadlines = [
            has_work.then_some(0.0),
            self.session.next_frame(self.map().is_none()),
            self.notice.as_ref().map(|notice| notice.seconds_left),
        ];
        deadlines.into_iter().flatten().filter(|seconds| seconds.is_finite()).reduce(f64::min)
    }

    /// Moves everything on by one frame. It never waits.
    pub fn tick(&mut self, seconds: f64) {
        if let Some(notice) = &mut self.notice {
            notice.seconds_left -= seconds;
            if notice.seconds_left <= 0.0 {
                self.notice = None;
            }
        }
        self.run_tasks(seconds);
        self.advance_prompt();
        self.advance_preview(seconds);
        self.advance_closing();
        self.session.advance(seconds, self.map().is_none());
        self.hear_session();
        let result = self.advance_map(seconds);
        self.report(result);
        self.offer_next_recovery();
        self.note_experience();
    }

    fn run_tasks(&mut self, seconds: f64) {
        self.obey();
        self.report(self.gpu().poll());
        self.services.executor.run();
        self.session.finish_jobs(seconds);
        self.hear_session();
        self.advance_exports(seconds);
    }

    /// Takes the place of [`Self::tick`] while nobody can see: files are written, and nothing else moves.
    /// Says whether it needs calling again.
    #[cfg_attr(not(test), allow(dead_code, reason = "only a browser's tab is ever hidden"))]
    pub fn rest(&mut self) -> bool {
        self.run_tasks(0.0);
        // A hidden tab may be thrown away at any moment, so recovery does not wait for more edits.
        self.session.keep_for_recovery(f64::INFINITY);
        self.hear_session();
        self.exports.is_writing() || self.session.is_writing()
    }
}
