//! Many universes of one size, rule and topology, each with its own chances and seed. They are the
//! layers of one universe's textures, so one dispatch steps them all, with the same code as any other.

use web_time::Instant;

use super::layout::{GHOST, Layout, Limits};
use super::pacing::{PassCost, StepCost, Workload};
use super::{Allowance, Skipping, Universe};
use crate::gpu::jobs::{ChanceTable, EnsembleJob, LedgerEntry, Region};
use crate::gpu::{Batch, Gpu, Kernel, KernelShape, Readback, Stopwatch, Texture, kernels};
use crate::life::moments::Headcount;
use crate::life::random::{Key, RUN};
use crate::life::{Chances, Result, Setup, Size};

/// Beyond these, more members at once are no faster, and it is longer until any has finished.
const SOFTWARE_CELLS: u64 = 1 << 22;
const HARDWARE_CELLS: u64 = 1 << 28;
/// Bounds the ledger, and the time spent recording a submission.
const MOST_GENERATIONS: u32 = 256;

/// Universes that step together.
pub struct Ensemble {
    /// Its own chances are the greatest of any member's, which is what the kernel is compiled for.
    stack: Universe,
    /// Each seed once, and each member's place among them.
    seeds: (Vec<u64>, Vec<usize>),
}

fn place(texture: &Texture, [x, y, z]: [u32; 3]) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() }
}

impl Ensemble {
    /// How many members like `setup` to run at once. Fails if even one is too large for a layer.
    pub fn capacity(gpu: &Gpu, setup: &Setup) -> Result<usize> {
        let limits = Limits::of(&gpu.device.limits());
        let bytes =
            Layout::new(setup, limits)?.stacked(1)?.bytes() + size_of::<ChanceTable>() as u64;
        let cells = if gpu.is_software() { SOFTWARE_CELLS } else { HARDWARE_CELLS };
        let fitting = gpu.free_memory(limits.texture_bytes).min(limits.texture_bytes) / bytes;
        Ok(fitting.min(cells / setup.size.cells()).clamp(1, limits.texture_layers.into()) as usize)
    }

    /// Of empty members. There is at least one, and they differ only in their chances and seeds.
    pub async fn new(gpu: &Gpu, members: &[Setup], generation: u64) -> Result<Self> {
        let greatest = |chance: fn(&Setup) -> f64| members.iter().map(chance).fold(0.0, f64::max);
        let [death, birth] =
            [greatest(|setup| setup.chances.death), greatest(|setup| setup.chances.birth)];
        let setup = Setup { chances: Chances { death, birth, ..members[0].chances }, ..members[0] }
            .checked()?;
        let limits = Limits::of(&gpu.device.limits());
        let layout = Layout::new(&setup, limits)?.stacked(members.len() as u32)?;
        let mut stack = Universe::with_layout(gpu, setup, generation, layout, limits).await?;
        stack.set_skipping(Skipping::Never);

        let chance_tables: Vec<ChanceTable> =
            members.iter().map(|member| ChanceTable::of(member.chances)).collect();
        gpu.queue.write_buffer(
            &stack.storage.shared.chance_tables,
            0,
            bytemuck::cast_slice(&chance_tables),
        );
        let mut seeds: Vec<u64> = members.iter().map(|member| member.seed).collect();
        seeds.sort_unstable();
        seeds.dedup();
        let places = members
            .iter()
            .map(|member| seeds.partition_point(|&seed| seed < member.seed))
            .collect();
        Ok(Self { stack, seeds: (seeds, places) })
    }

    pub fn generation(&self) -> u64 {
        self.stack.generation
    }

    fn members(&self) -> u32 {
        self.stack.layout().members
    }

    /// `from` and `to` are each a universe of this size and a layer of it.
    fn copy_layer(&self, from: (&Universe, usize), to: (&Universe, usize)) {
        let textures = |universe: &Universe| {
            let band = &universe.storage.bands[0];
            [band.cells[universe.front].clone(), band.stamps.clone()]
                .into_iter()
                .take(1 + usize::from(universe.setup.ages))
        };
        let mut encoder = self.stack.gpu.encoder("member");
        for (source, target) in textures(from.0).zip(textures(to.0)) {
            let extent = wgpu::Extent3d { depth_or_array_layers: 1, ..source.size() };
            encoder.copy_texture_to_texture(
                place(&source, [0, 0, from.1 as u32]),
                place(&target, [0, 0, to.1 as u32]),
                extent,
            );
        }
        self.stack.gpu.queue.submit([encoder.finish()]);
    }

