//! Times one case.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;

use super::cases::{Case, Cells, Scale};
use crate::experiment::group::{GroupFactory, usual_settle};
use crate::experiment::member::Member;
use crate::gpu::Gpu;
use crate::life::random::Key;
use crate::life::soup::{DEFAULT_DENSITY, percent_of};
use crate::life::{
    Climate, ClimateMap, Edit, Engine, Lattice, Patch, Record, Recording, Rect, Result, Setup,
    Size, Soup, Work, error,
};
use crate::render::{OFFSCREEN_FORMAT, Picture};
use crate::scene::library;
use crate::sim::difference::{Comparer, new_picture, setup_of_difference};
use crate::sim::yardstick::Yardstick;
use crate::sim::{Skipping, Universe};
use crate::view::{Look, Style, Viewport, Zoom};

const BATCHES: usize = 5;
/// Whole runs take longer than batches, so there are fewer of them.
const RUNS: usize = 3;
/// An aging case is timed from this generation, in batches a tenth as long.
const AGING_START: u64 = 1000;
/// Ash is made on a torus of this side, in this many generations, and then repeated.
const ASH_SIDE: u32 = 1024;
const SETTLING_GENERATIONS: u64 = 16_384;

/// A sweep has the square of this many members, each with its own seed.
const SWEEP_SIDE: u32 = 16;

#[derive(Serialize)]
pub struct Row {
    pub name: &'static str,
    pub width: u32,
    pub height: u32,
    /// For one generation, or one frame.
    pub milliseconds: f64,
    /// Counting the cells that were skipped.
    pub cell_updates_per_second: Option<f64>,
    pub bits_per_cell: Option<f64>,
}

impl Scale {
    /// The median seconds per unit of work. `run` does a number of units and waits for them.
    async fn time(&self, mut run: impl AsyncFnMut(u64) -> Result<()>) -> Result<f64> {
        let mut units = 4;
        run(units).await?;
        while timed(run(units)).await? < self.batch_seconds / 1.5 {
            units *= 2;
        }
        median_seconds_each(units, run).await
    }

    pub async fn measure(&self, gpu: &Gpu, name: &'static str, case: Case) -> Result<Row> {
        let work = Work::default();
        let (size, seconds, bytes) = match case {
            Case::Classic(setup) => {
                let mut universe = soup(gpu, setup, Skipping::Never).await?;
                let seconds = self
                    .time(async |generations| universe.advance(generations, &work).await)
                    .await?;
                (setup.size, seconds, Some(universe.layout().bytes()))
            }
            Case::Aging(setup) | Case::Continents { setup, .. } => {
                let mut universe = soup(gpu, setup, Skipping::default()).await?;
                if let Case::Continents { is_averaged, .. } = case {
                    give_continents(&mut universe, is_averaged)?;
                }
                universe.advance(AGING_START / self.haste, &work).await?;
                let run = async |generations| universe.advance(generations, &work).await;
                let seconds = median_seconds_each(AGING_START / self.haste / 10, run).await?;
                (setup.size, seconds, Some(universe.layout().bytes()))
            }
            Case::Twins(setup) => (setup.size, self.time_twins(gpu, setup).await?, None),
            Case::Run(setup, cells, generations) => {
                let start = self.start(gpu, setup, cells).await?;
                (
                    setup.size,
                    time_runs(&start, generations / self.haste, None).await?,
                    Some(start.layout().bytes()),
                )
            }
            Case::Counted(setup, recording, generations) => {
                let start = soup(gpu, setup, Skipping::default()).await?;
                let seconds = time_runs(&start, generations / self.haste, Some(recording)).await?;
                (setup.size, seconds, Some(start.layout().bytes()))
            }
            Case::Sweep(setup, generations) => {
                let size = Size::new(setup.size.width * SWEEP_SIDE, setup.size.height * SWEEP_SIDE);
                (size, time_sweeps(gpu, setup, generations / self.haste).await?, None)
            }
            Case::Frame(setup, style) => (
                setup.size,
                self.time_frames(&soup(gpu, setup, Skipping::Never).await?, style).await?,
                None,
            ),
            Case::Yardstick(kind, side) => {
                let yardstick = Yardstick::new(gpu, kind, side).await?;
                let run = async |passes| {
                    yardstick.run(passes);
                    gpu.finished().await
                };
                (Size::new(side, side), self.time(run).await?, None)
            }
        };
        let cells = size.cells() as f64;
        Ok(Row {
            name,
            width: size.width,
            height: size.height,
            milliseconds: seconds * 1e3,
            cell_updates_per_second: (!matches!(case, Case::Frame(..))).then_some(cells / seconds),
            bits_per_cell: bytes.map(|bytes| bytes as f64 * 8.0 / cells),
        })
    }

    /// Gives the seconds that a generation of both takes.
    async fn time_twins(&self, gpu: &Gpu, setup: Setup) -> Result<f64> {
        let (mut a, work) = (soup(gpu, setup, Skipping::default()).await?, Work::default());
        a.advance(AGING_START / self.haste, &work).await?;
        let (mut b, mut comparer) = (a.duplicate().await?, Comparer::default());
        let mut picture = new_picture(gpu, setup_of_difference([&a, &b])?).await?;
        let run = async |generations| {
            a.advance(generations, &work).await?;
            b.advance(generations, &work).await?;
            comparer.compare([&a, &b], Some(&mut picture))?.await.map(drop)
        };
        median_seconds_each(AGING_START / self.haste / 10, run).await
    }

