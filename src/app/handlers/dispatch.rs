//! Decides when each command runs, and what it calls.

use crate::app::command::Kind;
use crate::app::document::{Change, Document};
use crate::app::messages::{Question, Request};
use crate::app::{App, Command};
use crate::life::{Chances, Result};
use crate::view::Camera;

impl App {
    /// The command runs at the next [`Self::obey`], or later if it has to wait its turn.
    pub fn send(&self, command: impl Into<Command>) {
        self.inbox.borrow_mut().push(command.into());
    }

    /// Takes up what has been sent.
    pub fn obey(&mut self) {
        self.inbox.take().into_iter().for_each(|command| self.run(command));
    }

    pub(in crate::app) fn run(&mut self, command: Command) {
        if command.kind() == Kind::Immediate {
            let result = self.execute(command);
            self.report(result);
        } else {
            self.waiting.pop_back_if(|last| command.supersedes(last));
            self.waiting.push_back(command);
        }
        self.run_waiting();
    }

    pub(super) fn run_waiting(&mut self) {
        while self.waiting.front().is_some_and(|command| self.is_free_for(command.kind()))
            && let Some(command) = self.waiting.pop_front()
        {
            let result = self.ask_or_execute(command);
            self.report(result);
        }
    }

    /// Whether the universe has to stay as it is, for a task or for a question.
    pub(in crate::app) fn is_held(&self) -> bool {
        self.turn.is_some() || self.question.is_some()
    }

    pub(super) fn is_free_for(&self, kind: Kind) -> bool {
        let timeline = self.timeline();
        let is_ready =
            if kind == Kind::Travels { timeline.can_travel() } else { timeline.is_steady() };
        is_ready && !self.is_held() && !self.playback.is_taking_one_step()
    }

    /// As the sliders should show them, counting a change that is still waiting its turn.
    pub fn chances(&self) -> Chances {
        let waiting = self.waiting.iter().rev().find_map(|command| match command {
            Command::SetChances(chances) => Some(*chances),
            _ => None,
        });
        waiting.unwrap_or(self.setup().chances)
    }

    fn ask_or_execute(&mut self, command: Command) -> Result<()> {
        let (kind, document) = (command.kind(), self.document());
        let loses_edits = kind == Kind::Wipes && document.is_unsaved();
        let is_final =
            matches!(kind, Kind::Edits | Kind::Wipes) && !document.timeline.has_history();
        if !is_final || (document.accepts_no_undo && !loses_edits) {
            return self.execute(command);
        }
        let loss = if loses_edits { " Your unsaved edits would be lost." } else { "" };
        let text = format!(
            "This universe is too large for the history budget, so edits cannot be undone.{loss}"
        );
        self.question = Some(Question::new(text).choice("Edit anyway", |app| {
            app.documents.open_mut().accepts_no_undo = true;
            app.execute(command)
        }));
        Ok(())
    }

    fn answer(&mut self, choice: Option<usize>) -> Result<()> {
        let Some(question) = self.question.take() else { return Ok(()) };
        if let Some(choice) = choice.and_then(|index| question.choices.into_iter().nth(index)) {
            return (choice.deed)(self);
        }
        self.waiting.clear();
        self.stay_open();
        Ok(())
    }

    fn reply(&mut self, line: Option<String>) -> Result<()> {
        match self.request.take().zip(line) {
            Some((Request::Position, text)) => self.go_to_typed(&text),
            Some((Request::Caption, text)) => self.add_step(text),
            None => Ok(()),
        }
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Do(action) if (action.entry().is_enabled)(self) => (action.entry().run)(self)?,
            Command::Do(_) => {}

            Command::SetChances(chances) => self.slide_chances(chances)?,
            Command::Reshape(setup) => self.reshape(setup)?,
            Command::GoToGeneration(generation) => self.go_to_generation(generation)?,
            Command::OpenScene(scene) => {
                (self.shown.gallery, self.map) = (false, None);
                self.open_scene(*scene, |_| Ok(()));
            }
            Command::UseFile(purpose, file) => self.use_file(purpose, file)?,

            Command::Toggle(cell) => self.toggle(cell),
            Command::BeginStroke { cell, erase } => self.begin_stroke(cell, erase)?,
            Command::ContinueStroke(cell) => self.continue_stroke(cell)?,
            Command::EndStroke => self.editor.stroke = None,
            Command::PickUp(pattern) => self.pick_up(pattern)?,
            Command::PasteText(text) => self.paste_text(text),
            Command::Place(cell) => self.place(cell)?,
            Command::FinishEdit(edit) => self.change(Change::Edit(edit))?,
            Command::Select(rect) => {
                self.editor.selection = rect.and_then(|rect| self.clipped(rect))
            }

            Command::SetCanvas { pixels, pixels_per_point } => {
                self.viewer.set_canvas(pixels);
                self.pixels_per_point = pixels_per_point;
            }
            Command::ZoomAbout { pixel, factor } => self.viewer.zoom_about(pixel, factor),
            Command::Drag { pixels } => self.viewer.drag(pixels),
            Command::LookAt(centre) => {
                self.viewer.cut_to(Camera { centre, ..self.viewer.viewport().camera })
            }
            Command::Hover(rect) => {
                let rect = rect.and_then(|rect| self.clipped(rect));
                let Document { timeline, counts, .. } = self.documents.open_mut();
                counts.hover(timeline.universe(), rect)?;
            }

            Command::Point(cell) => self.inspector.pointed = cell,
            Command::SetSpeed(speed) => self.set_speed(speed),
            Command::SetLook(look) => self.viewer.look = look,
            Command::SetStyle(style) => self.restyle(style),
            Command::SetBrush(brush) => self.editor.brush = brush,
            Command::SetFillPercent(percent) => self.preferences.fill_percent = percent,
            Command::FillLandscape(is_on) => self.preferences.fills_landscape = is_on,
            Command::SetLargeStep(generations) => self.preferences.large_step = generations,
            Command::SetHistoryBudget { mebibytes } => {
                self.preferences.history_mebibytes = Some(mebibytes);
                self.documents.set_budget(mebibytes << 20);
            }
            Command::StopAtEnding(stops) => self.watching.ending = stops,

            Command::Reseed(reseeds) => self.set_reseeding(reseeds),
            Command::Map(command) => self.map.iter_mut().for_each(|map| map.obey(command)),
            Command::ChooseMember(member) => self.choose_member(*member),
            Command::OpenMember(outcome) => self.open_member(*outcome)?,
            Command::CompletePath => self.complete_path(),
            Command::TypePath(text) => self.type_path(text),
            Command::Browse => self.browse(),
            Command::ConfirmPath => self.confirm_path(),
            Command::ClosePrompt => self.prompt = None,
            Command::Answer(choice) => self.answer(choice)?,
            Command::Reply(line) => self.reply(line)?,
            Command::Tell(text) => self.tell(text),
            Command::ShowError(error) => return Err(error),
            Command::DismissNotice => self.notice = None,
            Command::Cancel => self.cancel()?,
        }
        Ok(())
    }
}
