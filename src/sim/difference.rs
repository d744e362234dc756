//! Counts the cells in which two universes differ, and makes a universe of just those cells to look at.

use super::region::rows_within;
use super::totals::counter;
use super::universe::Spare;
use super::{Skipping, Universe};
use crate::gpu::jobs::{DifferenceJob, Region};
use crate::gpu::{Buffer, Gpu, Readback, kernels};
use crate::life::random::RUN;
use crate::life::{Rect, Result, Setup, Zone, refuse};

/// The buffer holds this many bits at once, which is 32 MiB.
const STRIP_BITS: u64 = 1 << 28;
/// Counterpart of the start of `Comparison` in `shaders/difference.wgsl`.
const COUNT_BYTES: u64 = 16;
/// The box round two arenas may be this many times as large as they are together.
const MOST_SPREAD: u64 = 8;

/// Compares universes that have the same positions. Two cells differ if their states do, whatever their ages.
#[derive(Default)]
pub struct Comparer {
    buffer: Option<Buffer>,
}

/// Gives the setup of a picture that takes in both arenas.
pub fn setup_of_difference([a, b]: [&Universe; 2]) -> Result<Setup> {
    let zone = a.setup.arena().union(b.setup.arena());
    if zone.size().cells() > MOST_SPREAD * (a.setup.size.cells() + b.setup.size.cells()) {
        refuse!(TooLarge, "the twins have drifted too far apart to be compared");
    }
    let (origin, topology) = (zone.corner(), a.setup.topology);
    Ok(Setup { origin, topology, ages: false, ..Setup::classic(zone.size()) })
}

pub async fn new_picture(gpu: &Gpu, setup: Setup) -> Result<Universe> {
    let mut picture = Universe::new(gpu, setup, 0).await?;
    picture.set_skipping(Skipping::Never);
    Ok(picture)
}

/// Says whether comparing would not have to wait for a compiler. If it would, the compiler starts.
pub fn is_ready_to_compare(twins: [&Universe; 2]) -> bool {
    let can_toggle = twins.map(|twin| twin.has_compiled([kernels::TOGGLE_CELLS.variant]));
    twins[0].gpu.has_compiled(&[kernels::GATHER_DIFFERENCE.variant]) && can_toggle == [true; 2]
}

impl Comparer {
    fn buffer_of(&mut self, gpu: &Gpu, bytes: u64) -> Buffer {
        self.buffer.take_if(|buffer| buffer.size() < bytes);
        let buffer = self.buffer.get_or_insert_with(|| gpu.storage("comparison", bytes));
        gpu.queue.write_buffer(buffer, 0, &[0; COUNT_BYTES as usize]);
        buffer.clone()
    }

    /// Any `picture` must have the [setup of the difference](setup_of_difference), and is given the cells that are counted.
    pub fn compare(
        &mut self,
        twins: [&Universe; 2],
        picture: Option<&mut Universe>,
    ) -> Result<Readback<u64>> {
        let whole = setup_of_difference(twins)?;
        let (gpu, planes) = (&twins[0].gpu, twins[0].layout().planes.max(twins[1].layout().planes));
        let columns = whole.size.width.div_ceil(RUN);
        let rows =
            rows_within(STRIP_BITS / u64::from(planes), whole.size.width).min(whole.size.height);
        let texels = u64::from(columns) * u64::from(rows * planes);
        let buffer = self.buffer_of(gpu, COUNT_BYTES + texels * u64::from(RUN / 8));
        let job = DifferenceJob {
            columns,
            planes,
            has_picture: picture.is_some().into(),
            ..DifferenceJob::default()
        };
        for strip in whole.size.rect().cut_every(rows) {
            twins.iter().for_each(|twin| twin.toggle_cells(&buffer, whole.zone_of(strip), job));
            gather(twins[0], picture.as_deref(), &buffer, strip, job);
        }
        if let Some(picture) = picture {
            picture.generation = twins[0].generation;
            picture.changed(Spare::Nothing);
        }
        Ok(twins[0].batch_over(&buffer).read(2, |words| counter(words, 0)))
    }
}

/// With no picture, the kernel touches no band, but some band has to be bound.
fn gather(
    any: &Universe,
    picture: Option<&Universe>,
    buffer: &Buffer,
    strip: Rect,
    job: DifferenceJob,
) {
    let job = DifferenceJob { corner: [0, strip.y as i32], ..job };
    let kernel = &kernels::GATHER_DIFFERENCE;
    let mut batch = picture.unwrap_or(any).batch_over(buffer).with_planes(1);
    match picture {
        // The group that reads the spare texture writes the one that is shown.
        Some(picture) => {
            picture.dispatch_over(&mut batch, kernel, strip, 1 - picture.front, |region| {
                (DifferenceJob { region, ..job }, region.scans())
            })
        }
        None => {
            let region = Region {
                right: strip.right(),
                top: strip.y,
                bottom: strip.bottom(),
                ..Region::default()
            };
            batch.dispatch(
                kernel,
                any.any_band(),
                DifferenceJob { region, ..job },
                region.scans(),
                strip.size().cells(),
            );
        }
    }
    batch.submit();
}

impl Universe {
    fn toggle_cells(&self, buffer: &Buffer, strip: Zone, job: DifferenceJob) {
        let (left, top) = strip.moved((-self.setup.origin.0, -self.setup.origin.1)).corner();
        let job = DifferenceJob { corner: [(left / i64::from(RUN)) as i32, top as i32], ..job };
        let mut batch = self.batch_over(buffer);
        self.dispatch_over(
            &mut batch,
            &kernels::TOGGLE_CELLS,
            self.setup.rect_of(strip),
            self.front,
            |region| (DifferenceJob { region, ..job }, region.scans()),
        );
        batch.submit();
    }
}