    async fn start(&self, gpu: &Gpu, setup: Setup, cells: Cells) -> Result<Universe> {
        let work = Work::default();
        match cells {
            Cells::Soup => soup(gpu, setup, Skipping::default()).await,
            Cells::Ash => {
                let (small, side) = (Size::new(ASH_SIDE, ASH_SIDE), ASH_SIDE as usize);
                let mut settled =
                    soup(gpu, Setup { size: small, ..setup }, Skipping::default()).await?;
                settled.advance(SETTLING_GENERATIONS / self.haste, &work).await?;
                let (ash, mut universe) =
                    (settled.read(small.rect(), false).await?, Universe::new(gpu, setup, 0).await?);
                for y in (0..setup.size.height).step_by(side) {
                    for x in (0..setup.size.width).step_by(side) {
                        universe
                            .add(&Patch { rect: Rect { x, y, ..ash.rect }, ..ash.clone() })
                            .await?;
                    }
                }
                Ok(universe)
            }
            Cells::Named(name) => {
                let entry = library::find(name)
                    .ok_or_else(|| error!(Invalid, "the library has no {name}"))?;
                let (pattern, at) = (
                    Arc::new(entry.pattern()?),
                    setup.position_of((setup.size.width / 2, setup.size.height / 2)),
                );
                let mut universe = Universe::new(gpu, setup, 0).await?;
                universe.apply(&Edit::Paste { pattern, at }, &work).await?;
                Ok(universe)
            }
        }
    }

    /// Counting, colouring and drawing the whole universe, as the window does.
    async fn time_frames(&self, universe: &Universe, style: Style) -> Result<f64> {
        let canvas = Size::new(1920, 1080);
        let viewport = Viewport::centred(Zoom::Fit, universe.setup().size, canvas, Lattice::Square);
        let view = Look::default().view(viewport, universe.setup(), style);
        let mut picture = Picture::new(universe.gpu(), OFFSCREEN_FORMAT);
        let run = async |frames| {
            for _ in 0..frames {
                // Otherwise the unchanged universe would not be counted again.
                picture.invalidate();
                picture.frame(universe, view, 0.0)?.draw_offscreen(viewport, |_| {})?;
                universe.gpu().finished().await?;
            }
            Ok(())
        };
        self.time(run).await
    }
}

/// The seconds that a generation takes, on average, in a run from a copy of `start`.
async fn time_runs(
    start: &Universe,
    generations: u64,
    recording: Option<Recording>,
) -> Result<f64> {
    let work = Work::default();
    let run = async || {
        let mut universe = Universe::new(start.gpu(), *start.setup(), 0).await?;
        universe.copy_from(start)?;
        universe.warm_up(generations, recording);
        start.gpu().finished().await?;
        let Some(recording) = recording else {
            return timed(universe.advance(generations, &work)).await;
        };
        let go_on = |_: &Record| ControlFlow::Continue(());
        timed(universe.advance_recording(generations, recording, &work, go_on)).await
    };
    Ok(median::<RUNS>(run).await? / generations as f64)
}

/// The seconds that a generation of all the members takes, with their means over the last quarter.
async fn time_sweeps(gpu: &Gpu, setup: Setup, generations: u64) -> Result<f64> {
    let member = |seed: u32| Member {
        setup: Setup { seed: seed.into(), ..setup },
        percent: Some(percent_of(DEFAULT_DENSITY)),
    };
    let (members, work): (Vec<Member>, Work) =
        ((0..SWEEP_SIDE * SWEEP_SIDE).map(member).collect(), Work::default());
    let mut factory = GroupFactory::new(gpu, members[0].plan()?, &work).await?;
    // The first run also compiles, and the median leaves it out.
    let run = async || {
        let mut group = factory.make(&members, &work).await?;
        timed(group.run(generations, usual_settle(generations), &work)).await
    };
    Ok(median::<RUNS>(run).await? / generations as f64)
}

fn give_continents(universe: &mut Universe, is_averaged: bool) -> Result<()> {
    let setup = *universe.setup();
    match ClimateMap::of(&Climate::continents(), &setup, None)?.filter(|_| is_averaged) {
        Some(map) => universe.set_laws(setup.with_chances(map.mean_chances(setup.chances))),
        None => universe.set_climate(&Climate::continents()),
    }
}

pub fn soup_of(setup: &Setup) -> Soup {
    Soup { key: Key::for_edit(setup.seed, 0), density: DEFAULT_DENSITY, landscape: false }
}

async fn soup(gpu: &Gpu, setup: Setup, skipping: Skipping) -> Result<Universe> {
    let mut universe = Universe::new(gpu, setup, 0).await?;
    universe.set_skipping(skipping);
    universe.apply(&Edit::fill(setup.size.rect(), soup_of(&setup)), &Work::default()).await?;
    Ok(universe)
}

async fn timed(work: impl Future<Output = Result<()>>) -> Result<f64> {
    let started = Instant::now();
    work.await.map(|()| started.elapsed().as_secs_f64())
}

async fn median<const N: usize>(mut measure: impl AsyncFnMut() -> Result<f64>) -> Result<f64> {
    let mut samples = [0.0; N];
    for sample in &mut samples {
        *sample = measure().await?;
    }
    samples.sort_by(f64::total_cmp);
    Ok(samples[N / 2])
}

async fn median_seconds_each(
    units: u64,
    mut run: impl AsyncFnMut(u64) -> Result<()>,
) -> Result<f64> {
    Ok(median::<BATCHES>(async || timed(run(units)).await).await? / units as f64)
}
