//! Everything that the UI can ask for, and when each request may run.

use std::sync::Arc;

use super::editor::{Brush, Cell};
use super::experiment::map::MapCommand;
use super::experiment::member::{Member, Outcome};
use super::platform::FileHandle;
use super::scene::Scene;
use super::{Action, Purpose};
use crate::life::{Chances, Edit, Error, Pattern, Rect, Setup, Size};
use crate::view::{Look, Style};

#[derive(Clone, Debug)]
pub enum Command {
    Do(Action),

    SetChances(Chances),
    /// Any change of rule, topology, seed, size or ages. The chances stay as they are.
    Reshape(Setup),
    /// Backwards through history or forwards by running.
    GoToGeneration(u64),
    OpenScene(Box<Scene>),
    UseFile(Purpose, FileHandle),

    Toggle(Cell),
    BeginStroke {
        cell: Cell,
        erase: bool,
    },
    ContinueStroke(Cell),
    EndStroke,
    PickUp(Arc<Pattern>),
    PasteText(String),
    Place(Cell),
    /// The rest of an edit that Undo takes back as one.
    FinishEdit(Edit),
    Select(Option<Rect>),

    SetCanvas {
        pixels: Size,
        pixels_per_point: f64,
    },
    ZoomAbout {
        pixel: [f64; 2],
        factor: f64,
    },
    Drag {
        pixels: [f64; 2],
    },
    LookAt([f64; 2]),
    /// The cell or block that the pointer is over.
    Hover(Option<Rect>),

    /// The cell that it is over.
    Point(Option<Cell>),
    SetSpeed(f64),
    SetLook(Look),
    SetStyle(Style),
    SetBrush(Brush),
    SetFillPercent(f64),
    FillLandscape(bool),
    SetLargeStep(u64),
    SetHistoryBudget {
        mebibytes: u64,
    },
    StopAtEnding(bool),
    Reseed(bool),

    Map(MapCommand),
    /// Moves the sliders to a member of the map.
    ChooseMember(Box<Member>),
    OpenMember(Box<Outcome>),
    TypePath(String),
    CompletePath,
    Browse,
    ConfirmPath,
    ClosePrompt,
    /// The index of a choice, or `None` to decline.
    Answer(Option<usize>),
    /// The line that was asked for, or `None` to decline.
    Reply(Option<String>),
    Tell(String),
    ShowError(Error),
    DismissNotice,
    /// Stops whatever is showing its progress.
    Cancel,
}

/// All but the first wait their turn behind tasks, questions and each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Immediate,
    /// Makes as much sense for one document as for the next.
    Queued,
    /// Meant for the document that was open, and dropped if another has been opened since.
    /// So are the kinds below.
    OnDocument,
    /// Moves through time, and so need not wait for a replay to end.
    Travels,
    /// Changes cells at some position. It asks first if it could not be undone.
    Edits,
    /// Replaces every cell. It asks first if it could not be undone.
    Wipes,
}

impl Command {
    /// Whether `earlier` is pointless if this follows straight after it.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        matches!(
            (earlier, self),
            (Self::SetChances(_), Self::SetChances(_))
                | (Self::Do(Action::Save), Self::Do(Action::Save))
        )
    }

    pub fn kind(&self) -> Kind {
        use Command::*;
        match self {
            Do(action) => action.entry().kind,
            OpenMember(_)
            | OpenScene(_)
            | UseFile(Purpose::Load, _)
            | PasteText(_)
            | SetHistoryBudget { .. } => Kind::Queued,
            SetChances(_) | Reshape(_) | UseFile(..) | ContinueStroke(_) | EndStroke
            | FinishEdit(_) => Kind::OnDocument,
            GoToGeneration(_) => Kind::Travels,
            Toggle(_) | BeginStroke { .. } | Place(_) => Kind::Edits,
            Map(_) | ChooseMember(_) | PickUp(_) | Select(_) | Hover(_) | Point(_) => {
                Kind::Immediate
            }
            SetCanvas { .. } | ZoomAbout { .. } | Drag { .. } | LookAt(_) => Kind::Immediate,
            SetSpeed(_) | SetLook(_) | SetStyle(_) | SetBrush(_) => Kind::Immediate,
            SetFillPercent(_) | FillLandscape(_) | SetLargeStep(_) | StopAtEnding(_)
            | Reseed(_) => Kind::Immediate,
            TypePath(_) | CompletePath | Browse | ConfirmPath | ClosePrompt => Kind::Immediate,
            Answer(_) | Reply(_) | Tell(_) | ShowError(_) | DismissNotice | Cancel => {
                Kind::Immediate
            }
        }
    }
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}
