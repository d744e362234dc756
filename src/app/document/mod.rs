//! A document is the user's work: a universe with its history, its scene and tour, and its file.

mod change;
pub mod charts;
pub mod comparison;
pub mod counts;
pub mod draft;
pub mod figure;
mod growth;
mod history;
mod revisions;
mod run;
mod shelf;
mod timeline;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

pub use self::change::Change;
use self::comparison::Comparison;
use self::counts::Counts;
use self::draft::SceneDraft;
use self::revisions::Revisions;
pub use self::shelf::Documents;
pub use self::timeline::{Edits, Timeline};
use crate::formats::snapshot::{Extras, SavedCamera};
use crate::formats::{FileHandle, Notes};
use crate::life::random::Key;
use crate::life::{Cell, Climate, PerTwin, Result, Setup, Soup, Twin};
use crate::options::{Options, TwinOptions, ViewOptions};
use crate::scene::Scene;
use crate::scene::link::Recipe;
use crate::scene::source::Source;
use crate::scene::start::Start;
use crate::sim::Universe;
use crate::task::Executor;
use crate::view::Camera;

/// What stays the same when a universe is resized.
#[derive(Clone)]
pub struct Identity {
    pub file: Option<FileHandle>,
    pub notes: Notes,
    /// The universe started from this random fill, if from any.
    pub soup: Option<Soup>,
    /// The document opened with this view.
    pub opening_view: ViewOptions,
    /// A link can make the universe as it was opened by this recipe.
    pub recipe: Option<Recipe>,
    /// This is the serial number of the cells as they were opened.
    id: u64,
    /// The user's files hold the edit and the scene with these serial numbers, and all before them.
    /// Recovered work has been saved nowhere.
    saved_edit: Option<u64>,
    saved_scene: Option<u64>,
}

/// How a document is being looked at.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub camera: Camera,
    /// This has the picture and the speed.
    pub view: ViewOptions,
}

/// What Undo or Redo has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Retraced {
    Cells,
    Tour,
    /// Another document has come to the front.
    Document,
}

/// One universe and everything that the user has done to it.
pub struct Document {
    pub timeline: Timeline,
    /// These are by [`Twin`].
    pub counts: [Counts; 2],
    pub comparison: Comparison,
    /// The user knows that edits to this universe cannot be undone.
    pub accepts_no_undo: bool,
    /// The document was seen like this when another took its place.
    pub last_viewpoint: Option<Viewpoint>,
    revisions: Revisions,
    /// Undo does not lower this count, so that a second try at Fill gives another soup.
    random_edits: u64,
    is_recovered: bool,
    /// Undo has gone back to the document before this one.
    is_undone: bool,
    /// A resize made this document from the one whose timeline has this serial number.
    resized_from: Option<u64>,
    identity: Rc<RefCell<Identity>>,
}

impl Document {
    pub fn new(
        executor: &Executor,
        universe: Universe,
        source: Source,
        start: Option<Start>,
    ) -> Self {
        let chances = universe.setup().chances;
        let timeline = Timeline::new(executor, PerTwin::single(universe), start, chances);
        let id = timeline.serial();
        let revisions = Revisions::new(id, source.fitted_scene());

        let identity = Identity {
            file: source.file,
            notes: source.plan.extras.notes,
            soup: source.plan.soup,
            opening_view: source.view,
            recipe: source.recipe,
            id,
            saved_edit: Some(id),
            saved_scene: Some(id),
        };
        Self {
            timeline,
            counts: Twin::BOTH.map(|twin| Counts::new(executor, twin)),
            comparison: Comparison::default(),
            accepts_no_undo: false,
            last_viewpoint: None,
            revisions,
            random_edits: source.plan.extras.random_edits,
            is_recovered: false,
            is_undone: false,
            resized_from: None,
            identity: Rc::new(RefCell::new(identity)),
        }
    }

