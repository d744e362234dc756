//! The GPU universe as an [`Engine`].

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Universe;
use crate::life::{
    AgeSummary, ClimateMap, Edit, Engine, Patch, Record, Recording, Rect, Result, Setup, Totals,
    Work, Zone,
};

impl Engine for Universe {
    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn climate_map(&self) -> Option<&Arc<ClimateMap>> {
        self.climate_map()
    }

    fn generation(&self) -> u64 {
        self.generation()
    }

    async fn advance(&mut self, generations: u64, work: &Work) -> Result<()> {
        self.run_for(generations, None, work, |_| ControlFlow::Continue(())).await
    }

    async fn advance_recording(
        &mut self,
        generations: u64,
        recording: Recording,
        work: &Work,
        visit: impl FnMut(&Record) -> ControlFlow<()>,
    ) -> Result<()> {
        self.run_for(generations, Some(recording), work, visit).await
    }

    async fn ages(&self) -> Result<AgeSummary> {
        self.request_ages().await
    }

    async fn apply(&mut self, edit: &Edit, work: &Work) -> Result<()> {
        self.edit(edit, work).await
    }

    async fn add(&mut self, patch: &Patch) -> Result<()> {
        self.add_patch(patch);
        // Waiting keeps a long run of patches from piling up in staging memory.
        self.gpu.finished().await
    }

    fn read(&self, rect: Rect, with_ages: bool) -> impl Future<Output = Result<Patch>> + use<> {
        self.request_patch(rect, with_ages)
    }

    async fn totals(&self) -> Result<Totals> {
        self.request_totals(self.setup.size.rect(), true).await
    }

    async fn bounds(&self) -> Result<Option<Zone>> {
        self.request_bounds(self.setup.arena()).await
    }

    async fn row_populations(&self, rect: Rect) -> Result<Vec<u32>> {
        self.request_row_populations(rect).await
    }
}
