//! The one line that invites a newcomer to the next thing. Each hint goes for good once it is done.

use serde::{Deserialize, Serialize};

use super::App;

/// A user who has cells this wide on screen has seen that they are cells.
const SEEN_CELL_POINTS: f64 = 2.5;

/// The hints come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    ZoomIn,
    Paint,
    Slide,
    SeeTheTalk,
}

/// What the user has done at least once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Experience {
    pub has_zoomed: bool,
    pub has_painted: bool,
    pub has_slid: bool,
    pub has_toured: bool,
}

impl App {
    /// Hints belong to the opening scene, and keep out of anybody's own work or talk.
    pub fn hint(&self) -> Option<Hint> {
        let Experience { has_zoomed, has_painted, has_slid, has_toured } =
            self.preferences().experience;
        let hints = [
            (Hint::ZoomIn, has_zoomed),
            (Hint::Paint, has_painted),
            (Hint::Slide, has_slid),
            (Hint::SeeTheTalk, has_toured),
        ];
        let is_staged = self.session.is_on_stage
            || self.shown.is_embedded
            || self.session.player.is_some()
            || self.session.tour_editor.is_some();
        let has_room = self.session.is_on_the_opener() && !is_staged && self.map().is_none();
        hints.into_iter().find(|&(_, is_done)| has_room && !is_done).map(|(hint, _)| hint)
    }

    pub(super) fn note_experience(&mut self) {
        let session = &self.session;
        let has_zoomed = self.hint().is_some() && session.points_per_cell() >= SEEN_CELL_POINTS;
        let experience = &mut self.services.preferences.borrow_mut().experience;
        experience.has_zoomed |= has_zoomed;
        experience.has_painted |= session.editor.stroke.is_some();
        experience.has_toured |= session.player.is_some();
    }
}
