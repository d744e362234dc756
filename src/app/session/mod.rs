//! All of the window's state. The UI reads it and sends it commands.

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
use super::command::{Action, Command, PathPurpose};
use super::director::Director;
use super::editor::{Editor, Tool};
use super::job::Job;
use super::monitor::Monitor;
use super::plan::Origin;
use super::preferences::Preferences;
use super::runner::Runner;
use super::world::{Change, World};
use crate::life::{Chances, Setup, Size};
use crate::sim::Universe;
use crate::view::{Look, Zoom};

const DEFAULT_HISTORY_BYTES: u64 = 1 << 30;

/// Slider changes that come closer together than this are one drag.
const DRAG_SECONDS: f64 = 0.7;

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

    pub fn run(&mut self, command: impl Into<Command>) {
        let command = command.into();
        if self.must_wait(&command) || (!self.waiting.is_empty() && touches_the_universe(&command))
        {
            self.waiting.push_back(command);
        } else {
            let result = self.execute(command, false);
            self.report(result);
        }
    }

    fn must_wait(&self, command: &Command) -> bool {
        use Action::{Redo, Reset, Step, StepBack, Undo};
        let travels = matches!(
            command,
            Command::Do(Undo | Redo | StepBack | Reset | Step) | Command::GoToGeneration(_)
        );
        // A single step is over in a moment, and what follows it must see its result.
        let is_stepping =
            self.runner.errand.as_ref().is_some_and(|errand| errand.end - errand.start == 1);
        let is_blocked = self.job.is_some() || self.question.is_some() || is_stepping;
        touches_the_universe(command)
            && (is_blocked || (self.world.replay_left().is_some() && !travels))
    }

    fn ask(&mut self, text: String, agree_label: &'static str, consequence: Consequence) {
        self.question = Some(Question { text, agree_label, consequence });
    }

    pub fn answer(&mut self, agrees: bool) {
        let Some(question) = self.question.take().filter(|_| agrees) else {
            self.waiting.clear();
            return;
        };
        let result = match question.consequence {
            Consequence::Command(command) => self.execute(command, true),
            Consequence::Resize(setup) => {
                self.start_resize(setup);
                Ok(())
            }
            Consequence::Adopt(outcome) => self.adopt(*outcome),
            Consequence::Quit => {
                self.requests.push(Request::Close);
                Ok(())
            }
        };
        self.report(result);
    }

    fn execute(&mut self, command: Command, agreed: bool) -> Result<()> {
        if self.asks_before_editing(&command, agreed) {
            return Ok(());
        }
        match command {
            Command::Do(action) => self.act(action)?,
            Command::SetChances(chances) => self.set_chances(chances)?,
            Command::Reshape(setup) => self.reshape(setup)?,
            Command::SetHistoryBudget { mebibytes } => {
                self.preferences.history_mebibytes = Some(mebibytes);
                self.world.set_budget(mebibytes << 20);
            }
            Command::GoToGeneration(generation) => self.go_to_generation(generation)?,
            Command::Toggle(cell) => self.toggle(cell)?,
            Command::BeginStroke { cell, erase } => self.begin_stroke(cell, erase)?,
            Command::ContinueStroke(cell) => self.continue_stroke(cell)?,
            Command::EndStroke => self.editor.stroke = None,
            Command::PickUp(pattern) => self.pick_up(pattern)?,
            Command::PasteText(text) => self.paste_text(&text)?,
            Command::Place(cell) => self.place(cell)?,
            Command::OpenScene(scene) => self.start_opening_scene(*scene),
            Command::UsePath(purpose, path) => self.use_path(purpose, path)?,
            Command::Cancel => {
                self.job.iter().for_each(Job::cancel);
                self.runner.errand = None;
                self.world.cancel_replay();
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        const PAN: f64 = 0.15;
        let generation = self.world.generation();
        match action {
            Action::Load => self.requests.push(Request::AskPath(PathPurpose::Load)),
            Action::Save => self.save(),
            Action::SaveAs => self.requests.push(Request::AskPath(PathPurpose::Save)),
            Action::SaveScene => self.requests.push(Request::AskPath(PathPurpose::Scene)),
            Action::SavePicture => self.requests.push(Request::AskPath(PathPurpose::Picture)),
            Action::Record => self.requests.push(Request::ToggleRecording),
            Action::ExportCharts => self.requests.push(Request::AskPath(PathPurpose::Charts)),
            Action::Quit if self.identities.any_unsaved() => {
                self.ask(
                    "There are edits that have not been saved.".into(),
                    "Quit without saving",
                    Consequence::Quit,
                );
            }
            Action::Quit => self.requests.push(Request::Close),
            Action::Undo => self.retrace(World::undo)?,
            Action::Redo => self.retrace(World::redo)?,
            Action::Draw => self.editor.tool = Tool::Draw,
            Action::Select => self.editor.tool = Tool::Select,
            Action::Move => self.editor.tool = Tool::Move,
            Action::SelectAll => self.editor.selection = Some(self.world.setup().size.rect()),
            Action::Cut => self.start_copy(true),
            Action::Copy => self.start_copy(false),
            Action::Paste => self.requests.push(Request::ReadClipboard),
            Action::ClearSelection => self.clear_selection()?,
            Action::FillSelection => self.fill_selection()?,
            Action::Rotate | Action::FlipLeftRight | Action::FlipTopBottom => {
                self.turn_ghost(action)?
            }
            Action::Library => self.shown.library ^= true,
            Action::Clear => self.start_over(false)?,
            Action::Random => self.add_random_cells()?,
            Action::Fill => self.start_over(true)?,
            Action::GoStop
                if self.runner.is_running || self.progress().is_some() && self.job.is_none() =>
            {
                self.runner.stop()
            }
            Action::GoStop => self.runner.is_running = true,
            Action::Step => self.runner.step(generation, 1),
            Action::LargeStep => self.runner.step(generation, self.preferences.large_step),
            Action::StepBack => self.go_to_generation(generation.saturating_sub(1))?,
            Action::Reset => self.go_to_generation(*self.world.timeline().start())?,
            Action::Faster => self.runner.change_speed(true),
            Action::Slower => self.runner.change_speed(false),
            Action::ZoomIn => self.director.nudge(2.0, [0.0; 2]),
            Action::ZoomOut => self.director.nudge(0.5, [0.0; 2]),
            Action::Fit => self.director.show(Zoom::Fit),
            Action::ZoomBlocks => self.director.show(Zoom::Blocks),
            Action::ZoomPixel => self.director.show(Zoom::Pixel),
            Action::ZoomClose => self.director.show(Zoom::Close),
            Action::PanLeft => self.director.nudge(1.0, [-PAN, 0.0]),
            Action::PanRight => self.director.nudge(1.0, [PAN, 0.0]),
            Action::PanUp => self.director.nudge(1.0, [0.0, -PAN]),
            Action::PanDown => self.director.nudge(1.0, [0.0, PAN]),
            Action::Lens => self.toggle_lens(),
            Action::Calm => self.director.look.calm ^= true,
            Action::Charts => self.monitor.charts_are_open ^= true,
            Action::Help => self.shown.help ^= true,
            Action::Stage => self.shown.stage ^= true,
            Action::Reveal => self.start_reveal()?,
            Action::NextStep => self.move_along_tour(1)?,
            Action::PreviousStep => self.move_along_tour(-1)?,
            Action::PlayTour => self.play_tour()?,
            Action::NextScene => self.open_next_scene(),
            Action::Sliders => self.shown.stage_sliders ^= true,
            Action::Escape => self.escape(),
        }
        Ok(())
    }

    /// Whether the action would do anything now.
    pub fn can(&self, action: Action) -> bool {
        match action {
            Action::Undo => self.world.can_undo(),
            Action::Redo => self.world.can_redo(),
            Action::StepBack | Action::Reset => {
                self.world.generation() > *self.world.timeline().start()
            }
            Action::Cut | Action::Copy | Action::ClearSelection | Action::FillSelection => {
                self.editor.selection.is_some()
            }
            Action::Rotate | Action::FlipLeftRight | Action::FlipTopBottom => {
                self.editor.ghost.is_some()
            }
            Action::ExportCharts => !self.monitor.charts.samples.is_empty(),
            Action::PreviousStep => self.director.touring.is_some(),
            _ => true,
        }
    }

    fn set_chances(&mut self, chances: Chances) -> Result<()> {
        let before = self.world.setup();
        if chances != before.chances {
            self.change(Change::Laws(Setup { chances, ..before }))?;
            let continues = std::mem::take(&mut self.since_slider_seconds) < DRAG_SECONDS;
            self.monitor.charts.mark(self.world.generation(), before.chances, chances, continues);
        }
        Ok(())
    }

    fn go_to_generation(&mut self, generation: u64) -> Result<()> {
        self.runner.stop();
        let timeline = self.world.timeline();
        if generation < *timeline.start() {
            self.tell(format!("History reaches back only to generation {}.", timeline.start()));
        }
        self.world.seek_generation(generation)?;
        self.runner.errand = (generation > *timeline.end()).then_some(*timeline.end()..generation);
        Ok(())
    }

    /// Undoes or redoes.
    fn retrace(&mut self, travel: fn(&mut World) -> crate::life::Result<()>) -> Result<()> {
        self.runner.stop();
        let before = self.world.destination();
        travel(&mut self.world)?;
        if self.identities.differ(before, self.world.destination()) {
            self.forget_the_last_universe();
        } else if before != self.world.destination() {
            self.identities.at_mut(before).is_unsaved = true;
        }
        (self.editor.selection, self.editor.stroke) = (None, None);
        Ok(())
    }

    fn forget_the_last_universe(&mut self) {
        self.monitor.charts = Charts::default();
        (self.editor.selection, self.editor.stroke, self.accepts_no_undo) = (None, None, false);
        self.requests.push(Request::NewPicture);
    }
}

fn touches_the_universe(command: &Command) -> bool {
    use Action::*;
    match command {
        Command::Do(action) => matches!(
            action,
            Save | Quit
                | Undo
                | Redo
                | Cut
                | Copy
                | ClearSelection
                | FillSelection
                | Clear
                | Random
                | Fill
                | Step
                | LargeStep
                | StepBack
                | Reset
                | NextScene
        ),
        Command::Cancel | Command::PickUp(_) => false,
        _ => true,
    }
}
