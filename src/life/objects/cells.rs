//! A few cells on an unbounded plane, which are stepped without any grid.

use crate::life::rule::Block;
use crate::life::{Cell, Engine, Result, Rule, Zone};

/// The cells that are not dead, each with its state. They are sorted by x, and then by y.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cells(pub(super) Vec<(Cell, u8)>);

impl FromIterator<(Cell, u8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Cell, u8)>>(cells: I) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        Self(cells)
    }
}

impl Cells {
    /// Reads the cells of `zone` as they are at the call, however late they are awaited.
    pub fn read<E: Engine>(engine: &E, zone: Zone) -> impl Future<Output = Result<Cells>> + use<E> {
        let setup = *engine.setup();
        let reads =
            Vec::from_iter(setup.rect_of(zone).strips().map(|strip| engine.read(strip, false)));
        async move {
            let mut cells = Vec::new();
            for read in reads {
                let patch = read.await?;
                cells.extend(
                    patch
                        .cells_and_states()
                        .map(|(place, state)| (setup.position_of(place), state)),
                );
            }
            Ok(cells.into_iter().collect())
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.0.iter().copied()
    }

    pub fn positions(&self) -> impl Iterator<Item = Cell> {
        self.iter().map(|(cell, _)| cell)
    }

    pub fn live_positions(&self) -> impl Iterator<Item = Cell> {
        self.iter().filter(|&(_, state)| state == 1).map(|(cell, _)| cell)
    }

    pub fn first(&self) -> Option<Cell> {
        self.positions().next()
    }

    pub fn bounds(&self) -> Option<Zone> {
        Zone::round(self.positions())
    }

    pub(super) fn index_of(&self, cell: Cell) -> Option<usize> {
        self.0.binary_search_by_key(&cell, |&(position, _)| position).ok()
    }

    pub fn moved(&self, (dx, dy): Cell) -> Self {
        Self(self.iter().map(|((x, y), state)| ((x + dx, y + dy), state)).collect())
    }

    /// Gives the same cells with the first of them at (0, 0).
    pub fn normalised(&self) -> Self {
        self.moved(self.first().map_or((0, 0), |(x, y)| (-x, -y)))
    }

    /// Gives the cells that have these indices.
    pub(super) fn pick(&self, indices: &[usize]) -> Self {
        indices.iter().map(|&index| self.0[index]).collect()
    }

    /// Gives the index of each cell that is no more than `reach` from a position, either way.
    pub(super) fn near(&self, (x, y): Cell, reach: i64) -> impl Iterator<Item = usize> {
        let first_from = |cell: Cell| self.0.partition_point(|&(position, _)| position < cell);
        (x - reach..=x + reach).flat_map(move |column| {
            let is_near = move |&index: &usize| self.0[index].0 <= (column, y + reach);
            (first_from((column, y - reach))..self.len()).take_while(is_near)
        })
    }

    /// Gives each position that is alive or lies just above or below a live cell, with the middle column of its block.
    fn columns(&self) -> Vec<(Cell, u16)> {
        let mut columns: Vec<(Cell, u16)> = Vec::with_capacity(3 * self.len());
        for (x, y) in self.live_positions() {
            for dy in [1, 0, -1] {
                let (position, Block(bit)) = ((x, y - dy), Block::only((0, dy)));
                match columns.iter_mut().rev().take(2).find(|column| column.0 == position) {
                    Some((_, bits)) => *bits |= bit,
                    None => columns.push((position, bit)),
                }
            }
        }
        columns
    }

    /// Gives, in order, each position that has a live cell in its block.
    fn blocks(&self) -> impl Iterator<Item = (Cell, Block)> {
        let columns = self.columns();
        // A column is the west of one block, the middle of a second and the east of a third.
        // So three cursors go along the columns, and the one that is furthest behind moves on.
        let mut cursors = [0; 3];
        std::iter::from_fn(move || {
            let heads: [Option<(Cell, u16)>; 3] = std::array::from_fn(|side| {
                let &((x, y), bits) = columns.get(cursors[side])?;
                Some(((x + 1 - side as i64, y), bits << 1 >> side))
            });
            let position = heads.iter().flatten().map(|head| head.0).min()?;
            let mut block = Block(0);
            for (cursor, head) in cursors.iter_mut().zip(heads) {
                if let Some((_, bits)) = head.filter(|head| head.0 == position) {
                    block.0 |= bits;
                    *cursor += 1;
                }
            }
            Some((position, block))
        })
    }

    /// Gives the next generation, without chance.
    pub fn stepped(&self, rule: &Rule) -> Self {
        let by_rule =
            self.blocks().filter(|&(_, block)| rule.lives(block)).map(|(cell, _)| (cell, 1));
        if !rule.has_dying_states() {
            return Self(by_rule.collect());
        }
        let is_dying = |cell: Cell| self.index_of(cell).is_some_and(|index| self.0[index].1 > 1);
        let alive = Self(by_rule.filter(|&(cell, _)| !is_dying(cell)).collect());
        let fading = self.iter().filter(|&(cell, _)| alive.index_of(cell).is_none());
        let faded = fading.map(|(cell, state)| (cell, rule.state_after(state)));
        faded.filter(|&(_, state)| state != 0).chain(alive.iter()).collect()
    }
}
