//! A tour's waypoints, with nothing left out.

use crate::app::playback::DEFAULT_SPEED;
use crate::app::scene::value::Centre;
use crate::app::scene::{Scene, Waypoint, presets};
use crate::life::Chances;
use crate::view::{BlockSize, ViewMode, Zoom};

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub caption: String,
    pub zoom: Zoom,
    /// `None` stays where the camera is.
    pub centre: Option<Centre>,
    pub view: ViewMode,
    pub block: BlockSize,
    pub speed: f64,
    /// `None` in a tour that leaves the sliders to the presenter.
    pub chances: Option<Chances>,
    pub glide_seconds: f64,
    pub hold_seconds: f64,
    pub lens: bool,
    pub conceal: bool,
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
}

impl Tour {
    /// The signature tour, which suits any universe.
    pub fn reveal() -> Tour {
        Self::resolve(presets::showcase(), Chances::default())
    }

    /// The scene's own tour if it has one, and otherwise the reveal.
    pub fn of(scene: Option<&Scene>) -> Tour {
        match scene.filter(|scene| !scene.tour.is_empty()) {
            Some(scene) => {
                Self::resolve(scene, scene.setup().map(|setup| setup.chances).unwrap_or_default())
            }
            None => Self::reveal(),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.stops.iter().map(|stop| stop.glide_seconds + stop.hold_seconds).sum()
    }

    fn resolve(scene: &Scene, chances: Chances) -> Tour {
        let moves_sliders = |point: &Waypoint| {
            point.death.is_some()
                || point.birth.is_some()
                || point.onset.is_some()
                || point.full.is_some()
        };
        let mut stop = Stop {
            caption: String::new(),
            zoom: scene.zoom.map_or(Zoom::Fit, |zoom| zoom.0),
            centre: Some(scene.centre.map_or(Centre::Middle, |centre| centre.0)),
            view: scene.look().mode,
            block: scene.look().block,
            speed: scene.speed.map_or(DEFAULT_SPEED, |speed| speed.0),
            chances: scene.tour.iter().any(moves_sliders).then_some(chances),
            glide_seconds: 0.0,
            hold_seconds: 0.0,
            lens: false,
            conceal: false,
        };
        let next = |point: &Waypoint| {
            stop = Stop {
                caption: point.caption.clone(),
                zoom: point.zoom.map_or(stop.zoom, |zoom| zoom.0),
                centre: point
                    .centre
                    .map(|centre| centre.0)
                    .or(stop.centre.filter(|&centre| centre != Centre::Lively)),
                view: point.view.unwrap_or(stop.view),
                block: point.block.map_or(stop.block, |block| block.0),
                speed: point.speed.map_or(stop.speed, |speed| speed.0),
                chances: stop.chances.map(|chances| point.chances_after(chances)),
                glide_seconds: point.glide.map_or(2.0, |glide| glide.0),
                hold_seconds: point.hold.map_or(5.0, |hold| hold.0),
                lens: point.lens,
                conceal: point.conceal,
            };
            stop.clone()
        };
        Tour { stops: scene.tour.iter().map(next).collect() }
    }
}
