//! Keeps up a description of whatever the pointer is over.

use std::sync::Arc;

use super::Session;
use crate::life::objects::{Cells, OBJECT_REACH, Surroundings};
use crate::life::{Cell, Pattern, Result, Twin, Worker, Zone};
use crate::scene::naming;
use crate::sim::Universe;
use crate::task::{Latest, LocalFuture};

/// The pointer need only be this near a live cell, so that a blinker's name does not blink too.
const POINTING_REACH: u32 = 1;
const NAMING_SECONDS: f64 = 0.15;
/// A selection that is dragged shows its cells if it covers no more than this many.
const MOST_DRAGGED_CELLS: u64 = 1 << 22;
/// Objects are named under the pointer once their cells are this wide.
const NAMED_CELL_POINTS: f64 = 3.0;

/// The state of the cell or the block under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Cell { state: u8, age: u16 },
    Block { zone: Zone, population: u64 },
}

/// Where the pointer is, and what is known to be there. Each answer's key has the universe's revision.
pub struct Inspector {
    pub twin: Twin,
    pub cell: Option<Cell>,
    block: Option<Zone>,
    /// The pointer's display has this many pixels to a point.
    pub(super) pixels_per_point: f64,
    probe: Latest<(u64, Zone), Probe>,
    name: Latest<(u64, Cell), Option<String>>,
    selected: Latest<(u64, Zone), u64>,
    dragged: Latest<(u64, Zone), (Arc<Pattern>, Cell)>,
}

impl Default for Inspector {
    fn default() -> Self {
        Self {
            twin: Twin::A,
            cell: None,
            block: None,
            pixels_per_point: 1.0,
            probe: Latest::default(),
            name: Latest::at_most_every(NAMING_SECONDS),
            selected: Latest::at_most_every(NAMING_SECONDS),
            dragged: Latest::default(),
        }
    }
}

impl Inspector {
    pub fn probe(&self) -> Option<Probe> {
        self.probe.answer().copied()
    }

    /// Counts the live cells of the selection.
    pub fn selected_population(&self) -> Option<u64> {
        self.selected.answer().copied()
    }

    /// Gives the cells of a selection that is being dragged, and where their top left still is.
    pub fn dragged_cells(&self) -> Option<&(Arc<Pattern>, Cell)> {
        self.dragged.answer()
    }

    /// Names the object under the pointer.
    pub fn description(&self) -> Option<&str> {
        self.name.answer()?.as_deref()
    }
}

fn population(universe: &Universe, zone: Zone) -> impl Future<Output = Result<u64>> + use<> {
    let totals = universe.request_totals(universe.setup().rect_of(zone), false);
    async { Ok(totals.await?.population) }
}

fn probe(universe: &Universe, zone: Zone) -> LocalFuture<Result<Probe>> {
    if zone.size().cells() > 1 {
        let population = population(universe, zone);
        return Box::pin(async move { Ok(Probe::Block { zone, population: population.await? }) });
    }
    let patch = universe.request_patch(universe.setup().rect_of(zone), true);
    Box::pin(async move {
        let patch = patch.await?;
        let cell = patch.cells_and_states().next().map(|((x, y), state)| (state, patch.age(x, y)));
        let (state, age) = cell.unwrap_or_default();
        Ok(Probe::Cell { state, age })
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
    pub(super) fn point_at(&mut self, twin: Twin, cell: Option<Cell>, block: Option<Zone>) {
        if (twin, cell, block) != (self.inspector.twin, self.inspector.cell, self.inspector.block) {
            self.inspector.twin = twin;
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
        let pointed = self.documents.open().timeline.universes().get(self.inspector.twin);
        let executor = &self.services.executor;
        let Inspector { cell, probe: probed, name: named, selected, dragged, .. } =
            &mut self.inspector;
        let selection = self.editor.selection;
        selected.pass(seconds);
        match selection {
            Some(zone) => selected
                .update(executor, (universe.revision(), zone), || population(universe, zone))?,
            None => selected.clear(),
        }
        match selection.filter(|zone| {
            self.editor.dragged.is_some() && zone.size().cells() <= MOST_DRAGGED_CELLS
        }) {
            Some(zone) => dragged.update(executor, (universe.revision(), zone), || {
                let cells = Cells::read(universe, zone);
                async {
                    Pattern::of(cells.await?.iter()).map(|(pattern, at)| (Arc::new(pattern), at))
                }
            })?,
            None => dragged.clear(),
        }
        match block {
            Some(zone) => {
                probed.update(executor, (pointed.revision(), zone), || probe(pointed, zone))?
            }
            None => probed.clear(),
        }
        named.pass(seconds);
        match cell.filter(|_| shows_cells) {
            Some(cell) => named.update(executor, (pointed.revision(), cell), || {
                name(pointed, cell, self.services.platform.worker())
            })?,
            None => named.clear(),
        }
        Ok(())
    }
}
