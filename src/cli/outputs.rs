//! Where a command's results go. Every output is checked before the work, and none depends on another.

use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

use super::args::UniverseArguments;
use super::options::Selection;
use super::terminal::notice;
use crate::disk::{self, AtomicFile};
use crate::formats::Draft;
use crate::life::{Context, Error, ErrorKind, Result};

/// Tries the path now, so that a long run cannot end with nowhere to go.
pub fn check_writable(path: &Path) -> Result<()> {
    AtomicFile::create(path).map(drop).context(disk::cannot_write(path))
}

/// Whether two paths lead to one file, by whatever names and links. It need not exist yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let are_one = |a: &Path, b: &Path| same_file::is_same_file(a, b).unwrap_or(false);
    let (Ok(a), Ok(b)) = (disk::resolve(a), disk::resolve(b)) else { return false };
    let share_a_folder = a.parent().zip(b.parent()).is_some_and(|(a, b)| are_one(a, b));
    (share_a_folder && a.file_name() == b.file_name())
        || (a.is_file() && b.is_file() && are_one(&a, &b))
}

fn is_stream(path: &Path, stream: io::Result<Handle>) -> bool {
    // Opening a pipe to compare it would wait for a writer.
    path.is_file()
        && matches!((Handle::from_path(path), stream), (Ok(file), Ok(stream)) if file == stream)
}

pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout"].map(Path::new).contains(&path) || is_stream(path, Handle::stdout())
}

impl<S: Selection> UniverseArguments<S> {
    pub fn is_read_from(&self, path: &Path) -> bool {
        match self.path() {
            Some(input) => is_same_file(input, path),
            None => self.file.is_some() && is_stream(path, Handle::stdin()),
        }
    }
}

/// Gathers the failures of several outputs, so that all are tried and all are reported.
#[derive(Default)]
pub struct Failures(Option<Error>);

impl Failures {
    pub fn note(&mut self, outcome: Result<()>) {
        let is_closed_pipe =
            |error: &Error| error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe);
        if let Some(error) = outcome.err().filter(|error| !is_closed_pipe(error))
            && let Some(earlier) = self.0.replace(error)
        {
            notice(format_args!("error: {earlier}"));
        }
    }

    pub fn into_result(self) -> Result<()> {
        self.0.map_or(Ok(()), Err)
    }
}

/// Text that is written while a run goes on. After a failure it takes no more, and keeps the error.
pub struct Stream {
    /// `None` is standard output.
    file: Option<Box<AtomicFile>>,
    context: String,
    outcome: Result<()>,
}

impl Stream {
    pub fn standard_output() -> Self {
        Self { file: None, context: "cannot write to standard output".into(), outcome: Ok(()) }
    }

    pub fn to(path: &Path) -> Result<Self> {
        if is_standard_output(path) {
            return Ok(Self::standard_output());
        }
        let context = disk::cannot_write(path);
        Ok(Self {
            file: Some(AtomicFile::create(path).context(&context)?),
            context,
            outcome: Ok(()),
        })
    }

    pub fn is_open(&self) -> bool {
        self.outcome.is_ok()
    }

    pub fn write(&mut self, text: impl AsRef<[u8]>) {
        if self.is_open() {
            let written = match &mut self.file {
                Some(file) => file.write_all(text.as_ref()),
                None => io::stdout().write_all(text.as_ref()),
            };
            self.outcome = written.map_err(Error::from);
        }
    }

    pub fn finish(self) -> Result<()> {
        self.outcome.and_then(|()| self.file.map_or(Ok(()), Draft::commit)).context(self.context)
    }
}
