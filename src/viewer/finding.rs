//! Moves of the camera that depend on what the universe holds.

use glam::DVec2;

use super::chase::Chase;
use super::fitting::Fitting;
use super::search::{self, Found};
use super::{Aim, Viewer, lively};
use crate::life::topology::Motion;
use crate::life::{Result, Zone};
use crate::sim::Universe;
use crate::task::Task;
use crate::view::{Centre, Zoom};

const GLIDE_SECONDS: f64 = 0.8;
/// This many rows are in view on arriving somewhere, unless the camera is closer already.
const ARRIVAL_ROWS: f64 = 64.0;
/// A pulsar is then large, and a block is still plainly the one in the middle.
const VISIT_ROWS: f64 = 40.0;

/// What the camera is keeping up with.
pub(super) enum Pursuit {
    Pattern(Fitting),
    Ship(Chase),
}

impl Viewer {
    pub fn is_fitting(&self) -> bool {
        matches!(self.pursuit, Some(Pursuit::Pattern(_)))
    }

    pub fn is_following(&self) -> bool {
        matches!(self.pursuit, Some(Pursuit::Ship(_)))
    }

    /// Says whether the camera has yet to learn where it is going.
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Says whether any answer from the GPU is awaited.
    pub(super) fn is_looking(&self) -> bool {
        self.is_searching()
            || match &self.pursuit {
                Some(Pursuit::Pattern(fitting)) => fitting.is_looking(),
                Some(Pursuit::Ship(chase)) => chase.is_looking(),
                None => false,
            }
    }

    pub fn stop_pursuing(&mut self) {
        self.pursuit = None;
    }

    /// Drops whatever would move the camera by itself.
    pub(super) fn stop_looking(&mut self) {
        self.search = None;
        self.retreat = None;
        self.pursuit = None;
    }

    pub(super) fn start_search(&mut self, search: impl Future<Output = Result<Found>> + 'static) {
        self.search = Some(self.executor.spawn(search));
    }

    pub fn frame(&mut self, zone: Zone) {
        self.glide_quickly(Aim::framing(zone));
    }

    pub fn fit_pattern(&mut self, universe: &Universe) {
        self.glide_quickly(if self.has_edges() {
            Aim::Named(Zoom::Fit, self.whole.middle())
        } else {
            self.aim
        });
        self.start_search(search::for_pattern(universe));
    }

    pub fn keep_fitting(&mut self, universe: &Universe) {
        self.start_search(search::for_pattern(universe));
        self.pursuit = Some(Pursuit::Pattern(Fitting::default()));
    }

    /// Glides there, close enough to see cells. If the place is not found, the camera stays.
    pub fn go_to(&mut self, centre: Centre, universe: &Universe) {
        let before = self.aim;
        let place = self.find(Some(centre), None, universe);
        self.glide_close_to(place);
        self.retreat = self.is_searching().then_some(before);
    }

    /// Glides to an object. If that moves, the camera then follows it.
    pub fn visit(&mut self, object: Motion, generation: u64) {
        self.stop_looking();
        self.glide_to(Aim::Named(Zoom::Rows(VISIT_ROWS), object.place), GLIDE_SECONDS);
        if object.velocity != DVec2::ZERO {
            self.pursuit = Some(Pursuit::Ship(Chase::along(object, generation)));
        }
    }

    pub fn follow(&mut self, chase: Chase) {
        self.glide_close_to(self.camera.centre);
        self.search = None;
        self.pursuit = Some(Pursuit::Ship(chase));
    }

    fn glide_close_to(&mut self, place: DVec2) {
        let rows = f64::from(self.canvas.height) / self.target().pixels_per_cell;
        self.glide_to(Aim::Named(Zoom::Rows(rows.min(ARRIVAL_ROWS)), place), GLIDE_SECONDS);
    }

    /// Gives the place to aim at for now, and starts a search if `centre` has to be looked for.
    /// A lively place is sought near the middle of `within`, or else anywhere.
    pub(super) fn find(
        &mut self,
        centre: Option<Centre>,
        within: Option<Zone>,
        universe: &Universe,
    ) -> DVec2 {
        let here = self.aim.centre();
        self.stop_looking();
        match centre {
            Some(Centre::Middle) => return universe.reach().unwrap_or(self.whole).middle(),
            Some(Centre::At(position)) => return position,
            Some(Centre::Lively) => self.start_search(lively::for_crowd(universe, within)),
            Some(Centre::Oldest) => self.start_search(search::for_oldest(universe)),
            Some(Centre::Glider) => self.start_search(search::for_glider(universe, here)),
            None => {}
        }
        here
    }

    /// Takes in what has been found. Returns what the user should be told, if anything.
    pub(super) fn look_around(
        &mut self,
        seconds: f64,
        universe: &Universe,
    ) -> Result<Option<&'static str>> {
        match Task::take_from(&mut self.search).transpose()? {
            None => {}
            Some(Found::Place(place)) => self.aim = self.aim.centred_on(place),
            Some(Found::Crowd { cells, within }) => {
                self.start_search(lively::for_spot(universe, cells, within));
            }
            Some(Found::Pattern(zone)) => self.aim = Aim::framing(zone),
            Some(Found::Ship(chase)) => self.pursuit = Some(Pursuit::Ship(chase)),
            Some(Found::Nothing(why)) => {
                if let Some(aim) = self.retreat.take() {
                    self.aim = aim;
                    return Ok(Some(why));
                }
            }
        }
        match &mut self.pursuit {
            Some(Pursuit::Pattern(fitting)) => {
                if let Some(zone) = fitting.update(&self.executor, universe)? {
                    self.aim = Aim::framing(zone);
                }
            }
            Some(Pursuit::Ship(chase)) => match chase.update(&self.executor, universe, seconds)? {
                Some(place) => self.aim = self.aim.centred_on(place),
                None => {
                    self.pursuit = None;
                    // A remark would interrupt a talk.
                    let is_touring = self.step_picture.is_some();
                    return Ok((!is_touring).then_some("The spaceship has run into something."));
                }
            },
            None => {}
        }
        Ok(None)
    }

    /// Waits for every answer, so that a film is the same every time.
    pub async fn finish_searching(&mut self, universe: &Universe) -> Result<()> {
        self.advance(0.0, universe)?;
        while self.is_looking() {
            universe.gpu().finished().await?;
            self.executor.run();
            self.advance(0.0, universe)?;
        }
        Ok(())
    }
}
