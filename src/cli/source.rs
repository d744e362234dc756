//! Turns the UNIVERSE options into a source, reading a file, a pipe or the keyboard.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::args::UniverseArguments;
use super::options::Selection;
use super::terminal::{notice, prompt};
use crate::formats::ReadOptions;
use crate::formats::board::count_digits;
use crate::formats::interpretation::might_be_read_otherwise;
use crate::life::{Context, Error, ErrorKind, Result, Size, Work, error};
use crate::native::DiskFile;
use crate::options::UniverseOptions;
use crate::scene::presets;
use crate::scene::source::Source;

impl<S: Selection> UniverseArguments<S> {
    /// The file, unless it is standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != "-")
    }

    pub fn is_typed_in(&self) -> bool {
        self.file.is_some() && self.path().is_none() && io::stdin().is_terminal()
    }

    /// With `needs_edges`, a pattern that names no grid gets a torus.
    pub fn source(
        &self,
        options: &UniverseOptions,
        needs_edges: bool,
        work: &Work,
    ) -> Result<Source> {
        self.read(&ReadOptions {
            universe: options.clone(),
            needs_edges,
            work: work.clone(),
            ..ReadOptions::default()
        })
    }

    pub fn read(&self, reading: &ReadOptions) -> Result<Source> {
        let mut reading = ReadOptions { file: self.reading.0, ..reading.clone() };
        reading.universe.read_climate_file(|path| {
            DiskFile::at(path)
                .read_ground()
                .context("the climate is none of continents, gradient and none")
        })?;
        let reading = &reading;
        let options = &reading.universe;
        let source = match (&self.preset, self.path(), &self.file) {
            (Some(name), ..) => Source::from_scene(presets::find(name)?.scene.clone(), options)?,
            (None, Some(path), _) => {
                Source::from_file(DiskFile::at(path), reading).map_err(with_advice)?
            }
            (None, None, Some(_)) => self
                .read_standard_input(reading)
                .context("cannot read standard input")
                .map_err(with_advice)?,
            (None, None, None) => Source::from_options(options)?,
        };
        source.plan.notices.iter().for_each(|text| notice(format_args!("note: {text}")));
        Ok(source)
    }

    fn read_standard_input(&self, reading: &ReadOptions) -> Result<Source> {
        let bytes: Box<dyn Read + Send> = match (self.is_typed_in(), reading.universe.size()) {
            (true, Some(size)) => Box::new(io::Cursor::new(prompt_for_cells(size)?)),
            (true, None) => {
                notice("Type or paste a pattern, then end the input (Ctrl+D).");
                Box::new(io::stdin())
            }
            (false, _) => Box::new(io::stdin()),
        };
        Source::from_bytes(bytes, 0, &ReadOptions { work: Work::default(), ..reading.clone() })
    }
}

/// Names the options that might open a file. A doubt has already named those that decide it.
fn with_advice(why: Error) -> Error {
    if why.kind() != ErrorKind::Malformed || !might_be_read_otherwise(&why) {
        return why;
    }
    error!(Malformed, "{why} (these can say how to read it: --{})", why.settings().join(", --"))
}

/// A mistyped line is asked for again, so that the rows before it are not lost.
fn prompt_for_cells(size: Size) -> Result<String> {
    notice(format_args!("Enter {} rows of {} cells, as 0s and 1s.", size.height, size.width));
    let (mut text, mut count) = (String::new(), 0);
    while count < size.cells() {
        let line = prompt(&format!("row {}: ", count / u64::from(size.width) + 1))
            .context(format_args!("{count} of {} cells were entered", size.cells()))?;
        match count_digits(&line) {
            Some(cells) if count + cells <= size.cells() => {
                count += cells;
                text.extend(line.matches(['0', '1']));
            }
            Some(cells) => notice(format_args!(
                "That is {cells} cells, but only {} are left.",
                size.cells() - count
            )),
            None => notice("Use only 0 and 1."),
        }
    }
    Ok(text)
}
