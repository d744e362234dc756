//! Replaces a file whole or leaves it untouched, with everything that blocks done by the worker.

use std::io::Write;

use super::platform::FileHandle;
use crate::formats::snapshot::Extras;
use crate::formats::{Draft, OutputFormat};
use crate::life::{Context, Result, Work};
use crate::sim::Universe;

pub async fn write(
    file: &FileHandle,
    work: &Work,
    fill: impl FnOnce(&mut dyn Write) -> Result<()> + Send + 'static,
) -> Result<()> {
    let fill = async |mut draft: Box<dyn Draft>| {
        work.worker.run(move || fill(&mut draft).map(|()| (draft, ()))).await
    };
    replace(file, work, fill).await
}

/// Returns the format's warning, if it has one.
pub async fn save_universe(
    file: &FileHandle,
    format: OutputFormat,
    universe: &Universe,
    extras: &Extras,
    work: &Work,
) -> Result<Option<&'static str>> {
    replace(file, work, async |draft| format.write(draft, universe, extras, work).await).await
}

async fn replace<T>(
    file: &FileHandle,
    work: &Work,
    fill: impl AsyncFnOnce(Box<dyn Draft>) -> Result<(Box<dyn Draft>, T)>,
) -> Result<T> {
    let replacing = async {
        let theirs = file.clone();
        let (draft, outcome) = fill(work.worker.run(move || theirs.create()).await?).await?;
        work.report(1, 1)?;
        work.worker.run(|| draft.commit()).await.map(|()| outcome)
    };
    replacing.await.context(file.cannot_write())
}
