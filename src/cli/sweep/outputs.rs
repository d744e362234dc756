//! The table and the figures of a sweep.

use std::path::Path;

use crate::cli::args::SweepArguments;
use crate::cli::outputs::{Stream, check_writable, is_same_file, is_standard_output};
use crate::cli::terminal::notice;
use crate::disk;
use crate::experiment::figure::FigureFormat;
use crate::experiment::measure::Measure;
use crate::experiment::member::Outcome;
use crate::experiment::plotting::{Request, figure_of};
use crate::gpu::Gpu;
use crate::life::{Result, Worker, refuse};
use crate::native::system_fonts;
use crate::scene::source::Source;
use crate::ui::figure::bytes_of;

fn figure_format(path: &Path) -> Option<FigureFormat> {
    FigureFormat::of(&path.to_string_lossy())
}

pub fn check(arguments: &SweepArguments) -> Result<()> {
    let SweepArguments { outputs, universe, show, plot, .. } = arguments;
    for (index, path) in outputs.iter().enumerate() {
        let is_figure = figure_format(path).is_some();
        if !is_figure && is_standard_output(path) {
            continue;
        }
        if !is_figure
            && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
        {
            refuse!(
                Usage,
                "cannot tell the format of {}: end it with .svg, .csv or .png",
                path.display()
            );
        }
        if universe.is_read_from(path)
            || outputs[..index].iter().any(|earlier| is_same_file(earlier, path))
        {
            refuse!(Usage, "the sweep would overwrite {}", path.display());
        }
        check_writable(path)?;
    }
    if *show == Some(Measure::Age) && universe.options.0.ages == Some(false) {
        refuse!(Usage, "--show age needs ages, which --no-ages leaves out");
    }
    if (show.is_some() || plot.is_some())
        && outputs.iter().all(|path| figure_format(path).is_none())
    {
        notice(
            "note: --show and --plot are only for a .png or an .svg, and the table has every measure",
        );
    }
    Ok(())
}

/// Describes what the members start from, as far as their settings do not.
pub fn describe_start(arguments: &SweepArguments, source: &Source) -> Vec<String> {
    let universe = &arguments.universe;
    let file = universe.file.as_ref().map(|file| match universe.path() {
        Some(_) => file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        None => "standard input".into(),
    });
    let plan = &source.plan;
    let phrases = [
        file.or(universe.preset.clone()).map(|name| format!("from {name}")),
        plan.soup.filter(|soup| soup.landscape).map(|_| "a landscape".into()),
        plan.random_cells.map(|cells| format!("{cells} random cells")),
        (!plan.climate.is_even()).then(|| plan.climate.in_words()),
    ];
    phrases.into_iter().flatten().collect()
}

pub async fn write(
    path: &Path,
    outcomes: &[Outcome],
    arguments: &SweepArguments,
    start: &[String],
    gpu: &Gpu,
) -> Result<()> {
    match figure_format(path) {
        // With nothing to show, an earlier sweep's results are not replaced.
        format if outcomes.is_empty() && (format.is_some() || path.is_file()) => Ok(()),
        Some(format) => {
            let figure = figure_of(
                outcomes,
                arguments.show.unwrap_or_default(),
                Request::Kind(arguments.plot),
                start,
            );
            let bytes = bytes_of(&figure, format, gpu, system_fonts(), &Worker::default()).await?;
            disk::write(path, |out| Ok(out.write_all(&bytes)?))
        }
        None => {
            let mut table = Stream::to(path)?;
            table.write(Outcome::CSV_HEADING);
            outcomes.iter().for_each(|outcome| table.write(outcome.csv_row()));
            table.finish()
        }
    }
}
