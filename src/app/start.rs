//! How the user, or a link, has asked the window to start.

use super::scene::value::Centre;
use super::{Action, App};
use crate::life::Result;
use crate::view::{BlockSize, Palette, ViewMode, Zoom};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Start {
    pub paused: bool,
    pub presents: bool,
    pub plays_tour: bool,
    /// Only the picture shows, in somebody else's page.
    pub is_embedded: bool,
    pub reseeds: bool,
    /// How many to run before the rest takes effect.
    pub generations: u64,
    pub sight: Sight,
}

impl Start {
    /// Not in front of an audience: the offer keeps until another start.
    pub fn offers_recovery(self) -> bool {
        !self.presents && !self.is_embedded
    }
}

/// What is left out stays as the scene, the file or the preferences have it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sight {
    pub zoom: Option<Zoom>,
    pub centre: Option<Centre>,
    pub view: Option<ViewMode>,
    pub block: Option<BlockSize>,
    pub palette: Option<Palette>,
    pub stretch: Option<bool>,
    pub calm: Option<bool>,
    pub smooth: Option<bool>,
    pub afterglow: Option<u32>,
    pub fits: bool,
    pub folds: bool,
    pub speed: Option<f64>,
}

/// A start that is waiting for its generations.
pub(super) struct Starting {
    start: Start,
    /// The serial number of the universe, and the generation that it has to reach.
    destination: (u64, u64),
    runs: bool,
}

impl App {
    /// Call once, before the first frame.
    pub fn begin(&mut self, start: Start) {
        (self.shown.stage, self.shown.is_embedded) = (start.presents, start.is_embedded);
        self.set_reseeding(start.reseeds);
        if start.offers_recovery() {
            self.offer_recovery();
        }
        // A scene says for itself whether it starts running.
        let runs = self.playback.is_running || self.document().identity().scene.is_none();
        let (serial, generation) = (self.timeline().serial(), self.timeline().generation());
        if start.generations > 0 {
            self.step(start.generations);
        }
        let destination = (serial, generation.saturating_add(start.generations));
        self.starting = Some(Starting { start, destination, runs });
        let result = self.take_in(start.sight).and_then(|()| self.poll_start());
        self.report(result);
    }

    fn take_in(&mut self, sight: Sight) -> Result<()> {
        let Self { viewer, preferences, playback, documents, .. } = self;
        viewer.look.mode = sight.view.unwrap_or(viewer.look.mode);
        viewer.look.block = sight.block.unwrap_or(viewer.look.block);
        preferences.palette = sight.palette.unwrap_or(preferences.palette);
        preferences.stretch = sight.stretch.unwrap_or(preferences.stretch);
        preferences.calm = sight.calm.unwrap_or(preferences.calm);
        playback.speed = sight.speed.unwrap_or(playback.speed);
        viewer.look.smooth = sight.smooth.or(viewer.look.smooth);
        viewer.look.afterglow = sight.afterglow.or(viewer.look.afterglow);
        viewer.aim_at(sight.zoom, sight.centre, documents.open().universe())?;
        viewer.start_with(sight.fits, sight.folds, documents.open().universe());
        Ok(())
    }

    pub(super) fn poll_start(&mut self) -> Result<()> {
        let Some(Starting { start, destination, runs }) =
            self.starting.take_if(|_| self.playback.goal.is_none())
        else {
            return Ok(());
        };
        // The user has stopped it on the way, or has opened something else.
        if (self.timeline().serial(), self.timeline().generation()) != destination {
            return Ok(());
        }
        self.playback.is_running = runs;
        if start.plays_tour {
            self.play_tour()?;
        } else if start.presents && self.document().identity().scene.is_some() {
            self.run(Action::NextStep.into());
        }
        self.playback.is_running &= !start.paused;
        Ok(())
    }
}
