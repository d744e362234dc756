//! The GPU universe as an [`Engine`].

use web_time::Instant;

use super::Universe;
use super::pacing::Workload;
use crate::life::engine::generation_after;
use crate::life::{Census, Edit, Engine, Patch, Rect, Result, Setup, Work};

/// How long each submission is meant to take: long enough that the gaps between them cost little.
/// macOS kills work after a few hundred milliseconds; nothing watches a software adapter.
const STRIDE_SECONDS: f64 = 0.05;
const SOFTWARE_STRIDE_SECONDS: f64 = 0.3;

impl Engine for Universe {
    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn generation(&self) -> u64 {
        self.generation()
    }

    async fn advance(&mut self, generations: u64, work: &Work) -> Result<()> {
        let end = generation_after(self.generation, generations)?;
        let seconds = if self.gpu.is_software() { SOFTWARE_STRIDE_SECONDS } else { STRIDE_SECONDS };
        let (size, workload) = (self.setup.size, Workload::of(&self.setup));
        while self.generation < end {
            let left = end - self.generation;
            work.report(generations - left, generations)?;
            let (depth, started) = (self.pass_depth(left), Instant::now());
            let passes = self.pacer.passes(workload, seconds, size, depth);
            let updates = if passes >= 1.0 && !self.is_mid_pass() {
                let stride = (passes as u64 * depth).min(left);
                self.step(stride);
                stride * size.cells()
            } else {
                self.step_rows((passes * f64::from(size.height)) as u32, left)
            };
            self.gpu.finished().await?;
            self.pacer.record(workload, updates as f64, started.elapsed().as_secs_f64());
        }
        Ok(())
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

    async fn census(&self) -> Result<Census> {
        self.request_census(self.setup.size.rect(), true).await
    }

    async fn row_populations(&self, rect: Rect) -> Result<Vec<u32>> {
        self.request_row_populations(rect).await
    }
}
