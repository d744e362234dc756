//! Commands that ask what is there, or move the camera to it.

use super::Session;
use crate::app::messages::sequel;
use crate::life::objects::{OBJECT_REACH, Object, Surroundings};
use crate::life::{Result, Zone, refuse};
use crate::options::notation::CENTRE;
use crate::scene::naming;
use crate::view::{Centre, Zoom};
use crate::viewer::chase::Chase;

/// How far off the pointer, or the middle of the view, an object that is asked about may lie.
const ASKED_REACH: u32 = 16;

impl Session {
    pub(in crate::app) fn fit(&mut self) {
        self.viewer.fold.is_wanted = false;
        match self.editor.selection {
            Some(zone) => self.viewer.frame(zone),
            None => self.viewer.fit_pattern(self.documents.open().universe()),
        }
    }

    /// Where there are no edges, that is all that is alive.
    pub(in crate::app) fn show_whole(&mut self) {
        match self.setup().is_bounded() {
            true => self.viewer.show(Zoom::Fit),
            false => self.viewer.fit_pattern(self.documents.open().universe()),
        }
    }

    pub(in crate::app) fn toggle_fitting(&mut self) {
        if self.viewer.is_fitting() {
            return self.viewer.stop_pursuing();
        }
        self.viewer.fold.is_wanted = false;
        self.viewer.keep_fitting(self.documents.open().universe());
    }

    pub(in crate::app) fn go_to(&mut self, centre: Centre) {
        self.viewer.fold.is_wanted = false;
        self.viewer.go_to(centre, self.documents.open().universe());
    }

    /// Goes to a cell, and selects it so that it can be told from its neighbours.
    pub(super) fn go_to_typed(&mut self, text: &str) -> Result<()> {
        let centre = (CENTRE.parse)(text.trim())?;
        let Centre::At(position) = centre else {
            self.go_to(centre);
            return Ok(());
        };
        let [x, y] = position.floor().to_array().map(|part| part as i64);
        let Some(cell) = self.clipped(Zone::of_cell((x, y))) else {
            let universe = self.setup().extent_in_words();
            refuse!(
                Invalid,
                "({x}, {y}) lies outside the universe, which is {universe} from (0, 0)"
            );
        };
        self.editor.selection = Some(cell);
        self.go_to(Centre::At(cell.middle()));
        Ok(())
    }

    /// Hands `then` the object by the pointer, or else in the middle of the view, and its generation.
    fn with_object(&mut self, then: fn(&mut Session, &Object, u64)) {
        let middle = self.viewer.viewport().camera.centre;
        let universe = self.universe();
        let around = Surroundings::read(
            universe,
            self.inspector.cell.unwrap_or((middle.x as i64, middle.y as i64)),
            OBJECT_REACH + ASKED_REACH,
        );
        let generation = universe.generation();
        self.start_job("Looking", self.services.new_work(), async move |work| {
            let around = around.await?;
            let objects = work.worker.run(move || Ok(around.objects(ASKED_REACH))).await?;
            Ok(sequel(move |session: &mut Self| {
                match objects.as_deref().map(naming::choose) {
                    Some(Some(object)) => then(session, object, generation),
                    Some(None) => session
                        .tell("That is not a still life, an oscillator or a spaceship by itself."),
                    None => session.tell("Nothing lives there. Point at an object first."),
                }
                Ok(())
            }))
        });
    }

    pub(in crate::app) fn say_what_this_is(&mut self) {
        self.with_object(|session, object, _| {
            session.tell(format!("{}.", naming::describe(object)))
        });
    }

    pub(in crate::app) fn toggle_following(&mut self) {
        if self.viewer.is_following() {
            return self.viewer.stop_pursuing();
        }
        self.with_object(|session, object, generation| {
            if object.is_spaceship() {
                session.viewer.follow(Chase::new(object, generation));
            }
            let remark =
                if object.is_spaceship() { "" } else { " Only a spaceship can be followed." };
            session.tell(format!("{}.{remark}", naming::describe(object)));
        });
    }
}
