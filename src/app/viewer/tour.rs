//! A tour's waypoints, with nothing left out.

use crate::app::experiment::heat::Measure;
use crate::app::playback::DEFAULT_SPEED;
use crate::app::scene::value::Centre;
use crate::app::scene::{Chart, Dial, Scene, Waypoint, presets};
use crate::life::Chances;
use crate::view::{Look, Zoom};

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    /// The preset that it plays on. `None` is the universe that the tour started on.
    pub scene: Option<&'static Scene>,
    pub caption: String,
    pub zoom: Zoom,
    /// `None` stays where the camera is.
    pub centre: Option<Centre>,
    pub fit: bool,
    pub surface: bool,
    pub look: Look,
    pub speed: f64,
    /// `None` in a tour that leaves the sliders to the presenter.
    pub chances: Option<Chances>,
    pub glide_seconds: f64,
    pub hold_seconds: f64,
    /// It stops the universe, after this many more generations.
    pub pause: Option<u64>,
    pub slider: Option<Dial>,
    pub chart: Option<Chart>,
    pub map: Option<Measure>,
    pub lens: bool,
    pub answers: bool,
    pub conceal: bool,
}

impl Stop {
    /// How `scene` opens.
    fn opening(scene: &Scene, moves_sliders: bool) -> Self {
        Self {
            scene: None,
            caption: String::new(),
            zoom: scene.zoom.map_or(Zoom::Fit, |zoom| zoom.0),
            centre: Some(scene.centre.map_or(Centre::Middle, |centre| centre.0)),
            fit: scene.fit,
            surface: scene.surface,
            look: scene.look(),
            speed: scene.speed.map_or(DEFAULT_SPEED, |speed| speed.0),
            chances: scene.setup().ok().map(|setup| setup.chances).filter(|_| moves_sliders),
            glide_seconds: 0.0,
            hold_seconds: 0.0,
            pause: None,
            slider: None,
            chart: None,
            map: None,
            lens: false,
            answers: true,
            conceal: false,
        }
    }

    fn followed_by(&self, point: &Waypoint) -> Self {
        let folds = point.surface == Some(true);
        let zoom = point.zoom.map(|zoom| zoom.0).or(folds.then_some(Zoom::Fit));
        // A zoom that is about the whole universe is about its middle, and a search is not repeated.
        let kept_centre = match (zoom, self.centre) {
            (Some(Zoom::Fit | Zoom::Fill), _) => Some(Centre::Middle),
            (_, centre) => centre.filter(|centre| matches!(centre, Centre::Middle | Centre::At(_))),
        };
        Self {
            scene: self.scene,
            caption: point.caption.clone(),
            zoom: zoom.unwrap_or(self.zoom),
            centre: point.centre.map(|centre| centre.0).or(kept_centre),
            fit: point.fit || (self.fit && zoom.is_none() && point.centre.is_none()),
            surface: point.surface.unwrap_or(self.surface),
            look: Look {
                mode: point.view.unwrap_or(self.look.mode),
                block: point.block.map_or(self.look.block, |block| block.0),
                smooth: point.smooth.or(self.look.smooth),
                afterglow: point.afterglow.map(|afterglow| afterglow.0).or(self.look.afterglow),
            },
            speed: point.speed.map_or(self.speed, |speed| speed.0),
            chances: self.chances.map(|chances| point.chances_after(chances)),
            glide_seconds: point.glide.map_or(2.0, |glide| glide.0),
            hold_seconds: point.hold.map_or(5.0, |hold| hold.0),
            pause: point.advance.map(u64::from).or(point.pause.then_some(0)),
            slider: point.slider,
            chart: point.chart,
            map: point.map.map(|map| map.0),
            lens: point.lens,
            answers: point.answers.unwrap_or(true),
            conceal: point.conceal,
        }
    }
}

/// The settings that a tour moves besides the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sliders {
    pub speed: f64,
    pub chances: Chances,
}

impl Sliders {
    /// Part of the way to `stop`.
    pub fn toward(self, stop: &Stop, part: f64) -> Sliders {
        let (from, to) = (self.chances, stop.chances.unwrap_or(self.chances));
        if part >= 1.0 {
            return Sliders { speed: stop.speed, chances: to };
        }
        let between = |from: f64, to: f64| from + (to - from) * part;
        let age = |from: u16, to: u16| between(from.into(), to.into()).round() as u16;
        // Speed is felt as a ratio. A standstill and flat out need finite stand-ins for that.
        let felt = |speed: f64| speed.clamp(0.25, 2000.0).ln();
        let onset = age(from.onset, to.onset);
        Sliders {
            speed: between(felt(self.speed), felt(stop.speed)).exp(),
            chances: Chances {
                death: between(from.death, to.death),
                onset,
                full: age(from.full, to.full).max(onset + 1),
                birth: between(from.birth, to.birth),
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    /// Never empty.
    pub stops: Vec<Stop>,
    /// The scene that it belongs to, for coming back to from others.
    pub home: Box<Scene>,
}

impl Tour {
    /// The signature tour, which suits any universe: the talk, as far as the last of the lens.
    pub fn reveal() -> Tour {
        let talk = &presets::opener().tour;
        let length = talk.iter().rposition(|point| point.lens).map_or(talk.len(), |last| last + 1);
        Self::resolve(Scene { tour: talk[..length].into(), ..presets::opener().clone() })
    }

    /// The scene's own tour if it has one, and otherwise the reveal.
    pub fn of(scene: Option<&Scene>) -> Tour {
        scene
            .filter(|scene| !scene.tour.is_empty())
            .cloned()
            .map_or_else(Self::reveal, Self::resolve)
    }

    pub fn seconds(&self) -> f64 {
        self.stops.iter().map(|stop| stop.glide_seconds + stop.hold_seconds).sum()
    }

    fn resolve(home: Scene) -> Tour {
        let moves_sliders = home.tour.iter().any(|point| {
            point.death.is_some()
                || point.birth.is_some()
                || point.onset.is_some()
                || point.full.is_some()
        });
        let mut stop = Stop::opening(&home, moves_sliders);
        let next = |point: &Waypoint| {
            if let Some(preset) = point.scene.map(|key| presets::by_key(key.0)) {
                let scene = Some(preset).filter(|preset| preset.name != home.name);
                stop = Stop { scene, ..Stop::opening(scene.unwrap_or(&home), moves_sliders) };
            }
            stop = stop.followed_by(point);
            stop.clone()
        };
        Tour { stops: home.tour.iter().map(next).collect(), home: Box::new(home) }
    }
}
