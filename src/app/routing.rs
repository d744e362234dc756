//! Sends each command to the part of the window that it is for, if the user can see that part.

use super::actions::{Menu, Run};
use super::messages::Question;
use super::modal::Line;
use super::session::Event;
use super::session::editor::Tool;
use super::state::MainView;
use super::{Action, App, Command, Modal, Purpose, Session, SessionCommand};
use crate::formats::FileHandle;
use crate::life::Result;

impl App {
    /// The command runs at the next [`Self::obey`], or later if it has to wait its turn.
    pub fn send(&self, command: impl Into<Command>) {
        self.inbox.borrow_mut().push(command.into());
    }

    /// Takes up what has been sent.
    pub fn obey(&mut self) {
        self.inbox.take().into_iter().for_each(|command| self.run(command));
    }

    pub(super) fn run(&mut self, command: Command) {
        let result = self.execute(command);
        self.report(result);
        self.session.run_waiting_commands();
        self.hear_session();
        self.note_experience();
    }

    /// Says whether the action's button should be enabled.
    pub fn can(&self, action: Action) -> bool {
        self.reaches(action) && (action.entry().is_enabled)(&self.session)
    }

    /// Says whether what the action works on is in the centre of the window.
    fn reaches(&self, action: Action) -> bool {
        match self.map() {
            Some(map) if action == Action::ExportMap => map.running().is_some(),
            Some(_) => action.entry().works_on_the_map,
            None => action != Action::ExportMap,
        }
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let entry = action.entry();
        if self.modal.is_blank() {
            self.dismiss_modal();
            // A clicker's button only brings the picture back.
            if entry.menu != Menu::File {
                return Ok(());
            }
        }
        // The window's own close button sends Quit, whatever is showing.
        if (self.modal.is_dialog() && action != Action::Quit) || !self.reaches(action) {
            return Ok(());
        }
        match entry.run {
            Run::OnSession(..) => self.session.send(SessionCommand::Do(action)),
            Run::OnApp(run) if self.can(action) => run(self)?,
            Run::OnApp(_) => {}
        }
        Ok(())
    }

    fn pass_on(&mut self, command: SessionCommand) {
        let shows_canvas = self.map().is_none() && !self.modal.is_blank();
        match command {
            _ if command.needs_the_canvas() && !shows_canvas => return,
            SessionCommand::PickUp(_) => self.shown.library = false,
            SessionCommand::SetChances(_) => {
                self.services.preferences.borrow_mut().experience.has_slid = true
            }
            SessionCommand::OpenScene(_) => self.shown.gallery = false,
            _ => {}
        }
        self.session.send(command);
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        let preferences = || self.services.preferences.borrow_mut();
        match command {
            Command::Do(action) => self.perform(action)?,
            Command::Session(command) => self.pass_on(command),
            Command::UseFile(purpose, file) => self.use_file(purpose, file)?,

            Command::SetFillPercent(percent) => preferences().fill_percent = percent,
            Command::FillLandscape(is_on) => preferences().fills_landscape = is_on,
            Command::SetLargeStep(generations) => preferences().large_step = generations,

            Command::Map(command) => {
                if let MainView::Map(map) = &mut self.main_view {
                    map.obey(command);
                }
            }
            Command::ChooseMember(member) => self.choose_member(*member),

            Command::TypePath(text) => self.with_prompt(|prompt| prompt.set_text(text)),
            Command::CompletePath => self.with_prompt(|prompt| prompt.complete()),
            Command::Browse => self.with_prompt(|prompt| prompt.browse()),
            Command::ConfirmPath => self.confirm_path(),
            Command::ClosePrompt => self.close_prompt(),
            Command::ReadAs(options) => self.read_as(options),
            Command::AcceptPreview => self.accept_preview()?,
            Command::ClosePreview => self.close_preview(),
            Command::Answer(choice) => self.answer(choice)?,
            Command::Reply(line) => self.reply(line)?,

            Command::Tell(text) => self.tell(text),
            Command::ShowError(error) => return Err(error),
            Command::DismissNotice => self.notice = None,
            Command::Cancel => self.cancel()?,
        }
        Ok(())
    }

