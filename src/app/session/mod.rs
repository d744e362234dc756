//! All of the window's state. The UI reads it and sends it commands.

mod dispatch;
mod editing;
mod files;
mod identity;
mod presenting;

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Result;

use self::files::Outcome;
use self::identity::Identities;
pub use self::identity::Identity;
use super::charts::Charts;
use super::command::{Command, PathPurpose};
use super::director::Director;
use super::editor::Editor;
use super::job::Job;
use super::monitor::Monitor;
use super::plan::Origin;
use super::preferences::Preferences;
use super::runner::Runner;
use super::world::World;
use crate::life::{Setup, Size};
use crate::sim::Universe;
use crate::view::Look;

const DEFAULT_HISTORY_BYTES: u64 = 1 << 30;

/// A universe that is ready to be shown.
pub struct Opened {
    pub universe: Universe,
    pub origin: Origin,
    pub path: Option<PathBuf>,
    pub notices: Vec<String>,
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    pub age_seconds: f64,
}

/// What happens if the user agrees.
enum Consequence {
    Command(Command),
    Resize(Setup),
    Adopt(Box<Outcome>),
    Quit,
}

pub struct Question {
    pub text: String,
    pub agree_label: &'static str,
    consequence: Consequence,
}

/// What only the UI can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    AskPath(PathPurpose),
    SetClipboard(String),
    ReadClipboard,
    SavePicture(PathBuf),
    StartRecording(PathBuf),
    ToggleRecording,
    /// The picture has nothing to do with the last one.
    NewPicture,
    Close,
}

/// Which optional parts of the window are showing.
#[derive(Default)]
pub struct Shown {
    pub stage: bool,
    pub stage_sliders: bool,
    pub lens: bool,
    pub library: bool,
    pub help: bool,
}

pub struct Session {
    pub world: World,
    pub runner: Runner,
    pub monitor: Monitor,
    pub director: Director,
    pub editor: Editor,
    pub shown: Shown,
    pub preferences: Preferences,
    pub notice: Option<Notice>,
    pub question: Option<Question>,
    pub requests: Vec<Request>,
    identities: Identities,
    job: Option<Job<Outcome>>,
    /// Commands that have to wait for a job, a replay or a step to end.
    waiting: VecDeque<Command>,
    random_edits: u64,
    /// The user knows that edits to this universe cannot be undone.
    accepts_no_undo: bool,
    since_slider_seconds: f64,
}

impl Session {
    pub fn new(opened: Opened, preferences: Preferences) -> Result<Self> {
        let Opened { universe, origin, path, notices } = opened;
        let Preferences { palette, calm, copies, grid, stretch, .. } = preferences;
        let look = Look { palette, calm, copies, grid, stretch, ..Look::default() };
        // A card with its own memory refuses what it cannot hold, so it is safe to ask for more.
        let roomy = if universe.gpu().is_discrete() {
            universe.layout().checkpoint_bytes() * 2 + (1 << 20)
        } else {
            0
        };
        let budget = preferences
            .history_mebibytes
            .map_or(DEFAULT_HISTORY_BYTES.max(roomy), |mebibytes| mebibytes << 20);
        let mut session = Self {
            director: Director::new(universe.setup().size, Size::new(960, 680), look),
            world: World::new(universe, budget),
            runner: Runner::default(),
            monitor: Monitor::default(),
            editor: Editor::default(),
            shown: Shown::default(),
            preferences,
            notice: None,
            question: None,
            requests: Vec::new(),
            identities: Identities::default(),
            job: None,
            waiting: VecDeque::new(),
            random_edits: 0,
            accepts_no_undo: false,
            since_slider_seconds: f64::INFINITY,
        };
        session.welcome(origin, path, &notices)?;
        Ok(session)
    }

    pub fn identity(&self) -> &Identity {
        self.identities.at(self.world.destination())
    }

    pub fn current_preferences(&self) -> Preferences {
        let Look { palette, calm, copies, grid, stretch, .. } = self.director.look;
        Preferences { palette, calm, copies, grid, stretch, ..self.preferences.clone() }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_error: false, age_seconds: 0.0 });
    }

    /// Shows the error, if there is one.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .inspect_err(|error| {
                self.notice =
                    Some(Notice { text: format!("{error:#}"), is_error: true, age_seconds: 0.0 })
            })
            .ok()
    }

    /// What is taking a while, and how far it has got.
    pub fn progress(&self) -> Option<(String, f64)> {
        if let Some(job) = &self.job {
            return (job.started.elapsed().as_millis() > 200)
                .then(|| (job.label.clone(), job.fraction()));
        }
        let errand = self.runner.errand.as_ref().filter(|errand| errand.end - errand.start > 1)?;
        let done = self.world.generation().saturating_sub(errand.start);
        Some((
            format!("Running to generation {}", errand.end),
            done as f64 / (errand.end - errand.start) as f64,
        ))
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
            || self.world.replay_left().is_some()
            || self.runner.errand.is_some()
            || !self.waiting.is_empty()
    }

    /// The seconds until the next frame is needed, if one is.
    pub fn next_frame(&self) -> Option<f64> {
        if self.question.is_some() {
            return None;
        }
        if self.is_busy()
            || self.director.is_moving()
            || self.monitor.is_waiting(self.world.universe())
        {
            return Some(0.0);
        }
        self.runner.next_due(&self.world)
    }

    /// Moves everything on by one frame.
    pub fn tick(&mut self, seconds: f64) {
        let result = self.try_tick(seconds);
        if self.report(result).is_none() {
            self.runner.stop();
        }
    }

    fn try_tick(&mut self, seconds: f64) -> Result<()> {
        self.world.universe().gpu().poll()?;
        self.since_slider_seconds += seconds;
        if let Some(notice) = &mut self.notice {
            notice.age_seconds += seconds;
        }
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            self.finish_job(job.join()?)?;
        }
        while self.waiting.front().is_some_and(|command| !self.must_wait(command))
            && let Some(command) = self.waiting.pop_front()
        {
            self.execute(command, false)?;
        }
        self.direct(seconds)?;
        // A job reads the universe from another thread, so it has to hold still.
        if self.job.is_some() || self.question.is_some() {
            return Ok(());
        }
        let is_moving = self.runner.is_running || self.runner.errand.is_some();
        if let Some(generation) = self.monitor.update(&self.world, seconds, is_moving)?
            && self.monitor.stops_at_ending
        {
            self.runner.stop();
            self.world.seek_generation(generation)?;
        }
        self.runner.advance(
            &mut self.world,
            &mut self.monitor,
            seconds,
            self.director.look.calm,
        )?;
        Ok(())
    }

    fn forget_the_last_universe(&mut self) {
        self.monitor.charts = Charts::default();
        (self.editor.selection, self.editor.stroke, self.accepts_no_undo) = (None, None, false);
        self.requests.push(Request::NewPicture);
    }
}
