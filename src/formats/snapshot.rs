//! The `.senesce` snapshot, which holds everything. `docs/files.md` specifies it.

use std::io::{self, BufReader, Read, Write};

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde::{Deserialize, Serialize};

use super::{Notes, Sink};
use crate::life::engine::{LAST_GENERATION, fold_strips};
use crate::life::patch::set_bits;
use crate::life::random::STREAM_VERSION;
use crate::life::suffix::{Bounds, RuleAndBounds};
use crate::life::{
    Chances, Engine, Error, ErrorKind, MAX_AGE, Patch, Rect, Result, Setup, Size, Work, error,
    refuse,
};

pub const MAGIC: &[u8] = b"\x89SENESCE";
const VERSION: u32 = 2;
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
        paused: extras.paused,
        scene: extras.scene.clone(),
    };
    let header = serde_json::to_vec(&header).map_err(io::Error::from)?;
    out.write_all(MAGIC)?;
    for number in [VERSION, header.len() as u32, checksum(&header)] {
        out.write_all(&number.to_le_bytes())?;
    }
    out.write_all(&header)?;

    let body = GzEncoder::new(out, Compression::fast());
    let has_dying_states = setup.rule.has_dying_states();
    let write =
        move |body: &mut GzEncoder<W>, patch: &Patch| write_strip(body, patch, has_dying_states);
    Ok(fold_strips(engine, setup.size.rect(), true, work, body, write).await?.finish()?)
}

fn write_strip(body: &mut impl Write, patch: &Patch, has_dying_states: bool) -> Result<()> {
    let mut bytes = Vec::new();
    for y in patch.rect.y..patch.rect.bottom() {
        let cells = patch.row(y).iter().flat_map(|word| word.to_le_bytes());
        bytes.extend(cells.take(patch.rect.width.div_ceil(8) as usize));
        if patch.ages.is_some() {
            bytes.extend(patch.live_in_row(y).flat_map(|x| patch.age(x, y).to_le_bytes()));
        }
        if has_dying_states {
            let states = (patch.rect.x..patch.rect.right()).map(|x| patch.state(x, y));
            bytes.extend(states.filter(|&state| state != 1));
        }
    }
    Ok(body.write_all(&bytes)?)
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

fn read_header(bytes: &mut dyn Read) -> Result<Header> {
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
    Ok(header)
}

/// A snapshot whose header has been read, and whose cells have not.
pub struct SnapshotReader {
    pub setup: Setup,
    pub generation: u64,
    pub extras: Extras,
    body: BufReader<GzDecoder<Box<dyn Read + Send>>>,
}

impl SnapshotReader {
    pub(super) fn new(mut bytes: Box<dyn Read + Send>) -> Result<Self> {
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
                paused: header.paused,
                scene: header.scene,
            },
            body: BufReader::new(GzDecoder::new(bytes)),
        })
    }

    /// Streams the cells into an empty engine, centred if its size differs.
    /// The checksum comes last, so after an error the engine must be discarded.
    pub async fn read_into(mut self, engine: &mut impl Engine, work: &Work) -> Result<()> {
        let (saved, target) = (self.setup.size, engine.setup().size);
        let mut decoded = Patch::empty(Rect::default(), false);
        for strip in saved.rect().strips() {
            work.report(strip.y.into(), saved.height.into())?;
            // The worker decodes one strip while the engine takes the one before.
            let decoding = work.worker.run(move || Ok((self.read_strip(strip, target)?, self)));
            engine.add(&decoded).await?;
            (decoded, self) = decoding.await?;
        }
        engine.add(&decoded).await?;
        match self.body.read(&mut [0]).map_err(unreadable)? {
            0 => Ok(()),
            _ => Err(damaged("it has more rows than its size")),
        }
    }

    /// The next rows, placed in a universe of the `target` size.
    fn read_strip(&mut self, strip: Rect, target: Size) -> Result<Patch> {
        let saved = self.setup.size;
        let (dx, dy) = target.centre(saved);
        let (top, bottom) = (i64::from(strip.y) + dy, i64::from(strip.bottom()) + dy);
        let rect = target.clip((dx, top), (dx + i64::from(strip.width), bottom));
        let mut patch = Patch::empty(rect, self.setup.ages);
        let mut cells = vec![0; saved.width.div_ceil(8) as usize];
        let (mut ages, mut others) = (Vec::new(), Vec::new());
        for y in top..bottom {
            let placed = |x: u32| match target.contains(i64::from(x) + dx, y) {
                true => Ok((i64::from(x) + dx) as u32),
                false => Err(error!(
                    TooLarge,
                    "the snapshot needs {saved} cells: {target} would drop some"
                )),
            };
            read_exactly(&mut self.body, &mut cells)?;
            let population: usize = cells.iter().map(|byte| byte.count_ones() as usize).sum();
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
                patch.set_alive(placed(x)?, y as u32, age);
            }
            if self.setup.rule.has_dying_states() {
                others.resize(saved.width as usize - population, 0);
                read_exactly(&mut self.body, &mut others)?;
                let not_alive =
                    (0..saved.width).filter(|x| cells[*x as usize / 8] >> (x % 8) & 1 == 0);
                for (x, &state) in not_alive.zip(&others).filter(|&(_, &state)| state != 0) {
                    if !(2..self.setup.rule.states).contains(&state.into()) {
                        return Err(damaged("it holds an impossible cell"));
                    }
                    patch.set_dying(placed(x)?, y as u32, state);
                }
            }
        }
        Ok(patch)
    }
}
