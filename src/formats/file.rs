//! A file as any platform offers it, and how its contents are replaced whole or not at all.

use std::fmt::Debug;
use std::io::{Read, Write};
use std::sync::Arc;

use super::film::{Film, FilmSettings};
use super::picture::greys::Greys;
use super::snapshot::Extras;
use super::{Draft, OutputFormat};
use crate::life::climate::Ground;
use crate::life::{Context, Engine, Result, Work};

pub type FileHandle = Arc<dyn File>;

/// A name with a reader or a writer. Reading and writing may block, so they belong on the worker.
pub trait File: Debug + Send + Sync {
    /// Gives the name without any folder.
    fn name(&self) -> String;

    /// Gives the path as the user would type it.
    fn location(&self) -> String;

    /// Gives a path that will find this file again in another run, if any will.
    fn lasting_location(&self) -> Option<String>;

    /// Gives the file beside this one that has `extension`, such as `.rle`, in place of this one's.
    fn with_extension(&self, extension: &str) -> FileHandle;

    /// Gives the file that `path` leads to from this one's folder.
    fn beside(&self, path: &str) -> FileHandle;

    fn exists(&self) -> bool;

    /// Gives the contents and their length.
    fn open(&self) -> Result<(Box<dyn Read + Send>, u64)>;

    fn create(&self) -> Result<Box<dyn Draft>>;

    /// Starts a film in a format that needs the system's encoder.
    fn create_video(&self, settings: &FilmSettings) -> Result<Box<dyn Film>>;

    fn remove(&self) -> Result<()>;
}

impl dyn File {
    #[cfg(feature = "app")]
    pub fn create_film(&self, settings: &FilmSettings) -> Result<Box<dyn Film>> {
        use super::film::FilmFormat;
        use super::gif::Gif;

        let &FilmSettings { format, size, fps, palette } = settings;
        match format {
            FilmFormat::Gif => Ok(Box::new(Gif::new(self.create()?, size, fps, palette)?)),
            FilmFormat::Mp4 | FilmFormat::WebM => self.create_video(settings),
        }
    }

    /// This blocks while it reads.
    pub fn read_greys(&self) -> Result<Greys> {
        self.open().and_then(|(bytes, _)| Greys::read(bytes)).context(self.cannot_open())
    }

    /// Reads a picture as the ground of a climate.
    pub fn read_ground(&self) -> Result<Ground> {
        Ok(Ground::of_picture(&self.read_greys()?.pixels))
    }

    /// Gives the words that go before an error from reading this file.
    pub fn cannot_open(&self) -> String {
        format!("cannot open {}", self.location())
    }

    /// Gives the words that go before an error from writing this file.
    pub fn cannot_write(&self) -> String {
        format!("cannot write {}", self.location())
    }
}

/// Replaces the file with what `fill` writes, which it does on the worker.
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

/// Replaces the file with the universe. Returns the format's warning, if it has one.
pub async fn save_universe(
    file: &FileHandle,
    format: OutputFormat,
    engine: &impl Engine,
    extras: &Extras,
    work: &Work,
) -> Result<Option<&'static str>> {
    replace(file, work, async |draft| format.write(draft, engine, extras, work).await).await
}

async fn replace<T>(
    file: &FileHandle,
    work: &Work,
    fill: impl AsyncFnOnce(Box<dyn Draft>) -> Result<(Box<dyn Draft>, T)>,
) -> Result<T> {
    let replacing = async {
        let target = file.clone();
        let (draft, outcome) = fill(work.worker.run(move || target.create()).await?).await?;
        work.report(1, 1)?;
        work.worker.run(|| draft.commit()).await.map(|()| outcome)
    };
    replacing.await.context(file.cannot_write())
}
