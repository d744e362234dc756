//! What is written of a document besides its present cells: into a scene file, or into a snapshot.

use crate::formats::snapshot::{Extras, SavedScene};
use crate::gpu::Gpu;
use crate::life::{Climate, Result, Setup, Work, refuse};
use crate::options::TwinOptions;
use crate::scene::Scene;
use crate::scene::start::{Limit, Start, if_it_fits};
use crate::scene::twins::holding;
use crate::sim::Universe;

/// A copy of a document's scene and start, which a task turns into text.
pub struct SceneDraft {
    /// This has the name, the view and the tour.
    pub scene: Scene,
    pub setup: Setup,
    pub climate: Climate,
    pub start: Option<Start>,
}

impl SceneDraft {
    fn with_cells(self, cells: Scene) -> Scene {
        let mut scene = self.scene;
        scene.adopt(&self.setup);
        Scene {
            universe: cells.universe.with_climate(self.climate),
            patterns: cells.patterns,
            ..scene
        }
    }

    /// Puts any twin B into the scene, unless it is too large for that.
    pub async fn hold_twin(
        &mut self,
        b: Option<&Universe>,
        shows_difference: bool,
        work: &Work,
    ) -> Result<()> {
        if let Some(b) = b
            && let Some(held) = holding(b, work).await?
        {
            self.scene.twins = TwinOptions { difference: shows_difference.then_some(true), ..held };
        }
        Ok(())
    }

    /// Gives the whole scene, with its start.
    pub async fn into_scene(mut self, gpu: &Gpu, work: &Work) -> Result<Scene> {
        let Some(start) = self.start.take() else {
            refuse!(
                TooLarge,
                "this universe's start was too large to keep aside: rewind to it, and save it as a scene"
            );
        };
        let cells = start.to_scene(&self.setup, gpu, Limit::ASKED, work).await?;
        Ok(self.with_cells(cells))
    }

    /// Adds the scene to the extras of a snapshot. A start that is large is left out.
    pub async fn into_extras(mut self, extras: Extras, gpu: &Gpu, work: &Work) -> Result<Extras> {
        // Cells from a later generation are only an earlier snapshot, and not worth keeping in this one.
        let start = self.start.take().filter(|start| start.generation == 0);
        let cells = match &start {
            Some(start) => {
                if_it_fits(start.to_scene(&self.setup, gpu, Limit::IN_PASSING, work).await)?
            }
            None => None,
        };
        let has_start = cells.is_some();
        if !has_start && !self.scene.is_staged() && !self.scene.twins.are_asked_for() {
            return Ok(extras);
        }
        let cells = cells.unwrap_or_else(|| Scene::empty(&self.setup));
        let scene = self.with_cells(cells);
        let text = work.worker.run(move || scene.to_text()).await?;
        let has_later_edits = start.is_some_and(|start| start.has_later_edits);
        Ok(Extras { scene: Some(SavedScene { text, has_start, has_later_edits }), ..extras })
    }
}
