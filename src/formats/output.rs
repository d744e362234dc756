//! The formats that a universe can be saved in, chosen by extension.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::snapshot::{self, Extras};
use super::text::MAX_TEXT_BYTES;
use super::{npy, plaintext, rle};
use crate::life::{Engine, Progress, Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Snapshot,
    Rle,
    RleGzip,
    Cells,
    BinaryGrid,
    Npy,
}

impl OutputFormat {
    pub const ALL: [Self; 6] =
        [Self::Snapshot, Self::Rle, Self::RleGzip, Self::Cells, Self::BinaryGrid, Self::Npy];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Snapshot => ".senesce",
            Self::Rle => ".rle",
            Self::RleGzip => ".rle.gz",
            Self::Cells => ".cells",
            Self::BinaryGrid => ".txt",
            Self::Npy => ".npy",
        }
    }

    pub fn of(path: &Path) -> Result<Self> {
        let name = path.to_string_lossy().to_ascii_lowercase();
        match Self::ALL.into_iter().find(|format| name.ends_with(format.extension())) {
            Some(format) => Ok(format),
            None => refuse!(
                "cannot tell the format of {}: end it with {}",
                path.display(),
                Self::ALL.map(Self::extension).join(", ")
            ),
        }
    }

    /// What a file of this format leaves out.
    pub fn losses(self) -> Option<&'static str> {
        match self {
            Self::Snapshot => None,
            Self::Rle | Self::RleGzip => Some("This format drops ages, chances and the seed."),
            Self::Cells => {
                Some("This format drops ages, chances, the seed, the size and the topology.")
            }
            Self::BinaryGrid => {
                Some("This format drops ages, chances, the seed, the rule and the topology.")
            }
            Self::Npy => {
                Some("This format holds only the ages, for NumPy. Senesce cannot open it.")
            }
        }
    }

    /// Returns a warning if the result is text that is too long to be read back.
    pub fn write(
        self,
        out: &mut dyn Write,
        engine: &dyn Engine,
        extras: &Extras,
        progress: Progress<'_>,
    ) -> Result<Option<&'static str>> {
        let mut text = Counted { inner: &mut *out, bytes: 0 };
        let text_bytes = match self {
            Self::Snapshot => snapshot::write(out, engine, extras, progress).map(|()| 0)?,
            Self::Npy => npy::write(out, engine, progress).map(|()| 0)?,
            Self::Rle => {
                rle::write(&mut text, engine, &extras.notes, progress).map(|()| text.bytes)?
            }
            Self::Cells => {
                plaintext::write(&mut text, engine, &extras.notes, progress).map(|()| text.bytes)?
            }
            Self::BinaryGrid => {
                plaintext::write_rows(
                    &mut text,
                    engine,
                    engine.setup().size.rect(),
                    *b"01",
                    progress,
                )?;
                text.bytes
            }
            Self::RleGzip => {
                let mut gzip = GzEncoder::new(out, Compression::default());
                let warning = Self::Rle.write(&mut gzip, engine, extras, progress)?;
                gzip.finish()?;
                return Ok(warning);
            }
        };
        Ok((text_bytes > MAX_TEXT_BYTES)
            .then_some("it holds more than the 512 MiB of text that Senesce reads: save a .senesce snapshot too"))
    }
}

struct Counted<'a> {
    inner: &'a mut dyn Write,
    bytes: u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.inner.write(buffer).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
