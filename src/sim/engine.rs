//! The GPU universe as an [`Engine`].

use web_time::Instant;

use super::{Allowance, Stride, Universe};
use crate::gpu::kernels;
use crate::life::engine::generation_after;
use crate::life::{Census, Edit, Engine, Patch, Rect, Result, Setup, Tally, Work};

/// The most that one submission tallies.
const TALLIED_GENERATIONS: u64 = 256;

impl Engine for Universe {
    fn setup(&self) -> &Setup {
        self.setup()
    }

    fn generation(&self) -> u64 {
        self.generation()
    }

    async fn advance(&mut self, generations: u64, work: &Work) -> Result<()> {
        let end = generation_after(self.generation, generations)?;
        let allowance = Allowance::awaited(&self.gpu);
        while self.generation < end {
            let left = end - self.generation;
            work.report(generations - left, generations)?;
            let started = Instant::now();
            self.take_cost();
            match self.next_stride(self.stepper.pacer(), allowance, left, u64::MAX) {
                Some(Stride::Generations(generations)) => self.step(generations),
                Some(Stride::Rows(rows)) => self.step_rows(rows, left),
                None => unreachable!("nothing has been stepped yet"),
            }
            self.stepper.wait(self.gpu.finished(), self.cost, started).await?;
        }
        Ok(())
    }

    async fn advance_tallying(&mut self, generations: u64, work: &Work) -> Result<Tally> {
        let (end, mut tally) = (generation_after(self.generation, generations)?, Tally::default());
        let stride = (kernels::PER_CELL / self.setup.size.cells()).clamp(1, TALLIED_GENERATIONS);
        while self.generation < end {
            work.report(generations - (end - self.generation), generations)?;
            tally += self.step_and_tally(stride.min(end - self.generation)).await?;
        }
        Ok(tally)
    }

    async fn total_age(&self) -> Result<u64> {
        self.request_total_age().await
    }

    async fn oldest_age(&self) -> Result<u16> {
        Ok(self.request_oldest().await?.map_or(0, |(_, age)| age))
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

    async fn bounds(&self) -> Result<Option<Rect>> {
        self.request_bounds(self.setup.size.rect()).await
    }

    async fn row_populations(&self, rect: Rect) -> Result<Vec<u32>> {
        self.request_row_populations(rect).await
    }
}
