//! The universes that a tour visits, and the cells that one of them has at a generation.

use std::sync::Arc;

use super::source::Source;
use super::{Scene, Step, presets};
use crate::gpu::Gpu;
use crate::life::{Engine, Result, Work, refuse};
use crate::options::UniverseOptions;
use crate::sim::{Checkpoint, Universe};

/// Where a step plays.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Place {
    /// This is the universe that the tour belongs to.
    #[default]
    Home,
    Preset(&'static str),
    /// The scene holds this universe besides its own.
    Own(Arc<Scene>),
}

impl Place {
    /// Gives `None` at home.
    pub fn scene(&self) -> Option<&Scene> {
        match self {
            Self::Home => None,
            Self::Preset(key) => Some(presets::by_key(key)),
            Self::Own(scene) => Some(scene),
        }
    }
}

impl Scene {
    /// Gives the place that `step` cuts to, if it cuts.
    pub fn place_named_by(&self, step: &Step) -> Option<Place> {
        let own = |name: &String| {
            self.universes
                .iter()
                .find(|own| own.name == *name)
                .cloned()
                .map_or(Place::Home, Place::Own)
        };
        let preset = |key| {
            if presets::by_key(key).name == self.name { Place::Home } else { Place::Preset(key) }
        };
        step.universe.as_ref().map(own).or(step.staging.scene.map(preset))
    }

    /// Lists the place of each step.
    pub fn places(&self) -> Vec<Place> {
        let follow = |here: &mut Place, step: &Step| {
            *here = self.place_named_by(step).unwrap_or(here.clone());
            Some(here.clone())
        };
        self.tour.iter().scan(Place::Home, follow).collect()
    }

    /// Says whether any step shows an exact generation of this scene's own universe.
    pub fn has_exact_steps(&self) -> bool {
        let mut steps = self.tour.iter().zip(self.places());
        steps.any(|(step, place)| step.staging.generation.is_some() && place == Place::Home)
    }

    /// Makes the universe as it is at `generation`, under the scene's own laws.
    /// The window, a film and a thumbnail all come here, so they show the same cells.
    /// `earlier` only saves time, and must be of this scene.
    pub async fn universe_at(
        self,
        generation: Option<u64>,
        earlier: Option<Checkpoint>,
        gpu: &Gpu,
        work: &Work,
    ) -> Result<Universe> {
        let mut universe = match earlier.filter(|earlier| Some(earlier.generation) <= generation) {
            Some(earlier) => Universe::from_checkpoint(gpu, &earlier).await?,
            None => {
                let source = work
                    .worker
                    .run(|| Source::from_scene(self, &UniverseOptions::default()))
                    .await?;
                source.open(gpu, &work.part(0.0..0.0)).await?.universe
            }
        };
        let (start, end) = (universe.generation(), generation.unwrap_or(universe.generation()));
        if end < start {
            refuse!(
                Invalid,
                "a step asks for generation {end} of a universe that starts at {start}"
            );
        }
        universe.advance(end - start, work).await.map(|()| universe)
    }
}
