//! The `.senesce` snapshot, which holds everything. `docs/files.md` specifies it.

mod blocks;
mod rows;

use std::io::{self, Read};

use flate2::Crc;
use serde::{Deserialize, Serialize};

use self::rows::RowReader;
use super::{Notes, Sink};
use crate::life::climate::{Dab, Ground};
use crate::life::engine::{LAST_GENERATION, extent};
use crate::life::random::STREAM_VERSION;
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::zone::FARTHEST;
use crate::life::{
    Chances, Climate, Engine, Error, ErrorKind, Result, Setup, Size, Topology, Work, Zone, error,
    refuse,
};

pub const MAGIC: &[u8] = b"\x89SENESCE";
const VERSION: u32 = 3;
/// Before this version all the rows were one gzip stream.
const FIRST_VERSION_IN_BLOCKS: u32 = 3;
/// Above the largest header that notes and a scene can make.
const MAX_HEADER_BYTES: u32 = 256 << 20;

/// A camera, as a snapshot's header has it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedCamera {
    pub x: f64,
    pub y: f64,
    pub pixels_per_cell: f64,
}

/// The scene that a universe was set up as, with its tour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedScene {
    /// The text of a scene file.
    pub text: String,
    /// The scene has the universe's first cells. They may have been too many to keep.
    pub has_start: bool,
    /// The cells were also edited after the start.
    pub has_later_edits: bool,
}

/// What is saved beside the engine's own state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub notes: Notes,
    pub camera: Option<SavedCamera>,
    /// How many random edits have been made, so that the next one differs.
    pub random_edits: u64,
    /// It was saved from a window that was stopped.
    pub paused: bool,
    pub scene: Option<SavedScene>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    random_stream: u32,
    /// With its suffix, which gives the size and the topology.
    rule: String,
    /// In an unbounded universe, the rows are those of this x, y, width and height.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extent: Option<(i64, i64, u32, u32)>,
    ages: bool,
    death: f64,
    onset: u16,
    full: u16,
    birth: f64,
    /// The ground and the strokes, as their options spell them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    climate: Option<(String, String)>,
    seed: u64,
    generation: u64,
    random_edits: u64,
    camera: Option<SavedCamera>,
    name: Option<String>,
    comments: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scene: Option<SavedScene>,
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub(super) async fn write<W: Sink>(
    mut out: W,
    engine: &impl Engine,
    extras: &Extras,
    work: &Work,
) -> Result<W> {
    let setup = engine.setup();
    let Chances { death, onset, full, birth } = setup.chances;
    let rect = extent(engine).await?;
    let (x, y) = setup.zone_of(rect).corner();
    let header = Header {
        random_stream: STREAM_VERSION,
        rule: setup.rule_with_suffix().to_string(),
        extent: (!setup.is_bounded()).then_some((x, y, rect.width, rect.height)),
        ages: setup.ages,
        death,
        onset,
        full,
        birth,
        climate: engine
            .climate_map()
            .map(|map| (map.climate.ground.to_string(), Dab::spell_all(&map.climate.dabs))),
        seed: setup.seed,
        generation: engine.generation(),
        random_edits: extras.random_edits,
        camera: extras.camera,
        name: extras.notes.name.clone(),
        comments: extras.notes.comments.clone(),
        paused: extras.paused,
        scene: extras.scene.clone(),
    };
    let header = serde_json::to_vec(&header).map_err(io::Error::from)?;
    out.write_all(MAGIC)?;
    for number in [VERSION, header.len() as u32, checksum(&header)] {
        out.write_all(&number.to_le_bytes())?;
    }
    out.write_all(&header)?;
    blocks::write(out, engine, rect, work).await
}

fn damaged(why: impl std::fmt::Display) -> Error {
    error!(Malformed, "the snapshot is damaged: {why}")
}

/// Only what the bytes themselves cause is damage: a Cancel or a failing disk is not.
fn unreadable(error: io::Error) -> Error {
    let error = Error::from(error);
    match error.kind() {
        ErrorKind::Io(io::ErrorKind::UnexpectedEof) => damaged("it is cut short"),
        ErrorKind::Io(io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData) => damaged(error),
        _ => error,
    }
}