    /// Gives the same work in a universe of another size, or with or without ages.
    /// `shift` has been added to every position.
    pub fn continued_in(
        &self,
        executor: &Executor,
        universes: PerTwin<Universe>,
        start: Option<Start>,
        shift: Cell,
    ) -> Self {
        let setup = universes.a.setup().with_chances(self.timeline.own_chances());
        let mut scene = self.scene().clone();
        scene.adopt_moved(&setup, shift);
        let mut timeline = Timeline::new(executor, universes, start, setup.chances);
        timeline.choose(self.timeline.chosen());
        Self {
            timeline,
            counts: Twin::BOTH.map(|twin| Counts::new(executor, twin)),
            comparison: Comparison::default(),
            accepts_no_undo: false,
            last_viewpoint: None,
            revisions: Revisions::new(self.revisions.serial(), scene),
            random_edits: self.random_edits,
            is_recovered: false,
            is_undone: false,
            resized_from: Some(self.timeline.serial()),
            identity: self.identity.clone(),
        }
    }

    /// Tells this piece of work from every other, whatever it is called.
    pub fn id(&self) -> u64 {
        self.identity().id
    }

    pub fn identity(&self) -> Ref<'_, Identity> {
        self.identity.borrow()
    }

    pub fn universe(&self) -> &Universe {
        self.timeline.universe()
    }

    pub fn setup(&self) -> Setup {
        *self.universe().setup()
    }

    /// Gives the counts of the universe that the user works on.
    pub fn counts(&self) -> &Counts {
        &self.counts[self.timeline.chosen() as usize]
    }

    /// Gives the scene's name, opening view and tour. The timeline's start has its cells.
    pub fn scene(&self) -> &Scene {
        self.revisions.scene()
    }

    pub fn scene_serial(&self) -> u64 {
        self.revisions.serial()
    }

    /// The revision keeps the laws that the scene now has, since its exact steps count on them.
    /// One that `continues` the last is undone together with it.
    pub fn revise_scene(&mut self, scene: Scene, continues: bool) {
        let (setup, climate) = self.first_laws();
        let scene = Scene { universe: scene.universe.under(&setup).with_climate(climate), ..scene };
        if continues { self.revisions.amend(scene) } else { self.revisions.revise(scene) }
    }

    /// Gives the laws that the scene starts with. They are the user's present ones, unless those were
    /// set on the way, and would change what an exact step shows.
    pub fn first_laws(&self) -> (Setup, Climate) {
        let (scene, timeline) = (self.scene(), &self.timeline);
        let setup = timeline.universes().a.setup();
        match scene.setup() {
            Ok(first)
                if !timeline.is_true_to_start(timeline.generation()) && scene.has_exact_steps() =>
            {
                let climate = scene.universe.asked_climate().ok().flatten();
                (setup.with_chances(first.chances), climate.unwrap_or_default())
            }
            _ => (setup.with_chances(timeline.own_chances()), timeline.own_climate()),
        }
    }

    /// Says whether the tour is still the one that came with a built-in scene.
    pub fn has_built_in_tour(&self) -> bool {
        let is_preset =
            self.identity().recipe.as_ref().is_some_and(|recipe| recipe.preset.is_some());
        is_preset && self.scene_serial() == self.id() && !self.scene().tour.is_empty()
    }

    pub fn title(&self) -> String {
        let identity = self.identity();
        let file_name = identity.file.as_ref().map(|file| file.name());
        file_name.or_else(|| identity.notes.name.clone()).unwrap_or_else(|| "Untitled".into())
    }

    /// Says whether the cells have been edited since they were opened.
    pub fn is_edited(&self) -> bool {
        self.timeline.edits().present != self.id()
    }

    /// Gives the recipe, if it leads to the present under today's laws.
    pub fn exact_recipe(&self) -> Option<Recipe> {
        let is_unchanged = self.timeline.is_as_made();
        let seed = self.timeline.universes().a.setup().seed;
        let recipe = self.identity().recipe.clone();
        recipe.filter(|recipe| is_unchanged && recipe.options.seed == Some(seed))
    }

    /// Rewinding past an edit neither saves it nor loses it. Undoing it takes it back.
    pub fn has_unsaved_edits(&self) -> bool {
        self.identity().saved_edit != Some(self.timeline.edits().last)
    }

    pub fn has_unsaved_steps(&self) -> bool {
        self.identity().saved_scene != Some(self.scene_serial())
    }

    pub fn is_unsaved(&self) -> bool {
        self.has_unsaved_edits() || self.has_unsaved_steps()
    }

    /// Says whether a change made now would discard later edits that no file holds.
    pub fn has_unsaved_future(&self) -> bool {
        let Edits { present, last } = self.timeline.edits();
        present != last && self.has_unsaved_edits()
    }

    /// Says whether dropping twin B would discard edits that no file holds.
    pub fn has_unsaved_twin(&self) -> bool {
        let holds_work = self.timeline.has_edited_twin()
            || (self.is_recovered && self.timeline.has_edits_of_its_own(Twin::B));
        holds_work && self.has_unsaved_edits()
    }

    /// Says whether the document holds anything that opening it again would not bring back.
    fn has_own_work(&self) -> bool {
        self.is_recovered || self.timeline.has_edits() || self.revisions.next_undo().is_some()
    }

    pub fn set_file(&mut self, file: FileHandle) {
        self.identity.borrow_mut().file = Some(file);
    }

    /// Gives a function that marks as saved the edits up to `last_edit`, and the tour as it is now
    /// if the file `holds_the_tour`. The document may change before it is called.
    pub fn marker_of_saved(
        &self,
        last_edit: Option<u64>,
        holds_the_tour: bool,
    ) -> impl FnOnce() + use<> {
        let identity = self.identity.clone();
        let scene = holds_the_tour.then(|| self.scene_serial());
        move || {
            let mut identity = identity.borrow_mut();
            identity.saved_edit = last_edit.or(identity.saved_edit);
            identity.saved_scene = scene.or(identity.saved_scene);
        }
    }

    /// A recovery snapshot is not the user's file, and does not count as saved.
    pub fn mark_recovered(&mut self) {
        self.is_recovered = true;
        let mut identity = self.identity.borrow_mut();
        identity.file = None;
        identity.saved_edit = None;
        if !self.revisions.scene().tour.is_empty() {
            identity.saved_scene = None;
        }
    }

    fn can_undo(&self) -> bool {
        self.timeline.next_undo().or(self.revisions.next_undo()).is_some()
    }

    fn can_redo(&self) -> bool {
        self.timeline.next_redo().or(self.revisions.next_redo()).is_some()
    }

    /// Takes back the latest change, whether it was to the cells or to the tour.
    fn undo(&mut self) -> Result<Retraced> {
        if self.revisions.next_undo() > self.timeline.next_undo() {
            self.revisions.undo();
            return Ok(Retraced::Tour);
        }
        self.timeline.undo().map(|()| Retraced::Cells)
    }

    /// Makes the earliest undone change again.
    fn redo(&mut self) -> Result<Retraced> {
        let cells = self.timeline.next_redo().unwrap_or(u64::MAX);
        if self.revisions.next_redo().is_some_and(|tour| tour < cells) {
            self.revisions.redo();
            return Ok(Retraced::Tour);
        }
        self.timeline.redo().map(|()| Retraced::Cells)
    }

    fn forget_undone(&mut self) {
        self.timeline.forget_undone();
        self.revisions.forget_undone();
    }

    pub fn next_key(&mut self) -> Key {
        Key::for_next_edit(self.setup().seed, &mut self.random_edits)
    }

    /// Gives the scene as the user has set it up, with `view` over its own, and with no twins.
    pub fn draft(&self, view: ViewOptions) -> SceneDraft {
        let (setup, climate) = self.first_laws();
        SceneDraft {
            scene: Scene {
                view: view.or(self.scene().view),
                twins: TwinOptions::default(),
                ..self.scene().clone()
            },
            setup,
            climate,
            start: self.timeline.start(),
        }
    }

    /// Gives what a snapshot holds besides the universe and the scene.
    pub fn extras(&self, Camera { centre, pixels_per_cell }: Camera, paused: bool) -> Extras {
        Extras {
            notes: self.identity().notes.clone(),
            camera: Some(SavedCamera { x: centre.x, y: centre.y, pixels_per_cell }),
            random_edits: self.random_edits,
            paused,
            scene: None,
        }
    }

    /// Gives the memory that keeping the document takes.
    pub fn bytes(&self) -> u64 {
        self.timeline.universes().bytes() + self.timeline.history_bytes()
    }
}
