//! A tour with each step's view and sliders worked out in full.

use super::place::Place;
use super::step::{Mark, Staging};
use super::{Scene, Step, presets};
use crate::life::{Chances, Climate};
use crate::options::{Options, TwinOptions, UniverseOptions, ViewOptions};
use crate::view::{Centre, Zoom};

pub const USUAL_GLIDE_SECONDS: f64 = 2.0;
pub const USUAL_HOLD_SECONDS: f64 = 5.0;

/// A step together with all that it inherits from the steps before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stop {
    pub place: Place,
    pub caption: String,
    pub notes: String,
    pub marks: Vec<Mark>,
    pub view: ViewOptions,
    /// A tour in which no step sets a chance leaves the sliders to the presenter.
    pub chances: Option<Chances>,
    /// Likewise, a tour in which no step sets a climate leaves that alone.
    pub climate: Option<Climate>,
    /// Likewise, a tour that never asks for twins leaves them alone.
    pub twins: Option<TwinOptions>,
    pub staging: Staging,
}

impl Stop {
    pub fn glide_seconds(&self) -> f64 {
        self.staging.glide.unwrap_or(USUAL_GLIDE_SECONDS)
    }

    pub fn seconds(&self) -> f64 {
        self.glide_seconds() + self.staging.hold.unwrap_or(USUAL_HOLD_SECONDS)
    }

    pub fn asked_twins(&self) -> Option<&TwinOptions> {
        self.twins.as_ref().filter(|twins| twins.are_asked_for())
    }

    /// Gives the exact generation that the stop is entered at. Twins may part there, and run on to its own.
    pub fn first_generation(&self) -> Option<u64> {
        self.asked_twins().and_then(|twins| twins.at).or(self.staging.generation)
    }

    /// Says whether the twins of the stop `before` are also this stop's, and simply run on.
    pub fn continues_twins_of(&self, before: &Stop) -> bool {
        let [own, theirs] = [self, before].map(|stop| {
            stop.asked_twins().map(|twins| TwinOptions {
                twins: None,
                difference: None,
                at: None,
                ..twins.clone()
            })
        });
        own.is_some()
            && own == theirs
            && self.place == before.place
            && self.staging.generation.is_none()
    }

    pub fn speed(&self) -> f64 {
        self.view.speed.unwrap_or(ViewOptions::USUAL_SPEED)
    }

    /// If the stop pauses the universe, gives the generations that it takes first.
    /// A stop at an exact generation pauses unless it says otherwise.
    pub fn pause(&self) -> Option<u16> {
        let pauses = self.view.paused.unwrap_or(self.staging.generation.is_some());
        self.staging.advance.or(pauses.then_some(0))
    }

    pub fn shows_lens(&self) -> bool {
        self.staging.lens == Some(true)
    }

    pub fn shows_answers(&self) -> bool {
        self.staging.answers != Some(false)
    }

    pub fn conceals(&self) -> bool {
        self.staging.conceal == Some(true)
    }
}

/// Gives the view that the first step on `scene` inherits. Its colours stay the user's to choose.
fn inherited_view(scene: &Scene) -> ViewOptions {
    let usual = ViewOptions::usual();
    let whole = ViewOptions { zoom: Some(Zoom::Fit), centre: Some(Centre::Middle), ..usual };
    scene.view.except(usual.colours()).or(whole.except(usual.taste()))
}

/// Gives the view of a step that asks for `step` and follows the view `before`.
fn view_after(before: ViewOptions, step: ViewOptions) -> ViewOptions {
    let zoom = step.zoom.or((step.surface == Some(true)).then_some(Zoom::Fit));
    // A zoom that is about the whole universe is about its middle, and a search is not repeated.
    let kept_centre = match (zoom, before.centre) {
        (Some(Zoom::Fit | Zoom::Fill), _) => Some(Centre::Middle),
        (_, centre) => centre.filter(|centre| matches!(centre, Centre::Middle | Centre::At(_))),
    };
    let keeps_fitting = before.fit == Some(true) && zoom.is_none() && step.centre.is_none();
    ViewOptions {
        zoom: zoom.or(before.zoom),
        centre: step.centre.or(kept_centre),
        fit: step.fit.or(Some(keeps_fitting)),
        paused: step.paused,
        ..step.or(before)
    }
}

/// The stops that a [player](super::player::TourPlayer) goes through.
#[derive(Clone, Debug, PartialEq)]
pub struct Tour {
    /// There is always at least one stop.
    pub stops: Vec<Stop>,
    /// The tour belongs to this scene, and comes back to it from others.
    pub home: Box<Scene>,
}

impl Tour {
    /// Gives the tour that suits any universe: that of `weather`, as far as its last lens.
    pub fn reveal() -> Tour {
        let mut talk = presets::by_key("weather").clone();
        let last = talk.tour.iter().rposition(|step| step.staging.lens == Some(true));
        talk.tour.truncate(last.map_or(usize::MAX, |last| last + 1));
        Self::resolve(talk)
    }

    /// Gives the scene's own tour if it has one, and otherwise the reveal.
    pub fn of(scene: &Scene) -> Tour {
        if scene.tour.is_empty() { Self::reveal() } else { Self::resolve(scene.clone()) }
    }

    pub fn seconds(&self) -> f64 {
        self.stops.iter().map(Stop::seconds).sum()
    }

    fn resolve(home: Scene) -> Tour {
        Tour { stops: Self::stops_of(&home), home: Box::new(home) }
    }

    /// Works out the stops of the scene's own tour, of which there may be none.
    pub fn stops_of(home: &Scene) -> Vec<Stop> {
        let climate_in = |options: &UniverseOptions| options.asked_climate().ok().flatten();
        let sets_a_chance = |step: &Step| {
            step.laws.clone().with_climate(Climate::default()) != UniverseOptions::default()
        };
        let moves_sliders = home.tour.iter().any(sets_a_chance);
        let changes_climate = home.tour.iter().any(|step| climate_in(&step.laws).is_some());
        // A twin that was only saved with the cells is the user's work, and no part of the show.
        let opening_twins = Some(&home.twins).filter(|twins| twins.snapshot.is_none());
        let has_twins = home
            .tour
            .iter()
            .map(|step| &step.twins)
            .chain(opening_twins)
            .any(TwinOptions::are_asked_for);
        let opening = |place: Place| {
            let scene = place.scene().unwrap_or(home);
            Stop {
                view: inherited_view(scene),
                chances: moves_sliders
                    .then(|| scene.setup().map(|setup| setup.chances).unwrap_or_default()),
                climate: changes_climate
                    .then(|| climate_in(&scene.options().unwrap_or_default()).unwrap_or_default()),
                place: place.clone(),
                ..Stop::default()
            }
        };
        let follow = |stop: &mut Stop, step: &Step| {
            let before = home.place_named_by(step).map_or(stop.clone(), opening);
            *stop = Stop {
                place: before.place,
                caption: step.caption.clone(),
                notes: step.notes.clone(),
                marks: step.marks.clone(),
                view: view_after(before.view, step.view),
                chances: before.chances.map(|chances| step.laws.apply_to_chances(chances)),
                climate: climate_in(&step.laws).or(before.climate),
                twins: has_twins.then(|| step.twins.clone()),
                staging: step.staging,
            };
            Some(stop.clone())
        };
        home.tour.iter().scan(opening(Place::Home), follow).collect()
    }
}
