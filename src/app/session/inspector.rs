//! Keeps up a description of whatever the pointer is over.

use super::Session;
use super::editor::Cell;
use crate::life::objects::{OBJECT_REACH, Surroundings};
use crate::life::{Rect, Result, Worker};
use crate::scene::naming;
use crate::sim::Universe;
use crate::task::{Latest, LocalFuture};

/// The pointer need only be this near a live cell, so that a blinker's name does not blink too.
const POINTING_REACH: u32 = 1;
const NAMING_SECONDS: f64 = 0.15;
/// Objects are named under the pointer once their cells are this wide.
const NAMED_CELL_POINTS: f64 = 3.0;

/// The state of the cell or the block under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Cell { x: u32, y: u32, state: u8, age: u16 },
    Block { rect: Rect, population: u64 },
}

/// Where the pointer is, and what is known to be there. Each answer's key has the universe's revision.
pub struct Inspector {
    pub(super) cell: Option<Cell>,
    block: Option<Rect>,
    /// The pointer's display has this many pixels to a point.
    pub(super) pixels_per_point: f64,
    probe: Latest<(u64, Rect), Probe>,
    name: Latest<(u64, Cell), Option<String>>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            cell: None,
            block: None,
            pixels_per_point: 1.0,
            probe: Latest::default(),
            name: Latest::at_most_every(NAMING_SECONDS),
        }
    }
}

impl Inspector {
    pub fn probe(&self) -> Option<Probe> {
        self.probe.answer().copied()
    }

    /// Names the object under the pointer.
    pub fn description(&self) -> Option<&str> {
        self.name.answer()?.as_deref()
    }
}

fn probe(universe: &Universe, rect: Rect) -> LocalFuture<Result<Probe>> {
    if rect.size().cells() > 1 {
        let totals = universe.request_totals(rect, false);
        return Box::pin(
            async move { Ok(Probe::Block { rect, population: totals.await?.population }) },
        );
    }
    let Rect { x, y, .. } = rect;
    let cell = universe.request_patch(rect, true);
    Box::pin(async move {
        cell.await.map(|cell| Probe::Cell { x, y, state: cell.state(x, y), age: cell.age(x, y) })
    })
}

fn name(
    universe: &Universe,
    cell: Cell,
    worker: Worker,
) -> impl Future<Output = Result<Option<String>>> + use<> {
    let around = Surroundings::read(universe, cell, OBJECT_REACH);
    async move {
        let around = around.await?;
        let describe =
            move || naming::choose(&around.objects(POINTING_REACH)?).map(naming::describe);
        worker.run(move || Ok(describe())).await
    }
}

impl Session {
    pub(super) fn point_at(&mut self, cell: Option<Cell>, block: Option<Rect>) {
        if (cell, block) != (self.inspector.cell, self.inspector.block) {
            self.inspector.cell = cell;
            self.inspector.block = block;
            self.services.executor.ask_for_frame();
        }
    }

    pub(super) fn inspect(&mut self, seconds: f64) -> Result<()> {
        let shows_cells =
            self.points_per_cell() >= NAMED_CELL_POINTS && self.timeline().is_steady();
        let block = self.inspector.block.and_then(|block| self.clipped(block));
        let universe = self.documents.open().universe();
        let executor = &self.services.executor;
        let Inspector { cell, probe: probed, name: named, .. } = &mut self.inspector;
        match block {
            Some(rect) => {
                probed.update(executor, (universe.revision(), rect), || probe(universe, rect))?
            }
            None => probed.clear(),
        }
        named.pass(seconds);
        match cell.filter(|_| shows_cells) {
            Some(cell) => named.update(executor, (universe.revision(), cell), || {
                name(universe, cell, self.services.platform.worker())
            })?,
            None => named.clear(),
        }
        Ok(())
    }
}
