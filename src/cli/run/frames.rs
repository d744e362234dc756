//! The stack of frames that `--frames` writes. Each goes to the disk as it is taken.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::cli::terminal::notice;
use crate::disk::{self, AtomicFile};
use crate::formats::{Draft, npy};
use crate::life::engine::extent;
use crate::life::{Context, Engine, Result, Work, Zone};

const CELL_BYTES: u64 = 2;

/// A stack that is being written. After a failure it takes no more, and keeps the error.
pub struct Frames {
    path: PathBuf,
    draft: Result<Box<AtomicFile>>,
    /// These are the frames so far. Each entry stands for so many in a row that cover one zone.
    zones: Vec<(Zone, u64)>,
    /// This takes in every frame that has life.
    whole: Option<Zone>,
    is_bounded: bool,
}

impl Frames {
    pub fn to(path: &Path, engine: &impl Engine) -> Result<Self> {
        let mut draft = AtomicFile::create(path).context(disk::cannot_write(path))?;
        // The shape is known only at the end, since a run may stop early.
        npy::write_header(&mut draft, &[])?;
        let is_bounded = engine.setup().is_bounded();
        Ok(Self { path: path.into(), draft: Ok(draft), zones: Vec::new(), whole: None, is_bounded })
    }

    pub fn is_open(&self) -> bool {
        self.draft.is_ok()
    }

    pub async fn add(mut self, engine: &impl Engine) -> Result<Self> {
        let is_empty = !self.is_bounded && engine.bounds().await?.is_none();
        let rect = if is_empty { Default::default() } else { extent(engine).await? };
        let zone = engine.setup().zone_of(rect);
        if let Ok(draft) = self.draft {
            self.draft = npy::write_ages(draft, engine, rect, &Work::default()).await;
        }
        match self.zones.last_mut().filter(|(last, _)| *last == zone) {
            Some((_, count)) => *count += 1,
            None => self.zones.push((zone, 1)),
        }
        self.whole = self.whole.into_iter().chain((!is_empty).then_some(zone)).reduce(Zone::union);
        Ok(self)
    }

    pub fn finish(self) -> Result<()> {
        let Self { path, draft, zones, whole, is_bounded } = self;
        let whole = whole.unwrap_or(Zone::of_cell((0, 0)));
        let written = draft.and_then(|draft| complete(draft, &path, &zones, whole));
        if written.is_ok() && !is_bounded {
            let (x, y) = whole.corner();
            notice(format_args!(
                "note: {}: the frames take in all life, from ({x}, {y})",
                path.display()
            ));
        }
        written.context(disk::cannot_write(&path))
    }
}

/// Where there are no edges, each frame has covered only its own life, and is now widened to `whole`.
fn complete(
    mut draft: Box<AtomicFile>,
    path: &Path,
    zones: &[(Zone, u64)],
    whole: Zone,
) -> Result<()> {
    let frames = zones.iter().map(|(_, count)| count).sum();
    let shape = [frames, whole.size().height.into(), whole.size().width.into()];
    draft.rewind()?;
    npy::write_header(&mut draft, &shape)?;
    if zones.iter().all(|&(zone, _)| zone == whole) {
        return draft.commit();
    }
    draft.flush()?;
    let mut narrow = BufReader::new(File::open(draft.draft_path())?);
    let mut wide = AtomicFile::create(path)?;
    io::copy(&mut narrow.by_ref().take(npy::HEADER_BYTES as u64), &mut wide)?;
    let mut row = vec![0; (shape[2] * CELL_BYTES) as usize];
    for zone in zones.iter().flat_map(|&(zone, count)| (0..count).map(move |_| zone)) {
        let offset = |x: i64| (x - whole.left) as usize * CELL_BYTES as usize;
        for y in whole.top..whole.bottom {
            row.fill(0);
            if (zone.top..zone.bottom).contains(&y) {
                narrow.read_exact(&mut row[offset(zone.left)..offset(zone.right)])?;
            }
            wide.write_all(&row)?;
        }
    }
    wide.commit()
}