    /// Makes a member a copy of `source`, which has its size, its generation, and ages if it does.
    /// All the members then have its climate.
    pub fn set_member(&mut self, index: usize, source: &Universe) {
        self.stack.bind_climate(source.climate_map().cloned());
        self.copy_layer((source, 0), (&self.stack, index));
    }

    /// A copy of one member.
    #[cfg(test)]
    pub async fn member(&self, index: usize, setup: Setup) -> Result<Universe> {
        let mut universe = Universe::new(&self.stack.gpu, setup, self.generation()).await?;
        universe.set_skipping(Skipping::Never);
        self.copy_layer((&self.stack, index), (&universe, 0));
        Ok(universe)
    }

    /// Lets generations pass without stepping them, which is what stepping would do to still lifes.
    #[cfg(test)]
    pub fn leap(&mut self, generations: u64) {
        self.stack.generation += generations;
    }

    fn step_kernel(&self) -> Kernel<EnsembleJob> {
        self.stack.with_model(kernels::STEP_MEMBERS).with(&[("SINGLE_ROWS", 0)])
    }

    /// Whether stepping can start without waiting for a compiler. If not, the compiler starts.
    pub fn is_ready(&self) -> bool {
        self.stack.has_compiled([
            kernels::GATHER_RIM.variant,
            self.step_kernel().variant,
            kernels::SUM_MEMBERS_AGES.variant,
            kernels::SWEEP_MEMBERS.variant,
            kernels::FILL_MEMBERS_ENDS.variant,
            kernels::FILL_MEMBERS_EDGES.variant,
        ])
    }

    /// Gives as many of `generations` as fit in the allowance, and what they cost.
    fn next_stride(&self, generations: u64, allowance: Allowance) -> (u32, StepCost) {
        let setup = &self.stack.setup;
        let cells = setup.size.cells() * u64::from(self.members());
        let pass_cost = PassCost::new(Workload::of(setup, false, false), cells, 1);
        let fitting = self.stack.stepper.pacer().passes(pass_cost, allowance.seconds) as u32;
        let stride = generations.min(fitting.clamp(1, MOST_GENERATIONS).into()) as u32;
        let mut cost = StepCost::default();
        cost.add(pass_cost, stride.into());
        (stride, cost)
    }

    /// Steps as many of `generations` as one submission should take, and waits for their headcounts.
    pub async fn advance(&mut self, generations: u64, with_ages: bool) -> Result<Vec<Headcount>> {
        let (stride, cost) = self.next_stride(generations, Allowance::awaited(&self.stack.gpu));
        let latency = self.stack.gpu.latency().await?;
        let started = Instant::now();
        let headcounts = self.step(stride, with_ages);
        self.stack.stepper.wait(headcounts, cost, started, latency).await
    }

    /// Steps as many of `generations` as the GPU has room for in this frame, which may be none.
    /// `seconds` have passed since the last frame.
    pub fn step_in_frame(
        &mut self,
        generations: u64,
        allowance: Allowance,
        seconds: f64,
    ) -> Result<Option<Readback<Vec<Headcount>>>> {
        let has_room = self.stack.stepper.begin_frame(&self.stack.gpu, allowance, seconds)?;
        if generations == 0 || !has_room || !self.is_ready() {
            return Ok(None);
        }
        let (stride, cost) = self.next_stride(generations, allowance);
        let stopwatch = Stopwatch::start(&self.stack.gpu);
        let headcounts = self.step(stride, true);
        self.stack.stepper.end_frame(stopwatch, cost, allowance);
        Ok(Some(headcounts))
    }

