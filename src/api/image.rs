//! Saving the public [`Image`].

use std::path::Path;

use crate::disk;
use crate::formats::image::Image;
use crate::life::Error;

impl Image {
    /// Writes a PNG. If that fails, any file at `path` stays as it was.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        disk::write(path.as_ref(), |out| self.clone().write_png(out, None))
    }
}
