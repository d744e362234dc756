//! The interface that the CPU reference and the GPU share, so that runs and files are written once.

use std::ops::ControlFlow;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::{
    AgeSummary, Climate, ClimateMap, Edit, Patch, Record, Recording, Rect, Result, Setup, Totals,
    Work, Zone, refuse,
};

/// Counting stops here. Every format reads back whatever generation it can be given.
pub const LAST_GENERATION: u64 = u64::MAX - 1;

/// The most that one command or link may ask to have run.
pub const MAX_GENERATIONS: u64 = 1 << 62;

/// An edit is made at positions, but a [`Rect`] or a [`Patch`] counts from the top left of the arena.
pub trait Engine {
    fn setup(&self) -> &Setup;

    /// This is `None` under an even climate.
    fn climate_map(&self) -> Option<&Arc<ClimateMap>>;

    fn climate(&self) -> Climate {
        self.climate_map().map(|map| map.climate.clone()).unwrap_or_default()
    }

    fn generation(&self) -> u64;

    /// If `work` is cancelled, or life outgrows the memory, the engine is left at a whole generation on the way.
    async fn advance(&mut self, generations: u64, work: &Work) -> Result<()>;

    /// As [`Self::advance`], but shows `visit` the records that `recording` asks for, in order.
    /// It stops early if `visit` breaks.
    async fn advance_recording(
        &mut self,
        generations: u64,
        recording: Recording,
        work: &Work,
        visit: impl FnMut(&Record) -> ControlFlow<()>,
    ) -> Result<()>;

    /// The universe must keep ages.
    async fn ages(&self) -> Result<AgeSummary>;

    async fn apply(&mut self, edit: &Edit, work: &Work) -> Result<()>;

    /// Adds the live cells of `patch`, and those dying ones whose state the rule has. Cells that
    /// are already alive stay so, and keep their age.
    async fn add(&mut self, patch: &Patch) -> Result<()>;

    /// The cells as they are at the call, however late they are awaited. `rect` must be no larger
    /// than one of [`Rect::strips`]. Ages are included only if they are both asked for and kept.
    fn read(&self, rect: Rect, with_ages: bool) -> impl Future<Output = Result<Patch>> + use<Self>;

    async fn totals(&self) -> Result<Totals>;

    /// The smallest zone round the cells that are alive or dying.
    async fn bounds(&self) -> Result<Option<Zone>>;

    /// The live cells in each row of `rect`.
    async fn row_populations(&self, rect: Rect) -> Result<Vec<u32>>;
}

/// The generation that lies `generations` beyond `start`.
pub fn generation_after(start: u64, generations: u64) -> Result<u64> {
    match start.checked_add(generations) {
        Some(end @ ..=LAST_GENERATION) => Ok(end),
        _ => refuse!(TooLarge, "generations cannot be counted past {LAST_GENERATION}"),
    }
}

/// Hands `rect` to `visit` a strip at a time, so that no second copy of a universe is ever held.
/// The worker visits one strip while the next is being read.
pub async fn fold_strips<State: Send + 'static>(
    engine: &impl Engine,
    rect: Rect,
    with_ages: bool,
    work: &Work,
    mut state: State,
    visit: impl Fn(&mut State, &Patch) -> Result<()> + Copy + Send + 'static,
) -> Result<State> {
    let mut reads = rect.strips().map(|strip| engine.read(strip, with_ages));
    let mut next = reads.next();
    while let Some(read) = next {
        let patch = read.await?;
        work.report((patch.rect.y - rect.y).into(), rect.height.into())?;
        next = reads.next();
        state = work.worker.run(move || visit(&mut state, &patch).map(|()| state)).await?;
    }
    Ok(state)
}

/// The smallest rectangle round the cells of `rect` that are alive or dying.
pub async fn occupied_bounds(
    engine: &impl Engine,
    rect: Rect,
    work: &Work,
) -> Result<Option<Rect>> {
    let widen = |bounds: &mut Option<Rect>, patch: &Patch| {
        *bounds = bounds.iter().copied().chain(patch.bounds()).reduce(Rect::union);
        Ok(())
    };
    fold_strips(engine, rect, false, work, None, widen).await
}

/// Gives what stands for the whole universe in a file. It reaches from edge to edge, or on an axis
/// with no edges as far as life does, so it does not depend on the arena. It is never empty.
pub async fn extent(engine: &impl Engine) -> Result<Rect> {
    let setup = engine.setup();
    let life = if setup.is_bounded() { None } else { engine.bounds().await? };
    Ok(setup.rect_of(setup.along_open_axes(life.unwrap_or(Zone::of_cell(setup.origin)))))
}

/// How many cells have each age, from 0, which is left at none, up to the oldest.
pub async fn cells_by_age(engine: &impl Engine, work: &Work) -> Result<Vec<u64>> {
    let count = |cells: &mut Vec<u64>, patch: &Patch| {
        for age in patch.live_cells().map(|(x, y)| usize::from(patch.age(x, y))) {
            cells.resize(cells.len().max(age + 1), 0);
            cells[age] += 1;
        }
        Ok(())
    };
    fold_strips(engine, engine.setup().size.rect(), true, work, Vec::new(), count).await
}

/// The result of work on the CPU reference, which has nothing to wait for.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only a GPU or a worker's thread makes work wait"),
    }
}
