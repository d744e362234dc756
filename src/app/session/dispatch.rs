//! Decides when each command runs, and what it calls.

use anyhow::Result;

use super::{Consequence, Question, Request, Session};
use crate::app::command::{Action, Command, PathPurpose};
use crate::app::editor::Tool;
use crate::app::job::Job;
use crate::app::world::{Change, World};
use crate::life::{self, Chances, Setup};
use crate::view::Zoom;

/// Slider changes that come closer together than this are one drag.
const DRAG_SECONDS: f64 = 0.7;

impl Session {
    /// Carries the command out now, or as soon as the universe is free.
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

    pub(super) fn must_wait(&self, command: &Command) -> bool {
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

    pub(super) fn ask(
        &mut self,
        text: String,
        agree_label: &'static str,
        consequence: Consequence,
    ) {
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

    pub(super) fn execute(&mut self, command: Command, agreed: bool) -> Result<()> {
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
    fn retrace(&mut self, travel: fn(&mut World) -> life::Result<()>) -> Result<()> {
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
