//! `senesce bench`: times the real stepping path, border fill included, beside two yardsticks.

use std::io::{self, Write};
use std::time::Instant;

use serde::Serialize;

use super::args::BenchArguments;
use super::device::open_gpu;
use super::terminal::{notice, progress_bar};
use crate::app::scene::presets;
use crate::gpu::Gpu;
use crate::gpu::adapters::describe;
use crate::life::random::Key;
use crate::life::soup::DEFAULT_DENSITY;
use crate::life::{Edit, Engine, Result, Setup, Size, Soup, Topology, Work};
use crate::render::{OFFSCREEN_FORMAT, Picture};
use crate::sim::Universe;
use crate::sim::yardstick::{Yardstick, YardstickKind};
use crate::view::{Camera, Look, Style, View, Viewport, Zoom};

const BATCHES: usize = 5;

#[derive(Clone, Copy)]
enum Case {
    /// Without ages the speed does not depend on the cells, so any generations will do.
    Classic(Setup),
    /// With ages it does, so the same generations are always timed.
    Aging(Setup),
    Frame(Setup),
    Yardstick(YardstickKind, u32),
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    width: u32,
    height: u32,
    /// For one generation, or one frame.
    milliseconds: f64,
    cell_updates_per_second: Option<f64>,
    bits_per_cell: Option<f64>,
}

#[derive(Serialize)]
struct Report {
    adapter: String,
    driver: String,
    results: Vec<Row>,
}

struct Scale {
    /// The variations are measured at the last of these.
    classic_sides: &'static [u32],
    aging_sides: &'static [u32],
    texel_side: u32,
    batch_seconds: f64,
    /// The generations before timing starts. Each batch is a tenth as many.
    aging_warm_up: u64,
}

impl Scale {
    fn of(gpu: &Gpu, quick: bool) -> Self {
        let full = |classic_sides, aging_sides, texel_side| Self {
            classic_sides,
            aging_sides,
            texel_side,
            batch_seconds: 0.3,
            aging_warm_up: 1000,
        };
        match (quick, gpu.is_software(), gpu.is_discrete()) {
            (true, ..) => {
                Self { batch_seconds: 0.0, aging_warm_up: 10, ..full(&[1024], &[1024], 1024) }
            }
            (_, true, _) => full(&[1024, 16_384, 32_768, 4096], &[1024, 2048], 2048),
            (_, _, false) => full(&[4096, 16_384], &[4096, 8192], 4096),
            (_, _, true) => full(&[4096, 16_384, 32_768, 65_536], &[16_384, 32_768], 16_384),
        }
    }

    fn cases(&self) -> Result<Vec<(&'static str, Case)>> {
        let aging = |side: u32| Setup::classic(Size::new(side, side));
        let classic = |side: u32| Setup { ages: false, ..aging(side) };
        let side = self.classic_sides[self.classic_sides.len() - 1];
        let joined = |topology| Case::Classic(Setup { topology, ..classic(side) });
        let chances = presets::showcase().setup()?.chances;
        let mut cases: Vec<_> = self
            .classic_sides
            .iter()
            .map(|&side| ("classic", Case::Classic(classic(side))))
            .collect();
        cases.extend([
            ("offset torus", joined(Topology::Torus { shift_x: 37, shift_y: 0 })),
            ("plane", joined(Topology::Plane)),
            ("Klein bottle", joined(Topology::KLEIN)),
            ("cross-surface", joined(Topology::CrossSurface)),
            ("sphere", joined(Topology::Sphere)),
            (
                "odd size",
                Case::Classic(Setup { size: Size::new(side - 13, side - 7), ..classic(side) }),
            ),
            (
                "Day & Night",
                Case::Classic(Setup { rule: "B3678/S34678".parse()?, ..classic(side) }),
            ),
        ]);
        for &side in self.aging_sides {
            cases.extend([
                ("ages", Case::Aging(aging(side))),
                ("ages with chance", Case::Aging(Setup { chances, ..aging(side) })),
            ]);
        }
        cases.extend([
            ("1080p frame", Case::Frame(classic(side))),
            (
                "yardstick: texel per cell",
                Case::Yardstick(YardstickKind::TexelPerCell, self.texel_side),
            ),
            ("yardstick: plain copy", Case::Yardstick(YardstickKind::PlainCopy, side)),
        ]);
        Ok(cases)
    }

    /// The median seconds per unit of work. `run` does a number of units and waits for them.
    async fn time(&self, mut run: impl AsyncFnMut(u64) -> Result<()>) -> Result<f64> {
        let mut units = 4;
        run(units).await?;
        while timed(run(units)).await? < self.batch_seconds / 1.5 {
            units *= 2;
        }
        median_seconds_each(units, run).await
    }

