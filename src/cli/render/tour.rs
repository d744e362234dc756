//! Plays a tour for the camera, as the window would for a hall.

use crate::app::source::Source;
use crate::app::viewer::Viewer;
use crate::app::viewer::tour::{Sliders, Stop, Tour};
use crate::formats::image::Image;
use crate::life::{Overrides, Result, Size, Work};
use crate::sim::Universe;
use crate::ui::offscreen::FilmCamera;
use crate::ui::overlay::Annotations;
use crate::view::Style;

/// What a tour's "max" speed means in a film, in generations a second.
const FASTEST_SPEED: f64 = 2000.0;

pub struct FilmedTour {
    camera: FilmCamera,
    tour: Tour,
    index: usize,
    viewer: Viewer,
    sliders: Sliders,
    style: Style,
    /// The tour's own universe, while another scene is being filmed.
    home: Option<Universe>,
    /// What the stop has yet to step before it pauses.
    owed: u64,
}

impl FilmedTour {
    pub fn new(
        camera: FilmCamera,
        mut tour: Tour,
        universe: &Universe,
        canvas: Size,
        style: Style,
    ) -> Self {
        // A film has no map, and such a step's caption would speak of what is not there.
        if tour.stops.iter().any(|stop| stop.map.is_none()) {
            tour.stops.retain(|stop| stop.map.is_none());
        }
        let sliders = Sliders { speed: tour.stops[0].speed, chances: universe.setup().chances };
        let viewer = Viewer::new(universe.setup(), canvas);
        Self { camera, tour, index: 0, viewer, sliders, style, home: None, owed: 0 }
    }

    pub fn seconds(&self) -> f64 {
        self.tour.seconds()
    }

    pub fn first_afterglow(&self) -> u32 {
        self.tour.stops[0].look.overruling(self.style).afterglow
    }

    fn stop(&self) -> &Stop {
        &self.tour.stops[self.index]
    }

    pub async fn start(&mut self, universe: &mut Universe) -> Result<()> {
        self.cut_to_stop(universe).await?;
        self.viewer.finish_searching(universe).await
    }

    async fn cut_to_stop(&mut self, universe: &mut Universe) -> Result<()> {
        if let Some(scene) = self.stop().scene {
            let source = Source::from_scene(scene.clone(), &Overrides::default())?;
            let left = std::mem::replace(
                universe,
                source.open(universe.gpu(), &Work::default()).await?.universe,
            );
            self.home.get_or_insert(left);
        } else if let Some(home) = self.home.take() {
            *universe = home;
        }
        self.camera.start_afresh();
        (self.sliders.chances, self.owed) =
            (universe.setup().chances, self.stop().pause.unwrap_or(0));
        self.viewer = Viewer::new(universe.setup(), self.viewer.viewport().canvas);
        self.viewer.start_tour(self.tour.clone(), self.index, true, universe, self.sliders)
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
        self.sliders = self.viewer.advance_tour(seconds, universe, self.sliders);
        if self.sliders.chances != universe.setup().chances {
            universe.set_laws(universe.setup().with_chances(self.sliders.chances))?;
        }
        if let Some(index) = self.viewer.due_stop() {
            let is_elsewhere = self.tour.stops[index].scene != self.stop().scene;
            (self.index, self.owed) = (index, self.tour.stops[index].pause.unwrap_or(0));
            if is_elsewhere {
                self.cut_to_stop(universe).await?;
            } else {
                self.viewer.go_to_stop(index, universe, self.sliders)?;
            }
        }
        self.viewer.finish_searching(universe).await?;
        Ok(match self.stop().pause {
            Some(_) => std::mem::take(&mut self.owed) as f64,
            None => every.map_or(self.sliders.speed.min(FASTEST_SPEED) * seconds, f64::from),
        })
    }

    pub fn expose(&mut self, universe: &Universe) -> Result<()> {
        self.camera.expose(universe, self.viewer.view(universe.setup(), self.style))
    }

    pub async fn shoot(&mut self, universe: &Universe, seconds: f64) -> Result<Image> {
        self.viewer.finish_searching(universe).await?;
        let annotations = Annotations {
            caption: self.viewer.caption().unwrap_or("").into(),
            is_staged: true,
            conceals: self.viewer.conceals(),
            lens: self.stop().lens,
            answers: self.stop().answers,
            ..Annotations::default()
        };
        self.camera
            .shoot(
                universe,
                self.viewer.view(universe.setup(), self.style),
                Some(&annotations),
                seconds,
            )
            .await
    }
}
