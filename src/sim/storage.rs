//! The textures and buffers of one universe, band by band.

use std::sync::Mutex;

use wgpu::{BindingResource, TextureFormat, TextureUsages};

use super::activity::Activity;
use super::layout::{BandLayout, Layout, Limits, largest_square};
use crate::gpu::memory::{Reservation, describe_bytes};
use crate::gpu::{Batch, Buffer, Gpu, Texture, bind, jobs, kernels};
use crate::life::chances::Thresholds;
use crate::life::random::RUN;
use crate::life::{Axis, Chances, Error, Result, Rule, Setup, Topology, error};

pub struct Storage {
    pub layout: Layout,
    pub limits: Limits,
    pub bands: Vec<Band>,
    /// Bound for kernels that take no data.
    pub no_data: Buffer,
    pub shared: Shared,
    pub activity: Mutex<Activity>,
    _reservation: Reservation,
}

/// What the bands have in common.
pub struct Shared {
    rim: Buffer,
    /// Each member's chances.
    pub chance_tables: Buffer,
    /// Which sectors are awake.
    pub activity: Buffer,
    /// The sizes of the dispatches that step them.
    pub schedule: Buffer,
    /// Bound in place of a cell texture, since none may be both read and written.
    placeholder: Texture,
}

impl Shared {
    fn new(gpu: &Gpu, layout: &Layout) -> Self {
        Self {
            rim: gpu.storage("rim", layout.rim_bytes()),
            chance_tables: gpu.storage(
                "chance_tables",
                u64::from(layout.members) * size_of::<jobs::ChanceTable>() as u64,
            ),
            activity: gpu.storage("activity", layout.activity_bytes()),
            schedule: gpu.buffer(
                "schedule",
                48,
                wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT,
            ),
            placeholder: cell_texture(gpu, [1; 3]),
        }
    }
}

impl Storage {
    pub async fn new(gpu: &Gpu, layout: Layout, rule: Rule, limits: Limits) -> Result<Self> {
        let reservation = gpu.reserve(layout.bytes());
        let Some(_reservation) =
            reservation.filter(|_| layout.largest_buffer_bytes() <= limits.buffer_bytes)
        else {
            return Err(too_large(gpu, &layout, rule, limits));
        };
        let (storage, is_granted) = gpu.try_allocate(|| {
            let shared = Shared::new(gpu, &layout);
            let bands = layout.bands.iter().map(|&band| Band::new(gpu, band, &shared)).collect();
            let (no_data, activity) = (gpu.storage("no data", 0), Mutex::default());
            Self { layout, limits, bands, no_data, shared, activity, _reservation }
        });
        if !is_granted.await {
            let needed = describe_bytes(storage.layout.bytes());
            gpu.check()?;
            return Err(error!(
                OutOfMemory,
                "{} has no room for another {needed} just now", gpu.info.name
            ));
        }
        storage.zero(gpu).await?;
        Ok(storage)
    }

    /// wgpu zeroes a texture in the first submission that uses it, so each band gets one to itself.
    async fn zero(&self, gpu: &Gpu) -> Result<()> {
        for (index, band) in self.bands.iter().enumerate() {
            if index > 0 {
                gpu.finished().await?;
            }
            let mut batch = Batch::new(gpu, &self.no_data);
            batch.dispatch(
                &kernels::COPY_BACK,
                &band.groups[0],
                jobs::Region::default(),
                [1, 1],
                0,
            );
            batch.submit();
        }
        Ok(())
    }

    pub fn upload_laws(&self, gpu: &Gpu, setup: &Setup, wraps: bool) {
        for (index, band) in self.bands.iter().enumerate() {
            let description = describe(&self.layout, index, setup, wraps);
            gpu.queue.write_buffer(&band.uniform, 0, bytemuck::bytes_of(&description));
        }
        gpu.queue.write_buffer(
            &self.shared.chance_tables,
            0,
            bytemuck::bytes_of(&jobs::ChanceTable::of(setup.chances)),
        );
    }
}