    async fn measure(&self, gpu: &Gpu, name: &'static str, case: Case) -> Result<Row> {
        let work = Work::default();
        let (size, seconds, bytes) = match case {
            Case::Classic(setup) => {
                let mut universe = soup(gpu, setup).await?;
                let seconds = self
                    .time(async |generations| universe.advance(generations, &work).await)
                    .await?;
                (setup.size, seconds, Some(universe.layout().bytes()))
            }
            Case::Aging(setup) => {
                let mut universe = soup(gpu, setup).await?;
                universe.advance(self.aging_warm_up, &work).await?;
                let run = async |generations| universe.advance(generations, &work).await;
                let seconds = median_seconds_each(self.aging_warm_up / 10, run).await?;
                (setup.size, seconds, Some(universe.layout().bytes()))
            }
            Case::Frame(setup) => {
                (setup.size, self.time_frames(&soup(gpu, setup).await?).await?, None)
            }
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
            cell_updates_per_second: (!matches!(case, Case::Frame(_))).then_some(cells / seconds),
            bits_per_cell: bytes.map(|bytes| bytes as f64 * 8.0 / cells),
        })
    }

    /// Counting, colouring and drawing the whole universe, as the window does.
    async fn time_frames(&self, universe: &Universe) -> Result<f64> {
        let canvas = Size::new(1920, 1080);
        let viewport =
            Viewport { camera: Camera::centred(Zoom::Fit, universe.setup().size, canvas), canvas };
        let view = View {
            viewport,
            scheme: Look::default().scheme(viewport, false),
            style: Style::default(),
        };
        let mut picture = Picture::new(universe.gpu(), OFFSCREEN_FORMAT);
        let run = async |frames| {
            for _ in 0..frames {
                // Otherwise the unchanged universe would not be counted again.
                picture.start_afresh();
                picture.frame(universe, view, 0.0)?.draw_offscreen(viewport, |_| {})?;
                universe.gpu().finished().await?;
            }
            Ok(())
        };
        self.time(run).await
    }
}

async fn soup(gpu: &Gpu, setup: Setup) -> Result<Universe> {
    let mut universe = Universe::new(gpu, setup, 0).await?;
    let soup =
        Soup { key: Key::for_edit(setup.seed, 0), density: DEFAULT_DENSITY, landscape: false };
    universe.apply(&Edit::fill(setup.size.rect(), soup), &Work::default()).await?;
    Ok(universe)
}

async fn timed(work: impl Future<Output = Result<()>>) -> Result<f64> {
    let started = Instant::now();
    work.await.map(|()| started.elapsed().as_secs_f64())
}

async fn median_seconds_each(
    units: u64,
    mut run: impl AsyncFnMut(u64) -> Result<()>,
) -> Result<f64> {
    let mut samples = [0.0; BATCHES];
    for sample in &mut samples {
        *sample = timed(run(units)).await? / units as f64;
    }
    samples.sort_by(f64::total_cmp);
    Ok(samples[BATCHES / 2])
}

pub async fn bench(arguments: &BenchArguments) -> Result<()> {
    let gpu = open_gpu(arguments.adapter.as_deref()).await?;
    let scale = Scale::of(&gpu, arguments.quick);
    let cases = scale.cases()?;
    let bar = progress_bar(Some(cases.len() as u64), "cases");
    let mut results = Vec::new();
    for (name, case) in bar.wrap_iter(cases.into_iter()) {
        match scale.measure(&gpu, name, case).await {
            Ok(row) => results.push(row),
            Err(why) => bar.suspend(|| notice(format_args!("note: {name} was left out: {why}"))),
        }
        gpu.check()?;
    }
    let report = Report {
        adapter: describe(&gpu.info),
        driver: format!("{} {}", gpu.info.driver, gpu.info.driver_info),
        results,
    };
    let mut out = io::stdout();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report).map_err(io::Error::from)?)?);
    }
    writeln!(out, "{}, {}\n", report.adapter, report.driver)?;
    writeln!(
        out,
        "{:<26} {:>15} {:>10} {:>12} {:>10}",
        "Work", "Cells", "ms each", "Updates/s", "Bits/cell"
    )?;
    for row in &report.results {
        let rate = row.cell_updates_per_second.map_or(String::new(), |rate| {
            if rate >= 1e12 {
                format!("{:.2} T", rate / 1e12)
            } else {
                format!("{:.2} G", rate / 1e9)
            }
        });
        let bits = row.bits_per_cell.map_or(String::new(), |bits| format!("{bits:.2}"));
        let size = Size::new(row.width, row.height).to_string();
        writeln!(
            out,
            "{:<26} {size:>15} {:>10.3} {rate:>12} {bits:>10}",
            row.name, row.milliseconds
        )?;
    }
    Ok(())
}
