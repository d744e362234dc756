//! A snapshot's rows are compressed in blocks, each by itself, so that every core can take one.

use std::collections::VecDeque;
use std::io::{BufReader, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::rows::{RowReader, bytes_of};
use super::{damaged, read_exactly, unreadable};
use crate::formats::Sink;
use crate::life::{Engine, Patch, Rect, Result, Work};

/// A block takes about 40 MB while it is worked on, and one thread has to feed them all.
const MOST_AT_ONCE: usize = 16;
/// This is above what three bytes a cell could come to, for the most rows that a block may have.
const MAX_BLOCK_BYTES: u32 = 64 << 20;

type Body = Box<dyn Read + Send>;

fn block_of(patch: &Patch, has_dying_states: bool) -> Result<Vec<u8>> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes_of(patch, has_dying_states))?;
    let packed = gzip.finish()?;
    Ok([&patch.rect.height.to_le_bytes(), &(packed.len() as u32).to_le_bytes(), &packed[..]]
        .concat())
}

pub async fn write<W: Sink>(
    mut out: W,
    engine: &impl Engine,
    rect: Rect,
    work: &Work,
) -> Result<W> {
    let setup = *engine.setup();
    let mut reads = rect.strips().map(|strip| engine.read(strip, true));
    let mut next = reads.next();
    let mut blocks = VecDeque::new();
    loop {
        if blocks.len() < work.worker.cores().min(MOST_AT_ONCE)
            && let Some(read) = next.take()
        {
            let patch = read.await?;
            work.report((patch.rect.y - rect.y).into(), rect.height.into())?;
            next = reads.next();
            blocks.push_back(
                work.worker.run(move || block_of(&patch, setup.rule.has_dying_states())),
            );
        } else if let Some(block) = blocks.pop_front() {
            let block = block.await?;
            out = work.worker.run(move || Ok(out.write_all(&block).map(|()| out)?)).await?;
        } else {
            return Ok(out);
        }
    }
}

/// Reads the block that starts at the top of `rest`. Gives its rows, and its bytes as they are stored.
fn next_block(body: &mut Body, rest: Rect) -> Result<(Rect, Vec<u8>)> {
    let mut numbers = [[0; 4]; 2];
    read_exactly(body, numbers.as_flattened_mut())?;
    let [height, length] = numbers.map(u32::from_le_bytes);
    if !(1..=rest.height.min(rest.strip_height())).contains(&height) || length > MAX_BLOCK_BYTES {
        return Err(damaged("it has a block of an impossible size"));
    }
    let mut packed = vec![0; length as usize];
    read_exactly(body, &mut packed)?;
    Ok((Rect { height, ..rest }, packed))
}

/// Reading to the end of a gzip stream is also what checks its CRC.
fn expect_the_end(body: &mut dyn Read) -> Result<()> {
    match body.read(&mut [0]).map_err(unreadable)? {
        0 => Ok(()),
        _ => Err(damaged("it has more rows than its size")),
    }
}

fn unpack(packed: &[u8], rows: RowReader, strip: Rect) -> Result<Patch> {
    let mut bytes = BufReader::new(GzDecoder::new(packed));
    let patch = rows.read(&mut bytes, strip)?;
    expect_the_end(&mut bytes).map(|()| patch)
}

pub async fn read(
    mut body: Body,
    rows: RowReader,
    engine: &mut impl Engine,
    work: &Work,
) -> Result<()> {
    let mut rest = rows.saved.size.rect();
    let mut patches = VecDeque::new();
    loop {
        if patches.len() < work.worker.cores().min(MOST_AT_ONCE) && rest.height > 0 {
            work.report(rest.y.into(), rest.bottom().into())?;
            let (strip, packed);
            ((strip, packed), body) =
                work.worker.run(move || Ok((next_block(&mut body, rest)?, body))).await?;
            rest = Rect::new(0, strip.bottom(), rest.width, rest.height - strip.height);
            patches.push_back(work.worker.run(move || unpack(&packed, rows, strip)));
        } else if let Some(patch) = patches.pop_front() {
            engine.add(&patch.await?).await?;
        } else {
            return expect_the_end(&mut body);
        }
    }
}

/// Reads the rows of versions 1 and 2.
pub async fn read_one_stream(
    body: Body,
    rows: RowReader,
    engine: &mut impl Engine,
    work: &Work,
) -> Result<()> {
    let mut bytes = BufReader::new(GzDecoder::new(body));
    let mut decoded = Patch::empty(Rect::default(), false);
    for strip in rows.saved.size.rect().strips() {
        work.report(strip.y.into(), rows.saved.size.height.into())?;
        // The worker decodes one strip while the engine takes the one before.
        let decoding = work.worker.run(move || Ok((rows.read(&mut bytes, strip)?, bytes)));
        engine.add(&decoded).await?;
        (decoded, bytes) = decoding.await?;
    }
    engine.add(&decoded).await?;
    expect_the_end(&mut bytes)
}
