//! The `.senesce` snapshot, which holds everything. `docs/files.md` specifies it.

use std::io::{self, BufReader, Read, Write};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde::{Deserialize, Serialize};

use super::Notes;
use super::document::MAX_GENERATION;
use crate::life::block::set_bits;
use crate::life::engine::for_each_strip;
use crate::life::random::STREAM_VERSION;
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::{Block, Chances, Engine, Error, MAX_AGE, Progress, Result, Setup, refuse};

pub const MAGIC: &[u8] = b"\x89SENESCE";
const VERSION: u32 = 1;
/// Above the largest header that [`Notes`] can make.
const MAX_HEADER_BYTES: u32 = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCamera {
    pub x: f64,
    pub y: f64,
    pub pixels_per_cell: f64,
}

/// What is saved beside the engine's own state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub notes: Notes,
    pub camera: Option<SavedCamera>,
    /// How many random edits have been made, so that the next one differs.
    pub random_edits: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    random_stream: u32,
    /// With its suffix, which gives the size and the topology.
    rule: String,
    ages: bool,
    death: f64,
    onset: u16,
    full: u16,
    birth: f64,
    seed: u64,
    generation: u64,
    random_edits: u64,
    camera: Option<SavedCamera>,
    name: Option<String>,
    comments: Vec<String>,
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub(super) fn write(
    out: &mut dyn Write,
    engine: &dyn Engine,
    extras: &Extras,
    progress: Progress<'_>,
) -> Result<()> {
    let setup = engine.setup();
    let Chances { death, onset, full, birth } = setup.chances;
    let header = Header {
        random_stream: STREAM_VERSION,
        rule: setup.rule_with_suffix().to_string(),
        ages: setup.ages,
        death,
        onset,
        full,
        birth,
        seed: setup.seed,
        generation: engine.generation(),
        random_edits: extras.random_edits,
        camera: extras.camera,
        name: extras.notes.name.clone(),
        comments: extras.notes.comments.clone(),
    };
    let header = serde_json::to_vec(&header).map_err(io::Error::from)?;
    out.write_all(MAGIC)?;
    for number in [VERSION, header.len() as u32, checksum(&header)] {
        out.write_all(&number.to_le_bytes())?;
    }
    out.write_all(&header)?;

    let mut body = GzEncoder::new(out, Compression::fast());
    let mut bytes = Vec::new();
    for_each_strip(engine, setup.size.rect(), true, progress, |block| {
        bytes.clear();
        for y in block.rect.y..block.rect.bottom() {
            let cells = block.row(y).iter().flat_map(|word| word.to_le_bytes());
            bytes.extend(cells.take(setup.size.width.div_ceil(8) as usize));
            if setup.ages {
                bytes.extend(block.live_in_row(y).flat_map(|x| block.age(x, y).to_le_bytes()));
            }
        }
        Ok(body.write_all(&bytes)?)
    })?;
    body.finish()?;
    Ok(())
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error(format!("the snapshot is damaged: {why}"))
}

fn read_exactly(bytes: &mut dyn Read, buffer: &mut [u8]) -> Result<()> {
    bytes.read_exact(buffer).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => damaged("it is cut short"),
        _ => damaged(error),
    })
}

fn read_header(bytes: &mut dyn Read) -> Result<Header> {
    read_exactly(bytes, &mut [0; MAGIC.len()])?;
    let mut numbers = [[0; 4]; 3];
    read_exactly(bytes, numbers.as_flattened_mut())?;
    let [version, length, expected_checksum] = numbers.map(u32::from_le_bytes);
    if version > VERSION {
        refuse!(
            "the snapshot has format version {version}, and needs a newer Senesce: this one reads up to version {VERSION}"
        );
    }
    let mut header = Vec::new();
    bytes.take(length.min(MAX_HEADER_BYTES).into()).read_to_end(&mut header).map_err(damaged)?;
    if header.len() != length as usize {
        return Err(damaged("it is cut short"));
    }
    if version == 0 || checksum(&header) != expected_checksum {
        return Err(damaged("its header fails the checksum"));
    }
    let header: Header = serde_json::from_slice(&header).map_err(damaged)?;
    if header.random_stream != STREAM_VERSION {
        refuse!(
            "the snapshot uses random stream {}, and needs a newer Senesce",
            header.random_stream
        );
    }
    if header.generation.max(header.random_edits) > 2 * MAX_GENERATION {
        return Err(damaged("its counters are out of range"));
    }
    Ok(header)
}

pub struct SnapshotReader<'a> {
    pub setup: Setup,
    pub generation: u64,
    pub extras: Extras,
    body: BufReader<GzDecoder<Box<dyn Read + 'a>>>,
}

impl<'a> SnapshotReader<'a> {
    pub(super) fn new(mut bytes: Box<dyn Read + 'a>) -> Result<Self> {
        let header = read_header(&mut bytes)?;
        let RuleAndBounds { rule, bounds } = header.rule.parse().map_err(damaged)?;
        let Bounds::Finite(size, topology) = bounds else {
            return Err(damaged("it has no size"));
        };
        let Header { death, onset, full, birth, seed, ages, .. } = header;
        let chances = Chances { death, onset, full, birth };
        Ok(Self {
            setup: Setup { size, topology, rule, chances, seed, ages }
                .checked()
                .map_err(damaged)?,
            generation: header.generation,
            extras: Extras {
                notes: Notes { name: header.name, comments: header.comments },
                camera: header.camera.filter(|camera| camera.pixels_per_cell > 0.0),
                random_edits: header.random_edits,
            },
            body: BufReader::new(GzDecoder::new(bytes)),
        })
    }

    /// Streams the cells into an empty engine, centred if its size differs.
    /// The checksum comes last, so after an error the engine must be discarded.
    pub fn read_into(mut self, engine: &mut dyn Engine, progress: Progress<'_>) -> Result<()> {
        let (saved, target) = (self.setup.size, engine.setup().size);
        let (dx, dy) = target.centre(saved);
        let mut cells = vec![0; saved.width.div_ceil(8) as usize];
        let mut ages = Vec::new();
        for strip in saved.rect().strips() {
            progress(f64::from(strip.y) / f64::from(saved.height))?;
            let top = i64::from(strip.y) + dy;
            let rect = target
                .clip((dx, top), (dx + i64::from(strip.width), top + i64::from(strip.height)));
            let mut block = Block::empty(rect, self.setup.ages);
            for y in top..top + i64::from(strip.height) {
                read_exactly(&mut self.body, &mut cells)?;
                let population = cells.iter().map(|byte| byte.count_ones() as usize).sum();
                ages.resize(population, 1u16.to_le_bytes());
                if self.setup.ages {
                    read_exactly(&mut self.body, ages.as_flattened_mut())?;
                }
                let live = cells
                    .iter()
                    .zip((0..).step_by(8))
                    .flat_map(|(&byte, x)| set_bits(byte.into()).map(move |bit| x + bit));
                for (x, age) in live.zip(ages.iter().copied().map(u16::from_le_bytes)) {
                    if x >= saved.width || !(1..=MAX_AGE).contains(&age) {
                        return Err(damaged("it holds an impossible cell"));
                    }
                    if !target.contains(i64::from(x) + dx, y) {
                        refuse!("the snapshot needs {saved} cells: {target} would drop live ones");
                    }
                    block.set_alive((i64::from(x) + dx) as u32, y as u32, age);
                }
            }
            engine.add(&block)?;
        }
        match self.body.read(&mut [0]).map_err(damaged)? {
            0 => Ok(()),
            _ => Err(damaged("it has more rows than its size")),
        }
    }
}