fn read_exactly(bytes: &mut dyn Read, buffer: &mut [u8]) -> Result<()> {
    bytes.read_exact(buffer).map_err(unreadable)
}

/// Gives the header, and the format's version.
fn read_header(bytes: &mut dyn Read) -> Result<(Header, u32)> {
    read_exactly(bytes, &mut [0; MAGIC.len()])?;
    let mut numbers = [[0; 4]; 3];
    read_exactly(bytes, numbers.as_flattened_mut())?;
    let [version, length, expected_checksum] = numbers.map(u32::from_le_bytes);
    if version > VERSION {
        refuse!(
            Unsupported,
            "the snapshot has format version {version}, and needs a newer Senesce: this one reads up to version {VERSION}"
        );
    }
    let mut header = Vec::new();
    bytes.take(length.min(MAX_HEADER_BYTES).into()).read_to_end(&mut header).map_err(unreadable)?;
    if header.len() != length as usize {
        return Err(damaged("it is cut short"));
    }
    if version == 0 || checksum(&header) != expected_checksum {
        return Err(damaged("its header fails the checksum"));
    }
    let header: Header = serde_json::from_slice(&header).map_err(damaged)?;
    if header.random_stream != STREAM_VERSION {
        refuse!(
            Unsupported,
            "the snapshot uses random stream {}, and needs a newer Senesce",
            header.random_stream
        );
    }
    if header.generation > LAST_GENERATION {
        return Err(damaged("its generation is out of range"));
    }
    Ok((header, version))
}

fn read_climate((ground, dabs): (String, String)) -> Result<Climate> {
    let ground =
        Ground::read(&ground).ok_or_else(|| error!(Malformed, "its climate is unknown"))??;
    Ok(Climate { ground, dabs: Dab::read_all(&dabs)? })
}

/// A snapshot whose header has been read, and whose cells have not. Its arena is just what it holds.
pub struct SnapshotReader {
    pub setup: Setup,
    pub climate: Climate,
    pub generation: u64,
    pub extras: Extras,
    version: u32,
    body: Box<dyn Read + Send>,
}

impl SnapshotReader {
    pub(super) fn new(mut bytes: Box<dyn Read + Send>) -> Result<Self> {
        let (header, version) = read_header(&mut bytes)?;
        let RuleAndBounds { rule, bounds } = header.rule.parse().map_err(damaged)?;
        let topology = bounds.topology().unwrap_or(Topology::Unbounded);
        let (size, origin) = match (bounds, header.extent) {
            (Bounds::Finite(size, _), _) => (size, (0, 0)),
            (_, Some((x, y, width, height))) if Zone::default().widened(FARTHEST).has((x, y)) => {
                (Size::new(width, height), (x, y))
            }
            _ => return Err(damaged("it has no size")),
        };
        let Header { death, onset, full, birth, seed, ages, .. } = header;
        let chances = Chances { death, onset, full, birth };
        Ok(Self {
            setup: Setup { size, origin, topology, rule, chances, seed, ages }
                .checked()
                .map_err(damaged)?,
            climate: header
                .climate
                .map_or(Ok(Climate::default()), read_climate)
                .map_err(damaged)?,
            generation: header.generation,
            extras: Extras {
                notes: Notes { name: header.name, comments: header.comments },
                camera: header.camera.filter(|camera| camera.pixels_per_cell > 0.0),
                random_edits: header.random_edits,
                paused: header.paused,
                scene: header.scene,
            },
            version,
            body: bytes,
        })
    }

    /// Streams the cells into an empty engine, centred between any edges if its size differs.
    /// Damage may show only at the end, so after an error the engine must be discarded.
    pub async fn read_into(self, engine: &mut impl Engine, work: &Work) -> Result<()> {
        let rows = RowReader::new(self.setup, engine.setup());
        if self.version >= FIRST_VERSION_IN_BLOCKS {
            blocks::read(self.body, rows, engine, work).await
        } else {
            blocks::read_one_stream(self.body, rows, engine, work).await
        }
    }
}
