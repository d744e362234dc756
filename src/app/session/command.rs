//! What a session can be asked to do, and what each request calls.

use std::sync::Arc;

use glam::DVec2;

use super::editor::Brush;
use super::reseeding::Reseeder;
use super::tour_editing::TourEdit;
use super::{Rework, Session};
use crate::app::Action;
use crate::app::actions::Run;
use crate::life::stencil::Stencil;
use crate::scene::player::TourPlayer;

use crate::experiment::member::Outcome;
use crate::formats::FileHandle;
use crate::life::{Cell, Chances, Climate, Edit, Pattern, Result, Setup, Size, Twin, Zone};
use crate::options::{FileOptions, TwinOptions, ViewOptions};
use crate::scene::Scene;
use crate::view::Camera;

/// A request to one session.
#[derive(Clone, Debug)]
pub enum SessionCommand {
    Do(Action),

    Load(FileHandle),
    OpenScene(Box<Scene>),
    OpenMember(Box<Outcome>),
    SaveUniverse(FileHandle),
    SaveScene(FileHandle),

    SetChances(Chances),
    /// Changes the climate, and with it whatever it takes for that to show.
    ChooseClimate(Climate),
    /// Changes the climate alone.
    SetClimate(Climate),
    LoadClimate(FileHandle),
    /// Changes the rule, topology, seed, size or ages. The chances stay as they are.
    Reshape(Setup),
    /// Goes backwards through history, or forwards by running.
    GoToGeneration(u64),
    ChooseTwin(Twin),
    KeepTwin(Twin),
    /// Splits the universe, and shows the difference.
    ShowFirstDifference,
    /// Gives the universe the twins of a tour's stop, or none, and runs it on to this generation.
    StageTwins {
        twins: Box<TwinOptions>,
        generation: u64,
        runs: bool,
    },
    EditTour(TourEdit),
    GoToStep(usize),
    /// Enters the stop with this index, once the universe has reached its generation.
    EnterStop(Box<TourPlayer>, usize),
    /// Makes the audience's word the climate, as the tour would.
    GrowWord(Climate),
    FilmTour(FileHandle),
    HoldStencil(Arc<Stencil>),
    LoadStencil(FileHandle),
    /// Gives the stencil in hand this height, in cells.
    ScaleStencil(u32),
    Toggle(Cell),
    BeginStroke {
        cell: Cell,
        erase: bool,
    },
    ContinueStroke(Cell),
    EndStroke,
    PickUp(Arc<Pattern>),
    PasteText(String),
    /// Pastes a text as its preview has shown it.
    PasteAs(Arc<str>, FileOptions),
    Place(Cell),
    Select(Option<Zone>),
    /// Shows the selection this far from where it is. `None` ends the drag.
    DragSelection(Option<Cell>),
    Rework(Rework),
    SetBrush(Brush),

    RetakeCensus,
    /// Goes to the next object of the census's row with this index.
    VisitNext(usize),

    SetCanvas {
        pixels: Size,
        pixels_per_point: f64,
    },
    ZoomAbout {
        pixel: DVec2,
        factor: f64,
    },
    Drag {
        pixels: DVec2,
    },
    LookAt(DVec2),
    /// Glides closer to this position.
    DiveAt(DVec2),
    /// Goes to a position that has been typed.
    GoToPosition(String),
    /// Says which cell the pointer is over, and which block of the picture.
    Point {
        twin: Twin,
        cell: Option<Cell>,
        block: Option<Zone>,
    },
    /// Changes those options of the picture that are set.
    ChangePicture(ViewOptions),

    SetSpeed(f64),
    LetSpeedFollowZoom,
    SetHistoryBudget {
        mebibytes: u64,
    },
    StopAtEnding(bool),
    Reseed(bool),
}

/// When a command may run. All but the first kind wait behind jobs, questions and each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Immediate,
    /// The command makes as much sense for one document as for the next.
    Queued,
    /// The command is for the document that was open, and is dropped if another has been opened since.
    /// So are the kinds below.
    OnDocument,
    /// The command moves through time, and so need not wait for a replay to end.
    Travels,
    /// The command changes the laws, which discards the future.
    Laws,
    /// The command changes cells at some position. It asks first if it could not be undone.
    Edits,
    /// The command replaces every cell. It asks first if it could not be undone.
    Wipes,
}