impl jobs::ChanceTable {
    pub fn of(chances: Chances) -> Self {
        let Thresholds { screened, strike, gaps } = chances.thresholds();
        let draws = jobs::Draws {
            strike: bytemuck::cast(strike),
            screened: screened.into(),
            onset: chances.onset.into(),
            ramp: (chances.full - chances.onset).into(),
            birth: chances.birth as f32,
            ..Default::default()
        };
        Self { draws, gaps }
    }
}

fn too_large(gpu: &Gpu, layout: &Layout, rule: Rule, limits: Limits) -> Error {
    let [with_ages, without] =
        [true, false].map(|ages| largest_square(limits, gpu.free_memory(u64::MAX), rule, ages));
    let beside = if gpu.memory.used() > 0 { ", beside what is open," } else { "" };
    error!(
        OutOfMemory,
        "{} cells is too large: it needs {} of GPU memory. The largest universe that fits on \
         {}{beside} is {with_ages} with ages, or {without} without",
        layout.size,
        describe_bytes(layout.bytes()),
        gpu.info.name,
    )
}

fn describe(
    layout: &Layout,
    index: usize,
    &Setup { topology, rule, origin, .. }: &Setup,
    wraps: bool,
) -> jobs::Band {
    let band = layout.bands[index];
    jobs::Band {
        size: [layout.size.width, layout.size.height],
        shift: topology.shift().into(),
        topology: match topology.of_the_arena() {
            Topology::Plane => 0,
            Topology::Torus { .. } | Topology::Unbounded | Topology::Tube { .. } => 1,
            Topology::Klein { mirrored: Axis::X, .. } => 2,
            Topology::Klein { mirrored: Axis::Y, .. } => 3,
            Topology::CrossSurface => 4,
            Topology::Sphere => 5,
        },
        columns: layout.columns,
        top: band.top,
        rows: band.rows,
        index: index as u32,
        count: layout.bands.len() as u32,
        layer_shift: band.layer_shift,
        panel_columns: layout.panel_columns,
        states: rule.states.into(),
        wraps: wraps.into(),
        origin: [origin.0.div_euclid(RUN.into()) as u32, origin.1 as u32],
    }
}

pub struct Band {
    pub top: u32,
    pub rows: u32,
    uniform: Buffer,
    pub cells: [Texture; 2],
    pub stamps: Texture,
    /// Group n reads cell texture n and writes the other.
    pub groups: [wgpu::BindGroup; 2],
    /// Reads both.
    pub comparing_group: wgpu::BindGroup,
}

impl Band {
    fn new(gpu: &Gpu, layout: BandLayout, shared: &Shared) -> Self {
        let cells = [(); 2].map(|()| cell_texture(gpu, layout.cell_extent));
        let stamps = gpu.texture(
            "band stamps",
            layout.stamp_extent,
            TextureFormat::R32Uint,
            TextureUsages::STORAGE_BINDING,
        );
        let uniform = gpu.uniform("band", size_of::<jobs::Band>());
        let group = |read: &Texture, written: &Texture, also_read: &Texture| {
            let [read, written, stamps, also_read] =
                [read, written, &stamps, also_read].map(|texture| array_view(texture));
            let resources = [
                uniform.as_entire_binding(),
                BindingResource::TextureView(&read),
                BindingResource::TextureView(&written),
                BindingResource::TextureView(&stamps),
                shared.rim.as_entire_binding(),
                shared.chance_tables.as_entire_binding(),
                shared.activity.as_entire_binding(),
                BindingResource::TextureView(&also_read),
            ];
            bind(&gpu.device, "band", &gpu.layouts.band, resources)
        };
        let groups = [0, 1].map(|read| group(&cells[read], &cells[1 - read], &shared.placeholder));
        let comparing_group = group(&cells[0], &shared.placeholder, &cells[1]);
        Self { top: layout.top, rows: layout.rows, uniform, cells, stamps, groups, comparing_group }
    }
}

fn cell_texture(gpu: &Gpu, extent: [u32; 3]) -> Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING;
    gpu.texture("band cells", extent, TextureFormat::Rgba32Uint, usage)
}

pub fn array_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2Array),
        ..Default::default()
    })
}
