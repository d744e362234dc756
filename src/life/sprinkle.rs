//! Chooses an exact number of dead cells at random.

use std::sync::Arc;

use rand_pcg::rand_core::Rng;

use super::random::Key;
use super::{Block, Edit, Engine, PatternBuilder, Rect, Result, refuse};

/// The choice is held in memory, at 8 bytes a cell.
const MAX_CELLS: u64 = 50_000_000;

/// The edit that brings exactly `count` dead cells of `rect` to life, every choice equally likely.
/// Only the rows that gain a cell are read.
pub fn sprinkle(engine: &dyn Engine, rect: Rect, count: u64, key: Key) -> Result<Edit> {
    if count > MAX_CELLS {
        refuse!("at most {MAX_CELLS} cells can be added one by one, not {count}: use a density");
    }
    let populations = engine.row_populations(rect)?;
    let dead_in = |population: u32| u64::from(rect.width - population);
    let dead: u64 = populations.iter().copied().map(dead_in).sum();
    if count > dead {
        refuse!("cannot add {count} live cells: only {dead} cells are dead");
    }
    let ranks = choose_distinct(count, dead, key);
    // Waiting for the GPU costs more than a small strip does, so read several rows at once.
    let rows_per_read = (rect.strip_height() / 64).max(1);
    let mut strip = Block::empty(Rect::default(), false);
    let mut builder = PatternBuilder::default();
    let (mut remaining, mut first_rank) = (ranks.as_slice(), 0);
    for (y, population) in (rect.y..).zip(populations) {
        let end_rank = first_rank + dead_in(population);
        let (chosen, later) =
            remaining.split_at(remaining.partition_point(|&rank| rank < end_rank));
        if !chosen.is_empty() {
            if y >= strip.rect.bottom() {
                let rows = rows_per_read.min(rect.bottom() - y);
                strip = engine.read(Rect::new(rect.x, y, rect.width, rows), false)?;
            }
            let mut dead_cells = (rect.x..rect.right()).filter(|&x| strip.age(x, y) == 0);
            let mut next_rank = first_rank;
            for &rank in chosen {
                if let Some(x) = dead_cells.nth((rank - next_rank) as usize) {
                    builder.add_run(x.into(), y.into(), 1);
                }
                next_rank = rank + 1;
            }
        }
        (remaining, first_rank) = (later, end_rank);
    }
    let (pattern, (x, y)) = builder.finish()?;
    Ok(Edit::Paste { pattern: Arc::new(pattern), at: (x as u32, y as u32) })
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