impl SessionCommand {
    /// Says whether `earlier` is pointless if this follows straight after it.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        matches!(
            (earlier, self),
            (Self::SetChances(_), Self::SetChances(_))
                | (Self::Do(Action::Save), Self::Do(Action::Save))
        )
    }

    pub(super) fn kind(&self) -> Kind {
        use SessionCommand::*;
        match self {
            Do(action) => match action.entry().run {
                Run::OnSession(kind, _) => kind,
                Run::OnApp(_) => Kind::Immediate,
            },
            Load(_) | OpenScene(_) | OpenMember(_) | PasteText(_) | PasteAs(..) => Kind::Queued,
            SetHistoryBudget { .. } => Kind::Queued,
            SaveUniverse(_) | SaveScene(_) | EditTour(_) | FilmTour(_) => Kind::OnDocument,
            EnterStop(..) | GrowWord(_) | LoadStencil(_) => Kind::OnDocument,
            GoToStep(_) => Kind::Queued,
            HoldStencil(_) | ScaleStencil(_) => Kind::Immediate,
            ContinueStroke(_) | EndStroke | RetakeCensus => Kind::OnDocument,
            GoToGeneration(_) => Kind::Travels,
            SetChances(_) | SetClimate(_) | Reshape(_) => Kind::Laws,
            ChooseClimate(_) => Kind::Wipes,
            ChooseTwin(_) => Kind::OnDocument,
            KeepTwin(_) => Kind::Wipes,
            ShowFirstDifference | StageTwins { .. } => Kind::Laws,
            LoadClimate(_) => Kind::OnDocument,
            Toggle(_) | BeginStroke { .. } | Place(_) | Rework(_) => Kind::Edits,
            PickUp(_) | Select(_) | SetBrush(_) | Point { .. } => Kind::Immediate,
            SetCanvas { .. } | ZoomAbout { .. } | Drag { .. } | LookAt(_) => Kind::Immediate,
            GoToPosition(_) | ChangePicture(_) | SetSpeed(_) | LetSpeedFollowZoom | DiveAt(_) => {
                Kind::Immediate
            }
            StopAtEnding(_) | Reseed(_) | DragSelection(_) | VisitNext(_) => Kind::Immediate,
        }
    }

    /// Says whether the user could not tell what the command does without seeing the universe.
    pub fn needs_the_canvas(&self) -> bool {
        matches!(self, Self::PickUp(_) | Self::PasteText(_))
            || matches!(self.kind(), Kind::Travels | Kind::Edits | Kind::Wipes)
    }
}

impl Session {
    pub(super) fn execute(&mut self, command: SessionCommand) -> Result<()> {
        use SessionCommand::*;
        match command {
            Do(action) => {
                let entry = action.entry();
                if let Run::OnSession(_, run) = entry.run
                    && (entry.is_enabled)(self)
                {
                    run(self)?;
                }
            }

            Load(file) => self.load(file),
            OpenScene(scene) => self.open_scene(*scene, |_| Ok(())),
            OpenMember(outcome) => self.open_member(*outcome)?,
            SaveUniverse(file) => self.save_universe(file)?,
            SaveScene(file) => self.save_scene(file)?,

            SetChances(chances) => self.slide_chances(chances)?,
            ChooseClimate(climate) => self.choose_climate(climate)?,
            SetClimate(climate) => self.edit(Edit::Climate(climate))?,
            LoadClimate(file) => self.load_climate(file),
            Reshape(setup) => self.reshape(setup)?,
            GoToGeneration(generation) => self.go_to_generation(generation)?,
            ChooseTwin(twin) => self.choose_twin(twin),
            KeepTwin(twin) => self.keep_twin(twin)?,
            ShowFirstDifference => self.show_first_difference(),
            StageTwins { twins, generation, runs } => self.stage_twins(*twins, generation, runs)?,
            EditTour(edit) => self.edit_tour(edit)?,
            GoToStep(index) => self.go_to_step(index)?,
            EnterStop(player, index) => self.enter_stop(*player, index)?,
            GrowWord(climate) => self.show_tours_climate(climate)?,
            FilmTour(file) => self.film_tour(file),
            HoldStencil(stencil) => self.hold_stencil(stencil)?,
            LoadStencil(file) => self.load_stencil(file),
            ScaleStencil(height) => {
                if let Some((stencil, _)) =
                    self.editor.stencil.clone().filter(|_| self.editor.held.is_some())
                {
                    self.scale_stencil(stencil, height)?;
                }
            }

            Toggle(cell) => self.toggle(cell),
            BeginStroke { cell, erase } => self.begin_stroke(cell, erase)?,
            ContinueStroke(cell) => self.continue_stroke(cell)?,
            EndStroke => self.editor.stroke = None,
            PickUp(pattern) => self.pick_up(pattern)?,
            PasteText(text) => self.paste_text(text.into(), None),
            PasteAs(text, options) => self.paste_text(text, Some(options)),
            Place(cell) => self.place(cell)?,
            Select(zone) => self.editor.selection = zone.and_then(|zone| self.clipped(zone)),
            DragSelection(shift) => self.editor.dragged = shift,
            Rework(rework) => self.rework(rework),
            RetakeCensus => self.take_census(),
            VisitNext(row) => self.visit_next(row),
            SetBrush(brush) => self.editor.brush = brush,

            SetCanvas { pixels, pixels_per_point } => {
                self.viewer.set_canvas(pixels);
                self.inspector.pixels_per_point = pixels_per_point;
            }
            ZoomAbout { pixel, factor } => self.viewer.zoom_about(pixel, factor),
            Drag { pixels } => self.viewer.drag(pixels),
            LookAt(centre) => {
                self.viewer.cut_to(Camera { centre, ..self.viewer.viewport().camera })
            }
            GoToPosition(text) => self.go_to_typed(&text)?,
            Point { twin, cell, block } => self.point_at(twin, cell, block),
            ChangePicture(changes) => self.change_picture(changes),

            SetSpeed(speed) => self.set_speed(speed),
            LetSpeedFollowZoom => self.playback.choose_speed(None),
            DiveAt(place) => self.viewer.dive_at(place),
            SetHistoryBudget { mebibytes } => {
                self.services.preferences.borrow_mut().history_mebibytes = Some(mebibytes);
                self.documents.set_budget(mebibytes << 20);
            }
            StopAtEnding(stops) => self.watching.ending = stops,
            Reseed(reseeds) => self.reseeder = reseeds.then(Reseeder::default),
        }
        Ok(())
    }
}
