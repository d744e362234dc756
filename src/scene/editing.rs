//! Changes to a scene's tour. None of them changes what any other step shows.

use std::sync::Arc;

use super::place::Place;
use super::tour::Tour;
use super::{MAX_STEPS, Scene, Step};
use crate::life::{Result, refuse};
use crate::options::{Options, UniverseOptions};

/// A step that says everything about itself, and so can stand anywhere in a tour.
#[derive(Clone, Debug)]
pub struct PlacedStep {
    pub step: Step,
    pub place: Place,
}

impl Scene {
    /// Gives the steps, each with all that it inherits.
    pub fn placed_steps(&self) -> Vec<PlacedStep> {
        let stops = Tour::stops_of(self);
        let placed = self.tour.iter().zip(stops).map(|(step, stop)| {
            let chances = stop.chances.map(UniverseOptions::of_chances).unwrap_or_default();
            let climate = stop.climate.map(UniverseOptions::of_climate).unwrap_or_default();
            PlacedStep {
                step: Step { view: stop.view, laws: chances.or(climate), ..step.clone() },
                place: stop.place,
            }
        });
        placed.collect()
    }

    /// Takes `steps` as the tour, and keeps just the universes that they visit.
    pub fn set_tour(&mut self, steps: Vec<PlacedStep>) -> Result<()> {
        if steps.len() > MAX_STEPS {
            refuse!(TooLarge, "a tour may have at most {MAX_STEPS} steps");
        }
        let stays_at_home = steps.iter().all(|placed| placed.place == Place::Home);
        self.universes.clear();
        self.tour.clear();
        for PlacedStep { mut step, place } in steps {
            (step.universe, step.staging.scene) = match place {
                Place::Home => ((!stays_at_home).then(String::new), None),
                Place::Preset(key) => (None, Some(key)),
                Place::Own(scene) => (Some(self.hold(scene)), None),
            };
            self.tour.push(step);
        }
        Ok(())
    }

    /// Adds a universe unless it is there already, and gives the name that it has here.
    fn hold(&mut self, scene: Arc<Scene>) -> String {
        let renamed = |name: &str| Scene { name: name.into(), ..Scene::clone(&scene) };
        if let Some(held) = self.universes.iter().find(|held| ***held == renamed(&held.name)) {
            return held.name.clone();
        }
        let numbered = (2..).map(|number| format!("{} {number}", scene.name));
        let is_free = |name: &String| {
            !name.is_empty() && self.universes.iter().all(|held| held.name != *name)
        };
        let name =
            [scene.name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.universes.push(Arc::new(renamed(&name)));
        name
    }
}
