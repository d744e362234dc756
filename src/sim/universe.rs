//! A universe's memory and identity. Stepping, editing and counting each have their own file.

use std::sync::atomic::{AtomicU64, Ordering};

use super::band::{Band, BandUniform};
use super::capacity::{describe_bytes, free_memory, largest_square};
use super::layout::{Layout, Limits};
use super::step::PartialPass;
use crate::gpu::{Batch, Gpu};
use crate::life::chances::Thresholds;
use crate::life::random::RUN;
use crate::life::{Result, Setup, refuse};

/// What the spare cell texture holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spare {
    Nothing,
    PreviousGeneration,
    Partial(PartialPass),
}

pub struct Universe {
    pub(super) gpu: Gpu,
    pub(super) setup: Setup,
    pub(super) thresholds: Thresholds,
    pub(super) generation: u64,
    pub(super) layout: Layout,
    pub(super) bands: Vec<Band>,
    /// Which cell texture holds the current generation.
    pub(super) front: usize,
    pub(super) spare: Spare,
    revision: u64,
    gaps: wgpu::Buffer,
    /// Bound for kernels that take no data.
    no_data: wgpu::Buffer,
}

impl Universe {
    /// An empty universe.
    pub async fn new(gpu: &Gpu, setup: Setup, generation: u64) -> Result<Self> {
        Self::with_limits(gpu, setup, generation, Limits::of(&gpu.device.limits())).await
    }

    pub async fn with_limits(
        gpu: &Gpu,
        setup: Setup,
        generation: u64,
        limits: Limits,
    ) -> Result<Self> {
        gpu.check()?;
        let setup = setup.checked()?;
        let layout = Layout::new(setup.size, setup.ages, limits)?;
        let gaps = gpu.uniform("birth gaps", RUN as usize * 8);
        let allocate = || {
            let rim = gpu.storage("rim", layout.rim_bytes());
            layout.bands.iter().map(|&band| Band::new(gpu, band, &rim, &gaps)).collect()
        };
        let bands = if layout.fits(limits, gpu.memory_ceiling) {
            gpu.try_allocate(allocate).await
        } else {
            None
        };
        let Some(bands) = bands else {
            gpu.poll()?;
            let memory = free_memory(gpu).await;
            refuse!(
                "{} cells is too large: it needs {} of GPU memory. The largest universe that fits on {} is {} with ages, or {} without",
                setup.size,
                describe_bytes(layout.bytes()),
                gpu.info.name,
                largest_square(limits, memory, true),
                largest_square(limits, memory, false),
            );
        };
        let mut universe = Self {
            gpu: gpu.clone(),
            setup,
            thresholds: setup.chances.thresholds(),
            generation,
            layout,
            bands,
            front: 0,
            spare: Spare::Nothing,
            revision: 0,
            gaps,
            no_data: gpu.storage("no data", 0),
        };
        universe.upload_setup();
        Ok(universe)
    }

    /// A second handle on the same memory, for reading while this one is left alone.
    pub fn reader(&self) -> Universe {
        Universe {
            gpu: self.gpu.clone(),
            thresholds: self.setup.chances.thresholds(),
            layout: self.layout.clone(),
            bands: self.bands.clone(),
            gaps: self.gaps.clone(),
            no_data: self.no_data.clone(),
            ..*self
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Differs whenever anything about any universe does, so that results can be cached.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes the rule, topology, chances or seed.
    pub fn set_laws(&mut self, setup: Setup) -> Result<()> {
        let setup = setup.checked()?;
        if !setup.same_storage(&self.setup) {
            refuse!("a change of size or of ages needs a new universe");
        }
        self.setup = setup;
        self.thresholds = setup.chances.thresholds();
        self.upload_setup();
        Ok(())
    }

    /// The bind group of each band for the current generation, with that generation's stamp;
    /// and, if asked for and still held, the same for the generation before.
    pub fn exposures(&self, with_previous: bool) -> Vec<(Vec<&wgpu::BindGroup>, u32)> {
        let groups = |side: usize| self.bands.iter().map(|band| &band.groups[side]).collect();
        let mut exposures = vec![(groups(self.front), self.now())];
        if with_previous && self.spare == Spare::PreviousGeneration {
            exposures.push((groups(1 - self.front), self.now().wrapping_sub(1) & 0xffff));
        }
        exposures
    }

    /// The generation as stamps record it.
    pub(super) fn now(&self) -> u32 {
        (self.generation & 0xffff) as u32
    }

    pub(super) fn batch(&self) -> Batch {
        Batch::new(&self.gpu, &self.no_data)
    }

    pub(super) fn changed(&mut self, spare: Spare) {
        static REVISIONS: AtomicU64 = AtomicU64::new(1);
        self.revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
        self.spare = spare;
    }

    fn upload_setup(&mut self) {
        for (index, band) in self.bands.iter().enumerate() {
            let uniform = BandUniform::new(&self.layout, index, self.setup.topology);
            self.gpu.queue.write_buffer(&band.uniform, 0, bytemuck::bytes_of(&uniform));
        }
        self.gpu.queue.write_buffer(&self.gaps, 0, bytemuck::cast_slice(&self.thresholds.gaps));
        self.changed(Spare::Nothing);
    }
}
