//! Carries out what the tour player asks for, in front of a film's camera.

use crate::formats::image::Image;
use crate::life::{Result, Size, Work};
use crate::options::{Options, UniverseOptions, ViewOptions};
use crate::scene::player::{Controls, Cut, TourPlayer};
use crate::scene::source::Source;
use crate::scene::tour::Tour;
use crate::sim::Universe;
use crate::task::Executor;
use crate::ui::offscreen::FilmCamera;
use crate::ui::overlay::Annotations;
use crate::view::View;
use crate::viewer::Viewer;

/// In a film, a tour's "max" speed is this many generations a second.
const FASTEST_SPEED: f64 = 2000.0;

/// A tour that is being filmed.
pub struct FilmedTour {
    camera: FilmCamera,
    player: TourPlayer,
    executor: Executor,
    viewer: Viewer,
    controls: Controls,
    /// The command line asks for these colours, whichever scene is showing.
    colours: ViewOptions,
    /// This decides whatever the tour leaves open.
    taste: ViewOptions,
    /// The tour's own universe waits here while another scene is being filmed.
    home: Option<Universe>,
    /// The stop has yet to take these generations before it pauses.
    owed_generations: u64,
}

impl FilmedTour {
    pub fn new(
        camera: FilmCamera,
        mut tour: Tour,
        universe: &Universe,
        canvas: Size,
        colours: ViewOptions,
        taste: ViewOptions,
    ) -> Self {
        // A film has no map, and such a step's caption would speak of what is not there.
        if tour.stops.iter().any(|stop| stop.staging.map.is_none()) {
            tour.stops.retain(|stop| stop.staging.map.is_none());
        }
        let executor = Executor::default();
        let viewer = Viewer::new(&executor, universe.setup(), canvas);
        let speed = tour.stops[0].speed();
        Self {
            camera,
            player: TourPlayer::new(tour, true, &viewer),
            executor,
            viewer,
            controls: Controls { is_running: false, speed, chances: universe.setup().chances },
            colours,
            taste,
            home: None,
            owed_generations: 0,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.player.tour().seconds()
    }

    pub fn view(&self, universe: &Universe) -> View {
        // The first stop's picture counts even before it has been entered, for the run up to it.
        self.viewer.view(universe.setup(), self.player.stop().view.taste().or(self.taste))
    }

    pub async fn start(&mut self, universe: &mut Universe) -> Result<()> {
        self.go_to_stop(0, universe).await
    }

    async fn cut(&mut self, cut: Cut, universe: &mut Universe) -> Result<()> {
        let mut picture = ViewOptions::default();
        match cut {
            Cut::Preset(scene) => {
                let source = Source::from_scene(scene.clone(), &UniverseOptions::default())?;
                let opened = source.open(universe.gpu(), &Work::default()).await?;
                self.home.get_or_insert(std::mem::replace(universe, opened.universe));
                picture = scene.view.colours();
            }
            Cut::Home => self.home.take().into_iter().for_each(|home| *universe = home),
        }
        self.camera.start_afresh();
        self.controls.chances = universe.setup().chances;
        self.viewer = Viewer::new(&self.executor, universe.setup(), self.viewer.viewport().canvas);
        self.viewer.picture = self.colours.or(picture);
        Ok(())
    }

    async fn go_to_stop(&mut self, index: usize, universe: &mut Universe) -> Result<()> {
        if let Some(cut) = self.player.cut_before(index) {
            self.cut(cut, universe).await?;
        }
        let generations = self.player.enter(index, &mut self.viewer, universe, &mut self.controls);
        if let Some(climate) = &self.player.stop().climate {
            universe.set_climate(climate)?;
        }
        // A film never goes back along its tour.
        self.owed_generations = generations.unsigned_abs();
        self.viewer.finish_searching(universe).await
    }

    /// Moves on by `seconds`, and returns the generations that belong in them.
    pub async fn advance(
        &mut self,
        universe: &mut Universe,
        seconds: f64,
        every: Option<u32>,
    ) -> Result<f64> {
        self.viewer.fold.sway(seconds);
        self.viewer.advance(seconds, universe)?;
        let next = self.player.advance(seconds, &self.viewer, &mut self.controls);
        let setup = universe.setup().with_chances(self.controls.chances);
        if setup != *universe.setup() {
            universe.set_laws(setup)?;
        }
        match next {
            Some(index) => self.go_to_stop(index, universe).await?,
            None => self.viewer.finish_searching(universe).await?,
        }
        Ok(if self.controls.is_running {
            every.map_or(self.controls.speed.min(FASTEST_SPEED) * seconds, f64::from)
        } else {
            std::mem::take(&mut self.owed_generations) as f64
        })
    }

    pub fn expose(&mut self, universe: &Universe) -> Result<()> {
        self.camera.expose(universe, self.view(universe))
    }

    pub async fn shoot(&mut self, universe: &Universe, seconds: f64) -> Result<Image> {
        self.viewer.finish_searching(universe).await?;
        let annotations = Annotations {
            caption: self.player.caption().into(),
            is_staged: true,
            conceals: self.player.conceals(),
            lens: self.player.stop().shows_lens(),
            answers: self.player.stop().shows_answers(),
            ..Annotations::default()
        };
        self.camera.shoot(universe, self.view(universe), Some(&annotations), seconds).await
    }
}
