//! The formats that a universe can be saved in, chosen by extension.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::snapshot::{self, Extras};
use super::text::MAX_FILE_BYTES;
use super::{Sink, npy, plaintext, rle};
use crate::life::engine::extent;
use crate::life::{Engine, Result, Rule, Setup, Topology, Work, refuse};

/// A format that a universe can be saved in.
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

    pub fn of(file_name: &str) -> Result<Self> {
        let name = file_name.to_ascii_lowercase();
        match Self::ALL.into_iter().find(|format| name.ends_with(format.extension())) {
            Some(format) => Ok(format),
            None => refuse!(
                Usage,
                "cannot tell the format of {file_name}: end it with {}",
                Self::ALL.map(Self::extension).join(", ")
            ),
        }
    }

    pub fn holds_ages(self) -> bool {
        matches!(self, Self::Snapshot | Self::Npy)
    }

    fn holds_dying_cells(self) -> bool {
        matches!(self, Self::Snapshot | Self::Rle | Self::RleGzip)
    }

    /// Says what a file of this format leaves out of a universe with this setup, if anything.
    /// A setting is not missed if reading the file would assume it anyway.
    pub fn losses(self, setup: &Setup, has_climate: bool) -> Option<String> {
        let is_rle = matches!(self, Self::Rle | Self::RleGzip);
        let has_chances = !setup.chances.is_classic();
        let is_assumed = setup.topology == Topology::TORUS
            || (self == Self::Cells && setup.topology == Topology::Unbounded);
        let settings = [
            ("ages", setup.ages && !self.holds_ages()),
            ("the chances", has_chances),
            ("the climate", has_climate),
            ("the seed", has_chances),
            ("the size", self == Self::Cells && setup.is_bounded()),
            ("the rule", setup.rule != Rule::CONWAY && !is_rle && self != Self::Cells),
            ("the topology", !is_assumed && !is_rle),
        ];
        let mut lost = settings.into_iter().filter(|&(_, is_lost)| is_lost).map(|(name, _)| name);
        let last = lost.next_back().filter(|_| self != Self::Snapshot)?;
        let others = Vec::from_iter(lost).join(", ");
        let list = if others.is_empty() { last.into() } else { format!("{others} and {last}") };
        Some(format!("This format drops {list}. A .senesce snapshot holds everything."))
    }

    /// Gives `out` back, with a warning if the cells cannot be read again as they are.
    pub async fn write<W: Sink>(
        self,
        out: W,
        engine: &impl Engine,
        extras: &Extras,
        work: &Work,
    ) -> Result<(W, Option<&'static str>)> {
        let notes = &extras.notes;
        let written = match self {
            Self::Snapshot => return Ok((snapshot::write(out, engine, extras, work).await?, None)),
            Self::Npy => npy::write(Counted::new(out), engine, work).await?,
            Self::Rle => rle::write(Counted::new(out), engine, notes, work).await?,
            Self::Cells => plaintext::write(Counted::new(out), engine, notes, work).await?,
            Self::BinaryGrid => {
                plaintext::write_rows(
                    Counted::new(out),
                    engine,
                    extent(engine).await?,
                    *b"01",
                    work,
                )
                .await?
            }
            Self::RleGzip => {
                let gzip = Counted::new(GzEncoder::new(out, Compression::default()));
                let Counted { inner, bytes } = rle::write(gzip, engine, notes, work).await?;
                Counted { inner: inner.finish()?, bytes }
            }
        };
        let warning = if written.bytes > MAX_FILE_BYTES {
            Some("it holds more than the 512 MiB that Senesce reads: save a .senesce snapshot too")
        } else if engine.setup().rule.has_dying_states() && !self.holds_dying_cells() {
            Some(
                "this format cannot hold dying cells, and has them as dead: .rle and .senesce keep them",
            )
        } else {
            None
        };
        Ok((written.inner, warning))
    }
}

struct Counted<W> {
    inner: W,
    bytes: u64,
}

impl<W> Counted<W> {
    fn new(inner: W) -> Self {
        Self { inner, bytes: 0 }
    }
}

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.inner.write(buffer).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
