//! Everything that the UI can ask for.

use super::{Action, Purpose, SessionCommand};
use crate::experiment::map::MapCommand;
use crate::experiment::member::Member;
use crate::formats::FileHandle;
use crate::life::Error;
use crate::options::FileOptions;

/// A request to the window as a whole, or one that it passes on to its session.
#[derive(Clone, Debug)]
pub enum Command {
    Do(Action),
    Session(SessionCommand),
    UseFile(Purpose, FileHandle),

    SetFillPercent(f64),
    FillLandscape(bool),
    SetLargeStep(u64),

    Map(MapCommand),
    /// Moves the sliders to a member of the map.
    ChooseMember(Box<Member>),

    TypePath(String),
    CompletePath,
    Browse,
    ConfirmPath,
    ClosePrompt,
    /// Reads the file in the preview again.
    ReadAs(FileOptions),
    AcceptPreview,
    ClosePreview,
    /// Answers a question with the index of a choice, or declines it with `None`.
    Answer(Option<usize>),
    /// Gives the line that was asked for, or declines with `None`.
    Reply(Option<String>),

    Tell(String),
    ShowError(Error),
    DismissNotice,
    /// Stops whatever is showing its progress.
    Cancel,
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

impl From<SessionCommand> for Command {
    fn from(command: SessionCommand) -> Self {
        Self::Session(command)
    }
}
