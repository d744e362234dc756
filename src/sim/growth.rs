//! Moves an unbounded universe into another arena before life can reach an edge of this one.

use std::sync::Arc;

use super::Universe;
use super::copying::{Side, copy_rect};
use super::layout::{GHOST, Layout, Limits};
use super::storage::Storage;
use super::universe::Spare;
use crate::formats::plan::Plan;
use crate::gpu::Gpu;
use crate::gpu::memory::describe_bytes;
use crate::life::arena::Reach;
use crate::life::{Result, Setup, Zone, error};

/// With fewer generations than this in hand, it is time to see where life has really got to.
const SHORT_CLEARANCE: u64 = 128;

/// An empty arena that a universe is about to move into.
pub struct Arena {
    setup: Setup,
    storage: Storage,
}

impl Universe {
    /// Makes an empty universe for the cells of `plan`. Where memory is short, its arena is tighter than planned.
    pub async fn for_plan(gpu: &Gpu, plan: &Plan) -> Result<Self> {
        let limits = Limits::of(&gpu.device.limits());
        let tighter = plan.setup.arenas_round(plan.extent).flatten();
        let arenas = Vec::from_iter([plan.setup].into_iter().chain(tighter));
        let fits = |setup: &&Setup| {
            Layout::new(setup, limits)
                .is_ok_and(|layout| layout.fits(limits, gpu.free_memory(layout.bytes())))
        };
        // The tightest makes the refusal name what the cells themselves need.
        let chosen = arenas.iter().find(fits).or(arenas.last()).unwrap_or(&plan.setup);
        Self::with_limits(gpu, *chosen, plan.generation, limits).await
    }

    /// Gives a zone that is sure to take in all life, unless there is sure to be none.
    pub fn reach(&self) -> Option<Zone> {
        match self.setup.is_bounded() {
            true => Some(self.setup.arena()),
            false => self.reach.at(self.generation).map(|zone| self.setup.arena().clip(zone)),
        }
    }

    /// Counts the generations that may be stepped before life has to be looked at again.
    /// They make whole deep passes if they can, since those are the quickest and let ash sleep.
    pub fn clearance(&self) -> u64 {
        match self.setup.clearance(self.reach()) {
            few if few < GHOST.into() => few,
            generations => generations - generations % u64::from(GHOST),
        }
    }

    pub fn is_short_of_clearance(&self) -> bool {
        self.clearance() < SHORT_CLEARANCE
    }

    pub fn request_reach(&self) -> impl Future<Output = Result<Reach>> + use<> {
        let (bounds, generation) = (self.request_bounds(self.setup.arena()), self.generation);
        async move { Ok(Reach { zone: bounds.await?, generation }) }
    }

    /// The universe may have been stepped since `reach` was asked for, but not edited.
    /// Says whether it needs another arena.
    pub fn learn(&mut self, reach: Reach) -> bool {
        self.reach = reach;
        reach.zone.is_some_and(|life| self.setup.needs_another_arena(life))
    }

    /// Gives the bytes that the usual arena round life would take.
    pub fn bytes_to_grow(&self) -> u64 {
        let setup = self.setup.round(self.setup.with_headway(self.reach().unwrap_or_default()));
        let layout = setup.and_then(|setup| Layout::new(&setup, self.storage.limits));
        layout.map_or(0, |layout| layout.bytes())
    }

    /// Chooses the roomiest arena round `life` that fits beside this one, and is better than it.
    fn choose_arena(&self, life: Zone) -> Result<(Setup, Layout)> {
        let limits = self.storage.limits;
        let is_better = |setup: &Setup| {
            setup.clearance(Some(life)) > self.setup.clearance(Some(life))
                || setup.size.cells() * 2 < self.setup.size.cells()
        };
        let mut refusal = error!(TooLarge, "no arena has more room");
        let roomiest = self.setup.round(self.setup.with_headway(life));
        let arenas = [roomiest].into_iter().chain(self.setup.arenas_round(life));
        for setup in arenas.filter(|setup| setup.as_ref().map_or(true, is_better)) {
            refusal = match setup.and_then(|setup| Ok((setup, Layout::new(&setup, limits)?))) {
                Ok((setup, layout))
                    if layout.fits(limits, self.gpu.free_memory(layout.bytes())) =>
                {
                    return Ok((setup, layout));
                }
                Ok((_, layout)) => {
                    let bytes = describe_bytes(layout.bytes());
                    error!(OutOfMemory, "{} has no room for another {bytes}", self.gpu.info.name)
                }
                Err(why) => why,
            };
        }
        Err(refusal.within(format_args!("the universe cannot grow to {} cells", life.size())))
    }

    /// Makes an arena round life, and round `zone` if that is given.
    pub fn request_arena(&self, zone: Option<Zone>) -> impl Future<Output = Result<Arena>> + use<> {
        let life = self.reach().into_iter().chain(zone).reduce(Zone::union).unwrap_or_default();
        let (chosen, gpu, limits) =
            (self.choose_arena(life), self.gpu.clone(), self.storage.limits);
        async move {
            let (setup, layout) = chosen?;
            Ok(Arena { setup, storage: Storage::new(&gpu, layout, setup.rule, limits).await? })
        }
    }

    /// Changes no cell and no position. An arena that life has meanwhile left is dropped.
    pub fn move_into(&mut self, arena: Arena) {
        let life = self.reach().unwrap_or_default();
        if !arena.setup.arena().contains(life) {
            return;
        }
        let from =
            Side { storage: &self.storage, front: self.front, rect: self.setup.rect_of(life) };
        let to = Side { storage: &arena.storage, front: 0, rect: arena.setup.rect_of(life) };
        copy_rect(&self.gpu, from, to);
        let old = std::mem::replace(&mut self.storage, Arc::new(arena.storage));
        self.setup = self.setup.in_arena_of(&arena.setup);
        self.front = 0;
        self.tuned_for = self.setup.size;
        self.storage.upload_laws(&self.gpu, &self.setup, self.wraps());
        self.inherit_activity(&old, self.setup.rect_of(life));
        self.changed(Spare::Nothing);
    }

    /// Sees to it that at least one generation can be stepped, and usually hundreds.
    pub(super) async fn make_way(&mut self) -> Result<()> {
        if !self.learn(self.request_reach().await?) {
            return Ok(());
        }
        match self.request_arena(None).await {
            Ok(arena) => self.move_into(arena),
            Err(why) if self.clearance() == 0 => return Err(why),
            // What is left of this arena is used up first.
            Err(_) => {}
        }
        Ok(())
    }

    /// Sees to it that the arena holds `zone`.
    pub(super) async fn hold_zone(&mut self, zone: Zone) -> Result<()> {
        if self.setup.is_bounded() || self.setup.arena().contains(zone) {
            return Ok(());
        }
        self.learn(self.request_reach().await?);
        let arena = self.request_arena(Some(zone)).await?;
        self.move_into(arena);
        Ok(())
    }
}
