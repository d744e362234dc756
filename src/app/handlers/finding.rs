//! Commands that ask what is there, or move the camera to it.

use crate::app::messages::deed;
use crate::app::scene::value::{Centre, parse_centre};
use crate::app::viewer::chase::Chase;
use crate::app::{App, naming};
use crate::life::objects::{Cell, OBJECT_REACH, Object, Surroundings};
use crate::life::{Result, refuse};

/// Objects are named under the pointer once their cells are this wide.
const NAMED_CELL_POINTS: f64 = 3.0;
/// How far off the pointer, or the middle of the view, an object that is asked about may lie.
const ASKED_REACH: u32 = 16;

impl App {
    pub(in crate::app) fn poll_inspector(&mut self, seconds: f64) -> Result<()> {
        let shows_cells =
            self.points_per_cell() >= NAMED_CELL_POINTS && self.timeline().is_steady();
        self.inspector.poll(
            self.documents.open().universe(),
            self.platform.worker(),
            shows_cells,
            seconds,
        )
    }

    pub(in crate::app) fn fit(&mut self) {
        self.viewer.fold.is_wanted = false;
        match self.editor.selection {
            Some(rect) => self.viewer.frame(rect),
            None => self.viewer.fit_pattern(self.documents.open().universe()),
        }
    }

    pub(in crate::app) fn toggle_fitting(&mut self) {
        if self.viewer.is_fitting() {
            return self.viewer.stop_pursuing();
        }
        self.viewer.fold.is_wanted = false;
        self.viewer.keep_fitting(self.documents.open().universe());
    }

    pub(in crate::app) fn go_to(&mut self, centre: Centre) -> Result<()> {
        self.viewer.fold.is_wanted = false;
        self.viewer.go_to(centre, self.documents.open().universe())
    }

    /// Goes to a cell, and selects it so that it can be told from its neighbours.
    pub(super) fn go_to_typed(&mut self, text: &str) -> Result<()> {
        let (centre, size) = (parse_centre(text.trim())?, self.setup().size);
        let Centre::At(position) = centre else { return self.go_to(centre) };
        let [x, y] = position.map(|part| part.floor() as i64);
        if !size.contains(x, y) {
            refuse!(
                Invalid,
                "({x}, {y}) lies outside the universe, which has {size} cells from (0, 0)"
            );
        }
        let cell = size.clip((x, y), (x + 1, y + 1));
        self.editor.selection = Some(cell);
        self.go_to(Centre::At(cell.middle()))
    }

    /// Hands `then` the object by the pointer, or else in the middle of the view, and its generation.
    fn with_object(&mut self, then: fn(&mut App, &Object, u64)) {
        let middle: Cell = self.viewer.viewport().camera.centre.map(|part| part as i64).into();
        let universe = self.document().universe();
        let around = Surroundings::read(
            universe,
            self.inspector.pointed.unwrap_or(middle),
            OBJECT_REACH + ASKED_REACH,
        );
        let generation = universe.generation();
        self.start("Looking", self.new_work(), async move |work| {
            let around = around.await?;
            let objects = work.worker.run(move || Ok(around.objects(ASKED_REACH))).await?;
            Ok(deed(move |app| {
                match objects.as_deref().map(naming::choose) {
                    Some(Some(object)) => then(app, object, generation),
                    Some(None) => app
                        .tell("That is not a still life, an oscillator or a spaceship by itself."),
                    None => app.tell("Nothing lives there. Point at an object first."),
                }
                Ok(())
            }))
        });
    }

    pub(in crate::app) fn say_what_this_is(&mut self) {
        self.with_object(|app, object, _| app.tell(format!("{}.", naming::describe(object))));
    }

    pub(in crate::app) fn toggle_following(&mut self) {
        if self.viewer.is_following() {
            return self.viewer.stop_pursuing();
        }
        self.with_object(|app, object, generation| {
            if object.is_spaceship() {
                app.viewer.follow(Chase::new(object, generation));
            }
            let remark =
                if object.is_spaceship() { "" } else { " Only a spaceship can be followed." };
            app.tell(format!("{}.{remark}", naming::describe(object)));
        });
    }
}
