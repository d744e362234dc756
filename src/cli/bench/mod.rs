//! `senesce bench`: checks the kernels, and then times the real stepping path beside two yardsticks.

mod cases;
mod check;
mod timing;

use std::io::{self, Write};

use serde::Serialize;

use self::cases::Scale;
use self::timing::Row;
use super::args::BenchArguments;
use super::device::open_gpu;
use super::terminal::{notice, progress_bar};
use crate::gpu::adapters::describe;
use crate::life::{Result, Size};

#[derive(Serialize)]
struct Report {
    version: &'static str,
    adapter: String,
    driver: String,
    kernels: String,
    /// How many models were found to equal the CPU reference, with skipping and without.
    models_checked: usize,
    results: Vec<Row>,
}

pub async fn bench(arguments: &BenchArguments) -> Result<()> {
    let gpu = open_gpu(arguments.adapter.as_deref()).await?;
    let scale = Scale::of(&gpu, arguments.quick);
    let cases = scale.cases()?;
    let mut checked = Vec::new();
    for model in cases.iter().filter_map(|(_, case)| Some((case.model()?, case.climate()))) {
        if !checked.contains(&model) {
            let ((setup, recording), climate) = &model;
            check::check(&gpu, *setup, climate, *recording).await?;
            checked.push(model);
        }
    }
    for &(_, case) in &cases {
        if let cases::Case::Sweep(setup, _) = case {
            check::check_sweep(&gpu, check::miniature(setup)).await?;
        }
    }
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
        version: env!("CARGO_PKG_VERSION"),
        kernels: format!("{:?}", gpu.shape).to_lowercase(),
        models_checked: checked.len(),
        adapter: describe(&gpu.info),
        driver: format!("{} {}", gpu.info.driver, gpu.info.driver_info),
        results,
    };
    if arguments.json {
        return Ok(writeln!(
            io::stdout(),
            "{}",
            serde_json::to_string(&report).map_err(io::Error::from)?
        )?);
    }
    print_table(&report)
}

fn print_table(report: &Report) -> Result<()> {
    let (Report { version, adapter, driver, kernels, models_checked, .. }, mut out) =
        (report, io::stdout());
    writeln!(out, "Senesce {version} on {adapter}, driver {driver}")?;
    writeln!(
        out,
        "The {kernels} kernels equal the CPU reference in all {models_checked} models.\n"
    )?;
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
