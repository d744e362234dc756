//! Saving and loading the public [`Grid`], kept here so that the engine knows no file paths.

use std::fs::File;
use std::path::Path;

use super::{OutputFormat, ReadOptions, atomic_file, binary_grid, snapshot::Extras, text};
use crate::life::engine::unwatched;
use crate::life::suffix::Bounds;
use crate::life::{Error, Grid, refuse};

impl Grid {
    /// Writes one line of `0`s and `1`s per row. If that fails, any file at `path` stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        atomic_file::write(path.as_ref(), |out| {
            OutputFormat::BinaryGrid.write(out, self, &Extras::default(), &unwatched).map(drop)
        })
    }

    /// Reads a file of `0`s and `1`s, one line per row, as a new grid of that size.
    pub fn load(path: impl AsRef<Path>) -> Result<Grid, Error> {
        let path = path.as_ref();
        read(path).map_err(|why| Error(format!("cannot open {}: {why}", path.display())))
    }
}

fn read(path: &Path) -> Result<Grid, Error> {
    let document = binary_grid::read(&text::decode(File::open(path)?)?, ReadOptions::default())?;
    let Bounds::Finite(size, _) = document.bounds else {
        refuse!("it has no size");
    };
    let mut grid = Grid::new(size.width, size.height)?;
    let (left, top) = (document.offset.0 as u32, document.offset.1 as u32);
    document.pattern.cells().for_each(|(x, y)| grid.set_alive(left + x, top + y));
    Ok(grid)
}
