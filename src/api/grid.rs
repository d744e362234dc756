//! Saving and loading the public [`Grid`], kept here so that the engine knows no file paths.

use std::fs::File;
use std::path::Path;

use crate::disk;
use crate::formats::snapshot::Extras;
use crate::formats::{OutputFormat, ReadOptions, decode_text, parse};
use crate::life::engine::at_once;
use crate::life::suffix::Bounds;
use crate::life::{Context, Error, Grid, Work, refuse};
use crate::options::FileOptions;
use crate::options::file::Format;

impl Grid {
    /// Writes one line of `0`s and `1`s per row, with dying cells as dead.
    /// If that fails, any file at `path` stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (extras, work) = (Extras::default(), Work::default());
        at_once(disk::save(path.as_ref(), OutputFormat::BinaryGrid, self, &extras, &work)).map(drop)
    }

    /// Reads a file of `0`s and `1`s, one line per row, as a new grid of that size.
    pub fn load(path: impl AsRef<Path>) -> Result<Grid, Error> {
        let path = path.as_ref();
        read(path).context(format_args!("cannot open {}", path.display()))
    }
}

fn read(path: &Path) -> Result<Grid, Error> {
    let file = FileOptions { format: Some(Format::Digits), ..FileOptions::default() };
    let file =
        parse(&decode_text(File::open(path)?)?, &ReadOptions { file, ..ReadOptions::default() })?;
    let Bounds::Finite(size, _) = file.bounds else {
        refuse!(Malformed, "it has no size");
    };
    let mut grid = Grid::new(size.width, size.height)?;
    let (left, top) = (file.offset.0 as u32, file.offset.1 as u32);
    file.pattern.cells().for_each(|(x, y)| grid.set_alive(left + x, top + y));
    Ok(grid)
}
