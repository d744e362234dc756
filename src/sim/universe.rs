//! A universe's identity and laws. Stepping, editing and counting each have their own file.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::climate::BoundClimate;
use super::layout::{Layout, Limits};
use super::pacing::StepCost;
use super::passes::Logic;
use super::step::PartialPass;
use super::stepper::Stepper;
use super::storage::Storage;
use crate::gpu::jobs::{ChanceTable, Draws};
use crate::gpu::{Batch, Buffer, Gpu, Variant, kernels};
use crate::life::arena::Reach;
use crate::life::{Engine, Result, Setup, Size, refuse};

/// What the spare cell texture holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spare {
    Nothing,
    PreviousGeneration,
    Partial(PartialPass),
}

/// A universe whose cells lie in textures on the GPU.
pub struct Universe {
    pub(super) gpu: Gpu,
    pub(super) storage: Arc<Storage>,
    pub(super) setup: Setup,
    pub(super) climate: Option<BoundClimate>,
    /// What is the same in the draws of every generation.
    pub(super) odds: Draws,
    pub(super) logic: Logic,
    pub(super) generation: u64,
    /// This is kept only in an unbounded universe.
    pub(super) reach: Reach,
    /// Which cell texture holds the current generation.
    pub(super) front: usize,
    pub(super) spare: Spare,
    /// Without tiles, every pass takes one generation.
    pub(super) uses_tiles: bool,
    /// Its kernels suit a universe of this size, which is its own except in a check.
    pub(super) tuned_for: Size,
    /// This paces whoever awaits the generations. A window brings a stepper of its own.
    pub(super) stepper: Stepper,
    /// What has been stepped since it was last taken.
    pub(super) cost: StepCost,
    revision: u64,
    edition: u64,
}

/// A handle through which a task reads a universe's cells. The universe must stay as it is meanwhile.
pub struct Reader(Universe);

impl std::ops::Deref for Reader {
    type Target = Universe;

    fn deref(&self) -> &Universe {
        &self.0
    }
}

/// One generation, as the picture's kernels read it.
pub struct BoundGeneration<'a> {
    /// Each band's bind group, and its rows of the universe.
    pub bands: Vec<(&'a wgpu::BindGroup, Range<u32>)>,
    /// The generation as stamps record it.
    pub now: u32,
}

fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(1);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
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
        let setup = setup.checked()?;
        Self::with_layout(gpu, setup, generation, Layout::new(&setup, limits)?, limits).await
    }

    pub(super) async fn with_layout(
        gpu: &Gpu,
        setup: Setup,
        generation: u64,
        layout: Layout,
        limits: Limits,
    ) -> Result<Self> {
        gpu.check()?;
        // A window compiles these for two states as it starts, and must not stall for any other number.
        if layout.planes > 1 {
            gpu.compiled(kernels::common().map(|variant| variant.for_planes(layout.planes)))
                .await?;
        }
        let storage = Storage::new(gpu, layout, setup.rule, limits).await?;
        let mut universe = Self {
            gpu: gpu.clone(),
            storage: Arc::new(storage),
            setup,
            climate: None,
            odds: Draws::default(),
            logic: Logic::of(&setup.rule),
            generation,
            reach: Reach::default(),
            front: 0,
            spare: Spare::Nothing,
            uses_tiles: true,
            tuned_for: setup.size,
            stepper: Stepper::default(),
            cost: StepCost::default(),
            revision: 0,
            edition: next_revision(),
        };
        universe.set_laws(setup)?;
        Ok(universe)
    }

    pub fn reader(&self) -> Reader {
        Reader(self.alias())
    }

    /// Makes a second handle on the same textures.
    pub(super) fn alias(&self) -> Universe {
        let stepper = Stepper::default();
        Universe {
            gpu: self.gpu.clone(),
            storage: self.storage.clone(),
            climate: self.climate.clone(),
            stepper,
            ..*self
        }
    }

    /// Goes on from where `other` has got to, be it an alias or a universe that takes this one's place.
    pub fn take_over(&mut self, other: Universe) {
        *self = Universe { stepper: std::mem::take(&mut self.stepper), cost: self.cost, ..other };
        self.note_edit();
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
        &self.storage.layout
    }

    /// Differs whenever anything about any universe does, so that results can be cached.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Differs whenever cells have changed other than by stepping, so that an afterglow can start again.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// Changes the rule, topology, chances or seed. The arena stays where it is, and the climate follows.
    pub fn set_laws(&mut self, setup: Setup) -> Result<()> {
        self.adopt_setup(setup.checked()?.in_arena_of(&self.setup))?;
        self.set_climate(&self.climate())
    }

    /// Gives an unbounded universe the edges of its arena, whose top left becomes (0, 0).
    pub fn bound(&mut self) -> Result<()> {
        self.setup = self.setup.bounded();
        self.adopt_setup(self.setup)
    }

    pub(super) fn adopt_setup(&mut self, setup: Setup) -> Result<()> {
        if !setup.same_storage(&self.setup) {
            refuse!(
                Usage,
                "a change of size, of ages or of the number of states needs a new universe"
            );
        }
        if setup.rule != self.setup.rule {
            self.logic = Logic::of(&setup.rule);
        }
        (self.setup, self.odds) = (setup, ChanceTable::of(setup.chances).draws);
        self.storage.upload_laws(&self.gpu, &setup, self.wraps());
        self.note_new_laws();
        self.changed(Spare::Nothing);
        Ok(())
    }

    /// Ages are counted from the generation, so every live cell must be replaced next.
    pub fn restart_count(&mut self) {
        self.reach = Reach { zone: self.reach(), generation: 0 };
        self.generation = 0;
        self.note_edit();
    }

    pub fn note_edit(&mut self) {
        self.changed(Spare::Nothing);
        self.edition = self.revision;
    }

    /// The current generation and, if it is asked for and still held, the one before.
    pub fn bound_generations(&self, with_previous: bool) -> Vec<BoundGeneration<'_>> {
        let bound = |side: usize, now: u32| BoundGeneration {
            bands: self
                .storage
                .bands
                .iter()
                .map(|band| (&band.groups[side], band.top..band.top + band.rows))
                .collect(),
            now,
        };
        let mut generations = vec![bound(self.front, self.now())];
        if with_previous && self.spare == Spare::PreviousGeneration {
            generations.push(bound(1 - self.front, self.now().wrapping_sub(1) & 0xffff));
        }
        generations
    }

    /// For a kernel that needs only the size and the topology.
    pub fn any_band(&self) -> &wgpu::BindGroup {
        &self.storage.bands[0].groups[0]
    }

    /// The generation as stamps record it.
    pub(super) fn now(&self) -> u32 {
        (self.generation & 0xffff) as u32
    }

    /// Whether these kernels, as its cells need them, would hold nobody up. Any that are missing are begun.
    pub fn has_compiled(&self, variants: impl IntoIterator<Item = Variant>) -> bool {
        let for_planes = |variant: Variant| variant.for_planes(self.layout().planes);
        self.gpu.has_compiled(&Vec::from_iter(variants.into_iter().map(for_planes)))
    }

    /// A batch of kernels that read its cells, with `data` as their storage buffer.
    pub fn batch_over(&self, data: &Buffer) -> Batch {
        let batch = Batch::new(&self.gpu, data).with_planes(self.layout().planes);
        let batch = batch.with_climate(self.climate.as_ref().map(|climate| &climate.buffer));
        batch.with_schedule(&self.storage.shared.schedule)
    }

    pub(super) fn batch(&self) -> Batch {
        self.batch_over(&self.storage.no_data)
    }

    /// A batch whose kernels fill `bytes` of zeros.
    pub(super) fn batch_filling(&self, label: &str, bytes: u64) -> Batch {
        self.batch_over(&self.gpu.storage(label, bytes))
    }

    pub(super) fn changed(&mut self, spare: Spare) {
        self.revision = next_revision();
        self.spare = spare;
    }
}
