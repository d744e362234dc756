//! The map of outcomes, and the way in which it may move the session's sliders.

use super::state::MainView;
use super::{App, SessionCommand};
use crate::experiment::magnifier::Magnifier;
use crate::experiment::map::{MapCommand, SHAPE};
use crate::experiment::measure::Measure;
use crate::experiment::member::Member;
use crate::life::Result;

impl App {
    pub(super) fn toggle_map(&mut self) {
        self.show_map(self.map().is_none().then(Measure::default));
    }

    /// Shows the whole map with this measure. `None` closes it.
    pub(super) fn show_map(&mut self, measure: Option<Measure>) {
        match (&mut self.main_view, measure) {
            (_, None) => self.main_view = MainView::Universe,
            (MainView::Map(map), Some(measure)) => {
                map.measure = measure;
                map.magnifier = Magnifier::over(SHAPE);
            }
            (MainView::Universe, Some(_)) => {
                self.session.playback.goal = None;
                self.main_view = MainView::Map(Box::default());
                self.show_map(measure);
            }
        }
    }

    /// Zooms about the middle of the map, or of the universe.
    pub(super) fn zoom_by(&mut self, factor: f64) {
        match &mut self.main_view {
            MainView::Map(map) => {
                map.obey(MapCommand::Magnify { factor, anchor: map.magnifier.centre() })
            }
            MainView::Universe => self.session.viewer.zoom_by(factor),
        }
    }

    pub(super) fn advance_map(&mut self, seconds: f64) -> Result<()> {
        let MainView::Map(map) = &mut self.main_view else { return Ok(()) };
        let model = self.session.as_member();
        map.advance(&self.services.executor, self.session.gpu(), model, seconds)
            .inspect_err(|_| self.show_map(None))
    }

    /// Moves the sliders of the map's two axes to where `chosen` has them.
    pub(super) fn choose_member(&mut self, chosen: Member) {
        let Some(map) = self.map() else { return };
        let before = self.session.as_member();
        let mut after = before;
        for parameter in map.scales.map(|scale| scale.parameter) {
            if let Some(value) = chosen.get(parameter) {
                after = after.slid_to(parameter, value);
            }
        }
        if let Some(percent) = after.percent.filter(|_| after.percent != before.percent) {
            self.services.preferences.borrow_mut().fill_percent = percent;
            self.tell(format!("Fill now starts from {percent}%."));
        }
        if !after.setup.ages && after.setup.chances.death > 0.0 {
            self.tell("This universe keeps no ages, so nothing in it dies of old age.");
        }
        self.session.send(SessionCommand::SetChances(after.setup.chances));
    }
}
