//! Moves of the camera that depend on what the universe holds.

use super::chase::Chase;
use super::fitting::Fitting;
use super::lively::LivelySearch;
use super::search::{Found, Search};
use super::{Aim, Viewer};
use crate::app::scene::value::Centre;
use crate::life::{Rect, Result};
use crate::sim::Universe;
use crate::view::Zoom;

const GLIDE_SECONDS: f64 = 0.8;
/// The rows in view on arriving somewhere, unless the camera is closer already.
const ARRIVAL_ROWS: f64 = 64.0;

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

    /// Whether an answer from the GPU is awaited.
    pub(super) fn is_looking(&self) -> bool {
        self.search.is_some()
            || match &self.pursuit {
                Some(Pursuit::Pattern(fitting)) => fitting.is_looking(),
                Some(Pursuit::Ship(chase)) => chase.is_looking(),
                None => false,
            }
    }

    pub fn stop_pursuing(&mut self) {
        self.pursuit = None;
    }

    pub fn frame(&mut self, rect: Rect) {
        self.glide_quickly(Aim::Framing(rect.size(), rect.middle()));
    }

    pub fn fit_pattern(&mut self, universe: &Universe) {
        self.show(Zoom::Fit);
        self.search = Some(Search::for_pattern(universe));
    }

    pub fn keep_fitting(&mut self, universe: &Universe) {
        (self.search, self.pursuit) =
            (Some(Search::for_pattern(universe)), Some(Pursuit::Pattern(Fitting::default())));
    }

    /// Glides there, close enough to see cells. If it is not found, the camera stays.
    pub fn go_to(&mut self, centre: Centre, universe: &Universe) -> Result<()> {
        let before = self.aim;
        let place = self.find(Some(centre), None, universe)?;
        self.glide_close_to(place);
        self.retreat = self.search.is_some().then_some(before);
        Ok(())
    }

    pub fn follow(&mut self, chase: Chase) {
        self.glide_close_to(self.camera.centre);
        (self.search, self.pursuit) = (None, Some(Pursuit::Ship(chase)));
    }

    fn glide_close_to(&mut self, place: [f64; 2]) {
        let rows = f64::from(self.canvas.height) / self.target().pixels_per_cell;
        self.glide_to(Aim::Named(Zoom::Rows(rows.min(ARRIVAL_ROWS)), place), GLIDE_SECONDS);
    }

    /// Where to aim for now. What has to be looked for takes its place once it has been found.
    /// A lively place is sought near the middle of `within`, or else anywhere.
    pub(super) fn find(
        &mut self,
        centre: Option<Centre>,
        within: Option<Rect>,
        universe: &Universe,
    ) -> Result<[f64; 2]> {
        let here = self.aim.centre();
        (self.pursuit, self.retreat) = (None, None);
        self.search = match centre {
            Some(Centre::Lively) => Some(Search::Lively(LivelySearch::start(universe, within)?)),
            Some(Centre::Oldest) => Some(Search::for_oldest(universe)),
            Some(Centre::Glider) => {
                Some(Search::for_glider(universe, here.map(|part| part as i64).into()))
            }
            None | Some(Centre::Middle | Centre::At(_)) => None,
        };
        Ok(match centre {
            Some(Centre::Middle) => self.universe.rect().middle(),
            Some(Centre::At(position)) => position,
            _ => here,
        })
    }

    /// Takes in what has been found. Returns what the user should be told, if anything.
    pub(super) fn look_around(
        &mut self,
        seconds: f64,
        universe: &Universe,
    ) -> Result<Option<&'static str>> {
        if let Some(mut search) = self.search.take() {
            match (search.poll(universe)?, self.retreat) {
                (None, _) => self.search = Some(search),
                (Some(Found::Place(place)), _) => self.aim = self.aim.centred_on(place),
                (Some(Found::Pattern(rect)), _) => {
                    self.aim = Aim::Framing(rect.size(), rect.middle())
                }
                (Some(Found::Ship(chase)), _) => self.pursuit = Some(Pursuit::Ship(chase)),
                (Some(Found::Nothing(why)), Some(aim)) => {
                    (self.aim, self.retreat) = (aim, None);
                    return Ok(Some(why));
                }
                (Some(Found::Nothing(_)), None) => {}
            }
        }
        match &mut self.pursuit {
            Some(Pursuit::Pattern(fitting)) => {
                self.aim = fitting
                    .poll(universe)?
                    .map_or(self.aim, |rect| Aim::Framing(rect.size(), rect.middle()));
            }
            Some(Pursuit::Ship(chase)) => match chase.poll(universe, seconds)? {
                Some(place) => self.aim = self.aim.centred_on(place),
                None => {
                    self.pursuit = None;
                    return Ok(self
                        .touring
                        .is_none()
                        .then_some("The spaceship has run into something."));
                }
            },
            None => {}
        }
        Ok(None)
    }

    /// For a film, which must be the same every time: waits for every answer.
    pub async fn finish_searching(&mut self, universe: &Universe) -> Result<()> {
        self.advance(0.0, universe)?;
        while self.is_looking() {
            universe.gpu().finished().await?;
            self.advance(0.0, universe)?;
        }
        Ok(())
    }
}