    fn use_file(&mut self, purpose: Purpose, file: FileHandle) -> Result<()> {
        match purpose {
            Purpose::Load => {
                self.close_prompt();
                self.close_preview();
                self.session.send(SessionCommand::Load(file));
            }
            Purpose::Climate => {
                self.close_preview();
                self.session.send(SessionCommand::LoadClimate(file));
            }
            Purpose::Stamp => {
                self.close_preview();
                self.session.send(SessionCommand::LoadStencil(file));
            }
            Purpose::TourFilm => self.session.send(SessionCommand::FilmTour(file)),
            Purpose::Save => self.session.send(SessionCommand::SaveUniverse(file)),
            Purpose::Scene => self.session.send(SessionCommand::SaveScene(file)),
            Purpose::Picture => self.save_picture(file),
            Purpose::Film => self.start_recording(file)?,
            Purpose::Map => self.export_map(file),
            Purpose::Charts => self.export_charts(file),
            Purpose::Figure => self.export_charts_figure(file)?,
        }
        Ok(())
    }

    /// Stops the first thing that [`Self::progress`] could be showing.
    fn cancel(&mut self) -> Result<()> {
        self.stay_open();
        if !self.session.cancel()? {
            self.exports.cancel_oldest();
        }
        Ok(())
    }

    /// Acts on what the session has had to say since it was last heard.
    pub(super) fn hear_session(&mut self) {
        for event in self.session.take_events() {
            match event {
                Event::Notice(notice) => self.notice = Some(notice),
                Event::Question(question) => self.ask(for_app(question)),
                Event::Preview(preview) => {
                    self.notice = None;
                    self.replace_modal(Modal::Preview(preview));
                }
                Event::WordWanted => self.ask_for_line(Line::AudienceWord),
                Event::FilmWanted(scene, file) => self.exports.wanted_film = Some((scene, file)),
                Event::FileWanted(purpose) => self.ask_for_file(purpose),
                Event::Opened => {
                    self.notice = None;
                    self.main_view = MainView::Universe;
                }
                Event::TourStarted => {
                    self.shown.library = false;
                    self.shown.gallery = false;
                    self.shown.help = false;
                    self.shown.about = false;
                }
                Event::StopEntered { map } => self.show_map(map),
            }
        }
    }

    pub(super) fn go_or_stop(&mut self) {
        match &mut self.main_view {
            MainView::Map(map) => map.is_paused ^= true,
            MainView::Universe => self.session.go_or_stop(),
        }
    }

    /// On the stage the pointer only points, until a tool is chosen there.
    pub(super) fn toggle_stage(&mut self) {
        self.session.is_on_stage ^= true;
        self.session.editor.tool = Tool::Move;
        self.session.editor.held = None;
    }

    pub(super) fn blank_screen(&mut self) {
        self.replace_modal(Modal::Blank);
    }

    /// Backs out of one thing, the smallest first.
    pub(super) fn escape(&mut self) {
        let shown = &mut self.shown;
        let has_closed_something = self.session.editor.held.take().is_some()
            || std::mem::take(&mut shown.help)
            || std::mem::take(&mut shown.about)
            || std::mem::take(&mut shown.library)
            || std::mem::take(&mut shown.gallery)
            || matches!(
                std::mem::replace(&mut self.main_view, MainView::Universe),
                MainView::Map(_)
            )
            || self.session.census.take().is_some()
            || self.session.playback.goal.take().is_some()
            || self.session.editor.selection.take().is_some();
        if !has_closed_something {
            shown.stage_sliders = false;
            shown.notes = false;
            self.session.is_on_stage = false;
            self.notice = None;
            self.session.return_to_plain_view();
        }
    }
}

/// Turns a session's question into one whose answers reach that session.
fn for_app(question: Question<Session>) -> Question<App> {
    question.choices.into_iter().fold(Question::new(question.text), |question, choice| {
        question.choice(choice.label, |app| (choice.sequel)(&mut app.session))
    })
}
