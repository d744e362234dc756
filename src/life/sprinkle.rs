//! Chooses an exact number of dead cells at random.

use std::sync::Arc;

use rand_pcg::rand_core::Rng;

use super::random::Key;
use super::{Edit, Engine, Patch, PatternBuilder, Rect, Result, Work, refuse};

/// The choice is held in memory, at 8 bytes a cell.
const MAX_CELLS: u64 = 50_000_000;

/// Each wait for the GPU may cost a frame, so this many small reads are asked for together.
const READS_AT_ONCE: usize = 64;

/// A row that gains cells, each given as its rank among the row's dead cells.
struct ChosenRow<'a> {
    y: u32,
    first_rank: u64,
    ranks: &'a [u64],
}

impl ChosenRow<'_> {
    fn add_to(&self, cells: &mut PatternBuilder, patch: &Patch) {
        let mut dead = (patch.rect.x..patch.rect.right()).filter(|&x| patch.age(x, self.y) == 0);
        let mut next_rank = self.first_rank;
        for &rank in self.ranks {
            if let Some(x) = dead.nth((rank - next_rank) as usize) {
                cells.add_run(x.into(), self.y.into(), 1);
            }
            next_rank = rank + 1;
        }
    }
}

/// The edit that brings exactly `count` dead cells of `rect` to life, every choice equally likely.
/// Only the rows that gain a cell are read.
pub async fn sprinkle(
    engine: &impl Engine,
    rect: Rect,
    count: u64,
    key: Key,
    work: &Work,
) -> Result<Edit> {
    if count > MAX_CELLS {
        refuse!(
            TooLarge,
            "at most {MAX_CELLS} cells can be added one by one, not {count}: use a density"
        );
    }
    let populations = engine.row_populations(rect).await?;
    let dead_by_row = || populations.iter().map(|&population| u64::from(rect.width - population));
    let dead: u64 = dead_by_row().sum();
    if count > dead {
        refuse!(Invalid, "cannot add {count} live cells: only {dead} cells are dead");
    }
    let ranks = choose_distinct(count, dead, key);
    let rows = share_out(&ranks, (rect.y..).zip(dead_by_row()));
    let rows_per_read = (rect.strip_height() / READS_AT_ONCE as u32).max(1);
    let nearby: Vec<_> = rows.chunk_by(|a, b| a.y / rows_per_read == b.y / rows_per_read).collect();
    let mut cells = PatternBuilder::default();
    for together in nearby.chunks(READS_AT_ONCE) {
        work.report((together[0][0].y - rect.y).into(), rect.height.into())?;
        let read = |rows: &&[ChosenRow<'_>]| {
            let (top, bottom) = (rows[0].y, rows[rows.len() - 1].y + 1);
            engine.read(Rect::new(rect.x, top, rect.width, bottom - top), false)
        };
        for (rows, patch) in together.iter().zip(together.iter().map(read).collect::<Vec<_>>()) {
            let patch = patch.await?;
            rows.iter().for_each(|row| row.add_to(&mut cells, &patch));
        }
    }
    let (pattern, (x, y)) = cells.finish()?;
    Ok(Edit::Paste { pattern: Arc::new(pattern), at: (x as u32, y as u32) })
}

/// Deals ascending `ranks` to the rows that they fall in, given each row's y and dead cells.
fn share_out(mut ranks: &[u64], rows: impl Iterator<Item = (u32, u64)>) -> Vec<ChosenRow<'_>> {
    let (mut chosen, mut first_rank) = (Vec::new(), 0);
    for (y, dead) in rows {
        let (here, later) = ranks.split_at(ranks.partition_point(|&rank| rank < first_rank + dead));
        if !here.is_empty() {
            chosen.push(ChosenRow { y, first_rank, ranks: here });
        }
        (ranks, first_rank) = (later, first_rank + dead);
    }
    chosen
}

/// `count` different numbers below `limit`, ascending.
fn choose_distinct(count: u64, limit: u64, key: Key) -> Vec<u64> {
    if count > limit / 2 {
        // Redrawing repeats would take ever longer, so choose what to leave out.
        let mut left_out = choose_distinct(limit - count, limit, key).into_iter().peekable();
        return (0..limit).filter(|rank| left_out.next_if_eq(rank).is_none()).collect();
    }
    let mut generator = key.generator();
    let mut chosen = Vec::new();
    while (chosen.len() as u64) < count {
        let draw = || ((u128::from(generator.next_u64()) * u128::from(limit)) >> 64) as u64;
        chosen.resize_with(count as usize, draw);
        chosen.sort();
        chosen.dedup();
    }
    chosen
}
