//! A document is a universe with its history, charts, counts, name, file and saved state.

pub mod charts;
pub mod counts;
mod history;
mod shelf;
mod timeline;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use self::counts::Counts;
pub use self::history::Change;
pub use self::shelf::Documents;
pub use self::timeline::{Edits, Timeline};
use super::platform::FileHandle;
use super::scene::{Scene, Waypoint};
use super::source::{Opened, Recipe};
use crate::formats::Notes;
use crate::formats::snapshot::{Extras, SavedCamera};
use crate::life::random::Key;
use crate::life::{Setup, Soup};
use crate::sim::Universe;
use crate::view::{Camera, Look};

/// What stays the same when a universe is resized.
pub struct Identity {
    pub file: Option<FileHandle>,
    pub notes: Notes,
    pub scene: Option<Scene>,
    /// For the scene's tour, and how many of them are in a saved scene.
    pub added_steps: Vec<Waypoint>,
    saved_steps: usize,
    /// The random fill that it started from, if any.
    pub soup: Option<Soup>,
    recipe: Option<Recipe>,
    opened: Edits,
    /// `None` for edits that came from a recovery snapshot and have never been saved.
    saved: Option<Edits>,
}

pub struct Document {
    pub timeline: Timeline,
    pub counts: Counts,
    /// The user knows that edits to this universe cannot be undone.
    pub accepts_no_undo: bool,
    /// How it was being looked at when another took its place.
    pub last_view: Option<(Camera, Look)>,
    /// Undo does not lower it, so that a second try at Fill gives another soup.
    random_edits: u64,
    identity: Rc<RefCell<Identity>>,
}

impl Document {
    pub fn new(Opened { universe, source }: Opened) -> Self {
        let (edge, soup) = (source.plan.edge_watch(), source.plan.soup);
        let (timeline, Extras { notes, random_edits, .. }) =
            (Timeline::new(universe), source.plan.extras);
        let opened = timeline.edits();
        let identity = Identity {
            file: source.file,
            notes,
            scene: source.scene,
            added_steps: Vec::new(),
            saved_steps: 0,
            soup,
            recipe: source.recipe,
            opened,
            saved: Some(opened),
        };
        let mut document = Self::with(timeline, random_edits, Rc::new(RefCell::new(identity)));
        document.counts.edge = edge;
        document
    }

    /// The same work in a universe of another size, or with or without ages.
    pub fn continued_in(&self, universe: Universe) -> Self {
        Self::with(Timeline::new(universe), self.random_edits, self.identity.clone())
    }

    fn with(timeline: Timeline, random_edits: u64, identity: Rc<RefCell<Identity>>) -> Self {
        Self {
            timeline,
            counts: Counts::default(),
            accepts_no_undo: false,
            last_view: None,
            random_edits,
            identity,
        }
    }

    /// Tells this piece of work from every other, whatever it is called.
    pub fn id(&self) -> u64 {
        self.identity().opened.present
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

    pub fn title(&self) -> String {
        let identity = self.identity();
        let file_name = identity.file.as_ref().map(|file| file.name());
        file_name.or_else(|| identity.notes.name.clone()).unwrap_or_else(|| "Untitled".into())
    }

    /// Whether the cells have been edited since they were opened.
    pub fn is_edited(&self) -> bool {
        self.timeline.edits().present != self.identity().opened.present
    }

    /// The recipe, if it leads to the present under today's laws. Otherwise, why none does.
    pub fn recipe(&self) -> Result<Recipe, &'static str> {
        let recipe = self.identity().recipe.clone().ok_or("it came from a file")?;
        if self.is_edited() {
            Err("it has been edited")
        } else if self.timeline.has_changed_on_the_way() || self.setup().seed != recipe.seed {
            Err("its settings were changed on the way")
        } else {
            Ok(recipe)
        }
    }

    /// Rewinding past an edit neither saves it nor loses it. Undoing it takes it back.
    pub fn is_unsaved(&self) -> bool {
        let now = self.timeline.edits();
        let is_behind = |saved: Edits| now.last != saved.last || now.present > saved.present;
        self.identity().saved.is_none_or(is_behind) || self.has_unsaved_steps()
    }

    pub fn has_unsaved_steps(&self) -> bool {
        let identity = self.identity();
        identity.added_steps.len() > identity.saved_steps
    }

    pub fn add_step(&mut self, step: Waypoint) {
        self.identity.borrow_mut().added_steps.push(step);
    }

    pub fn mark_steps_saved(&mut self, count: usize) {
        self.identity.borrow_mut().saved_steps = count;
    }

    pub fn mark_saved(&mut self, file: FileHandle) {
        let mut identity = self.identity.borrow_mut();
        (identity.file, identity.saved) = (Some(file), Some(self.timeline.edits()));
    }

    /// A recovery snapshot is not the user's file, and does not count as saved.
    pub fn mark_recovered(&mut self) {
        let mut identity = self.identity.borrow_mut();
        (identity.file, identity.saved) = (None, None);
    }

    pub fn next_key(&mut self) -> Key {
        Key::for_next_edit(self.setup().seed, &mut self.random_edits)
    }

    /// What a snapshot holds besides the universe.
    pub fn extras(&self, camera: Camera, paused: bool) -> Extras {
        let Camera { centre: [x, y], pixels_per_cell } = camera;
        Extras {
            notes: self.identity().notes.clone(),
            camera: Some(SavedCamera { x, y, pixels_per_cell }),
            random_edits: self.random_edits,
            paused,
        }
    }

    /// The memory that keeping it takes.
    pub fn bytes(&self) -> u64 {
        self.universe().layout().bytes() + self.timeline.history_bytes()
    }
}
