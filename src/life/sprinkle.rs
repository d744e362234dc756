//! Chooses an exact number of dead cells at random.

use std::sync::Arc;

use rand_pcg::rand_core::Rng;

use super::random::Key;
use super::{Edit, Engine, Patch, PatternBuilder, Result, Setup, Work, Zone, refuse};

/// The choice is held in memory, at 8 bytes a cell.
const MAX_CELLS: u64 = 50_000_000;

/// Each wait for the GPU may cost a frame, so this many small reads are asked for together.
const READS_AT_ONCE: usize = 64;

/// A row that gains cells, each given as its rank among the row's dead cells.
struct ChosenRow<'a> {
    y: i64,
    first_rank: u64,
    ranks: &'a [u64],
}

impl ChosenRow<'_> {
    /// `patch` has as much of the row as lies in the arena.
    fn add_to(&self, cells: &mut PatternBuilder, zone: Zone, patch: &Patch, setup: &Setup) {
        let read = setup.zone_of(patch.rect);
        let is_dead = |&x: &i64| {
            let place = |position: i64, origin: i64| (position - origin) as u32;
            !read.has((x, self.y))
                || patch.age(place(x, setup.origin.0), place(self.y, setup.origin.1)) == 0
        };
        let mut dead = (zone.left..zone.right).filter(is_dead);
        let mut next_rank = self.first_rank;
        for &rank in self.ranks {
            if let Some(x) = dead.nth((rank - next_rank) as usize) {
                cells.add_run(x.into(), self.y.into(), 1);
            }
            next_rank = rank + 1;
        }
    }
}

/// The edit that brings exactly `count` dead cells of `zone` to life, every choice equally likely.
/// Only the rows that gain a cell are read.
pub async fn sprinkle(
    engine: &impl Engine,
    zone: Zone,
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
    let setup = *engine.setup();
    let rect = setup.rect_of(zone);
    let populations = engine.row_populations(rect).await?;
    let first_held = setup.zone_of(rect).top;
    let dead_in = |y: i64| {
        let held = usize::try_from(y - first_held).ok().and_then(|row| populations.get(row));
        u64::from(zone.size().width - held.unwrap_or(&0))
    };
    let dead_by_row = || (zone.top..zone.bottom).map(dead_in);
    let dead: u64 = dead_by_row().sum();
    if count > dead {
        refuse!(Invalid, "cannot add {count} live cells: only {dead} cells are dead");
    }
    let ranks = choose_distinct(count, dead, key);
    let rows = share_out(&ranks, (zone.top..).zip(dead_by_row()));
    let rows_per_read = i64::from(rect.strip_height() / READS_AT_ONCE as u32).max(1);
    let nearby: Vec<_> = rows
        .chunk_by(|a, b| a.y.div_euclid(rows_per_read) == b.y.div_euclid(rows_per_read))
        .collect();
    let mut cells = PatternBuilder::default();
    for together in nearby.chunks(READS_AT_ONCE) {
        work.report((together[0][0].y - zone.top) as u64, zone.size().height.into())?;
        let read = |rows: &&[ChosenRow<'_>]| {
            let (top, bottom) = (rows[0].y, rows[rows.len() - 1].y + 1);
            engine.read(setup.rect_of(Zone { top, bottom, ..zone }), false)
        };
        for (rows, patch) in together.iter().zip(together.iter().map(read).collect::<Vec<_>>()) {
            let patch = patch.await?;
            rows.iter().for_each(|row| row.add_to(&mut cells, zone, &patch, &setup));
        }
    }
    let (pattern, (x, y)) = cells.finish()?;
    Ok(Edit::Paste { pattern: Arc::new(pattern), at: (x as i64, y as i64) })
}

/// Deals ascending `ranks` to the rows that they fall in, given each row's y and dead cells.
fn share_out(mut ranks: &[u64], rows: impl Iterator<Item = (i64, u64)>) -> Vec<ChosenRow<'_>> {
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