    /// Submits it all at once. Gives each generation's headcount of each member, with ages if they are both
    /// asked for and kept.
    pub fn step(&mut self, generations: u32, with_ages: bool) -> Readback<Vec<Headcount>> {
        let ledger = self.ledger(generations);
        let buffer = self.stack.gpu.storage("ledger", size_of_val(ledger.as_slice()) as u64);
        self.stack.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(&ledger));
        let mut batch = self.stack.batch_over(&buffer);
        for first_entry in (0..generations).map(|done| done * self.members()).collect::<Vec<_>>() {
            self.stack.fill_members_borders(&mut batch);
            self.dispatch(&mut batch, &self.step_kernel(), first_entry);
            (self.stack.front, self.stack.generation) =
                (1 - self.stack.front, self.stack.generation + 1);
            self.sweep_when_due(&mut batch);
            if with_ages && self.stack.setup.ages {
                self.dispatch(&mut batch, &kernels::SUM_MEMBERS_AGES, first_entry);
            }
        }
        batch.read(size_of_val(ledger.as_slice()) / 4, |words| {
            let headcount = |entry: &LedgerEntry| Headcount {
                population: entry.population.into(),
                has_dying_cells: entry.has_dying_cells != 0,
                total_age: u64::from(entry.ages_high) << 32 | u64::from(entry.ages_low),
            };
            bytemuck::cast_slice(words).iter().map(headcount).collect()
        })
    }

    fn ledger(&self, generations: u32) -> Vec<LedgerEntry> {
        let (seeds, places) = &self.seeds;
        let entries = |generation: u64| {
            let keys: Vec<Key> =
                seeds.iter().map(|&seed| Key::for_step(seed, generation)).collect();
            places
                .iter()
                .map(move |&place| LedgerEntry { key: keys[place].0, ..LedgerEntry::default() })
        };
        (self.generation()..self.generation() + u64::from(generations)).flat_map(entries).collect()
    }

    fn dispatch(&self, batch: &mut Batch, kernel: &Kernel<EnsembleJob>, first_entry: u32) {
        /// Keeps a dispatch under 65,535 workgroups a side.
        const MOST_STRIPS: u32 = 1 << 18;
        let (stack, Layout { columns, size, .. }) = (&self.stack, self.stack.layout());
        let least_rows = if stack.gpu.shape == KernelShape::Software {
            size.height.div_ceil(8).min(64)
        } else {
            1
        };
        let strip_rows = least_rows.max((columns * size.height).div_ceil(MOST_STRIPS));
        let job =
            EnsembleJob { members: self.members(), strip_rows, first_entry, now: stack.now() };
        let invocations = [columns * size.height.div_ceil(strip_rows), self.members()];
        batch.dispatch(kernel, &stack.storage.bands[0].groups[stack.front], job, invocations, 0);
    }

    fn sweep_when_due(&self, batch: &mut Batch) {
        let (stack, Size { width, height }) = (&self.stack, self.stack.setup.size);
        if stack.is_due_a_sweep(1) {
            let (region, group) = (
                Region { right: width, now: stack.now(), ..Region::default() },
                &stack.storage.bands[0].groups[stack.front],
            );
            let cells = stack.setup.size.cells() * u64::from(self.members());
            batch.dispatch(&kernels::SWEEP_MEMBERS, group, region, [height, self.members()], cells);
        }
    }

    /// Lays the members' cells out in `mosaic`, in rows from its bottom left, to be looked at.
    /// Their width must be a whole number of texels, and it must have their states, and not skip.
    pub fn show_in(&self, mosaic: &mut Universe) {
        let Size { width, height } = self.stack.setup.size;
        let (source, target) = (
            &self.stack.storage.bands[0].cells[self.stack.front],
            &mosaic.storage.bands[0].cells[mosaic.front],
        );
        let (across, mut encoder) =
            (mosaic.setup.size.width / width, self.stack.gpu.encoder("mosaic"));
        for member in 0..self.members() {
            let (x, y) = (
                member % across * width,
                mosaic.setup.size.height - (member / across + 1) * height,
            );
            let extent = wgpu::Extent3d { width: width / RUN, height, depth_or_array_layers: 1 };
            for plane in 0..self.stack.layout().planes {
                let left = |layout: &Layout| plane * (layout.columns + 2) + 1;
                encoder.copy_texture_to_texture(
                    place(source, [left(self.stack.layout()), GHOST, member]),
                    place(target, [left(mosaic.layout()) + x / RUN, GHOST + y, 0]),
                    extent,
                );
            }
        }
        self.stack.gpu.queue.submit([encoder.finish()]);
        mosaic.generation = self.generation();
        mosaic.changed(super::universe::Spare::Nothing);
    }
}
