//! Reading the public [`Climate`] from a file, kept here so that the engine knows no file paths.

use std::path::Path;

use crate::disk;
use crate::formats::picture::greys::Greys;
use crate::life::climate::Ground;
use crate::life::{Climate, Context, Error};

impl Climate {
    /// Reads a PNG, JPEG, GIF, BMP, PBM or PGM. White has the full chance of birth, and black the least.
    pub fn picture(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let greys = disk::open(path).and_then(|(file, _)| Greys::read(file));
        Ok(Ground::of_picture(
            &greys.context(format_args!("cannot open {}", path.display()))?.pixels,
        )
        .into())
    }
}
