//! `senesce bench`: times the real stepping path, border fill included, beside two yardsticks.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;

use super::args::BenchArguments;
use super::device::open_gpu;
use super::drive::{Driver, progress_bar};
use super::notice;
use crate::app::scene::presets;
use crate::blocking::{new_universe, wait_idle};
use crate::gpu::{Gpu, describe};
use crate::life::random::Key;
use crate::life::soup::DEFAULT_DENSITY;
use crate::life::{Edit, Engine, Setup, Size, Soup, Topology};
use crate::render::{Canvas, OFFSCREEN_FORMAT, Scenery, TileGrid, clearing_pass, offscreen_target};
use crate::sim::Universe;
use crate::sim::yardstick::{Yardstick, YardstickKind};
use crate::view::{Camera, Look, Viewport, Zoom};

const BATCHES: usize = 5;

#[derive(Clone, Copy)]
enum Work {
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

    fn cases(&self) -> Result<Vec<(&'static str, Work)>> {
        let aging = |side: u32| Setup::classic(Size::new(side, side));
        let classic = |side: u32| Setup { ages: false, ..aging(side) };
        let side = self.classic_sides[self.classic_sides.len() - 1];
        let joined = |topology| Work::Classic(Setup { topology, ..classic(side) });
        let chances = presets::showcase().setup()?.chances;
        let mut cases: Vec<_> = self
            .classic_sides
            .iter()
            .map(|&side| ("classic", Work::Classic(classic(side))))
            .collect();
        cases.extend([
            ("offset torus", joined(Topology::Torus { shift_x: 37, shift_y: 0 })),
            ("plane", joined(Topology::Plane)),
            ("Klein bottle", joined(Topology::KLEIN)),
            ("cross-surface", joined(Topology::CrossSurface)),
            ("sphere", joined(Topology::Sphere)),
            (
                "odd size",
                Work::Classic(Setup { size: Size::new(side - 13, side - 7), ..classic(side) }),
            ),
            (
                "Day & Night",
                Work::Classic(Setup { rule: "B3678/S34678".parse()?, ..classic(side) }),
            ),
        ]);
        for &side in self.aging_sides {
            cases.extend([
                ("ages", Work::Aging(aging(side))),
                ("ages with chance", Work::Aging(Setup { chances, ..aging(side) })),
            ]);
        }
        cases.extend([
            ("1080p frame", Work::Frame(classic(side))),
            (
                "yardstick: texel per cell",
                Work::Yardstick(YardstickKind::TexelPerCell, self.texel_side),
            ),
            ("yardstick: plain copy", Work::Yardstick(YardstickKind::PlainCopy, side)),
        ]);
        Ok(cases)
    }

    /// The median seconds per unit of work. `run` does a number of units and waits for them.
    fn time(&self, mut run: impl FnMut(u64) -> Result<()>) -> Result<f64> {
        let mut units = 4;
        run(units)?;
        while timed(|| run(units))? < self.batch_seconds / 1.5 {
            units *= 2;
        }
        median(|| Ok(timed(|| run(units))? / units as f64))
    }

    fn measure(&self, gpu: &Gpu, name: &'static str, work: Work) -> Result<Row> {
        let (mut driver, bar) = (Driver::default(), ProgressBar::hidden());
        let (size, seconds, bytes) = match work {
            Work::Classic(setup) => {
                let mut universe = soup(gpu, setup)?;
                let seconds =
                    self.time(|generations| driver.advance(&mut universe, generations, &bar))?;
                (setup.size, seconds, Some(universe.layout().bytes()))
            }
            Work::Aging(setup) => {
                let mut universe = soup(gpu, setup)?;
                driver.advance(&mut universe, self.aging_warm_up, &bar)?;
                let batch = self.aging_warm_up / 10;
                let seconds = median(|| {
                    Ok(timed(|| driver.advance(&mut universe, batch, &bar))? / batch as f64)
                })?;
                (setup.size, seconds, Some(universe.layout().bytes()))
            }
            Work::Frame(setup) => (setup.size, self.time_frames(&soup(gpu, setup)?)?, None),
            Work::Yardstick(kind, side) => {
                let yardstick = pollster::block_on(Yardstick::new(gpu, kind, side))?;
                let seconds = self.time(|passes| {
                    yardstick.run(passes);
                    Ok(wait_idle(gpu)?)
                })?;
                (Size::new(side, side), seconds, None)
            }
        };
        let cells = size.cells() as f64;
        Ok(Row {
            name,
            width: size.width,
            height: size.height,
            milliseconds: seconds * 1e3,
            cell_updates_per_second: (!matches!(work, Work::Frame(_))).then_some(cells / seconds),
            bits_per_cell: bytes.map(|bytes| bytes as f64 * 8.0 / cells),
        })
    }

    /// Counting, colouring and drawing the whole universe, as the window does.
    fn time_frames(&self, universe: &Universe) -> Result<f64> {
        let (gpu, size, canvas_size) =
            (universe.gpu(), universe.setup().size, Size::new(1920, 1080));
        let viewport =
            Viewport { camera: Camera::centred(Zoom::Fit, size, canvas_size), canvas: canvas_size };
        let (look, target) = (Look::default(), offscreen_target(gpu, canvas_size));
        let scheme = look.scheme(viewport, false);
        let (mut scenery, canvas) = (Scenery::new(gpu), Canvas::new(gpu, OFFSCREEN_FORMAT));
        self.time(|frames| {
            for _ in 0..frames {
                // Otherwise the unchanged universe would not be counted again.
                scenery.reset_ranges();
                scenery.update(
                    universe,
                    TileGrid::seen_by(viewport, scheme.block),
                    scheme,
                    look,
                    0.0,
                )?;
                let mut encoder = gpu.encoder("frame");
                if let Some(job) = scenery.painted() {
                    canvas
                        .prepare(scenery.colours(), job, viewport, size)
                        .draw(&mut clearing_pass(&mut encoder, &target));
                }
                gpu.queue.submit([encoder.finish()]);
                wait_idle(gpu)?;
            }
            Ok(())
        })
    }
}

fn soup(gpu: &Gpu, setup: Setup) -> Result<Universe> {
    let mut universe = new_universe(gpu, setup, 0)?;
    let soup =
        Soup { key: Key::for_edit(setup.seed, 0), density: DEFAULT_DENSITY, landscape: false };
    universe.apply(&Edit::fill(setup.size.rect(), soup))?;
    Ok(universe)
}

fn timed(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let started = Instant::now();
    work().map(|()| started.elapsed().as_secs_f64())
}

fn median(sample: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut samples = std::iter::repeat_with(sample).take(BATCHES).collect::<Result<Vec<f64>>>()?;
    samples.sort_by(f64::total_cmp);
    Ok(samples[BATCHES / 2])
}

pub fn bench(arguments: &BenchArguments) -> Result<()> {
    let gpu = open_gpu(arguments.adapter.as_deref())?;
    let scale = Scale::of(&gpu, arguments.quick);
    let cases = scale.cases()?;
    let bar = progress_bar(Some(cases.len() as u64), "cases")?;
    let mut results = Vec::new();
    for (name, work) in bar.wrap_iter(cases.into_iter()) {
        match scale.measure(&gpu, name, work) {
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
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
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
